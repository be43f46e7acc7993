"""The names in a clause about an event."""

from collections.abc import Sequence
from itertools import pairwise

from tkg.language.span import Span
from tkg.linking.shaped.draft import Draft
from tkg.linking.shaped.relations import is_a_win
from tkg.linking.shaped.subjects import subjects_of
from tkg.linking.shaped.words import Word
from tkg.linking.values import match_value

_BEFORE_A_WINNER = ("by", "to", "is", "was", "were", "are")


def read_names(draft: Draft, holders: Sequence[Span]) -> None:
    """The winners that it names. "In Mexico" only says where the edition was held."""
    clause = draft.clause
    names = [span for span in draft.spans if span.is_name and (span in holders or _is_free(draft, span))]
    for span in (each for each in names if each is not clause.victor):
        own = [word for word in draft.words if word.span is span]
        before = [word for word in draft.words if word.start < own[0].start and word.word != "the"][-1:]
        is_linked = any(word.span.has("link") and word.word not in _BEFORE_A_WINNER for word in before)
        is_linked &= draft.timeline.value_type != "place" and not (clause.asks and clause.asks != "value")
        if (is_linked and before[0].word in ("in", "at") and _is_a_host(draft, span)) or (
            clause.asks == "value"
            and span in holders
            and draft.says(f"with {span.word}")
            and draft.says("shared", "share")
        ):
            draft.take(own)
        elif is_linked or clause.asks == "value":
            draft.free += [word for word in own if word not in draft.free]
        else:
            clause.values.append(span.text)
            draft.take(own)


def read_victor(draft: Draft) -> list[Word]:
    """The verb in "Who did Lorn beat in the final?", which asks for the runner-up."""
    if draft.timeline.relation != "runner-up" or draft.clause.asks != "value":
        return []
    name = draft.clause.subject.entity.name.lower()
    if not (draft.says("final", "finals", "to win") or name.endswith(("bowl", "series", "finals"))):
        return []
    graph = draft.reader.graph
    titles = [each for each in subjects_of(graph).timelines(draft.timeline.subject) if is_a_win(each)]
    for victor, verb in pairwise(draft.words):
        is_asked = verb.word in ("beat", "defeat") and draft.says("did") and not draft.says("semi", "quarter")
        if is_asked and any(match_value(graph, each, victor.span.text).ids for each in titles):
            draft.clause.victor = victor.span
            draft.take(word for word in draft.words if word.span is victor.span)
            return [verb, *(word for word in draft.free if word.word == "win")]
    return []


def _is_free(draft: Draft, span: Span) -> bool:
    own = [word for word in draft.words if word.span is span]
    return any(word in draft.free for word in own) and not any(word in draft.clause.subject.words for word in own)


def _is_a_host(draft: Draft, name: Span) -> bool:
    places = subjects_of(draft.reader.graph).timelines(draft.timeline.subject)
    return any(t.value_type == "place" and match_value(draft.reader.graph, t, name.text).ids for t in places)
