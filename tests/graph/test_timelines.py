from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.verifier.worlds import CUT, LORN, RELATION, ListStore, World, date, day, death, fact, period
from tkg.graph.graph import Graph
from tkg.graph.periods import tenure_periods
from tkg.graph.spells import spells_of
from tkg.model.dates import LATEST, iso_day
from tkg.model.fact import MANY, OFFICEHOLDER, Entity
from tkg.model.validity import ALWAYS


def end_of(world, index=0):
    term = world.timeline.terms[index]
    earliest, latest = term.validity.end
    return term.end_kind, iso_day(earliest), None if latest == LATEST else iso_day(latest)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["Ada 2010 open"], ("open", "2025-01-31", None)),
        (["Ada 2010 open confirmed=2018-06"], ("open", "2018-06-01", None)),
        (["Ada 2010 open distrusted"], ("open", "2010-01-01", None)),
        (["Ada 2010 open due=2027"], ("open", "2025-01-31", None)),
        (["Ada 2010 ?"], ("unknown", "2010-01-01", "2025-01-31")),
        (["Ada 2010 2019 confirmed=2019-05-05"], ("dated", "2019-05-05", "2019-12-31")),
        (["Ada 2010 open", "Bo 2016 2020"], ("unknown", "2010-01-01", "2016-12-31")),
        (["Ada 2010 ?", "Bo 2016-03-01 open"], ("unknown", "2010-01-01", "2016-03-01")),
        (["Ada 2010 open published=2014-02-02", "Bo 2016 open"], ("unknown", "2014-02-02", "2016-12-31")),
        (["Ada 2010 open confirmed=2012-02-02", "Bo 2016 open"], ("unknown", "2012-02-02", "2016-12-31")),
        (["Ada 2010 open confirmed=2018-02-02", "Bo 2016 open"], ("open", "2018-02-02", None)),
        (["Ada 2010 open confirmed=2018", "Bo 2016 2017", "Cy 2021 open"], ("unknown", "2018-01-01", "2021-12-31")),
        (["Ada 2010 open", "Bo 2016 open acting"], ("open", "2025-01-31", None)),
        (["Ada 2010 open", "Bo 2026 open scheduled"], ("open", "2025-01-31", None)),
        (["Ada 2010-01-01 open", "Bo 2010-01-01 open"], ("open", "2025-01-31", None)),
    ],
)
def test_how_an_end_is_read_on_one_seat(rows, expected):
    assert end_of(World(*rows)) == expected


def test_a_later_start_ends_nothing_where_there_are_more_seats():
    assert {end_of(World("Ada 2010 open", "Bo 2016 open", seats=seats))[0] for seats in (2, MANY, None)} == {"open"}


@pytest.mark.parametrize(
    ("row", "died", "expected"),
    [
        ("Ada 2010 open", death("Ada", "2020-09"), ("unknown", "2010-01-01", "2020-09-30")),
        ("Ada 2010 open", death("Lorn", "2020-09"), ("unknown", "2010-01-01", "2020-09-30")),
        ("Ada 2010 open confirmed=2022", death("Ada", "2020"), ("open", "2022-01-01", None)),
        ("Ada 2010 open", death("Ada", "1900"), ("open", "2025-01-31", None)),
        ("Ada 2010 open", death("Ada", "long ago"), ("open", "2025-01-31", None)),
    ],
)
def test_a_death_closes_an_open_end(row, died, expected):
    assert end_of(World(row, extra=[died])) == expected


def test_a_coarse_start_follows_a_term_that_began_and_ended_in_that_year():
    terms = World("Bo 1990 1997", "Ada 1990-09-04 1990").timeline.terms
    assert [(term.holder.name, term.validity.earliest_start) for term in terms] == [
        ("Ada", day("1990-09-04")),
        ("Bo", day("1990-09-04")),
    ]


def test_deaths_that_differ_give_a_span():
    assert World("Ada 2010 open", extra=[death("Ada", "2019"), death("Ada", "2020")]).graph.death("Ada") == date(
        "[2019..2020]"
    )


def test_a_missing_start_is_no_earlier_than_the_predecessors_end():
    assert World("Ada 1990 1995-05-05", "Bo ? 2000").timeline.terms[1].validity.earliest_start == day("1995-05-05")


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["Ada 2001 2005"], CUT),
        (["Ada 2001 2005", "Bo 2005 open confirmed=2018-06-30"], day("2018-06-30")),
        (["Ada 2001 open", "Bo 2005 open confirmed=2018-06-30"], day("2018-06-30")),
        (["Ada 2001-02-03 open distrusted"], day("2001-02-03")),
        (["Ada 2001 open confirmed=2020", "Bo 2026 open scheduled"], day("2020")),
    ],
)
def test_last_confirmed(rows, expected):
    assert World(*rows).timeline.last_confirmed == expected


@pytest.mark.parametrize(
    ("rows", "seats"),
    [
        (["Ada 2001 2005", "Bo 2005 open"], 1),
        (["Ada 2001 2005-03-01", "Bo 2005-03-20 2009"], 1),
        (["Ada 2001 2005"], None),
        (["Ada 2001 2005", "Bo 2009 2012"], None),
        (["Ada 2001 open", "Bo 2005 open"], None),
        (["Ada 2001 2005", "Ada 2005 2009"], None),
        (["Ada 2000 2020", "Bo 2001 2005", "Cy 2005 2009"], None),
    ],
)
def test_one_seat_is_inferred_only_from_a_succession(rows, seats):
    timeline = World(*rows, seats=None).timeline
    assert (timeline.seats, timeline.seats_inferred) == (seats, seats is not None)


def test_declared_seats_outrank_the_catalogue_which_outranks_inference():
    rows = ("Ada 2001 2005", "Bo 2005 2009")
    assert World(*rows, seats=3, relation="prime minister").timeline.seats == 3
    assert World(*rows, seats=None, relation="employer").timeline.seats == MANY


def test_completeness_counts_from_the_end_of_a_coarse_date():
    assert World("Ada 2001 open", complete_from="2001").timeline.complete_from == day("2001-12-31")


def test_timeless_by_row_or_by_catalogue():
    for world in (World("Ys ? ? timeless"), World("Ys ? ?", relation="place of birth")):
        assert (world.timeline.timeless, world.timeline.terms[0].validity) == (True, ALWAYS)
    assert not World("Ys ? ?").timeline.timeless


@pytest.mark.parametrize(
    ("rows", "disputed"),
    [
        (["Ada 2010-01-01 2016-08-31", "Ada 2010-01-01 2018-08-31"], ["[2016-09-01..2018-08-31]"]),
        (["Ada 2010-01-01 2018-08-31", "Ada 2012-01-01 2018-08-31"], ["[2010..2011]"]),
        (["Ada 2010-01-01 2016-08-31", "Ada 2010-01-02 2016-09-01"], []),
        (["Ada 2010 2016", "Ada 2010-05-05 2016-08"], []),
        (["Ada 2010 2014", "Ada 2014 2018"], []),
        (["Ada 2010 2016-12-31", "Bo 2014-01-01 2020"], []),
        (["Ada 2010 2016-12-31 source=a;b", "Bo 2014-01-01 2020 source=b"], []),
        (["Ada 2010 2016-12-31", "Bo 2014-01-01 2020 source=b"], ["[2014..2016]"]),
        (["Ada 2010 2016-01-02", "Bo 2016-01-01 2020 source=b"], []),
        (["Ada 2010 2016-12-31", "Bo 2014-01-01 2015 source=b acting"], []),
    ],
)
def test_which_days_are_disputed(rows, disputed):
    assert list(World(*rows).timeline.terms[0].disputed) == list(map(date, disputed))


def test_rows_that_agree_sharpen_each_other():
    world = World("Ada 2010 open published=2014-01-01", "Ada 2010-05-05 2016-08-31 source=b")
    assert {term.validity for term in world.timeline.terms} == {period("2010-05-05..2016-08-31")}


@pytest.mark.parametrize(
    ("rows", "count"),
    [
        (["Ada 2001 2005-03-01", "Ada 2005-03-02 2009"], 1),
        (["Ada 2001 2005", "Ada 2005 2009"], 1),
        (["Ada 2001 2005-03-01", "Ada 2005-03-03 2009"], 2),
        (["Ada 2001 2005", "Bo 2005 2005", "Ada 2005 2009"], 3),
    ],
)
def test_consecutive_terms_of_one_holder_are_one_spell(rows, count):
    timeline = World(*rows).timeline
    assert len(spells_of(timeline, timeline.terms)) == count


@pytest.mark.parametrize(
    ("rows", "until", "expected"),
    [
        (["Ada 1997-05-02 2007-06-27"], None, ["1997-05-03..2007-06-26"]),
        (["Ada 1997-05-02 2001-01-01", "Ada 2001-01-01 2007-06-27"], None, ["1997-05-03..2007-06-26"]),
        (["Ada 1990 1995", "Ada 2000 2005"], None, ["1990~1995", "2000~2005"]),
        (["Ada 2016-02-21 2016-02-22"], None, ["2016-02-21..2016-02-22"]),
        (["Ada 2016-02-21 open"], "2020-01-01", ["2016-02-22..2020-01-01"]),
        (["Ada 2016-02-21 open"], "2016-02-21", ["2016-02-21"]),
        (["Ada 2016-02-21 open"], "2026-01-01", ["2016-02-22~[2025-01-31..2026-01-01]"]),
        (["Ada 2016-02-21 open"], "2010-01-01", []),
    ],
)
def test_tenure_periods(rows, until, expected):
    timeline = World(*rows).timeline
    assert tenure_periods(timeline, timeline.terms, until and day(until)) == tuple(map(period, expected))


def test_careers_and_backward_timelines_see_closed_ends():
    ys = Entity("Ys", "Ys")
    graph = Graph(ListStore([fact("Ada 2010 open", 0, LORN, "mayor"), fact("Bo 2016 open", 1, LORN, "mayor"),
                             fact("Ada 2001 2004", 2, ys, "mayor")]))  # fmt: skip
    expected = [("Ys", "dated"), ("Lorn", "unknown")]
    assert [(timeline.subject.name, term.end_kind) for timeline, term in graph.career("Ada")] == expected
    backwards = graph.timeline_backwards("Ada", "mayor")
    assert [(term.holder.name, term.end_kind) for term in backwards.terms] == expected
    assert (graph.timeline("Ys", "king"), graph.timeline_backwards("Ada", "king"), graph.career("Cy")) == (
        None,
        None,
        [],
    )


@pytest.mark.parametrize(
    ("subject", "relation", "title"),
    [
        ("United Kingdom", "prime minister", "prime minister of the United Kingdom"),
        ("France", "president", "president of France"),
        ("Black Rod", OFFICEHOLDER, "Black Rod"),
        ("Ada", "educated at", '"educated at" of Ada'),
    ],
)
def test_titles(subject, relation, title):
    graph = Graph(ListStore([fact("Bo 2001 2002", 0, Entity(subject, subject), relation)]))
    assert graph.timeline(subject, relation).title == title


def test_threads_share_one_graph():
    subjects = [Entity(str(n), str(n)) for n in range(50)]
    graph = Graph(ListStore([fact(f"Ada {1900 + n} open", n, subject) for n, subject in enumerate(subjects)]))
    with ThreadPoolExecutor(8) as pool:
        starts = pool.map(lambda subject: graph.timeline(subject.id, RELATION).terms[0].fact.start.iso, subjects * 4)
    assert list(starts) == [str(1900 + n) for n in range(50)] * 4
