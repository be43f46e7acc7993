"""What each clause of an answer says about who holds the office asked about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from tkg.claims.answers.echoes import echoed_name
from tkg.claims.answers.outline import Outline, outline_of
from tkg.claims.answers.parts import TITLES, Part
from tkg.claims.answers.patterns import Force, match
from tkg.claims.questions import Question
from tkg.language.order import Sequel, find_sequel
from tkg.language.sentences import Clause
from tkg.language.span import Span, first_with
from tkg.language.time_clauses import take_settings
from tkg.linking.caveats import perfect_verb
from tkg.linking.reader import Reader
from tkg.linking.values import match_value, value_type


@dataclass(slots=True, eq=False)
class Assertion:
    name: Span
    """A name, or "nobody"."""
    force: Force
    clause: Clause
    is_listed: bool = False
    """Joined by "and" to the name before."""
    is_option: bool = False
    """One of "A or B"."""
    is_former: bool = False
    is_described: bool = False
    """Something else is said of them."""
    is_qualified: bool = False
    """ "The first CEO is", "has been CEO", "is the gaming CEO": an answer on its own, but an aside beside another."""

    @property
    def value(self) -> str | None:
        """None for "nobody"."""
        return self.name.text if self.name.is_name else None

    @property
    def start(self) -> int:
        return self.name.start

    @property
    def end(self) -> int:
        return self.name.end


def assertions_in(reader: Reader, clause: Clause, question: Question) -> list[Assertion]:
    spans, _ = take_settings(clause.spans)
    if question.neighbour and spans and spans[0].is_name:  # "Alice was the next CEO" then only repeats the question
        repeated = "next" if question.neighbour.side == "after" else "previous"
        spans = [span for span in spans if span.word != repeated]
    if first_with(spans, "doubt") or not _may_give_a_value(spans, question):
        return _echoed(clause, question)
    outline = outline_of(reader, spans, question.topic.timelines)
    if not outline.has(Part.NAME, Part.NOBODY):
        return _echoed(clause, question)
    is_an_order = outline.has(Part.ORDER)
    found = list(
        _in_order(reader, outline, clause, question) if is_an_order else _by_pattern(outline, clause, question)
    )
    if all(each.force is Force.UNCLEAR for each in found):
        found = _echoed(clause, question) or found
    if first_with(spans, "unsure"):
        for assertion in found:
            assertion.is_option = True
    return found


def _echoed(clause: Clause, question: Question) -> list[Assertion]:
    name = echoed_name(clause.spans, question) if clause.has("name") else None
    return [Assertion(name, Force.IMPLIED, clause)] if name else []


def _may_give_a_value(spans: Sequence[Span], question: Question) -> bool:
    """Most clauses of a long answer name nobody, and a number is no person."""
    values = [span for span in spans if span.entities or span.has("name", "nobody", "no")]
    if any(value_type(timeline) == "thing" for timeline in question.topic.timelines):
        return True
    return any(not span.word[:1].isdigit() for span in values) or (bool(values) and not question.wants_a_person)


def _by_pattern(outline: Outline, clause: Clause, question: Question) -> Iterator[Assertion]:
    found = match(outline.parts)
    read = outline.cut(stop=found.stop if found else None)
    if outline.has(Part.OTHER_TIME) or read.has(Part.LEFT) or (found and _is_other_office(read, found.names.start)):
        return
    if found is None or (found.force is Force.BARE and read.has(Part.WORD) and clause.has("against")):
        yield from () if outline.has(Part.OTHER_OFFICE, Part.LEFT) else _merely_named(outline, clause)
        return
    force = Force.DENIED if read.has(Part.NOT) else _against_question(found.force, clause, question)
    names = outline.cut(found.names.start, found.names.stop)
    has_an_office_each = names.has(Part.AND) and outline.cut(found.names.stop).has(Part.OTHER_OFFICE)
    is_option = (names.has(Part.OR) or has_an_office_each) and force is not Force.DENIED
    is_qualified = force is Force.STATED and _is_qualified(read, clause, question)
    is_former = read.has(Part.FORMER) or any(span.word == "used to be" for span in clause.spans)
    is_described = force is Force.UNCLEAR  # as "the 47th", when another was asked for
    for at, name in enumerate(names.spans_of(Part.NAME, Part.NOBODY)):
        yield Assertion(name, force, clause, at > 0, is_option, is_former, is_described, is_qualified)


def _merely_named(outline: Outline, clause: Clause) -> Iterator[Assertion]:
    parts, is_former = outline.parts, outline.has(Part.FORMER, Part.NOT)
    for at, part in enumerate(parts):
        before, after = parts[at - 1] if at else None, outline.cut(at + 1)
        if part is not Part.NAME or before in (Part.KNOWN_AS, Part.NOT) or after.parts[:1] == (Part.POSSESSIVE,):
            continue
        lead = next((place for place in reversed(range(at)) if parts[place] not in TITLES), None)
        is_beside = lead is not None and parts[lead] is Part.BESIDE
        if (
            lead is not None
            and is_beside
            and not (outline.spans[lead].word == "to" and parts[lead + 1 : at] in ((), (Part.OFFICE,)))
        ):
            continue  # "with Alice", unlike "write to President Alice"
        force = Force.IMPLIED if before is Part.OFFICE and not is_former else Force.UNCLEAR
        # "The CEO met Alice" and "Alice is a lawyer" say something of her, and it is not the answer.
        is_something_else = after.parts[:1] == (Part.BE,) and after.has(Part.WORD)
        is_described = outline.has(Part.OFFICE) or is_something_else or clause.has("against")
        yield Assertion(outline.spans[at], force, clause, is_former=is_former, is_described=is_described)


def _is_qualified(read: Outline, clause: Clause, question: Question) -> bool:
    if clause.has("current", "time", "back"):
        return False
    lead = [span for title in read.spans_of(Part.OFFICE)[-1:] for span in clause.spans if span.start < title.start][-2:]
    is_counted = clause.has("ordinal") and not question.statement.ordinal
    is_narrowed = (Part.WORD, Part.OFFICE) in pairwise(read.parts)
    return bool(is_counted or is_narrowed or first_with(lead, "indefinite") or perfect_verb(clause.spans))


def _is_other_office(read: Outline, names_at: int) -> bool:
    """ "Deputy CEO Alice" is not the CEO, but in "The CEO is chairman Alice" she is."""
    before, after = read.cut(stop=names_at), read.cut(names_at)
    return (
        before.has(Part.OTHER_OFFICE) and not before.has_in_order(Part.OFFICE, Part.BE) and not after.has(Part.OFFICE)
    )


def _against_question(force: Force, clause: Clause, question: Question) -> Force:
    """ "Alice was CEO" only implies an answer to "who was the first CEO?"."""
    asked = question.statement.ordinal
    stated = next((span.ordinal for span in clause.spans if span.ordinal), 0)
    if asked and stated and stated != asked:
        return Force.UNCLEAR
    if force is Force.STATED and clause.has("be") and (question.neighbour or (asked and not stated)):
        return Force.IMPLIED
    return Force.STATED if force is Force.IMPLIED and question.statement.event and not question.neighbour else force


def _in_order(reader: Reader, outline: Outline, clause: Clause, question: Question) -> Iterator[Assertion]:
    named = outline.spans_of(Part.NAME, Part.HE)
    people = [span for span in outline.spans if span in named or span.has("his")]
    sequel = find_sequel(clause.spans, people)
    if sequel is None or outline.has(Part.OTHER_OFFICE):
        return
    neighbour = question.neighbour
    if neighbour is None:
        yield from _beside_an_order(outline, sequel, clause, question)
        return
    wanted = sequel if sequel.side == neighbour.side else sequel.reversed()
    is_same_other = (
        wanted.second is None or not wanted.second.is_name or is_counted_from(reader, wanted.second, question)
    )
    if wanted.first and wanted.first.is_name and is_same_other:
        force = Force.DENIED if outline.has(Part.NOT) else Force.STATED
        # "She succeeded Bob" may tell of the holder just named, rather than of the one asked about.
        is_pronoun = wanted.second is None or not wanted.second.is_name
        yield Assertion(wanted.first, Force.IMPLIED if is_pronoun and force is Force.STATED else force, clause)


def _beside_an_order(outline: Outline, sequel: Sequel, clause: Clause, question: Question) -> Iterator[Assertion]:
    """For a question about a time, "Alice succeeded Bob" implies Alice, and "Bob came before her" nobody."""
    stop = outline.parts.index(Part.ORDER)
    counted_from = next((part for part in outline.parts[stop + 1 :] if part not in (Part.SUBJECT, Part.LINK)), None)
    if sequel.cue.has("before", "after") and counted_from is Part.WORD:  # "after the election"
        yield from _by_pattern(outline.cut(stop=stop), clause, question)
    elif sequel.side == "after" and sequel.first and sequel.first.is_name and not outline.has(Part.NOT):
        follows_a_name = sequel.second is not None and sequel.second.is_name
        if follows_a_name or sequel.cue.has("succeed"):
            yield Assertion(sequel.first, Force.IMPLIED, clause)


def is_counted_from(reader: Reader, name: Span, question: Question) -> bool:
    other = question.neighbour.other if question.neighbour else None
    if other is None:
        return True
    timelines = question.topic.timelines
    return any(
        set(match_value(reader.graph, t, name.text).ids) & set(match_value(reader.graph, t, other).ids)
        for t in timelines
    )
