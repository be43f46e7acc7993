"""Which of the names in an answer are said to have won. Whom they beat, and for what film, is no answer."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Literal, NamedTuple

from tkg.claims.answers.reply import Reply
from tkg.claims.shaped.offers import Offer, Offers, is_hedged, is_of_another_time
from tkg.claims.shaped.questions import ShapedQuestion
from tkg.language.sentences import Clause
from tkg.language.span import Span, first_with
from tkg.linking.reader import Reader
from tkg.linking.shaped.relations import vocabulary_of
from tkg.linking.shaped.words import Word, singular, words_of
from tkg.linking.values import match_value
from tkg.model.dates import Day
from tkg.model.timeline import Timeline

_QUOTES = '*_"“” \n'
_LONGEST_NAME = 100
_SIDE_CLAUSES = frozenset({"who", "whom", "whose", "which", "where", "because", "("})
_REACH = 4


class _Force(IntEnum):
    STATED = 0
    """With the relation's own words."""
    BARE = 1
    DESCRIBED = 2
    """Something else is said of them."""
    STRAY = 3
    """One unknown word with a capital, such as a greeting."""


class _Said(NamedTuple):
    force: _Force
    is_of_another_time: bool
    is_hedged: bool
    offers: list[Offer]


def winners_in(reader: Reader, question: ShapedQuestion, reply: Reply, today: Day | None) -> Offers:
    timelines, whole = question.clause.timelines, reply.text.strip(_QUOTES).rstrip(".").strip(_QUOTES)
    if len(whole) < _LONGEST_NAME and any(e.id in t.by_holder for e in reader.names.find(whole) for t in timelines):
        return Offers([Offer(whole, *reply.extent)])
    said: list[_Said] = []
    others: list[Span] = []
    for clause in _with_lists_joined(reply.clauses):
        names, mentioned = _names_in(question, clause)
        others += mentioned
        if names:
            is_elsewhen = is_of_another_time(clause.spans, question, today)
            force = _force(reader, question, clause, names)
            said.append(_Said(force, is_elsewhen, is_hedged(clause.spans), list(map(_offer, names))))
    nobody = first_with(reply.clauses[0].spans[:2], "nobody") if reply.clauses else None
    if nobody or not said:
        return Offers([Offer(None, nobody.start, nobody.end)], list(map(_offer, others))) if nobody else Offers()
    best = min(said, key=lambda each: (max(each.force, _Force.BARE), each.is_of_another_time))
    if best.is_hedged or (best.force > _Force.BARE and sum(each.force == best.force for each in said) > 1):
        return Offers()
    rivals = [offer for each in said if each is not best for offer in each.offers]
    return Offers(best.offers, [*rivals, *map(_offer, others)])


def _offer(name: Span) -> Offer:
    return Offer(name.text, name.start, name.end)


def _with_lists_joined(clauses: Sequence[Clause]) -> list[Clause]:
    """ "A, B and C won" is one clause, but "Vancouver, Canada" is no list."""
    joined: list[Clause] = []
    for at, clause in enumerate(clauses):
        goes_on = bool(joined) and joined[-1].spans[-1].is_name and first_with(clause.spans[:1], "name", "and", "or")
        rest = [span for each in clauses[at : at + _REACH] if each.opener == "," for span in each.spans[:2]]
        is_short = clause.opener == "and" and not first_with(joined[-1].spans if joined else [], "be", "unread")
        if goes_on and (is_short or (clause.opener == "," and first_with(rest, "and", "or"))):
            joined[-1] = Clause([*joined[-1].spans, *clause.spans], joined[-1].opener)
        else:
            joined.append(clause)
    return joined


def _names_in(question: ShapedQuestion, clause: Clause) -> tuple[list[Span], list[Span]]:
    """The first name that is offered, with those listed beside it; and the others that are not ruled out."""
    _, words = words_of(clause.spans)
    names: list[Span] = []
    mentioned: list[Span] = []
    is_open = clause.opener not in _SIDE_CLAUSES
    for span in clause.spans:
        if not _may_be_a_value(question, span):
            is_open &= not names or span.has("and", "or") or span.word == "the"
            continue
        own = [at for at, word in enumerate(words) if word.span is span]
        lead = [word for word in words[: own[0]] if word.word != "the" and not word.span.is_name]
        following = [word for word in words[own[-1] + 1 :] if not (word.span.is_name or word.span.has("and"))]
        part = _part_of(question.clause.timelines[0], lead, following[:_REACH])
        if part == "offered" and not names and _only_leads_up(question, clause, span):
            part = "mentioned"
        if part == "offered" and is_open:
            names.append(span)
        elif part != "ruled out":
            mentioned.append(span)
        is_open &= part == "offered" or not names
    return names, mentioned


def _only_leads_up(question: ShapedQuestion, clause: Clause, name: Span) -> bool:
    """As Ada does in "Ada's Lorn won" and "Ada scored as Lorn won"."""
    following, *later = [*clause.spans[clause.spans.index(name) + 1 :], name]
    is_described = following.has("unread", "possessive") and not following.has("be")
    has_another = any(span is not name and _may_be_a_value(question, span) for span in later)
    tells_later = _tells_of_winning(question, words_of(later[:-1])[1])
    if following.has("possessive") and not following.has("be"):
        return has_another and later[0].is_name
    return is_described and has_another and tells_later and not _tells_of_winning(question, words_of([following])[1])


def _tells_of_winning(question: ShapedQuestion, words: Sequence[Word]) -> bool:
    vocabulary = vocabulary_of(question.clause.timelines[0]).words
    return any(word.base in vocabulary or word.is_in("beating") or word.is_in("losing") for word in words)


def _part_of(
    timeline: Timeline, lead: Sequence[Word], following: Sequence[Word]
) -> Literal["offered", "mentioned", "ruled out"]:
    if any(word.span.has("not") for word in (*lead, *(following[:2] if len(lead) < 2 else ()))):
        return "ruled out"
    is_beaten = any(word.is_in("beating") for word in lead[-1:])
    has_beaten = any(word.is_in("beating") for word in following[:1])
    has_lost = any(word.is_in("losing") or word.word == "beaten" for word in following)
    is_said_of_another = any(word.is_in("losing") or word.word == "beaten" for word in lead)
    link = lead[-1].word if lead and lead[-1].span.has("link", "beside", "during") else None
    if is_said_of_another and link in ("to", "by"):
        has_beaten = True
    elif is_said_of_another or has_lost:
        is_beaten, has_beaten = True, False
    if "runner" in vocabulary_of(timeline).words:
        is_beaten, has_beaten = has_beaten, is_beaten
    if is_beaten:
        return "ruled out"
    leads_to_it = ("by", "to", "between", *(("in", "at") if timeline.value_type == "place" else ()))
    return "offered" if has_beaten or link is None or link in leads_to_it else "mentioned"


def _may_be_a_value(question: ShapedQuestion, name: Span) -> bool:
    """Not the title itself, nor words of the question, nor a score."""
    clause = question.clause
    if clause.victor and (name.word == clause.victor.word or set(name.entities) & set(clause.victor.entities)):
        return False
    if any(entity.id in timeline.by_holder for timeline in clause.timelines for entity in name.entities):
        return name.is_name or name.text.istitle()  # "the Chiefs"
    if not name.is_name:
        return False
    words = [singular(word) for word in name.word.split() if not word.isdecimal()]
    asked = clause.subject.vocabulary.union(singular(word.word) for word in clause.text.words)
    is_the_title = asked.issuperset(words) or len(clause.subject.vocabulary.intersection(words)) > 1
    return name.word[:1].isalpha() and not is_the_title and clause.subject.entity not in name.entities


def _force(reader: Reader, question: ShapedQuestion, clause: Clause, names: Sequence[Span]) -> _Force:
    timelines = question.clause.timelines
    words = [word for word in words_of(clause.spans)[1] if not word.span.is_name]
    if _tells_of_winning(question, words):
        return _Force.STATED
    if not any(" " in name.word or match_value(reader.graph, t, name.text).ids for name in names for t in timelines):
        return _Force.STRAY
    before = [word for word in words if word.span.has("unread", "role") and word.span.start < names[0].start]
    following = clause.spans[clause.spans.index(names[-1]) + 1 :][:1]
    is_described = any(not word.is_in("of_events") for word in before) or first_with(following, "unread", "role")
    return _Force.DESCRIBED if is_described else _Force.BARE
