"""The statements of one sentence, each with the subject and the time that it shares with the others."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tkg.claims.passages.chunks import (
    OF_A_TERM,
    Chunk,
    chunks_of,
    gives_a_length,
    gives_another_case,
    is_adverb,
    is_dated,
)
from tkg.language.order import ORDER_CUES
from tkg.language.span import Span, first_with
from tkg.linking.entities import is_country

_RELATIVE = ("who", "which", "whose")
_DESCRIBING = (",", "(", "—", "–", "-", ":")


@dataclass(slots=True, eq=False)
class Part:
    own: list[Span]
    """The words that it covers in the text."""
    subject: list[Span] = field(default_factory=list)
    verb: str = ""
    """One that is left unsaid: "was" in "Her successor, Ada Ray, …"."""
    rest: list[Span] = field(default_factory=list)
    """From the verb on. Empty for words that state nothing by themselves."""
    times: list[Span] = field(default_factory=list)
    """Phrases of time that stand apart from it."""
    nearby_date: list[Span] = field(default_factory=list)
    """One that may as well belong to something beside it: "became CEO after a merger in 2019"."""
    descriptions: list[tuple[Span, list[Span]]] = field(default_factory=list)
    """Appositions, each with its name."""
    is_implied: bool = False
    is_whole: bool = False
    """It is all of its sentence."""
    is_placed: bool = False
    """A phrase that was set aside may say where it holds: "At Acme, she became president"."""

    @property
    def spans(self) -> list[Span]:
        return [*self.subject, *self.rest, *self.times]


def parts_of(spans: Sequence[Span]) -> list[Part]:
    is_past = not first_with(spans, "present", "verb_s") or first_with(spans, "past", "verb_ed") is not None
    builder = _Builder(is_past, is_dated(spans))
    for chunk in chunks_of(spans):
        builder.add(chunk)
    return builder.finished()


@dataclass(slots=True)
class _Builder:
    is_past: bool
    has_a_date: bool
    parts: list[Part] = field(default_factory=list)
    main: Part | None = None
    """The latest with a verb of its own."""
    noun: Part | None = None
    """A subject that waits for its verb."""
    leads: list[Chunk] = field(default_factory=list)
    """What stands before a clause, and belongs to it."""
    latest: list[Span] = field(default_factory=list)
    """The noun phrase that a description or a "who" would go on from."""
    latest_in: Part | None = None

    def add(self, chunk: Chunk) -> None:
        if chunk.opener == ";":
            self._flush()
            self.main = self.latest_in = None
        is_leading = self.noun is None and (self.main is None or chunk.opener in ("and", "but") or bool(self.leads))
        if chunk.opener == "and" and self.main and self.main.rest and gives_another_case(chunk.spans):
            self._repeat(self.main, chunk.spans)
        elif chunk.kind == "clause":
            self._clause(chunk)
        elif chunk.kind == "predicate" or (chunk.kind == "participle" and (self.main or self.noun)):
            self._predicate(chunk)
        elif chunk.kind == "noun":
            self._noun(chunk, is_leading)
        elif is_leading:
            self.leads.append(chunk)
            self.latest = chunk.spans
        else:
            self._trailing(chunk)

    def finished(self) -> list[Part]:
        self._flush()
        return sorted(self.parts, key=lambda part: (part.own[0].start, part.is_implied))

    def _flush(self) -> None:
        self.parts += [Part(chunk.spans) for chunk in self.leads]
        self.parts += [Part(self.noun.own)] if self.noun else []
        self.leads, self.noun = [], None

    def _clause(self, chunk: Chunk) -> None:
        subject, rest = chunk.spans[: chunk.verb_at], chunk.spans[chunk.verb_at :]
        part = Part([*chunk.spans], subject, rest=rest)
        is_bare_relative = (
            len(subject) > 2 and subject[0].word in ("the", "a") and subject[-1].has("he")
        )  # "the man she beat"
        if self.noun and (is_bare_relative or chunk.opener in (*_RELATIVE, "whom", "where")):
            self.parts.append(Part(chunk.spans))
            self.noun.descriptions.append((self.noun.subject[-1], chunk.spans))
            return
        if self.noun and _is_list(self.noun.subject) and _is_list(subject) and first_with(subject, "and"):
            part = Part([*self.noun.own, *chunk.spans], [*self.noun.subject, *subject], rest=rest)
        elif self.noun:
            self.parts.append(Part(self.noun.own))
            part.is_placed = first_with(self.noun.own, "name") is not None
        if chunk.opener == "whose":
            part.rest = []
        elif chunk.opener == "when" and self.main and is_dated(self.main.spans):
            part.nearby_date = _last_date(self.main.spans)
        self.noun = None
        self._open(part)

    def _predicate(self, chunk: Chunk) -> None:
        spans, holder = chunk.spans, self.noun or self.main
        is_reduced = chunk.opener in (",", "(") and _is_passive(chunk)
        if is_reduced and self.main and spans[0].has("succeed") and self.main.subject and not self.noun:
            self.latest = self.main.subject  # "Ada came next, followed by Bob"
        if chunk.opener in _RELATIVE or (holder and is_reduced) or (self.noun and chunk.kind == "participle"):
            is_about_a_name = chunk.opener != "whose" and self.latest and self.latest[-1].has("name", "he")
            part = Part([*spans], self.latest[-1:], self._be if is_reduced else "", spans if is_about_a_name else [])
            self.parts.append(part)
            self.main, self.latest, self.latest_in = part, spans, part
        elif holder is None:
            self.parts.append(Part(spans))
        elif self.noun:
            self.noun.own += spans
            self.noun.rest, self.noun = [*spans], None
            self._open(holder)
        else:
            verb = self._be if chunk.kind == "participle" and not spans[0].word.startswith("having") else ""
            self._open(
                Part([*spans], holder.subject, verb, [*spans] if holder.rest else [], is_placed=holder.is_placed)
            )

    def _repeat(self, main: Part, spans: list[Span]) -> None:
        """ "The mayor was Ada in 2003 and Bob in 2008" says its first words twice."""
        shared = main.rest[: main.rest.index(date[0])] if (date := _last_date(main.rest)) else [*main.rest]
        own = [span for span in spans if not span.has("filler", "back")]
        while own[0].is_name and shared and shared[-1].is_name:
            shared.pop()
        self.parts.append(Part(spans, main.subject, main.verb, [*shared, *own], is_placed=main.is_placed))

    @property
    def _be(self) -> str:
        return "was" if self.is_past else "is"

    def _open(self, part: Part) -> None:
        for chunk in self.leads:
            spans = chunk.spans
            if chunk.kind == "time" or (chunk.kind == "adverbial" and _tells_when(spans) and not is_dated(part.spans)):
                is_idle = chunk.opener == "" and is_dated(part.spans) and not _may_add_to_a_date(spans)
                part.times += [] if is_idle else spans
                part.own = [*spans, *part.own]
            elif chunk.kind in ("participle", "title") and part.rest:
                verb = "served" if chunk.kind == "title" else self._be
                self.parts.append(Part(spans, part.subject, verb, spans, is_implied=chunk.kind == "title"))
                part.is_placed |= chunk.kind == "title" and not first_with(spans, "role")
            elif all(is_adverb(span) or span.has("filler", "yes", "nope", "contrast") for span in spans):
                part.own = [*spans, *part.own]
            else:
                self.parts.append(Part(spans))
                part.is_placed |= any(
                    each.has("name", "organisation_kind") and not is_country(each.text) for each in spans
                )
                part.nearby_date = _last_date(spans) or part.nearby_date
        self.leads = []
        self.parts.append(part)
        self.main, self.latest, self.latest_in = part, part.rest, part

    def _noun(self, chunk: Chunk, is_leading: bool) -> None:
        spans, holder, latest = chunk.spans, self.latest_in, self.latest
        if is_leading and self.main and _is_list(spans) and latest and latest[-1].is_name:
            is_leading = False
        if is_leading or holder is None or not latest:
            self.noun = self.latest_in = Part([*spans], [*spans])
            self.latest = self.noun.subject
        elif latest[-1].is_name and _is_list(spans) and chunk.opener in (",", "and"):
            latest += spans
            holder.own += spans
        elif latest[-1].is_name and chunk.opener in _DESCRIBING:
            self._describe(holder, latest[-1], spans)
        elif len(spans) == 1 and spans[0].is_name and (start := _noun_start(latest)) is not None:
            description = latest[start:]
            latest[start:] = spans
            self._describe(holder, spans[0], description)
            holder.own += spans
        else:
            self.parts.append(Part(spans))

    def _describe(self, holder: Part, name: Span, description: list[Span]) -> None:
        holder.descriptions.append((name, description))
        holder.own += [span for span in description if span not in holder.own]
        if first_with(description, "role", "successor", "predecessor"):
            own = sorted([name, *description], key=lambda span: span.start)
            self.parts.append(Part(own, [name], "was", description, is_implied=True))

    def _trailing(self, chunk: Chunk) -> None:
        spans, main = chunk.spans, self.main
        if chunk.opener == "(" and chunk.kind == "time" and self.latest and self.latest[-1].is_name:
            self.parts.append(Part([self.latest[-1], *spans], self.latest[-1:], "served", spans, is_implied=True))
        elif self.noun and chunk.kind == "time" and (main is None or main.own[0].start < self.noun.own[0].start):
            self.noun.times += spans
        elif main and main.rest and _completes(main, chunk, self.has_a_date):
            main.times += spans
            main.own += spans
        elif main and chunk.kind == "adverbial" and chunk.verb_at is not None and spans[0].has("during"):
            self._clause(Chunk(spans[0].word, spans[1:], "clause", chunk.verb_at - 1))
        else:
            date = _last_date(spans) if main and not is_dated(main.spans) else []
            if main and date and (gives_a_length(spans) or spans[0].word == "by"):
                main.times += date
            elif main and date:
                main.nearby_date = date
            self.parts.append(Part(spans))


def _completes(main: Part, chunk: Chunk, has_a_date: bool) -> bool:
    if chunk.kind == "time":
        return not is_dated(main.spans) or _may_add_to_a_date(chunk.spans)
    if chunk.kind == "title":
        return not first_with(main.rest, "role") and first_with(chunk.spans, "role") is not None
    says_more_than_who = is_dated(main.spans) or first_with(main.spans, *ORDER_CUES, "start", "end")
    return not says_more_than_who and not (gives_a_length(chunk.spans) and has_a_date)


def _may_add_to_a_date(spans: Sequence[Span]) -> bool:
    return any(span.time and span.time.shape in ("since", "until") for span in spans)


def _tells_when(spans: Sequence[Span]) -> bool:
    return spans[0].has("during", "before", "after") or first_with(spans, "era", "back") is not None


def _last_date(spans: Sequence[Span]) -> list[Span]:
    """With its preposition."""
    at = max((at for at, span in enumerate(spans) if span.time and not span.time.is_present), default=None)
    return [] if at is None else list(spans[at - (at > 0 and spans[at - 1].has("link")) : at + 1])


def _is_list(spans: Sequence[Span]) -> bool:
    return bool(spans) and all(span.has("name", "and") for span in spans)


def _is_passive(chunk: Chunk) -> bool:
    """ ", appointed in 2007," tells of the name before it; ", resigned in 2007" is the sentence's own verb."""
    verb = chunk.spans[chunk.verb_at or 0]
    takes_an_agent = verb.has(*OF_A_TERM) and any(span.word == "by" for span in chunk.spans[1:3])
    return verb.word == "born" or takes_an_agent or (verb.has("roughly") and verb.has("start") and _is_done_to(verb))


def _is_done_to(verb: Span) -> bool:
    return verb.has("participle") and not verb.word.startswith(("come", "taken"))


def _noun_start(spans: Sequence[Span]) -> int | None:
    """Where the noun phrase that ends these words begins: the last article or owner, unless "of" ties it on."""
    for at in reversed(range(len(spans))):
        span = spans[at]
        if span.has("possessive") and at:
            is_owner = at == 1 or spans[at - 2].word != "of"
            if is_owner:
                return at - 1 - (at > 1 and spans[at - 2].word == "the")
        elif (span.word in ("the", "a", "an", "its") or span.has("his")) and (not at or spans[at - 1].word != "of"):
            return at if at + 1 < len(spans) else None
        elif span.has("time", "be", "aux"):
            break
    return None
