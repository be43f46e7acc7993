"""The criterion that is written for "how long?" and "how many times?"."""

import json

import pytest

from tests.wordings import ASKED, starter


@pytest.mark.parametrize(
    ("question", "criterion", "right", "wrong"),
    [
        ("How long was Tony Blair UK prime minister?", "Answers 10 years.", "Ten years.", "Six years."),
        ("How long has Tim Cook been CEO of Apple?", "Answers 13 years.", "13 years", "Five years."),
        ("How many times was Grover Cleveland US president?", "Answers 2.", "Twice.", "Three times."),
    ],
)
def test_an_amount_gets_a_criterion_that_tells_answers_apart(run_tkg, tmp_path, question, criterion, right, wrong):
    cases, written = tmp_path / "cases.jsonl", tmp_path / "rubrics.jsonl"
    cases.write_text(json.dumps({"question": question, "asked_at": ASKED}))
    run_tkg("rubric", cases, "-o", written)
    assert json.loads(written.read_text())["rubric"] == [criterion]
    results = [
        starter().verify(question=question, answer=each, rubric=[criterion], asked_at=ASKED) for each in (right, wrong)
    ]
    assert [result.criteria[0].met for result in results] == [True, False]
