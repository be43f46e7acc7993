from benchmarks import names, verdicts
from benchmarks.workspace import Workspace


def test_tkg_and_its_peers_agree_on_tiny_seeded_data(tmp_path):
    """The benchmark raises when a store gives a wrong answer. No time is judged here."""
    space = Workspace(tmp_path, None, shrink=1000, rounds=1)
    peers = [line.peer for line in verdicts.propositions(space)]
    assert peers == ["pyoxigraph on disk", "bare SQLite", "rdflib in memory"]
    assert [line.work for line in names.near_misses(space)] == ["A near miss, 1k aliases (100% found)"]
