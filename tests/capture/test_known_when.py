import json

import pytest

import tkg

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
