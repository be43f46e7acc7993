"""The RDF view of each capture as an Oxigraph store on disk, built when first queried."""

import atexit
import hashlib
import os
import shutil
import tempfile
import threading
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path

from pyoxigraph import NamedNode, Quad, Store

from tkg.capture import vocabulary
from tkg.capture.opening import Capture
from tkg.model.errors import TkgError
from tkg.model.version import VERSION
from tkg.sparql.view import triples_of

_TRIPLES_AT_ONCE = 200_000
_building = threading.Lock()


def store_of(capture: Capture) -> Path:
    """The folder of a complete store. Without a cache that can be written, it lasts as long as this process."""
    # The bounds are derived, so another release of tkg may derive them better.
    view = hashlib.sha256(f"{capture.known_at} {VERSION}".encode()).hexdigest()[:12]
    name = f"{capture.id}-v{vocabulary.VERSION}-{view}"
    with suppress(OSError, RuntimeError):  # Path.home() raises the latter for a user who has none
        return _built(capture, _cache_folder() / "sparql" / name)
    try:
        return _built(capture, _scratch_folder() / name)
    except OSError as error:
        cause = error.strerror or str(error).rpartition(": ")[2]
        raise TkgError(f"The SPARQL cache cannot be written ({cause}). Free some space, or set TKG_CACHE.") from None


def lacks(capture: Capture, subject: NamedNode) -> bool:
    """False for a damaged store too, which the query that follows will mend."""
    with suppress(OSError, RuntimeError):
        return next(Store.read_only(str(store_of(capture))).quads_for_pattern(subject, None, None), None) is None
    return False


def discard(store: Path) -> None:
    """Remove a damaged store in one step, so that no reader finds half of it."""
    with _building, suppress(OSError), tempfile.TemporaryDirectory(dir=store.parent, prefix=".") as aside:
        store.rename(Path(aside, "store"))


def _cache_folder() -> Path:
    if chosen := os.environ.get("TKG_CACHE"):
        return Path(chosen).expanduser()
    return Path(os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache") / "tkg"


@cache
def _scratch_folder() -> Path:
    folder = tempfile.mkdtemp(prefix="tkg-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return Path(folder)


def _built(capture: Capture, folder: Path) -> Path:
    if not folder.is_dir():
        with _building:
            if not folder.is_dir():
                _build(capture, folder)
    return folder


def _build(capture: Capture, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".", suffix=".partial") as scratch:
        partial = Path(scratch, "store")
        _load(capture, partial)
        try:
            partial.rename(folder)
        except OSError:
            if not folder.is_dir():  # else another process finished first
                raise


def _load(capture: Capture, folder: Path) -> None:
    """The store is closed on return."""
    store = Store(folder)
    quads = (Quad(triple.subject, triple.predicate, triple.object) for triple in triples_of(capture))
    while batch := list(islice(quads, _TRIPLES_AT_ONCE)):
        store.bulk_extend(batch)
    store.optimize()
