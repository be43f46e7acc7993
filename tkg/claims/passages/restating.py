"""A part of a sentence in words that stand alone: names for its pronouns, dates for "two years later"."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tkg.claims.claim import Refutable
from tkg.claims.passages.chunks import OF_A_TERM, is_adverb, is_dated
from tkg.claims.passages.memory import Date, Memory, Person
from tkg.claims.passages.parts import Part
from tkg.graph.countries import other_names
from tkg.language.order import ORDER_CUES
from tkg.language.span import KINDS, Span, first_with
from tkg.language.times import TimeContext
from tkg.model.dates import Day, PartialDate, civil, is_bounded
from tkg.model.validity import Validity

Choices = list[str]
"""The ways to say one word, the likeliest first."""

_DESCRIBING = ("unread", "role", "former", "modifier", "his", "possessive", "current", "acting", *KINDS)
_BEFORE_AN_OBJECT = ("succeed", "precede", "come", "before", "after", "be")
_OWNED = ("era", "predecessor", "successor", "immediately")


class Wordings(NamedTuple):
    likeliest: str
    rivals: Sequence[str] = ()
    refutable: Refutable = Refutable.ALWAYS


class SectionDate(NamedTuple):
    """From a heading, for statements that have none."""

    words: str
    is_firm: bool


@dataclass(slots=True)
class Restater:
    """Works through the parts of one sentence, in order."""

    memory: Memory
    today: Day | None
    section: SectionDate | None
    people: dict[Span, list[Person]] = field(default_factory=dict)
    """Whom each name and pronoun may stand for."""
    dates: dict[Span, Choices] = field(default_factory=dict)

    def follow(self, part: Part) -> Person | None:
        """Note whom and when the part speaks of. Returns whom it is about."""
        focus, subject = _focus(part), None
        for spans in (part.subject, part.times, part.rest, part.own):
            for at, span in enumerate(spans):
                if span not in self.people and span.has("name", "he", "his"):
                    self.people[span] = self._people(spans, at, subject)
                    for person in self.people[span][:1]:
                        self.memory.mention(person, span, is_subject=span is focus and not part.is_implied)
                elif span.time and span not in self.dates:
                    self.dates[span] = self._dated(span)
                subject = next(iter(self.people.get(span, ())), None) if span is focus else subject
        return subject

    def restated(self, part: Part) -> Wordings:
        subject, rest = self._name_alone(part.subject), self._without_descriptions(part.rest)
        if subject and subject[0].has("before", "after") and rest[0].has("come") and len(subject) == 2:
            return self._joined(
                [*rest[1:], "came", f"directly {subject[0].word}", subject[1], *part.times]
            )  # "After her came Ada Ray"
        words: list[Span | str | Choices] = [*subject, part.verb, *rest, *part.times]
        spans = [*subject, *rest, *part.times]
        if first_with(spans, "time", "during", "back", "current", "reality"):
            if not (first_with(spans, "time", "during") or part.nearby_date == []):
                return self._joined([*words, *part.nearby_date], Refutable.NEVER)
            return self._joined(words)
        if part.nearby_date:
            return self._joined([*words, *part.nearby_date], Refutable.NEVER)
        return self._joined([*words, self._time_unsaid(subject, rest)])

    def _people(self, spans: Sequence[Span], at: int, subject: Person | None) -> list[Person]:
        span, following = spans[at], spans[at + 1 : at + 2]
        if span.is_name:
            return list(filter(None, [self.memory.person(spans, at)]))
        is_owner = _owns(span, following) and not first_with(following, "predecessor", "successor")
        return self.memory.meant_by(span, but_for=None if is_owner or span.word in ("he", "she") else subject)

    def _dated(self, span: Span) -> Choices:
        """Empty for a date that needs no other."""
        assert span.time
        if span.time.is_present:
            return []
        memory, time = self.memory, span.time
        if not (memory.dates and (time.leans or (time.is_bare and span.direction == "past"))):
            if found := time.resolve(TimeContext(self.today, None, span.direction)):
                edge = found.start if time.shape == "since" else found.end if time.shape == "until" else None
                memory.dates.appendleft(Date(Validity.exactly(*edge) if edge else found.period, memory.sentence))
            return []
        last = _year_of_the_end(memory.dates[0].period)
        year = civil(last.latest_end)[0]
        origins = [
            last,
            *(each.period for each in list(memory.dates)[1:2] if each.sentence == memory.dates[0].sentence),
        ]
        if "that" not in span.word.split() and "same" not in span.word.split():
            # From some day of one year, "two years later" may fall in the year on either side.
            is_coarse = time.is_bare or last.widest.precision == "year"
            origins += [Validity.exactly(*PartialDate.of(year + step)) for step in (1, -1) if is_coarse]
        if time.is_bare:
            origins[0] = Validity.exactly(*PartialDate.of(year))
        placed = [time.resolve(TimeContext(self.today, each, span.direction, each)) for each in origins]
        if placed[0] is None:
            return []
        memory.dates.appendleft(Date(placed[0].period, memory.sentence))
        edges = {"since": lambda found: found.start, "until": lambda found: found.end}
        if time.shape in edges:
            return [f"{time.shape} {edges[time.shape](each).words}" for each in placed if each]
        return [in_words(each.period) for each in placed if each] if time.shape == "period" else []

    def _name_alone(self, subject: Sequence[Span]) -> Sequence[Span]:
        """ "Her elder son Ada Ray" is Ada Ray."""
        subject = [span for span in subject if not is_adverb(span)]
        start = _description_start(subject, len(subject) - 1) if subject and self.people.get(subject[-1]) else None
        return subject[-1:] if start == 0 else subject

    def _without_descriptions(self, rest: Sequence[Span]) -> list[Span]:
        kept = [span for span in rest if not is_adverb(span) or span.has("immediately") or span.word == "went on to"]
        for at in reversed(range(len(kept))):
            if at < len(kept) and kept[at].is_name and self.people.get(kept[at]):
                start = _description_start(kept, at)
                is_object = start and (kept[start - 1].has(*_BEFORE_AN_OBJECT) or kept[start - 1].word == "by")
                if is_object and not kept[start - 1].has("be"):
                    del kept[start:at]
        return kept

    def _time_unsaid(self, subject: Sequence[Span], rest: Sequence[Span]) -> Choices:
        """A heading's date, or the date last given if the office comes first: "The president was Ada Ray"."""
        section, dates = self.section, self.memory.dates
        if first_with([*subject, *rest], *ORDER_CUES, "ordinal") and not (section and section.is_firm):
            return [""]
        if section:
            return [section.words] if section.is_firm else [section.words, ""]
        is_past = rest[0].has("past", "verb_ed") and not first_with(rest, *OF_A_TERM)
        if dates and is_past and first_with(subject, "role", "post"):
            return [in_words(dates[0].period), ""]
        return [""]

    def _joined(self, words: Sequence[Span | str | Choices], refutable: Refutable = Refutable.ALWAYS) -> Wordings:
        spans = [word for word in words if isinstance(word, Span)]
        slots: list[Choices] = []
        for at, word in enumerate(words):
            before = words[at - 1] if at else None
            touches = isinstance(word, Span) and isinstance(before, Span) and before.end == word.start
            choices = [word] if isinstance(word, str) else word
            if isinstance(choices, Span):
                choices, limit = self._choices(spans, spans.index(choices))
                refutable = min(refutable, limit)
            slots.append([choice if touches or not choice else f" {choice}" for choice in choices])
        likeliest = [choices[0] for choices in slots]
        return Wordings("".join(likeliest).strip(), list(_with_one_changed(likeliest, slots)), refutable)

    def _choices(self, spans: Sequence[Span], at: int) -> tuple[Choices, Refutable]:
        span, following = spans[at], spans[at + 1 : at + 2]
        if people := self.people.get(span):
            return self._as_names(span, people, following)
        if dates := self.dates.get(span):
            has_link = at > 0 and spans[at - 1].has("link")
            return [
                each.removeprefix("in ").removeprefix("on ") if has_link else each for each in dates
            ], Refutable.ALWAYS
        if span.has("back"):
            return self._pointed_back(spans)
        if body := self._body(spans, at):
            return [body], Refutable.NEVER if self.memory.stranger_at >= self.memory.sentence - 1 else Refutable.BY_TIME
        if span.word == "the" and following and self._body(spans, at + 1):
            return [""], Refutable.ALWAYS
        return ["did" if span.word == "went on to" else span.text], Refutable.ALWAYS

    def _as_names(self, span: Span, people: list[Person], following: Sequence[Span]) -> tuple[Choices, Refutable]:
        if span.is_name:
            return [people[0].name if " " not in span.word else span.text], Refutable.ALWAYS
        owns = _owns(span, following)
        known = [person for person in people if person.entities] or people
        names = [f"{person.name}'s" if owns else person.name for person in known]
        return names, Refutable.ALWAYS if people[0].entities else Refutable.NEVER

    def _pointed_back(self, spans: Sequence[Span]) -> tuple[Choices, Refutable]:
        dates = self.memory.dates
        is_next_step = first_with(spans, *ORDER_CUES, "start", "end") is not None  # "She then became …"
        if is_next_step or is_dated(spans):
            return [""], Refutable.ALWAYS
        if not dates:
            return ["then"], Refutable.ALWAYS
        latest = [in_words(date.period) for date in dates if date.sentence == dates[0].sentence]
        return latest, Refutable.ALWAYS if dates[0].sentence >= self.memory.sentence - 1 else Refutable.NEVER

    def _body(self, spans: Sequence[Span], at: int) -> str | None:
        """The name for "it", "its" and "the company"."""
        span, following = spans[at], spans[at + 1 : at + 3]
        if span.word == "its" and first_with(following, "role"):
            body = self.memory.body()
            return body and f"{body.name}'s"
        is_country = span.word in ("country", "nation")
        if (
            at
            and spans[at - 1].word == "the"
            and (is_country or span.has("itself"))
            and not first_with(following[:1], "role")
        ):
            body = None if following and following[0].word == "of" else self.memory.body(is_a_country=is_country)
            return body and body.name
        is_subject = span.word == "it" and at == 0 and first_with(spans, "role") is not None
        body = self.memory.body() if is_subject and not first_with(spans, "relative") else None
        return body and body.name


def in_words(period: Validity) -> str:
    date = period.widest
    if date.precision in ("day", "month", "year"):
        return f"{'on' if date.precision == 'day' else 'in'} {date.words}"
    first, last = (PartialDate(day, day).words for day in date) if all(map(is_bounded, date)) else ("", "")
    return f"between {first} and {last}" if first else "then"


def _owns(pronoun: Span, following: Sequence[Span]) -> bool:
    """ "Her cabinet", unlike "replaced her in office"."""
    noun = first_with(following, "role", "unread", "post", "ordinal", *KINDS, *_OWNED)
    return pronoun.word == "his" or (
        pronoun.word == "her" and noun is not None and not noun.word.startswith(("in ", "at "))
    )


def _year_of_the_end(period: Validity) -> Validity:
    """After a term of years, "later" counts from its end."""
    first, last = period.widest
    is_long = is_bounded(last) and period.widest.precision in ("span", "decade") and last - first > 366
    return Validity.exactly(*PartialDate.of(civil(last)[0])) if is_long else period


def _focus(part: Part) -> Span | None:
    """Whom a following "she" most likely means: the subject, or Ada in "Her successor was Ada"."""
    subject, rest = part.subject, part.rest
    if subject and subject[-1].has("name", "he") and not subject[0].has("before", "after"):
        return subject[-1]
    if len(rest) > 1 and rest[0].has("be", "come") and rest[1].is_name:
        return rest[1]
    return first_with(subject, "name", "his") if first_with(subject, "era") else None


def _description_start(spans: Sequence[Span], name_at: int) -> int:
    at = name_at
    while at and _describes(spans[at - 1], spans[at]):
        at -= 1
    return at


def _describes(span: Span, following: Span) -> bool:
    if span.has(*ORDER_CUES) and not span.has("predecessor", "successor"):
        return False
    if span.is_name:
        return span.word in other_names().demonyms or following.has("possessive", "role", *KINDS)
    is_noun_or_adjective = span.has(*_DESCRIBING, "successor", "predecessor") and not span.has("verb_ed", "not")
    return is_noun_or_adjective or span.word in ("the", "a", "an", "-", "then")


def _with_one_changed(likeliest: list[str], slots: Sequence[Choices]) -> Iterator[str]:
    for at, choices in enumerate(slots):
        for choice in dict.fromkeys(choices[1:]):
            yield "".join([*likeliest[:at], choice, *likeliest[at + 1 :]]).strip()
