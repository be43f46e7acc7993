"""Statements that are events, measures or versions, rather than terms."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from tkg.graph.catalogue import relation_named
from tkg.ingest.records import FactRow, TimelineRow
from tkg.ingest.wikidata import properties as wd
from tkg.model.agreement import read_version
from tkg.model.dates import PartialDate


def shaped(facts: Iterable[FactRow]) -> Iterator[FactRow | TimelineRow]:
    """The facts come timeline by timeline."""
    for (_, relation), group in groupby(facts, lambda fact: (fact.subject, fact.relation)):
        known, rows = relation_named(relation), iter(group)
        if known is None:
            yield from _measured_if_counted(list(rows))
        elif known.value == "version":
            yield from _advances(list(rows))
        else:
            yield from map(_at_its_point, rows) if known.shape in ("event", "measure") else rows


def _measured_if_counted(facts: list[FactRow]) -> Iterator[FactRow | TimelineRow]:
    """Outside the catalogue, quantities that have only points in time are a measure."""
    are_counts = all(fact.object.kind == "number" and not (fact.start or fact.end) for fact in facts)
    if are_counts and any(fact.confirmed for fact in facts):
        yield TimelineRow(facts[0].sources[0], facts[0].subject, facts[0].relation, shape="measure")
        facts = list(map(_at_its_point, facts))
    yield from facts


def _at_its_point(fact: FactRow) -> FactRow:
    """On a term, a point in time is a day on which it held. Here it is the date itself."""
    if fact.start or fact.end or not fact.confirmed:
        return fact
    return fact._replace(start=fact.confirmed, end=fact.confirmed, end_kind="dated", confirmed=None)


def _advances(facts: list[FactRow]) -> Iterator[FactRow]:
    """Wikidata lists every release. A preview, or a patch to an older line, was never the latest version."""
    dated: list[tuple[PartialDate, tuple[int | str, ...], FactRow]] = []
    for fact in facts:
        kinds = {value for key, value in fact.qualifiers if key == wd.VERSION_TYPE}
        version = read_version(fact.object.name)
        if version and all(isinstance(part, int) for part in version) and (not kinds or kinds & wd.STABLE):
            if start := fact.start or _published(fact) or fact.confirmed:
                dated.append((start, version, fact))
            else:
                yield fact
    highest: tuple[int | str, ...] = ()
    for start, on_that_date in groupby(sorted(dated, key=lambda entry: entry[:2]), lambda entry: entry[0]):
        releases = list(on_that_date)
        # Of one day's releases only the highest counts. A month or a year has room for several.
        floor = max(highest, releases[-1][1]) if start.first == start.last else highest
        for _, version, fact in releases:
            if version >= floor:
                yield fact._replace(start=start, confirmed=None, end_kind="dated" if fact.end else "open")
        highest = max(highest, releases[-1][1])


def _published(fact: FactRow) -> PartialDate | None:
    dates = (value for key, value in fact.qualifiers if key == wd.PUBLICATION_DATE and value[-1:].isdigit())
    return min(map(PartialDate.from_iso, dates), default=None)
