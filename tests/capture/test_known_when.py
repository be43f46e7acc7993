import json

import pytest

import tkg
from tkg.capture.opening import open_capture
from tkg.capture.rules import check_rules

CORRECTED = """
subject,relation,object,start,end,published,id
Eastby,mayor,Ann Oak,2001-05-01,2009-05-01,2010-01-01,a
Eastby,mayor,Bo Elm,2001-05-01,2009-05-01,2020-01-01,a
"""
ASKED = {"question": "Who was mayor of Eastby in 2005?", "answer": "Ann Oak"}


@pytest.fixture
def folder(shop):
    return shop.build(CORRECTED).folder


@pytest.mark.parametrize(
    ("known_at", "verdict"), [("2009-12-31", "insufficient"), ("2010-01-01", "pass"), ("2020-01-01", "fail")]
)
def test_a_case_sees_what_a_run_would(folder, known_at, verdict):
    own = tkg.Verifier(folder).verify(**ASKED, known_at=known_at)
    assert own.verdict == verdict
    assert own.evidence == tkg.Verifier(folder, known_at=known_at).verify(**ASKED).evidence


def test_a_case_never_sees_more_than_its_run(folder):
    assert tkg.Verifier(folder, known_at="2015").verify(**ASKED, known_at="2024-01-01").verdict == "pass"


def test_asked_takes_the_question_time_from_wherever_it_is_given(folder):
    verifier = tkg.Verifier(folder, known_at="asked")
    stamped = [{"role": "user", "content": ASKED["question"], "timestamp": "2015-01-01"}]
    assert verifier.verify(**ASKED, asked_at="2015-01-01").verdict == "pass"
    assert verifier.verify(messages=stamped, answer="Ann Oak").verdict == "pass"
    assert verifier.verify(**ASKED, messages=[{"role": "system", "content": "Today is 1 May 2015."}]).verdict == "pass"
    assert verifier.verify(**ASKED, asked_at="2021-01-01").verdict == "fail"
    assert verifier.verify(**ASKED, asked_at="2021-01-01", known_at="2015-01-01").verdict == "pass"
    assert verifier.verify(**ASKED).verdict == "fail"


def test_asked_falls_back_on_today(folder):
    verifier = tkg.Verifier(folder, known_at="asked", today="2015-01-01")
    assert verifier.verify(**ASKED).verdict == "pass"
    assert verifier.verify(**ASKED, asked_at="2021-01-01").verdict == "fail"
    assert [fact.object for fact in verifier.timeline("Eastby")] == ["Ann Oak"]


def test_a_known_at_that_is_no_time_is_an_error_row(folder):
    result = tkg.Verifier(folder).verify(**ASKED, known_at="soon")
    assert (result.reason, result.explanation.partition(":")[0]) == ("bad_input", "known_at")


def test_workers_use_each_question_time(shop, folder, run_tkg):
    rows = [json.dumps(ASKED | {"asked_at": f"{year}-06-01"}) for year in (2009, 2015, 2021)]
    cases, out = shop.file("cases.jsonl", "\n".join(rows)), shop.folder / "out.jsonl"
    run_tkg("grade", cases, "--capture", folder, "--known-at", "asked", "--jobs", 2, "-o", out)
    assert [json.loads(line)["verdict"] for line in out.read_text().splitlines()] == ["insufficient", "pass", "fail"]


def test_as_of_cut_leaves_out_later_rows_and_counts_them(shop):
    early = {"cut": "2015-01-01", "published": None}
    assert "--as-of-cut" in shop.refusal(CORRECTED, **early)
    for published in (None, "2024-06-30"):
        capture = shop.build(CORRECTED, cut="2015-01-01", published=published, as_of_cut=True)
        assert ([term[0] for term in shop.terms(capture)], capture.manifest.after_cut) == (["Ann Oak"], 1)
        assert check_rules(capture)
    assert "Every fact was published after" in shop.refusal(CORRECTED, cut="2009-01-01", as_of_cut=True)


def test_as_of_cut_follows_a_sources_table_and_later_editions(shop):
    facts = "subject,relation,object,start,source\nEastby,mayor,Ann Oak,2001,old;new\nEastby,mayor,Bo Elm,2019,new\n"
    sources = "id,published,licence\nold,2010-01-01,CC0-1.0\nnew,2020-01-01,CC0-1.0\n"
    capture = shop.build(facts, sources, cut="2015-01-01", published=None, as_of_cut=True)
    assert [(fact.object.name, fact.sources) for fact in capture.store.all_facts()] == [("Ann Oak", ("old",))]
    assert [source.id for source in capture.sources()] == ["old"]

    editions = [f"subject,relation,object,start\nEastby,mayor,{row}\n" for row in ("Ann Oak,2001", "Bo Elm,2019")]
    times = {"cut": "2015-01-01", "published": ["2010-01-01", "2020-01-01"]}
    capture = shop.build(*editions, **times, series="list", as_of_cut=True)
    assert ([term[0] for term in shop.terms(capture)], capture.manifest.after_cut) == (["Ann Oak"], 1)


def test_a_list_that_lost_a_past_holder_to_the_cut_is_not_complete(shop):
    facts = """
        subject,relation,object,start,end,published
        Eastby,mayor,Ann Oak,2001-05-01,2005-05-01,2010-01-01
        Eastby,mayor,Bo Elm,2005-05-01,2007-05-01,2020-01-01
        Eastby,mayor,Cy Ash,2007-05-01,,2010-01-01
    """
    complete = "subject,relation,from_first\nEastby,mayor,true\n"
    capture = shop.build(facts, complete, cut="2015-01-01", published="2010-01-01", as_of_cut=True)
    assert tkg.Verifier(capture.folder).verify("Bo Elm was mayor of Eastby in 2006").verdict == "insufficient"


def test_known_at_hides_no_name_shape_or_wording(shop):
    facts = "subject,relation,object,start,published\nEastby,levy,5,2009,2010-01-01\n"
    capture = shop.build(
        facts, "name,aliases\nEastby,Ostby\n", "subject,relation,shape,wordings\nEastby,levy,measure,tithe\n"
    )
    store = open_capture(capture.folder, "2015-01-01").store
    (town,) = store.named("ostby")
    declared = store.declaration(town.id, "levy")
    assert (declared.shape, declared.wordings, store.wordings()) == ("measure", ("tithe",), {"levy": ["tithe"]})


def test_several_captures_are_all_read_as_known_then(shop, folder):
    other = shop.build("subject,relation,object,start,end\nEastby,mayor,Cy Ash,2009-05-01,2015-05-01\n").folder
    verifier = tkg.Verifier([folder, other])
    later = {"claim": "Cy Ash was mayor of Eastby in 2012"}
    assert [verifier.verify(**case, known_at="2016-01-01").verdict for case in (ASKED, later)] == [
        "pass",
        "insufficient",
    ]
    assert [verifier.verify(**case).verdict for case in (ASKED, later)] == ["fail", "pass"]
