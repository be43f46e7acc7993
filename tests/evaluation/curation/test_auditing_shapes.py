"""Audits of answers about events, figures and conversations."""

import json

import pytest

import tkg

FACTS = """subject,relation,object,start,end,edition
Tarn Cup,winner,Harbour Rovers,2020-05-16,,2020
Tarn Cup,winner,Delta Athletic,2021-05-15,,2021
Tarn Cup,winner,Harbour Rovers,2022-05-14,,2022
Tarn Cup,winner,Alpine Wanderers,2023-05-20,,2023
Tarn Cup,winner,Harbour Rovers,2024-05-18,,2024
Tarn Mills,revenue,410 million USD,2021,,
Tarn Mills,revenue,455 million USD,2022,,
Tarn Mills,revenue,520 million USD,2023,,
Lorn,population,41200,2022,,
Lorn,population,43900,2023,,
Bank of Vesmark,policy rate,1.5%,2021-03-01,,
Bank of Vesmark,policy rate,3.25%,2023-02-09,,
Loomware,latest version,3.9,2021-10-04,,
Loomware,latest version,3.10,2023-10-02,,
"""
TIMELINES = """subject,relation,shape,from_first
Tarn Cup,winner,event,true
Tarn Mills,revenue,measure,
Lorn,population,measure,
Bank of Vesmark,policy rate,state,
Loomware,latest version,state,
"""
CHAMPION = "Who is the reigning Tarn Cup champion?"
LAST_WIN = "When did Harbour Rovers last win the Tarn Cup?"


@pytest.fixture(scope="module")
def shaped(capture_of):
    return capture_of(FACTS, TIMELINES)


@pytest.mark.parametrize(
    ("question", "reference", "status", "since", "current"),
    [
        (CHAMPION, "Alpine Wanderers", "stale", "2024-05-18", "Harbour Rovers"),
        (CHAMPION, "Delta Athletic", "stale", "2022-05-14", "Harbour Rovers"),
        ("Who won the 2021 Tarn Cup?", "Harbour Rovers", "wrong", None, "Delta Athletic"),
        (LAST_WIN, "2022", "stale", "2024-05-18", "2024"),
        (LAST_WIN, "14 May 2022", "stale", "2024-05-18", "18 May 2024"),
        ("When did Harbour Rovers first win the Tarn Cup?", "2022", "wrong", None, "2020"),
        ("How many times have Harbour Rovers won the Tarn Cup?", 2, "stale", "2024-05-18", 3),
        ("How many times have Harbour Rovers won the Tarn Cup since 2021?", 1, "stale", "2024-05-18", 2),
        ("What is the revenue of Tarn Mills?", "$455 million", "stale", "2023-12-31", "520 million USD"),
        ("What was the revenue of Tarn Mills in 2021?", "$455 million", "wrong", None, "410 million USD"),
        ("What is the population of Lorn?", 41200, "stale", "2023-12-31", 43900),
        ("What is the policy rate of the Bank of Vesmark?", "1.5%", "stale", "2023-02-09", "3.25%"),
        ("What is the latest version of Loomware?", "3.9", "stale", "2023-10-02", "3.10"),
        ("What is the latest version of Loomware?", 3.9, "stale", "2023-10-02", "3.10"),
    ],
)
def test_a_refreshed_answer_is_valid(shaped, tmp_path, question, reference, status, since, current):
    verifier, old, new = tkg.Verifier(shaped, today="2024-06-21"), tmp_path / "old.json", tmp_path / "new.json"
    old.write_text(json.dumps({"question": question, "reference": reference}))
    (row,) = tkg.audit(old, verifier=verifier, refresh=new).results
    assert (row.status, row.stale_since, row.current) == (status, since, [str(current)])
    assert json.loads(new.read_text())["reference"] == current
    (again,) = tkg.audit(new, verifier=verifier).results
    assert (again.status, again.lapses) == ("valid", [])


@pytest.mark.parametrize(
    ("reference", "priority"), [("Alpine Wanderers", "probably_stale"), ("Kelby Town", "likely_to_change")]
)
def test_past_the_evidence_only_an_earlier_champion_is_probably_stale(shaped, reference, priority):
    rows = [{"question": CHAMPION, "reference": reference}]
    (row,) = tkg.audit(rows, verifier=tkg.Verifier(shaped, today="2026-01-01")).results
    assert (row.status, row.priority) == ("unknown", priority)


def test_never_having_won_can_go_stale(shaped):
    rows = [{"question": "Have Alpine Wanderers ever won the Tarn Cup?", "reference": "No"}]
    (row,) = tkg.audit(rows, verifier=tkg.Verifier(shaped, today="2024-06-21")).results
    assert (row.status, row.current) == ("stale", ["Yes"])


def test_a_locomo_key_that_names_the_wrong_day_is_reported_with_its_turn_and_left_alone(tmp_path):
    talk = {
        "session_1_date_time": "11:05 am on 14 March, 2022",
        "session_1": [
            {"speaker": "Theo", "text": "How have you been?"},
            {"speaker": "Mira", "text": "I ran a marathon two days ago."},
        ],
        "qa": [{"question": "When did Mira run a marathon?", "answer": f"{day} March 2022"} for day in (12, 14)],
    }
    old, new = tmp_path / "old.json", tmp_path / "new.json"
    old.write_text(json.dumps(talk))
    right, wrong = tkg.audit(old, verifier=tkg.Verifier(today="2025-01-01"), refresh=new).results
    assert (right.status, wrong.status, wrong.current) == ("valid", "wrong", ["12 March 2022"])
    assert '"I ran a marathon two days ago' in wrong.explanation
    assert new.read_text() == old.read_text()


def test_a_question_that_repeats_the_chats_relative_words_is_judged_as_it_was_written():
    messages = [
        {"role": "user", "content": "I met the surveyor last Monday.", "timestamp": "2023-06-08T09:00:00Z"},
        {"role": "user", "content": "Whom did I meet last Monday?", "timestamp": "2023-06-15T09:00:00Z"},
    ]
    rows = [{"messages": messages, "reference": "The surveyor"}]
    (row,) = tkg.audit(rows, verifier=tkg.Verifier(today="2025-01-01")).results
    assert "5 June" in row.explanation
    assert "12 June" in row.explanation
    assert not row.time_sensitive
