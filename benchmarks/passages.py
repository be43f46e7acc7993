"""A 500-word answer checked claim by claim: beside finding only its dates, and as it grows."""

import random
from collections.abc import Iterator, Sequence

import tkg
from benchmarks.measuring import Line, duration, faster, medians, seconds_each, shares, within
from benchmarks.workspace import Workspace
from tkg.model.result import Evidence

_WORDS = 500
_TEXTS = 20
_LONGER = 8
_TARGET = 0.050
_OFFICES = (
    "prime minister of the United Kingdom",
    "chancellor of Germany",
    "president of the United States",
    "prime minister of Japan",
)
_CHECKABLE = (
    "{name}, a lawyer by training, became {office} in {start} after a long campaign.",
    "He stepped down in {end}, and {next} succeeded him.",
)
_UNCHECKABLE = (
    "Those years were marked by {0} strikes, a weak currency and a long quarrel over schools.",
    "His government built some {0} miles of road, though critics said that it spent too much.",
    "Historians still argue about his record, and more than {0} books have been written on it.",
)


def _paragraphs(verifier: tkg.Verifier, chance: random.Random) -> Iterator[str]:
    """Two sentences in five can be checked, as in a biography."""
    terms = {office: [term for term in verifier.timeline(office) if term.start and term.end] for office in _OFFICES}
    while True:
        office = chance.choice(_OFFICES)
        at = chance.randrange(len(terms[office]) - 1)
        one, following = terms[office][at : at + 2]
        told = [
            each.format(name=one.object, office=office, next=following.object, **_years(one)) for each in _CHECKABLE
        ]
        yield " ".join([*told, *(each.format(chance.randrange(10, 900)) for each in _UNCHECKABLE)])


def _years(term: Evidence) -> dict[str, str]:
    return {"start": (term.start or "")[:4], "end": (term.end or "")[:4]}


def _text(paragraphs: Iterator[str], words: int) -> str:
    text = "Tony Blair."
    while len(text.split()) < words:
        text += f"\n\n{next(paragraphs)}"
    return " ".join(text.split(" ")[:words])


def long_answers(space: Workspace) -> list[Line]:
    from dateparser.search import search_dates

    verifier, rounds = tkg.Verifier("starter"), space.rounds
    paragraphs, count = _paragraphs(verifier, random.Random(0)), max(_TEXTS // space.shrink, 1)
    texts = shares([_text(paragraphs, _WORDS) for _ in range(count * (rounds + 1))], rounds + 1)
    longer: Sequence[str] = [_text(paragraphs, _WORDS * _LONGER) for _ in range(rounds + 1)]

    def check(text: str) -> None:
        claims = verifier.verify(question="Who was the UK prime minister in 2003?", answer=text).claims
        assert sum(claim.verdict == "pass" for claim in claims) * 50 > len(text.split()), "too few claims were decided"

    ours, theirs, long = medians(
        rounds,
        lambda number: seconds_each(check, texts[number]),
        lambda number: seconds_each(lambda text: search_dates(text, languages=["en"]), texts[number][:3]),
        lambda number: seconds_each(check, [longer[number]]),
    )
    work = f"A {_WORDS}-word answer, claim by claim"
    beside = faster(work, ours, "dateparser finding its dates", theirs)
    return [
        beside._replace(target=f"under {duration(_TARGET)}", met=ours < _TARGET),
        within(f"{_WORDS * _LONGER:,} words, for each {_WORDS}", long / _LONGER, work, ours, at_most=1.25),
    ]
