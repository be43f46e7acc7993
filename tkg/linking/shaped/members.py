"""A player is said to win what his team won, and a director what her film did. Neither claim is false."""

from tkg.graph.keys import name_key
from tkg.graph.name_words import CLUB_WORDS, GENERIC
from tkg.language.lemmas import lemma
from tkg.linking.entities import is_country
from tkg.linking.reader import Reader
from tkg.linking.shaped.subjects import subjects_of
from tkg.linking.values import match_value
from tkg.model.timeline import Timeline

_LATEST = 30
_MOSTLY = 0.7


def may_be_a_member(reader: Reader, timeline: Timeline, name: str) -> bool:
    """Whether a name that is not a winner's may be of another kind than the winners are."""
    for each in subjects_of(reader.graph).timelines(timeline.subject):
        if each.value_type == timeline.value_type and match_value(reader.graph, each, name).ids:
            return False
    winners = [terms[0].holder.name for terms in list(timeline.by_holder.values())[-_LATEST:]]
    for is_of_a_kind in (is_country, _is_like_a_person):
        if sum(map(is_of_a_kind, winners)) >= _MOSTLY * len(winners):
            return not is_of_a_kind(name)
    return not (_is_like_a_team(name) and any(map(_is_like_a_team, winners)))


def _is_like_a_team(name: str) -> bool:
    words = name_key(name).split()
    is_plural = len(words) > 1 and words[-1].endswith("s") and lemma(words[-1]) != words[-1]
    return is_plural or any(word in CLUB_WORDS or word in GENERIC for word in words)


def _is_like_a_person(name: str) -> bool:
    words = name_key(name).split()
    has_a_persons_form = 2 <= len(words) <= 5 and words[0] not in ("the", "a") and not is_country(name)
    return has_a_persons_form and not _is_like_a_team(name)
