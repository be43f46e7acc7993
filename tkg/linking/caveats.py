"""Words that leave a clause readable, but make one of its verdicts unsafe."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tkg.language.span import WH, Span, first_with
from tkg.linking.relations import Caveat, Topic
from tkg.linking.statements import Statement

_STATES_A_TERM = ("range", "since", "until")
_YEARS_ALONE = re.compile(r"(?:from|between) \d{4} \w+ \d{4}")
_OF_ONE_SEX = ("king", "queen")
_BEFORE_A_TITLE = ("name", "possessive", "filler")


def caveats_of(statement: Statement, topic: Topic) -> tuple[Caveat, ...]:
    spans = statement.spans
    found = [Caveat("other_times", span.text) for span in _reaching_other_times(statement, topic)]
    for span, following in pairwise(spans):
        if span.word == "only" and (following in topic.roles or following.is_name):
            found.append(Caveat("alone", span.text))
        elif span.has("mostly"):
            found.append(Caveat("mostly", span.text))
        elif span.word in ("no longer", "not yet") and statement.times:
            found.append(Caveat("part_way", span.text))
        elif span.has("acting") and following in topic.roles:
            found.append(Caveat("acting", span.text))
        elif span.has("incoming"):
            found.append(Caveat("incoming", span.text))
    # "Was not in office between 2021 and 2025" allows for the days at either end.
    found += [Caveat("edges", span.text) for span in statement.times if _YEARS_ALONE.fullmatch(span.word)]
    if topic.has_namesake and topic.subject:
        found.append(Caveat("other_times", topic.subject.text))
    return tuple(found)


def perfect_verb(spans: Sequence[Span]) -> Span | None:
    """The "has" or "had" of "has been" and "had served"."""
    have = first_with(spans, "have")
    if have is None or any(span.word == "would" for span in spans):
        return None
    rest = spans[spans.index(have) + 1 :]
    verb = next((span for span in rest if span.word == "been" or span.has("participle", "past")), None)
    return have if verb and not any(span.word == "by" for span in rest[rest.index(verb) + 1 :][:1]) else None


def means_ever(statement: Statement) -> bool:
    """ "Was she ever …?" and "She has been …" are about no particular time."""
    have = perfect_verb(statement.spans)
    is_present_perfect = have is not None and have.has("present") and not statement.has("current", "back", "reality")
    return (is_present_perfect and not statement.times) or any(s.word in ("ever", "never") for s in statement.spans)


def _reaching_other_times(statement: Statement, topic: Topic) -> Iterator[Span]:
    """After these, someone who held the office at another time may be meant as well."""
    spans, times = statement.spans, statement.times
    states_a_term = any(span.time and span.time.shape in _STATES_A_TERM for span in times)
    is_deadline = any(
        span.word.startswith(("by ", "as of")) or before.word in ("by", "of")
        for before, span in pairwise(spans)
        if span.time
    ) or bool(times and times[0].word.startswith(("by ", "as of")))
    have = perfect_verb(spans)
    if have and not states_a_term and (is_deadline or have.has("past")) and (times or not statement.sequel):
        yield have
    elif is_deadline and (statement.event or statement.sequel):
        yield times[0]
    if statement.event:
        yield from (span for span in spans if span.word in ("again", "already") or (span.time and span.time.is_bare))
    if not statement.has(*WH) and statement.has("name"):
        yield from (span for span in spans if span.word.startswith("would") or span.has("approximate"))
    if times and statement.has("name") and not statement.has(*WH):
        yield from (span for span in spans if span.has("former") and not span.has("previous"))
    if statement.sequel or statement.ordinal or statement.has("previous"):
        # "The previous king" passes over a queen, and "the clubs after that" are more than the next.
        yield from (role for role in topic.roles if role.word in _OF_ONE_SEX or role.has("plural"))
    if states_a_term and not statement.has(*WH):
        yield from statement.holders[1:2]  # several may have covered the time between them
        yield from (span for span in spans if span.has("mostly") or span.word.startswith(("at some", "sometime")))
        if len(topic.found) > 1:
            yield from topic.roles[:1]  # so may one person, in several offices
    yield from _one_of_many(statement, topic)


def _one_of_many(statement: Statement, topic: Topic) -> Iterator[Span]:
    """ "Name a president of Peru", "a successor of hers", "the famous chancellor"."""
    spans = statement.spans
    is_dated = statement.times or statement.settings or statement.tense == "past" or statement.has("current", "back")
    nouns = [statement.sequel.cue] if statement.sequel and statement.sequel.cue.has("predecessor", "successor") else []
    if not is_dated and not statement.ordinal and all(timeline.seats == 1 for timeline in topic.timelines):
        nouns += [role for role in topic.roles if role.wordings[0].form == "noun" and not role.has("verb_s", "post")]
    for noun in (noun for noun in nouns if noun in spans):
        if noun.has("plural"):
            yield noun
        for span in reversed(spans[: spans.index(noun)]):
            if span.has("indefinite"):
                yield span
            if not span.has(*_BEFORE_A_TITLE):
                break
