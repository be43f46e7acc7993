"""Reads back what `capture export` wrote as Turtle, N-Triples or JSON-LD.

Only what the sources stated is read. The bounds and all else that was derived are derived afresh.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar, get_args

from tkg.capture.moments import day_of, iso_moment, read_moment
from tkg.capture.vocabulary import FAMILY, VERSION, expanded
from tkg.ingest.records import BadRow, FactRow, Input, NameRow, Ref, Row, SourceRow, TimelineRow, Work
from tkg.model.dates import PartialDate
from tkg.model.errors import InputError
from tkg.model.fact import MANY, EndKind, Shape, Source, ValueKind
from tkg.tables.streams import read_head, read_whole

_OPENING = re.compile(rb"(\xef\xbb\xbf)?\s*([@<{\[#]|PREFIX\s|BASE\s)", re.IGNORECASE)
_NAMESPACE = re.compile(rb'[<"]' + FAMILY.encode() + rb"(\d{1,9})#")
_DERIVED = re.compile(
    r"#(earliest|latest|certain|disputed|from$|to$|follows|inXSD|has)|(Day|Precision|prefLabel)$|wikidata\.org/prop/|wikiba\.se/"
)
_BOM = b"\xef\xbb\xbf"

Choice = TypeVar("Choice")


def recognises(head: bytes, path: Path) -> bool:
    return bool(_OPENING.match(head) and _NAMESPACE.search(head))


def read(inputs: Sequence[Input], work: Work) -> Iterator[Row]:
    for given in inputs:
        yield from _Export(given).rows()


class _Export:
    def __init__(self, given: Input) -> None:
        self._given = given
        self._file = str(given.path)
        self._nodes = _parse(given.path)
        self._named: set[str] = set()

    def rows(self) -> Iterator[Row]:
        for kind, read_node in (("Source", self._source), ("Timeline", self._timeline), ("Fact", self._fact)):
            for node in sorted(n for n in self._nodes if expanded(f"tkg:{kind}") in self._all(n, "rdf:type")):
                try:
                    yield from read_node(node)
                except ValueError as error:
                    yield BadRow(self._file, None, f"<{node}>: {error}. Export the capture again, or mend the file.")

    def _source(self, node: str) -> Iterator[Row]:
        source = Source(
            id=self._one(node, "tkg:id"),
            published=iso_moment(read_moment(self._one(node, "prov:generatedAtTime"))),
            licence=self._one(node, "tkg:licence"),
            title=self._optional(node, "dcterms:title"),
            url=self._optional(node, "tkg:url"),
            credit=self._optional(node, "tkg:credit"),
            series=self._optional(node, "tkg:series"),
            digest=self._optional(node, "tkg:digest"),
            may_evaluate=self._flag(node, "tkg:mayEvaluate"),
            may_redistribute=self._flag(node, "tkg:mayRedistribute"),
        )
        yield SourceRow(self._file, None, source)

    def _timeline(self, node: str) -> Iterator[Row]:
        seats, office = self._optional(node, "tkg:statedSeats"), self._optional(node, "tkg:office")
        shape, tolerance = self._optional(node, "tkg:statedShape"), self._optional(node, "tkg:tolerance")
        row = TimelineRow(
            source=self._given.source,
            subject=self._ref(subject := self._one(node, "tkg:subject")),
            relation=self._one(node, "tkg:relation"),
            seats=None if seats is None else MANY if seats == "many" else _count(seats),
            roles=tuple(sorted(self._all(node, "tkg:role"))),
            complete_from=self._date(node, "tkg:statedCompleteFrom"),
            from_first=self._flag(node, "tkg:fromFirst"),
            office=self._ref(office) if office else None,
            shape=None if shape is None else _chosen(shape, get_args(Shape)),
            tolerance=None if tolerance is None else _fraction(tolerance),
            wordings=tuple(sorted(self._all(node, "tkg:wording"))),
        )
        if row != TimelineRow(row.source, row.subject, row.relation):
            yield from self._names(*filter(None, (subject, office)))
            yield row

    def _fact(self, node: str) -> Iterator[Row]:
        subject, value = self._one(node, "tkg:subject"), self._one(node, "tkg:object")
        sources = self._all(node, "prov:wasDerivedFrom")
        end, ordinal = self._date(node, "tkg:end"), self._optional(node, "tkg:ordinal")
        end_kind: EndKind = _chosen(self._one(node, "tkg:statedEndKind"), get_args(EndKind))
        row = FactRow(
            file=self._file,
            line=None,
            sources=tuple(sorted(self._one(source, "tkg:id") for source in sources)) or (self._given.source,),
            subject=self._ref(subject),
            relation=self._one(node, "tkg:relation"),
            object=self._ref(value),
            start=self._date(node, "tkg:start"),
            end=end,
            end_kind="dated" if end else end_kind,
            confirmed=self._date(node, "tkg:statedConfirmed"),
            acting=self._flag(node, "tkg:acting"),
            timeless=self._flag(node, "tkg:statedTimeless"),
            ordinal=None if ordinal is None else _count(ordinal),
            scheduled=self._flag(node, "tkg:startScheduled") or bool(end and end_kind == "open"),
            published=self._own_stamp(node, sources),
            id=self._one(node, "tkg:id"),
            open_end_trusted=not self._flag(node, "tkg:openEndDistrusted"),
            qualifiers=self._qualifiers(node),
            edition=tuple(filter(None, (self._optional(node, "tkg:statedEdition") or "").split("|"))),
        )
        yield from self._names(subject, value)
        yield row

    def _own_stamp(self, node: str, sources: list[str]) -> str | None:
        """The export has only the day, so a stamp on the day of its latest source is taken to be that source's."""
        if coarse := self._optional(node, "tkg:statedPublished"):
            return PartialDate.from_iso(coarse).iso
        day = self._one(node, "tkg:published")
        inherited = max((day_of(read_moment(self._one(s, "prov:generatedAtTime"))) for s in sources), default=None)
        if PartialDate.from_iso(day).first == inherited:
            return None
        return f"{day}T00:00:00Z"  # its last instant could be after a cut made on the same day

    def _qualifiers(self, node: str) -> tuple[tuple[str, str], ...]:
        parts = sorted(self._all(node, "tkg:qualifier"), key=lambda part: _count(self._one(part, "tkg:position")))
        return tuple((self._one(part, "rdfs:label"), self._one(part, "rdf:value")) for part in parts)

    def _names(self, *entities: str) -> Iterator[NameRow]:
        for entity in entities:
            if entity not in self._named:
                self._named.add(entity)
                aliases = tuple(sorted(self._all(entity, "skos:altLabel")))
                yield NameRow(self._ref(entity), aliases, self._optional(entity, "tkg:wikidata"))

    def _ref(self, entity: str) -> Ref:
        kind: ValueKind = _chosen(self._one(entity, "tkg:kind"), get_args(ValueKind))
        return Ref(self._one(entity, "rdfs:label"), self._one(entity, "tkg:id"), kind)

    def _all(self, node: str, name: str) -> list[str]:
        return list(dict.fromkeys(self._nodes.get(node, {}).get(expanded(name), ())))

    def _optional(self, node: str, name: str) -> str | None:
        values = self._all(node, name)
        if len(values) > 1:
            raise ValueError(f"<{node}> has {len(values)} values of {name} where one is expected")
        return values[0] if values else None

    def _one(self, node: str, name: str) -> str:
        if (value := self._optional(node, name)) is None:
            raise ValueError(f"<{node}> has no {name}")
        return value

    def _flag(self, node: str, name: str) -> bool:
        return self._optional(node, name) in ("true", "1")

    def _date(self, node: str, name: str) -> PartialDate | None:
        written = self._optional(node, name)
        return None if written is None else PartialDate.from_iso(written)


def _chosen(value: Any, choices: Sequence[Choice]) -> Choice:
    if value not in choices:
        raise ValueError(f"{value!r} is not one of {', '.join(map(str, choices))}")
    return choices[choices.index(value)]


def _count(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise ValueError(f"{text!r} is not a whole number")
    return int(text)


def _fraction(text: str) -> Decimal:
    if not re.fullmatch(r"0(\.[0-9]{1,30})?", text):
        raise ValueError(f"{text!r} is not a fraction such as 0.02")
    return Decimal(text)


def _parse(path: Path) -> dict[str, dict[str, list[str]]]:
    """Each node's values by property. pyoxigraph, unlike rdflib, never fetches a JSON-LD context."""
    from pyoxigraph import RdfFormat, parse

    if (found := _NAMESPACE.search(read_head(path))) and int(found[1]) != VERSION:
        raise InputError.at(path, None, f"this is version {int(found[1])} of the vocabulary; use a tkg that reads it.")
    content = read_whole(path).removeprefix(_BOM)
    is_json = re.match(rb"\s*(\{|\[\s*\{)", content)
    nodes: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    kept: dict[str, str | None] = {}
    try:
        for quad in parse(content, RdfFormat.JSON_LD if is_json else RdfFormat.TURTLE):
            name = quad.predicate.value
            if name not in kept:
                kept[name] = None if _DERIVED.search(name) else name
            if key := kept[name]:
                nodes[_text(quad.subject)][key].append(_text(quad.object))
    except SyntaxError as error:
        raise InputError.at(path, error.lineno, f"this is not valid RDF ({error.msg}); export it again.") from None
    return nodes


def _text(term: Any) -> str:
    return str(getattr(term, "value", term))
