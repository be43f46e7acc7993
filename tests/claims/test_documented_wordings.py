"""The tables of docs/wordings.md."""

import re
from pathlib import Path

import pytest

from tests.wordings import ask

PAGE = (Path(__file__).parents[2] / "docs" / "wordings.md").read_text(encoding="utf-8")


def rows(heading):
    section = PAGE.partition(f"## {heading}\n")[2].partition("\n## ")[0]
    found = re.findall(r"^\| .* \| `(.*)` \| `(.*)` \|$", section, re.MULTILINE)
    assert found
    return found


@pytest.mark.parametrize(("question", "answer"), rows("Questions"))
def test_a_question_passes_its_answer(question, answer):
    result = ask(question, answer)
    assert result.verdict == "pass", result.explanation


@pytest.mark.parametrize(("answer", "outcome"), rows("Answers"))
def test_an_answer_has_its_result(answer, outcome):
    result = ask("Who was the UK prime minister in 2003?", answer)
    assert outcome in (result.verdict, result.reason), result.explanation


@pytest.mark.parametrize(("question", "reason"), rows("What abstains"))
def test_a_question_abstains(question, reason):
    result = ask(question, "Jacques Chirac")
    assert (result.verdict, result.reason) == ("insufficient", reason), result.explanation
