"""Whether a number is the one recorded for a period."""

from collections.abc import Sequence
from dataclasses import replace

from tkg.model.finding import Finding
from tkg.model.proposition import Measured, Named
from tkg.model.timeline import Term
from tkg.verifier.explanations import day_words
from tkg.verifier.holding import nearest_terms
from tkg.verifier.inquiry import Inquiry, agreed, finding
from tkg.verifier.measured_periods import Period, periods_meant


def check_measured(inquiry: Inquiry, figure: Named, test: Measured) -> Finding:
    readings = periods_meant(inquiry, test)
    findings = [_check_period(inquiry, figure, period) for period in readings]
    return agreed(findings, [period.words for period in readings], "ambiguous_time", "The period is not certain")


def accepted_as_measured(inquiry: Inquiry, test: Measured) -> list[Term]:
    def passes(term: Term) -> bool:
        return check_measured(inquiry, Named(term.holder.name, (term.holder.id,)), test).verdict == "pass"

    return list(filter(passes, periods_meant(inquiry, test)[0].rows))


def unsure_figure(inquiry: Inquiry, figure: Named, near: Sequence[Term]) -> Finding:
    doubt = f'"{figure.text}" is too close, too rough or in too different a unit to call right or wrong'
    return finding("ambiguous_name", f"{inquiry.record(near)}; {doubt}" if near else doubt, near)


def _check_period(inquiry: Inquiry, figure: Named, period: Period) -> Finding:
    rows = period.rows
    if agreeing := [row for row in rows if row.holder.id in figure.ids]:
        return _held(inquiry, figure, agreeing, rows)
    for earlier in inquiry.timeline.restated:
        now = [row for row in rows if row.validity == earlier.term.validity]
        if now and earlier.term.holder.id in figure.restated and earlier.replaced > inquiry.horizon:
            remark = _restatement(earlier.term, now[0], earlier.replaced, inquiry)
            sentence = f"{inquiry.record([earlier.term])}, as known at the question time"
            return replace(finding("held", sentence, [earlier.term], now), remarks=(remark,))
    if near := [row for row in rows if row.holder.id in figure.near]:
        return unsure_figure(inquiry, figure, near)
    if rivals := [row for row in period.rivals if row.holder.id in figure.ids + figure.near]:
        return finding(
            "ambiguous_time", f"{inquiry.record(rows + rivals)}, and either period may be meant", rows, rivals
        )
    if period.doubt:
        reason, why = period.doubt
        record = inquiry.record(rows) if rows else f"No {inquiry.timeline.title} is recorded {period.words}"
        return finding(reason, f"{record}{why}", rows or period.nearest)
    elsewhere = [term for each in figure.ids for term in inquiry.timeline.by_holder[each]]
    if period.may_be_outdated and not elsewhere and any(row.holder.id in figure.close for row in rows):
        return finding("beyond_evidence", f"{inquiry.record(rows)}, but a later period has ended since", rows)
    return _refuted(inquiry, figure, rows, elsewhere)


def _held(inquiry: Inquiry, figure: Named, agreeing: list[Term], rows: list[Term]) -> Finding:
    periods = {row.validity for row in agreeing}
    if rivals := [r for r in rows if r.validity in periods and r.holder.id not in figure.ids + figure.near]:
        return finding("conflict", f"{inquiry.record(agreeing + rivals)}; the records disagree", agreeing, rivals)
    remarks = tuple(
        _restatement(earlier.term, agreeing[0], earlier.replaced, inquiry)
        for earlier in inquiry.timeline.restated
        if earlier.term.validity == agreeing[0].validity
        and earlier.replaced > inquiry.horizon
        and earlier.term.holder.id != agreeing[0].holder.id
    )
    sentence = f'{inquiry.record(agreeing)}, which agrees with "{figure.text}"'
    return replace(
        finding("held" if len(agreeing) == len(rows) else "held_in_part", sentence, agreeing), remarks=remarks
    )


def _restatement(earlier: Term, later: Term, day: int, inquiry: Inquiry) -> str:
    change = f"from {earlier.holder.name} to {later.holder.name} on {day_words(day, inquiry.now)}"
    return f"The figure was restated {change}, after the question time, so both pass."


def _refuted(inquiry: Inquiry, figure: Named, rows: list[Term], elsewhere: list[Term]) -> Finding:
    record, others = inquiry.record(rows), tuple(dict.fromkeys(row.holder.name for row in rows))
    for earlier in inquiry.timeline.restated:
        if earlier.term.holder.id in figure.restated and earlier.term.validity == rows[0].validity:
            sentence = (
                f"{record}; {earlier.term.holder.name} was replaced on {day_words(earlier.replaced, inquiry.now)}"
            )
            return finding("wrong_time", sentence, rows, others=others)
    past = [term for term in elsewhere if term.validity.latest_end <= inquiry.horizon]
    if own := nearest_terms(past, rows[0].validity.latest_end, most=1):
        sentence = f'{record}; "{figure.text}" fits another period: {inquiry.record(own).removeprefix("The ")}'
        return finding("wrong_time", sentence, rows, own, others=others)
    return finding("wrong_time" if elsewhere else "wrong_value", f'{record}, not "{figure.text}"', rows, others=others)
