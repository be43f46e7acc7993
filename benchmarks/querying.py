"""Building the cache that SPARQL queries run on."""

import os
from pathlib import Path
from unittest.mock import patch

from pyoxigraph import RdfFormat, Store

from benchmarks.measuring import Line, cpu_seconds, medians, short, within
from benchmarks.workspace import Workspace
from tkg.capture.opening import Capture, open_capture
from tkg.sparql.cache import store_of
from tkg.sparql.view import ntriples_of


def _write_triples(capture: Capture, path: Path) -> None:
    with path.open("wb") as stream:
        stream.writelines(ntriples_of(capture, 2**20))


def _bulk_load(triples: Path, folder: Path) -> None:
    Store(folder).bulk_load(path=triples, format=RdfFormat.N_TRIPLES)


def cache(space: Workspace) -> list[Line]:
    """The peer reads the finished triples from a file; tkg must also derive them."""
    facts = space.small // 5
    capture = open_capture(space.seeded_capture(facts))
    triples = space.kept(f"seeded-{short(facts)}.nt", lambda path: _write_triples(capture, path))

    def ours(_round: int) -> float:
        with space.scratch() as scratch, patch.dict(os.environ, TKG_CACHE=str(scratch)):
            return cpu_seconds(store_of, capture)

    def theirs(_round: int) -> float:
        with space.scratch() as scratch:
            return cpu_seconds(_bulk_load, triples, scratch / "store")

    own, peer = medians(min(space.rounds, 3), ours, theirs)
    return [within(f"Building the SPARQL cache, {short(facts)} facts", own, "pyoxigraph's bulk load", peer, 2)]
