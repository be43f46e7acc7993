"""What each wording means. Everything is said on Wednesday 12 June 2024."""

import pytest

from tkg.language.times import TimeContext, find_mentions, find_times
from tkg.language.tokens import tokenize
from tkg.model.dates import LATEST, PartialDate, day_number, iso_bound
from tkg.model.validity import Validity

TODAY = day_number(2024, 6, 12)


def written(period):
    first, last = period.widest
    if iso_bound(first) and iso_bound(last) and period.widest.precision in ("day", "month", "year"):
        return period.widest.iso
    return f"{iso_bound(first) or ''}..{iso_bound(last) or ''}"


def exactly(text):
    first, _, last = text.partition("..")
    return Validity.exactly(PartialDate.from_iso(first).first, PartialDate.from_iso(last or first).last)


def only(text):
    (expression,) = find_times(tokenize(text))
    return expression


def cases(table):
    return [tuple(cell.strip() for cell in line.split("=>")) for line in table.strip().splitlines()]


def check(marked, expected):
    """The brackets mark the words that should be found."""
    offset, stop = marked.index("["), marked.index("]") - 1
    text = marked.replace("[", "").replace("]", "")
    found = [(at, words, written(time.period)) for at, words, time in find_mentions(text, TODAY)]
    assert found == [(offset, text[offset:stop], expected)]


WRITTEN = """
[1066]                                      => 1066
kenya president [2004]                      => 2004
the [2016] referendum                       => 2016
The year is [1215].                         => 1215
king in [987]?                              => 0987
[AD 800]                                    => 0800
[50 BC]                                     => -0049
[15 March 44 B.C.]                          => -0043-03-15
back in ['99]                               => 1999
in [nineteen eighty-three]                  => 1983
in [two thousand and six]                   => 2006
[Jul, 1947]                                 => 1947-07
[2018-06]                                   => 2018-06
[6/2018]                                    => 2018-06
born in [June of 76]                        => 1976-06
[Sept. 5, '18]                              => 2018-09-05
[the twenty-first of March, 1960]           => 1960-03-21
[March third 1961]                          => 1961-03-03
[March the 9th 1961]                        => 1961-03-09
[Tuesday, March 12, 2024]                   => 2024-03-12
[3-May-19]                                  => 2019-05-03
[25/12/2019]                                => 2019-12-25
[04.07.1989]                                => 1989-07-04
[2024-03-12T10:00:00+01:00]                 => 2024-03-12
backup-[20190304].zip                       => 2019-03-04
[2020-W01]                                  => 2019-12-30..2020-01-05
[Q3 2023]                                   => 2023-07-01..2023-09-30
[the second half of 2022]                   => 2022-07-01..2022-12-31
[summer 2008]                               => 2008-06-01..2008-09-22
[the winter of 1962-63]                     => 1962-12-01..1963-03-22
[the 80s]                                   => 1980-01-01..1989-12-31
[the nineteen twenties]                     => 1920-01-01..1929-12-31
[the 19th century]                          => 1800-01-01..1899-12-31
[the 5th century BC]                        => -0499-01-01..-0400-12-31
[the turn of the century]                   => 1998-01-01..2002-12-31
[Christmas Day 2019]                        => 2019-12-25
[Good Friday 1998]                          => 1998-04-10
[Thanksgiving weekend 2021]                 => 2021-11-25..2021-11-28
[the last Friday of June 2020]              => 2020-06-26
[the second week of May 2023]               => 2023-05-08..2023-05-14
[the first three months of 2020]            => 2020-01-01..2020-03-31
[the end of 2008]                           => 2008-10-01..2008-12-31
"""

RELATIVE = """
[Thurs., Feb. 16, 2023]                     => 2023-02-16
We fly on [20 August (Tuesday)]             => 2024-08-20
See you [tomorrow week]                     => 2024-06-20
We're off [Tuesday week].                   => 2024-06-25
It's [two weeks from Saturday]              => 2024-06-29
It broke [a week ago yesterday]             => 2024-06-04
Move the stand-up to [this Thurs]           => 2024-06-13
for [the three months ended June 30, 2022]  => 2022-04-01..2022-06-30
in [the year to March 2023]                 => 2022-04-01..2023-03-31
Change the month to [March 2023]            => 2023-03
over [the past year]                        => 2023-06-12..2024-06-12
over [the past fortnight]                   => 2024-05-29..2024-06-12
for [the trailing twelve months]            => 2023-06-12..2024-06-12
[MTD] sales                                 => 2024-06-01..2024-06-12
due by [month-end]                          => 2024-06-23..2024-06-30
at [year-end 2019]                          => 2019-10-01..2019-12-31
up on [the same month last year]            => 2023-06
[tonight]                                   => 2024-06-12
[last night]                                => 2024-06-11
[the day after tomorrow]                    => 2024-06-14
[next Friday]                               => 2024-06-21
[last Monday]                               => 2024-06-10
[last Wednesday]                            => 2024-06-05
[this Friday]                               => 2024-06-14
I'll go [this Monday]                       => 2024-06-17
[the Tuesday before last]                   => 2024-06-04
[a week on Tuesday]                         => 2024-06-25
[a week last Friday]                        => 2024-05-31
[Tuesday next week]                         => 2024-06-18
[next week, ideally on Thursday]            => 2024-06-20
[next Friday (June 14)]                     => 2024-06-14
[Thursday three weeks from now]             => 2024-07-04
[the Friday before 15 July]                 => 2024-07-12
[two weekends ago]                          => 2024-06-01..2024-06-02
[the week after next]                       => 2024-06-24..2024-06-30
[last month]                                => 2024-05
[the 3rd of next month]                     => 2024-07-03
[last November]                             => 2023-11
[ten days ago]                              => 2024-06-02
[three months ago]                          => 2024-03
[ten years ago]                             => 2014
[a year and a half ago]                     => 2022-12
[ten years ago today]                       => 2014-06-12
[this time last year]                       => 2023-06-12
[a few days ago]                            => 2024-06-08..2024-06-10
[two summers ago]                           => 2022-06-01..2022-09-22
due [in three working days]                 => 2024-06-17
[the past five years]                       => 2019-06-12..2024-06-12
[the last two quarters]                     => 2023-10-01..2024-03-31
over [the next week]                        => 2024-06-17..2024-06-23
[earlier this year]                         => 2024-01-01..2024-06-12
[the rest of the month]                     => 2024-06-12..2024-06-30
"""

BARE = """
She resigned on [Tuesday].                  => 2024-06-11
They will vote on [Tuesday].                => 2024-06-18
On [Sunday], divers found the wreck.        => 2024-06-09
Inflation hit 4% in [January].              => 2024-01
Set up a call on [Monday].                  => 2024-06-17
It was postponed to [Friday].               => 2024-06-14
Prices rose in [March].                     => 2024-03
It is due to end in [August].               => 2024-08
The mill plans to reopen in [March].        => 2025-03
It has rained [since Sunday].               => 2024-06-09..
My exam is on [the 19th].                   => 2024-06-19
It broke on [Friday the 13th].              => 2023-10-13
Come on [New Year's Eve].                   => 2024-12-31
We leave on [29 February].                  => 2028-02-29
Who was chancellor in [May]?                => 2024-05
"""

RANGES = """
[1997-2007]                                 => 1997-01-01..2007-12-31
the [1997–98] season                        => 1997-01-01..1998-12-31
[1999/00]                                   => 1999-01-01..2000-12-31
[between Aug 1913 and Sep 1913]             => 1913-08-01..1913-09-30
[from May 2, 1997, to June 27, 2007]        => 1997-05-02..2007-06-27
[from November to February 2020]            => 2019-11-01..2020-02-29
[3-5 July 2021]                             => 2021-07-03..2021-07-05
[July 3-5, 2021]                            => 2021-07-03..2021-07-05
[Monday to Wednesday next week]             => 2024-06-17..2024-06-19
[from the end of 2010 to mid-2012]          => 2011-01-01..2012-06-30
[for two weeks from 1 July]                 => 2024-07-01..2024-07-14
He reigned [from 768 to 814].               => 0768-01-01..0814-12-31
[27 BC to AD 14]                            => -0026-01-01..0014-12-31
[from 2015 to the present]                  => 2015-01-01..2024-06-12
[2030-present]                              => 2030-01-01..
She was mayor [from 2015].                  => 2015-01-01..
my old diary from [2015]                    => 2015
figures from [2015]                         => 2015
[until 2020]                                => ..2020-12-31
[before 1990]                               => ..1989-12-31
[post-2008] reforms                         => 2009-01-01..
[as of March 2021]                          => 2021-03
Who followed May in [2019]?                 => 2019
Theresa May, [2016-2019]                    => 2016-01-01..2019-12-31
"""


@pytest.mark.parametrize(("marked", "expected"), cases(WRITTEN) + cases(RELATIVE) + cases(BARE) + cases(RANGES))
def test_a_wording_is_found_whole_and_placed(marked, expected):
    check(marked, expected)


NOT_TIMES = """
Add an H1 tag | I had an OCT scan | see JIRA-2023 | my Christmas cactus died | will the year end well
Theresa May | May was PM | Who came after May? | May's cabinet | you may go | August Wilson | April and I went out
Windows 2000 | Formula 1 | Blade Runner 2049 was long | he played for 1860 Munich | 1600 Pennsylvania Avenue
2000 people | 1500 metres | $1999 | 120 km/h | under-21 | rated 9/10 | open 24/7 | they won 3-1 | Python 3.11.4
020 7946 2018 | 555-2019 | +44 2010-2015 | the first president | second CEO | Member of the 47th Parliament
Who came after the first? | in her 80s | I sat in the sun | they march on Rome | the fall of Saigon | the Arab Spring
The Sunday Times | USA Today | 20th Century Fox | every Monday | his last year in office | in the second half
a two-year term | the worst flood in 40 years | two years before the war | twice a week | now that you ask
Now, who won? | sales rose from 1500 to 2000 | pages 1990-1995
"""


@pytest.mark.parametrize("text", [text.strip() for text in NOT_TIMES.strip().replace("\n", "|").split("|")])
def test_names_and_numbers_are_not_times(text):
    assert find_times(tokenize(text)) == []


@pytest.mark.parametrize(
    ("earlier", "text", "expected"),
    cases("""
    2004       => two years later         => 2006
    2004       => a decade earlier        => 1994
    2004-05    => six months later        => 2004-11
    2004-01-31 => a month later           => 2004-02-29
    2004       => that March              => 2004-03
    2004-05-09 => November of that year   => 2004-11
    2004-05-09 => the year before         => 2003
    2004-05-09 => the following day       => 2004-05-10
    2004-05-09 => the next year           => 2005
    2004-05-09 => the previous Friday     => 2004-05-07
    2004       => two years before that   => 2002
    2004       => fast forward ten years  => 2014
    """),
)
def test_a_leaning_time_keeps_the_precision_of_the_earlier_one(earlier, text, expected):
    expression = only(text)
    assert expression.leans
    assert expression.resolve(TimeContext(TODAY)) is None
    assert written(expression.resolve(TimeContext(None, exactly(earlier))).period) == expected


def test_a_shift_finer_than_the_earlier_time_is_certain_of_no_day():
    period = only("two days later").resolve(TimeContext(None, exactly("2004"))).period
    assert written(period) == "2004-01-03..2005-01-02"
    assert not period.certainly_covers(day_number(2004, 6, 1), day_number(2004, 6, 1))


@pytest.mark.parametrize(
    ("text", "main", "other"),
    cases("""
    next Friday    => 2024-06-21             => 2024-06-14
    03/04/2019     => 2019-03-04             => 2019-04-03
    2007-08        => 2007-01-01..2008-12-31 => 2007-08
    last March     => 2024-03                => 2023-03
    the 1800s      => 1800-01-01..1899-12-31 => 1800-01-01..1809-12-31
    later this year => 2024-07-01..2024-12-31 => 2024-06-12..2024-12-31
    """),
)
def test_a_competing_reading_is_an_alternative(text, main, other):
    time = only(text).resolve(TimeContext(TODAY))
    assert [written(period) for period in (time.period, *time.alternatives)] == [main, other]


@pytest.mark.parametrize("text", ["next Monday", "25/12/2019", "last Friday", "2007"])
def test_a_plain_time_has_no_alternative(text):
    assert only(text).resolve(TimeContext(TODAY)).alternatives == ()


def test_a_written_period_is_exact_and_a_third_is_not():
    assert only("2007").resolve(TimeContext(None)).period == exactly("2007")
    early = only("the early 1990s").resolve(TimeContext(None)).period
    assert early.certainly_covers(*exactly("1990..1991").widest)
    assert not early.certainly_meets(exactly("1993"))
    assert early.possibly_meets(exactly("1993"))
    assert not early.possibly_meets(exactly("1995"))


def test_the_ends_of_a_range_keep_their_precision():
    time = only("from 1997 to June 2007").resolve(TimeContext(None))
    assert (time.start.iso, time.end.iso, time.date.iso) == ("1997", "2007-06", "[1997-01-01..2007-06-30]")
    since = only("since 2015").resolve(TimeContext(None))
    assert (since.start.iso, since.end, since.period.latest_end) == ("2015", None, LATEST)


@pytest.mark.parametrize(
    ("text", "shape"),
    cases("""
    as of 2021 => period
    between 2001 and 2003 => range
    from 2015 to the present => since
    2018 or later => since
    up until March => until
    prior to 1990 => before
    after 1990 => after
    """),
)
def test_shape(text, shape):
    assert only(text).shape == shape


def test_flags():
    assert all(only(text).throughout for text in ("throughout 2021", "all of the 1980s", "the whole of last year"))
    assert all(only(text).is_present for text in ("now", "today", "currently", "these days", "as of now"))
    assert all(only(text).is_bare for text in ("in March", "on Friday", "in the summer", "in Q3", "15 July"))
    plain = only("in March 2021")
    assert (plain.first, plain.stop) == (1, 3)
    assert not (plain.throughout or plain.is_present or plain.is_bare or plain.leans)


def test_a_frame_places_a_bare_time_that_it_holds_once():
    march = only("in March")
    assert written(march.resolve(TimeContext(None, within=exactly("2003"))).period) == "2003-03"
    assert written(march.resolve(TimeContext(None, within=exactly("2003-09..2004-08"))).period) == "2004-03"
    assert march.resolve(TimeContext(None, within=exactly("2003..2005"))) is None


@pytest.mark.parametrize("text", ["30 February 2019", "2019-02-30", "from 2010 to March 2005", "Feb 1st to 30th"])
def test_an_impossible_time_resolves_to_nothing(text):
    assert only(text).resolve(TimeContext(TODAY)) is None


@pytest.mark.parametrize("text", ["ten days ago", "now", "in March", "next week"])
def test_a_relative_time_needs_today(text):
    assert only(text).resolve(TimeContext(None)) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    cases("""
    She said on Monday that talks would resume on Friday.           => 2024-06-10 2024-06-14
    He joined in 2004, left two years later and died the next year. => 2004 2006 2007
    Move it from Thursday to Saturday.                              => 2024-06-13 2024-06-15
    Free next Tuesday or Wednesday?                                 => 2024-06-18 2024-06-19
    The summit, scheduled for November, was announced on Monday.    => 2024-11 2024-06-10
    He wrote it in three weeks. Two years later it sold.            =>
    """),
)
def test_mentions_follow_the_tense_and_each_other(text, expected):
    assert [written(time.period) for _, _, time in find_mentions(text, TODAY)] == expected.split()
