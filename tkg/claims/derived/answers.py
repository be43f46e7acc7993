"""The amounts that a reply gives to "how long", "how many" or "how old"."""

from collections.abc import Iterator, Sequence

from tkg.claims.answers.reply import Reply
from tkg.claims.dates import dates_in, stated_tenure
from tkg.claims.derived.amounts import YEAR, Amount, ages_in, counts_in, lengths_in, lengths_in_unit
from tkg.claims.derived.questions import DerivedQuestion
from tkg.claims.derived.tallies import Tally
from tkg.claims.questions import Question
from tkg.graph.spells import spells_of
from tkg.language.span import Span, first_with
from tkg.model.dates import Day
from tkg.model.derived import Stated
from tkg.model.proposition import Tenure

_LONGEST = 400
_DENIAL_REACH = 4
_MOST_SUGGESTED = 12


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


def term_offered(question: DerivedQuestion, reply: Reply, today: Day | None) -> Tenure | None:
    """ "From 1997 to 2007" and "Since 2011" tell how long as well."""
    if not (question.tally and question.tally.kind == "length") or len(reply.clauses) != 1:
        return None
    clause, dates = reply.clauses[0], list(dates_in(reply.clauses, today))
    is_bare = all(span.has("time", "he", "be", "aux", "hold", "link", "filler", "mark") for span in clause.spans)
    tenure = stated_tenure(dates[0]) if is_bare and len(dates) == 1 and not clause.has("not") else None
    return tenure if tenure and tenure.start and (tenure.end or tenure.ongoing) else None


def amounts_suggested(question: Question, day: Day) -> list[str]:
    """Answers that the facts suggest for that day. Each has yet to be checked."""
    if not isinstance(question, DerivedQuestion) or question.tally is None:
        return []
    timeline, holder = question.topic.timelines[0], question.holder
    terms = [term for term in timeline.terms if term.is_full and term.validity.latest_start <= day]
    if question.tally.kind in ("people", "holders"):
        return [str(count) for count in range(len({term.holder.id for term in terms}), -1, -1)][:_MOST_SUGGESTED]
    spells = spells_of(timeline, [term for term in terms if holder and term.holder in holder.entities])
    if question.tally.kind != "length":
        return [str(len(spells))] if spells else []
    days = [min(spell.validity.earliest_end, day) - spell.validity.latest_start for spell in spells]
    return [f"{int(each / YEAR)} years" if each >= 2 * YEAR else f"{each} days" for each in (sum(days), *days[-1:])]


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
