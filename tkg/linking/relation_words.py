"""A relation as the linker sees it: the words of each wording, which of them lead, and who does what they say."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from tkg.graph.catalogue import relation_named
from tkg.graph.name_words import PARTICLES
from tkg.language.lemmas import lemma
from tkg.language.lexicon import plain_words, spelt_out, words_for

Doer = Literal["subject", "value"] | None

_RELATIONS_KEPT = 8192
_JOINTS = PARTICLES | {"a", "an", "as", "by", "on", "to", "with", "from", "over", "out", "up", "under", "or", "has"}
_AGENT_NOUN = re.compile(r"\w{2,}(?:[eo]r|ist)")
_WORD = re.compile(r"[^\W_]+")


class Phrasing(NamedTuple):
    words: tuple[str, ...]
    heads: tuple[str, ...]
    """The words that say what it is: "sponsor" in "shirt sponsor", but "detention" in "place of detention"."""
    doer: Doer
    is_loose: bool = False
    is_verb: bool = False


@lru_cache(_RELATIONS_KEPT)
def phrasings(relation: str, declared: tuple[str, ...] = ()) -> tuple[Phrasing, ...]:
    found = [each for name in (spelt_out(relation), *declared) for each in _of_a_name(name)]
    if known := relation_named(relation):
        found += [each for name in (known.name, *known.nouns) for each in _of_a_name(name)]
        found += [each._replace(is_loose=True) for name in (*known.also, *known.loose) for each in _of_a_name(name)]
        found += [_of_a_verb(verb, "subject") for verb in known.verbs]
        found += [_of_a_verb(verb, "value") for verb in known.value_verbs]
    return tuple(dict.fromkeys(found))


def words_of(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if word not in _JOINTS]


def is_light(word: str) -> bool:
    """Whether it leaves the saying to another word, as "provide" and "services" do in "provide legal services"."""
    return word in plain_words("light") or lemma(word) in plain_words("light")


def is_agent_noun(word: str) -> bool:
    return _AGENT_NOUN.fullmatch(lemma(word)) is not None


def _of_a_name(name: str) -> Iterator[Phrasing]:
    for alternative in name.split("/"):
        written = _WORD.findall(alternative.lower())
        if words := tuple(word for word in written if word not in _JOINTS):
            start = written.index(words[0])
            joint = next((at for at in range(start, len(written)) if written[at] in _JOINTS - {"and"}), len(written))
            head = written[joint - 1] if written[joint - 1] in words else words[-1]
            others = tuple(word for word in words if word != head)
            yield Phrasing(words, (*others, head) if is_general(head) else (head,), _doer(written, head))


def _of_a_verb(verb: str, doer: Doer) -> Phrasing:
    words = tuple(words_of(verb))
    return Phrasing(words, tuple(word for word in words if not is_light(word)), doer, is_verb=True)


def is_general(word: str) -> bool:
    return is_light(word) or word in words_for("post", "person_kind", "organisation_kind", "place_kind", "thing_kind")


def _doer(written: Sequence[str], head: str) -> Doer:
    """ "Audited by" and "auditor" are what the value does; "reports to" and "coach of team", the subject."""
    if written[-1] == "by":
        return "value"
    ends_in_its_value = "of" in written and written[-1] in words_for("organisation_kind", "place_kind", "thing_kind")
    if written[-1] in _JOINTS or ends_in_its_value:
        return "subject"
    return "value" if is_agent_noun(head) else None
