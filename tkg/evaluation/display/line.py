"""The numbers of one timeline as a line."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tkg.evaluation.display.captions import days_of
from tkg.graph.shapes import value_type_of
from tkg.model.dates import Day
from tkg.model.days import Span
from tkg.model.quantity import read_quantity
from tkg.model.result import Evidence

_DAYS_A_MONTH = 30.4

Point = tuple[float, float]
"""A share of the time axis, and a height from 0 to 1."""


def _in_percent(point: Point) -> str:
    return f"{100 * point[0]:.2f} {100 * (1 - point[1]):.2f}"


class Line(NamedTuple):
    runs: list[list[Point]]
    """Each is drawn unbroken."""
    dots: list[Point]
    levels: list[tuple[float, str]]
    """The heights of the lowest and the highest number, each as its row writes it."""

    def path(self, place: Callable[[Point], str] = _in_percent) -> str:
        """The runs as SVG path data."""
        return "".join("M" + "L".join(map(place, run)) for run in self.runs)

    def dotted(self, place: Callable[[Point], str] = _in_percent) -> str:
        """A stroke with round ends draws each as a dot, however the picture is stretched."""
        return "".join(f"M{place(dot)}h0" for dot in self.dots)


class _Figure(NamedTuple):
    days: Span
    height: float


def line_of(facts: Sequence[Evidence], share: Callable[[Day], float]) -> Line | None:
    """None unless the facts are one timeline's dated numbers, in units that convert."""
    dated = [(fact, days) for fact in facts if (days := days_of(fact))]
    amounts = _amounts([fact for fact, _ in dated])
    if not amounts:
        return None
    low, high = min(amounts), max(amounts)
    heights = [(amount - low) / (high - low) if high > low else 0.5 for amount in amounts]
    figures = sorted(_Figure(days, height) for (_, days), height in zip(dated, heights, strict=True))
    levels = [(heights[at], dated[at][0].object) for at in sorted({amounts.index(low), amounts.index(high)})]
    if facts[0].shape == "state":
        steps = [
            [(share(day), height) for (first, last), height in run for day in (first, last + 1)]
            for run in _unbroken(figures)
        ]
        return Line(steps, [], levels)
    runs = [[(share(sum(one.days) // 2), one.height) for one in run] for run in _by_length(figures)]
    return Line(runs, [point for run in runs for point in run], levels)


def _amounts(facts: Sequence[Evidence]) -> list[float]:
    if len(facts) < 2 or len({(fact.subject, fact.relation) for fact in facts}) > 1:
        return []
    values = [fact.object for fact in facts]
    if facts[0].shape != "measure" and value_type_of(facts[0].relation, values) != "number":
        return []
    read = list(filter(None, map(read_quantity, values)))
    unit = next((one.unit for one in read if one.unit), "")
    alike = list(filter(None, (one.in_unit(unit) if one.unit else one for one in read)))
    middles = [float(one.amount + (one.amount if one.upper is None else one.upper)) / 2 for one in alike]
    return middles if len(middles) == len(facts) else []


def _unbroken(figures: Sequence[_Figure]) -> list[list[_Figure]]:
    """Nothing is drawn across a gap. A figure gives way on the day that the next begins."""
    runs: list[list[_Figure]] = []
    for one in figures:
        if runs and one.days[0] <= (last := runs[-1][-1]).days[1] + 1:
            runs[-1][-1:] = [last._replace(days=(last.days[0], one.days[0] - 1)), one]
        else:
            runs.append([one])
    return runs


def _by_length(figures: Sequence[_Figure]) -> list[list[_Figure]]:
    """Quarters are joined to quarters, and years to years."""
    series: defaultdict[int, list[_Figure]] = defaultdict(list)
    for one in figures:
        series[round((one.days[1] - one.days[0] + 1) / _DAYS_A_MONTH)].append(one)
    return list(series.values())
