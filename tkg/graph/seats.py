"""How many seats a timeline has, when nothing declares it."""

from tkg.model.timeline import Term

_SLACK_DAYS = 31
_HANDOVERS_PER_OVERLAP = 5  # real records of one seat have the odd co-holder, caretaker or wrong date


def inferred_seats(terms: list[Term]) -> int | None:
    """1 for a recorded succession; otherwise nothing shows a limit."""
    handovers = overlaps = 0
    previous: Term | None = None
    for term in terms:
        if not (term.fact.start and term.is_full):
            continue
        if previous and previous.holder.id != term.holder.id:
            before, after = previous.validity, term.validity
            if min(before.earliest_end, after.earliest_end) - after.latest_start > _SLACK_DAYS:
                overlaps += 1
            elif previous.end_kind == "dated" and after.earliest_start - before.latest_end <= _SLACK_DAYS:
                handovers += 1
        # A long term is compared with each that starts inside it; one left open by mistake only with the next.
        if not previous or previous.end_kind != "dated" or term.validity.latest_end >= previous.validity.latest_end:
            previous = term
    return 1 if handovers and handovers >= overlaps * _HANDOVERS_PER_OVERLAP else None
