import io
from xml.etree import ElementTree

import pytest
from rich.console import Console

from tkg.cli.drawing import draw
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


def figure(value, start, end=None, shape="measure", relation="revenue", **more):
    return fact(start, end, name=value).model_copy(update={"shape": shape, "relation": relation, **more})


def test_an_event_is_a_mark_with_its_date_and_edition():
    won = [
        figure("Ada", "2023-02-12", shape="event", edition="LVII"),
        figure("Bo", "2024", shape="event", edition="2024"),
    ]
    chart = Chart(won)
    assert [bar.dates for bar in chart.bars] == ["2023-02-12 (LVII)", "2024"]
    (stroke, first, last), (_, later, _) = (bar.strokes[0] for bar in chart.bars)
    assert (stroke, chart.line, list(chart.legend)) == ("event", None, ["event"])
    assert first == last < later


def test_measures_are_joined_in_one_unit_and_quarters_apart_from_years():
    quarters = [figure("$1.0B", "2020-01", "2020-03"), figure("2,000 million USD", "2020-04", "2020-06")]
    line = Chart([*quarters, figure("$5 billion", "2020"), figure("$4B", "2020-01", "2020-09")]).line
    assert [[height for _, height in run] for run in line.runs] == [[0, 0.25], [0.75], [1]]
    assert line.levels == [(0, "$1.0B"), (1, "$5 billion")]


def test_a_rate_is_drawn_in_steps_that_break_at_a_gap():
    spans = [("1%", "2020-01-01", "2021-01-01"), ("3%", "2021-01-01", "2022-01-01"), ("2%", "2023-01-01", "2024-01-01")]
    joined, apart = Chart([figure(*span, shape="state", relation="policy rate") for span in spans]).line.runs
    assert [height for _, height in joined] == [0, 0, 1, 1]
    assert joined[1][0] == joined[2][0]
    assert [height for _, height in apart] == [0.5, 0.5]


@pytest.mark.parametrize(
    ("relation", "values"),
    [("latest version", ["3.9", "3.10"]), ("price", ["5 USD", "7 metres"]), ("champion", ["1860 Munich", "1899 Lorn"])],
)
def test_what_is_no_series_of_numbers_has_no_line(relation, values):
    facts = [figure(value, str(2000 + at), str(2001 + at), "state", relation) for at, value in enumerate(values)]
    assert Chart(facts).line is None


def test_a_long_series_is_its_line_in_a_picture_and_also_its_rows_in_a_terminal():
    facts = [figure(f"{100 + year} tonnes", str(2000 + year)) for year in range(20)]
    assert {text for text in texts(timeline_svg(facts)) if "tonnes" in text} == {"100 tonnes", "119 tonnes"}
    console = Console(width=80, file=io.StringIO())
    draw(console, facts)
    rows, _, line = console.file.getvalue().partition("\n\n")
    assert (len(rows.splitlines()), line.count("●")) == (20, 20)
    top, *_, bottom = [row for row in line.splitlines() if "●" in row]
    assert (top[:10], bottom[:10]) == ("119 tonnes", "100 tonnes")
    assert top.index("●") > bottom.rindex("●")
