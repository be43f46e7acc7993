"""A capture as tables that build back to the same facts, or as one archive."""

import json
import shutil
import zipfile
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from tkg.capture.atomic import FINISHED, new_folder, replacing
from tkg.capture.manifest import MANIFEST_FILE
from tkg.capture.moments import day_of, first_moment, iso_moment, read_moment
from tkg.capture.opening import Capture
from tkg.capture.schema import SIGNATURE_FILE
from tkg.ingest.recipes.recipe import RECIPE_FILE
from tkg.model.dates import PartialDate
from tkg.model.fact import MANY, Declaration, Fact
from tkg.tables.writing import write_delimited

_FACTS = (
    "subject", "relation", "object", "start", "end", "confirmed", "acting", "ordinal", "timeless", "scheduled",
    "trust_open_end", "qualifiers", "published", "source", "id", "subject_id", "object_id", "edition",
)  # fmt: skip
_TIMELINES = (
    "subject",
    "relation",
    "seats",
    "role",
    "complete_from",
    "from_first",
    "office",
    "subject_id",
    "office_id",
    "shape",
    "tolerance",
    "wordings",
)
_NAMES = ("name", "aliases", "id", "wikidata", "kind")
_SOURCES = ("id", "published", "licence", "title", "url", "credit", "series", "digest", "redistribute")

Cells = tuple[object, ...]


def write_tables(capture: Capture, folder: Path) -> None:
    """The facts as known at `known_at`, as four CSV files and the recipe that builds them."""
    cited: set[str] = set()
    tables = {
        "facts.csv": (_FACTS, _fact_rows(capture, cited)),
        "timelines.csv": (_TIMELINES, _timeline_rows(capture)),
        "names.csv": (_NAMES, _name_rows(capture)),
        "sources.csv": (_SOURCES, _source_rows(capture, cited)),
    }
    with new_folder(folder) as scratch:
        for name, (header, rows) in tables.items():
            with (scratch / FINISHED / name).open("wb") as stream:
                write_delimited(stream, chain([header], rows))
        settings = {"name": capture.manifest.name, "cut": capture.manifest.cut}
        recipe = [f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in settings.items()]
        recipe += [f'\n[[sources]]\npath = "{name}"\n' for name in tables]
        (scratch / FINISHED / RECIPE_FILE).write_bytes("".join(recipe).encode())


def write_archive(capture: Capture, path: Path) -> None:
    """A zip of the capture's own files, which is the same capture wherever it is unpacked."""
    names = [MANIFEST_FILE, *capture.manifest.files]
    signature = capture.folder / SIGNATURE_FILE
    names += [SIGNATURE_FILE] if signature.is_file() and not signature.is_symlink() else []
    with replacing(path) as stream, zipfile.ZipFile(stream, "w") as archive:
        for name in names:
            entry = zipfile.ZipInfo(name)  # with a fixed time, so that the bytes are the same each time
            entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, 0o644 << 16
            entry.file_size = (capture.folder / name).stat().st_size
            with (capture.folder / name).open("rb") as content, archive.open(entry, "w") as packed:
                shutil.copyfileobj(content, packed)


def _fact_rows(capture: Capture, cited: set[str]) -> Iterator[Cells]:
    published = {source.id: read_moment(source.published) for source in capture.sources()}
    for fact in capture.store.all_facts():
        cited.update(fact.sources)
        inherits = day_of(max(published[source] for source in fact.sources)) == fact.published
        yield (
            fact.subject.name, fact.relation, fact.object.name, _iso(fact.start), _end(fact), _iso(fact.confirmed),
            fact.acting or None, fact.ordinal, fact.timeless or None,
            fact.start_scheduled or (fact.end and fact.end_kind == "open") or None,
            None if fact.open_end_trusted else False,
            json.dumps(fact.qualifiers, ensure_ascii=False) if fact.qualifiers else None,
            None if inherits and not fact.published_span else _published(fact),
            ";".join(fact.sources), fact.id, fact.subject.id, fact.object.id, "|".join(fact.edition),
        )  # fmt: skip


def _published(fact: Fact) -> str:
    return fact.publication.iso if fact.published_span else iso_moment(first_moment(fact.published))


def _iso(date: PartialDate | None) -> str | None:
    return date.iso if date else None


def _end(fact: Fact) -> str | None:
    reads_as_open = bool(fact.start or fact.confirmed)
    if fact.end or reads_as_open == (fact.end_kind == "open"):
        return _iso(fact.end)
    return "present" if fact.end_kind == "open" else "unknown"


def _timeline_rows(capture: Capture) -> Iterator[Cells]:
    for subject, relation in capture.store.timelines():
        declared = capture.store.declaration(subject.id, relation)
        if declared != Declaration():
            office = declared.office
            yield (
                subject.name, relation, "many" if declared.seats == MANY else declared.seats, ";".join(declared.roles),
                _iso(declared.complete_from), declared.from_first or None, office and office.name,
                subject.id, office and office.id, declared.shape,
                None if declared.tolerance is None else f"{(declared.tolerance * 100).normalize():f}%",
                "|".join(declared.wordings),
            )  # fmt: skip


def _name_rows(capture: Capture) -> Iterator[Cells]:
    for entity in capture.store.all_entities():
        yield entity.name, "|".join(capture.store.names(entity.id)[1:]), entity.id, entity.wikidata, entity.kind


def _source_rows(capture: Capture, cited: set[str]) -> Iterator[Cells]:
    """An edition that no exported fact cites is left out, or it would supersede the one that they do."""
    for s in capture.sources():
        if s.id in cited or not s.series:
            yield s.id, s.published, s.licence, s.title, s.url, s.credit, s.series, s.digest, s.may_redistribute
