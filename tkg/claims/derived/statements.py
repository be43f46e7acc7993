"""A statement whose truth is worked out."""

from collections.abc import Sequence
from contextlib import suppress

from tkg.claims.claim import TIMELESS, Context, Said
from tkg.claims.derived.ages import age_asked, age_stated
from tkg.claims.derived.amounts import lengths_served
from tkg.claims.derived.conditions import cut_conditions, has_conditions
from tkg.claims.derived.paths import PathTopic, as_timed, read_path
from tkg.claims.derived.tallies import Tally, as_holding, holders_stated, may_tally, tally_stated
from tkg.claims.derived.terms import counts_its_holders, plain_statement, ranked_statement, test_of, time_of, topic_for
from tkg.claims.statements import read_said
from tkg.conversation.referents import Referents
from tkg.conversation.time_meant import meant_by
from tkg.language.span import KINDS, Span
from tkg.linking.statements import Statement
from tkg.model.derived import Aged, DerivedTest, HolderCount
from tkg.model.finding import Undecided
from tkg.model.reference import Reference


def derived_said(context: Context, spans: Sequence[Span], plain: Statement, referents: Referents) -> Said | None:
    """None leaves the statement as `plain` has it."""
    is_read = plain.topic is not None and bool(plain.topic.found) and not plain.leftover
    if not spans or (plain.topic and any(each.shape != "state" for each in plain.topic.timelines)):
        return None
    if has_conditions(spans) and (said := _with_conditions(context, spans, referents, is_read=is_read)):
        return said
    if may_tally(spans) and (said := _with_a_tally(context, spans, referents)):
        return said
    if said := _with_an_age(context, spans, referents):
        return said
    statement = None if is_read else read_path(context.state, spans, referents)
    return said_along(context, statement, referents) if statement else None


def may_be_one_claim(spans: Sequence[Span]) -> bool:
    """Whether what looks like a clause of its own may only complete the sentence: "the firm that owns X"."""
    has_a_path = any(
        article.word == "the" and noun.has(*KINDS) and (tie.has("relative") or tie.word in ("that", "in"))
        for article, noun, tie in zip(spans, spans[1:], spans[2:], strict=False)
    )
    return has_a_path or (may_tally(spans) and any(lengths_served(spans))) or age_stated(spans) is not None


def said_along(context: Context, statement: Statement, referents: Referents) -> Said:
    """Though the last step holds at any time, the steps before it do not."""
    said = read_said(context, statement, referents)
    if said.reference.kind != "timeless" or not isinstance(statement.topic, PathTopic):
        return said
    timed = as_timed(statement)
    return said._replace(reference=context.given or meant_by(context.state, timed, referents, None) or TIMELESS)


def _with_conditions(context: Context, spans: Sequence[Span], referents: Referents, *, is_read: bool) -> Said | None:
    with suppress(Undecided):
        cut = cut_conditions(context.state, spans, referents, None)
        if cut and not (is_read and cut.is_plain):
            return _said(context, cut.rest, referents, cut.conditions, TIMELESS)
    return None


def _with_a_tally(context: Context, spans: Sequence[Span], referents: Referents) -> Said | None:
    if not context.given and (ranked := ranked_statement(context.state, spans, referents, None)):
        return _of_one_holder(*ranked)
    if (tally := tally_stated(spans) or holders_stated(spans)) is None:
        return None
    with suppress(Undecided):
        cut = cut_conditions(context.state, spans, referents, None) if tally.kind == "length" else None
        if cut and (cut.conditions.start or cut.conditions.end):
            return _said(context, cut.rest, referents, cut.conditions, TIMELESS)
    return _tallied(context, tally, referents)


def _with_an_age(context: Context, spans: Sequence[Span], referents: Referents) -> Said | None:
    with suppress(Undecided):
        if (stated := age_stated(spans)) and (age := age_asked(context.state, stated[1], referents, None)):
            statement, topic, reference = age
            return Said(statement, topic, (None,), (Aged(stated[0]),), context.given or reference)
    return None


def _tallied(context: Context, tally: Tally, referents: Referents) -> Said | None:
    assert tally.stated
    statement = plain_statement(context.state, as_holding(tally.rest), referents)
    if statement is None or (reference := time_of(context.state, tally, statement, referents, None)) is None:
        return None
    test = test_of(tally, statement, tally.stated)
    if not isinstance(test, HolderCount):
        return None if context.given else _of_one_holder(statement, test, reference)
    is_whole = not statement.holders and (statement.has("have") or not test.ever)
    is_whole = is_whole and counts_its_holders(tally, statement)
    if not (statement.topic and is_whole) or context.given:
        return None
    return Said(statement, topic_for(statement, test), (None,), (test,), reference)


def _said(
    context: Context, rest: Sequence[Span], referents: Referents, test: DerivedTest, reference: Reference
) -> Said | None:
    statement = plain_statement(context.state, rest, referents)
    if statement is None or statement.settings or any(s.time and not s.time.is_present for s in statement.times):
        return None
    return _of_one_holder(statement, test, reference)


def _of_one_holder(statement: Statement, test: DerivedTest, reference: Reference) -> Said | None:
    holders, topic = statement.holders, statement.topic
    if topic is None or len(holders) != 1 or not holders[0].is_name or statement.has("not", "no"):
        return None
    return Said(statement, topic_for(statement, test), (holders[0].text,), (test,), reference)
