"""Items from saved SPARQL results: the triples that `capture fetch` asks for, or a table with one term a row."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from tkg.ingest.wikidata import properties as wd
from tkg.ingest.wikidata.items import ITEM_ID, Item, Statement, Text, Value, chosen_names
from tkg.ingest.wikidata.properties import Selection
from tkg.ingest.wikidata.times import rdf_time
from tkg.ingest.wikidata.triples import BLANK, Literal, StatementGraph, Term, entity_id, simple_value
from tkg.model.dates import PartialDate

Solution = Mapping[str, Term]

# Column names, in lower case and without underscores, as people's queries spell them.
_HOLDERS = ("holder", "officeholder", "person", "who", "value", "object", "item")
_OFFICES = ("office", "position", "post", "role")
_SUBJECTS = ("subject", "country", "organization", "organisation", "org", "company", "team", "body", "item")
_DATES = {
    wd.START: ("start", "startdate", "starttime", "from", "since"),
    wd.END: ("end", "enddate", "endtime", "until", "to"),
    wd.POINT_IN_TIME: ("pointintime",),
}
_QUALIFIERS = {
    wd.ORDINAL: ("ordinal", "seriesordinal"),
    wd.NATURE: ("nature",),
    wd.REPLACED_BY: ("next", "replacedby", "successor"),
    wd.END_CAUSE: ("endcause",),
    wd.DISTRICT: ("district", "constituency"),
    "P1365": ("prev", "replaces", "predecessor"),
    "P4100": ("party", "group"),
}


def solutions_in(document: Any) -> list[Solution]:
    """Raises ValueError for anything but the JSON form of SPARQL results."""
    try:
        return [{name: _term(cell) for name, cell in row.items()} for row in document["results"]["bindings"]]
    except (AttributeError, KeyError, TypeError):
        raise ValueError("these are not the JSON results of a SELECT query; save them again.") from None


def _term(cell: Mapping[str, str]) -> Term:
    text = "" + cell["value"]
    if cell["type"] in ("uri", "bnode"):
        return BLANK + text if cell["type"] == "bnode" else text
    if cell["type"] not in ("literal", "typed-literal"):
        raise KeyError(cell["type"])
    return Literal(text, "" + cell.get("xml:lang", "") or None, "" + cell.get("datatype", ""))


def items_in_results(document: Any, path: Path, selection: Selection) -> list[Item]:
    """Raises ValueError, saying why, when the columns do not show who held what."""
    solutions = solutions_in(document)
    if all(solution.keys() == {"s", "p", "o"} for solution in solutions):
        return items_in_triples(solutions, selection)
    rows = [{name.lower().replace("_", ""): term for name, term in solution.items()} for solution in solutions]
    return list(_Table(rows, path, selection).items())


def items_in_triples(solutions: Sequence[Solution], selection: Selection) -> list[Item]:
    triples = ((str(solution["s"]), str(solution["p"]), solution["o"]) for solution in solutions)
    return list(StatementGraph(triples).items(selection))


class _Table:
    def __init__(self, rows: Sequence[Solution], path: Path, selection: Selection) -> None:
        self._rows, self._selection = rows, selection
        columns = {name for row in rows for name, term in row.items() if entity_id(term)}
        self._holder = next((name for name in _HOLDERS if name in columns), "")
        self._office = next((name for name in _OFFICES if name in columns), "")
        self._subject = next((name for name in _SUBJECTS if name in columns and name != self._holder), "")
        in_name = re.match(rf"({ITEM_ID.pattern})(?![^\W_])", path.name)
        self._named_office = in_name[1] if in_name else None
        self._property = self._stated_property()

    def _stated_property(self) -> str:
        if not self._holder:
            raise ValueError("no column holds the holder's Wikidata entity; select it as ?holder.")
        if self._subject and not self._office and len(self._selection.properties) == 1:
            return next(iter(self._selection.properties))
        if self._office or self._named_office:
            return wd.POSITION_HELD
        raise ValueError(
            "nothing shows what was held; select the office as ?office, start the file's name with its id "
            "(Q14211.json), or select ?subject and pass one --relation."
        )

    def items(self) -> Iterator[Item]:
        grouped: dict[tuple[str, str, str], list[Solution]] = defaultdict(list)
        for row in self._rows:
            subject, value = self._ends(row)
            if subject and value and not str(row.get("rank", "")).endswith("DeprecatedRank"):
                # A qualifier with several values repeats its row.
                grouped[subject, value, _statement_id(row, subject, value)].append(row)
                yield from self._names(row)
                if death := _date(row, ("death", "dateofdeath", "died", "dod")):
                    holder = subject if self._property == wd.POSITION_HELD else value
                    yield Item(holder, statements=[Statement(f"{holder}-{wd.DEATH}", wd.DEATH, death, {})])
        for (subject, value, statement_id), rows in grouped.items():
            yield Item(subject, statements=[Statement(statement_id, self._property, value, _qualifiers(rows))])

    def _ends(self, row: Solution) -> tuple[str | None, str | None]:
        holder = entity_id(row.get(self._holder, ""))
        if self._property != wd.POSITION_HELD:
            return entity_id(row.get(self._subject, "")), holder
        return holder, entity_id(row.get(self._office, "")) if self._office else self._named_office

    def _names(self, row: Solution) -> Iterator[Item]:
        languages = self._selection.languages
        for column in filter(row.__contains__, (self._holder, self._office, self._subject)):
            stems = [f"{column}label", f"{column}name", column, *(("name", "label") if column == self._holder else ())]
            cells = (row.get(stem + suffix.replace("-", "")) for stem in stems for suffix in ("", *languages))
            # The label service answers with the id when there is no label.
            names = [cell for cell in cells if isinstance(cell, Literal) and not ITEM_ID.fullmatch(cell.text)]
            labels = {name.language if name.language in languages else "mul": name.text for name in reversed(names)}
            if labels and (named := entity_id(row[column])):
                yield Item(named, *chosen_names({str(key): text for key, text in labels.items()}, {}, languages))


def _statement_id(row: Solution, subject: str, value: str) -> str:
    node = row.get("statement") or row.get("st")
    if isinstance(node, str) and not node.startswith(BLANK):
        return node.rpartition("/")[2]
    dates = [_date(row, columns) for columns in _DATES.values()]
    content = repr([value, *(tuple(date) if isinstance(date, tuple) else None for date in dates)])
    return f"{subject}-{hashlib.sha256(content.encode()).hexdigest()[:16]}"


def _qualifiers(rows: Sequence[Solution]) -> dict[str, list[Value]]:
    found: dict[str, list[Value]] = defaultdict(list)
    for row in rows:
        for property_id, columns in _DATES.items():
            if date := _date(row, columns):
                found[property_id].append(date)
        for property_id, columns in _QUALIFIERS.items():
            found[property_id].extend(simple_value(row[column]) for column in columns if column in row)
    return found


def _date(row: Solution, columns: Sequence[str]) -> Value | None:
    column = next(filter(row.__contains__, columns), None)
    if column is None:
        return None
    cells = (row.get(stem + suffix) for stem in columns for suffix in ("precision", "prec"))
    precision = next(
        (int(cell.text[:2]) for cell in cells if isinstance(cell, Literal) and cell.text.isdecimal()), None
    )
    value = simple_value(row[column], precision)
    if isinstance(value, Text):
        value = rdf_time(value.text, precision)
    if isinstance(cell := row[column], Literal) and not isinstance(value, PartialDate):
        raise ValueError(f"?{column} holds {cell.text[:40]!r}, which is not a date; select the qualifier's own value.")
    return value
