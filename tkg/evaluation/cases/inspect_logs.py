"""The samples of an Inspect AI log, as cases."""

import re
import struct
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tkg.evaluation.cases.messages import sets_own_date
from tkg.model.errors import InputError, MissingExtra
from tkg.tables.json_rows import parse_json
from tkg.tables.xlsx import check_members, reporting_damage

_ZSTANDARD = 93
_ZIP_ENTRY = struct.Struct("<26xHH")  # the lengths of the name and extra field that precede a member's data
_DIGITS = re.compile(r"\d+")


def is_log(archive: zipfile.ZipFile) -> bool:
    return not {"header.json", "_journal/start.json"}.isdisjoint(archive.namelist())


def read_samples(path: Path, archive: zipfile.ZipFile) -> Iterator[Any]:
    """In order of id, since the archive has them in the order in which they happened to finish."""
    names = {name for name in archive.namelist() if name.startswith("samples/") and name.endswith(".json")}
    if not names:
        raise InputError.at(path, None, "this Inspect log has no samples; run the task without --no-log-samples.")
    for name in sorted(names, key=lambda name: (_DIGITS.sub(lambda digits: digits[0].zfill(20), name), name)):
        yield read_member(path, archive, name)


def read_member(path: Path, archive: zipfile.ZipFile, name: str) -> Any:
    member = archive.getinfo(name)
    check_members(path, [member])
    with reporting_damage(path):
        unpack = _from_zstandard if member.compress_type == _ZSTANDARD else _inflated
        content = unpack(archive, member)
        value, problem = parse_json(content.decode())
    if problem:
        raise InputError.at(f"{path}, {name}", None, problem)
    return value


def _inflated(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as stream:
        return stream.read(member.file_size)  # with no size, zipfile would unpack up to 1 GiB whatever is declared


def _from_zstandard(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    """Recent logs are compressed in a way that zipfile reads only from Python 3.14."""
    try:
        import zstandard
    except ImportError:
        raise MissingExtra.named("inspect") from None
    stream = archive.fp
    assert stream is not None
    stream.seek(member.header_offset)
    stream.seek(sum(_ZIP_ENTRY.unpack(stream.read(_ZIP_ENTRY.size))), 1)
    reader = zstandard.ZstdDecompressor().stream_reader(stream.read(member.compress_size), read_across_frames=True)
    return reader.read(member.file_size)


def is_sample(row: Mapping[str, Any]) -> bool:
    return "epoch" in row and "input" in row and isinstance(row.get("output"), dict)


def case_of_sample(sample: Mapping[str, Any]) -> dict[str, Any]:
    """The sample without its transcript of events."""
    messages = sample.get("messages") or sample["input"]
    return {
        "id": f"{sample.get('id')}" if sample["epoch"] == 1 else f"{sample.get('id')}#{sample['epoch']}",
        "messages": [{"role": "user", "content": messages}] if isinstance(messages, str) else messages,
        "timestamp": None if sets_own_date(messages) else _day_run(sample),
        "output": sample["output"],
        "target": sample.get("target"),
        "model": sample["output"].get("model"),
        "metadata": sample.get("metadata"),
    }


def _day_run(sample: Mapping[str, Any]) -> str | None:
    match sample:
        case {"started_at": str(stamp)} | {"events": [{"timestamp": str(stamp)}, *_]}:
            return stamp[:10]
    return None
