import json
from collections import Counter
from datetime import date, timedelta
from random import Random

import pytest

import tkg

CATEGORIES = ["context_date", "context_fact", "explicit_time", "implicit_current", "timeless"]
GIVEN = ["Ada", "Bram", "Cora", "Dirk", "Edda", "Finn", "Gita", "Hugo"]
FAMILY = ["Quill", "Holt", "Venn", "Osman", "Strand", "Marlow", "Rao", "Brandt", "Duarte", "Petrie"]


def mislabelled(cases, verifier):
    results = tkg.grade(cases, verifier=verifier).results
    return [
        (case.messages, case.answer, result.explanation)
        for case, result in zip(cases, results, strict=True)
        if result.verdict != case.expected or result.anchor.kind != case.category
    ]


def untidy_table(seed):
    """Gaps, overlaps, stand-ins, repeated holders and coarse dates."""
    random, lines = Random(seed), ["subject,relation,object,start,end,acting"]
    for subject in ("Lorn", "Kelby", "Ostby", "Tarn"):
        for relation in ("mayor", "board member", "harbour master"):
            day = date(1960, 1, 1)
            while (end := day + timedelta(random.randint(400, 4000))).year < 2024:
                start_text, end_text = (str(edge)[: random.choice((4, 7, 10, 10, 10))] for edge in (day, end))
                name = f"{random.choice(GIVEN)} {random.choice(FAMILY)}"
                lines.append(f"{subject},{relation},{name},{start_text},{end_text},{random.random() < 0.1}")
                day = end + timedelta(random.choice((0, 0, 0, 1, 20, 500, -300)))
    return "\n".join(lines)


@pytest.fixture(scope="module")
def from_starter():
    return tkg.generate(100, seed=1)


def test_pairs_are_spread_over_the_categories_and_both_kinds_of_mistake(from_starter):
    assert Counter((case.category, case.answer_kind) for case in from_starter) == {
        (category, kind): count
        for category in CATEGORIES
        for kind, count in {"right": 20, "wrong_time": 10, "wrong_value": 10}.items()
    }
    assert len({case.id for case in from_starter}) == 200
    assert len({json.dumps(case.messages) for case in from_starter}) == 100
    assert all(case.templated for case in from_starter)


def test_the_starters_benchmark_grades_as_labelled(from_starter):
    assert mislabelled(from_starter, None) == []
    wrong = [case for case in from_starter if case.expected == "fail"]
    assert [row.reason for row in tkg.grade([case.to_dict() for case in wrong]).results] == [
        case.answer_kind for case in wrong
    ]


@pytest.mark.parametrize("seed", range(4))
def test_untidy_facts_give_a_benchmark_that_grades_as_labelled(capture_of, seed):
    verifier = tkg.Verifier(capture_of(untidy_table(seed)))
    cases = tkg.generate(60, seed=seed, verifier=verifier)
    assert len(cases) == 120
    assert mislabelled(cases, verifier) == []


def test_relations_that_are_not_offices_are_asked_about_too(midsummer):
    cases = tkg.generate(100, verifier=midsummer)
    asked = " ".join(case.messages[-1]["content"] for case in cases)
    assert "What was the team of Kai Lindqvist" in asked
    assert "the keeper of Ostby Light" in asked
    assert mislabelled(cases, midsummer) == []


def test_nothing_is_asked_after_today(invented):
    cases = tkg.generate(30, verifier=tkg.Verifier(invented, today="2005-01-01"))
    assert max(case.messages[-1]["timestamp"][:10] for case in cases) == "2005-01-01"


def test_the_seed_alone_decides_the_bytes(run_tkg, invented, tmp_path):
    def run(seed, hash_seed, *args):
        return run_tkg(
            "generate", "--capture", invented, "-n", 10, "--seed", seed, *args, env={"PYTHONHASHSEED": hash_seed}
        )

    rows = tmp_path / "rows.jsonl"
    assert run(7, "1", "-o", rows, "--json").json["total"] == 20
    assert run(7, "2").stdout == rows.read_text()
    other = tkg.generate(10, seed=-7, verifier=tkg.Verifier(invented))
    assert [case.messages for case in other] != [json.loads(line)["messages"] for line in rows.read_text().splitlines()]


def test_a_capture_that_runs_out_says_so(run_tkg, capture_of):
    capture = capture_of(
        "subject,relation,object,timeless\nOstby Light,architect,Ada Quill,true\nTarn Hall,architect,Bram Holt,true",
        "subject,relation,seats\nOstby Light,architect,1\nTarn Hall,architect,1",
    )
    done = run_tkg("generate", "--capture", capture)
    assert len(done.stdout.splitlines()) == 4
    assert "only 2 distinct pairs of the 100 wanted" in done.stderr
    assert "support no context_fact question" in done.stderr


def test_a_capture_that_refutes_nothing_is_refused(run_tkg, capture_of, tmp_path):
    capture = capture_of("subject,relation,object,start\nLorn,mayor,Ada Quill,2001")
    assert (
        "certainly wrong" in run_tkg("generate", "--capture", capture, "-o", tmp_path / "rows.jsonl", status=2).stderr
    )
    assert list(tmp_path.iterdir()) == []
