"""The tests that are worked out from terms."""

from tkg.model.derived import Aged, Conditions, DerivedTest, HolderCount, Lasted, Ranked, TimesHeld
from tkg.model.finding import Finding
from tkg.model.timeline import Term
from tkg.verifier.derived.conditions import accepted_by_conditions, check_conditions
from tkg.verifier.derived.counts import check_holder_count, check_times_held
from tkg.verifier.derived.lengths import check_age, check_lasted
from tkg.verifier.derived.rankings import accepted_as_ranked, check_ranked
from tkg.verifier.inquiry import Inquiry, Value


def check_derived(inquiry: Inquiry, value: Value | None, test: DerivedTest) -> Finding:
    if isinstance(test, HolderCount):
        return check_holder_count(inquiry, test)
    if isinstance(test, Aged):
        return check_age(inquiry, test)
    if value is None or inquiry.timeline.timeless:
        return Finding("not_understood", "Only a named holder of a dated term can be held to that.")
    if isinstance(test, Conditions):
        return check_conditions(inquiry, value, test)
    if isinstance(test, Lasted):
        return check_lasted(inquiry, value, test)
    if isinstance(test, TimesHeld):
        return check_times_held(inquiry, value, test)
    return check_ranked(inquiry, value, test)


def accepted_as_derived(inquiry: Inquiry, test: DerivedTest) -> list[Term]:
    if isinstance(test, Conditions):
        return accepted_by_conditions(inquiry, test)
    return accepted_as_ranked(inquiry, test) if isinstance(test, Ranked) else []
