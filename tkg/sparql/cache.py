"""The RDF view of each capture as an Oxigraph store on disk, built when first queried."""

import atexit
import hashlib
import os
import shutil
import tempfile
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache
from pathlib import Path

from pyoxigraph import NamedNode, RdfFormat, Store

from tkg.capture import vocabulary
from tkg.capture.opening import Capture
from tkg.model.errors import TkgError
from tkg.model.version import VERSION
from tkg.sparql.view import ntriples_of

Progress = Callable[[int], None]
"""Told how many more facts have been indexed."""

_EDITION = 2  # of the view: terms have been added to it within one version of the vocabulary
_BYTES_AT_ONCE = 24 * 2**20
_building = threading.Lock()


def store_of(capture: Capture, progress: Progress | None = None) -> Path:
    """The folder of a complete store. Without a cache that can be written, it lasts as long as this process."""
    # The bounds are derived, so another release of tkg may derive them better.
    view = hashlib.sha256(f"{capture.known_at} {VERSION} {_EDITION}".encode()).hexdigest()[:12]
    name = f"{capture.id}-v{vocabulary.VERSION}-{view}"
    with suppress(OSError, RuntimeError):  # Path.home() raises the latter for a user who has none
        return _built(capture, _cache_folder() / "sparql" / name, progress)
    try:
        return _built(capture, _scratch_folder() / name, progress)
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


def _built(capture: Capture, folder: Path, progress: Progress | None) -> Path:
    if not folder.is_dir():
        with _building:
            if not folder.is_dir():
                _build(capture, folder, progress)
    return folder


def _build(capture: Capture, folder: Path, progress: Progress | None) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".", suffix=".partial") as scratch:
        partial = Path(scratch, "store")
        _load(capture, partial, progress)
        try:
            partial.rename(folder)
        except OSError:
            if not folder.is_dir():  # else another process finished first
                raise


def _load(capture: Capture, folder: Path, progress: Progress | None) -> None:
    """The store is closed on return."""
    store = Store(folder)
    with ThreadPoolExecutor(1) as loader:  # one chunk is loaded while the next is written
        loading: Future[None] | None = None
        for chunk in ntriples_of(capture, _BYTES_AT_ONCE, progress):
            if loading:
                loading.result()
            loading = loader.submit(store.bulk_load, chunk, RdfFormat.N_TRIPLES, lenient=True)
        if loading:
            loading.result()
    store.optimize()
