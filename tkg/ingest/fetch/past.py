"""Entities as they were at a past instant, through MediaWiki's revisions API."""

from http import HTTPStatus
from urllib.parse import urlencode, urljoin

from tkg.ingest.fetch import queries
from tkg.ingest.fetch.client import Client, Refused
from tkg.ingest.fetch.endpoint import Endpoint, item_ids
from tkg.ingest.fetch.replies import Replies, Reply
from tkg.ingest.wikidata import properties as wd
from tkg.ingest.wikidata.entity_json import items_in
from tkg.ingest.wikidata.extracts import mentioned
from tkg.ingest.wikidata.items import Item
from tkg.ingest.wikidata.properties import Selection
from tkg.model.errors import TkgError

# No maxlag: it is there to slow edits, and counts the query service's lag, which can last for many minutes.
_REVISIONS = {"action": "query", "prop": "revisions", "format": "json", "formatversion": "2"}


class Past:
    """A revision is a whole entity, so the replies are kept apart by how much of them should become facts."""

    def __init__(self, api: str, at: str, client: Client, replies: Replies, selection: Selection) -> None:
        self._api, self._at, self._client, self._replies, self._selection = api, at, client, replies, selection
        self.asked_for: list[Reply] = []
        self.holders: list[Reply] = []
        self.only_named: list[Reply] = []
        self.labels: dict[str, str] = {}
        self._tried: set[str] = set()
        self._found: set[str] = set()

    def gather(self, ids: set[str], endpoint: Endpoint | None) -> set[str]:
        """Returns the ids that did not exist then. Holders are found by a query, which knows only today."""
        items = self._revisions(ids, self.asked_for, self._selection)
        links = (statement.value for item in items for statement in item.statements if statement.property in wd.ROLES)
        offices = item_ids(office for office in links if isinstance(office, str))
        items += self._revisions(offices, self.asked_for, self._selection)
        if endpoint and wd.POSITION_HELD in self._selection.properties:
            offices = ids | endpoint.offices_of(ids)
            terms = self._selection._replace(properties=frozenset({wd.POSITION_HELD}))
            items += self._revisions(endpoint.entities_for(queries.holders_of, offices), self.holders, terms)
        others = item_ids(other for item in items for other in mentioned(item))
        self._revisions(others, self.only_named, self._selection)
        return ids - self._found

    def _revisions(self, ids: set[str], kept: list[Reply], selection: Selection) -> list[Item]:
        items: list[Item] = []
        while ids := ids - self._tried:
            self._tried |= ids
            for entity in sorted(ids):
                try:
                    if reply := self._revision(entity):
                        items += items_in(self._replies.document(reply), selection)
                        kept.append(reply)
                        self._found.add(entity)
                except (KeyError, IndexError, TypeError, ValueError):
                    raise TkgError(f"{self._api} did not answer as a Wikibase does; check the address.") from None
            ids = item_ids(item.redirects_to for item in items)
        self.labels |= {item.id: item.label for item in items if item.label}
        return items

    def _revision(self, entity: str) -> Reply | None:
        listing = self._query(titles=entity, rvlimit="1", rvdir="older", rvstart=self._at, rvprop="ids|timestamp")
        page = self._replies.document(listing)["query"]["pages"][0]
        if "revisions" not in page:
            return None
        revision = int(page["revisions"][0]["revid"])
        try:
            return self._get(
                urljoin(self._api, f"../wiki/Special:EntityData/{entity}.json?revision={revision}"), "entities"
            )
        except Refused as refusal:
            if refusal.status != HTTPStatus.BAD_REQUEST:
                raise
        # That page refuses a revision that is a redirect; the revision's own content names the target.
        return self._query(revids=str(revision), rvprop="ids|timestamp|content", rvslots="main")

    def _query(self, **parameters: str) -> Reply:
        return self._get(f"{self._api}?{urlencode(_REVISIONS | parameters)}", "query")

    def _get(self, url: str, member: str) -> Reply:
        return self._replies.get({"url": url}, lambda stream: stream.write(self._client.api(url, member)))
