"""Running a query over a capture."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike

from tkg.model import limits
from tkg.model.cells import visible
from tkg.pipeline import Verifier, pipeline_of
from tkg.sparql import cache, engine
from tkg.sparql.binding import standalone
from tkg.sparql.dialect import in_plain_sparql
from tkg.sparql.errors import QueryError
from tkg.sparql.library import Query, find_query
from tkg.sparql.parameters import values_of
from tkg.sparql.results import GRAPH_FORMATS, SOLUTION_FORMATS, QueryResult, result_of, serialised
from tkg.sparql.tokens import position

TIMEOUT = 30.0


def query(
    query: str | PathLike[str],
    params: Mapping[str, object] | None = None,
    *,
    verifier: Verifier | None = None,
    timeout: float = TIMEOUT,
) -> QueryResult:
    """Run SPARQL, given as the name of a shipped query, a file, or the text itself.

    >>> query("holders-at", {"office": "WTO director-general", "at": "2010-01-01"}).rows[0]["holder"]
    'Pascal Lamy'
    """
    return result_of(reply_to(find_query(query), params or {}, verifier, timeout))


def answer(
    text: str, media_types: Sequence[str] = (), *, verifier: Verifier | None = None, timeout: float = TIMEOUT
) -> tuple[str, bytes]:
    """The media type and body of a SPARQL protocol response. `text` is never taken for a file or a name."""
    reply = reply_to(Query("query", text), {}, verifier, timeout)
    offered = GRAPH_FORMATS if reply.form == "graph" else SOLUTION_FORMATS
    media_type = next(wanted for wanted in (*media_types, *offered) if wanted in offered)
    return media_type, serialised(reply, offered[media_type])


def reply_to(
    found: Query,
    params: Mapping[str, object],
    verifier: Verifier | None,
    timeout: float,
    progress: cache.Progress | None = None,
) -> engine.Reply:
    pipeline = pipeline_of(verifier)
    with _blaming(found):
        _check_text(found.text)
        values = values_of(found, params, pipeline)
        store = cache.store_of(pipeline.capture, progress)
        try:
            return engine.run(store, found.text, values, timeout)
        except engine.DamagedStore:
            cache.discard(store)
            return engine.run(cache.store_of(pipeline.capture, progress), found.text, values, timeout)


def standalone_text(found: Query, params: Mapping[str, object], verifier: Verifier | None) -> str:
    """The query as another engine needs it, to run over an export."""
    with _blaming(found):
        _check_text(found.text)
        values = values_of(found, params, pipeline_of(verifier))
        return visible(standalone(in_plain_sparql(found.text), values).replace("\r\n", "\n"))


def _check_text(text: str) -> None:
    if len(text) > limits.MESSAGE_CHARACTERS:
        raise QueryError(f"the text is over {limits.MESSAGE_CHARACTERS:,} characters long; shorten it.")
    try:
        text.encode()
    except UnicodeEncodeError as error:
        raise QueryError(f"{position(text, error.start)}: this is not UTF-8; save the query as UTF-8.") from None


@contextmanager
def _blaming(found: Query) -> Iterator[None]:
    """Put the query's name or file before any fault of it."""
    try:
        yield
    except QueryError as error:
        joint = "," if str(error).startswith("line ") else ":"
        raise type(error)(f"{found.origin}{joint} {error}") from None
