"""Rows from JSON: one a line, an array, indented values in a row, or an array inside a wrapping object."""

import io
import json
import re
from collections.abc import Callable, Generator, Iterator
from itertools import islice
from pathlib import Path
from typing import Any, TextIO, cast

import msgspec

from tkg.model import limits
from tkg.model.errors import InputError
from tkg.tables.streams import JSON_PREAMBLE, check_document_size, open_text, read_lines

JsonRow = tuple[int, Any, str | None]
"""The line on which a value starts, the value, and why it could not be read."""
IsRow = Callable[[dict[str, Any]], bool]

_CHUNK = 2**18
_LINES_TRIED = 5
_TOO_DEEP = f"the JSON is nested more than {limits.NESTING} deep; flatten it."
# Python and pandas write NaN for a missing value, and people leave line breaks in strings.
LENIENT = json.JSONDecoder(parse_constant=lambda _: None, strict=False)
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89a-fA-F]")


def read_json_rows(path: Path, is_row: IsRow) -> Generator[JsonRow, None, None]:
    """Stream the rows. `is_row` tells a row from an object that only wraps the rows."""
    if is_json_lines(path):
        yield from _json_lines(path)
        return
    with open_text(path) as text:
        scanner = _Scanner(path, text)
        while first := scanner.peek():
            yield from scanner.items() if first == "[" else _unwrapped(scanner, is_row)
            scanner.take(",")


def is_json_lines(path: Path) -> bool:
    """Whether there are several lines, and one of the first is a whole object that starts at the margin."""
    with open_text(path) as text:
        start = islice(iter(lambda: text.readline(limits.LINE_BYTES), ""), 1000)
        lines = list(islice((line for line in start if not JSON_PREAMBLE.fullmatch(line)), _LINES_TRIED))
    if len(lines) < 2 or lines[0].strip() == "{" or lines[0].rstrip().endswith("["):
        return False
    if lines[0].lstrip().startswith("["):
        is_bare_object = lines[1][0] == "{" and lines[1].rstrip().endswith("}") and not lines[0].rstrip().endswith(",")
        return is_bare_object or parse_json(lines[0])[1] is None
    return parse_json(lines[0])[1] is None or any(line[0] == "{" and not parse_json(line)[1] for line in lines)


def _json_lines(path: Path) -> Iterator[JsonRow]:
    for number, line in enumerate(read_lines(path), 1):
        if line.isspace():
            continue
        value, problem = parse_json(line)
        if problem is None or not JSON_PREAMBLE.fullmatch(line):
            yield number, value, problem


def parse_json(text: str) -> tuple[Any, str | None]:
    """The value, or why there is none."""
    try:
        value = msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        try:
            value = _without_half_characters(LENIENT.decode(text.strip("\ufeff\0, \t\r\n")), text)
        except json.JSONDecodeError as error:
            return None, _describe(error, f" at column {error.colno}")
        except RecursionError:
            return None, _TOO_DEEP
        except ValueError:
            return None, "a number has too many digits; put it in quotes."
    return (None, _TOO_DEEP) if _is_too_deep(value, text) else (value, None)


def broken_line(text: str) -> int:
    """The line, from 1, at which the text stops being JSON."""
    try:
        LENIENT.decode(text)
    except (ValueError, RecursionError) as error:
        return int(getattr(error, "lineno", 1))
    return 1


def _describe(error: json.JSONDecodeError, place: str = "") -> str:
    fault = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"this is not valid JSON ({fault[0].lower()}{fault[1:]}{place}); mend it or export it again."


def _without_half_characters(value: Any, text: str) -> Any:
    """A reply cut off inside an emoji holds half a surrogate pair, which cannot be written out again."""
    if not _SURROGATE_ESCAPE.search(text):
        return value
    return json.loads(
        json.dumps(value, ensure_ascii=False).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    )


def _is_too_deep(value: Any, text: str) -> bool:
    if len(text) <= 2 * limits.NESTING or text.count("[") + text.count("{") <= limits.NESTING:
        return False
    level = [value]
    for _ in range(limits.NESTING):
        members = (member for item in level for member in (item.values() if isinstance(item, dict) else item))
        level = [member for member in members if isinstance(member, dict | list)] if not isinstance(value, str) else []
        if not level:
            return False
    return True


def wrapping_key(value: Any, is_row: IsRow) -> str | None:
    """The member that holds the rows, when `value` is an object such as {"data": [...]} and no row itself."""
    if not isinstance(value, dict) or is_row(value):
        return None
    lists = ((key, member) for key, member in value.items() if isinstance(member, list))
    return next((key for key, rows in lists if any(isinstance(row, dict) and is_row(row) for row in rows[:50])), None)


def _unwrapped(scanner: "_Scanner", is_row: IsRow) -> Iterator[JsonRow]:
    line = scanner.line
    value, text = scanner.value()
    key = wrapping_key(value, is_row)
    if key is None:
        if len(text) > limits.LINE_BYTES and "\n" not in text:
            problem = f"the line is over {limits.LINE_BYTES // 2**20} MiB; write one row a line."
            raise InputError.at(scanner.path, line, problem)
        yield line, value, None
        return
    del value  # read again, to learn each row's line
    inner = _Scanner(scanner.path, io.StringIO(text), line)
    inner.take("{")
    while inner.value()[0] != key:
        inner.take(":")
        inner.value()
        inner.take(",")
    inner.take(":")
    yield from inner.items()


class _Scanner:
    """Takes JSON values off a stream, holding little more than one at a time."""

    def __init__(self, path: Path, stream: TextIO, line: int = 1) -> None:
        self.path, self.line = path, line
        self._stream, self._text, self._at = stream, "", 0

    def peek(self) -> str:
        """The next character that matters, or nothing at the end."""
        while True:
            end = cast(re.Match[str], JSON_PREAMBLE.match(self._text, self._at)).end()
            if end + len("```") < len(self._text) or not self._read_more():
                self._advance(end)
                return self._text[end : end + 1]

    def take(self, character: str) -> bool:
        found = self.peek() == character
        self._at += found
        return found

    def value(self) -> tuple[Any, str]:
        """The next value and its text."""
        self.peek()
        value, end = self._decode()
        text = self._text[self._at : end]
        if _is_too_deep(value, text):
            raise InputError.at(self.path, self.line, _TOO_DEEP)
        self._advance(end)
        return _without_half_characters(value, text), text

    def items(self) -> Iterator[JsonRow]:
        self.take("[")
        while not self.take("]"):
            if not self.peek():
                raise InputError.at(self.path, self.line, "the JSON is cut short; export the file again.")
            yield self.line, self.value()[0], None
            self.take(",")

    def _decode(self) -> tuple[Any, int]:
        while True:
            try:
                value, end = LENIENT.raw_decode(self._text, self._at)
                if end < len(self._text) or not self._read_more():
                    return value, end
            except json.JSONDecodeError as error:
                may_be_partial = error.msg.startswith("Unterminated") or len(self._text) - error.pos < 20
                if not (may_be_partial and self._read_more()):
                    self._advance(error.pos)
                    raise InputError.at(self.path, self.line, _describe(error)) from None
            except RecursionError:
                raise InputError.at(self.path, self.line, _TOO_DEEP) from None
            except ValueError:
                raise InputError.at(self.path, self.line, "a number has too many digits; put it in quotes.") from None

    def _advance(self, end: int) -> None:
        self.line += self._text.count("\n", self._at, end) or self._text.count("\r", self._at, end)
        self._at = end

    def _read_more(self) -> bool:
        held = len(self._text) - self._at
        check_document_size(self.path, held)
        # Doubling keeps the time linear, though a long value is decoded again after each read.
        more = self._stream.read(max(_CHUNK, min(held, limits.DOCUMENT_BYTES + 1 - held)))
        if more:
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)
