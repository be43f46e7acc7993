"""The names in a clause about an event."""

from collections.abc import Sequence

from tkg.language.span import Span
from tkg.linking.shaped.draft import Draft
from tkg.linking.shaped.subjects import subjects_of
from tkg.linking.values import match_value

_BEFORE_A_WINNER = ("by", "to", "is", "was", "were", "are")


def read_names(draft: Draft, holders: Sequence[Span]) -> None:
    """The winners that it names. "In Mexico" only says where the edition was held."""
    clause = draft.clause
    names = [span for span in draft.spans if span.is_name and (span in holders or _is_free(draft, span))]
    for span in names:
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


def _is_free(draft: Draft, span: Span) -> bool:
    own = [word for word in draft.words if word.span is span]
    return any(word in draft.free for word in own) and not any(word in draft.clause.subject.words for word in own)


def _is_a_host(draft: Draft, name: Span) -> bool:
    places = subjects_of(draft.reader.graph).timelines(draft.timeline.subject)
    return any(t.value_type == "place" and match_value(draft.reader.graph, t, name.text).ids for t in places)
