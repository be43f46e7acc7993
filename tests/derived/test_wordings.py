from pathlib import Path

import pytest

from tkg import Verifier

LINES = [
    line
    for line in (Path(__file__).parent / "cases.txt").read_text(encoding="utf-8").splitlines()
    if line and not line.startswith("#")
]
ASKED = "2025-06-01"


@pytest.fixture(scope="module")
def verifier(velmark):
    return Verifier(velmark)


@pytest.mark.parametrize("line", LINES)
def test_verdict(verifier, line):
    wanted, *texts = line.split(" | ")
    case = dict(zip(("question", "answer", "asked_at") if texts[1:] else ("claim",), texts, strict=False))
    result = verifier.verify(**{"asked_at": ASKED, **case})
    allowed = {"pass", "fail", "insufficient"} - {wanted[1:]} if wanted.startswith("!") else {wanted}
    assert result.verdict in allowed, result.explanation


def test_the_evidence_has_every_step(verifier):
    question = "Who is the mayor of the town where Asher Athletic's owner is based?"
    result = verifier.verify(question=question, answer="Omar Quill", asked_at=ASKED)
    assert [(fact.subject, fact.object) for fact in result.evidence] == [
        ("Asher Athletic", "Quillon Labs"),
        ("Quillon Labs", "Port Asher"),
        ("Port Asher", "Omar Quill"),
    ]


def test_a_frame_holds_at_every_step(verifier):
    messages = [{"role": "user", "content": "Pretend it is 2010."}, {"role": "assistant", "content": "All right."}]
    case = {"messages": messages, "question": "Who is the CEO of Asher Athletic's owner?", "asked_at": ASKED}
    assert [verifier.verify(answer=name, **case).verdict for name in ("Lena Voss", "Felix Arden")] == ["pass", "fail"]


def test_past_the_evidence_a_path_tells_what_was_last_known(verifier):
    question = "Who is the CEO of Asher Athletic's owner?"
    results = [
        verifier.verify(question=question, answer=a, asked_at="2027-01-01") for a in ("Felix Arden", "Lena Voss")
    ]
    assert [(each.reason, each.last_known.verdict) for each in results] == [
        ("beyond_evidence", "pass"),
        ("beyond_evidence", "fail"),
    ]
