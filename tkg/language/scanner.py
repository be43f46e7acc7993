"""Tokens to spans: at each place, the longest time, phrase or known name."""

from collections.abc import Sequence

from tkg.graph.countries import other_names
from tkg.language.gazetteer import Gazetteer
from tkg.language.lexicon import Entry, Lexicon
from tkg.language.span import MARK, NAME, UNREAD, Span
from tkg.language.tense import directions
from tkg.language.times import TimeExpression, find_times
from tkg.language.tokens import Token
from tkg.model.fact import Entity

_TIME = frozenset({"time"})
_ORDINAL = frozenset({"ordinal"})
_UNITS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_TEEN_STEMS = ("thir", "four", "fif", "six", "seven", "eigh", "nine")
_TEENS = ("tenth", "eleventh", "twelfth", *(f"{stem}teenth" for stem in _TEEN_STEMS))
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_ORDINALS = {
    **{word: n for n, word in enumerate((*_UNITS, *_TEENS), 1)},
    **{f"{word[:-1]}ieth": 10 * n for n, word in enumerate(_TENS, 2)},
    "inaugural": 1,
}
_TENS_VALUE = {word: 10 * n for n, word in enumerate(_TENS, 2)}
_OPENS_AN_ORDINAL = frozenset({*_ORDINALS, *_TENS})
_SUFFIXES = ("st", "nd", "rd", "th")
_TIME_LINKS = ("in", "on", "at")  # "work in 1990" is not "work in"
_NEVER_IN_A_NAME = frozenset("\n?;")


class Scanner:
    def __init__(self, lexicon: Lexicon, names: Gazetteer) -> None:
        self._entries = lexicon.entries
        self._beginnings = lexicon.beginnings
        self._names = names
        self._countries = other_names().same

    def scan(self, text: str, tokens: Sequence[Token]) -> list[Span]:
        times = {time.first: (time.stop, time) for time in find_times(tokens)}
        tenses = directions(tokens) if any(_needs_tense(tokens, time) for _, time in times.values()) else None
        spans: list[Span] = []
        at = 0
        while at < len(tokens):
            span, stop = self._span_at(text, tokens, at, times)
            for covered in range(at, stop) if times and not span.time else ():
                # "Theresa May 2018": a name took the start of a date, so read the rest again.
                if (cut := times.pop(covered, None)) and cut[0] > stop:
                    times |= {stop + t.first: (stop + t.stop, t) for t in find_times(tokens[stop : cut[0]])}
            if span.time and tenses:
                span.direction = tenses[at]
            spans.append(span)
            at = stop
        return spans

    def _span_at(
        self, text: str, tokens: Sequence[Token], at: int, times: dict[int, tuple[int, TimeExpression]]
    ) -> tuple[Span, int]:
        token = tokens[at]
        time_stop, time = times.get(at, (at, None))
        phrase_stop, phrase, entry = self._phrase_at(tokens, at, times)
        name_stop, key, entities = self._name_at(tokens, at) if token.word.isalnum() else (at, "", ())
        may_count = token.word in _OPENS_AN_ORDINAL or token.word.isdecimal()
        ordinal_stop, ordinal = _ordinal_at(tokens, at) if may_count else (at, 0)
        if (name_stop > phrase_stop and name_stop > time_stop and name_stop > ordinal_stop) or (
            entities and name_stop == phrase_stop and _is_acronym(tokens, at)
        ):
            return Span(text, token.start, _name_end(tokens, name_stop, entities), key, NAME, (), entities), name_stop
        if time and time_stop >= phrase_stop:
            words = " ".join(each.word for each in tokens[at:time_stop])
            return Span(text, token.start, tokens[time_stop - 1].end, words, _TIME, time=time), time_stop
        if ordinal_stop > phrase_stop:
            end = tokens[ordinal_stop - 1].end
            return Span(text, token.start, end, token.word, _ORDINAL, ordinal=ordinal), ordinal_stop
        if entry:
            also = entities if name_stop == phrase_stop else ()
            return Span(
                text, token.start, tokens[phrase_stop - 1].end, phrase, entry.cues, entry.wordings, also
            ), phrase_stop
        return Span(text, token.start, token.end, token.word, UNREAD if token.word.isalnum() else MARK), at + 1

    def _phrase_at(
        self, tokens: Sequence[Token], at: int, times: dict[int, tuple[int, TimeExpression]]
    ) -> tuple[int, str, Entry | None]:
        key = tokens[at].word
        best = (at + 1, key, entry) if (entry := self._entries.get(key)) else (at, key, None)
        inside_time_until = stop = at + 1
        while key in self._beginnings and stop < len(tokens):
            stop += tokens[stop].word == "-" and stop + 1 < len(tokens)
            key = f"{key} {tokens[stop].word}"
            inside_time_until = max(inside_time_until, times[stop][0] if stop in times else 0)
            stop += 1
            takes_times_link = (
                stop in times and tokens[stop - 1].word in _TIME_LINKS and best[2] and "role" in best[2].cues
            )
            if stop >= inside_time_until and not takes_times_link and (entry := self._entries.get(key)):
                best = (stop, key, entry)
        return best

    def _name_at(self, tokens: Sequence[Token], at: int) -> tuple[int, str, Sequence[Entity]]:
        key = tokens[at].word
        best: tuple[int, str, Sequence[Entity]] = (at, key, ())
        stop = at + 1
        while True:
            # A country that the capture lacks is still a name, and must not be read as its last word.
            if (entities := self._names.exact(key)) or key in self._countries:
                best = (stop, key, entities)
            elif " " in key and key.endswith("s") and self._names.exact(key[:-1]):
                best = (stop, key, ())  # a possessive with no apostrophe, which `join_names` takes apart
            if not self._names.continues(key):
                return best
            if not entities and key.count(" ") > 1 and tokens[stop - 1].text[0].isupper():
                best = (stop, key, short) if (short := self._names.without_qualifier(key)) else best
            while stop < len(tokens) and not tokens[stop].word.isalnum():
                if tokens[stop].word in _NEVER_IN_A_NAME:
                    return best
                stop += 1
            if stop == len(tokens):
                return best
            key = f"{key} {tokens[stop].word}"
            stop += 1


def _needs_tense(tokens: Sequence[Token], time: TimeExpression) -> bool:
    """A time with its year is the same in any tense."""
    return not time.is_present and not any(
        len(t.word) == 4 and t.word.isdigit() for t in tokens[time.first : time.stop]
    )


def _is_acronym(tokens: Sequence[Token], at: int) -> bool:
    """ "WHO" and "the who" are the organisation, unless the whole question is in capitals."""
    if at and tokens[at - 1].word == "the" and tokens[at].word == "who":
        return True
    shouting = at + 1 < len(tokens) and tokens[at + 1].text in ("IS", "WAS", "'", "RUNS", "LEADS", "HEADS")
    return len(tokens[at].text) > 1 and tokens[at].text.isupper() and not (shouting and at == 0)


def _name_end(tokens: Sequence[Token], stop: int, entities: Sequence[Entity]) -> int:
    closes_bracket = stop < len(tokens) and tokens[stop].word == ")" and any(e.name.endswith(")") for e in entities)
    return tokens[stop if closes_bracket else stop - 1].end


def _ordinal_at(tokens: Sequence[Token], at: int) -> tuple[int, int]:
    word = tokens[at].word
    if word in _ORDINALS:
        return at + 1, _ORDINALS[word]
    following = [token.word for token in tokens[at + 1 : at + 3]] if word in _TENS_VALUE or word.isdecimal() else []
    if following and following[0] in _SUFFIXES and word.isdecimal() and len(word) < 5:
        return at + 2, int(word)
    for length, unit in enumerate(following if word in _TENS_VALUE else (), 2):
        if unit in _UNITS:
            return at + length, _TENS_VALUE[word] + _ORDINALS[unit]
    return at, 0
