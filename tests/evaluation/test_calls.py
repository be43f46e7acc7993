import os

import pytest

import tkg

CASE = {
    "question": "Who was the WTO director-general in 2010?",
    "answer": "Pascal Lamy",
    "reference": "Mike Moore",
    "rubric": ["Names Ngozi Okonjo-Iweala."],
}


@pytest.mark.parametrize("name", ["grade", "audit", "lint", "rubric"])
def test_results_are_the_same_with_and_without_an_output(name, tmp_path):
    call = getattr(tkg, name)
    kept, streamed = call([CASE, {}]), call([CASE, {}], output=tmp_path / "rows.jsonl")
    assert len(kept.results) == 2
    assert streamed.results == kept.results
    assert streamed.summary == kept.summary


def test_results_are_never_those_of_a_later_run(tmp_path):
    first = tkg.grade([CASE], output=tmp_path / "rows.jsonl")
    tkg.grade([CASE, CASE], output=tmp_path / "rows.jsonl")
    for grading in (first, tkg.grade([CASE], output=os.devnull)):
        assert grading.summary.passed == 1
        with pytest.raises(tkg.TkgError, match="no longer holds the rows"):
            len(grading.results)


def test_the_rows_of_generate_and_rubric_are_cases():
    generated = tkg.generate(2)
    assert tkg.grade(generated).summary.paired_success == 1
    assert tkg.lint(tkg.rubric(generated).results).summary.passed == 4
    with pytest.raises(tkg.TkgError, match="a list of cases"):
        tkg.grade(generated[0])
