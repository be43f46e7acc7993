"""Building a capture from a gzipped Wikidata dump."""

import gzip
import json
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

from isal import igzip

from benchmarks.measuring import Line, cpu_seconds, faster, flat_memory, in_fresh_process, medians, short, within
from benchmarks.terms import person, word
from benchmarks.workspace import Workspace, build

_MOST_ROUNDS = 3
_ENTITIES = 30_000
_COPIES = 4
_OFFICES = ("P39", "P1308", "P6", "P35")
_OFFICEHOLDERS = 0.02
_LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "ru", "ja", "zh", "ar", "pt", "sv", "pl", "uk")
_OWN_ID = re.compile(r'"id": ?"Q(\d+)"')

Json = dict[str, Any]


def _snak(property_id: str, kind: str, value: object) -> Json:
    return {"snaktype": "value", "property": property_id, "datavalue": {"value": value, "type": kind}}


def _item(property_id: str, number: int) -> Json:
    return _snak(property_id, "wikibase-entityid", {"entity-type": "item", "numeric-id": number, "id": f"Q{number}"})


def _time(property_id: str, year: int) -> Json:
    calendar = "http://www.wikidata.org/entity/Q1985727"
    return _snak(property_id, "time", {"time": f"+{year}-05-01T00:00:00Z", "precision": 11, "calendarmodel": calendar})


def _claim(random: Random, owner: int, snak: Json, qualifiers: Iterable[Json] = ()) -> Json:
    cited = {"P248": [_item("P248", random.randrange(1, 50))], "P813": [_time("P813", random.randrange(2015, 2025))]}
    return {
        "mainsnak": snak,
        "type": "statement",
        "qualifiers": {qualifier["property"]: [qualifier] for qualifier in qualifiers},
        "id": f"Q{owner}${random.getrandbits(128):032X}",
        "rank": "normal",
        "references": [{"hash": f"{random.getrandbits(16):040x}", "snaks": cited}],
    }


def _entity(number: int) -> Json:
    """About 12 KB. Most are of no use to a capture, as most of Wikidata is."""
    random = Random(number)
    name, claims = person(random), {}
    for property_id in (f"P{code}" for code in random.sample(range(3000, 3500), random.randrange(4, 34))):
        snak = (
            _item(property_id, random.randrange(1, 10**8))
            if random.random() < 0.5
            else _snak(property_id, "string", word(random, 6))
        )
        claims[property_id] = [_claim(random, number, snak)]
    if random.random() < _OFFICEHOLDERS:
        years = random.sample(range(1900, 2020), 3)
        terms = ((_item("P39", random.randrange(1, 400)), [_time("P580", y), _time("P582", y + 4)]) for y in years)
        claims["P39"] = [_claim(random, number, *term) for term in terms]
    texts = {code: {"language": code, "value": name} for code in _LANGUAGES[: random.randrange(1, 15)]}
    return {
        "type": "item", "id": f"Q{number}", "labels": texts, "descriptions": texts, "aliases": {}, "claims": claims,
        "sitelinks": {}, "lastrevid": number, "modified": "2025-01-01T00:00:00Z",
    }  # fmt: skip


def _seeded(entities: int) -> Iterator[str]:
    return (json.dumps(_entity(number), separators=(",", ":")) for number in range(1, entities + 1))


def _copied(slices: list[Path], copies: int) -> Iterator[str]:
    """Real entities again and again, each time under a new id."""
    for copy in range(copies):
        for place, path in enumerate(slices):
            with gzip.open(path, "rt", encoding="utf-8") as text:
                for line in (line.rstrip(",\n") for line in text if line.startswith("{")):
                    if (copy or place) and (own := _OWN_ID.search(line)):
                        line = re.sub(rf'"[Qq]{own[1]}(?=["$])', f'"Q{copy + 1}{place}{int(own[1]):09}', line)
                    yield line


def _write(lines: Iterator[str], path: Path) -> None:
    with gzip.open(path, "wt", encoding="utf-8", compresslevel=6) as text:
        text.write(f"[\n{next(lines)}")
        text.writelines(f",\n{line}" for line in lines)
        text.write("\n]\n")


def _iterate(dump: Path) -> None:
    from qwikidata.json_dump import WikidataJsonDump

    for _ in WikidataJsonDump(str(dump)):
        pass


def _decompress(opener: Callable[[Path], Any], dump: Path) -> None:
    with opener(dump) as stream:
        while stream.read(2**20):
            pass


def _beside_qwikidata(space: Workspace, name: str, dump: Path) -> list[Line]:
    with space.scratch() as scratch:
        ours, offices, theirs, isal, zlib = medians(
            min(space.rounds, _MOST_ROUNDS),
            lambda number: cpu_seconds(build, scratch / str(number), dump),
            lambda number: cpu_seconds(partial(build, relations=_OFFICES), scratch / f"offices-{number}", dump),
            lambda _: cpu_seconds(_iterate, dump),
            lambda _: cpu_seconds(_decompress, igzip.open, dump),
            lambda _: cpu_seconds(_decompress, gzip.open, dump),
        )
    dumped = f"A dump, {name} ({dump.stat().st_size / 10**6:.0f} MB gzipped)"
    work = f"{dumped}, every relation"
    return [
        faster(f"{dumped}, offices", offices, "qwikidata iterating", theirs, 2),
        faster(work, ours, "qwikidata iterating", theirs, 2),
        within(work, ours, "decompressing with zlib", zlib),
        within(work, ours, "decompressing with ISA-L", isal),
    ]


def wikidata(space: Workspace) -> list[Line]:
    entities, copies = _ENTITIES // space.shrink, max(_COPIES // space.shrink, 1)
    large, small = (space.kept(f"dump-{n}.json.gz", partial(_write, _seeded(n))) for n in (entities, entities // 10))
    lines = _beside_qwikidata(space, f"{short(entities)} seeded entities", large)
    if space.slices:
        real = space.kept(f"dump-real-{copies}.json.gz", partial(_write, _copied(space.slices, copies)))
        lines += _beside_qwikidata(space, "real entities", real)
    with space.scratch() as scratch:
        usages = [in_fresh_process(build, scratch / dump.name, dump) for dump in (large, small)]
    return [*lines, flat_memory("Peak memory of reading the seeded dump", usages[0], "a tenth of it", usages[1])]
