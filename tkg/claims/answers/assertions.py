"""What each clause of an answer says about who holds the office asked about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from tkg.claims.answers.shapes import Shape, shape_of
from tkg.claims.questions import Question
from tkg.language.order import Sequel, find_sequel
from tkg.language.sentences import Clause
from tkg.language.span import Span, first_with
from tkg.language.time_clauses import take_settings
from tkg.linking.caveats import perfect_verb
from tkg.linking.reader import Reader
from tkg.linking.values import match_value


class Force(IntEnum):
    STATED = 0
    """ "The CEO is Alice"."""
    BARE = 1
    """ "Alice", "It was Alice"."""
    IMPLIED = 2
    """ "Alice took over in 2019"."""
    UNCLEAR = 3
    """Named in a way that was not read."""
    DENIED = 4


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


_NAMES = r"(?P<names>R?[NV](?:[CR]N)*)"
_TITLE = r"(?:[SN]s)?U{0,2}[FXO]{0,3}?"
_SHAPES: tuple[tuple[Force, re.Pattern[str]], ...] = tuple(
    (force, re.compile(pattern))
    for force, pattern in (
        # "The CEO is Alice", "CEO Alice", "It is led by Alice", "He plays for Acme"
        (
            Force.STATED,
            rf"(?:QN)?[IHSPBU]*?(?<!U)[sF]?O(?:[SPOHI]|(?<=[SH])B)*(?:B!?P?|!)?(?:[IO]B)?(?:[SN]s)?[FXO]{{0,2}}?{_NAMES}(?![sO])",
        ),
        # "Alice is the CEO", "Alice runs Acme", "Alice is the founder and CEO"
        (
            Force.STATED,
            rf"[SPC]*(?:IB)?{_TITLE}{_NAMES}(?:[PQ]N)?(?:!?B!?(?:I?PB?|[UX]{{1,3}}(?:[PQ][NU])?C|U{{0,2}}C?|IB?)?)?[Ss]*F?O(?![sX]|U*B)",
        ),
        # "Alice", "It was Alice", "Alice of Norway", "Alice did"
        (
            Force.BARE,
            rf"C?(?:P?S|[PQ][UIPN]+(?=IB))?(?:[Hs]?[IH]s?B!?|I|B!?|!)?[KP]?{_TITLE}{_NAMES}(?:!?B!?I?$|$|(?=[PQK]|!N|N$))",
        ),
        # "Alice took over", "Alice succeeded Bob"
        (Force.IMPLIED, rf"[SPC]*{_TITLE}{_NAMES}B?[ED]"),
    )
)


def assertions_in(reader: Reader, clause: Clause, question: Question) -> list[Assertion]:
    spans, _ = take_settings(clause.spans)
    if question.neighbour and spans and spans[0].is_name:  # "Alice was the next CEO" then only repeats the question
        repeated = "next" if question.neighbour.side == "after" else "previous"
        spans = [span for span in spans if span.word != repeated]
    shape = shape_of(reader, spans, question.topic.timelines)
    if not re.search("[NV]", shape.letters):
        return []
    if first_with(spans, "doubt"):
        return []
    found = list(
        _in_order(reader, shape, clause, question) if "D" in shape.letters else _by_shape(shape, clause, question)
    )
    if first_with(spans, "unsure"):
        for assertion in found:
            assertion.is_option = True
    return found


def _by_shape(shape: Shape, clause: Clause, question: Question) -> Iterator[Assertion]:
    letters = shape.letters
    for force, pattern in _SHAPES:
        if match := pattern.match(letters):
            start, stop = match.span("names")
            read = letters[: match.end()]
            if "L" in letters or "Z" in read or _is_other_office(read, start):
                return
            if force is Force.BARE and "U" in read and clause.has("against"):
                break
            force = Force.DENIED if "!" in read else _against_question(force, clause, question)
            has_an_office_each = "C" in letters[start:stop] and "X" in letters[stop:]
            is_option = ("R" in letters[start:stop] or has_an_office_each) and force is not Force.DENIED
            is_qualified = force is Force.STATED and _is_qualified(shape, read, clause, question)
            is_former = "F" in read or any(span.word == "used to be" for span in clause.spans)
            is_described = force is Force.UNCLEAR  # as "the 47th", when another was asked for
            for at, name in enumerate(shape.names_in(start, stop)):
                yield Assertion(name, force, clause, at > 0, is_option, is_former, is_described, is_qualified)
            return
    if not re.search("[XLZ]", letters):
        for match in re.finditer(r"(?<![K!])N(?!s)", letters):
            before = letters[: match.start()]
            link = re.search("QO?$", before)
            is_addressed = link and shape.spans[link.start()].word == "to"  # "write to President Alice"
            if is_addressed or not re.search("Q[OXF]*$", before):
                is_titled = before.endswith("O") and not re.search("[F!]", letters)
                force = Force.IMPLIED if is_titled else Force.UNCLEAR
                # "The CEO met Alice" and "Alice is a lawyer" say something of her, and it is not the answer.
                tells_of = "O" in letters or re.match("B.*U", letters[match.end() :]) or clause.has("against")
                is_former = bool(re.search("[F!]", letters))
                yield Assertion(
                    shape.spans[match.start()], force, clause, is_former=is_former, is_described=bool(tells_of)
                )


def _is_qualified(shape: Shape, read: str, clause: Clause, question: Question) -> bool:
    if clause.has("current", "time", "back"):
        return False
    title = shape.spans[read.rindex("O")] if "O" in read else None
    lead = [span for span in clause.spans if title and span.start < title.start][-2:]
    is_counted = clause.has("ordinal") and not question.statement.ordinal
    return bool(is_counted or "UO" in read or first_with(lead, "indefinite") or perfect_verb(clause.spans))


def _is_other_office(letters: str, names_at: int) -> bool:
    """ "Deputy CEO Alice" is not the CEO, but in "The CEO is chairman Alice" she is."""
    return "X" in letters[:names_at] and not re.search("O.*B", letters[:names_at]) and "O" not in letters[names_at:]


def _against_question(force: Force, clause: Clause, question: Question) -> Force:
    """ "Alice was CEO" only implies an answer to "who was the first CEO?"."""
    asked = question.statement.ordinal
    stated = next((span.ordinal for span in clause.spans if span.ordinal), 0)
    if asked and stated and stated != asked:
        return Force.UNCLEAR
    if force is Force.STATED and clause.has("be") and (question.neighbour or (asked and not stated)):
        return Force.IMPLIED
    return Force.STATED if force is Force.IMPLIED and question.statement.event and not question.neighbour else force


def _in_order(reader: Reader, shape: Shape, clause: Clause, question: Question) -> Iterator[Assertion]:
    people = [
        span for letter, span in zip(shape.letters, shape.spans, strict=True) if letter in "NH" or span.has("his")
    ]
    sequel = find_sequel(clause.spans, people)
    if sequel is None or "X" in shape.letters:
        return
    neighbour = question.neighbour
    if neighbour is None:
        yield from _beside_an_order(shape, sequel, clause, question)
        return
    wanted = sequel if sequel.side == neighbour.side else sequel.reversed()
    is_same_other = (
        wanted.second is None or not wanted.second.is_name or is_counted_from(reader, wanted.second, question)
    )
    if wanted.first and wanted.first.is_name and is_same_other:
        force = Force.DENIED if "!" in shape.letters else Force.STATED
        # "She succeeded Bob" may tell of the holder just named, rather than of the one asked about.
        is_pronoun = wanted.second is None or not wanted.second.is_name
        yield Assertion(wanted.first, Force.IMPLIED if is_pronoun and force is Force.STATED else force, clause)


def _beside_an_order(shape: Shape, sequel: Sequel, clause: Clause, question: Question) -> Iterator[Assertion]:
    """For a question about a time, "Alice succeeded Bob" implies Alice, and "Bob came before her" nobody."""
    stop = shape.letters.index("D")
    if sequel.cue.has("before", "after") and re.match("D[SP]*U", shape.letters[stop:]):  # "after the election"
        yield from _by_shape(Shape(shape.letters[:stop], shape.spans[:stop]), clause, question)
    elif sequel.side == "after" and sequel.first and sequel.first.is_name and "!" not in shape.letters:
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
