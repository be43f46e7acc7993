"""Runs each query in a process of its own, since pyoxigraph cannot be interrupted and a process can be killed."""

import faulthandler
import io
import os
import pickle
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pyoxigraph import QueryBoolean, QueryResultsFormat, QueryTriples, RdfFormat, Store

from tkg.sparql.binding import Value, function_of, with_functions
from tkg.sparql.dialect import in_plain_sparql, without_label_service
from tkg.sparql.emptiness import why_empty
from tkg.sparql.errors import QueryError, QueryTimeout
from tkg.sparql.guard import check_query
from tkg.sparql.terms import PREFIXES

RESULT_BYTES = 256 * 2**20
MEMORY_BYTES = 4 * 2**30
_LONGEST_WAIT = 24 * 24 * 3600  # seconds; the system counts a wait in milliseconds, in 32 bits
_ORPHAN_SECONDS = 5
_LABELS_BY_HAND = "SERVICE wikibase:label cannot be rewritten here; write OPTIONAL { ?x rdfs:label ?xLabel } instead."
_NO_ROWS = (b'"bindings":[]}}', b'"boolean":false}')

Form = Literal["select", "ask", "graph"]


class Reply(NamedTuple):
    form: Form
    body: bytes
    """N-Triples for a graph, else SPARQL results in JSON."""
    notes: tuple[str, ...] = ()
    """Why it is empty, where that can be told."""


class DamagedStore(QueryError):
    """The files of the store cannot be read."""


def run(store: Path, text: str, values: Mapping[str, Value], timeout: float) -> Reply:
    if not timeout > 0:
        raise QueryError(f"the timeout is {timeout}; give a number of seconds above 0.")
    timeout = min(timeout, _LONGEST_WAIT)
    # -P and PYTHONPATH: the child finds the modules that we found, and none in the working directory besides.
    command = [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()"]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    request = pickle.dumps((store, text, dict(values), timeout))
    try:
        done = subprocess.run(
            command, input=request, capture_output=True, timeout=timeout, env=environment, check=False
        )
    except subprocess.TimeoutExpired:
        raise QueryTimeout(f"the query was stopped after {timeout:g} s; narrow it, or raise --timeout.") from None
    if done.returncode:
        raise QueryError(f"the query ran out of memory or stack (status {done.returncode}); narrow or simplify it.")
    outcome: Reply | QueryError = pickle.loads(done.stdout)
    if isinstance(outcome, QueryError):
        raise outcome
    return outcome


def serve() -> None:
    """The child: one request on standard input, one reply or error on standard output."""
    store, text, values, timeout = pickle.load(sys.stdin.buffer)
    faulthandler.dump_traceback_later(timeout + _ORPHAN_SECONDS, exit=True)  # in case the parent is killed first
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
    outcome: Reply | QueryError
    try:
        outcome = _evaluate(store, text, values)
    except QueryError as error:
        outcome = error
    except (RuntimeError, SyntaxError, ValueError) as error:
        outcome = QueryError(f"the query cannot be run: {error}.")
    except OSError as error:
        outcome = DamagedStore(f"the cache in {store} cannot be read ({error}); delete it, or set TKG_CACHE.")
    pickle.dump(outcome, sys.stdout.buffer)


def _checked(text: str, values: Mapping[str, Value]) -> str:
    check_query(without_label_service(text))
    if (plain := in_plain_sparql(text)) != text:
        try:
            check_query(text := plain)
        except QueryError:
            raise QueryError(_LABELS_BY_HAND) from None
    if not values:
        return text
    bound = with_functions(text, values)
    try:
        check_query(bound)
    except QueryError:
        raise QueryError(f"the query sets {' or '.join(values)} itself; leave out that parameter.") from None
    return bound


def _evaluate(folder: Path, text: str, values: Mapping[str, Value]) -> Reply:
    bound = _checked(text, values)
    try:
        store = Store.read_only(str(folder))
    except RuntimeError as error:
        raise OSError(str(error)) from None
    functions: dict[Any, Any] = {function_of(name): lambda value=value: value for name, value in values.items()}
    results = store.query(bound, prefixes=PREFIXES, custom_functions=functions)
    body = _CappedBuffer()
    if isinstance(results, QueryTriples):
        results.serialize(body, RdfFormat.N_TRIPLES)
        reply = Reply("graph", body.getvalue())
    else:
        results.serialize(body, QueryResultsFormat.JSON)
        reply = Reply("ask" if isinstance(results, QueryBoolean) else "select", body.getvalue())
    if reply.body and not (reply.form != "graph" and reply.body.endswith(_NO_ROWS)):
        return reply
    return reply._replace(notes=why_empty(store, in_plain_sparql(text), values))


class _CappedBuffer(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() > RESULT_BYTES:
            raise QueryError(
                f"the result is over {RESULT_BYTES // 2**20} MiB; add a LIMIT, or use `tkg capture export`."
            )
        return super().write(data)
