import json

import pytest

import tkg


def written(verifier, question, **fields):
    return tkg.rubric([{"question": question, **fields}], verifier=verifier).results[0]


@pytest.mark.parametrize(
    ("question", "criterion"),
    [
        ("Who is the mayor of Lorn?", "Names Dirk Osman as the mayor of Lorn on 21 June 2024."),
        ("Who was the mayor of Lorn in 2006?", "Names Bram Holt or Cora Venn as the mayor of Lorn in 2006."),
        ("Who was the mayor of Lorn throughout 2010?", "Names Cora Venn as the mayor of Lorn throughout 2010."),
        ("Who was the mayor of Lorn in the early 1990s?", "Names Ada Quill as the mayor of Lorn in the early 1990s."),
        ("Who was the first mayor of Lorn?", "Names Ada Quill as the first mayor of Lorn."),
        (
            "Who succeeded Ada Quill as mayor of Lorn?",
            "Names Bram Holt as the mayor of Lorn immediately after Ada Quill.",
        ),
        ("Who was the mayor of Lorn in 1980?", "States that nobody was the mayor of Lorn in 1980."),
        (
            "Which team did Kai Lindqvist play for in 2008?",
            "Names Alpine Wanderers as the team of Kai Lindqvist in 2008.",
        ),
        ("When did Cora Venn become mayor of Lorn?", "Gives the date as 15 March 2006."),
        ("Was Cora Venn the mayor of Lorn in 2010?", "Answers yes."),
        ("Was Cora Venn the mayor of Lorn in 2000?", "Answers no."),
        ("What year did Cora Venn become mayor of Lorn?", "Gives the date as 2006."),
        ("When was Cora Venn the mayor of Lorn?", "Gives the date as 15 March 2006 to 9 September 2014."),
    ],
)
def test_the_criterion_is_pinned_and_passes_lint(midsummer, question, criterion):
    row = written(midsummer, question)
    assert row.rubric == [criterion]
    assert tkg.lint([row.to_dict()], verifier=midsummer).results[0].verdict == "pass"


def test_a_frame_of_two_terms_accepts_the_holders_of_both(midsummer):
    row = written(midsummer, "Who was the president of Vesmark when Bram Holt was mayor of Lorn?")
    assert row.rubric[0].startswith("Names Edda Strand or Finn Marlow or Gita Rao or Hugo Brandt as the president")
    assert len(row.anchor.intervals) == 2


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Who is the mayor of Kelby?", "not_covered"),
        ("Who is the CEO of Norrland Steel?", "beyond_evidence"),
        ("Who was the president of Vesmark in June 2017?", "coarse_dates"),
    ],
)
def test_no_rubric_is_written_without_a_certain_answer(midsummer, question, reason):
    row = written(midsummer, question)
    assert (row.rubric, row.reason) == ([], reason)


def test_holders_whom_the_dates_cannot_decide_are_listed(midsummer):
    row = written(midsummer, "Who was the president of Vesmark?", at="2016-01-01/2017-06-30")
    assert row.rubric[0].startswith("Names Gita Rao as")
    assert row.undecided == ["Hugo Brandt"]


def test_the_commands_rows_pass_lint_on_a_later_day(run_tkg, invented, tmp_path):
    cases, rows = tmp_path / "cases.jsonl", tmp_path / "rubrics.jsonl"
    cases.write_text(json.dumps({"question": "Who is the mayor of Lorn?"}) + "\nnot JSON\n")
    summary = run_tkg("rubric", cases, "--capture", invented, "--today", "2010-01-01", "-o", rows, "--json").json
    assert (summary["total"], summary["written"], summary["error"]) == (2, 1, 1)
    assert tkg.lint(rows, verifier=tkg.Verifier(invented, today="2024-01-01")).results[0].verdict == "pass"


def test_every_generated_question_on_the_starter_gets_a_rubric_that_takes_its_right_answer():
    cases = [case.to_dict() for case in tkg.generate(60, seed=3) if case.expected == "pass"]
    rows = tkg.rubric(cases).results
    for case, row in zip(cases, rows, strict=True):
        assert case["answer"] in "".join(row.rubric), row.explanation
    assert tkg.lint([row.to_dict() for row in rows]).summary.passed == 60


def test_words_that_fit_two_offices_accept_the_holders_of_both():
    row = written(tkg.Verifier(today="2020-01-01"), "Who is the leader of France?")
    assert "Emmanuel Macron" in row.rubric[0]
    assert "Philippe" in row.rubric[0]
