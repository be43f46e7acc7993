"""The sources of a build: when each was published, its rights, its digest, and which edition follows it."""

import hashlib
import re
import shutil
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from tkg.capture.manifest import SourceFile, file_digest
from tkg.capture.moments import Moment, days_spanned, iso_moment, read_moment
from tkg.capture.rights import allows_redistribution
from tkg.ingest.build.faults import Faults, name_of
from tkg.ingest.recipes.planning import Plan, PlannedSource
from tkg.ingest.records import SourceRow
from tkg.model.errors import CaptureError, InputError
from tkg.model.fact import Source

RAW_BYTES_KEPT = 16 * 2**20
"""Every byte of a capture is hashed when it opens, so large sources are recorded only by their digest."""


class Provenance:
    def __init__(self, plan: Plan, *, as_of_cut: bool = False) -> None:
        self._cut, self.as_of_cut = plan.cut, as_of_cut
        self.days_spanned: dict[str, int] = {}
        """For each of `sources()` whose publication is known only to a month or a year."""
        self._planned = {source.id: source for source in plan.sources}
        self._by_file = {str(path): source for source in plan.sources for path in source.paths}
        self._digests = {path: file_digest(path) for source in plan.sources for path in source.paths}
        self._written = {path: path.stat().st_mtime_ns for path in self._digests}
        self._described: dict[str, SourceRow] = {}
        self._cited: dict[str, tuple[str, int | None]] = {}
        self._supporting: set[str] = set()
        self._stamps: dict[str, Moment] = {}
        for source in plan.sources:
            self._check_declared(source)

    def _check_declared(self, source: PlannedSource) -> None:
        if not self.as_of_cut and self._is_after_cut(source.published):
            raise self._too_late(source.paths[0], None, source.id, iso_moment(read_moment(source.published)))
        for path, digest in zip(source.paths, source.sha256, strict=False):
            if self._digests[path] != digest.lower():
                raise CaptureError(f"{path} does not match the sha256 in its recipe. Restore it, or fetch it again.")

    def _is_after_cut(self, published: str | None) -> bool:
        return bool(published) and read_moment(published) > self._cut

    def is_late(self, source_id: str, file: str) -> bool:
        """Whether the source is said to have been published after the cut."""
        row = self._described.get(source_id)
        planned = self._planned.get(source_id) or self.planned_for(file)
        return self._is_after_cut((row and row.source.published) or planned.published)

    def _too_late(self, file: Path | str, line: int | None, source_id: str, published: str) -> CaptureError:
        problem = (
            f"lookahead: the source {source_id!r} was published at {published}, after the cut at "
            f"{iso_moment(self._cut)}. Move the cut, use an earlier edition, or pass --as-of-cut."
        )
        return CaptureError(str(InputError.at(file, line, problem)))

    def planned_for(self, file: str, source_id: str = "") -> PlannedSource:
        """The source that a row's file belongs to. A worksheet's name may follow the file's."""
        found = self._by_file.get(file) or self._by_file.get(file.rpartition(", sheet ")[0])
        return found or self._planned[source_id]

    def describe(self, row: SourceRow) -> None:
        if self._described.setdefault(row.source.id, row).source != row.source:
            raise InputError.at(row.file, row.line, f"the source {row.source.id!r} is described twice; keep one row.")

    def cite(self, source_ids: Iterable[str], file: str, line: int | None) -> None:
        for source_id in source_ids:
            self._cited.setdefault(source_id, (file, line))

    def support(self, source_id: str) -> None:
        """Note a source that gave names or declarations. Those need no provenance, but keep any that they have."""
        self._supporting.add(source_id)

    def stamp(self, source_id: str, moment: Moment) -> None:
        self._stamps[source_id] = max(moment, self._stamps.get(source_id, moment))

    def sources(self) -> list[Source]:
        """In order of id. Raises CaptureError for one that would break a rule."""
        unknown = Faults()
        for source_id, (file, line) in self._cited.items():
            if self._described and source_id not in self._described and source_id not in self._planned:
                unknown.add(file, line, f"the source {source_id!r} is not in the sources table.")
        if unknown.count:
            raise CaptureError(f"Every fact must lead to a source. Add these, or correct them:\n{unknown.listed()}")
        supporting = (self._planned[source_id] for source_id in self._supporting & self._planned.keys())
        declared = {source.id for source in supporting if source.settings.licence and source.published}
        uncited = {*self._described, *declared} - self._cited.keys()
        if self.as_of_cut:
            files = {source_id: row.file for source_id, row in self._described.items()}
            uncited = {source_id for source_id in uncited if not self.is_late(source_id, files.get(source_id, ""))}
        return [self._source(source_id) for source_id in sorted({*self._cited, *uncited})]

    def _source(self, source_id: str) -> Source:
        row = self._described.get(source_id)
        file, line = row[:2] if row else self._cited.get(source_id) or (str(self._planned[source_id].paths[0]), None)
        planned = self._planned.get(source_id) or self.planned_for(self._cited.get(source_id, (file,))[0])
        source = self._as_declared(source_id, planned)
        if row:
            rights = row.source if row.source.licence else source
            source = replace(
                row.source,
                published=row.source.published or source.published,
                licence=rights.licence,
                digest=row.source.digest or source.digest,
                may_redistribute=rights.may_redistribute,
            )
        if self.as_of_cut and source_id in self._stamps and self._is_after_cut(source.published):
            source, row = replace(source, published=""), None  # only rows with earlier stamps of their own are left
        moments = [read_moment(source.published)] if source.published else []
        if source_id in self._stamps and not (row and row.source.published):
            moments.append(self._stamps[source_id])
        if problem := _lack_of(source, is_dated=bool(moments)):
            raise CaptureError(str(InputError.at(file, line if row else None, f"the source {source_id!r} {problem}")))
        if max(moments) > self._cut:
            raise self._too_late(file, line, source_id, iso_moment(max(moments)))
        if source.published and max(moments) == moments[0] and (span := days_spanned(source.published)):
            self.days_spanned[source_id] = span
        return replace(source, published=iso_moment(max(moments)))

    def _as_declared(self, source_id: str, planned: PlannedSource) -> Source:
        said, digests = planned.settings, [self._digests[path] for path in planned.paths]
        return Source(
            source_id,
            planned.published or "",
            said.licence or "",
            said.title,
            said.url,
            said.credit,
            # The sources that one file's rows name are not editions of each other.
            said.series if source_id == planned.id else None,
            digests[0] if len(digests) == 1 else hashlib.sha256("".join(digests).encode()).hexdigest(),
            said.evaluate,
            allows_redistribution(said.licence or "") if said.redistribute is None else said.redistribute,
        )

    def keep_files(self, folder: Path) -> list[SourceFile]:
        """Copy what is small enough, and ours to keep, into `folder/raw`."""
        room, found = RAW_BYTES_KEPT, []
        for number, (path, digest) in enumerate(self._digests.items(), 1):
            size, kept = path.stat().st_size, None
            if size <= room and self._by_file[str(path)].settings.keep:
                room -= size
                kept = f"raw/{number}-{re.sub(r'[^A-Za-z0-9_.-]', '_', path.name)[-80:]}"
                (folder / "raw").mkdir(exist_ok=True)
                shutil.copyfile(path, folder / kept)
            if path.stat().st_mtime_ns != self._written[path]:
                raise InputError.at(path, None, "the file changed while it was being read; build again.")
            found.append(SourceFile(name=name_of(path), sha256=digest, size=size, kept=kept))
        return found


def _lack_of(source: Source, *, is_dated: bool) -> str | None:
    if not is_dated:
        return "has no publication time. Give one with --published, or as `published` in a recipe or sources table."
    if not source.licence:
        return "has no licence. Give one with --licence; `--licence unknown` allows evaluation but no export."
    return None if source.may_evaluate else "may not be used for evaluation. Leave it out."
