"""A part of a sentence in words that stand alone: names for its pronouns, dates for "two years later"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tkg.claims.claim import Refutable
from tkg.claims.passages.chunks import OF_A_TERM, first_verb, gives_a_length, is_dated
from tkg.claims.passages.contests import as_a_win
from tkg.claims.passages.dating import end_in_words, in_words, written_out
from tkg.claims.passages.memory import Memory, Person
from tkg.claims.passages.paraphrases import Word, plainly
from tkg.claims.passages.parts import Part
from tkg.language.order import ORDER_CUES
from tkg.language.span import KINDS, Span, first_with
from tkg.linking.reader import Reader
from tkg.linking.relations import people_named
from tkg.model.dates import Day

Choices = list[str]
"""The ways to say one word, the likeliest first."""

_NAMESAKES = 8
_ENDS = re.compile(r"(?i)between\s+|\s+and\s+")
_OWNED = ("role", "unread", "post", "ordinal", "era", "predecessor", "successor", "immediately", *KINDS)


class Wordings(NamedTuple):
    likeliest: str
    rivals: Sequence[str] = ()
    refutable: Refutable = Refutable.ALWAYS
    left_out: Sequence[Span] = ()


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
    subject_before: Span | None = None
    """What "it" or "they" means."""

    def follow(self, part: Part) -> Person | None:
        """Note whom and when the part speaks of. Returns whom it is about."""
        focus, earlier = _focus(part), list(self.memory.people)
        self._follow(part.subject, None if part.is_implied else focus)
        subject = self._person(focus)
        # "When she took office, Ada Ray resigned" may be of Ada, but "In her time, Ada Ray was mayor" is not.
        may_be_subject = not earlier or (subject in earlier and not first_with(part.rest, "be", "hold", "succeed"))
        self._follow(part.times, None, but_for=None if may_be_subject else subject)
        self._follow(part.rest, focus, subject=subject)
        if focus in part.rest:
            self.memory.named_by_office = self._person(focus)
        for name, description in part.descriptions:
            self._follow(description, None, but_for=self._person(name))
        self._follow(part.own, None)
        is_present = first_with(part.rest[:1], "present", "verb_s") and not first_with(part.rest[:1], "have")
        self.memory.is_in_historic_present |= bool(is_present and any(span.years for span in part.spans if span.time))
        self.subject_before = (
            None
            if first_with(part.rest[:1], "be") and not first_with(part.rest, "participle")
            else self.memory.last_subject
        )
        if part.subject and not first_with(part.subject, "there") and not part.is_implied:
            self.memory.last_subject = (
                part.subject[0] if part.subject[0].is_name else first_with(part.subject[-1:], "name")
            )
        return self._person(focus)

    def _follow(
        self, spans: Sequence[Span], focus: Span | None, but_for: Person | None = None, subject: Person | None = None
    ) -> None:
        for at, span in enumerate(spans):
            if span.time and span not in self.dates:
                self.dates[span] = written_out(self.memory, span, self.today)
            if span in self.people or not span.has("name", "he", "his"):
                continue
            following = spans[at + 1 : at + 2]
            is_object = span.word in ("him", "her") and not _owns(span, following)
            is_a_complement = at > 0 and spans[at - 1].has("be", "hold", "start")  # "Bob was his deputy"
            is_another = is_object or any(
                each.has("predecessor", "successor")
                or each.word == "place"
                or (is_a_complement and each.has("role") and not each.has("era", "post"))
                for each in following
            )
            if span.is_name:
                self.people[span] = list(filter(None, [self.memory.person(spans, at)]))
            else:
                self.people[span] = self.memory.meant_by(span, but_for or (subject if is_another else None))
            for person in self.people[span][:1]:
                self.memory.mention(person, span, is_subject=span is focus)

    def _person(self, span: Span | None) -> Person | None:
        return next(iter(self.people.get(span, ())), None) if span else None

    def restated(self, part: Part) -> Wordings:
        if won := as_a_win(part, self.memory, self.subject_before):
            return self.joined(won.words, won.refutable)._replace(left_out=won.left_out)
        plain = plainly(part.subject, part.verb, part.rest, self.is_person, self.memory)
        words: list[Word | Choices] = [*plain.words, *part.times]
        spans = [word for word in words if isinstance(word, Span)]
        refutable = plain.refutable
        if part.nearby_date and not first_with(spans, "time", "during"):
            words, refutable = [*words, *part.nearby_date], Refutable.NEVER
        elif not first_with(spans, "time", "during", "back", "current", "reality"):
            words.append(self._time_unsaid(part))
        return self.joined(words, refutable)._replace(left_out=plain.left_out)

    def is_person(self, span: Span) -> bool:
        return bool(self.people.get(span))

    def _time_unsaid(self, part: Part) -> Choices:
        """A heading's date, or the date last given if the office comes first: "The president was Ada Ray"."""
        section, dates = self.section, self.memory.dates
        if first_with(part.spans, *ORDER_CUES, "ordinal") and not (section and section.is_firm):
            return [""]
        if section:
            return [section.words] if section.is_firm else [section.words, ""]
        is_past = part.rest[0].has("past", "verb_ed") and not first_with(part.rest, *OF_A_TERM)
        if dates and self.memory.is_in_historic_present and part.rest[0].has("present", "verb_s"):
            return [in_words(dates[0].period), ""]  # "It is 1969. Nixon is president."
        if dates and is_past and first_with(part.subject, "role", "post") and not self.is_person(part.subject[-1]):
            return [in_words(dates[0].period), ""]
        return [""]

    def joined(self, words: Sequence[Word | Choices], refutable: Refutable = Refutable.ALWAYS) -> Wordings:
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
            return _as_names(self.memory.reader, span, people, following)
        if dates := self.dates.get(span):
            has_link = at > 0 and (spans[at - 1].has("link") or spans[at - 1].word == "until")
            dates = [each.removeprefix("in ").removeprefix("on ") for each in dates] if has_link else dates
            return dates, Refutable.ALWAYS
        if span.time and len(_ENDS.split(span.text)) == 3 and first_with(spans[:at], "hold"):
            # "Served between 2004 and 2008" most often gives the term, and no mere overlap with it bears that out.
            return ["from {} to {}".format(*_ENDS.split(span.text)[1:]), span.text], Refutable.ALWAYS
        if span.word in ("since", "ever since") and span is spans[-1] and self.memory.dates:
            return [f"since {end_in_words(self.memory.dates[0].period)}", ""], Refutable.BY_TIME
        if span.has("back"):
            return self._pointed_back(spans, at)
        if body := self._body(spans, at):
            is_doubtful = span.word not in ("country", "nation") and self.memory.has_a_stranger_before(span)
            is_named = span.text[0].isupper() and span.word not in ("it", "its", "they")
            return [body], Refutable.NEVER if is_doubtful else Refutable.ALWAYS if is_named else Refutable.BY_TIME
        if span.word == "the" and following and self._body(spans, at + 1):
            return [""], Refutable.ALWAYS
        is_unknown_owner = span.word in ("its", "their") and first_with(spans[at + 1 : at + 4], "role")
        return [
            "did" if span.word == "went on to" else span.text
        ], Refutable.NEVER if is_unknown_owner else Refutable.ALWAYS

    def _pointed_back(self, spans: Sequence[Span], at: int) -> tuple[Choices, Refutable]:
        dates = self.memory.dates
        is_next_step = first_with(spans, *ORDER_CUES, "start", "end") is not None  # "She then became …"
        may_be_next = spans[at].word == "then" and first_verb(spans) == at + 1 and not spans[at + 1].has("be")
        is_next_step |= may_be_next and any(gives_a_length(spans[ahead:]) for ahead in range(at, len(spans)))
        if dates and at and spans[at - 1].word in ("since", "ever since"):
            return [end_in_words(dates[0].period), ""], Refutable.BY_TIME
        if is_next_step or is_dated(spans):
            return [""], Refutable.ALWAYS
        if not dates:
            return ["then"], Refutable.ALWAYS
        latest = [in_words(date.period) for date in dates if date.sentence == dates[0].sentence]
        latest += [""] if may_be_next else []
        return latest, Refutable.ALWAYS if dates[0].sentence >= self.memory.sentence - 1 else Refutable.NEVER

    def _body(self, spans: Sequence[Span], at: int) -> str | None:
        """The name for "it", "its" and "the company"."""
        span, following = spans[at], spans[at + 1 : at + 4]
        is_country = span.word in ("country", "nation")
        if span.word == "its" and first_with(following, "role"):
            body = self.memory.body()
            return body and f"{body.name}'s"
        if span.text[0].isupper() and " " not in span.word and not span.entities and first_with(following[:1], "role"):
            # "Commission president", after the body's full name
            is_alone = not (at and spans[at - 1].is_name)
            return next((each.name for each in self.memory.bodies if is_alone and _ends_with(each.name, span)), None)
        if at and spans[at - 1].word == "the" and (is_country or span.has("itself")):
            is_part_of_more = following and (following[0].word == "of" or following[0].has("role", "name"))
            body = None if is_part_of_more else self.memory.body(is_a_country=is_country)
            return body and body.name
        is_subject = span.word in ("it", "they") and at == 0 and not first_with(spans, "relative")
        return self.subject_before.text if is_subject and self.subject_before else None


def _ends_with(name: str, word: Span) -> bool:
    return name.endswith(f" {word.text}") and word.has("organisation_kind", "itself", "name")


def _as_names(reader: Reader, span: Span, people: list[Person], following: Sequence[Span]) -> tuple[Choices, Refutable]:
    if span.is_name:
        if " " in span.word or people[0].name == span.text:
            return [span.text], Refutable.ALWAYS
        return [people[0].name, *(each.name for each in people_named(reader, span)[:_NAMESAKES])], Refutable.ALWAYS
    known = [person for person in people if person.entities] or people
    names = [f"{person.name}'s" if _owns(span, following) else person.name for person in known]
    return names, Refutable.ALWAYS if people[0].entities else Refutable.NEVER


def _owns(pronoun: Span, following: Sequence[Span]) -> bool:
    """ "Her cabinet", unlike "replaced her in office"."""
    noun = first_with(following, *_OWNED)
    is_owned = noun is not None and not noun.word.startswith(("in ", "at "))
    return pronoun.has("his") and (
        is_owned or (pronoun.word == "his" and not first_with(following, "time", "link") and bool(following))
    )


def _focus(part: Part) -> Span | None:
    """Whom a following "she" most likely means: the subject, or Ada in "Her successor was Ada"."""
    subject, rest = part.subject, part.rest
    if len(subject) > 2 and subject[-3].is_name and subject[-2].word == "of":
        return subject[-3]
    is_governed = len(subject) > 1 and (subject[-2].word == "of" or subject[0].has("before", "after"))
    if subject and subject[-1].has("name", "he") and not is_governed:
        return subject[-1]
    if len(rest) > 1 and rest[0].has("be", "come") and rest[1].is_name:
        return rest[1]
    return first_with(subject, "name", "his") if first_with(subject, "era") else None


def _with_one_changed(likeliest: list[str], slots: Sequence[Choices]) -> Iterator[str]:
    for at, choices in enumerate(slots):
        for choice in dict.fromkeys(choices[1:]):
            yield "".join([*likeliest[:at], choice, *likeliest[at + 1 :]]).strip()
