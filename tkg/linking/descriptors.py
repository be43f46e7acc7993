"""Words that only describe a subject: "the film producer X", "the town of X", "X, a school in Ohio,"."""

from collections.abc import Sequence

from tkg.graph.catalogue import relation_named
from tkg.graph.countries import other_names
from tkg.language.span import KINDS, WH, Span
from tkg.linking.entities import is_country
from tkg.linking.relations import Topic

_STOPS = ("be", "aux", "ask", "not", "time", *WH)
_LONGEST = 14


def descriptors(spans: Sequence[Span], topic: Topic) -> list[Span]:
    subject = topic.subject
    if subject is None or subject not in spans or subject.word in other_names().demonyms:
        return []
    at = spans.index(subject)
    if is_country(subject.text):
        leading = [span.word for span in spans[max(at - 2, 0) : at]]
        if leading[-1:] == ["independent"]:
            return [spans[at - 1]]
        return list(spans[at - 2 : at]) if leading in (["country", "of"], ["nation", "of"]) else []
    after = spans[at + 1 : at + _LONGEST]
    # In "the worst Acme CEO", what stands before the name describes the office.
    before_role = bool(after) and after[0] in topic.roles and any(w.form == "noun" for w in after[0].wordings)
    before = (
        []
        if before_role and not _is_about_a_person(topic)
        else _before(spans[max(at - _LONGEST, 0) : at], topic, " " in subject.word)
    )
    return before + _after(after, topic)


def _before(spans: Sequence[Span], topic: Topic, is_full_name: bool) -> list[Span]:
    rest = list(spans)
    while rest and rest[-1].word in ("the", ",", "-"):
        rest.pop()
    if not rest or (rest[-1] in topic.roles and not rest[-1].has("aka")):
        return []
    last = rest[-1]
    if last.word == "of":
        return list(spans[len(rest) - 2 :]) if len(rest) > 1 and rest[-2].has("place_kind", "thing_kind") else []
    is_origin = last.word in other_names().demonyms or (last.has("possessive") and len(rest) > 1 and rest[-2].is_name)
    is_noun = last.has("aka", *KINDS) or (last.has("role") and all(w.form == "noun" for w in last.wordings))
    # One word may be half of another name ("northern Cyprus"); a full name is still itself with an adjective.
    is_adjective = is_full_name and (last.has("unread") or (last.is_name and _is_about_a_person(topic)))
    if not (is_noun or is_origin or is_adjective):
        return []
    rest.pop()
    while rest and _describes(rest[-1], topic, freely=last.has("aka")):
        rest.pop()
    return list(spans[len(rest) :])


def _is_about_a_person(topic: Topic) -> bool:
    return any((known := relation_named(t.relation)) and known.about == "person" for t in topic.timelines)


def _describes(span: Span, topic: Topic, *, freely: bool) -> bool:
    if span in topic.roles or span.has(*_STOPS):
        return False
    return freely or span.has("unread", "name", "possessive", *KINDS) or span.word == "-"


def _after(spans: Sequence[Span], topic: Topic) -> list[Span]:
    if not spans or spans[0] in topic.roles:
        return []
    if spans[0].has("itself"):
        return [spans[0]]
    closer = {",": ",", "(": ")"}.get(spans[0].word)
    for at, span in enumerate(spans[1:], 1) if closer else ():
        if span.word == closer:
            return list(spans[: at + 1])
        if span in topic.roles or span.has("not", "time", *WH):
            break
    # "Leimen in Baden", but not "Acme in India", which has a head of its own.
    within = [span for span in spans[1:4] if span.word != "the"][:2]
    if spans[0].word == "in" and within and within[0].is_name and not is_country(within[0].text):
        return [spans[0], within[0], *(span for span in within[1:] if span.has("itself", "thing_kind"))]
    return []
