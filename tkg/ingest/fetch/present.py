"""Everything that an endpoint says today about some subjects and offices, and about those whom that mentions."""

from collections.abc import Iterable
from functools import partial

from tkg.ingest.fetch import queries
from tkg.ingest.fetch.endpoint import Endpoint, Query, item_ids
from tkg.ingest.fetch.replies import Reply
from tkg.ingest.wikidata import properties as wd
from tkg.ingest.wikidata.extracts import mentioned
from tkg.ingest.wikidata.items import Item
from tkg.ingest.wikidata.properties import Selection
from tkg.ingest.wikidata.results import items_in_triples
from tkg.model.errors import TkgError


class Present:
    def __init__(self, endpoint: Endpoint, selection: Selection) -> None:
        self._endpoint, self._selection = endpoint, selection
        self.replies: list[Reply] = []
        self.labels: dict[str, str] = {}
        self._redirects: dict[str, str] = {}
        self._statements: set[str] = set()
        self._named: set[str] = set()
        self._mentioned: set[str] = set()
        self._offices: set[str] = set()

    def gather(self, ids: set[str]) -> set[str]:
        """Returns the ids of which nothing was found."""
        self._name(ids)
        targets = {self._redirects.get(one, one) for one in ids}
        self.labels |= {old: self.labels[new] for old, new in self._redirects.items() if new in self.labels}
        chosen = self._selection.properties
        self._take(partial(queries.statements_of, chosen | wd.BACKGROUND), targets)
        if not chosen.isdisjoint([*wd.TENURES, *wd.LEADERS]):
            self._gather_offices(targets)
        self._name(self._mentioned)
        people = {self._redirects.get(one, one) for one in self._mentioned}
        self._take(partial(queries.statements_of, [wd.DEATH]), people - self._offices)
        return {one for one in ids if self._redirects.get(one, one) not in self._mentioned}

    def _gather_offices(self, targets: set[str]) -> None:
        endpoint, chosen = self._endpoint, self._selection.properties
        offices = endpoint.offices_of(targets)
        if wd.POSITION_HELD in chosen:
            self._take(queries.terms_in, targets | offices)
            self._take(queries.terms_scoped_to, targets)
        self._take(partial(queries.statements_of, wd.BACKGROUND | (chosen & {wd.OFFICEHOLDER})), offices)
        # An office's body also lists its holders. Other offices of a person need their bodies only to be named.
        heads = chosen.intersection(wd.LEADERS)
        self._take(partial(queries.statements_of, {*wd.ROLES, *heads}), endpoint.bodies_of(targets))
        others = self._offices - targets - offices
        self._take(partial(queries.statements_of, wd.BACKGROUND), others)
        self._take(partial(queries.statements_of, wd.ROLES), endpoint.bodies_of(others))

    def _take(self, pattern: Query, entities: Iterable[str]) -> None:
        statements = self._endpoint.listed_for(pattern, entities) - self._statements
        self._statements |= statements
        for item in self._items(queries.statement_triples, statements):
            self._mentioned |= item_ids([item.id, *mentioned(item)])
            held = (statement.value for statement in item.statements if statement.property == wd.POSITION_HELD)
            self._offices |= item_ids(office for office in held if isinstance(office, str))

    def _name(self, entities: set[str]) -> None:
        while entities := entities - self._named:
            self._named |= entities
            items = self._items(partial(queries.name_triples, self._selection.languages), entities)
            self.labels |= {item.id: item.label for item in items if item.label}
            moved = {item.id: to for item in items for to in item_ids([item.redirects_to])}
            self._redirects |= moved
            entities = set(moved.values())

    def _items(self, query: Query, keys: Iterable[str]) -> list[Item]:
        items = []
        try:
            for reply, rows in self._endpoint.described(query, keys):
                items += items_in_triples(rows, self._selection)
                self.replies.append(reply)
        except (KeyError, ValueError):
            raise TkgError(f"{self._endpoint.url} did not answer the query that was sent; check the address.") from None
        return items
