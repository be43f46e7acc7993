from contextlib import suppress
from datetime import date

from hypothesis import given, settings
from hypothesis import strategies as st

from tkg.language.times import TimeContext, find_mentions, find_times, read_period
from tkg.language.times.lexicon import VOCABULARY
from tkg.language.tokens import tokenize
from tkg.model.dates import EARLIEST, LATEST, weekday
from tkg.model.validity import ALWAYS, Validity

quick = settings(max_examples=300, derandomize=True, deadline=None)

NUMBERS = ["0", "1", "12", "31", "99", "987", "2019", "99999", "20190230", "9" * 5000, "٢٠١٩", "²"]
PHRASES = ["the end of", "two years", "later", "ago", "March", "Friday", "next week", "from", "to", "29 Feb", "since"]
pieces = st.sampled_from(sorted(VOCABULARY)) | st.sampled_from(NUMBERS) | st.sampled_from(PHRASES) | st.text(max_size=2)
texts = st.lists(st.tuples(pieces, st.sampled_from([" ", " ", " ", ""])).map("".join), max_size=12).map("".join)
dates = st.dates(date(1000, 1, 1), date(2199, 12, 31))
days = dates.map(date.toordinal)
frames = st.sampled_from([None, ALWAYS, Validity.exactly(730_000, LATEST), Validity(EARLIEST, 5, 9, 400)]) | days.map(
    lambda day: Validity.exactly(day, day + 364)
)


@quick
@given(texts, st.none() | days, frames, st.sampled_from(["past", "present", "future"]))
def test_any_text_gives_ordered_expressions_and_real_periods(text, today, frame, tense):
    tokens = tokenize(text)
    stop = 0
    for expression in find_times(tokens):
        assert stop <= expression.first < expression.stop <= len(tokens)
        stop = expression.stop
        time = expression.resolve(TimeContext(today, frame, tense, frame))
        assert time is None or not any(period.is_empty for period in (time.period, *time.alternatives))
    for offset, words, _ in find_mentions(text, today, frame):
        assert text[offset:].startswith(words)
    with suppress(ValueError):
        assert not read_period(text, today).is_empty


@quick
@given(
    dates, st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%B %d, %Y", "%a, %d %b %Y", "%d.%m.%Y", "%m/%d/%Y", "%d-%b-%Y"])
)
def test_a_written_day_is_read_back(day, spelling):
    ((_, _, time),) = find_mentions(f"It happened on {day.strftime(spelling)}.", None)
    assert time.period == Validity.exactly(day.toordinal(), day.toordinal())


@quick
@given(days, dates)
def test_next_is_in_the_following_week_and_last_is_the_latest(today, named):
    (_, _, following), (_, _, latest) = find_mentions(f"next {named:%A}; last {named:%A}", today)
    assert following.date.first == today - weekday(today) + 7 + named.weekday()
    assert today - 7 <= latest.date.first < today
    assert weekday(latest.date.first) == named.weekday()


def test_a_long_chain_does_not_exhaust_the_stack():
    assert len(find_times(tokenize("the day after " * 2000 + "tomorrow"))) == 1
