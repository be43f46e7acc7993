"""Guards that tell a time from a name, a verb or a quantity by the words around it."""

from collections.abc import Sequence

from tkg.language.times.lexicon import NEIGHBOURS, touches, word_at
from tkg.language.tokens import Token

_CUES = NEIGHBOURS["cues"]
_WEAK_CUES = NEIGHBOURS["weak_cues"] | _CUES
_FUNCTION_WORDS = NEIGHBOURS["function_words"] | _WEAK_CUES
_MEASURES = NEIGHBOURS["measures"]
_COUNTED = NEIGHBOURS["counted"]
_LABELS = NEIGHBOURS["labels"]
_OWNERS = NEIGHBOURS["owners"]
_NUMBER_JOINERS = frozenset("-/.:,")
_SIGNS = frozenset("$£€¥₹#№+@=_\\")
_SENTENCE_MARKS = frozenset({"", ".", "?", "!", ":", "\n", '"', "*", "-", "("})
_LAST_UNCUED_YEAR, _LAST_LONE_YEAR = 2039, 2200

Tokens = Sequence[Token]


def _is_capitalised(tokens: Tokens, index: int) -> bool:
    return 0 <= index < len(tokens) and tokens[index].text[0].isupper()


def _is_name_word(tokens: Tokens, index: int) -> bool:
    return _is_capitalised(tokens, index) and tokens[index].word not in _FUNCTION_WORDS


def _is_mid_sentence_name(tokens: Tokens, index: int) -> bool:
    return _is_name_word(tokens, index) and word_at(tokens, index - 1) not in _SENTENCE_MARKS


def _ends_phrase(tokens: Tokens, stop: int) -> bool:
    """Whether no noun can follow, as one does in "the 47th Parliament"."""
    following = word_at(tokens, stop)
    if following in ("-", "'") and touches(tokens, stop) and touches(tokens, stop + 1):
        return not tokens[stop + 1].word.isalpha()
    return not following.isalnum() or following in _FUNCTION_WORDS


def _is_measured(tokens: Tokens, stop: int) -> bool:
    following = word_at(tokens, stop)
    if following == "-" and touches(tokens, stop):
        following = word_at(tokens, stop + 1)
    return following in _MEASURES


def stands_apart(tokens: Tokens, first: int, stop: int) -> bool:
    """False for a piece of a longer number, code or address: 555-2019, $1999, A2000, 3.2015."""
    if touches(tokens, first):
        before = tokens[first - 1].word
        if before.isalnum() or before in _SIGNS:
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
    return not (_is_measured(tokens, stop) or word_at(tokens, stop) in _COUNTED)


def is_year(tokens: Tokens, first: int, stop: int) -> bool:
    """Whether a number that could be a year is one, with no month beside it."""
    before, after = word_at(tokens, first - 1), word_at(tokens, stop)
    number = int(tokens[first].word) if tokens[first].word.isdecimal() else 0
    if number > _LAST_LONE_YEAR or _is_measured(tokens, stop):
        return False
    if before in _CUES:
        return not (after in _COUNTED and number % 100 == 0 and number != 2000)
    if before in _LABELS or before in _SIGNS or (before in (".", ":", "-") and word_at(tokens, first - 2) in _LABELS):
        return False
    if _is_other_number(before) or _is_other_number(after) or (after in _COUNTED and before != "the"):
        return False
    if before == ")" and word_at(tokens, first - 2).isdecimal() and len(tokens[first - 2].word) == 3:
        return False
    if _ends_phrase(tokens, stop) and before in _WEAK_CUES:
        return True
    if number > _LAST_UNCUED_YEAR or 0 < number < 1500:
        return number < 1500 and before in ("the", "(", "") and not after.endswith("s")
    if before == "the" or before in _OWNERS:
        return True
    if (
        _is_mid_sentence_name(tokens, first - 1)
        and after.isalpha()
        and tokens[first - 1].word not in NEIGHBOURS["offices"]
    ):
        return after in ("to", "until", "and", "who")
    return not (
        after.endswith("s") and tokens[stop].text.islower() and after not in _FUNCTION_WORDS and number % 50 == 0
    )


def _is_other_number(word: str) -> bool:
    return word.isdecimal() and len(word) > 2 and not (len(word) == 4 and "1500" <= word <= "2100")


def is_year_in_words(tokens: Tokens, first: int, stop: int) -> bool:
    """ "Two thousand" is a quantity unless a preposition makes it a year."""
    if tokens[stop - 1].word in ("thousand", "hundred"):
        return word_at(tokens, first - 1) in _CUES and _ends_phrase(tokens, stop)
    return _ends_phrase(tokens, stop) or (word_at(tokens, first - 1) in _CUES and is_unmeasured(tokens, first, stop))


def is_early_year(tokens: Tokens, first: int, stop: int) -> bool:
    """ "In 987", but not "in 100 days" or "one in 500"."""
    if word_at(tokens, first - 1) not in NEIGHBOURS["early_year_cues"] or word_at(tokens, stop) in ("of", "to"):
        return False
    return _ends_phrase(tokens, stop) and word_at(tokens, first - 2) not in ("one", "1")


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
    return before in _CUES or not after.isalpha() or after in NEIGHBOURS["after_lower_case_months"]


def is_lone_name(tokens: Tokens, first: int, stop: int) -> bool:
    """Whether a month, weekday, season or holiday with no number beside it is a time."""
    word, before = tokens[first].word, word_at(tokens, first - 1)
    if word_at(tokens, stop) in NEIGHBOURS["after_names"] and _is_capitalised(tokens, stop):
        return False
    if before in NEIGHBOURS["habitual"] or (
        before in NEIGHBOURS["before_names"] and _is_capitalised(tokens, first - 1)
    ):
        return False
    if word in NEIGHBOURS["doubtful_months"] or word in NEIGHBOURS["doubtful_names"]:
        return _is_cued_name(tokens, first, stop)
    return True


def _is_cued_name(tokens: Tokens, first: int, stop: int) -> bool:
    word, before = tokens[first].word, word_at(tokens, first - 1)
    if word_at(tokens, stop) == "'" and word_at(tokens, stop + 1) == "s":
        return False
    if before == "-":
        before = word_at(tokens, first - 2)
    if before in _CUES or (before == "of" and word_at(tokens, first - 2) in NEIGHBOURS["parts"]):
        return word != "sun" and not (_is_name_word(tokens, stop) and before not in ("in", "since", "during"))
    if word == "may":
        return False
    if before in _WEAK_CUES or before == "on":
        return _ends_phrase(tokens, stop) and (word != "sun" or tokens[first].text == "Sun")
    is_whole_text = first == 0 and len(tokens) - stop <= 1 and not word_at(tokens, stop).isalnum()
    if word not in NEIGHBOURS["doubtful_months"] or word == "jan":
        return False
    ends_clause = word_at(tokens, stop) in ("", ".", "?", "!")
    return is_whole_text or (ends_clause and before in NEIGHBOURS["before_lone_times"])


def is_lone_season(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "the fall of Rome", "the Arab Spring" and "prices fall"."""
    before = word_at(tokens, first - 1)
    name = tokens[stop - 1].word
    if before in NEIGHBOURS["habitual"] or _is_name_word(tokens, stop) or word_at(tokens, stop) == "of":
        return False
    if name in ("fall", "spring"):
        cued = before in _CUES or before in ("over", "for", "by", "of")
        return cued and (_ends_phrase(tokens, stop) or before in _CUES) and (name, before) != ("fall", "after")
    return not _is_mid_sentence_name(tokens, first - 1) and (_ends_phrase(tokens, stop) or before in _CUES)


def is_lone_day(tokens: Tokens, first: int, stop: int) -> bool:
    """ "On the 15th", but not "the 15th president", "who was the second?" or "Henry the 8th"."""
    before, after = word_at(tokens, first - 1), word_at(tokens, stop)
    if not _ends_phrase(tokens, stop) or after in ("of", "one", "%"):
        return False
    if before in NEIGHBOURS["day_cues"]:
        is_ordinal = not tokens[stop - 1].word.isdecimal()
        return is_ordinal or tokens[first].word == "the" or (before == "on" and after in ("", ".", "?", "!"))
    is_written_ordinal = stop - first == 3 and tokens[first + 1].word.isdecimal()
    return is_written_ordinal and before in NEIGHBOURS["before_lone_times"]


def ends_phrase(tokens: Tokens, first: int, stop: int) -> bool:
    return _ends_phrase(tokens, stop)


def is_slashed_day(tokens: Tokens, first: int, stop: int) -> bool:
    """4/22, but not 24/7, "3/4 of them" or "rated 9/10"."""
    before, after = word_at(tokens, first - 1), word_at(tokens, stop)
    written = "".join(token.word for token in tokens[first:stop])
    if written in ("24/7", "9/11") or after == "of" or before in NEIGHBOURS["before_scores"] or before in _LABELS:
        return False
    if not is_unmeasured(tokens, first, stop):
        return False
    is_fraction = written in ("1/2", "1/3", "2/3", "1/4", "3/4", "1/1") or written.endswith(("/5", "/10"))
    return before in NEIGHBOURS["day_cues"] or before in ("to", "-", "and") or not is_fraction


def is_cued_day(tokens: Tokens, first: int, stop: int) -> bool:
    """4-22 and 4.22 are scores and decimals unless a word such as "on" comes first."""
    before = word_at(tokens, first - 1)
    return before in NEIGHBOURS["numeric_day_cues"] and _ends_phrase(tokens, stop) and not _is_measured(tokens, stop)


def is_unlabelled(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "version 3.10.12" and "ticket 2019-04"."""
    before = word_at(tokens, first - 1)
    return before not in _LABELS and before not in _SIGNS and not _is_measured(tokens, stop)


def is_unowned(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "his last year", "her 30s" and "the last day of school"."""
    before = word_at(tokens, first - 1)
    if before in _OWNERS or before in NEIGHBOURS["habitual"]:
        return False
    if before == "s" and word_at(tokens, first - 2) == "'" and _is_name_word(tokens, first - 3):
        return False
    has_article = tokens[first].word == "the" or before == "the"
    after = word_at(tokens, stop)
    return not (has_article and (after in ("of", "as") or (after, word_at(tokens, stop + 1)) == ("in", "office")))


def takes_no_object(tokens: Tokens, first: int, stop: int) -> bool:
    """False when more follows, as in "two years before the war"."""
    after = word_at(tokens, stop)
    if tokens[stop - 1].word in ("before", "after", "prior", "on", "in"):
        return not after.isalnum() or after in NEIGHBOURS["after_shifts"]
    return after != "than"


def is_present(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "USA Today", "now that" and "at the moment when"."""
    after = word_at(tokens, stop)
    if _is_capitalised(tokens, first) and word_at(tokens, first - 1) in NEIGHBOURS["before_names"]:
        return False
    if after in NEIGHBOURS["after_names"] and _is_capitalised(tokens, stop):
        return False
    if tokens[stop - 1].word in ("moment", "present", "time"):
        return after not in ("of", "when", "that") and (tokens[first].word != "the" or _ends_phrase(tokens, stop))
    return tokens[stop - 1].word != "now" or not (after == "that" or (after == "-" and touches(tokens, stop + 1)))


def is_starting_point(tokens: Tokens, first: int, stop: int) -> bool:
    """ "PM from 2015" starts then; "a photo from 2015" does not."""
    return word_at(tokens, first - 1) not in NEIGHBOURS["dated_things"]


def is_abbreviated(tokens: Tokens, first: int, stop: int) -> bool:
    """Whether the full stop in "Oct. 2" belongs to the name, and does not end a sentence."""
    after = word_at(tokens, stop)
    is_short = len(tokens[first].word) <= 4 and tokens[first].word not in ("may", "june", "july")
    if not after or not is_month(tokens, first, first + 1):
        return False
    if after.isdecimal():
        return is_short or (_ends_phrase(tokens, stop + 1) and word_at(tokens, stop + 1) != ".")
    return is_short and (not _is_name_word(tokens, stop) or len(after) == 3) and after != "the"


def is_unmeasured_year(tokens: Tokens, first: int, stop: int) -> bool:
    return not _is_measured(tokens, stop)


def is_clipped_year(tokens: Tokens, first: int, stop: int) -> bool:
    """'99, but not the quoted '99' or the height 5'11."""
    return touches(tokens, first + 1) and word_at(tokens, stop) not in ("'", '"') and is_unmeasured(tokens, first, stop)


def is_one_word(tokens: Tokens, first: int, stop: int) -> bool:
    return all(touches(tokens, index) for index in range(first + 1, stop))


def is_lone_share(tokens: Tokens, first: int, stop: int) -> bool:
    """ "In Q3", but not the heading "Q3:", "an Audi Q3", "2h" or a match's second half."""
    before, last = word_at(tokens, first - 1), tokens[stop - 1].word
    if last in ("half", "h") or word_at(tokens, stop) == "of" or _is_mid_sentence_name(tokens, first - 1):
        return False
    return before not in _SENTENCE_MARKS or word_at(tokens, stop) not in (":", ".", ")", "-", "\n")


def is_numbered_week(tokens: Tokens, first: int, stop: int) -> bool:
    return word_at(tokens, stop) != "of" and is_unmeasured(tokens, first, stop)


def is_day_first(tokens: Tokens, first: int, stop: int) -> bool:
    """ "One" and "first" are days only with "of": "one March morning", "the first May government"."""
    words = [token.word for token in tokens[first:stop] if token.word != "the"]
    return words[0].isdecimal() or "of" in words or (words[0] != "one" and not word_at(tokens, stop).isalpha())


def is_joined_alike(tokens: Tokens, first: int, stop: int) -> bool:
    """3-May-19 has a year, and May 3-19 has not."""
    return stop - first == 5 and tokens[first + 1].word == tokens[first + 3].word


def is_year_first(tokens: Tokens, first: int, stop: int) -> bool:
    """ "2016 Q3", but not the middle of "May 2016, June 2017" or "in 2016, May became"."""
    after = word_at(tokens, stop + (word_at(tokens, stop) == ","))
    if after.isdecimal() and len(after) == 4:
        return False
    ends_in_name = tokens[stop - 1].word.isalpha() and tokens[stop - 1].word not in ("quarter", "st", "nd", "rd", "th")
    return not ends_in_name or (tokens[first + 1].word != "," and _ends_phrase(tokens, stop))


def has_date(tokens: Tokens, first: int, stop: int) -> bool:
    """A weekday joins a written date, but not "tomorrow"."""
    return any(token.word.isdecimal() for token in tokens[first:stop]) or stop - first > 3


def is_day_after_weekday(tokens: Tokens, first: int, stop: int) -> bool:
    """ "Friday the 13th" and "Friday 13", but not "on Friday 13 ships sank" or "Friday 9 to 5"."""
    after = word_at(tokens, stop)
    if tokens[stop - 1].word.isdecimal():
        return _ends_phrase(tokens, stop) and after not in ("to", "-", ":", "of") and tokens[stop - 2].word != ","
    is_written_ordinal = tokens[stop - 2].word.isdecimal()
    has_article = "the" in (tokens[first + 1].word, word_at(tokens, first + 2))
    return (is_written_ordinal or has_article) and _ends_phrase(tokens, stop) and after != "of"


def is_decade(tokens: Tokens, first: int, stop: int) -> bool:
    """ "The 80s", but not "in her 80s", "a 30s timeout" or "1000s of fans"."""
    word, after = tokens[first].word, word_at(tokens, stop)
    if len(word) == 4 and word.isdecimal():
        return word != "1000" and not (after == "of" and word == "2000")
    index = first - 1
    while word_at(tokens, index) in ("-", "early", "mid", "late", "to") and first - index < 6:
        index -= 1
    before = word_at(tokens, index)
    if before in _OWNERS or after == "of" or before in ("low", "high", "upper"):
        return False
    if before == "the" or index < first - 1:
        return True
    return len(word) != 3 and word != "tens" and (word >= "50" or "'" in (after, word_at(tokens, first + 1)))


def is_century(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "20th Century Fox" and a batsman's "his second century"."""
    is_studio = _is_capitalised(tokens, stop - 1) and word_at(tokens, stop) in NEIGHBOURS["after_names"]
    return not is_studio and word_at(tokens, first - 1) not in _OWNERS


def is_decimal_month(tokens: Tokens, first: int, stop: int) -> bool:
    """2015.3 is a month where a time is expected, and otherwise a number."""
    before = word_at(tokens, first - 1)
    return (before in _CUES or before in NEIGHBOURS["before_lone_times"]) and _ends_phrase(tokens, stop)


def ends_clause(tokens: Tokens, first: int, stop: int) -> bool:
    return not word_at(tokens, stop).isalnum()


def is_part(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "the late May government" and "the end of the day"."""
    return tokens[stop - 1].word != "day" or tokens[stop - 2].word != "the"


def is_near_unit(tokens: Tokens, first: int, stop: int) -> bool:
    """ "Last year", but not "his last year", "recent years" or "the last day of term"."""
    return not tokens[stop - 1].word.endswith("s") and is_unowned(tokens, first, stop)


def is_current_unit(tokens: Tokens, first: int, stop: int) -> bool:
    return not tokens[stop - 1].word.endswith("s") and word_at(tokens, stop) not in ("of", "before", "after")


def is_same_unit(tokens: Tokens, first: int, stop: int) -> bool:
    return not tokens[stop - 1].word.endswith("s") and word_at(tokens, stop) not in ("as", "that")


def is_same_name(tokens: Tokens, first: int, stop: int) -> bool:
    """ "That March", but not "he said that May was" or "that Friday's vote"."""
    if tokens[stop - 1].word.isdecimal():
        return False
    before = word_at(tokens, first - 1)
    if tokens[stop - 1].word in NEIGHBOURS["doubtful_months"] and before.isalpha() and before not in _FUNCTION_WORDS:
        return word_at(tokens, stop) in ("", ".", ",", "?", "!") or tokens[stop - 1].word != "may"
    return word_at(tokens, stop) not in ("'", "is", "was", "will") and not word_at(tokens, stop).isdecimal()


def is_lone_weekend(tokens: Tokens, first: int, stop: int) -> bool:
    before = word_at(tokens, first - 1)
    if before in NEIGHBOURS["habitual"] or before in _OWNERS or word_at(tokens, stop) == "of":
        return False
    return _ends_phrase(tokens, stop) and (tokens[first].word == "the" or before in _FUNCTION_WORDS or before == "")


def is_counted(tokens: Tokens, first: int, stop: int) -> bool:
    """ "Two years back", but not "two years back to back"."""
    return tokens[stop - 1].word != "back" or word_at(tokens, stop) not in ("to", "-")


def is_delay(tokens: Tokens, first: int, stop: int) -> bool:
    """ "In two weeks", but not "twice in two weeks", "the worst in ten years" or "within a week of the vote"."""
    before = word_at(tokens, first - 1)
    if before in NEIGHBOURS["before_durations"] or before.endswith("est"):
        return False
    return word_at(tokens, stop) not in ("of", "after", "before", "ago", "as") and tokens[stop - 2].word != "-"


def is_jump(tokens: Tokens, first: int, stop: int) -> bool:
    return word_at(tokens, stop) not in ("ago", "from", "later", "before", "after", "earlier")


def is_weeks_ahead(tokens: Tokens, first: int, stop: int) -> bool:
    """False for "twice a week on Tuesday"."""
    return word_at(tokens, first - 1) not in (*NEIGHBOURS["before_durations"], "for")


def is_uncounted(tokens: Tokens, first: int, stop: int) -> bool:
    """ "The day after Christmas", but not "days after Christmas"."""
    return not tokens[first + (tokens[first].word == "the")].word.endswith("s")


def is_closing_day(tokens: Tokens, first: int, stop: int) -> bool:
    return _ends_phrase(tokens, stop) and word_at(tokens, stop) != ":"


def is_range_of_years(tokens: Tokens, first: int, stop: int) -> bool:
    return is_unlabelled(tokens, first, stop) and word_at(tokens, stop) not in _COUNTED


def is_clipped_range(tokens: Tokens, first: int, stop: int) -> bool:
    """1997-98, but not "rose in 1997 to 98"."""
    return is_range_of_years(tokens, first, stop) and (
        tokens[first + 1].word != "to" or word_at(tokens, first - 1) == "from"
    )


def is_range_of_early_years(tokens: Tokens, first: int, stop: int) -> bool:
    """Three digits are years after a word about reigning: "king from 768 to 814"."""
    nearby = {token.word for token in tokens[max(first - 8, 0) : first]}
    return _ends_phrase(tokens, stop) and not nearby.isdisjoint(NEIGHBOURS["reigning"])


def is_left_open(tokens: Tokens, first: int, stop: int) -> bool:
    """(2015-)"""
    return word_at(tokens, stop) == ")"
