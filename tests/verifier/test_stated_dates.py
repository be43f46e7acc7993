import pytest

from tests.verifier.worlds import PRESENT, at, date, day
from tkg.model.told import Recalled
from tkg.verifier import check_date

EITHER = at("2025-06-12", alternatives=(at("2025-06-05"),))


@pytest.mark.parametrize(
    ("stated", "reference", "reason"),
    [
        ("2026-10-16", at("2026-10-16"), "held"),
        ("2026-10-30", at("2026-10-16"), "wrong_value"),
        ("2026-10", at("2026-10-16"), "held"),
        ("2026-11", at("2026-10-16"), "wrong_value"),
        ("2026-10", at("2026-10"), "held"),
        ("2026-10-16", at("2026-10"), "coarse_dates"),
        ("2026-10-16", at("2026-03-03", "2026-10-16"), "held"),
        ("2025-06-12", EITHER, "ambiguous_time"),
        ("2025-06-19", EITHER, "wrong_value"),
        ("2025-06", EITHER, "held"),
        ("2025-06-19", PRESENT, "no_reference_time"),
    ],
)
def test_a_date_asked_back(stated, reference, reason):
    assert check_date(date(stated), Recalled(reference)).reason == reason


def test_the_explanation_gives_both_dates():
    assert check_date(date("2026-10-30"), Recalled(at("2026-10-16")), asked_on=day("2026-10-20")).explanation == (
        "The conversation puts it on 16 October 2026 (past), not on 30 October 2026 (future)."
    )
