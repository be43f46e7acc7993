"""Small entities, written as Wikibase writes them in JSON and in Turtle."""

import json

import tkg
from tkg.capture.opening import open_capture

UNKNOWN, NO_VALUE = "somevalue", "novalue"
ENTITY = "http://www.wikidata.org/entity/"
PREFIXES = """\
@prefix wd: <http://www.wikidata.org/entity/> .
@prefix wds: <http://www.wikidata.org/entity/statement/> .
@prefix wdt: <http://www.wikidata.org/prop/direct/> .
@prefix p: <http://www.wikidata.org/prop/> .
@prefix ps: <http://www.wikidata.org/prop/statement/> .
@prefix psv: <http://www.wikidata.org/prop/statement/value/> .
@prefix pq: <http://www.wikidata.org/prop/qualifier/> .
@prefix pqv: <http://www.wikidata.org/prop/qualifier/value/> .
@prefix wdno: <http://www.wikidata.org/prop/novalue/> .
@prefix wikibase: <http://wikiba.se/ontology#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix schema: <http://schema.org/> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


def time(text, precision=None, julian=False):
    """`2019`, `2019-03` or `2019-03-04`, with the precision that it is written in."""
    sign, digits = ("-", text[1:]) if text[0] == "-" else ("+", text)
    parts = digits.split("-")
    return {
        "time": f"{sign}{'-'.join([*parts, '00', '00'][:3])}T00:00:00Z",
        "precision": precision or 8 + len(parts),
        "calendarmodel": ENTITY + ("Q1985786" if julian else "Q1985727"),
    }


def snak(value):
    if value in (UNKNOWN, NO_VALUE):
        return {"snaktype": value}
    if isinstance(value, str) and value[0] == "Q":
        value = {"entity-type": "item", "id": value}
    return {"snaktype": "value", "datavalue": {"value": value}}


def claim(property_id, value, start=None, end=None, rank="normal", **qualifiers):
    for key, date in (("P580", start), ("P582", end)):
        if date:
            qualifiers[key] = time(date) if isinstance(date, str) and date not in (UNKNOWN, NO_VALUE) else date
    snaks = {key: list(map(snak, given if isinstance(given, list) else [given])) for key, given in qualifiers.items()}
    return {"mainsnak": snak(value) | {"property": property_id}, "rank": rank, "qualifiers": snaks}


def entity(entity_id, label=None, *claims, aliases=(), language="en", **members):
    by_property = {}
    for number, one in enumerate(claims):
        by_property.setdefault(one["mainsnak"]["property"], []).append({"id": f"{entity_id}${number}"} | one)
    return {
        "type": "item",
        "id": entity_id,
        "labels": {language: {"language": language, "value": label}} if label else {},
        "aliases": {language: [{"language": language, "value": alias} for alias in aliases]},
        "claims": by_property,
    } | members


def dump(entities):
    return "[\n" + ",\n".join(json.dumps(one, separators=(",", ":")) for one in entities) + "\n]\n"


def turtle(entities):
    lines = [PREFIXES]
    for one in entities:
        subject = f"wd:{one['id']}"
        lines += [f"{subject} rdfs:label {_text(name)} ." for name in one["labels"].values()]
        lines += [f"{subject} skos:altLabel {_text(name)} ." for names in one["aliases"].values() for name in names]
        if "modified" in one:
            lines.append(f'[] schema:about {subject} ; schema:dateModified "{one["modified"]}"^^xsd:dateTime .')
        if "sitelinks" in one:
            lines.append(f"{subject} wikibase:sitelinks {len(one['sitelinks'])} .")
        for property_id, claims in one["claims"].items():
            for statement in claims:
                lines += _statement(subject, property_id, statement)
    return "\n".join(lines) + "\n"


def _text(name):
    return f"{json.dumps(name['value'])}@{name['language']}"


def _statement(subject, property_id, statement):
    node = "wds:" + statement["id"].replace("$", "-")
    yield f"{subject} p:{property_id} {node} . {node} wikibase:rank wikibase:{statement['rank'].title()}Rank ."
    if property_id == "P31":
        yield f"{subject} wdt:P31 wd:{statement['mainsnak']['datavalue']['value']['id']} ."
    yield f"{node} {_snak('ps', property_id, statement['mainsnak'])} ."
    for key, snaks in statement["qualifiers"].items():
        yield from (f"{node} {_snak('pq', key, one)} ." for one in snaks)


def _snak(prefix, key, one):
    if one["snaktype"] != "value":
        return f"a wdno:{key}" if one["snaktype"] == NO_VALUE else f"{prefix}:{key} []"
    value = one["datavalue"]["value"]
    if isinstance(value, str):
        return f"{prefix}:{key} {json.dumps(value)}"
    if "id" in value:
        return f"{prefix}:{key} wd:{value['id']}"
    if "amount" in value:
        amount = f'"{value["amount"]}"^^xsd:decimal'
        unit = f"{ENTITY}Q199" if value["unit"] == "1" else value["unit"]
        node = f"[ wikibase:quantityAmount {amount} ; wikibase:quantityUnit <{unit}> ]"
        return f"{prefix}:{key} {amount} ; {prefix}v:{key} {node}"
    date = f'"{value["time"].lstrip("+").replace("-00", "-01")}"^^xsd:dateTime'
    node = f"[ wikibase:timeValue {date} ; wikibase:timePrecision {value['precision']} ]"
    return f"{prefix}:{key} {date} ; {prefix}v:{key} {node}"


def built(paths, output, known_at=None, **options):
    options = {"cut": "2026-01-01", "published": "2025-06-30", "licence": "CC0-1.0"} | options
    tkg.build_capture(paths, output, **options)
    return open_capture(output, known_at).store


def terms(store, subject_id, relation):
    """Each as holder, start, and the end or its kind."""
    found = [
        (fact.object.name, fact.start and fact.start.iso, fact.end.iso if fact.end else fact.end_kind)
        for fact in store.facts(subject_id, relation)
    ]
    return sorted(found, key=lambda term: (term[1] or "", term))


def everything(store):
    return sorted(
        (
            f.id,
            f.subject,
            f.relation,
            f.object,
            f.start,
            f.end,
            f.end_kind,
            f.confirmed,
            f.acting,
            f.ordinal,
            f.qualifiers,
        )
        for f in store.all_facts()
    )


WORLD = [
    entity(
        "Q1",
        "Freedonia",
        claim("P31", "Q3624078"),
        claim("P1313", "Q10"),
        claim("P6", "Q100", "2001", "2009-05-04"),
        claim("P6", "Q101", "2009-05-04", rank="preferred"),
        claim("P1082", {"amount": "+1200", "unit": "1"}, P585=time("2020")),
        aliases=["Free Republic"],
    ),
    entity(
        "Q10",
        "Prime Minister of Freedonia",
        claim("P1001", "Q1"),
        claim("P1308", "Q101", "2009-05-04"),
        aliases=["Freedonian premier"],
    ),
    entity(
        "Q100",
        "Ada Quill",
        claim("P39", "Q10", "2001-03-12", "2009-05-04", P1545="7"),
        claim("P570", time("2015-02-03")),
    ),
    entity("Q101", "Bram Oake", claim("P39", "Q10", "2009-05-04", NO_VALUE), language="mul", aliases=["B. Oake"]),
    entity("Q102", "Cora Vane", claim("P39", "Q10", "1999-11", UNKNOWN, P5102="Q4676846")),
    entity("Q103", "Dov Reyne", claim("P39", "Q10", "1990", "1995", rank="deprecated")),
    entity("Q104", "Rufus Firefly", claim("P31", "Q15632617"), claim("P39", "Q10", "1933", "1934")),
    entity("Q2", 'Acme "Rockets" \\ Co', claim("P169", "Q105", "2018-07-09")),
    entity("Q105", "Eli Marsh"),
]
PRIME_MINISTERS = [
    ("Cora Vane", "1999-11", "unknown"),
    ("Ada Quill", "2001-03-12", "2009-05-04"),
    ("Bram Oake", "2009-05-04", "open"),
]
