"""The phrases that tkg can read: `words/cues.toml`, the relation catalogue, and a capture's own relations."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from tkg.graph.catalogue import Relation, all_relations, listed, relation_named
from tkg.graph.keys import fold

HEAD = "head"
"""Stands for whichever of a subject's offices is the top one."""

_PIECES = re.compile(r"[^\W\d_]+|\d+|[^\s-]")
_FOLLOWS_ITS_SUBJECT = re.compile(r" (?:of|in|at|by|to|on|with|as|for)$|^(?:born|\w{3,}ed)$")
_CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
_TITLE_AND_FIELD = re.compile(r"(?P<title>(?!member|part|place|date)\w+) (?:of|for) (?:the )?(?P<field>\w.*)")
_HEAD_OF_A_COMPOUND = re.compile(r"\w+(?=[ -]general$| of \w)")
_LEXICONS_KEPT = 8
_DOUBLES_ITS_END = {
    "run",
    "begin",
    "get",
    "win",
    "quit",
    "step",
    "stop",
    "occur",
    "omit",
    "refer",
    "control",
    "enrol",
    "star",
    "put",
    "wed",
}


class Fit(IntEnum):
    """How well a wording names a relation. The best that a subject has wins."""

    OWN_NAME = 0
    SYNONYM = 1
    FALLBACK = 2
    LOOSE = 3


class Wording(NamedTuple):
    relation: str
    fit: Fit
    form: Literal["noun", "verb", "value_verb"] = "noun"
    of: str | None = None
    """The subject, when the words themselves imply it."""


@dataclass(slots=True)
class Entry:
    cues: set[str] = field(default_factory=set)
    wordings: list[Wording] = field(default_factory=list)


class Lexicon:
    def __init__(self, own_relations: Sequence[str], declared: Iterable[tuple[str, str]] = ()) -> None:
        """`declared` pairs a relation with a wording that a table gives it."""
        self.entries: dict[str, Entry] = {}
        self.beginnings: set[str] = set()
        words = _words()
        for cue, phrases in words["cues"].items():
            for phrase in listed(phrases):
                if phrase.startswith("*"):
                    self._add_verb(phrase[1:], cue)
                else:
                    self._add(phrase, cue)
        self._add_relation(
            Relation(HEAD, nouns=listed(words["head"]["nouns"]), value_verbs=listed(words["head"]["verbs"]))
        )
        for phrase, (relation, subject) in words["seats_of_power"].items():
            self._add(phrase, "role", Wording(relation, Fit.SYNONYM, of=subject))
        present = {known.name for name in own_relations if (known := relation_named(name))}
        for each in all_relations():
            is_needed = each.name in present or each.is_office
            plainest = replace(each, loose=(), verbs=each.verbs[:1], value_verbs=each.value_verbs[:1])
            self._add_relation(each if is_needed else plainest)
        for name in own_relations:
            self._add_own_relation(name)
        for name, wording in declared:
            self._add_declared(name, fold(wording))
        self._read_of_both_ways()

    def _add(self, phrase: str, cue: str, wording: Wording | None = None) -> Entry:
        key = phrase_key(phrase)
        entry = self.entries.get(key)
        if entry is None:
            entry = self.entries[key] = Entry()
            while " " in key:
                key = key.rpartition(" ")[0]
                self.beginnings.add(key)
        entry.cues.add(cue)
        if wording and wording not in entry.wordings:
            entry.wordings.append(wording)
        return entry

    def _add_verb(self, phrase: str, cue: str, wording: Wording | None = None) -> None:
        verb, space, rest = phrase.partition(" ")
        for form, form_cue in inflections(verb):
            self._add(form + space + rest, cue, wording).cues.add(form_cue)

    def _add_noun(self, noun: str, wording: Wording) -> None:
        if _FOLLOWS_ITS_SUBJECT.search(noun) and wording.relation != HEAD:
            wording = wording._replace(form="verb")  # as with a verb, the subject comes first: "X is capital of Y"
        self._add(noun, "role", wording)
        for plural in _plurals(noun):
            self._add(plural, "role", wording).cues.add("plural")

    def _add_relation(self, relation: Relation) -> None:
        name = relation.name
        for fit, nouns in (
            (Fit.SYNONYM, (name, *relation.nouns)),
            (Fit.FALLBACK, relation.also),
            (Fit.LOOSE, relation.loose),
        ):
            for noun in nouns:
                self._add_noun(noun, Wording(name, fit, of=relation.of if fit is Fit.SYNONYM else None))
        for era in relation.eras:
            self._add(era, "role", Wording(name, Fit.SYNONYM, of=relation.of))
            self._add(era, "era")
        for verb in relation.verbs:
            self._add_verb(verb, "role", Wording(name, Fit.FALLBACK, "verb"))
        for verb in relation.value_verbs:
            self._add_verb(verb, "role", Wording(name, Fit.FALLBACK, "value_verb"))

    def _read_of_both_ways(self) -> None:
        """ "Capital of" is a relation's name, and also "capital" with its subject to follow."""
        for key, entry in self.entries.items():
            if key.endswith(" of") and (shorter := self.entries.get(key[:-3])):
                nouns = [w._replace(form="value_verb") for w in shorter.wordings if w.form == "noun"]
                if nouns:
                    entry.wordings += nouns
                    entry.cues.add("role")

    def _add_own_relation(self, name: str) -> None:
        written = spelt_out(name)
        # "owned by" is read as the verb, which knows who owns whom.
        if written.endswith(" by") and (known := relation_named(name)) and known.value_verbs:
            return
        for form in {written, written.removeprefix("has ").removeprefix("is "), fold(name)}:
            if _PIECES.search(form):
                self._add_noun(form, Wording(name, Fit.OWN_NAME))
        if parts := _TITLE_AND_FIELD.fullmatch(written):
            for turned in ("{field} {title}", "{title} of {field}", "{title} for {field}"):
                self._add_noun(turned.format_map(parts.groupdict()), Wording(name, Fit.SYNONYM))

    def _add_declared(self, name: str, wording: str) -> None:
        """A table does not say whether its wording is a noun or a verb, nor who does what a verb says."""
        if _PIECES.search(wording):
            self._add_noun(wording, Wording(name, Fit.SYNONYM))
            self._add(wording, "role", Wording(name, Fit.SYNONYM))


@lru_cache(_LEXICONS_KEPT)
def lexicon_for(own_relations: tuple[str, ...], declared: tuple[tuple[str, str], ...]) -> Lexicon:
    return Lexicon(own_relations, declared)


def spelt_out(relation: str) -> str:
    """A table may call its relation `head_coach` or `hasMayor`."""
    return fold(_CAMEL_HUMP.sub(" ", relation)).replace("_", " ")


def phrase_key(phrase: str) -> str:
    """Its tokens joined by spaces, without hyphens."""
    return phrase if phrase.replace(" ", "").isalpha() else " ".join(_PIECES.findall(phrase))


@cache
def _words() -> dict[str, Any]:
    return tomllib.loads((Path(__file__).parent / "words" / "cues.toml").read_text(encoding="utf-8"))


@cache
def plain_words(kind: str) -> frozenset[str]:
    return frozenset(listed(_words()["plain"][kind]))


@cache
def words_for(*cues: str) -> frozenset[str]:
    return frozenset(word for cue in cues for word in listed(_words()["cues"][cue]))


def inflections(verb: str) -> Iterator[tuple[str, str]]:
    """Each form of a verb, with the cue that tells which form it is."""
    ends_in_y = verb.endswith("y") and verb[-2] not in "aeiou"
    regular = verb[:-1] + "ied" if ends_in_y else verb.removesuffix("e") + "ed"
    past, participle = _words()["irregular"].get(verb, (regular, regular))
    stem = verb + verb[-1] if verb in _DOUBLES_ITS_END else verb if verb.endswith("ee") else verb.removesuffix("e")
    yield verb, "verb"
    yield verb[:-1] + "ies" if ends_in_y else verb + ("es" if verb.endswith(("s", "sh", "ch", "o")) else "s"), "verb_s"
    yield past, "verb_ed"
    yield participle, "participle"
    yield stem + "ing", "verb_ing"


def _plurals(noun: str) -> set[str]:
    """A compound title may take its ending on the first word: "secretaries-general", "heads of state"."""
    head = _HEAD_OF_A_COMPOUND.match(noun)
    return {_plural(noun), *([_plural(head[0]) + noun[head.end() :]] if head else ())}


def _plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "ch")) else "s")
