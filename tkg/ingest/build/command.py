"""Building a capture from files."""

import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from datetime import date
from os import PathLike
from pathlib import Path

from tkg.capture import schema
from tkg.capture.atomic import FINISHED, new_folder
from tkg.capture.manifest import MANIFEST_FILE, Manifest, SkippedSource, file_digest, manifest_bytes
from tkg.capture.moments import iso_moment
from tkg.capture.quick_digest import write_quick_digest
from tkg.ingest.build.figures import check_figures
from tkg.ingest.build.provenance import Provenance
from tkg.ingest.build.staging import Stage
from tkg.ingest.build.storing import count_facts, write_facts, write_names
from tkg.ingest.readers import readings
from tkg.ingest.recipes.planning import Plan, plan_build
from tkg.ingest.records import Progress, SourceRow, Work
from tkg.model.errors import CaptureError, InputError
from tkg.tables.dates import DateOrder
from tkg.tables.frames import Frame, as_files
from tkg.tables.streams import read_as

Place = str | PathLike[str]


class BuiltCapture(Manifest):
    """A new capture's manifest, and the folder to give to `Verifier`."""

    folder: Path
    guessed_shapes: list[str]
    """The timelines of numbers that nothing gives a shape, and which are therefore read as states."""


def build_capture(
    sources: Place | Frame | Iterable[Place | Frame],
    output: Place,
    *,
    cut: str | date | None = None,
    published: str | date | Sequence[str | date] | None = None,
    licence: str | None = None,
    name: str | None = None,
    recipe: str | None = None,
    series: str | None = None,
    columns: Mapping[str, str] | None = None,
    dates: DateOrder | None = None,
    relations: Sequence[str] = (),
    language: str | None = None,
    scheduled: bool = False,
    skip_bad_rows: bool = False,
    only: Sequence[str] = (),
    skip_bad_sources: bool = False,
    as_of_cut: bool = False,
    encoding: str | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    progress: Progress | None = None,
) -> BuiltCapture:
    """Build a capture in the new folder `output`, from source files or data frames, or from one recipe.

    The keywords are the options of `tkg capture build`. Raises TkgError, and leaves nothing behind, when a file
    cannot be read or a capture rule would be broken.
    """
    times = [published] if isinstance(published, str | date) else published or []
    if dates not in (None, "day-first", "month-first"):
        raise InputError(f"dates is {dates!r}; give day-first or month-first.")
    flags = {
        "licence": licence, "recipe": recipe, "series": series, "columns": dict(columns or {}), "dates": dates,
        "relations": relations, "language": language, "scheduled": scheduled,
        "only": only, "skip_bad_sources": skip_bad_sources,
    }  # fmt: skip
    stated = {key: value for key, value in flags.items() if value}
    with as_files(sources) as paths:
        plan = plan_build(paths, None if cut is None else str(cut), [str(time) for time in times], stated)
        plan = replace(plan, name=name or plan.name, skip_bad_rows=skip_bad_rows or plan.skip_bad_rows)
        folder = Path(output)
        with read_as(encoding), new_folder(folder) as scratch:
            work = Work(scratch, progress or (lambda _what, _count: None), jobs, scheduler)
            try:
                manifest, guessed = _build(plan, Provenance(plan, as_of_cut=as_of_cut), work, scratch / FINISHED)
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_INTERRUPT or "user-defined function" in str(error):
                    raise KeyboardInterrupt from None  # SQLite drops what a signal's handler raised
                raise CaptureError(
                    f"{folder} cannot be written ({error}). Free some space, or choose another disk."
                ) from None
    return BuiltCapture(**dict(manifest), folder=folder, guessed_shapes=guessed)


def _build(plan: Plan, provenance: Provenance, work: Work, folder: Path) -> tuple[Manifest, list[str]]:
    store_path = folder / schema.STORE_FILE
    with closing(sqlite3.connect(work.scratch / "rows.sqlite")) as scratch:
        stage = Stage(scratch, plan.cut, provenance)
        if provenance.as_of_cut:
            _describe_sources(plan, work, provenance)
        named_by = _read(plan, work, stage)
        sources = provenance.sources()
        stage.format = 2 if provenance.days_spanned else stage.format
        work.progress("Matching names", 0)
        write_names(scratch, store_path, stage)
        guessed = check_figures(scratch, stage)
        _refuse_bad_rows(plan, stage)
        work.progress("Sorting facts", 0)
        write_facts(scratch, stage, sources, provenance.days_spanned, plan.cut)
    work.progress("Hashing", 0)
    cut, inputs = iso_moment(plan.cut), provenance.keep_files(folder)
    with closing(schema.connect(store_path)) as store:
        facts, superseded = count_facts(store, stage.format)
        manifest = Manifest(
            format=stage.format,
            id=schema.content_id(store, stage.format, cut, sources),
            name=plan.name or named_by,
            cut=cut,
            facts=facts,
            superseded=superseded,
            sources=sources,
            inputs=inputs,
            skipped=stage.bad_rows.count,
            skipped_rows=stage.bad_rows.as_skipped(),
            skipped_sources=[SkippedSource(name=name, problem=why) for name, why in sorted(plan.left_out.items())],
            after_cut=stage.after_cut,
            files={schema.STORE_FILE: file_digest(store_path)}
            | write_quick_digest(folder)
            | {file.kept: file.sha256 for file in inputs if file.kept},
        )
    (folder / MANIFEST_FILE).write_bytes(manifest_bytes(manifest))
    return manifest, guessed


def _describe_sources(plan: Plan, work: Work, provenance: Provenance) -> None:
    """A sources table may come after the rows whose dates it gives."""
    for reading in readings(replace(plan, queries=()), work):
        for row in reading.rows if reading.is_table else ():
            if isinstance(row, SourceRow):
                provenance.describe(row)


def _refuse_bad_rows(plan: Plan, stage: Stage) -> None:
    if stage.bad_rows.count and not plan.skip_bad_rows:
        raise InputError(
            f"{stage.bad_rows.count:,} {'row is' if stage.bad_rows.count == 1 else 'rows are'} bad.\n"
            f"{stage.bad_rows.listed()}\nMend each, or leave them out with --skip-bad-rows."
        )


def _read(plan: Plan, work: Work, stage: Stage) -> str:
    """Stage every source, and give the series or id of the first that has facts, to name the capture by."""
    with_facts: list[str] = []
    may_be_empty = False
    for reading in readings(plan, work):
        before, files_before = stage.facts, len(stage.files)
        stage.add(reading.rows, reading.sources, work.progress)
        with_facts += reading.sources if stage.facts > before else []
        stage.tables.update(stage.files[files_before:] if reading.is_table else ())
        may_be_empty = may_be_empty or not reading.is_table
    if stage.lookahead.count:
        raise CaptureError(
            f"Lookahead: the cut is {iso_moment(plan.cut)}, and these could not have been known then.\n"
            f"{stage.lookahead.listed()}\nMove the cut, use an earlier edition, or leave later publications out with "
            "--as-of-cut. If a start or an end was planned in advance, mark its row in a `scheduled` column, or pass "
            "--scheduled."
        )
    _refuse_bad_rows(plan, stage)
    if not with_facts and plan.left_out:
        raise plan.nothing_left()
    if not with_facts and stage.after_cut:
        raise InputError(f"Every fact was published after the cut at {iso_moment(plan.cut)}. Give a later --cut.")
    if not with_facts and not may_be_empty:
        raise InputError.at(plan.sources[0].paths[0], None, "there are no usable facts; add a facts table with rows.")
    first = next((source for source in plan.sources if source.id in with_facts), plan.sources[0])
    return first.settings.series or first.id
