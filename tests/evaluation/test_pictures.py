from xml.etree import ElementTree

import pytest

from tkg.evaluation.display.axis import Chart
from tkg.evaluation.display.svg import timeline_svg
from tkg.model.result import Evidence, Interval

SVG = "{http://www.w3.org/2000/svg}"


def fact(start, end, end_kind="dated", confirmed=None, name="Ada", subject="Lorn"):
    return Evidence(
        id="1", subject=subject, relation="mayor", object=name, start=start, end=end, end_kind=end_kind,
        confirmed=confirmed, acting=False, sources=[],
    )  # fmt: skip


def texts(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter(f"{SVG}text")]


@pytest.mark.parametrize(
    ("one", "strokes", "dates"),
    [
        (fact("2001-02-03", "2004-05-06"), ["certain"], "2001-02-03 to 2004-05-06"),
        (fact("2001", "2004"), ["uncertain", "certain"], "2001 to 2004"),
        (fact("2001", "2001"), ["uncertain"], "2001 to 2001"),
        (fact("2001-02-03", None, "unknown"), ["unknown", "certain"], "2001-02-03 to ?"),
        (fact(None, "2001-02-03"), ["unknown", "certain"], "? to 2001-02-03"),
        (fact(None, None, "unknown"), ["unknown"], "no dates"),
        (fact("2001-02-03", None, "open", "2009-01-01"), ["open", "certain"], "2001-02-03, confirmed 2009-01-01"),
        (fact("-0060", "0014"), ["uncertain", "certain"], "61 BC to AD 14"),
    ],
)
def test_each_kind_of_date_has_its_own_stroke(one, strokes, dates):
    (bar,) = Chart([one]).bars
    assert ([stroke for stroke, _, _ in bar.strokes], bar.dates) == (strokes, dates)
    assert dates in texts(timeline_svg([one]))


def test_the_reference_lies_over_the_term_that_it_falls_in():
    facts = [fact("2000-01-01", "2009-12-31"), fact("2010-01-01", "2019-12-31", name="Bo")]
    chart = Chart(facts, [Interval(start="2012-01-01", end="2012-12-31"), Interval(start="2030-01-01", end=None)])
    ((_, first, last),) = chart.bars[1].strokes
    assert first < chart.marks[0][0] < chart.marks[0][1] < last < chart.marks[1][0] < chart.marks[1][1] == 1
    assert (first, "2010") in chart.ticks(8)


@pytest.mark.parametrize(
    ("start", "end", "tick"),
    [("2021-03-01", "2021-03-01", "2021-03-01"), ("2021-03", "2021-09", "2021-05"), ("-0060", "-0018", "40 BC")],
)
def test_ticks_suit_the_scale(start, end, tick):
    assert tick in [label for _, label in Chart([fact(start, end)]).ticks(16)]


def test_a_career_is_labelled_by_office():
    assert [bar.label for bar in Chart([fact("2001", "2002"), fact("2003", "2004", subject="Ys")]).bars] == [
        "mayor, Lorn",
        "mayor, Ys",
    ]


def test_text_stays_text():
    svg = timeline_svg([fact("2001", "2002", name="<script>&\x00")], (), '"><a>')
    assert {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(svg).iter()} <= {
        "svg", "g", "title", "text", "rect", "path",
    }  # fmt: skip
    assert {'"><a>', "<script>&\\u0000"} <= set(texts(svg))


def test_nothing_to_draw_is_still_a_picture():
    assert texts(timeline_svg([], title="Empty")) == ["Empty"]
