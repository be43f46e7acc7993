"""Guards for relative and counted phrases."""

from tkg.language.times.guards.context import OWNERS, SENTENCE_MARKS, Tokens, is_capitalised, is_name_word, no_noun_at
from tkg.language.times.lexicon import NEIGHBOURS, touches, word_at

_LASTING = NEIGHBOURS["lasting"] | NEIGHBOURS["offices"] | NEIGHBOURS["reigning"]


def ends_phrase(tokens: Tokens, first: int, stop: int) -> bool:
    return no_noun_at(tokens, stop)


def is_unowned(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "his last year", "her 30s" and "the last day of school"."""
    before = word_at(tokens, first - 1)
    if before in OWNERS or before in NEIGHBOURS["habitual"]:
        return False
    if before == "s" and word_at(tokens, first - 2) == "'" and is_name_word(tokens, first - 3):
        return False
    has_article = tokens[first].word == "the" or before == "the"
    after = word_at(tokens, stop)
    if tokens[first].word == "following" and after == "'":
        return False
    if len(after) == 4 and after.isdecimal():  # the year says which March "last March 2020" is
        return False
    return not (has_article and (after in ("of", "as") or (after, word_at(tokens, stop + 1)) == ("in", "office")))


def takes_no_object(tokens: Tokens, first: int, stop: int) -> bool:
    """False when more follows, as in "two years before the war"."""
    after = word_at(tokens, stop)
    if tokens[stop - 1].word in ("before", "after", "prior", "on", "in"):
        return not after.isalnum() or after in NEIGHBOURS["after_shifts"]
    return after != "than"


def is_starting_point(tokens: Tokens, first: int, stop: int) -> bool:
    """ "PM from 2015" starts then; "a diary from 2015" and "figures from March" do not."""
    before = word_at(tokens, first - 1)
    if before in SENTENCE_MARKS:
        return True
    is_plural = before.endswith("s") and before != "was" and not is_capitalised(tokens, first - 1)
    if is_plural or before in NEIGHBOURS["dated_things"] or not is_unmoved(tokens, first, stop):
        return False
    return any(token.word in _LASTING for token in tokens[max(first - 12, 0) : first])


def ends_clause(tokens: Tokens, first: int, stop: int) -> bool:
    return not word_at(tokens, stop).isalnum()


def is_part(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "due to end in August" and "the end of the day"."""
    index = first + (tokens[first].word == "the")
    if tokens[index].word in NEIGHBOURS["edges"] and tokens[index + 1].word not in ("of", "-"):
        return False
    return tokens[stop - 1].word != "day" or tokens[stop - 2].word != "the"


def is_near_unit(tokens: Tokens, first: int, stop: int) -> bool:
    """ "Last year", but not "his last year", "past years" or "the last day of term"."""
    return not tokens[stop - 1].word.endswith("s") and is_near_name(tokens, first, stop)


def is_near_name(tokens: Tokens, first: int, stop: int) -> bool:
    return is_unowned(tokens, first, stop) and not _leans(tokens, first)


def is_adjacent(tokens: Tokens, first: int, stop: int) -> bool:
    return not tokens[stop - 1].word.endswith("s") and is_unowned(tokens, first, stop) and _leans(tokens, first)


def _leans(tokens: Tokens, first: int) -> bool:
    """ "The next year" follows an earlier time, but "next year" and "over the next year" follow today."""
    if tokens[first].word != "the":
        return tokens[first].word == "preceding"
    if tokens[first + 1].word == "next":
        return word_at(tokens, first - 1) not in ("over", "within", "in", "for", "during", "on")
    return tokens[first + 1].word in NEIGHBOURS["leaning"]


def is_current_unit(tokens: Tokens, first: int, stop: int) -> bool:
    return not tokens[stop - 1].word.endswith("s") and word_at(tokens, stop) not in ("of", "before", "after")


def is_same_unit(tokens: Tokens, first: int, stop: int) -> bool:
    return not tokens[stop - 1].word.endswith("s") and word_at(tokens, stop) not in ("as", "that")


def is_counted(tokens: Tokens, first: int, stop: int) -> bool:
    """ "Two years back", but not "two years back to back"."""
    return tokens[stop - 1].word != "back" or word_at(tokens, stop) not in ("to", "-")


def is_delay(tokens: Tokens, first: int, stop: int) -> bool:
    """ "In two weeks", but not "twice in two weeks", "the worst in ten years" or "within a week of the vote"."""
    nearby = [token.word for token in tokens[max(first - 5, 0) : first]]
    if not NEIGHBOURS["before_durations"].isdisjoint(nearby) or any(_is_superlative(word) for word in nearby):
        return False
    return word_at(tokens, stop) not in ("of", "after", "before", "ago", "as") and tokens[stop - 2].word != "-"


def is_jump(tokens: Tokens, first: int, stop: int) -> bool:
    return word_at(tokens, stop) not in ("ago", "from", "later", "before", "after", "earlier")


def counts_weeks(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "twice a week on Tuesday" and "it turned two weeks yesterday"."""
    before = word_at(tokens, first - 1)
    is_age = tokens[stop - 1].word == "yesterday" and tokens[stop - 2].word != "ago"
    return before not in NEIGHBOURS["before_durations"] and before != "for" and not is_age


def is_week_later(tokens: Tokens, first: int, stop: int) -> bool:
    """ "Tuesday week", but not "Tuesday week 3" or "Monday, week in week out"."""
    return tokens[stop - 1].word in ("week", "fortnight") and word_at(tokens, stop) in ("", ".", ",", "?", "!", "at")


def is_not_hyphenated(tokens: Tokens, first: int, stop: int) -> bool:
    """False for the "up to" of "move the stand-up to Friday"."""
    return not (word_at(tokens, first - 1) == "-" and touches(tokens, first) and touches(tokens, first - 1))


def is_period(tokens: Tokens, first: int, stop: int) -> bool:
    """ "In the year to March", but not "change the month to March"."""
    return word_at(tokens, first - 1) in ("in", "for", "over", "during")


def is_uncounted(tokens: Tokens, first: int, stop: int) -> bool:
    """ "The day after Christmas", but not "days after Christmas"."""
    return not tokens[first + (tokens[first].word == "the")].word.endswith("s")


def is_left_open(tokens: Tokens, first: int, stop: int) -> bool:
    """(2015-)"""
    return word_at(tokens, stop) == ")"


def is_for_the_unit(tokens: Tokens, first: int, stop: int) -> bool:
    """ "Away for the day"."""
    return (
        word_at(tokens, first - 1) == "for"
        and tokens[stop - 1].word in ("day", "week")
        and ends_clause(tokens, first, stop)
    )


def _is_superlative(word: str) -> bool:
    return len(word) > 5 and word.endswith("est") and word not in NEIGHBOURS["not_superlatives"]


def ends_sentence(tokens: Tokens, first: int, stop: int) -> bool:
    return word_at(tokens, stop) in ("", ".", "?", "!", ")", "\n") and not touches(tokens, stop + 1)


def is_unmoved(tokens: Tokens, first: int, stop: int) -> bool:
    """ "Moved from Tuesday to Thursday" names two days, and not those between."""
    start = first - (word_at(tokens, first - 1) == "from")
    nearby = [token.word for token in tokens[max(start - 3, 0) : start]]
    return tokens[start].word != "from" or "to" in nearby or NEIGHBOURS["moves"].isdisjoint(nearby)
