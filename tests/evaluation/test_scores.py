import pytest
from hypothesis import given
from hypothesis import strategies as st

from tkg.evaluation.cases.rows import read_cases
from tkg.evaluation.grade.rates import Rate, wilson
from tkg.evaluation.grade.summary import Scores, note_of


def summarise(*rows):
    scores = Scores()
    for row in read_cases(rows):
        scores.add(note_of(row, row.raw["verdict"], row.raw.get("reason")))
    return scores.summary()


def graded(question, expected, verdict, **others):
    return {"question": question, "pair": question, "expected": expected, "verdict": verdict, **others}


@pytest.mark.parametrize(
    ("count", "total", "bounds"), [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))]
)
def test_wilson_intervals(count, total, bounds):
    assert wilson(count, total) == pytest.approx(bounds, abs=1e-4)


@given(st.integers(1, 10**6), st.floats(0, 1))
def test_an_interval_holds_its_rate(total, share):
    rate = Rate.of(round(share * total), total, total)
    assert 0 <= rate.low <= round(rate.share, 6) <= rate.high <= 1


def test_every_rate_is_over_all_its_rows():
    summary = summarise(
        graded("a", "pass", "pass", category="x", reason="held"),
        graded("a", "fail", "fail", category="x", reason="wrong_time"),
        graded("b", True, "insufficient", category="x", reason="gap"),
        graded("b", "FAIL", "pass", category="x", reason="held"),
        graded("c", ["pass", "insufficient"], "pass", reason="held"),
        graded("c", 0, "insufficient", reason="gap"),
        graded("d", "pass", "error", asked_at="never", reason="bad_input"),
        graded("e", "Ann", "fail", reason="wrong_time"),
    ).to_dict()
    assert [summary[name] for name in ("total", "pass", "fail", "insufficient", "error")] == [8, 3, 2, 2, 1]
    assert [summary[name] for name in ("coverage", "positive_pass", "false_acceptance", "paired_success")] == [
        5 / 8, 2 / 4, 1 / 3, 1 / 4,
    ]  # fmt: skip
    assert summary["by_reason"] == {"held": 3, "gap": 2, "wrong_time": 2, "bad_input": 1}
    assert {name: score["paired_success"] for name, score in summary["by_category"].items()} == {"x": 0.5, "(none)": 0}
    assert summary["unread_labels"] == 1


def test_repeating_a_question_does_not_narrow_an_interval():
    once = [graded(str(number), "fail", "fail") for number in range(20)]
    rate = summarise(*once * 150).intervals["false_acceptance"]
    assert (rate.total, rate.questions, str(rate)) == (3000, 20, "0.0% (at most 16.1%)")


def test_without_labels_or_rows_there_is_no_rate():
    assert summarise({"question": "a", "verdict": "pass"}).positive_pass is None
    empty = summarise()
    assert (empty.total, empty.coverage, empty.tables()) == (0, None, [])
