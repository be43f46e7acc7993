"""The world recipe's scripts, on invented files and on the public ones."""

from pathlib import Path

import pytest

import tkg
from tests.ingest.publishers import files
from tkg.capture.opening import open_capture
from tkg.graph.keys import name_key
from tkg.ingest.fetch.client import Client
from tkg.ingest.fetch.collection import collection_named, fetch_collection


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    folder, published = tmp_path_factory.mktemp("world"), files()
    options = {"only": (), "mirror": None, "skip_bad_sources": False, "contact": None, "progress": None}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Client, "download", lambda _, url, to: to.write(published[url.removeprefix("https:/")]))
        fetch_collection(collection_named(["world"]), folder / "sources", tell=print, **options)
    return tkg.build_capture(folder / "sources", folder / "capture", recipe="world").folder


def rows(world, subject, relation):
    store = open_capture(world).store
    facts = [fact for entity in store.named(name_key(subject)) for fact in store.facts(entity.id, relation)]
    return [
        " ".join([fact.object.name, *(date.iso if date else "-" for date in (fact.start, fact.end, fact.confirmed))])
        for fact in sorted(facts, key=lambda fact: (fact.start, fact.object.name))
    ]


TIMELINES = {
    ("Quill", "latest version"): [
        "3.9 2022-09-12 - -",
        "3.9.4 2023-02-20 - -",
        "3.10.0 2023-10-09 - -",
        "3.10.3 2024-04-15 - 2024-04-15",
    ],
    ("quillbase", "release"): ["3.9 2022-09-12 - 2024-04-15", "3.10 2023-10-09 - 2024-04-15"],
    ("Quill", "end of support"): ["3.9 2024-03-01 - 2024-04-15", "3.10 2999-10-31 - -"],
    ("Korvenna GP", "winner"): [
        f"{won} - 2023-11-18"
        for won in ("Ann Oak 2022-04-03", "Comet 2022-04-03", "Bo Elm 2023-04-02", "Comet 2023-04-02")
    ],
    ("Indianapolis 500", "winner"): [],
    ("F1", "winner"): ["Ann Oak [2022-04-03..2022-11-20] - 2023-07-01"],
    ("World Cup", "winner"): ["Korvenna 2014-07-13 - -", "Sundrel 2018-07-15 - 2018-07-15"],
    ("Women's World Cup", "host country"): ["Korvenna 2019-06-07 2019-07-07 2019-07-07"],
    ("Women's World Cup Golden Ball", "winner"): ["Nia 2019-07-07 - 2019-07-07"],
    ("Best Picture", "winner"): [
        "Cy B. Fir 2020-02-09 - -", "Paper Orchard 2020-02-09 - -",
        "Di Ash 2021-04-25 - 2021-04-25", "Winter Ledger 2021-04-25 - 2021-04-25",
    ],
    ("Original Screenplay Oscar", "winner"): [
        f"{name} 2021-04-25 - 2021-04-25" for name in ("Amber Tide", "Cy B. Fir", "Ed Yew")
    ],
    ("physics Nobel", "winner"): ["Gus Alder 2022-10 - 2022-10-31", "Hal Teak 2023-10 - 2023-10-31"],
    ("Nobel Peace Prize", "winner"): ["World Food Programme 2020-10-09 - 2020-10-09"],
    ("State of Georgia", "senator"): ["Ida Pine 2011-01-05 2999-01-03 2023-02-01"],
    ("State of Georgia", "currency"): [],
    ("Georgia's 12th district", "representative"): ["Ida Pine 2009-01-06 2011-01-03 -"],
    ("US Senate", "majority leader"): ["Ida Pine 2023-02-01 - 2023-02-01"],
    ("Ohio", "governor"): [
        "Mo Q. Sage 2003 2011 -", "Kit Plum 2011-01-10 2019-01-14 -", "Jo Lime 2019-01-14 - 2022-12-11",
    ],
    ("Malta", "currency"): ["Maltese Lira 1968-06-07 2008-01-31 -", "Euro 2008-01-01 - 2008-01-31"],
    ("Georgia", "currency"): ["Georgian Lari 1995-09-23 - 2008-01-31"],
    ("South Korea", "population"): ["51836239 2020 - 2020-12-31"],
    ("South Korea", "gross domestic product"): ["1644312831906 USD 2020 - 2020-12-31"],
    ("High income", "population"): [],
    ("Fed", "policy rate"): ["1.00% 2008-12-14 - -", "0.00-0.25% 2022-03-16 - -", "0.25-0.50% 2022-03-17 - 2022-03-18"],
    ("Bank of England", "policy rate"): ["1.75% 2022-08-04 - -", "3.00% 2022-11-03 - 2022-11-03"],
}  # fmt: skip


@pytest.mark.parametrize(("subject", "relation"), TIMELINES)
def test_each_timeline(world, subject, relation):
    assert rows(world, subject, relation) == TIMELINES[subject, relation]


@pytest.mark.parametrize(
    ("subject", "relation", "value", "decided", "stale"),
    [
        ("Bank of England", "policy rate", "1.75%", "2022-10-01", "2023-06-01"),
        ("Quill", "latest version", "3.10", "2024-04-15", "2024-06-01"),
        ("Ohio", "governor", "Jo Lime", "2022-06-01", "2023-06-01"),
        ("Utah", "governor", "Lu Reed", "2024-01-08", "2024-06-01"),
    ],
)
def test_a_download_today_does_not_confirm_a_stale_table(world, subject, relation, value, decided, stale):
    verifier, proposition = tkg.Verifier(world), {"subject": subject, "relation": relation, "object": value}
    assert verifier.verify(proposition=proposition, at=decided).verdict == "pass"
    assert verifier.verify(proposition=proposition, at=stale).reason == "beyond_evidence"


def test_the_leader_of_an_unfinished_season_is_no_champion(world):
    def verdict(answer, day):
        return (
            tkg.Verifier(world).verify(question="Who is the reigning F1 champion?", answer=answer, asked_at=day).verdict
        )

    assert [verdict(name, "2023-05-01") for name in ("Ann Oak", "Bo Elm")] == ["pass", "fail"]
    assert {verdict(name, "2023-12-15") for name in ("Ann Oak", "Bo Elm")} == {"insufficient"}


def test_each_source_has_its_own_licence_and_rows_cite_only_what_they_used(world):
    store = open_capture(world).store
    cited = {fact.object.name: fact.sources for fact in store.all_facts() if fact.relation == "governor"}
    assert (cited["Mo Q. Sage"], cited["Jo Lime"]) == (("offices/us-governors",), ("offices/openstates",))
    assert [store.source(cited[name][0]).licence for name in ("Mo Q. Sage", "Jo Lime")] == ["ODbL-1.0", "CC0-1.0"]


def test_public_files(public_data, tmp_path):
    only = ["nobel,governors", "bank-rate", "world-cups", "world-cup-finals"]
    built = tkg.build_capture(public_data / "world", tmp_path / "c", recipe="world", cut="2026-12-25", only=only)
    assert rows(built.folder, "World Cup", "winner")[-1] == "Spain 2026-07-19 - 2026-07-19"
    assert "Ben Bernanke 2022-10 - -" in rows(built.folder, "economics Nobel", "winner")
    assert "14.875% 1989-10-06 - -" in rows(built.folder, "Bank of England", "policy rate")
    assert rows(built.folder, "Washington", "governor")[-1] == "Bob Ferguson 2025-01-15 - 2026-02-24"


def test_the_example_gives_a_drop_between_editions_to_the_world(public_data, run_tkg, tmp_path):
    answers = Path(__file__).parents[2] / "examples/world-moved/editions/answers.csv"
    for year in ("2025", "2026"):
        options = {"recipe": "world", "only": ["versions,congress,population"], "cut": f"{year}-09-01"}
        capture = tkg.build_capture(public_data / "world", tmp_path / year, **options).folder
        run_tkg("grade", answers, "--capture", capture, "--model", "frozen", "-o", tmp_path / f"{year}.jsonl")
    shown = run_tkg("compare", tmp_path / "2025.jsonl", tmp_path / "2026.jsonl").stdout
    assert "change: -30.0 points (1 gained, 4 lost)\nworld: -30.0 points\nmodel: 0.0 points" in shown
