"""The claims of a text, line by line and sentence by sentence."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tkg.claims.claim import Claim, Context, Refutable, Said
from tkg.claims.passages.chunks import OF_A_TERM, chunks_of, first_verb, is_dated
from tkg.claims.passages.layout import Line, cells_of, lines_of
from tkg.claims.passages.listings import Cell, Section, is_title, listed
from tkg.claims.passages.memory import Date, Memory
from tkg.claims.passages.parts import Part, parts_of
from tkg.claims.passages.resolving import Resolver, claim_over
from tkg.claims.passages.restating import Restater, SectionDate, Wordings
from tkg.claims.passages.stance import addresses_the_reader, imagines, withholding
from tkg.conversation.referents import Referents
from tkg.conversation.times import extent
from tkg.language.order import ORDER_CUES
from tkg.language.sentences import Sentence
from tkg.language.span import Span, first_with, text_of
from tkg.linking.shaped import read_shaped
from tkg.linking.statements import read_statement
from tkg.model.finding import Finding
from tkg.model.reference import Reference

_LONGEST_SENTENCE = 400
_SHORT = 8
_LONGEST_WHOLE = 24
_MOST_UNKNOWN_WORDS = 4
_TOO_LONG = Finding("not_understood", "The sentence is too long to be read.")
_NO_RELATION = Finding("not_understood", "The words name no relation that tkg can read.")
_NO_FACT = Finding("not_factual", "The words name nobody and no relation, so there is no fact to check.")
_STATES_NOTHING = Finding("not_factual", "A heading, a question or a word to the reader states no fact.")
_RELATING = ("role", "post", "era", *OF_A_TERM, *ORDER_CUES)


class Passage:
    """Reads one text. `referents` and `time` are what the conversation before it leaves for it to point back to.

    `about` names whom "he" or "she" means at its start.
    """

    def __init__(
        self, context: Context, referents: Referents, time: Reference | None = None, *, about: str | None = None
    ) -> None:
        self._context, self._reader = context, context.reader
        self._memory = memory = Memory(context.reader)
        if referents.topic:
            memory.turn_to(referents.topic)
        memory.bodies.extend(referents.subjects[:1])
        name = context.reader.sentences(about)[0].spans[-1] if about else referents.person
        if name and (person := memory.person([name], 0)):
            person.office = referents.topic
            memory.mention(person, name, is_subject=True)
            memory.holder = person
        if time and time.periods:
            memory.dates.append(Date(extent(time), 0))
        self._section = Section()
        self._header: list[list[Span]] = []
        self._resolver = Resolver(context, referents, memory)

    def claims(self, text: str, sentences: Sequence[Sentence] | None = None) -> list[Claim]:
        """`sentences` are those of the text, if it has been read."""
        lines = list(lines_of(text))
        by_line: list[list[Sentence]] = [[] for _ in lines]
        starts = [line.start for line in lines]
        if sentences is None or any("\n" in text[line.start : line.end] for line in lines):
            sentences = self._reader.sentences(_unwrapped(text, lines))
        for sentence in sentences:
            by_line[bisect_right(starts, sentence.spans[0].start) - 1].append(sentence)
        claims: list[Claim] = []
        for at, (line, own) in enumerate(zip(lines, by_line, strict=True)):
            if at and line.kind == "prose" and lines[at - 1].kind in ("item", "row"):
                self._section = Section()
            if line.kind != "row":
                self._header = []
            claims += self._of_line(text[line.start : line.end], line, own, is_alone=len(lines) == 1)
        return claims

    def claims_in(self, sentences: Sequence[Sentence]) -> list[Claim]:
        return [claim for sentence in sentences for claim in self._of_sentence(sentence)]

    def _of_line(self, written: str, line: Line, sentences: list[Sentence], *, is_alone: bool) -> Iterator[Claim]:
        sentences = [each for each in sentences if not all(span.has("mark") for span in each.spans)]
        if not sentences:
            return
        whole = [span for sentence in sentences for span in sentence.spans]
        if line.kind == "code":
            yield _unchecked(whole, _STATES_NOTHING)
        elif line.kind == "row":
            yield from self._of_row(written, whole)
        elif line.kind == "heading" and not is_alone and first_verb(whole[:_LONGEST_SENTENCE]) is None:
            self._section = self._section_of(whole)
            yield _unchecked(whole, _STATES_NOTHING)
        else:
            for sentence in sentences:
                if sentence is sentences[-1] and sentence.spans[-1].word == ":" and not is_alone:
                    self._section = self._section_of(sentence.spans)
                    yield _unchecked(sentence.spans, _STATES_NOTHING)
                elif sentence.has_question_mark and not (is_alone and len(sentences) == 1):
                    yield _unchecked(sentence.spans, _STATES_NOTHING)
                else:
                    yield from self._of_sentence(sentence, is_item=line.kind == "item")

    def _section_of(self, spans: Sequence[Span]) -> Section:
        spans, memory = spans[:_LONGEST_SENTENCE], self._memory
        memory.note_bodies(spans)
        self._restater().follow(Part(list(spans)))
        memory.is_imagined |= imagines(spans)
        times = [span for span in spans if span.time and not span.time.is_present]
        date = None
        if len(times) == 1 and times[0].time and times[0].time.shape == "period" and times[0].years:
            is_firm = times[0].word[-1].isdigit() and not any(
                each.has("before", "after") or each.word == "(" for each in spans
            )
            date = SectionDate(f"in {times[0].text}", is_firm)
        if not first_with(spans, "role"):
            return Section(date=date)
        statement = read_statement(self._reader, spans, list(memory.bodies))
        topic = statement.topic
        if not topic or not topic.roles or statement.has("not") or first_with(statement.leftover, "role", "modifier"):
            return Section(date=date)
        if not topic.found:
            return Section("" if topic.subject else topic.roles[0].text, date)
        memory.turn_to(topic)
        return Section(topic.timelines[0].title if len(topic.found) == 1 else topic.roles[0].text, date)

    def _restater(self, *, is_item: bool = True) -> Restater:
        date = self._section.date
        return Restater(self._memory, self._context.asked_on, date and date._replace(is_firm=date.is_firm and is_item))

    def _of_row(self, written: str, whole: Sequence[Span]) -> list[Claim]:
        cells = [
            [span for sentence in self._reader.sentences(cell) for span in sentence.spans][:_LONGEST_SENTENCE]
            for cell in cells_of(written)
        ]
        whole = [span for span in whole if span.word != "|"]
        if not self._header:
            self._header = cells
            return [_unchecked(whole, _STATES_NOTHING)]
        return self._of_listing([Cell(*pair) for pair in zip(self._header, cells, strict=False)], whole)

    def _of_listing(self, cells: Sequence[Cell], whole: Sequence[Span]) -> list[Claim]:
        self._memory.sentence += 1
        claims = [self._resolver.claim(Part(list(whole)), each) for each in listed(self._memory, cells, self._section)]
        return claims or [_unchecked(whole, _NO_RELATION if first_with(whole, "name", "time") else _NO_FACT)]

    def _of_sentence(self, sentence: Sentence, *, is_item: bool = False) -> list[Claim]:
        spans, memory = sentence.spans, self._memory
        if len(spans) > _LONGEST_SENTENCE:
            return [_unchecked(spans, _TOO_LONG)]
        memory.sentence += 1
        memory.note_bodies(spans)
        memory.is_imagined |= imagines(spans)
        restater, parts = self._restater(is_item=is_item), parts_of(spans)
        if not any(part.rest and not part.is_implied for part in parts):
            return self._or_as_a_whole(spans, self._without_a_verb(restater, spans))
        if doubt := withholding(spans, parts):
            restater.follow(Part(list(spans)))
            return [_unchecked(spans, doubt)._replace(counts=not addresses_the_reader(spans))]
        if whole := self._resolver.as_one_claim(spans):
            restater.follow(parts[0])
            return [whole]
        parts[0].is_whole = len(parts) == 1
        claims = [claim for part in parts for claim in self._of_part(restater, part)]
        if any(isinstance(claim.reading, Said) and not claim.is_implied for claim in claims):
            return claims
        implied = [claim for claim in claims if claim.is_implied]
        implied += [claim for part in parts if not part.is_implied for claim in self._titles(restater, part, spans)]
        findings = [each.reading for each in claims if isinstance(each.reading, Finding) and not each.is_implied]
        finding = _STATES_NOTHING if addresses_the_reader(spans) else min(findings, key=_vagueness)
        return self._or_as_a_whole(spans, [_unchecked(spans, finding), *implied])

    def _or_as_a_whole(self, spans: list[Span], claims: list[Claim]) -> list[Claim]:
        """Events and figures are told with verbs that the cutting does not know: "came out on", "costs"."""
        if any(isinstance(claim.reading, Said) for claim in claims) or not any(span.entities for span in spans):
            return claims
        clause = read_shaped(self._reader, spans) if len(spans) <= _LONGEST_WHOLE else None
        if clause is None or clause.unread:
            return claims
        return [self._resolver.claim(Part(spans, is_whole=True), Wordings(text_of(spans)))]

    def _without_a_verb(self, restater: Restater, spans: list[Span]) -> list[Claim]:
        restater.follow(Part(spans, spans))
        if not _may_be_checked(spans, restater) and not (is_dated(spans) or self._section.office):
            return [_unchecked(spans, _NO_RELATION if first_with(spans, "name", "time") else _NO_FACT)]
        cells = [Cell((), piece) for chunk in chunks_of(spans) for piece in _date_apart(chunk.spans)]
        if len(cells) > 1 or self._section.office:
            claims = self._of_listing(cells, spans)
            if isinstance(claims[0].reading, Said):
                return claims
        if self._memory.office and len(cells) == 2 and spans[1].word == "(" and is_dated(spans):  # "Ada Ray (2001-09)"
            implied = (part for part in parts_of(spans) if part.is_implied)
            return [_unchecked(spans, _NO_RELATION), *(c for part in implied for c in self._of_part(restater, part))]
        if (first_with(spans, *_RELATING) and not is_title(spans[:1])) or (
            len(cells) == 1 and first_with(spans, "role")
        ):
            return [self._resolver.claim(Part(spans, is_whole=True), Wordings(text_of(spans)))]
        return [_unchecked(spans, _NO_RELATION if first_with(spans, "name", "time") else _NO_FACT)]

    def _of_part(self, restater: Restater, part: Part) -> Iterator[Claim]:
        subject, spans = restater.follow(part), part.spans
        if part.is_implied:
            if first_with(spans, "successor", "predecessor", "ordinal") or is_dated(spans):
                yield self._resolver.claim(part, restater.restated(part), subject)._replace(is_implied=True)
            return
        if not (part.rest and _may_be_checked(spans, restater)):
            yield _unchecked(part.own, _NO_RELATION if first_with(spans + part.own, "name", "time", "he") else _NO_FACT)
            return
        wordings = restater.restated(part)
        claim = self._resolver.claim(part, wordings, subject)
        if subject and isinstance(claim.reading, Finding) and _gives_an_office(part.rest):
            subject.has_other_office = True
        yield claim._replace(unchecked=tuple(text_of(words) for _, words in part.descriptions))
        if wordings.left_out and isinstance(claim.reading, Said):
            yield _unchecked(wordings.left_out, _NO_RELATION)

    def _titles(self, restater: Restater, part: Part, sentence: Sequence[Span]) -> Iterator[Claim]:
        """ "In 2003, President Ray …" says who was president then, or else who was to be: "then-president" is sure."""
        dates = [span for span in sentence if span.time and span.time.shape == "period" and not span.time.is_present]
        spans = part.own
        for at, (title, name) in enumerate(pairwise(spans)):
            lead = [span for span in spans[max(at - 2, 0) : at] if span.word != "-"][-1:]
            is_plain = not lead or lead[0].has("name", "link", "during", "back", "time")
            if len(dates) == 1 and is_plain and is_title([title]) and name.is_name and restater.is_person(name):
                owner = [span for span in lead if span.is_name]
                is_sure = any(span.word in ("then", "under") for span in lead)
                wordings = restater.joined(
                    [name, "was", *owner, title, "in", *dates], Refutable.BY_TIME if is_sure else Refutable.NEVER
                )
                yield self._resolver.claim(Part([title, name]), wordings)._replace(is_implied=True)


def _unwrapped(text: str, lines: Sequence[Line]) -> str:
    pieces: list[str] = []
    done = 0
    for line in lines:
        pieces += text[done : line.start], text[line.start : line.end].replace("\n", " ")
        done = line.end
    return "".join(pieces)


def _unchecked(spans: Sequence[Span], finding: Finding) -> Claim:
    return claim_over(spans, finding, counts=finding is not _STATES_NOTHING)


def _may_be_checked(spans: Sequence[Span], restater: Restater) -> bool:
    """Most sentences relate nothing that a capture could have, and reading one whole takes far longer than this."""
    if sum(span.has("unread") for span in spans) > _MOST_UNKNOWN_WORDS:
        return False
    things = [
        span for span in spans if span.has("name", "he", "his", "there", "nobody", "no", "itself") or span.entities
    ]
    if first_with(spans, "role", "post", *OF_A_TERM, *ORDER_CUES) or (
        is_dated(spans) and (restater.memory.contest or first_with(spans, "be"))
    ):
        return (
            any(span.entities or " " in span.word or not span.is_name or restater.is_person(span) for span in things)
            or len(spans) < _SHORT
        )
    return len(things) > 1 and any(span.entities or span.has("he", "there") for span in things)


def _vagueness(finding: Finding) -> int:
    """Of a sentence's reasons, the one that tells most is given."""
    return 0 if finding.verdict == "error" else 3 if finding.reason == "not_factual" else 1 + (finding is _NO_RELATION)


def _date_apart(spans: Sequence[Span]) -> list[Sequence[Span]]:
    """ "Ada Ray 2001-2009" is two cells."""
    at = next((at for at, span in enumerate(spans) if span.time), 0)
    return [spans[:1], spans[1:]] if at == 1 and spans[0].is_name else [spans]


def _gives_an_office(rest: Sequence[Span]) -> bool:
    is_noun = any(span.has("role") and not span.has("verb_ed") for span in rest)
    return is_noun or rest[0].has("role", *OF_A_TERM) or any(span.word in ("as", "joined") for span in rest)
