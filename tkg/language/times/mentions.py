"""Every time that a message mentions."""

from tkg.language.tense import directions
from tkg.language.times.expression import ResolvedTime
from tkg.language.times.finding import find_times
from tkg.language.times.meaning import TimeContext
from tkg.language.tokens import tokenize
from tkg.model.dates import Day
from tkg.model.validity import Validity


def find_mentions(text: str, today: Day | None, earlier: Validity | None = None) -> list[tuple[int, str, ResolvedTime]]:
    """The offset, words and reading of each time that can be placed. Each may lean on the one before it."""
    tokens = tokenize(text)
    expressions = find_times(tokens)
    if not expressions:
        return []
    tenses = directions(tokens)
    mentions = []
    for expression in expressions:
        tense = tenses[expression.first]
        origin = earlier
        if origin is None and today is not None and tense != "past":
            origin = Validity.exactly(today, today)  # "I'll be back three days later" has only today to count from
        resolved = expression.resolve(TimeContext(today, origin, tense))
        if resolved:
            offset = tokens[expression.first].start
            mentions.append((offset, text[offset : tokens[expression.stop - 1].end], resolved))
            earlier = _left_behind(resolved)
    return mentions


def _left_behind(resolved: ResolvedTime) -> Validity:
    """After "since 2015" or "until 2015", "a year later" counts from 2015."""
    one_end = None if resolved.start and resolved.end else resolved.start or resolved.end
    return Validity.exactly(*one_end) if one_end else resolved.period
