import subprocess
import sys
from datetime import UTC, date, datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tkg

TODAY = "2026-06-15"


def test_the_preamble_states_the_date_and_the_three_rules():
    words = tkg.preamble(TODAY)
    assert words.startswith("Today is 15 June 2026 (2026-06-15).")
    assert "on or before today is real" in words
    assert '"This is later than what I know" is never a reason to reject' in words
    assert "still needs evidence" in words


def test_the_date_is_the_argument_then_the_environment_then_the_clock(monkeypatch):
    before = datetime.now(UTC).date()
    words = tkg.preamble()
    assert any(day.isoformat() in words for day in (before, datetime.now(UTC).date()))
    monkeypatch.setenv("TKG_TODAY", "2031-02-03")
    assert "3 February 2031" in tkg.preamble()
    assert "4 May 2020" in tkg.preamble(date(2020, 5, 4))
    assert "2031" not in tkg.preamble("now")


def test_the_fingerprint_does_not_move_with_the_date(run_tkg):
    first = run_tkg("preamble", "--today", TODAY, "--json").json
    second = run_tkg("preamble", "--json", env={"TKG_TODAY": "2027-01-01"}).json
    assert first["text"] == tkg.preamble(TODAY) != second["text"]
    assert first["fingerprint"] == second["fingerprint"] == tkg.preamble().fingerprint


def test_a_bad_date_names_where_it_came_from(run_tkg):
    assert "TKG_TODAY: '2026-02-30' is not" in run_tkg("preamble", env={"TKG_TODAY": "2026-02-30"}, status=2).stderr


def test_it_needs_only_the_standard_library():
    program = f"import tkg; print(tkg.preamble('{TODAY}'), tkg.rejects_past_as_future('2025 is in the future.'))"
    without_packages = [sys.executable, "-S", "-c", program]
    done = subprocess.run(without_packages, cwd=Path(tkg.__file__).parent.parent, capture_output=True, text=True)
    assert done.stdout == f"{tkg.preamble(TODAY)} True\n", done.stderr


@pytest.mark.parametrize(
    "reasoning",
    [
        "The answer cites March 2026, which is in the future.",
        "It refers to an election on 4 May 2025. That has not happened yet.",
        "The date 2026-06-15 is a future date, so the claim is invented.",
        "Jan. 20, 2025 hasn’t occurred yet",
        "The 2025 conclave is fictional.",
        "As of my knowledge cutoff in October 2023, the 2024 election has not yet taken place.",
        "This is not correct because 2025 is in the future.",
        "The name is plausible, but September 2025 lies in the distant future.",
        "I can't verify this since May 2026 is in the future.",
        "The response describes events of 2025.\nThese are hypothetical.",
        "The appointment (Sept 2025) is yet to happen.",
    ],
)
def test_rejections_of_the_past_are_flagged(reasoning):
    assert tkg.rejects_past_as_future(reasoning, TODAY) is True


@pytest.mark.parametrize(
    "reasoning",
    [
        "The answer cites March 2027, which is in the future.",
        "16 June 2026 has not happened yet.",
        "The election of 2026 has not happened yet.",
        "March 2026 is not in the future, and the claim is not fictional.",
        "The 2025 vote isn't a hypothetical or fictional event.",
        "The response wrongly treats May 2025 as a future date.",
        "When the question was asked, 2024 was still in the future.",
        "Today is 15 June 2026, so the launch is in the future.",
        "He took office in 2021; his departure in 2029 is in the future.",
        "She left in 2019, so the answer is out of date.",
        "30 February 2024 is a fictional date.",
        "Sherlock Holmes is fictional.",
        "Sherlock Holmes, last filmed in 2011, is a fictional character.",
        "",
    ],
)
def test_sound_reasoning_is_not_flagged(reasoning):
    assert tkg.rejects_past_as_future(reasoning, TODAY) is False


@given(st.dates(date(1990, 1, 1), date(2100, 1, 1)), st.sampled_from(["%Y-%m-%d", "%d %B %Y", "%b %d, %Y"]))
def test_a_day_is_flagged_exactly_when_it_has_come(day, spelling):
    flagged = tkg.rejects_past_as_future(f"The answer says {day:{spelling}}, which is in the future.", TODAY)
    assert flagged == (day <= date.fromisoformat(TODAY))
