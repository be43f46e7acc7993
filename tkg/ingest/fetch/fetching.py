"""One fetch, from its plan to its recipe."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from urllib.parse import unquote, urlsplit

from tkg.ingest.fetch.client import Client
from tkg.ingest.fetch.endpoint import Endpoint
from tkg.ingest.fetch.past import Past
from tkg.ingest.fetch.plan import WIKIDATA_API, WIKIDATA_ENDPOINT, Plan, checked_url
from tkg.ingest.fetch.present import Present
from tkg.ingest.fetch.recipe import Entry, source_entry, write_recipe
from tkg.ingest.fetch.replies import Replies
from tkg.ingest.recipes.recipe import RECIPE_FILE
from tkg.ingest.records import Progress
from tkg.ingest.wikidata.extracts import comparable
from tkg.ingest.wikidata.properties import DEATH, POSITION_HELD, Selection
from tkg.model.errors import InputError
from tkg.model.result import Record

_LONGEST_FILE_NAME = 100
_WIKIMEDIA = ("wikidata.org", "wikimedia.org", "wikipedia.org")


class Match(Record):
    target: str
    id: str
    label: str | None


class Fetched(Record):
    recipe: str
    cut: str
    fetched: int
    reused: int
    matches: list[Match]
    not_found: list[str]


def fetch(
    plan: Plan, folder: Path, *, contact: str | None, tell: Callable[[str], None], progress: Progress | None
) -> Fetched:
    """`tell` hears of each wait."""
    plan = _checked(plan)
    selection = Selection.of(plan.relations, plan.language)
    if not contact and (host := _wikimedia_host(plan)):
        raise InputError(f"{host} slows or refuses clients with no contact. Give --contact EMAIL, or set TKG_CONTACT.")
    client, replies = Client(contact, tell), Replies(folder, plan.fingerprint, progress)
    endpoint = Endpoint(plan.endpoint, client, replies) if plan.endpoint else None
    targets = {one: [one] for one in plan.ids}
    selected: set[str] = set()
    if endpoint:
        targets |= {name: endpoint.named(name, selection) for name in plan.names}
        selected = selected.union(*map(endpoint.entities, plan.patterns))
    sources, labels, absent = _entities(plan, selected.union(*targets.values()), client, replies, endpoint)
    sources += [_file(url, number, plan, client, replies) for number, url in enumerate(plan.urls, 1)]
    not_found = [target for target, ids in targets.items() if absent.issuperset(ids)]
    if not sources:
        wanted = ", ".join(map(repr, not_found[:5])) or "the recipe"
        raise InputError(f"Nothing was found for {wanted}; give Wikidata's own label, or an id such as Q14211.")
    return Fetched(
        recipe=str(folder / RECIPE_FILE),
        cut=write_recipe(folder, plan, sources),
        fetched=replies.fetched,
        reused=replies.reused,
        matches=[
            Match(target=target, id=one, label=labels.get(one))
            for target, ids in targets.items()
            for one in ids
            if one not in absent
        ],
        not_found=not_found,
    )


def _checked(plan: Plan) -> Plan:
    """Wikidata's own addresses are the default only as a pair: another server's ids may mean other things."""
    if plan.endpoint is None and plan.api is None:
        plan = replace(plan, endpoint=WIKIDATA_ENDPOINT, api=WIKIDATA_API)
    for url in filter(None, (plan.endpoint, plan.api)):
        checked_url(url)
    if not plan.endpoint and (plan.names or plan.patterns or (plan.ids and not plan.at)):
        raise InputError("With --api alone only ids can be fetched, and only with --at; add --endpoint.")
    if plan.at is None:
        return plan
    if not plan.api:
        raise InputError(f"A SPARQL endpoint knows only the present; for --at add --api, such as {WIKIDATA_API}.")
    try:
        at = comparable(plan.at)
    except ValueError as error:
        raise InputError(f"--at: {error}.") from None
    if datetime.fromisoformat(at) > datetime.now(UTC):
        raise InputError(f"--at {at} has not passed yet; give an earlier time, or leave it out for the present.")
    return replace(plan, at=at)


def _is_at(url: str, *domains: str) -> bool:
    return f".{urlsplit(url).hostname}".endswith(tuple(f".{domain}" for domain in domains))


def _wikimedia_host(plan: Plan) -> str | None:
    asked = [*plan.urls, *([plan.endpoint, plan.at and plan.api] if plan.ids or plan.names or plan.patterns else [])]
    return next((urlsplit(url).hostname for url in asked if url and _is_at(url, *_WIKIMEDIA)), None)


def _entities(
    plan: Plan, ids: set[str], client: Client, replies: Replies, endpoint: Endpoint | None
) -> tuple[list[Entry], dict[str, str], set[str]]:
    """The sources, the labels seen, and the ids of which nothing was found."""
    selection = Selection.of(plan.relations, plan.language)
    gatherer: Past | Present
    if plan.at and plan.api:
        gatherer, url = Past(plan.api, plan.at, client, replies, selection), plan.api
        absent = gatherer.gather(ids, endpoint)
        parts = {
            "wikidata": (gatherer.asked_for, plan.relations),
            "wikidata-holders": (gatherer.holders, (POSITION_HELD,)),
            "wikidata-names": (gatherer.only_named, (DEATH,)),
        }
    elif endpoint:
        gatherer, url = Present(endpoint, selection), endpoint.url
        absent = gatherer.gather(ids)
        parts = {"wikidata": (gatherer.replies, plan.relations)}
    else:
        return [], {}, ids
    is_wikidata = _is_at(url, "wikidata.org")
    licence = plan.licence or ("CC0-1.0" if is_wikidata else "unknown")
    # A date that a reply gave before it came about was a plan, not lookahead.
    shared: Entry = {"scheduled": True, "credit": "Wikidata's editors"} if is_wikidata else {"scheduled": True}
    sources = [
        {"relations": list(relations)} | shared | source_entry(source_id, kept, url, licence, plan.at)
        for source_id, (kept, relations) in parts.items()
        if kept and absent != ids
    ]
    return sources, gatherer.labels, absent


def _file(url: str, number: int, plan: Plan, client: Client, replies: Replies) -> Entry:
    last_part = unquote(urlsplit(url).path.rpartition("/")[2])
    name = re.sub(r"[^\w.-]+", "-", last_part, flags=re.ASCII)[-_LONGEST_FILE_NAME:].strip(".-") or "download"
    reply = replies.get({"url": url}, partial(client.download, url), name)
    entry = source_entry(f"{number}-{name}", [reply], url, plan.licence or "unknown")
    return entry | {"relations": list(plan.relations)}
