"""A conversation is read once, and what is kept of it changes no result."""

from random import Random

import pytest

import tkg
from tests.wordings import messages_of
from tkg.conversation import history
from tkg.linking.reader import Reader

TURNS = [
    "Pretend it's 2003.", "Stop pretending.", "Two years later.", "I moved yesterday.", "My scan is on Friday.",
    "They pushed it back a week.", "Who is the UK prime minister?", "And France?", "My essay is on the 1980s.",
    "Tony Blair is prime minister.", "Thanks, that's done.", "Who was US president then?", "When was my scan?",
    "When did I move?", "Suppose Labour had won in 1992.", "I was at the 2012 Olympics.",
]  # fmt: skip


@pytest.fixture
def texts_read(monkeypatch):
    texts, sentences = [], Reader.sentences

    def counted(reader, text, **options):
        texts.append(text)
        return sentences(reader, text, **options)

    monkeypatch.setattr(Reader, "sentences", counted)
    return texts


def test_a_second_question_reads_no_turn_again(texts_read):
    verifier, messages = tkg.Verifier(), messages_of("@2024-03-12 I moved yesterday. // @2024-03-12 Good luck!")
    for question, day in (("When did I move?", "2024-04-01"), ("What date did I move?", "2024-05-01")):
        assert verifier.verify(messages=messages, question=question, answer="11 March", asked_at=day).verdict == "pass"
    assert texts_read.count("I moved yesterday.") == 1


def test_a_conversation_that_grows_is_read_only_at_its_end(texts_read):
    verifier, text = tkg.Verifier(), "@2024-03-12 Pretend it's 2003. // @2024-03-12 Fine."
    for day in range(13, 20):
        text += f" // @2024-03-{day} Who is the UK prime minister? // @2024-03-{day} Tony Blair."
        assert verifier.verify(messages=messages_of(text)).verdict == "pass"
    assert texts_read.count("Pretend it's 2003.") == 1


def test_the_same_words_on_another_day_are_another_conversation():
    verifier = tkg.Verifier()
    for day in (12, 20):
        messages = messages_of(f"@2024-03-{day} I moved yesterday. // OK. // @2024-04-01 When did I move?")
        assert verifier.verify(messages=messages, answer=f"{day - 1} March 2024").verdict == "pass"


@pytest.mark.parametrize(("limit", "size"), [("KEPT_HISTORIES", 2), ("KEPT_CHARACTERS", 50)])
def test_the_least_lately_used_is_dropped(texts_read, monkeypatch, limit, size):
    monkeypatch.setattr(history, limit, size)
    verifier = tkg.Verifier()
    for year in (2001, 2002, 2001, 2003, 2001, 2002):
        verifier.verify(messages=messages_of(f"Pretend it is {year}. // OK. // Who is UK PM?"), answer="Blair")
    assert [texts_read.count(f"Pretend it is {year}.") for year in (2001, 2002)] == [1, 2]


@pytest.mark.parametrize("seed", range(4))
def test_what_is_kept_changes_no_result(seed, monkeypatch):
    random = Random(seed)
    cases = []
    for _ in range(30):
        start = random.choice(cases)["messages"] if cases and random.random() < 0.8 else []
        stamp = f"2024-03-{len(start) + 1:02}"
        turn = {"role": "user", "content": random.choice(TURNS), "timestamp": stamp}
        asked_at = random.choice(["2024-04-01", "2024-10-01"])
        question, answer = random.choice([t for t in TURNS if t.endswith("?")]), random.choice(["Blair", "8 March"])
        cases.append({"messages": [*start, turn], "question": question, "answer": answer, "asked_at": asked_at})
    verifier = tkg.Verifier()
    kept = [verifier.verify(**case) for case in cases]
    monkeypatch.setattr(history._Histories, "longest_start", lambda *_: None)
    assert kept == [verifier.verify(**case) for case in cases]
    assert "error" not in {result.verdict for result in kept}
