"""Which of a timeline's holders some words mean, and how sure that is."""

from collections.abc import Sequence
from functools import lru_cache

from tkg.graph.catalogue import Relation, relation_named
from tkg.graph.countries import other_names
from tkg.graph.graph import Graph
from tkg.graph.keys import name_key
from tkg.graph.name_words import COLLECTIVES, HONORIFICS, initials, organisation_words, person_words
from tkg.linking import likeness
from tkg.linking.entities import is_country, names_of
from tkg.linking.figures import match_figure
from tkg.linking.holder_index import HolderIndex
from tkg.linking.likeness import Likeness
from tkg.model.fact import Entity
from tkg.model.proposition import Named
from tkg.model.timeline import Timeline, ValueType

_RESPELT_PERCENT = 60
_LONGEST_NAME = 300
_NAMES_KEPT = 20_000
_MATCHES_KEPT = 64
_FEW_HOLDERS = 24

_person_words = lru_cache(_NAMES_KEPT)(person_words)
_organisation_words = lru_cache(_NAMES_KEPT)(organisation_words)


def value_type(timeline: Timeline) -> ValueType:
    """For matching names, a value of unknown type is taken for a person."""
    return "person" if timeline.may_be_person else timeline.value_type


class _Memory:
    """What is kept for one timeline."""

    def __init__(self, _: Timeline) -> None:
        self.matches: dict[str, Named] = {}
        self.index: HolderIndex | None = None


def match_value(graph: Graph, timeline: Timeline, text: str) -> Named:
    matches = timeline.once(_Memory).matches
    if (found := matches.get(text)) is None:
        found = _match(graph, timeline, text)
        if len(matches) >= _MATCHES_KEPT:
            matches.clear()
        if len(text) <= _LONGEST_NAME:
            matches[text] = found
    return found


def _match(graph: Graph, timeline: Timeline, text: str) -> Named:
    kind = value_type(timeline)
    if timeline.has_figures and (figure := match_figure(timeline, text)):
        return figure
    key = name_key(text)
    known = names_of(graph).exact(key)
    if exact := tuple(entity.id for entity in known if entity.id in timeline.by_holder):
        return Named(text, exact)
    if not key or len(text) > _LONGEST_NAME or timeline.has_figures:
        return Named(text, sure=False)
    best, ids = _most_alike(graph, timeline, text, kind)
    if any(_person_words(text) == (*_person_words(timeline.by_holder[each][0].holder.name), "jr") for each in ids):
        return Named(text, ids, sure=False)  # the holder in full, or his son
    if not (ids or known or key.isascii()) and all(name_key(each.name).isascii() for each in _holders(timeline)):
        return Named(text, sure=False)  # in another script
    relation = relation_named(timeline.relation)
    if not ids and relation and relation.name == "host country":
        return Named(text, sure=is_country(text))  # a city may lie in the host country
    if not ids and relation and timeline.value_type == "person" and (timeline.subject in known or _is_no_person(text)):
        return Named(text, sure=False)  # "Labour governed" is no claim about who was prime minister
    return _decide(graph, relation, text, known, best, ids, kind)


def namesakes(graph: Graph, timeline: Timeline, named: Named) -> list[Named]:
    """Holders who may be meant all the same: with a "Jr." that was left out, or in another language's spelling."""
    names, key = names_of(graph), name_key(named.text)
    found = [each for each in names.exact(f"{key} jr") if each.id in timeline.by_holder and each.id not in named.ids]
    if not named.ids and not names.exact(key) and value_type(timeline) == "person":
        alike = _sounding_like(graph, timeline, named.text)
        found += [each for each in alike if _is_respelt(named.text, names.names(each.id) or [each.name])]
    return [Named(each.name, (each.id,)) for each in found]


def _sounding_like(graph: Graph, timeline: Timeline, text: str) -> list[Entity]:
    if len(timeline.by_holder) <= _FEW_HOLDERS:
        return _holders(timeline)
    return _index(graph, timeline).within(text, _RESPELT_PERCENT)


def _is_respelt(text: str, names: Sequence[str]) -> bool:
    """ "Jan Paweł II" for "John Paul II". Two people who only share a first name are alike too, and do not count."""
    from rapidfuzz.fuzz import ratio

    written, recorded = _person_words(text), [_person_words(name) for name in names]
    if any(written[:1] == each[:1] or likeness.are_numbered_differently(written, each) for each in recorded):
        return False
    return any(ratio(" ".join(written), " ".join(each)) >= _RESPELT_PERCENT for each in recorded)


def _holders(timeline: Timeline) -> list[Entity]:
    return [terms[-1].holder for terms in timeline.by_holder.values()]


def _candidates(graph: Graph, timeline: Timeline, text: str) -> list[Entity]:
    if len(timeline.by_holder) <= _FEW_HOLDERS:
        return _holders(timeline)
    return _index(graph, timeline).like(text)


def _index(graph: Graph, timeline: Timeline) -> HolderIndex:
    memory = timeline.once(_Memory)
    memory.index = memory.index or HolderIndex(_holders(timeline), names_of(graph).names)
    return memory.index


def _is_no_person(text: str) -> bool:
    key = name_key(text)
    return is_country(text) or key in other_names().demonyms or not COLLECTIVES.isdisjoint(key.split())


def _most_alike(graph: Graph, timeline: Timeline, text: str, kind: ValueType) -> tuple[Likeness, tuple[str, ...]]:
    relation = relation_named(timeline.relation)
    is_team = bool(relation and relation.name.endswith("sports team"))
    names = names_of(graph)
    scores = {
        holder.id: _alike(text, names.names(holder.id) or (holder.name,), kind, is_team)
        for holder in _candidates(graph, timeline, text)
    }
    best = max(scores.values(), default=Likeness.NONE)
    if kind == "person" and len(_person_words(text)) == 1:
        best = min(best, Likeness.SHORT_OR_LONG_FORM)  # "Queen Elizabeth" is one's alias, and the other's name too
    return best, tuple(holder_id for holder_id, score in scores.items() if best and score >= best)


def _alike(text: str, names: Sequence[str], kind: ValueType, is_team: bool) -> Likeness:
    """Against all the names of one holder."""
    words_of = _person_words if kind == "person" else _organisation_words
    written = words_of(text)
    acronym = "".join(written) if text.isupper() else ""
    if len(acronym) >= 3 and any(acronym in initials(name) | initials(" ".join(words_of(name))) for name in names):
        return Likeness.SHORT_OR_LONG_FORM
    if kind != "person":
        return max(likeness.of_things(written, words_of(name), is_team=is_team) for name in names)
    # What follows a comma is a title or a realm.
    forms = {words_of(form) for name in names for form in (name, name.partition(",")[0])}
    if written not in forms and any(likeness.are_numbered_differently(written, form) for form in forms):
        return Likeness.NONE
    return max(likeness.of_people(written, form) for form in forms)


def _decide(
    graph: Graph,
    relation: Relation | None,
    text: str,
    known: tuple[Entity, ...],
    best: Likeness,
    ids: tuple[str, ...],
    kind: ValueType,
) -> Named:
    is_one_word = len(_person_words(text)) == 1
    if known and not is_one_word and best is not Likeness.SAME:
        # The capture has someone of exactly this name, who is usually, but not always, not a holder's double.
        return Named(text, ids, or_other=True) if best >= Likeness.NEAR_MISS else _other(relation, text, known)
    if best >= Likeness.ONE_WORD_OF_IT:
        return Named(text, ids)
    if best is Likeness.NEAR_MISS:
        return Named(text, ids, sure=False)
    if not known and not _is_clearly_a_name(graph, text, kind):
        return Named(text, ids, sure=False)
    other = _other(relation, text, known)
    return Named(text, ids, or_other=True) if ids and other.sure else other


def _other(relation: Relation | None, text: str, known: tuple[Entity, ...]) -> Named:
    """A place that the capture does not know, or a whole country, may contain the recorded one."""
    if relation and relation.nested:
        return Named(text, sure=bool(known) and not is_country(text))
    return Named(text)


def _is_clearly_a_name(graph: Graph, text: str, kind: ValueType) -> bool:
    """One unknown word, an epithet or a description may be the holder by another name."""
    words = text.split()
    if text.islower() or (text.isupper() and len(words) == 1):
        return False
    if kind in ("thing", "title"):
        return False
    if kind != "person":
        return True
    own = _person_words(text)
    if words[0].lower() == "the" or HONORIFICS.issuperset(own):
        return False
    return len(own) > 1 or bool(names_of(graph).with_surname(own[0]))
