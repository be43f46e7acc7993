"""The amounts that a reply gives to "how long", "how many" or "how old"."""

from collections.abc import Iterator, Sequence

from tkg.claims.answers.reply import Reply
from tkg.claims.derived.amounts import Amount, ages_in, counts_in, lengths_in, lengths_in_unit
from tkg.claims.derived.tallies import Tally
from tkg.language.span import Span, first_with
from tkg.model.derived import Stated

_LONGEST = 400
_DENIAL_REACH = 4


def amounts_offered(tally: Tally, reply: Reply) -> list[Amount]:
    """The first is the answer. Empty if that one is hedged."""
    offered: list[Amount] = []
    for sentence in reply.sentences:
        spans = sentence.spans[:_LONGEST]
        own = [each for each in _amounts(tally, spans) if not _is_denied(each, spans)]
        is_hedged = first_with(spans, "unsure", "refusal", "doubt") or sentence.has_question_mark
        if own and not offered and is_hedged:
            return []
        offered += own
    return offered


def _amounts(tally: Tally, spans: Sequence[Span]) -> Iterator[Amount]:
    lengths = list(lengths_in(spans))
    if tally.kind == "age":
        yield from ages_in(spans)
    elif tally.kind == "length":
        yield from lengths or (lengths_in_unit(spans, tally.unit) if tally.unit else ())
    else:
        counts = [each for each in counts_in(spans) if not any(o.start <= each.start < o.end for o in lengths)]
        never = next((span for span in spans if span.word in ("never", "none")), None)
        yield from counts or ([Amount(never.start, never.end, Stated((0, 0), (0, 0), never.text))] if never else [])


def _is_denied(amount: Amount, spans: Sequence[Span]) -> bool:
    before = [span for span in spans if span.end <= amount.start][-_DENIAL_REACH:]
    clause = before[max((at + 1 for at, span in enumerate(before) if span.has("mark", "contrast")), default=0) :]
    return first_with(clause, "not") is not None
