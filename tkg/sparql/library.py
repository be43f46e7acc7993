"""Finds a query by name, in a file or in the argument itself, and reads what its comments declare."""

import os
import re
from difflib import get_close_matches
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from tkg.capture.shipped import shipped_folder
from tkg.model import limits
from tkg.sparql.errors import QueryError
from tkg.tables.streams import open_text

_DECLARATION = re.compile(r"^#[ \t]*@param[ \t]+(\w+)[ \t]+([\w-]+)([ \t]+optional)?[ \t]*(?::(.*))?\r?$", re.MULTILINE)
_LIKE_A_QUERY = re.compile(r"[{<]|\s[?$]|^\s*(DESCRIBE|SELECT|ASK|CONSTRUCT|CLEAR|DROP|LOAD|ADD|MOVE|COPY)\s", re.I)


class Parameter(NamedTuple):
    name: str
    kind: str
    optional: bool
    help: str


class Query(NamedTuple):
    origin: str
    """What messages call it."""
    text: str

    @property
    def summary(self) -> str:
        return self.text.partition("\n")[0].lstrip("# ")

    @property
    def parameters(self) -> list[Parameter]:
        """From comments of the form `# @param NAME KIND [optional]: help`."""
        found = _DECLARATION.findall(self.text)
        return [Parameter(name, kind, bool(optional), words.strip()) for name, kind, optional, words in found]


def named_queries() -> dict[str, Query]:
    files = sorted(shipped_folder("queries").glob("*.rq"))
    return {file.stem: Query(file.stem, file.read_text(encoding="utf-8")) for file in files}


def find_query(given: str | PathLike[str]) -> Query:
    """A name comes before a file, so that what is in the working directory cannot change a named query."""
    shipped = named_queries()
    if isinstance(given, str) and given in shipped:
        return shipped[given]
    if not isinstance(given, str) or (os.path.exists(given) and not os.path.isdir(given)):
        with open_text(Path(given)) as stream:
            return Query(os.fspath(given), stream.read(limits.MESSAGE_CHARACTERS + 1))
    if _LIKE_A_QUERY.search(given):
        return Query("query", given)
    close = get_close_matches(given[:100].removesuffix(".rq"), shipped, n=1)
    mend = f"did you mean {close[0]}?" if close else "`tkg sparql --list` gives the names."
    raise QueryError(f"{given[:100]!r} is neither a file nor a named query; {mend}")
