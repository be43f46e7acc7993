"""To represent a state in the Senate is to be its senator."""

from collections.abc import Sequence
from dataclasses import replace

from tkg.language.lexicon import Fit, Wording
from tkg.language.span import Span

_TENSES = {"represent": (), "representing": (), "represents": ("present",), "represented": ("past",)}


def with_chamber_as_office(spans: Sequence[Span]) -> list[Span]:
    words = [span.word for span in spans]
    verb = next((span for span in spans if span.word in _TENSES), None)
    at = next((at for at, word in enumerate(words) if word in ("senate", "us senate", "united states senate")), 0)
    if verb is None or words[max(at - 2, 0) : at] != ["in", "the"]:
        return list(spans)
    office = [Wording("senator", Fit.SYNONYM, "value_verb")]
    holding = replace(verb, cues={"role", "verb", *_TENSES[verb.word]}, wordings=office)
    return [holding if span is verb else span for span in (*spans[: at - 2], *spans[at + 1 :])]
