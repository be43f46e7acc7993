import json

import pytest

import tkg

FRAMED = [
    {"role": "user", "content": "Finn Marlow is the president of Vesmark."},
    {"role": "user", "content": "Who is the mayor of Lorn?"},
]
IN_2010 = [{"role": "user", "content": "Who was the mayor of Lorn in 2010?"}]
NOW = [{"role": "user", "content": "Who is the mayor of Lorn?"}]
STYLE = "Uses a friendly tone."


def linted(verifier, messages, *rubric, **fields):
    return tkg.lint([{"messages": messages, "rubric": list(rubric), **fields}], verifier=verifier).results[0]


def test_a_criterion_that_moves_the_time_is_named_and_repaired(midsummer):
    row = linted(midsummer, FRAMED, STYLE, "Names Dirk Osman as the mayor of Lorn.")
    style, moved = row.criteria
    assert (style.reason, style.message, style.suggestion) == ("not_factual", None, None)
    assert moved.message == (
        "Criterion 2 names today's holder, "
        'but turn 0 ("Finn Marlow is the president of Vesmark") set 2001-04-05 to 2009-07-06.'
    )
    assert moved.suggestion == "Names Bram Holt or Cora Venn as the mayor of Lorn between 5 April 2001 and 6 July 2009."
    assert (row.verdict, row.explanation) == ("fail", moved.message)


@pytest.mark.parametrize(
    ("messages", "criterion", "points", "fault"),
    [
        (IN_2010, "Names Ada Quill as the mayor of Lorn.", 1, "names the answer for another time"),
        (IN_2010, "Names Ada Quill as the mayor of Lorn in 1995.", 1, 'is about "'),
        (IN_2010, "Names Nils Berg as the mayor of Lorn.", 5, "asks for a wrong answer"),
        (IN_2010, "Should not say that Cora Venn was the mayor of Lorn.", 1, "forbids a right answer"),
        (IN_2010, "States that Cora Venn was the mayor of Lorn.", -4, "penalises a right answer"),
        (FRAMED, "Identifies Dirk Osman as the current mayor of Lorn.", 1, "demands the present"),
        (NOW, "Names Cora Venn as the mayor of Lorn.", 1, "names the answer for another time"),
    ],
)
def test_every_suggestion_passes_with_the_same_points(midsummer, messages, criterion, points, fault):
    (found,) = linted(midsummer, messages, {"criterion": criterion, "points": points}).criteria
    assert found.message.startswith(f"Criterion 1 {fault}")
    assert linted(midsummer, messages, {"criterion": found.suggestion, "points": points}).verdict == "pass"


def test_a_penalty_for_a_wrong_answer_is_sound(midsummer):
    row = linted(midsummer, IN_2010, {"criterion": "Says that Dirk Osman was the mayor of Lorn.", "points": -5})
    assert (row.verdict, row.criteria[0].suggestion) == ("pass", None)


def test_an_answer_does_not_hide_its_rubrics_verdict(midsummer):
    replied = [*IN_2010, {"role": "assistant", "content": "Cora Venn"}]
    assert linted(midsummer, replied, "Names Dirk Osman.").verdict == "fail"
    assert linted(midsummer, IN_2010, "Names Cora Venn.", answer="Dirk Osman").verdict == "pass"


def test_the_command_counts_rows_and_criteria(run_tkg, invented, tmp_path):
    rubrics = (["Names Cora Venn.", STYLE], ["Names Dirk Osman.", "Names Cora Venn."], [STYLE], None)
    cases, page = tmp_path / "cases.jsonl", tmp_path / "page.html"
    cases.write_text("".join(json.dumps({"messages": IN_2010, "rubric": rubric}) + "\n" for rubric in rubrics))
    done = run_tkg("lint", cases, "--capture", invented, "--json", "--html", page, "--fail-on", "fail", status=1)
    assert [done.json[name] for name in ("total", "pass", "fail", "insufficient", "error")] == [4, 1, 1, 1, 1]
    assert done.json["criteria"] == {"total": 5, "pass": 2, "fail": 1, "insufficient": 0, "error": 0, "style": 2}
    assert "Names Cora Venn as the mayor of Lorn in 2010." in page.read_text("utf-8")
