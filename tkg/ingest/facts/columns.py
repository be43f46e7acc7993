"""Which of the five tables a header belongs to, and which column holds each field."""

from collections.abc import Mapping, Sequence
from typing import Literal

from tkg.tables.sheets import column_key

TableKind = Literal["facts", "timelines", "names", "sources", "periods"]

_TIMELINE = {
    "subject": "entity subject_name subject_label country organisation organization company",
    "relation": "predicate property relationship attribute relation_name",
    "office": "position post office_name position_label",
    "subject_id": "",
    "office_id": "position_id post_id",
}
# Each field's plain synonyms. A column with the field's own name is preferred.
SYNONYMS: dict[TableKind, dict[str, str]] = {
    "facts": {
        **_TIMELINE,
        "object": "holder value person officeholder office_holder incumbent object_name object_label person_label",
        "object_id": "holder_id person_id",
        "start": "start_date start_time start_year valid_from from from_date date_from begin begin_date began started "
        "starts since term_start took_office effective_from date_start",
        "end": "end_date end_time end_year valid_to valid_until to to_date date_to until ended ends finish term_end "
        "left_office effective_to date_end",
        "confirmed": "confirmed_on last_confirmed confirmed_date",
        "acting": "is_acting interim",
        "ordinal": "series_ordinal",
        "timeless": "is_timeless",
        "scheduled": "is_scheduled planned",
        "published": "published_at published_on publication_date published_date",
        "source": "sources source_id source_ids",
        "id": "fact_id",
        "trust_open_end": "",
        "qualifiers": "",
        "edition": "editions",
    },
    "timelines": {
        **_TIMELINE,
        "seats": "",
        "role": "roles",
        "complete_from": "",
        "from_first": "",
        "shape": "",
        "tolerance": "",
        "wordings": "wording",
    },
    "names": {"name": "label", "aliases": "alias", "id": "entity_id", "wikidata": "wikidata_id qid", "kind": ""},
    "sources": {
        "id": "source source_id",
        "published": "published_at published_on publication_date published_date",
        "licence": "license",
        "title": "",
        "url": "",
        "credit": "",
        "series": "",
        "digest": "",
        "evaluate": "may_evaluate",
        "redistribute": "may_redistribute",
    },
}
SYNONYMS["periods"] = {
    "event": "event_name period period_name era",
    "aliases": "alias",
    **{field: SYNONYMS["facts"][field] for field in ("start", "end", "confirmed", "scheduled", "published", "source")},
    "id": "",
}
FIELDS = sorted({"holder", *(field for fields in SYNONYMS.values() for field in fields)})


def _key_of(field: str, synonyms: str, chosen: Mapping[str, str], keys: Sequence[str]) -> list[str]:
    """The columns that may hold a field: the one chosen for it, else its own, else its synonyms."""
    if field in chosen and (not chosen[field] or chosen[field] in keys):
        return [key for key in keys if key and key == chosen[field]]
    free = [key for key in keys if key not in chosen.values()]
    own = [key for key in free if key.replace("_", "") == field.replace("_", "")]
    if field == "object":
        own = own or [key for key in free if key == "holder"]
    return own or [key for key in free if key in synonyms.split()]


def _candidates(kind: TableKind, keys: Sequence[str], chosen: Mapping[str, str]) -> dict[str, list[str]]:
    choices = {"object" if field == "holder" else field: column_key(name) for field, name in chosen.items()}
    choices = {field: key for field, key in choices.items() if field in SYNONYMS[kind]}
    found = {field: _key_of(field, synonyms, choices, keys) for field, synonyms in SYNONYMS[kind].items()}
    if kind == "facts" and found["office"] and not found["object"]:
        found["object"] = [key for key in keys if key == "name"]
    if found.get("relation") and found["subject"]:
        found["office"] = [key for key in found["office"] if kind == "timelines"]
    return {field: columns for field, columns in found.items() if columns}


def table_kind(keys: Sequence[str], chosen: Mapping[str, str]) -> TableKind | None:
    """`chosen` maps fields to the columns that the user named for them."""
    facts = _candidates("facts", keys, chosen).keys()
    names_timeline = "office" in facts or {"subject", "relation"} <= facts
    if names_timeline and "object" in facts:
        return "facts"
    if "object" not in facts and {"event", "start"} <= _candidates("periods", keys, chosen).keys():
        return "periods"
    if "start" in facts or "end" in facts:
        return None
    width = sum(map(bool, keys))
    if names_timeline:
        fields = _candidates("timelines", keys, chosen).keys()
        return "timelines" if fields - _TIMELINE.keys() or len(fields) == width else None
    fields = _candidates("sources", keys, chosen).keys()
    if "id" in fields and fields & {"published", "licence"}:
        return "sources"
    fields = _candidates("names", keys, chosen).keys()
    return "names" if "name" in fields and (fields - {"name", "kind"} or width == 1) else None


def field_positions(kind: TableKind, header: Sequence[str], chosen: Mapping[str, str]) -> dict[str, int]:
    """Raises ValueError, naming the flag that settles it, for a header that can be read in several ways."""
    keys = [column_key(name) for name in header]
    found = _candidates(kind, keys, chosen)
    for field, columns in found.items():
        if len(set(columns)) < len(columns):
            raise ValueError(f"two columns are both called {header[keys.index(columns[0])]!r}; rename or remove one.")
        if len(columns) > 1:
            first, second = (header[keys.index(column)] for column in columns[:2])
            flag = column_flag(field, first)
            raise ValueError(f"{first!r} and {second!r} could both be the {field}; choose with {flag}.")
    positions = {field: keys.index(columns[0]) for field, columns in found.items()}
    for field, name in chosen.items() if kind == "facts" else ():
        if name and field in SYNONYMS["facts"] and field not in positions and field != "office":
            raise ValueError(f"there is no column {name!r} for the {field}; check {column_flag(field, name)}.")
    return positions


def column_flag(field: str, name: str) -> str:
    return f"--column {field}={name}" if name.isidentifier() else f'--column "{field}={name}"'


def describe_unknown(header: Sequence[str]) -> str:
    shown = ", ".join(repr(name[:40]) for name in header[:12] if name) or "none"
    return (
        f"the columns ({shown}) are not those of a table that tkg reads. A facts table needs subject, relation and "
        "object, or office and holder; name yours as in --column object=COLUMN, or map them in a recipe."
    )
