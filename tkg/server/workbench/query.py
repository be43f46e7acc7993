"""Query: a SPARQL box, the named queries and their parameters."""

import asyncio
import re
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from tkg.evaluation.display.marking import Mark
from tkg.model.cells import shown
from tkg.model.errors import TkgError
from tkg.pipeline import Verifier
from tkg.server.workbench.advice import in_page_words
from tkg.server.workbench.site import Fields, Site
from tkg.sparql.engine import Reply
from tkg.sparql.library import Query, named_queries
from tkg.sparql.querying import reply_to
from tkg.sparql.results import result_of, serialised
from tkg.sparql.tokens import tokenise

_ROWS_SHOWN = 500
_ORIGIN = "query"
_POSITION = re.compile(r"line (\d+), column (\d+)")
_TABLE_FILES = {"csv": "text/csv", "tsv": "text/tab-separated-values", "json": "application/sparql-results+json"}
_GRAPH_FILES = {"turtle": "text/turtle", "ntriples": "application/n-triples", "csv": "text/csv"}
_SUFFIXES = {"turtle": "ttl", "ntriples": "nt"}
_FIRST_QUERY = """\
SELECT ?timeline (COUNT(?term) AS ?rows)
WHERE { ?term tkg:timeline/rdfs:label ?timeline }
GROUP BY ?timeline
ORDER BY DESC(?rows)
LIMIT 20
"""


class QueryPage:
    def __init__(self, site: Site, verifier: Verifier, timeout: float, running: asyncio.Semaphore) -> None:
        self._site = site
        self._reply_to = partial(reply_to, verifier=verifier, timeout=timeout)
        self._running = running
        self._named = named_queries()

    async def respond(self, request: Request) -> Response:
        fields = await self._site.fields(request)
        if request.method == "POST":
            return self._site.redirect("query", fields)
        if "text" not in fields:
            return self._page(fields, self._named.get(fields.get("name", "")) or Query(_ORIGIN, _FIRST_QUERY))
        async with self._running:
            return await run_in_threadpool(self._run, fields, request.url.query)

    def _run(self, fields: Fields, own_address: str) -> Response:
        query = Query(_ORIGIN, fields["text"])
        given = {one.name: fields.get(f"param-{one.name}", "").strip() or None for one in query.parameters}
        try:
            reply = self._reply_to(query, given)
        except TkgError as error:
            return self._page(fields, query, fault=_fault(query.text, str(error)))
        files = _GRAPH_FILES if reply.form == "graph" else _TABLE_FILES
        if (wanted := fields.get("format", "")) in files:
            saved = {"Content-Disposition": f'attachment; filename="rows.{_SUFFIXES.get(wanted, wanted)}"'}
            return Response(serialised(reply, wanted), media_type=files[wanted], headers=saved)
        downloads = {name: f"query?{own_address}&format={name}" for name in files}
        return self._page(fields, query, table=_table(reply) | {"downloads": downloads})

    def _page(self, fields: Fields, query: Query, fault: object = None, table: object = None) -> Response:
        return self._site.page("query.html", fields=fields, named=self._named, query=query, fault=fault, table=table)


def _table(reply: Reply) -> dict[str, Any]:
    result = result_of(reply)
    rows = [[shown(row[column]) for column in result.columns] for row in result.rows[:_ROWS_SHOWN]]
    return {"columns": result.columns, "rows": rows, "total": len(result.rows), "notes": reply.notes}


def _fault(text: str, message: str) -> dict[str, Any]:
    """The message and, if it gives a position, that line with the token there marked."""
    message = in_page_words(message.removeprefix(_ORIGIN).lstrip(",: "))
    fault = {"message": message[:1].upper() + message[1:], "line": None}
    lines = text.split("\n")
    if not (found := _POSITION.match(message)) or int(found[1]) > len(lines):
        return fault
    line, start = f"{lines[int(found[1]) - 1]} ", int(found[2]) - 1
    end = next((token.end for token in tokenise(line) if token.start == start), start + 1)
    return fault | {"number": found[1], "line": line, "marks": [Mark(start, end, "fail")]}
