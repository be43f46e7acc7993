"""Guards that tell months, weekdays and seasons from people, titles and verbs."""

from tkg.language.times.guards.context import (
    CUES,
    FUNCTION_WORDS,
    OWNERS,
    SENTENCE_MARKS,
    WEAK_CUES,
    Tokens,
    is_capitalised,
    is_mid_sentence_name,
    is_name_word,
    measure_at,
    no_noun_at,
)
from tkg.language.times.lexicon import NEIGHBOURS, touches, word_at


def is_month(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "Theresa May" and "you may", even beside a number."""
    token = tokens[first]
    if token.word not in NEIGHBOURS["doubtful_months"]:
        return True
    before, after = word_at(tokens, first - 1), word_at(tokens, stop)
    if before in NEIGHBOURS["before_surnames"] or (before == "." and word_at(tokens, first - 2) in ("mr", "mrs", "ms")):
        return False
    if token.text not in ("may", "march", "mar"):
        return True
    if before in NEIGHBOURS["subjects"]:
        return False
    return before in CUES or not after.isalpha() or after in NEIGHBOURS["after_lower_case_months"]


def is_abbreviated(tokens: Tokens, first: int, stop: int) -> bool:
    """Whether the full stop in "Oct. 2" belongs to the name, and does not end a sentence."""
    after = word_at(tokens, stop)
    word = tokens[first].word
    is_short = word == "thurs" or (len(word) <= 4 and word not in ("may", "june", "july"))
    if not after or not is_month(tokens, first, first + 1):
        return False
    if after.isdecimal():
        return is_short or (no_noun_at(tokens, stop + 1) and word_at(tokens, stop + 1) != ".")
    return is_short and (not is_name_word(tokens, stop) or len(after) == 3) and after != "the"


def is_lone_name(tokens: Tokens, first: int, stop: int) -> bool:
    """Whether a month, weekday, season or holiday with no number beside it is a time."""
    word, before = tokens[first].word, word_at(tokens, first - 1)
    if word_at(tokens, stop) in NEIGHBOURS["after_names"] and is_capitalised(tokens, stop):
        return False
    if before in NEIGHBOURS["habitual"] or (before in NEIGHBOURS["before_names"] and is_capitalised(tokens, first - 1)):
        return False
    if word_at(tokens, stop) in NEIGHBOURS["seasonal_things"] or (before, tokens[stop - 1].word) == ("in", "day"):
        return False
    is_acronym = len(word) == 3 and tokens[first].text.isupper() and not no_noun_at(tokens, stop)
    if is_acronym or word in NEIGHBOURS["doubtful_months"] or word in NEIGHBOURS["doubtful_names"]:
        return _is_cued_name(tokens, first, stop)
    return True


def _is_cued_name(tokens: Tokens, first: int, stop: int) -> bool:
    word, before = tokens[first].word, word_at(tokens, first - 1)
    if word_at(tokens, stop) == "'" and word_at(tokens, stop + 1) == "s":
        return False
    if before == "-" or (before == "the" and no_noun_at(tokens, stop) and word != "sun"):
        before = word_at(tokens, first - 2)
    if before in CUES or (before == "of" and word_at(tokens, first - 2) in NEIGHBOURS["parts"]):
        return word != "sun" and not (is_name_word(tokens, stop) and before not in ("in", "since", "during"))
    if word == "may" or (tokens[first].text == "march" and before == "to" and word_at(tokens, stop).isalpha()):
        return False
    if before in WEAK_CUES or before == "on":
        return no_noun_at(tokens, stop) and (word != "sun" or tokens[first].text == "Sun")
    is_whole_text = first == 0 and len(tokens) - stop <= 1 and not word_at(tokens, stop).isalnum()
    if word not in NEIGHBOURS["doubtful_months"] or word == "jan":
        return False
    ends_clause = word_at(tokens, stop) in ("", ".", "?", "!")
    return is_whole_text or (ends_clause and before in NEIGHBOURS["before_lone_times"])


def is_lone_season(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "the fall of Rome", "the Arab Spring" and "prices fall"."""
    before = word_at(tokens, first - 1)
    name = tokens[stop - 1].word
    if before in NEIGHBOURS["habitual"] or is_name_word(tokens, stop) or word_at(tokens, stop) == "of":
        return False
    if name in ("fall", "spring"):
        cued = before in CUES or before in ("over", "for", "by", "of")
        return cued and (no_noun_at(tokens, stop) or before in CUES) and (name, before) != ("fall", "after")
    return not is_mid_sentence_name(tokens, first - 1) and (no_noun_at(tokens, stop) or before in CUES)


def is_day_first(tokens: Tokens, first: int, stop: int) -> bool:
    """ "One" and "first" are days only with "of": "one March morning", "the first May government"."""
    words = [token.word for token in tokens[first:stop] if token.word != "the"]
    if "." in words and words.index(".") == 2 and words[0].isdecimal():  # "came 2nd. May was third"
        return word_at(tokens, stop).isdecimal() or tokens[stop - 1].word == "."
    return words[0].isdecimal() or "of" in words or (words[0] != "one" and is_day_second(tokens, first, stop))


def is_day_second(tokens: Tokens, first: int, stop: int) -> bool:
    """ "May 1" and "May first", but not "in May one minister left" or "in May the first case"."""
    if tokens[first + 1].word == "-" and not touches(tokens, first + 1):
        return False
    is_spelt = not any(token.word.isdecimal() for token in tokens[first:stop])
    if is_spelt or tokens[first + 1].word == "the":
        after = word_at(tokens, stop)
        return no_noun_at(tokens, stop) or after.isdecimal() or after in NEIGHBOURS["after_lower_case_months"]
    return True


def is_in_year(tokens: Tokens, first: int, stop: int) -> bool:
    """ "From April in 2016", but not "who followed May in 2019?"."""
    if tokens[first].word not in NEIGHBOURS["doubtful_months"] or tokens[first + 1].word != "in":
        return True
    before = word_at(tokens, first - 1)
    return before in WEAK_CUES and before not in ("before", "after", "by", "of", "for")


def is_year_first(tokens: Tokens, first: int, stop: int) -> bool:
    """ "2016 Q3", but not the middle of "May 2016, June 2017" or "in 2016, May became"."""
    after = word_at(tokens, stop + (word_at(tokens, stop) == ","))
    if after.isdecimal() and len(after) == 4:
        return False
    ends_in_name = tokens[stop - 1].word.isalpha() and tokens[stop - 1].word not in ("quarter", "st", "nd", "rd", "th")
    return not ends_in_name or (tokens[first + 1].word != "," and no_noun_at(tokens, stop))


def has_date(tokens: Tokens, first: int, stop: int) -> bool:
    """A weekday joins a written date, but not "tomorrow" or "three weeks after"."""
    words = {token.word for token in tokens[first:stop]}
    return (
        stop - first > 2
        and not measure_at(tokens, stop)
        and words.isdisjoint(("ago", "from", "after", "before", "later"))
    )


def is_day_after_weekday(tokens: Tokens, first: int, stop: int) -> bool:
    """ "Friday the 13th" and "Friday 13", but not "on Friday 13 ships sank" or "Friday 9 to 5"."""
    after = word_at(tokens, stop)
    if tokens[stop - 1].word.isdecimal():
        return no_noun_at(tokens, stop) and after not in ("to", "-", ":", "of") and tokens[stop - 2].word != ","
    is_written_ordinal = tokens[stop - 2].word.isdecimal()
    has_article = "the" in (tokens[first + 1].word, word_at(tokens, first + 2))
    return (is_written_ordinal or has_article) and no_noun_at(tokens, stop) and after != "of"


def is_same_name(tokens: Tokens, first: int, stop: int) -> bool:
    """ "That March", but not "he said that May was" or "that Friday's vote"."""
    if tokens[stop - 1].word.isdecimal():
        return False
    before = word_at(tokens, first - 1)
    if tokens[stop - 1].word in NEIGHBOURS["doubtful_months"] and before.isalpha() and before not in FUNCTION_WORDS:
        return word_at(tokens, stop) in ("", ".", ",", "?", "!") or tokens[stop - 1].word != "may"
    return word_at(tokens, stop) not in ("'", "is", "was", "will") and not word_at(tokens, stop).isdecimal()


def is_lone_weekend(tokens: Tokens, first: int, stop: int) -> bool:
    before = word_at(tokens, first - 1)
    if before in NEIGHBOURS["habitual"] or before in OWNERS or word_at(tokens, stop) == "of":
        return False
    return no_noun_at(tokens, stop) and (tokens[first].word == "the" or before in FUNCTION_WORDS or before == "")


def is_present(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "USA Today", "now that", an opening "Now," and "at the moment when"."""
    after = word_at(tokens, stop)
    if is_capitalised(tokens, first) and word_at(tokens, first - 1) in NEIGHBOURS["before_names"]:
        return False
    if after in NEIGHBOURS["after_names"] and is_capitalised(tokens, stop):
        return False
    if tokens[first].word == "now" and after == "," and word_at(tokens, first - 1) in SENTENCE_MARKS:
        return False
    if tokens[stop - 1].word in ("moment", "present", "time"):
        return after not in ("of", "when", "that") and (tokens[first].word != "the" or no_noun_at(tokens, stop))
    return tokens[stop - 1].word != "now" or not (after == "that" or (after == "-" and touches(tokens, stop + 1)))
