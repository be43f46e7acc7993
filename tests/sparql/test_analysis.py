import random
from datetime import date, timedelta
from itertools import combinations

import networkx as nx
import pytest

import tkg


def test_to_networkx_keeps_a_second_term_as_a_second_edge(verifier):
    network = tkg.to_networkx(verifier=verifier)
    assert network.number_of_edges() == 18
    assert network.nodes["name:ada-quill"] == {"name": "Ada Quill", "kind": "entity", "wikidata": "Q900002"}
    terms = network["name:freedonia"]["name:ada-quill"].values()
    assert [(term["start"], term["earliest_start"], term["latest_start"]) for term in terms] == [
        ("1990-01-20", "1990-01-20", "1990-01-20"),
        ("2010", "2010-01-01", "2010-12-31"),
    ]


def test_to_networkx_takes_offices_and_people(verifier):
    network = tkg.to_networkx("king of Latium", "Bram Otter", verifier=verifier)
    assert sorted(name for *_, name in network.edges(data="object")) == [
        *["Bram Otter"] * 2,
        "Numa Elder",
        "Tullus Younger",
    ]
    with pytest.raises(tkg.TkgError, match="Atlantis"):
        tkg.to_networkx("Atlantis", verifier=verifier)


def test_a_chain_breaks_at_a_gap(verifier):
    found = tkg.succession("president of Freedonia", verifier=verifier)
    assert [[term.object for term in chain] for chain in found.chains] == [
        ["Ada Quill", "Bram Otter", "Cleo Marsh", "Dov Lantern", "Ada Quill"],
        ["Eve Tarn"],
    ]
    assert ">Eve Tarn</td>" in found._repr_html_()


def test_contemporaries_come_by_days_shared_and_agree_with_the_query(verifier):
    found = tkg.contemporaries("Bram Otter", verifier=verifier).overlaps
    assert [(one.other, one.start, one.end) for one in found] == [
        ("Hana Birch", "2002-01-01", "2003-05-10"),
        ("Hana Birch", "2005-01-01", "2007-12-31"),
        ("Dov Lantern", "2005-01-01", "2007-12-31"),
    ]
    rows = tkg.query("contemporaries", {"person": "Bram Otter"}, verifier=verifier).rows
    assert {(one.other, one.days) for one in found} == {(row["contemporary"], row["days"]) for row in rows}


def test_the_commands(run_tkg, capture):
    link = run_tkg("network", "link", "Jo Wren", "Eve Tarn", "--capture", capture, "--json").json["overlaps"]
    assert [step["other"] for step in link] == ["Finn Reed", "Ada Quill", "Ivo Stone", "Eve Tarn"]
    assert "no link" in run_tkg("network", "link", "Jo Wren", "Numa Elder", "--capture", capture).stderr
    chains = run_tkg("network", "succession", "king of Latium", "--capture", capture).stdout
    assert chains.splitlines()[1] == "1,Numa Elder,-0714,-0672-03-15,dated,false"
    office = ["--office", "president of Freedonia"]
    peers = run_tkg("network", "contemporaries", "Gus Vale", *office, "--capture", capture, "--json").json
    assert [one["other"] for one in peers["overlaps"]] == ["Ada Quill"]


def test_a_link_is_as_short_as_on_the_whole_graph_of_co_tenures(capture_of):
    chance = random.Random(3)
    people = [
        f"{first} {last}" for first in ("Ada", "Bram", "Cleo", "Dov") for last in ("Ash", "Birch", "Cole", "Dunn")
    ]
    terms = []
    for land in ("Aldmark", "Brenholm", "Corvstan"):
        day = date(1900, 1, 1)
        for person in chance.sample(people, 8):
            end = day + timedelta(chance.randrange(30, 2000))
            terms.append({"subject": land, "relation": "president", "object": person, "start": day, "end": end})
            day = end + timedelta(chance.choice([0, 0, 1500]))
    whole = nx.empty_graph(term["object"] for term in terms)
    for one, other in combinations(terms, 2):
        if one["subject"] != other["subject"] and one["start"] <= other["end"] and other["start"] <= one["end"]:
            whole.add_edge(one["object"], other["object"])
    verifier = tkg.Verifier(capture_of(terms))
    lengths = dict(nx.all_pairs_shortest_path_length(whole))
    assert max(max(row.values()) for row in lengths.values()) > 2
    for person, other in combinations(whole, 2):
        link = tkg.shortest_link(person, other, verifier=verifier).overlaps
        assert len(link) == lengths[person].get(other, 0)
        assert all(whole.has_edge(step.person, step.other) for step in link)
