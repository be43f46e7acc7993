"""A period given as an argument, such as `--at 2018-06`."""

from contextlib import suppress

from tkg.language.times.resolution import TimeContext
from tkg.language.times.search import find_times
from tkg.language.tokens import tokenize
from tkg.model.dates import EARLIEST, LATEST, Day, PartialDate, day_number
from tkg.model.instant import Instant
from tkg.model.validity import Validity

_LONGEST = 200
_LEADING_WORDS = ("in", "on", "during", "at", "for")
_EXAMPLES = "write a period such as 2021, 2018-06, 2018-06-01, 1997..2007 or 'early 1990s'"


def read_period(text: str, today: Day | None) -> Validity:
    """Raises ValueError, with the mend, unless the whole text is one period."""
    text = text.strip()
    if len(text) > _LONGEST:
        raise ValueError(f"{text[:40]!r}... is too long to be a period; {_EXAMPLES}")
    found = _one_period(text, today) if ".." not in text else None
    if found is None:
        found = _two_ends(text, today)
    if found is None:
        raise ValueError(f"{text!r} is not a real date or period; {_EXAMPLES}")
    if found.is_empty:
        raise ValueError(f"{text!r} ends before it starts; put the earlier date first")
    return found


def _two_ends(text: str, today: Day | None) -> Validity | None:
    ends = [end.strip() for end in text.split(".." if ".." in text else "/")]
    if len(ends) != 2 or not any(ends):
        return None
    start = _one_period(ends[0], today) if ends[0] else Validity.exactly(EARLIEST, EARLIEST)
    end = _one_period(ends[1], today) if ends[1] else Validity.exactly(LATEST, LATEST)
    return start and end and Validity(*start[:2], *end[2:])


def _one_period(text: str, today: Day | None) -> Validity | None:
    with suppress(ValueError):
        return Validity.exactly(*PartialDate.from_iso(text.zfill(4) if len(text) == 3 and text.isdecimal() else text))
    if ":" in text or (len(text) == 8 and text.isdecimal()):
        with suppress(ValueError):
            day = Instant.read(text).day
            return Validity.exactly(day, day)
    return _in_words(text, today)


def _in_words(text: str, today: Day | None) -> Validity | None:
    # The preposition tells the grammar that a time is meant, so that "May" is the month.
    tokens = tokenize(text if text.lower().partition(" ")[0] in _LEADING_WORDS else f"during {text}")
    found = find_times(tokens)
    if len(found) != 1 or found[0].first > 1 or found[0].stop < len(tokens):
        return None
    resolved = found[0].resolve(TimeContext(today, tense="past"))
    if resolved is None and today is None and found[0].resolve(TimeContext(day_number(2000), tense="past")):
        raise ValueError(f"{text!r} depends on today's date; give --today, or write the date out")
    if resolved and resolved.alternatives and not any(token.word.isalpha() for token in tokens[1:]):
        raise ValueError(f"{text!r} can be read in two ways; write it as YYYY-MM-DD, or as 1997..2007")
    return resolved and resolved.period
