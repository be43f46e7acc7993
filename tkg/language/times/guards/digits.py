"""Guards that tell years and days from other numbers."""

from tkg.language.times.guards.context import (
    COUNTED,
    CUES,
    FUNCTION_WORDS,
    LABELS,
    OWNERS,
    SENTENCE_MARKS,
    SIGNS,
    WEAK_CUES,
    Tokens,
    is_capitalised,
    is_mid_sentence_name,
    is_name_word,
    measure_at,
    no_noun_at,
)
from tkg.language.times.lexicon import NEIGHBOURS, VOCABULARY, touches, word_at

_NUMBER_JOINERS = frozenset("-/.:,")
_FIRST_UNCUED_YEAR, _LAST_UNCUED_YEAR, _LAST_LONE_YEAR = 1500, 2039, 2200


def stands_apart(tokens: Tokens, first: int, stop: int) -> bool:
    """False for a piece of a longer number, code or address: 555-2019, $1999, A2000, 3.2015."""
    if touches(tokens, first):
        before = tokens[first - 1].word
        if before.isalnum() or before in SIGNS:
            return False
        joined = before in _NUMBER_JOINERS and touches(tokens, first - 1) and tokens[first].word.isdecimal()
        if joined and _continues_number(before, tokens[first - 2].word, tokens[first].word):
            return False
    if touches(tokens, stop):
        after = tokens[stop].word
        if after.isalnum() or after in ("%", "@", "_", "°"):
            return False
        joined = after in _NUMBER_JOINERS and touches(tokens, stop + 1) and tokens[stop - 1].word.isdecimal()
        if joined and _continues_number(after, tokens[stop + 1].word, tokens[stop - 1].word):
            return False
    return True


def _continues_number(joiner: str, outer: str, inner: str) -> bool:
    is_list_of_years = joiner == "," and len(outer) == len(inner) == 4
    return outer.isdecimal() and not is_list_of_years


def is_unmeasured(tokens: Tokens, first: int, stop: int) -> bool:
    """False for the number in "in May 20 people died" and "June 5 pm"."""
    return not (measure_at(tokens, stop) or word_at(tokens, stop) in COUNTED)


def is_day_number(tokens: Tokens, first: int, stop: int) -> bool:
    return word_at(tokens, first - 1) not in SIGNS and is_unmeasured(tokens, first, stop)


def is_year(tokens: Tokens, first: int, stop: int) -> bool:
    """Whether a number that could be a year is one, with no month beside it."""
    before, after, number = word_at(tokens, first - 1), word_at(tokens, stop), int(tokens[first].word)
    if number > _LAST_LONE_YEAR or measure_at(tokens, stop):
        return False
    if before in CUES:
        return not (after in COUNTED and number % 100 == 0 and number != 2000)
    if _is_amount(tokens, first):
        return False
    if _is_labelled(tokens, first) or _is_in_longer_number(tokens, first, stop) or _is_in_name(tokens, first, stop):
        return False
    if (before in WEAK_CUES or _is_stated(tokens, first, ("year", "it"))) and no_noun_at(tokens, stop):
        return True
    if not _FIRST_UNCUED_YEAR <= number <= _LAST_UNCUED_YEAR:
        return number < _FIRST_UNCUED_YEAR and before in ("the", "(", "") and not after.endswith("s")
    if before == "the" or before in OWNERS:
        return True
    is_plural = after.endswith("s") and tokens[stop].text.islower() and after not in FUNCTION_WORDS
    return after not in COUNTED and not (is_plural and number % 50 == 0)


def _is_amount(tokens: Tokens, first: int) -> bool:
    """A round number in "rose from 1500 to 2000" or "fell to 1800"."""
    start = first - 2 if word_at(tokens, first - 1) == "to" and word_at(tokens, first - 2).endswith("00") else first
    is_change = word_at(tokens, start - 2) in NEIGHBOURS["changes"] and word_at(tokens, start - 1) in (
        "from",
        "to",
        "by",
    )
    return is_change and tokens[first].word.endswith("00") and word_at(tokens, start) != "2000"


def _is_stated(tokens: Tokens, first: int, subjects: tuple[str, ...]) -> bool:
    """ "The year is 1066", "it's 2050"."""
    subject = word_at(tokens, first - 2 - (word_at(tokens, first - 2) == "'"))
    return word_at(tokens, first - 1) in ("is", "was", "s") and subject in subjects


def _is_labelled(tokens: Tokens, first: int) -> bool:
    before = word_at(tokens, first - 1)
    if before == "-" and touches(tokens, first) and touches(tokens, first - 1) and tokens[first - 2].text.isupper():
        return tokens[first - 2].word not in VOCABULARY  # a ticket or a standard: ABC-2019
    return before in LABELS or before in SIGNS or (before in (".", ":") and word_at(tokens, first - 2) in LABELS)


def _is_in_longer_number(tokens: Tokens, first: int, stop: int) -> bool:
    """020 7946 2018, +86 2010-2015, (206) 2010."""
    before, further = word_at(tokens, first - 1), word_at(tokens, first - 2)
    if (before.isdecimal() and further == "+") or (before == ")" and further.isdecimal() and len(further) == 3):
        return True
    return _is_other_number(before) or _is_other_number(word_at(tokens, stop))


def _is_in_name(tokens: Tokens, first: int, stop: int) -> bool:
    """1600 Pennsylvania Avenue, "played for 1860 Munich", "the Dakar 2000 rally"."""
    before, after = word_at(tokens, first - 1), word_at(tokens, stop)
    if is_name_word(tokens, stop):
        is_address = not NEIGHBOURS["streets"].isdisjoint(token.word for token in tokens[stop + 1 : stop + 3])
        if is_address or before in NEIGHBOURS["before_teams"]:
            return True
    if before in NEIGHBOURS["offices"] or not is_mid_sentence_name(tokens, first - 1):
        return False
    return after.isalpha() and after not in ("to", "until", "and", "who")


def _is_other_number(word: str) -> bool:
    return word.isdecimal() and len(word) > 2 and not (len(word) == 4 and "1500" <= word <= "2100")


def is_year_in_words(tokens: Tokens, first: int, stop: int) -> bool:
    """ "Two thousand" is a quantity unless a preposition makes it a year."""
    if tokens[stop - 1].word in ("thousand", "hundred"):
        return word_at(tokens, first - 1) in CUES and no_noun_at(tokens, stop)
    return no_noun_at(tokens, stop) or (word_at(tokens, first - 1) in CUES and is_unmeasured(tokens, first, stop))


def is_early_year(tokens: Tokens, first: int, stop: int) -> bool:
    """ "In 987", but not "in 100 days" or "one in 500"."""
    is_cued = word_at(tokens, first - 1) in NEIGHBOURS["early_year_cues"] or _is_stated(tokens, first, ("year",))
    if not is_cued or word_at(tokens, stop) in ("of", "to"):
        return False
    return no_noun_at(tokens, stop) and word_at(tokens, first - 2) not in ("one", "1")


def is_unmeasured_year(tokens: Tokens, first: int, stop: int) -> bool:
    return not measure_at(tokens, stop)


def is_length(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "in 2020 year", as speakers of some languages put it."""
    return not (stop - first == 2 and len(tokens[first].word) == 4 and is_labelled_after(tokens, first, stop))


def is_labelled_after(tokens: Tokens, first: int, stop: int) -> bool:
    is_year = tokens[first].word.isdecimal() and tokens[stop - 1].word == "year"
    return is_year and word_at(tokens, first - 1) in WEAK_CUES and no_noun_at(tokens, stop)


def is_bare_short_year(tokens: Tokens, first: int, stop: int) -> bool:
    """ "Who was it in 99?" and "back in 03", but not "back in 15" or "one in 50"."""
    digits = tokens[first].word
    is_cued = word_at(tokens, first - 1) in ("in", "since") and word_at(tokens, first - 2) not in ("one", "1")
    return is_cued and (digits[0] == "0" or digits > "60") and word_at(tokens, stop) in ("", "?")


def is_clipped_year(tokens: Tokens, first: int, stop: int) -> bool:
    """'99, but not the quoted '99' or the height 5'11."""
    return touches(tokens, first + 1) and word_at(tokens, stop) not in ("'", '"') and is_unmeasured(tokens, first, stop)


def is_lone_day(tokens: Tokens, first: int, stop: int) -> bool:
    """ "On the 15th", but not "the 15th president", "who was the second?" or "Henry the 8th"."""
    before, after = word_at(tokens, first - 1), word_at(tokens, stop)
    if not no_noun_at(tokens, stop) or after in ("of", "one", "%"):
        return False
    if after in ("and", "or") and word_at(tokens, stop + 1).isdecimal():  # "the 3rd and 4th of May"
        return False
    if tokens[stop - 1].word in ("first", "second", "third") and stop - first <= 2:
        return before == "on" and tokens[first].word == "the"
    if before in NEIGHBOURS["day_cues"]:
        is_ordinal = not tokens[stop - 1].word.isdecimal()
        return is_ordinal or tokens[first].word == "the" or (before == "on" and after in ("", ".", "?", "!"))
    is_written_ordinal = stop - first == 3 and tokens[first + 1].word.isdecimal()
    return is_written_ordinal and before in NEIGHBOURS["before_lone_times"]


def is_slashed_day(tokens: Tokens, first: int, stop: int) -> bool:
    """4/22, but not 24/7, "3/4 of them" or "rated 9/10"."""
    before, after = word_at(tokens, first - 1), word_at(tokens, stop)
    written = "".join(token.word for token in tokens[first:stop])
    if written in ("24/7", "9/11") or after == "of" or before in NEIGHBOURS["before_scores"] or before in LABELS:
        return False
    if not is_unmeasured(tokens, first, stop):
        return False
    is_fraction = written in ("1/2", "1/3", "2/3", "1/4", "3/4", "1/1") or written.endswith(("/5", "/10"))
    return before in NEIGHBOURS["day_cues"] or before in ("to", "-", "and") or not is_fraction


def is_cued_day(tokens: Tokens, first: int, stop: int) -> bool:
    """4-22 and 4.22 are scores and decimals unless a word such as "on" comes first."""
    before = word_at(tokens, first - 1)
    return before in NEIGHBOURS["numeric_day_cues"] and no_noun_at(tokens, stop) and not measure_at(tokens, stop)


def is_unlabelled(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "version 3.10.12" and "ticket 2019-04"."""
    return not _is_labelled(tokens, first) and not measure_at(tokens, stop)


def is_one_word(tokens: Tokens, first: int, stop: int) -> bool:
    return all(touches(tokens, index) for index in range(first + 1, stop))


def is_lone_share(tokens: Tokens, first: int, stop: int) -> bool:
    """ "In Q3", but not the heading "Q3:", "an Audi Q3", "2h" or a match's second half."""
    before, last = word_at(tokens, first - 1), tokens[stop - 1].word
    if tokens[first].word == "h" and before not in WEAK_CUES:  # an HTML heading
        return False
    if last in ("half", "h") or word_at(tokens, stop) == "of" or is_mid_sentence_name(tokens, first - 1):
        return False
    return before not in SENTENCE_MARKS or word_at(tokens, stop) not in (":", ".", ")", "-", "\n")


def is_numbered_week(tokens: Tokens, first: int, stop: int) -> bool:
    return word_at(tokens, stop) != "of" and is_unmeasured(tokens, first, stop)


def is_joined_alike(tokens: Tokens, first: int, stop: int) -> bool:
    """3-May-19 has a year, and May 3-19 has not."""
    return stop - first == 5 and tokens[first + 1].word == tokens[first + 3].word


def is_decade(tokens: Tokens, first: int, stop: int) -> bool:
    """ "The 80s", but not "in her 80s", "a 30s timeout" or "1000s of fans"."""
    word, after = tokens[first].word, word_at(tokens, stop)
    if len(word) == 4 and word.isdecimal():
        return word != "1000" and not (after == "of" and word == "2000")
    index = first - 1
    while word_at(tokens, index) in ("-", "early", "mid", "late", "to") and first - index < 6:
        index -= 1
    before = word_at(tokens, index)
    if before in OWNERS or after == "of" or before in ("low", "high", "upper"):
        return False
    if before == "the" or index < first - 1:
        return True
    return len(word) != 3 and word != "tens" and (word >= "50" or "'" in (after, word_at(tokens, first + 1)))


def is_century(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "20th Century Fox" and a batsman's "his second century"."""
    is_studio = is_capitalised(tokens, stop - 1) and word_at(tokens, stop) in NEIGHBOURS["after_names"]
    return not is_studio and word_at(tokens, first - 1) not in OWNERS


def is_decimal_month(tokens: Tokens, first: int, stop: int) -> bool:
    """2015.3 is a month where a time is expected, and otherwise a number."""
    before = word_at(tokens, first - 1)
    return (before in CUES or before in NEIGHBOURS["before_lone_times"]) and no_noun_at(tokens, stop)


def is_compact_day(tokens: Tokens, first: int, stop: int) -> bool:
    """20190304, unless it is called a number."""
    return is_unmeasured(tokens, first, stop) and LABELS.isdisjoint(t.word for t in tokens[max(first - 3, 0) : first])


def has_digits(tokens: Tokens, first: int, stop: int) -> bool:
    return any(token.word.isdecimal() for token in tokens[first:stop]) and not measure_at(tokens, stop)


def is_range_of_years(tokens: Tokens, first: int, stop: int) -> bool:
    if word_at(tokens, stop) in COUNTED or _is_amount(tokens, first) or _is_in_longer_number(tokens, first, stop):
        return False
    return is_unlabelled(tokens, first, stop)


def is_clipped_range(tokens: Tokens, first: int, stop: int) -> bool:
    """1997-98, but not "rose in 1997 to 98". A long one, such as 1952-98, needs more to show it."""
    if not is_range_of_years(tokens, first, stop) or len(tokens[stop - 1].word) != 2:
        return False
    before = word_at(tokens, first - 1)
    if tokens[first + 1].word == "to":
        return before == "from"
    is_short = (int(tokens[stop - 1].word) - int(tokens[first].word)) % 100 <= 15
    return is_short or before in WEAK_CUES or before == "(" or is_name_word(tokens, first - 1)


def is_range_of_early_years(tokens: Tokens, first: int, stop: int) -> bool:
    """Three digits are years after a word about reigning: "king from 768 to 814"."""
    nearby = {token.word for token in tokens[max(first - 8, 0) : first]}
    return no_noun_at(tokens, stop) and not nearby.isdisjoint(NEIGHBOURS["reigning"])


def is_closing_day(tokens: Tokens, first: int, stop: int) -> bool:
    return no_noun_at(tokens, stop) and word_at(tokens, stop) != ":"


def is_before_a_year(tokens: Tokens, first: int, stop: int) -> bool:
    """ "December, 27 2023"."""
    following = word_at(tokens, stop + (word_at(tokens, stop) == ","))
    return len(following) == 4 and following.isdecimal()
