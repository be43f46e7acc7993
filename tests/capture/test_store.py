import hashlib
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import asdict
from decimal import Decimal
from functools import partial
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tkg
from tkg.capture.identity import key_and_id
from tkg.capture.manifest import manifest_bytes
from tkg.capture.opening import open_capture
from tkg.capture.rules import check_rules
from tkg.capture.schema import connect
from tkg.capture.shipped import shipped_folder
from tkg.capture.signing import check_signature
from tkg.graph.keys import name_key
from tkg.model.dates import PartialDate, day_number
from tkg.model.errors import CaptureError
from tkg.model.fact import Declaration, Entity, Fact

FROZEN = Path(__file__).parent / "version1"


def test_the_starter_is_what_its_recipe_builds(tmp_path):
    built = tkg.build_capture(shipped_folder("loaders") / "starter" / "recipe.toml", tmp_path / "starter")
    starter = open_capture(None)
    assert (starter.id, starter.manifest.inputs) == (built.id, built.inputs), "rebuild it, as docs/loaders.md says"
    assert starter.store.label == f"starter@2026-12-25#{built.id[:8]}"


def test_info_describes_the_starter_without_a_home(run_tkg, tmp_path):
    info = run_tkg("capture", "info", "--json", env={"HOME": str(tmp_path / "none"), "TKG_CACHE": ""}).json
    assert info["cut"] == "2026-12-25T23:59:59Z"
    assert info["facts"] > 5000
    assert all(source["digest"] and source["may_redistribute"] for source in info["sources"])
    assert not (tmp_path / "none").exists()


def test_a_version_1_capture_opens_whole():
    capture = open_capture(FROZEN / "capture")
    store = capture.store
    assert len(check_rules(capture)) == 5 and check_signature(capture, FROZEN / "key.pub")
    assert store.label == "frozen@2024-12-31#e33bfe1d"
    eastby, ann = Entity("name:eastby", "Eastby"), Entity("p1", "Ann Oak", wikidata="Q1")
    assert store.facts(eastby.id, "mayor")[0] == Fact(
        "7f3fb5e7cc52f64a", eastby, "mayor", ann, PartialDate.of(2001, 5), PartialDate.of(2009, 5, 1), "dated",
        published=day_number(2024, 6, 30), ordinal=7, sources=("second",), qualifiers=(("party", "Green"),),
    )  # fmt: skip
    assert [(f.object.id, f.end_kind, f.acting, f.timeless, f.start_scheduled) for f in store.all_facts()] == [
        ("p1", "dated", False, False, False),
        ("name:zoe-birch", "open", True, False, False),
        ("name:cy-elm", "open", False, False, True),
        ("number:-5°C", "dated", False, False, False),
        ("text:2020-02", "unknown", False, True, False),
    ]
    office = Entity("name:mayor-of-eastby", "Mayor of Eastby")
    assert store.declaration(eastby.id, "mayor") == Declaration(1, ("head",), PartialDate.of(2001), True, office)
    assert (store.names("p1"), store.keys_ending(" oak", 5)) == (["Ann Oak", "Annie Oak"], ["annie oak", "ann oak"])
    assert [fact.end_kind for fact in open_capture(FROZEN / "capture", "2009").store.all_facts()] == ["open"]


def test_a_version_2_capture_opens_whole():
    folder = FROZEN.with_name("version2")
    capture = open_capture(folder / "capture")
    store = capture.store
    assert len(check_rules(capture)) == 5 and check_signature(capture, folder / "key.pub")
    assert store.label == "frozen@2024-12-31#ecfe2367"
    assert [fact.edition for fact in store.facts("name:rowing-cup", "winner")] == [("2019", "XII"), ("2020", "XIII")]
    assert store.declaration("name:eastby", "population") == Declaration(shape="measure", tolerance=Decimal("0.02"))
    assert store.wordings() == {"revenue": ["sales", "takings"]}
    ((first, replaced),) = store.superseded("name:oak-mills", "revenue")
    assert (first.object.name, replaced) == ("12.5 million USD", day_number(2023, 5, 2))
    assert store.facts("name:eastby", "mayor")[0].publication == PartialDate.of(2023)
    assert store.periods_named("big freeze") == [Entity("period:long-frost", "Long Frost", "period")]


@pytest.mark.parametrize("version", ["version1", "version2"])
def test_a_frozen_manifest_is_written_back_byte_for_byte(version):
    capture = open_capture(FROZEN.with_name(version) / "capture")
    assert manifest_bytes(capture.manifest) == (capture.folder / "manifest.json").read_bytes()


def test_what_needs_only_format_1_keeps_the_id_that_the_first_release_gave(shop, mayors):
    capture = shop.build(mayors)
    assert (capture.manifest.format, capture.id[:16]) == (1, "496fb4eb6cc6a5c5")


def test_look_ups(shop, mayors):
    store = shop.build(mayors, "name,aliases\nZoë Birch,Zo Birch|Birchy").store
    (zoe,) = store.named("zo birch")
    assert store.entity(zoe.id) == zoe == Entity("name:zoe-birch", "Zoë Birch")
    assert store.keys_starting("zo", 5) == ["zo birch", "zoe birch"] and store.keys_starting("zo", 1) == ["zo birch"]
    assert sorted(store.keys_ending(" birch", 5)) == ["zo birch", "zoe birch"]
    assert store.facts_about(zoe.id) == store.facts("name:eastby", "Mayor")[1:]
    assert list(store.timelines()) == [(store.entity("name:eastby"), "mayor")]
    assert store.relations_of("name:eastby") == list(store.relations()) == ["mayor"]
    assert store.entity("name:zo-birch") is None and store.names("x") == store.facts("x", "y") == []


def test_identical_rows_are_one_fact_with_the_sources_known(shop):
    table = "subject,relation,object,start,end\nA,chair,B,2001,2002\nA,chair,B,2001,2002"
    capture = shop.build(table, table, published=["2010", "2020"])
    (now,), (then,) = capture.store.all_facts(), open_capture(capture.folder, "2015").store.all_facts()
    assert (now.sources, then.sources, capture.manifest.facts) == (("table1", "table2"), ("table1",), 1)
    assert (now.id, now.published, then.published) == (then.id, day_number(2020, 12, 31), day_number(2010, 12, 31))


def test_a_fact_keeps_its_id_when_it_closes_and_rivals_get_their_own(shop):
    header = "subject,relation,object,start,end\n"
    (was,) = shop.build(header + "A,chair,B,2001,").store.all_facts()
    now, rival = shop.build(header + "A,chair,B,2001,2005\nA,chair,B,2001,2006").store.all_facts()
    assert was.id == now.id != rival.id


def test_threads_share_a_store():
    store = open_capture(None).store
    places = [(subject.id, relation) for subject, relation in store.timelines()]
    with ThreadPoolExecutor(8) as threads:
        found = list(threads.map(lambda place: store.facts(*place), places))
    assert [fact for facts in found for fact in facts] == [f for f in store.all_facts() if f.subject.kind != "period"]


@given(st.text("abcXYZ é-+1").map(lambda text: " ".join(text.split())))
def test_the_quick_key_is_the_name_key(name):
    assert key_and_id(name, "entity")[0] == name_key(name)


@pytest.mark.parametrize("name", ["../mayors.csv", "raw/../../mayors.csv", "/mayors.csv", "..\\mayors.csv"])
def test_a_manifest_cannot_name_a_path_outside_its_folder(shop, mayors, name):
    capture = shop.build(mayors)
    files = capture.manifest.files | {name: capture.manifest.inputs[0].sha256}
    (capture.folder / "manifest.json").write_bytes(manifest_bytes(capture.manifest.model_copy(update={"files": files})))
    with pytest.raises(CaptureError, match="should match pattern"):
        open_capture(capture.folder)


def test_a_link_cannot_lead_outside_the_folder(shop, mayors):
    raw = (folder := shop.build(mayors).folder) / "raw" / "1-mayors.csv"
    raw.unlink()
    raw.symlink_to(mayors)
    with pytest.raises(CaptureError, match="leads outside"):
        open_capture(folder)


def test_missing_damaged_and_newer_captures_get_one_message(run_tkg, shop, mayors):
    folder = shop.build(mayors).folder
    assert "no such folder" in run_tkg("capture", "info", shop.folder / "none", status=2).stderr
    (folder / "facts.sqlite").unlink()
    assert "facts.sqlite is missing" in run_tkg("capture", "info", folder, status=2).stderr
    (folder / "manifest.json").write_text(json.dumps({"format": 3}))
    assert "Install a newer tkg" in run_tkg("capture", "info", folder, status=2).stderr


def test_the_id_is_what_the_format_page_says():
    capture = open_capture(FROZEN / "capture")
    compact = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    sources = [[value for field, value in asdict(s).items() if field != "digest"] for s in capture.sources()]
    text = compact(["tkg capture", 1, capture.manifest.cut, sources])
    tables = "entities aliases name_keys reversed_keys relations citations facts declarations"
    with closing(connect(capture.folder / "facts.sqlite")) as store:
        for table in tables.split():
            text += f"\n{table}\n" + "".join(compact(row) + "," for row in store.execute(f"SELECT * FROM {table}"))
    assert hashlib.sha256(text.encode()).hexdigest() == capture.id
