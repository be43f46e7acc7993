"""Ids for what a source leaves without one. They depend only on content, so they are the same in every capture."""

import re
from hashlib import blake2b

from tkg.graph.keys import fold, name_key
from tkg.model.dates import PartialDate
from tkg.model.fact import ValueKind

NAME_PREFIX = "name:"

# What a name key drops although it tells names apart: "AA+" and "AA-", "C#", the vowel signs of Indic scripts.
_TELLING = re.compile(r"[+#*$£¥%<>=]|-$|[^\w\s\x00-\u036f\u2000-\u206f]")
_NUMBER_SPACING = re.compile(r"\s+|(?<=\d),(?=\d{3}(?!\d))")


def plain_id(key: str) -> str:
    return NAME_PREFIX + key.replace(" ", "-")


def key_and_id(name: str, kind: ValueKind) -> tuple[str, str]:
    """The `name_key` of a name with single spaces, and the id that it has when its source gives none."""
    if kind == "entity" and name.isascii() and name.replace(" ", "").isalpha():  # most names, and much quicker
        return (key := name.lower()), NAME_PREFIX + key.replace(" ", "-")
    key = name_key(name)
    if kind == "entity":
        return key, plain_id(key) if key and not _TELLING.search(name) else NAME_PREFIX + fold(name)
    if kind == "period":
        return key, "period:" + (key.replace(" ", "-") or name)
    return key, "number:" + _NUMBER_SPACING.sub("", name).replace("−", "-") if kind == "number" else "text:" + name


def fact_id(subject_id: str, relation: str, object_id: str, start: PartialDate | None, repeat: int) -> str:
    """The end is left out, so that a term keeps its id when it closes. `repeat` counts rows that differ only there."""
    days = f"{start.first}/{start.last}" if start else ""
    content = f"{subject_id}\n{relation.lower()}\n{object_id}\n{days}\n{repeat}"
    return blake2b(content.encode(), digest_size=8).hexdigest()
