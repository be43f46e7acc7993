"""Every time that a message mentions."""

from tkg.language.tense import directions
from tkg.language.times.expression import ResolvedTime, TimeExpression
from tkg.language.times.resolution import TimeContext
from tkg.language.times.search import find_times
from tkg.language.tokens import tokenize
from tkg.model.dates import Day, is_bounded
from tkg.model.validity import Validity


def find_mentions(text: str, today: Day | None, earlier: Validity | None = None) -> list[tuple[int, str, ResolvedTime]]:
    """The offset, words and reading of each time that can be placed. Each may lean on the one before it."""
    tokens = tokenize(text)
    expressions = find_times(tokens)
    if not expressions:
        return []
    tenses = directions(tokens)
    mentions: list[tuple[int, str, ResolvedTime]] = []
    last_stop = -1
    for expression in expressions:
        tense = tenses[expression.first]
        origin = earlier
        if origin is None and today is not None and tense != "past":
            origin = Validity.exactly(today, today)  # "I'll be back three days later" has only today to count from
        is_listed = expression.first == last_stop + 1 and mentions and tokens[last_stop].word == "or"
        within = _next_after(expression, earlier) if is_listed else None
        resolved = expression.resolve(TimeContext(today, origin, tense, within))
        if resolved:
            offset = tokens[expression.first].start
            mentions.append((offset, text[offset : tokens[expression.stop - 1].end], resolved))
            earlier, last_stop = _left_behind(resolved), expression.stop
    return mentions


def _left_behind(resolved: ResolvedTime) -> Validity:
    """After "since 2015" or "until 2015", "a year later" counts from 2015."""
    one_end = None if resolved.start and resolved.end else resolved.start or resolved.end
    return Validity.exactly(*one_end) if one_end else resolved.period


def _next_after(expression: TimeExpression, earlier: Validity | None) -> Validity | None:
    """In "next Tuesday or Wednesday" the second day is the one that follows the first."""
    recurs = expression.meaning.recurs
    if recurs is None or earlier is None or not is_bounded(earlier.earliest_start):
        return None
    found = recurs.first_from(earlier.earliest_start)
    return found and found.period
