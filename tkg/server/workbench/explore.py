"""Explore: what the captures cover, and a page for each timeline and each person or thing."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from tkg.graph.terms import start_order
from tkg.linking.entities import Names
from tkg.model.dates import is_bounded, iso_day
from tkg.model.errors import InputError
from tkg.model.fact import MANY, NAMED_PERIOD
from tkg.model.result import evidence_of, intervals_of
from tkg.model.timeline import Term, Timeline
from tkg.pipeline import Verifier, pipeline_of
from tkg.server.workbench.advice import in_page_words
from tkg.server.workbench.holders import holdings
from tkg.server.workbench.site import Fields, Site

_ROWS_A_PAGE = 200
_FIRST_FOUND, _MOST_FOUND = 20, 500
_LONGEST_SEARCH = 500
_SHAPES = {
    "state": "Each row holds from its start to its end",
    "event": "Each row is an event",
    "measure": "Each row is a figure for a period",
}


class ExplorePages:
    def __init__(self, site: Site, verifier: Verifier) -> None:
        self._site = site
        self._verifier = verifier
        self._pipeline = pipeline_of(verifier)
        self._graph = self._pipeline.graph
        self._names = Names(self._graph.store)

    async def search(self, request: Request) -> Response:
        return await self._respond(self._search, request)

    async def timeline(self, request: Request) -> Response:
        return await self._respond(self._timeline, request)

    async def entity(self, request: Request) -> Response:
        return await self._respond(self._entity, request)

    async def _respond(self, page: Callable[[Fields], Response], request: Request) -> Response:
        return await run_in_threadpool(page, await self._site.fields(request))

    def _search(self, fields: Fields) -> Response:
        words = fields.get("query", "").strip()[:_LONGEST_SEARCH]
        limit = _MOST_FOUND if fields.get("more") else _FIRST_FOUND
        found = self._verifier.search(words or None, limit=limit + 1)
        named = self._names.find_people(words)[:_FIRST_FOUND] if words else ()
        return self._site.page("explore.html", fields=fields, words=words, found=found, limit=limit, named=named)

    def _timeline(self, fields: Fields) -> Response:
        timeline = self._graph.timeline(fields.get("subject", ""), fields.get("relation", ""))
        if timeline is None:
            return self._site.page("missing.html", 404, what="timeline")
        return self._site.page(
            "timeline.html",
            timeline=timeline,
            title=timeline.subject.name if timeline.relation == NAMED_PERIOD else timeline.title,
            about=list(_about(timeline)),
            **self._at_chosen_time(fields, [timeline], timeline.terms),
            **_rows(fields, timeline.terms),
        )

    def _entity(self, fields: Fields) -> Response:
        store = self._graph.store
        entity = store.entity(fields.get("id", ""))
        if entity is None:
            return self._site.page("missing.html", 404, what="person or thing")
        own = [found for name in store.relations_of(entity.id) if (found := self._graph.timeline(entity.id, name))]
        career = self._graph.career(entity.id)
        timelines = list({each.key: each for each in (*own, *(timeline for timeline, _ in career))}.values())
        terms = {term.fact.id: term for term in (*(t for _, t in career), *(t for each in own for t in each.terms))}
        return self._site.page(
            "entity.html",
            entity=entity,
            aliases=store.names(entity.id)[1:],
            timelines=timelines,
            **self._at_chosen_time(fields, timelines, list(terms.values())),
            **_rows(fields, sorted(terms.values(), key=start_order)),
        )

    def _at_chosen_time(self, fields: Fields, timelines: Sequence[Timeline], terms: Sequence[Term]) -> dict[str, Any]:
        """Which of these terms held then."""
        nothing = {"fields": fields, "held": None, "meant": (), "fault": None}
        if not (chosen := fields.get("on", "").strip()):
            return nothing
        try:
            reference = self._pipeline.period(chosen)
        except InputError as error:
            return nothing | {"fault": in_page_words(str(error))}
        wanted = {term.fact.id for term in terms}
        held = [
            (timeline, holding, evidence_of(holding.term))
            for timeline in timelines
            for holding in holdings(self._pipeline, timeline, reference)
            if holding.term.fact.id in wanted
        ]
        is_late = all(reference.periods[0].earliest_start > timeline.last_confirmed for timeline in timelines)
        return nothing | {"held": held, "meant": intervals_of(reference), "is_past_evidence": is_late}


def _rows(fields: Fields, terms: Sequence[Term]) -> dict[str, Any]:
    pages = max(-(-len(terms) // _ROWS_A_PAGE), 1)
    asked = fields.get("page", "")[:9]
    page = min(max(int(asked), 1), pages) if asked.isdecimal() else 1
    shown = terms[(page - 1) * _ROWS_A_PAGE : page * _ROWS_A_PAGE]
    return {"terms": shown, "facts": list(map(evidence_of, shown)), "total": len(terms), "page": page, "pages": pages}


def _about(timeline: Timeline) -> Iterator[tuple[str, str]]:
    """What a verdict on this timeline can rely on."""
    if timeline.timeless:
        yield "Kind", "Its values do not change with time"
        return
    yield "Kind", _SHAPES[timeline.shape]
    if is_bounded(timeline.last_confirmed):
        yield "Confirmed up to", iso_day(timeline.last_confirmed)
    if timeline.from_first:
        yield "Complete", "From the first"
    else:
        yield "Complete", f"From {iso_day(timeline.complete_from)}" if timeline.complete_from else "Not declared"
    if timeline.seats is not None:
        seats = "Any number" if timeline.seats == MANY else str(timeline.seats)
        yield "At one time", seats + ", inferred from the succession" * timeline.seats_inferred
