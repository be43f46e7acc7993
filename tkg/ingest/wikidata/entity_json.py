"""Items from Wikibase JSON: bare entities, and the API replies that wrap them."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from tkg.ingest.wikidata.items import Item, Statement, Text, Unstated, Value, chosen_names, quantity
from tkg.ingest.wikidata.properties import BACKGROUND, FICTIONAL, INSTANCE_OF, Selection
from tkg.ingest.wikidata.times import json_time

Json = Mapping[str, Any]

_JULIAN = "Q1985786"


def items_in(document: Any, selection: Selection) -> list[Item]:
    """Raises ValueError, saying why, for anything that is not Wikibase JSON."""
    try:
        return list(_items_in(document, selection))
    except (AttributeError, IndexError, KeyError, TypeError, RecursionError, msgspec.DecodeError) as error:
        fault = f"it lacks {error}" if isinstance(error, KeyError) else "a member has the wrong type"
        raise ValueError(f"this is not a Wikidata entity ({fault}); download it again.") from None


def _items_in(document: Any, selection: Selection) -> Iterator[Item]:
    if isinstance(document, list):
        for entity in document:
            yield from _entity(entity, selection)
    elif "error" in document:
        raise ValueError(f"this is the API's error {document['error']['code']!r}, not its data; download it again.")
    elif "entities" in document:
        for entity in _members(document["entities"]):
            yield from _entity(entity, selection)
    elif "query" in document:
        for page in _members(document["query"]["pages"]):
            yield from _revisions(page, selection)
    else:
        yield from _entity(document, selection)


def _members(collection: Any) -> Any:
    return collection.values() if isinstance(collection, dict) else collection


def _revisions(page: Json, selection: Selection) -> Iterator[Item]:
    for revision in page.get("revisions", ()):
        slot = revision.get("slots", {}).get("main", revision)
        if content := slot.get("content") or slot.get("*"):
            yield from _entity({**msgspec.json.decode(content), "modified": revision.get("timestamp")}, selection)


def _entity(entity: Json, selection: Selection) -> Iterator[Item]:
    if "missing" in entity:
        return
    modified = entity.get("modified") and _string(entity["modified"])
    if "redirect" in entity:
        yield Item(_string(entity["entity"]), modified=modified, redirects_to=_string(entity["redirect"]))
        return
    if redirect := entity.get("redirects"):
        yield Item(_string(redirect["from"]), redirects_to=_string(redirect["to"]))
    entity_id = _string(entity["id"])
    claims = entity.get("claims") or {}  # an empty map may be written as a list
    statements = [
        _statement(claim, property_id, f"{entity_id}-{property_id}-{index}")
        for property_id in claims
        if property_id in selection.properties or property_id in BACKGROUND
        for index, claim in enumerate(claims[property_id])
        if claim.get("rank") != "deprecated"
    ]
    classes = [_value(claim["mainsnak"]) for claim in claims.get(INSTANCE_OF, ()) if claim.get("rank") != "deprecated"]
    label, aliases = _names(entity, selection.languages)
    yield Item(entity_id, label, aliases, statements, modified, "claims" in entity, not FICTIONAL.isdisjoint(classes))


def _names(entity: Json, languages: tuple[str, ...]) -> tuple[str | None, tuple[str, ...]]:
    labels, aliases = entity.get("labels") or {}, entity.get("aliases") or {}
    return chosen_names(
        {language: labels[language]["value"] for language in languages if language in labels},
        {language: [alias["value"] for alias in _members(aliases.get(language, ()))] for language in languages},
        languages,
    )


def _statement(claim: Json, property_id: str, default_id: str) -> Statement:
    qualifiers = {key: [_value(snak) for snak in snaks] for key, snaks in (claim.get("qualifiers") or {}).items()}
    statement_id = claim.get("id", default_id).replace("$", "-")  # as RDF writes it
    return Statement(statement_id, property_id, _value(claim["mainsnak"]), qualifiers, claim.get("rank") == "preferred")


def _value(snak: Json) -> Value:
    if "datavalue" not in snak:
        return Unstated.NONE if snak["snaktype"] == "novalue" else Unstated.UNKNOWN
    value = snak["datavalue"]["value"]
    if isinstance(value, str):
        return Text(value)
    if "id" in value:
        return _string(value["id"])
    if "time" in value:
        return json_time(value["time"], value["precision"], value.get("calendarmodel", "").endswith(_JULIAN))
    if "numeric-id" in value:  # dumps had no `id` before 2016
        return f"{'P' if value.get('entity-type') == 'property' else 'Q'}{value['numeric-id']}"
    if "amount" in value:
        return quantity(str(value["amount"]), value.get("unit", "1"))
    if "text" in value:
        return Text(_string(value["text"]), _string(value["language"]).lower())
    return Unstated.UNKNOWN


def _string(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value
