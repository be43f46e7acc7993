"""A SPARQL endpoint, asked in pages and batches small enough to finish."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import BinaryIO, TypeVar

import msgspec

from tkg.graph.catalogue import split_office
from tkg.ingest.fetch import queries
from tkg.ingest.fetch.client import Client, TimedOut
from tkg.ingest.fetch.replies import Replies, Reply
from tkg.ingest.wikidata.items import ITEM_ID
from tkg.ingest.wikidata.properties import LINKS, Selection
from tkg.ingest.wikidata.results import Solution, solutions_in
from tkg.ingest.wikidata.triples import Literal, Term, entity_id
from tkg.model.errors import TkgError

Answer = TypeVar("Answer")
Query = Callable[[Sequence[str]], str]

_LISTED_AT_ONCE = 50
_DESCRIBED_AT_ONCE = 200
_ROUND_NUMBER = 100  # of rows, which may be a server's silent cap
_MOST_NAMESAKES = 5


class Endpoint:
    def __init__(self, url: str, client: Client, replies: Replies) -> None:
        self.url, self._client, self._replies = url, client, replies

    def named(self, name: str, selection: Selection) -> list[str]:
        """The best-known entity of this name, with any namesakes half as well known. Failing that, an office's body."""
        _, rows = self._ask(queries.entities_named(name, selection.languages))
        fame = {item: _sitelinks(row) for row in rows for item in _items([row.get("item")])}
        useful = self.entities_for(partial(queries.with_something_to_fetch, selection.properties | LINKS), fame)
        if fame := {item: count for item, count in fame.items() if item in useful}:
            return [item for item in fame if fame[item] * 2 >= max(fame.values())][:_MOST_NAMESAKES]
        split = split_office(name)
        return self.named(split[1], selection) if split else []

    def offices_of(self, bodies: Collection[str]) -> set[str]:
        """The offices of their heads, but for those that many bodies share."""
        own = self.entities_for(queries.not_generic, self.entities_for(queries.head_offices_of, bodies))
        return own | self.entities_for(queries.offices_directing, bodies)

    def bodies_of(self, offices: Iterable[str]) -> set[str]:
        return self.entities_for(queries.bodies_headed_by, self.entities_for(queries.not_generic, offices))

    def listed(self, pattern: str) -> list[str]:
        """Every IRI that a pattern binds to ?item. Only an empty page ends it, because a server may cap its rows."""
        found: list[str] = []
        while rows := self._ask(queries.page(pattern, found[-1] if found else ""))[1]:
            page = [item for row in rows if isinstance(item := row.get("item"), str)]
            if not page or (found and page[-1] == found[-1]):
                raise TkgError(f"{self.url} does not page its results as SPARQL 1.1 says; use another endpoint.")
            found += page
        return found

    def listed_for(self, pattern: Query, entities: Iterable[str]) -> set[str]:
        listings = _in_batches(lambda batch: self.listed(pattern(batch)), sorted(entities), _LISTED_AT_ONCE)
        return {iri for listing in listings for iri in listing}

    def entities(self, pattern: str) -> set[str]:
        return _items(self.listed(pattern))

    def entities_for(self, pattern: Query, entities: Iterable[str]) -> set[str]:
        return _items(self.listed_for(pattern, entities))

    def described(self, query: Query, keys: Iterable[str]) -> Iterator[tuple[Reply, list[Solution]]]:
        def ask(batch: Sequence[str]) -> tuple[Reply, list[Solution]] | None:
            reply, rows = self._ask(query(batch))
            may_be_capped = rows and len(rows) % _ROUND_NUMBER == 0 and len(batch) > 1
            return None if may_be_capped else (reply, rows)

        return (answer for answer in _in_batches(ask, sorted(keys), _DESCRIBED_AT_ONCE) if answer[1])

    def _ask(self, query: str) -> tuple[Reply, list[Solution]]:
        def write(stream: BinaryIO) -> None:
            body = self._client.select(self.url, query)
            try:
                solutions_in(msgspec.json.decode(body))
            except (ValueError, RecursionError, msgspec.DecodeError):
                raise TkgError(f"{self.url} did not answer with SPARQL results; check the address.") from None
            stream.write(body)

        reply = self._replies.get({"url": self.url, "query": query}, write)
        return reply, solutions_in(self._replies.document(reply))


def _in_batches(ask: Callable[[Sequence[str]], Answer | None], keys: Sequence[str], size: int) -> Iterator[Answer]:
    """A batch that times out, or for which `ask` gives None, is asked again in halves."""
    for start in range(0, len(keys), size):
        batch = keys[start : start + size]
        try:
            answer = ask(batch)
        except TimedOut:
            if len(batch) == 1:
                raise
            answer = None
        yield from _in_batches(ask, batch, (len(batch) + 1) // 2) if answer is None else [answer]


def _items(terms: Iterable[Term | None]) -> set[str]:
    return item_ids(entity_id(term) for term in terms if term)


def item_ids(ids: Iterable[str | None]) -> set[str]:
    """Only these go back into a query or an address."""
    return {one for one in ids if one and ITEM_ID.fullmatch(one)}


def _sitelinks(row: Solution) -> int:
    count = row.get("sitelinks")
    return int(count.text[:9]) if isinstance(count, Literal) and count.text.isdecimal() else 0
