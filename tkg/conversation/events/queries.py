"""What a question that asks "when?" says of the event that it is after."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Literal, NamedTuple

from tkg.conversation.events.tellings import modifiers_in
from tkg.conversation.events.words import is_content, lemma_of, lemmas_of, words
from tkg.graph.keys import fold
from tkg.language.span import Span, first_with
from tkg.language.tense import Tense, direction_of
from tkg.language.time_clauses import asks_when
from tkg.language.tokens import Token, tokenize

_CLAUSE_ENDS = frozenset(",;:—")
_UNITS = frozenset({"day", "week", "month", "year"})
_AUXILIARIES = frozenset({"did", "does", "do", "will", "would", "has", "have", "had"})
_REPORTED = frozenset({"was", "is", "were", "are", "would", "will", "had", "d", "ll"})
_DETAILING = frozenset({"with", "in", "at", "after", "while", "that", "and", "so", "during", "for"})
_ADVISING = frozenset({"should", "can", "could", "shall", "must"})
_ASKS_FOR_A_DAY = frozenset({"date", "day"})
_SHORTEST_RESPELT = 4


class EventQuery(NamedTuple):
    actors: frozenset[str]
    """The speakers that it is about. Empty when it names none."""
    person: str | None
    """Who else it is about: a name, or a word such as "sister". Empty for "he" or "she"."""
    lemmas: tuple[str, ...]
    verb: str | None
    actors_own: frozenset[str]
    """The birthday in "my birthday"."""
    tense: Tense | None
    times: tuple[Span, ...] = ()
    """ "In June", which tells like events apart."""
    order: Literal["first", "last", "next"] | None = None
    asks_when_said: bool = False
    wants_a_day: bool = False
    modifiers: tuple[tuple[str, str], ...] = ()
    """Each noun with the word that says which one."""
    asides: frozenset[str] = frozenset()
    """Words that only add detail: "with his kids" in "hurt his knee with his kids"."""

    @property
    def telling_words(self) -> list[str]:
        return [lemma for lemma in self.lemmas if lemma not in words("light")]


def asking_clauses(question: Sequence[Span], earlier: Sequence[Sequence[Span]]) -> list[Sequence[Span]]:
    """The words that may describe the event, likeliest first. Empty unless a date is what is asked for.

    `earlier` are the message's other sentences: "They ask about my trip. What was the date?".
    """
    asking = next((spans for spans in (question, *reversed(earlier)) if _date_word(spans) is not None), None)
    at = _date_word(asking or ())
    if asking is None or at is None or first_with(question[: at if asking is question else None], "who", "where"):
        return []
    if asking is not question and first_with(question, "what", "why") and lemmas_of(_tokens(question)):
        return []
    stop = next((i for i in range(at + 1, len(asking)) if asking[i].word in _CLAUSE_ENDS), len(asking))
    start = max((i + 1 for i in range(at) if asking[i].word in _CLAUSE_ENDS), default=0)
    clause = asking[at:stop]
    if any(token.word in _ADVISING for token in _tokens(clause)[1:3]):
        return []  # "When should I go?" asks for advice
    counted = next((i for i, span in enumerate(clause) if span.has("before", "after", "time")), None)
    if counted is not None and words("light").issuperset(_without_amounts(clause[:counted])):
        return []  # "What date is two weeks after my exam?" and "When is Easter?" ask for another day
    return [clause, asking[start:stop], *reversed([spans for spans in (*earlier, question) if spans is not asking])]


def _without_amounts(spans: Sequence[Span]) -> list[str]:
    tokens = _tokens(spans)
    ends_in_a_unit = tokens and lemma_of(tokens[-1].word) in _UNITS
    return lemmas_of(tokens[:-2] if ends_in_a_unit else tokens)


def _date_word(spans: Sequence[Span]) -> int | None:
    for at, span in enumerate(spans):
        is_embedded = first_with(spans[max(at - 2, 0) : at], "embeds", "date")
        if span.has("date") or (span.has("when") and (is_embedded or not span.has("during") or asks_when(spans, at))):
            return at
        if span.word.startswith("how") and " ".join(each.word for each in spans[at : at + 3]).startswith(
            "how long ago"
        ):
            return at
        if at == 0 and span.word == "when" and any(each.word == "did" for each in spans[1:4]):
            return at  # "When Evan did meet her?"
    return None


def _tokens(spans: Sequence[Span]) -> list[Token]:
    """Those of the text as it was written, without its times."""
    if not spans:
        return []
    start = spans[0].start
    times = [range(span.start - start, span.end - start) for span in spans if span.time]
    tokens = tokenize(spans[0].source[start : max(span.end for span in spans)])
    return [token for token in tokens if not any(token.start in time for time in times)]


def read_query(spans: Sequence[Span], speakers: Iterable[str], askers: frozenset[str]) -> EventQuery:
    tokens = _without_padding(_tokens(spans))
    written = [token.word for token in tokens]
    named = dict(_speakers_named(tokens, speakers))
    first_person = next((at for at, word in enumerate(written) if word in ("i", "we", "my", "our", "im", "ive")), None)
    subject_at = min([*named, *([] if first_person is None else [first_person])], default=None)
    actors = _actors(written, subject_at, named, askers)
    if not actors and "you" in written and "assistant" in speakers:
        subject_at, actors = written.index("you"), frozenset({"assistant"})
    person, verb_from = _other_person(tokens, subject_at, named)
    content = [token for at, token in enumerate(tokens) if at not in named]
    lemmas = tuple(dict.fromkeys(lemmas_of(content)))
    rest = [token for at, token in enumerate(tokens) if at >= verb_from and at not in named]
    is_owner = subject_at is not None and (written[subject_at] in ("my", "our") or "'" in written[subject_at:][1:2])
    has_verb_next = not (is_owner and person is None) and (subject_at is not None or person is not None)
    verbs = [each for each in lemmas_of(rest) if each not in ("first", "last", "next")] if has_verb_next else []
    verb = verbs[0] if verbs and (_AUXILIARIES.intersection(written) or subject_at == first_person) else None
    order = next((word for word in ("first", "last", "next") if word in written), None)
    asks_when_said = verb in words("saying") and _REPORTED.isdisjoint(token.word for token in rest)
    asks_when_said &= not lemmas_of(tokens[:subject_at])  # not "the interview I mentioned"
    if verb in ("say", "bring", "tell", "talk"):
        # "Tell you about it", and not "tell my boss about it".
        is_to_the_hearer = len(lemmas_of(takewhile(lambda token: token.word not in ("about", "up"), rest))) <= 2
        is_to_another = not {"with", "my", "his", "her"}.isdisjoint(
            written[: written.index("about")] if "about" in written else ()
        )
        asks_when_said &= (verb, order) == ("say", "first") or (
            is_to_the_hearer and not is_to_another and not {"about", "up"}.isdisjoint(written)
        )
    return EventQuery(
        actors,
        person,
        lemmas,
        verb,
        frozenset(_owned(tokens, named)) if person is None else frozenset(),
        "future" if verb == "plan" else direction_of(tokens),
        tuple(span for span in spans if span.time and not span.time.is_present),
        "last" if "latest" in written or "recent" in written else order,
        asks_when_said,
        not _ASKS_FOR_A_DAY.isdisjoint(written[:4]),
        tuple(modifiers_in(tokens).items()),
        frozenset(_asides(rest)),
    )


def _asides(tokens: Sequence[Token]) -> Iterator[str]:
    """Those after a preposition, once something has been named. A name is never a mere detail."""
    has_object = is_aside = False
    for at, token in enumerate(tokens):
        is_aside |= has_object and token.word in _DETAILING
        if is_content(token) and is_aside and not token.text[0].isupper():
            yield lemma_of(token.word)
        has_object |= at > 0 and is_content(token) and lemma_of(token.word) not in words("light")


def _without_padding(tokens: list[Token]) -> list[Token]:
    """Without "end up", and without the companion in "Evan and his wife", of whom he will have said "we"."""
    dropped: set[int] = set()
    for at, token in enumerate(tokens):
        following = [each.word for each in tokens[at + 1 : at + 4]]
        if (lemma_of(token.word), following[:1]) in (
            ("end", ["up"]),
            ("turn", ["out"]),
            ("fall", ["on"]),
            ("long", ["ago"]),
        ):
            dropped |= {at, at + 1}
        elif token.word == "and" and following[:1] in (["his"], ["her"], ["my"]):
            kin = next((i for i, word in enumerate(following, 1) if lemma_of(word) in words("kin")), None)
            dropped.update(range(at, at + kin + 1) if kin else ())
    return [token for at, token in enumerate(tokens) if at not in dropped]


def _speakers_named(tokens: Sequence[Token], speakers: Iterable[str]) -> Iterator[tuple[int, str]]:
    names = {speaker: fold(speaker).split() for speaker in speakers if speaker not in ("user", "assistant")}
    for at, token in enumerate(tokens):
        found = [speaker for speaker, parts in names.items() if token.word in parts]
        if not found and token.text.istitle() and at:
            found = [speaker for speaker, parts in names.items() if parts and _is_respelt(token.word, parts[0])]
        if len(found) == 1:
            yield at, found[0]


def _is_respelt(written: str, name: str) -> bool:
    """A short form, or one letter changed inside the name. A changed ending makes another name: Paul, Paula."""
    from rapidfuzz.distance import Levenshtein

    if len(written) > 2 and len(name) > 2 and abs(len(written) - len(name)) > 2:
        return name.startswith(written) or written.startswith(name)
    is_close = len(name) >= _SHORTEST_RESPELT and Levenshtein.distance(written, name) == 1
    return is_close and written[0] == name[0] and written[-1] == name[-1]


def _actors(written: list[str], at: int | None, named: dict[int, str], askers: frozenset[str]) -> frozenset[str]:
    if at is None:
        return frozenset()
    if at not in named:
        return askers
    return frozenset({named[at], *([named[at + 2]] if at + 2 in named and written[at + 1] == "and" else [])})


def _other_person(tokens: Sequence[Token], subject_at: int | None, named: dict[int, str]) -> tuple[str | None, int]:
    """A subject who is no speaker, and where the words after the subject begin."""
    stop = len(tokens) if subject_at is None else subject_at
    for at, token in enumerate(tokens[:stop]):
        follows_verb = at > 0 and tokens[at - 1].word in _AUXILIARIES | _REPORTED | {"when"}
        if token.word in ("he", "she", "his", "her"):
            return "", at + 1
        if is_content(token) and follows_verb and (token.text.istitle() or lemma_of(token.word) in words("kin")):
            return lemma_of(token.word), at + 1
    if subject_at is None:
        return None, 0
    at = subject_at + 1
    while at in named or (at + 1 in named and tokens[at].word == "and"):
        at += 1
    if tokens[subject_at].word in ("my", "our") or [token.word for token in tokens[at : at + 1]] == ["'"]:
        for place, token in enumerate(tokens[at : at + 4], at):
            if lemma_of(token.word) in words("kin"):
                return lemma_of(token.word), place + 1
            if len(token.word) > 1 and not is_content(token):
                break
    return None, at


def _owned(tokens: Sequence[Token], named: dict[int, str]) -> Iterator[str]:
    for at, token in enumerate(tokens):
        is_named_owner = token.word == "s" and at - 2 in named
        if (token.word in ("my", "our") or is_named_owner) and "'" not in [each.word for each in tokens[at + 1 :][:3]]:
            yield from lemmas_of(tokens[at + 1 : at + 2])
