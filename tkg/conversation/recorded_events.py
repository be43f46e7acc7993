"""An event or a figure of the capture as the time: "when Lorn last won the Cup", "when the rate was 4%"."""

from tkg.conversation.times import competing
from tkg.graph.periods import tenure_periods
from tkg.language.time_clauses import Setting
from tkg.linking.reader import Reader
from tkg.linking.shaped import ShapedClause, read_shaped
from tkg.linking.values import match_value
from tkg.model.dates import LATEST, Day, civil, is_bounded
from tkg.model.editions import edition_key, years_of
from tkg.model.reference import AnchorKind, Reference
from tkg.model.timeline import Term
from tkg.model.validity import Validity


def event_reference(
    reader: Reader, setting: Setting, kind: AnchorKind, turn: int | None, until: Day | None
) -> Reference | None:
    """None when the setting is no such fact. Each of several wins is a reading."""
    clause = read_shaped(reader, setting.spans) if setting.side == "during" else None
    if clause is None or clause.unread or clause.rivals or clause.is_negated or len(clause.values) != 1:
        return None
    timeline = clause.timelines[0]
    named = match_value(reader.graph, timeline, clause.values[0])
    if timeline.shape == "measure" or not named.sure or named.or_other or any(span.time for span in clause.time_spans):
        return None
    ids, last = set(named.ids), LATEST if until is None else until
    terms = [term for term in timeline.terms if term.holder.id in ids and _is_meant(clause, term, last)]
    readings: list[tuple[Validity, ...]]
    if timeline.shape == "event":
        terms = terms[-1:] if clause.which == "last" else terms[:1] if clause.which == "first" else terms
        readings = [(term.validity,) for term in terms]
    elif clause.change or (timeline.value_type == "version" and clause.which != "last"):
        starts = [term.validity.start for term in (terms if clause.change else terms[:1])]
        readings = [(Validity.between(start, start),) for start in starts]
    else:
        readings = [tenure_periods(timeline, terms, min(last, timeline.last_confirmed))] if terms else []
    found = [Reference(kind, periods, turn, setting.text, from_tenure=True) for periods in readings if periods]
    return competing(found[0], found[1:]) if found else None


def _is_meant(clause: ShapedClause, term: Term, last: Day) -> bool:
    began, labels = term.validity.earliest_start, term.fact.edition
    if not is_bounded(began) or began > last or term.fact.start_scheduled:
        return False
    if clause.edition:
        return edition_key(clause.edition) in map(edition_key, labels)
    return clause.year in (None, civil(began)[0], *(year for label in labels for year in years_of(label)))
