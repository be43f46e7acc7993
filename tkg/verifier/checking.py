"""Every reading of the time and of the names is tried, and a verdict stands only when they agree."""

from dataclasses import replace

from tkg.graph.graph import Graph
from tkg.model.dates import LATEST, Day, add_months
from tkg.model.derived import DerivedTest, HolderCount, Lasted, Ranked, TimesHeld
from tkg.model.finding import Finding, Reason
from tkg.model.proposition import (
    EventTest,
    Held,
    Measured,
    Named,
    Occurred,
    OccurredTimes,
    Order,
    Ordinal,
    Proposition,
    Tenure,
    Test,
)
from tkg.model.reference import Reference
from tkg.model.timeline import Term, Timeline
from tkg.model.validity import Validity
from tkg.verifier.confirmation import as_last_confirmed, last_known_day, with_grace
from tkg.verifier.derived import accepted_as_derived, check_derived
from tkg.verifier.events import accepted_as_occurred, check_event
from tkg.verifier.explanations import MOST_LISTED, day_words, listed, periods_words
from tkg.verifier.fitting import as_one_holder, fitted
from tkg.verifier.holding import accepted_as_held, check_held, check_vacant
from tkg.verifier.inquiry import Inquiry, Value, agreed, finding
from tkg.verifier.measures import accepted_as_measured, check_measured, unsure_figure
from tkg.verifier.order import accepted_in_order, check_order
from tkg.verifier.ordinal import accepted_as_ordinal, check_ordinal
from tkg.verifier.tenure import accepted_as_tenure, check_tenure


def check(
    graph: Graph,
    proposition: Proposition,
    timeline: Timeline,
    reference: Reference,
    *,
    asked_on: Day | None,
    grace: int = 0,
) -> Finding:
    """Judge a proposition. `grace` is the number of days for which open terms are trusted after their confirmation."""
    if not reference.alternatives:
        return _with_last_known(graph, proposition, timeline, reference, asked_on, grace)
    readings = (reference, *reference.alternatives)
    findings = [_with_last_known(graph, proposition, timeline, reading, asked_on, grace) for reading in readings]
    now = graph.store.cut if asked_on is None else asked_on
    times = [periods_words(reading.periods, now) if reading.periods else "at present" for reading in readings]
    return agreed(findings, times, "ambiguous_time", "The time meant is not certain")


def accepted(
    graph: Graph, test: Test, timeline: Timeline, reference: Reference, *, asked_on: Day | None, grace: int = 0
) -> list[Term]:
    """The terms whose holder would pass, in the timeline's order."""
    trusted = with_grace(timeline, grace) if grace else timeline
    by_reading = []
    asked = test
    for reading in (reference, *reference.alternatives):
        test = fitted(asked, timeline, reading)
        if _needs_last_confirmation(test, timeline, reading, asked_on):
            if _is_out_of_date(graph, trusted):
                return []
            inquiry = _inquiry(
                graph, test, as_last_confirmed(timeline), _on_day(reading, timeline.last_confirmed), None
            )
        else:
            inquiry = _inquiry(graph, test, trusted, reading, asked_on)
        if timeline.shape != "state":
            by_reading.append(_accepted_of_shape(inquiry, test))
        elif isinstance(test, Order):
            others = _values(trusted, test.other) if test.other.sure else [Value(test.other.text, ())]
            by_reading += [accepted_in_order(inquiry, test, other) for other in others]
        else:
            by_reading.append(_accepted(inquiry, test))
    holders = set.intersection(*({term.holder.id for term in terms} for terms in by_reading))
    facts = {term.fact.id for term in by_reading[0] if term.holder.id in holders}
    places = timeline.once(_places)
    return [timeline.terms[at] for at in sorted(at for each in facts for at in places[each])]


def _places(timeline: Timeline) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for at, term in enumerate(timeline.terms):
        found.setdefault(term.fact.id, []).append(at)
    return found


def _accepted_of_shape(inquiry: Inquiry, test: Test) -> list[Term]:
    if isinstance(test, Measured):
        return accepted_as_measured(inquiry, test)
    return accepted_as_occurred(inquiry, test) if isinstance(test, EventTest) else []


def _accepted(inquiry: Inquiry, test: Test) -> list[Term]:
    if isinstance(test, DerivedTest):
        return accepted_as_derived(inquiry, test)
    if isinstance(test, Ordinal):
        return accepted_as_ordinal(inquiry, test)
    if isinstance(test, Held):
        return accepted_as_held(inquiry, test)
    if not isinstance(test, Tenure):
        return []
    return accepted_as_tenure(inquiry, test) if test.start or test.end else accepted_as_held(inquiry, Held())


def _with_last_known(
    graph: Graph, proposition: Proposition, timeline: Timeline, reference: Reference, asked_on: Day | None, grace: int
) -> Finding:
    """Past the evidence, a proposition about how things stand is also judged on the last day that is known."""
    test = fitted(proposition.test, timeline, reference)
    if test is not proposition.test:
        proposition = replace(proposition, test=test)
    found = _check_reading(graph, proposition, timeline, reference, asked_on, grace)
    if found.reason != "beyond_evidence" or not _is_of_how_things_stand(test):
        return found
    day = last_known_day(timeline)
    meant = reference.periods[-1].latest_end if reference.periods else LATEST
    if day > min(meant, LATEST if asked_on is None else asked_on):
        return found
    judged_at = _on_day(reference, day)
    known = _check_names(_inquiry(graph, test, as_last_confirmed(timeline), judged_at, asked_on), proposition)
    return replace(found, last_known=replace(known, judged_at=judged_at))


def _is_of_how_things_stand(test: Test) -> bool:
    if isinstance(test, Occurred | Measured):
        return test.latest
    if isinstance(test, Tenure | Lasted):
        return test.ongoing
    return isinstance(test, Held | OccurredTimes | TimesHeld | HolderCount | Ranked)


def _check_reading(
    graph: Graph, proposition: Proposition, timeline: Timeline, reference: Reference, asked_on: Day | None, grace: int
) -> Finding:
    if _needs_last_confirmation(proposition.test, timeline, reference, asked_on):
        return _check_at_last_confirmation(graph, proposition, timeline, reference, grace)
    found = _check_names(_inquiry(graph, proposition.test, timeline, reference, asked_on), proposition)
    if grace and found.verdict == "insufficient":
        inquiry = _inquiry(graph, proposition.test, with_grace(timeline, grace), reference, asked_on)
        if (trusting := _check_names(inquiry, proposition)).verdict != "insufficient":
            confirmed = day_words(timeline.last_confirmed, inquiry.now)
            return _noted(trusting, f"This rests on a grace of {grace} days after the last confirmation, {confirmed}.")
    return found


def _needs_last_confirmation(test: Test, timeline: Timeline, reference: Reference, asked_on: Day | None) -> bool:
    """Whether the present is meant, and nothing says when that is."""
    if reference.periods or asked_on is not None or timeline.timeless:
        return False
    return _means_the_present(test, reference)


def _means_the_present(test: Test, reference: Reference) -> bool:
    if isinstance(test, Tenure | Lasted):
        return test.ongoing
    if isinstance(test, Occurred | Measured):
        return test.latest
    return isinstance(test, Held) and reference.is_undated_present


def _is_out_of_date(graph: Graph, timeline: Timeline) -> bool:
    return add_months(timeline.last_confirmed, 12) < graph.store.cut


def _on_day(reference: Reference, day: Day) -> Reference:
    return replace(reference, periods=(Validity.exactly(day, day),), alternatives=())


def _check_at_last_confirmation(
    graph: Graph, proposition: Proposition, timeline: Timeline, reference: Reference, grace: int
) -> Finding:
    judged_at = _on_day(reference, timeline.last_confirmed)
    inquiry = _inquiry(graph, proposition.test, as_last_confirmed(timeline), judged_at, None)
    confirmed, value = day_words(timeline.last_confirmed, inquiry.now), proposition.value
    found, stale = _check_names(inquiry, proposition), _is_out_of_date(graph, timeline)
    if stale and (not grace or _is_out_of_date(graph, with_grace(timeline, grace))):
        why = f"{timeline.title} was last confirmed on {confirmed}, over a year before the capture's cut"
    elif value and found.reason != "ambiguous_name" and not all(one.terms for one in _values(timeline, value)):
        why = f"{value.text} may have become {timeline.title} since it was last confirmed on {confirmed}"
    else:
        trust = f", with a grace of {grace} days" if stale else ""
        note = f"With no question time, this was judged on the day that the timeline was last confirmed{trust}."
        return replace(_noted(found, note), judged_at=judged_at)
    latest = inquiry.timeline.terms_within(timeline.last_confirmed, timeline.last_confirmed) or timeline.terms[-1:]
    return replace(finding("beyond_evidence", f"There is no question time, and {why}", latest), judged_at=judged_at)


def _inquiry(graph: Graph, test: Test, timeline: Timeline, reference: Reference, asked_on: Day | None) -> Inquiry:
    periods = reference.periods
    if not periods and asked_on is not None and _means_the_present(test, reference):
        periods = (Validity.exactly(asked_on, asked_on),)
    now = graph.store.cut if asked_on is None else asked_on
    return Inquiry(timeline, periods, not reference.from_tenure, asked_on, now, graph.death)


def _values(timeline: Timeline, named: Named) -> list[Value]:
    own = (timeline.by_holder.get(holder_id, ()) for holder_id in named.ids)
    values = [Value(terms[0].holder.name if terms else named.text, terms) for terms in own]
    if values and named.or_other:
        values.append(Value(f"another {named.text}", ()))
    return values or [Value(named.text, ())]


def _check_names(inquiry: Inquiry, proposition: Proposition) -> Finding:
    test, timeline = proposition.test, inquiry.timeline
    for named in (proposition.value, test.other if isinstance(test, Order) else None):
        if named and not named.sure:
            return _unsure_name(inquiry, named)
    if proposition.value and isinstance(test, Measured):
        return _denied(proposition, check_measured(inquiry, proposition.value, test))
    if proposition.value and timeline.has_figures:
        return _check_figure(inquiry, proposition, proposition.value)
    values = _values(timeline, proposition.value) if proposition.value else [None]
    others = _values(timeline, test.other) if isinstance(test, Order) else [None]
    pairs = [(value, other) for value in values for other in others]
    findings = [_check_value(inquiry, proposition, *pair) for pair in pairs]
    if len(findings) == 1:
        return findings[0]
    names = [f"for {' and '.join(value.name for value in pair if value)}" for pair in pairs]
    return agreed(findings, names, "ambiguous_name", "The name has more than one reading")


def _check_figure(inquiry: Inquiry, proposition: Proposition, figure: Named) -> Finding:
    """All the recorded figures that agree with the stated one are one value."""
    test, timeline = proposition.test, inquiry.timeline
    other = _values(timeline, test.other)[0] if isinstance(test, Order) else None

    def taking(ids: tuple[str, ...]) -> Finding:
        merged = as_one_holder(timeline, ids) if len(ids) > 1 else timeline
        value = Value(figure.text, merged.by_holder[ids[0]] if ids else ())
        return _check_value(replace(inquiry, timeline=merged), proposition, value, other)

    found = taking(figure.ids)
    if figure.near and (loosely := taking(figure.ids + figure.near)).verdict != found.verdict:
        return unsure_figure(inquiry, figure, [t for t in loosely.evidence if t.fact.object.id in figure.near])
    return found


def _unsure_name(inquiry: Inquiry, named: Named) -> Finding:
    near = [value for value in _values(inquiry.timeline, named) if value.terms]
    sentence = f'"{named.text}" is not clearly a recorded {inquiry.timeline.title}, nor clearly someone else'
    if near:
        sentence += f"; it resembles {listed([value.name for value in near[:MOST_LISTED]], len(near))}"
    return finding("ambiguous_name", sentence, [term for value in near for term in value.terms])


def _check_value(inquiry: Inquiry, proposition: Proposition, value: Value | None, other: Value | None) -> Finding:
    test = proposition.test
    found = _check_test(inquiry, test, value, other)
    if value and found.reason == "wrong_value" and (unnamed := _unnamed(inquiry, test)):
        return finding("ambiguous_name", f"{inquiry.record(unnamed[:1])}, and that id may be {value.name}", unnamed)
    denies_throughout = proposition.negated and found.verdict == "fail" and test == Held("throughout")
    if value and denies_throughout and (at_all := check_held(inquiry, value, Held())).verdict != "fail":
        # "Not in office throughout 2021" may deny the whole year, or only part of it.
        reason: Reason = "ambiguous_time" if at_all.verdict == "pass" else at_all.reason
        return replace(_noted(at_all, "The denial may be about every day, or only some."), reason=reason)
    return _denied(proposition, found)


def _denied(proposition: Proposition, found: Finding) -> Finding:
    if not proposition.negated or found.verdict == "insufficient":
        return found
    return replace(found, reason="wrong_value" if found.verdict == "pass" else "not_held")


def _unnamed(inquiry: Inquiry, test: Test) -> list[Term]:
    """The terms that could bear on a test and whose holder the capture knows only by a Wikidata id."""
    terms = inquiry.timeline.unnamed
    if isinstance(test, Held) and inquiry.periods:
        return [term for term in terms if any(map(term.validity.possibly_meets, inquiry.periods))]
    return terms


def _check_test(inquiry: Inquiry, test: Test, value: Value | None, other: Value | None) -> Finding:
    if (shape := inquiry.timeline.shape) != "state":
        if shape == "event" and isinstance(test, EventTest):
            return check_event(inquiry, value, test)
        return Finding("not_understood", f"The {inquiry.timeline.title} is dated by {shape}, and has no terms.")
    if isinstance(test, DerivedTest):
        return check_derived(inquiry, value, test)
    if isinstance(test, Held):
        return check_held(inquiry, value, test) if value else check_vacant(inquiry)
    if isinstance(test, Order) and other:
        return check_order(inquiry, value, test, other)
    if isinstance(test, Tenure) and value:
        return check_tenure(inquiry, value, test)
    if isinstance(test, Ordinal) and value and test.position > 0:
        return check_ordinal(inquiry, value, test)
    return Finding("not_understood", "A tenure needs a named holder, and a place in a count needs a number as well.")


def _noted(found: Finding, note: str) -> Finding:
    return replace(found, explanation=f"{found.explanation} {note}")
