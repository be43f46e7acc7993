import json
import os
import pickle

import pytest

import tkg
from tkg.capture.opening import open_captures
from tkg.pipeline import pipeline_of

HEADER = "subject,relation,object,start,end\n"
EARLY = HEADER + "Eastby,mayor,Ann Oak,2001-05-01,2009-05-01\n"
LATE = HEADER + "Eastby,Mayor,Bo Elm,2009-05-01,2015-05-01\nWestby,mayor,Ann Oak,2016-01-01,2018-01-01\n"


def together(shop, *tables, **options):
    builds = [shop.build(*([each] if isinstance(each, str) else each)) for each in tables]
    return tkg.Verifier([capture.folder for capture in builds], **options)


def reason(verifier, holder, at, subject="Eastby", relation="mayor"):
    return verifier.verify(proposition={"subject": subject, "relation": relation, "object": holder}, at=at).reason


def test_one_timeline_is_read_from_both(shop):
    verifier = together(shop, EARLY, LATE)
    assert [reason(verifier, "Ann Oak", at) for at in ("2005", "2012")] == ["held", "wrong_time"]
    assert [fact.subject for fact in verifier.timeline("Ann Oak")] == ["Eastby", "Westby"]
    store = pipeline_of(verifier).graph.store
    assert sorted(subject.name for subject, _ in store.timelines()) == ["Eastby", "Westby"]
    assert sorted(entity.name for entity in store.all_entities()) == ["Ann Oak", "Bo Elm", "Eastby", "Westby"]
    assert sorted(entity.name for entity in store.subjects_of(store.relations()[0], 5)) == ["Eastby", "Westby"]


def test_a_disagreement_is_a_conflict_although_both_sources_have_one_id(shop):
    verifier = together(shop, EARLY, HEADER + "Eastby,mayor,Cy Ash,2001-05-01,2009-05-01\n")
    assert verifier.verify("Ann Oak was mayor of Eastby in 2005").reason == "conflict"
    cited = {source for fact in verifier.timeline("Eastby") for source in fact.sources}
    assert len(cited) == 2
    assert all(map(pipeline_of(verifier).graph.store.source, cited))


def test_rows_that_agree_are_one_fact_with_both_sources(shop):
    (fact,) = together(shop, EARLY, EARLY + "Westby,mayor,Bo Elm,2001,2002\n").timeline("mayor of Eastby")
    assert len(fact.sources) == 2


def test_entities_join_by_wikidata_id_whatever_their_names(shop):
    first = [EARLY, "name,wikidata\nEastby,Q77\n"]
    second = "subject,relation,object,start,end,subject_id\nOstby,mayor,Bo Elm,2009-05-01,2015-05-01,Q77\n"
    third = [HEADER + "Estby,mayor,Cy Ash,2015-05-01,2020-05-01\n", "name,wikidata\nEstby,Q77\n"]
    verifier = together(shop, first, second, third)
    for name in ("Eastby", "Ostby", "Estby"):
        assert [fact.object for fact in verifier.timeline(name)] == ["Ann Oak", "Bo Elm", "Cy Ash"]


def test_namesakes_with_different_wikidata_ids_stay_apart(shop):
    verifier = together(shop, [EARLY, "name,wikidata\nEastby,Q77\n"], [LATE, "name,wikidata\nEastby,Q78\n"])
    assert len(pipeline_of(verifier).graph.store.named("eastby")) == 2
    assert reason(verifier, "Ann Oak", "2012") != "wrong_time"


def test_a_name_joins_an_alias_and_a_synonym_of_its_relation(shop):
    own = shop.build(HEADER + "UK,PM,Cy Ash,2003-01-01,2003-12-31\n")
    verifier = tkg.Verifier(["starter", own.folder])
    assert verifier.verify("Tony Blair was UK prime minister in June 2003").reason == "conflict"
    assert verifier.verify("Tony Blair was UK prime minister in June 2004").verdict == "pass"


def test_the_plainest_spelling_names_a_joined_entity(shop):
    full = [EARLY.replace("Ann Oak", "Ann Mary Oak"), "name,aliases\nAnn Mary Oak,Ann Oak\n"]
    verifier = together(shop, full, EARLY.replace("Ann Oak", "ANN OAK"), EARLY)
    assert [fact.object for fact in verifier.timeline("Eastby")] == ["Ann Oak"]


def test_names_that_differ_only_by_a_sign_stay_apart(shop):
    verifier = together(shop, HEADER + "C,designer,Ann Oak,1972,1980\n", HEADER + "C++,designer,Bo Elm,1979,1990\n")
    assert len(pipeline_of(verifier).graph.store.named("c")) == 2


def test_tables_that_both_count_from_one_share_nothing(shop):
    header = "subject,relation,object,start,end,subject_id,object_id,id\n"
    verifier = together(
        shop, header + "Eastby,mayor,Ann Oak,2001,2009,1,2,1\n", header + "Westby,mayor,Bo Elm,2001,2009,1,2,1\n"
    )
    (east,), (west,) = verifier.timeline("Eastby"), verifier.timeline("Westby")
    assert (east.object, west.object) == ("Ann Oak", "Bo Elm")
    assert east.id != west.id


def test_an_older_list_is_not_complete_for_the_years_that_a_newer_capture_adds(shop):
    complete = "subject,relation,seats,complete_from\nEastby,mayor,1,1980\n"
    old = shop.build(EARLY, complete, published="2010-01-01")
    new = shop.build(HEADER + "Eastby,mayor,Cy Ash,2020-05-01,\n")
    beside = shop.build(HEADER + "Eastby,mayor,Ann Oak,2001,2009\n")
    assert reason(tkg.Verifier([old.folder, new.folder]), "Di Yew", "2015") == "gap"
    assert reason(tkg.Verifier([old.folder, beside.folder]), "Di Yew", "1990") == "wrong_value"


def test_order_and_repeats_change_nothing(shop, monkeypatch):
    one, other = shop.build(EARLY, name="early").folder, shop.build(LATE, name="late").folder
    claim = "Bo Elm was mayor of Eastby in 2005"
    expected = tkg.Verifier([one, other]).verify(claim).to_dict()
    assert [label.partition("@")[0] for label in expected["capture"].split(" + ")] == ["early", "late"]
    assert tkg.Verifier([other, one, other]).verify(claim).to_dict() == expected
    assert (
        pickle.loads(pickle.dumps(pipeline_of(tkg.Verifier([one, other])))).check({"claim": claim}).to_dict()
        == expected
    )
    assert tkg.Verifier([one, one]).capture == tkg.Verifier(one).capture
    monkeypatch.setenv("TKG_CAPTURE", f"{one}{os.pathsep}{other}")
    assert tkg.Verifier().verify(claim).to_dict() == expected


def test_commands_take_several_and_compare_sees_the_set_as_the_world(shop, run_tkg):
    early, late = (("--capture", shop.build(table).folder) for table in (EARLY, LATE))
    cases = shop.file("cases.jsonl", json.dumps({"claim": "Bo Elm was mayor of Eastby in 2012"}))
    alone, both = shop.folder / "alone.jsonl", shop.folder / "both.jsonl"
    assert run_tkg("grade", cases, *early, "-o", alone, "--json").json["pass"] == 0
    assert run_tkg("grade", cases, *early, *late, "-o", both, "--json", "--jobs", 2).json["pass"] == 1
    assert "world" in run_tkg("compare", alone, both).stdout
    query = shop.file("count.rq", "SELECT (COUNT(*) AS ?n) { ?fact a tkg:Fact }")
    assert run_tkg("sparql", query, *early, *late, "--format", "csv").stdout.split() == ["n", "3"]


def test_a_named_period_is_no_office(shop):
    periods = "event,start,end,aliases\nLong Frost,1962-12,1963-03,Big Freeze\n"
    captures = [shop.build(EARLY, periods), shop.build(LATE, "event,start,end\nBig Freeze,1962-12,1963-03\n")]
    for store in (captures[0].store, open_captures(capture.folder for capture in captures).store):
        (period,) = store.periods()
        assert store.periods_named("big freeze") == [period]
        assert len(store.facts(period.id, "named period")) == 1
        assert [relation.lower() for relation in store.relations()] == ["mayor"]
        assert {relation.lower() for _, relation in store.timelines()} == {"mayor"}
        assert not store.relations_of(period.id)
        assert not store.facts_about(period.id)


def test_a_missing_capture_is_named(shop):
    with pytest.raises(tkg.TkgError, match="nowhere is not a capture"):
        tkg.Verifier(["starter", shop.folder / "nowhere"])
