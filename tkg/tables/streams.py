"""Bytes and text from files as people save them: compressed or not, in a stated or a usual encoding."""

import bz2
import codecs
import gzip
import io
import logging
import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO, Literal, TextIO, cast

from tkg.model import limits
from tkg.model.errors import InputError

Compression = Literal["gzip", "bz2"]
Kind = Literal["zip", "json", "text"]

_HEAD_BYTES = 2**16
_BZ2_MAGIC = re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P\x90)")
_PLAIN_OR_UTF8 = re.compile(rb"[\x01-\x7f]*+(?:\Z|[\xc2-\xdf][\x80-\xbf]|[\xe0-\xf4][\x80-\xbf]{2})")
_DETECTED = ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_UNREAD_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel workbook",
    b"PAR1": "a Parquet file",
    b"ARROW1": "an Arrow file",
    b"%PDF-": "a PDF",
    b"SQLite format 3": "an SQLite database",
    b"\x28\xb5\x2f\xfd": "compressed with Zstandard",
    b"\xfd7zXZ": "compressed with xz",
}
# What a chat, a README or an exporter leaves above JSON.
JSON_PREAMBLE = re.compile(r"(?:\s|\ufeff|```[^\r\n]*+|//[^\r\n]*+)*+")
_JSON_START = re.compile(r'\{|\[\s*(?:[\[\]{"]|\Z)')
_JSON_LINE = re.compile(r'\{\s*"[^"\n]*"\s*:[^\t]*\}\s*')

_stated_encoding: ContextVar[str | None] = ContextVar("encoding", default=None)
_log = logging.getLogger(__name__)


def compression_of(path: Path) -> Compression | None:
    with _open_file(path) as stream:
        start = stream.read(10)
    return "gzip" if start.startswith(b"\x1f\x8b") else "bz2" if _BZ2_MAGIC.match(start) else None


def _open_file(path: Path) -> BinaryIO:
    try:
        return path.open("rb")
    except FileNotFoundError:
        raise InputError.at(path, None, "there is no such file; check the path.") from None
    except IsADirectoryError:
        raise InputError.at(path, None, "this is a folder; name a file in it.") from None
    except OSError as error:
        raise InputError.at(path, None, f"cannot be read ({error.strerror}).") from None


@contextmanager
def open_bytes(path: Path) -> Iterator[BinaryIO]:
    """The file's content as a stream, decompressed if it starts as gzip or bz2 does."""
    compression = compression_of(path)
    with ExitStack() as stack:
        stream = stack.enter_context(_open_file(path))
        if compression:
            stream = stack.enter_context(io.BufferedReader(_Decompressed(path, stream, compression), _HEAD_BYTES))
        yield stream


class _Decompressed(io.RawIOBase):
    """Reports damage where it is met, so that it cannot be mistaken for a fault of the code that reads."""

    def __init__(self, path: Path, stream: BinaryIO, compression: Compression) -> None:
        gzip_file, inflating_error = _gzip_reader()
        self._path = path
        self._damage: tuple[Any, ...] = (EOFError, OSError, inflating_error)
        self._packed, self._size = _Metered(stream), 0
        packed = cast(BinaryIO, self._packed)
        self._stream = gzip_file(fileobj=packed) if compression == "gzip" else bz2.BZ2File(packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "bytearray | memoryview") -> int:  # type: ignore[override]
        try:
            count: int = self._stream.readinto(buffer)
        except self._damage:
            problem = "the compressed data is damaged or cut short; copy or download the file again."
            raise InputError.at(self._path, None, problem) from None
        self._size += count
        check_expansion(self._path, self._packed.size, self._size)
        return count


def _gzip_reader() -> tuple[Any, Any]:
    """ISA-L is the quicker, but has no wheel for some systems."""
    try:
        from isal import igzip, isal_zlib
    except ImportError:
        return gzip.GzipFile, zlib.error
    return igzip.IGzipFile, isal_zlib.error


class _Metered(io.RawIOBase):
    """Counts what a decompressor takes, and keeps it from reading so far ahead that the count means nothing."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self.size = cast(io.BufferedReader, stream), 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: "bytearray | memoryview") -> int:  # type: ignore[override]
        count = self._stream.readinto(memoryview(buffer)[: max(2**10, self.size // 8)])
        self.size += count
        return count


def check_expansion(path: Path, packed: int, unpacked: int) -> None:
    if unpacked > max(limits.EXPANSION_FROM_BYTES, limits.EXPANSION * packed):
        problem = f"it unpacks to over {limits.EXPANSION} times its size; if that is right, give the data uncompressed."
        raise InputError.at(path, None, problem)


def read_head(path: Path) -> bytes:
    with open_bytes(path) as stream:
        return stream.read(_HEAD_BYTES)


def read_whole(path: Path) -> bytes:
    """All of a file that cannot be streamed."""
    content = io.BytesIO()
    with open_bytes(path) as stream:
        while chunk := stream.read(2**20):
            content.write(chunk)
            check_document_size(path, content.tell())
    return content.getvalue()


def check_document_size(path: Path, size: int) -> None:
    if size > limits.DOCUMENT_BYTES:
        most = limits.DOCUMENT_BYTES // 2**20
        raise InputError.at(path, None, f"over {most} MiB would have to be held at once; use JSON Lines or CSV.")


def kind_of(path: Path) -> Kind:
    """What the content is, whatever the file is called. Workbooks and Inspect logs are zip archives."""
    head = read_head(path)
    if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return "zip"
    for magic, name in _UNREAD_FORMATS.items():
        if head.startswith(magic):
            raise InputError.at(path, None, f"this is {name}; save it as CSV, xlsx or JSON Lines.")
    text = head.decode(encoding_of(head), "replace")
    if not text.strip() and len(head) < _HEAD_BYTES:
        raise InputError.at(path, None, "the file is empty; export it again.")
    if text.count("\0") > max(2, len(text) // 20):
        raise InputError.at(path, None, "this is not text; save it as CSV, xlsx or JSON Lines.")
    body = text[cast(re.Match[str], JSON_PREAMBLE.match(text)).end() :]
    # JSON Lines whose first rows are spoilt are still JSON Lines.
    return "json" if _JSON_START.match(body) or any(map(_JSON_LINE.fullmatch, body.split("\n", 5)[1:5])) else "text"


def encoding_of(sample: bytes) -> str:
    """The encoding that `read_as` states, or else the one that these bytes seem to have."""
    if stated := _stated_encoding.get():
        return stated
    if _PLAIN_OR_UTF8.match(sample):  # chardet takes a fifth of a second and 40 MB to load
        return "utf-8-sig" if sample.startswith(codecs.BOM_UTF8) else "utf-8"
    from chardet import detect

    return detect(sample, include_encodings=_DETECTED, compat_names=False)["encoding"] or "utf-8"


def file_encoding(path: Path) -> str:
    """Judged where the file first holds more than plain ASCII."""
    status = path.stat() if path.is_file() else None
    return _stated_encoding.get() or _detected(path, status and (status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=64)
def _detected(path: Path, _version: object) -> str:
    with open_bytes(path) as stream:
        samples = iter(lambda: stream.read(_HEAD_BYTES), b"")
        sample = next((sample for sample in samples if not sample.isascii() or b"\0" in sample), b"")
        encoding = encoding_of(sample + stream.read(4))  # so that no first character is cut in two
    if not encoding.startswith("utf-8"):
        _log.warning("%s is not UTF-8, and was read as %s. If it is not that, give --encoding.", path, _name(encoding))
    return encoding


def _name(encoding: str) -> str:
    return "Windows-1252 (cp1252)" if encoding == "cp1252" else encoding.upper()


@contextmanager
def read_as(encoding: str | None) -> Iterator[None]:
    """Within this, every text file is read in this encoding. None leaves each to be detected."""
    try:
        if encoding:
            io.TextIOWrapper(io.BytesIO(), encoding)
    except (LookupError, ValueError):
        raise InputError(f"--encoding: {encoding!r} is not known; give one such as utf-8 or windows-1250.") from None
    token = _stated_encoding.set(encoding and codecs.lookup(encoding).name)
    try:
        yield
    finally:
        _stated_encoding.reset(token)


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """The file's text, with its line ends as they were written."""
    encoding = file_encoding(path)
    with open_bytes(path) as stream:
        try:
            yield io.TextIOWrapper(stream, "utf-8-sig" if encoding == "utf-8" else encoding, newline="")
        except UnicodeError:
            problem = f"the text is not {_name(encoding)}; save the file as UTF-8, or give its --encoding."
            raise InputError.at(path, _first_undecodable_line(path, encoding), problem) from None


def read_text(path: Path, what: str) -> str:
    """All the text of a format that is slow to parse, and so may be no longer than a line of the others."""
    with open_text(path) as stream:
        text = stream.read(limits.LINE_BYTES + 1)
    if len(text) > limits.LINE_BYTES:
        raise InputError.at(path, None, f"{what} cannot be over {limits.LINE_BYTES // 2**20} MiB; split it.")
    return text


def _first_undecodable_line(path: Path, encoding: str) -> int | None:
    if encoding.startswith(("utf-16", "utf-32")):
        return None
    with open_bytes(path) as stream:
        for number, line in enumerate(iter(lambda: stream.readline(limits.LINE_BYTES), b""), 1):
            try:
                line.decode(encoding)
            except UnicodeError:
                return number
    return None


def read_lines(path: Path) -> Iterator[str]:
    """Each line with its line end, which may be that of Unix, Windows or an old Mac."""
    longest = limits.LINE_BYTES
    with open_text(path) as text:
        number = 0
        while line := text.readline(longest + 1):
            number += 1
            if len(line) > longest:
                raise InputError.at(path, number, f"the line is over {longest // 2**20} MiB; write one row a line.")
            yield line
