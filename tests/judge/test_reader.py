import json

import pytest

from tests.judge.scripted_models import raw, says

ODD = "Whose hand was on the tiller of the WTO in 2010?"
WTO = {"subject": "WTO", "relation": "director-general"}
OPTIONS = ("--reader", "small", "--today", "2024-06-01", "--retries", 0)


def faithful(asked):
    return says({**WTO, "object": asked.material["answer"], "time": None})


def test_only_rows_not_understood_are_sent_and_the_facts_decide_them(server, run, tmp_path):
    server.script = faithful
    cases = [
        {"question": ODD, "answer": "Pascal Lamy"},
        {"question": ODD, "answer": "Mike Moore"},
        {"question": "Who led the WTO in 2010?", "answer": "Pascal Lamy"},
    ]
    rows, _ = run("grade", cases, *OPTIONS)
    assert [(row["id"], row["verdict"], row["reader"]) for row in rows] == [
        ("1", "pass", "small"),
        ("2", "fail", "small"),
        ("3", "pass", None),
    ]
    assert json.loads((tmp_path / "rows.run.json").read_text())["recipe"]["settings"]["reader"] == "small"
    assert run("grade", cases, *OPTIONS, "--replay")[0] == rows
    assert len(server.asked) == 2


@pytest.mark.parametrize(
    "reply",
    [
        says({**WTO, "object": "Pascal Lamy"}),
        says({**WTO, "object": "Moo"}),
        says({**WTO, "object": "Mike Moore", "time": "2000"}),
        says({**WTO, "object": "Mike Moore", "time": "on the tiller"}),
        says({**WTO, "object": "Mike Moore", "negated": True}),
        says({"object": None}),
        says("Mike Moore is right."),
        raw(500, ""),
    ],
)
def test_a_reader_that_does_not_quote_or_that_fails_changes_nothing(server, run, reply):
    server.script = lambda asked: reply
    [row], _ = run("grade", [{"question": ODD, "answer": "Mike Moore"}], *OPTIONS)
    assert (row["reason"], row["reader"], len(server.asked)) == ("not_understood", None, 1)


def test_the_answer_cannot_set_the_time(server, run):
    server.script = lambda asked: says({**WTO, "object": "Mike Moore", "time": "in 2000"})
    [row], _ = run("grade", [{"question": ODD, "answer": "Mike Moore, in 2000"}], *OPTIONS)
    assert row["reason"] == "not_understood"


@pytest.mark.parametrize(
    ("claim", "time", "reason"),
    [
        ("Pascal Lamy had his hand on the tiller of the WTO in 2010.", "in 2010", "held"),
        ("Pascal Lamy had his hand on the tiller of the WTO in 2020.", "2020", "wrong_time"),
        ("Pascal Lamy had his hand on the tiller of the WTO.", None, "not_understood"),
        ("Pascal Lamy had his hand on the tiller of the WTO when the volcano blew.", None, "not_understood"),
    ],
)
def test_a_claim_brings_its_own_time_or_is_left_alone(server, run, claim, time, reason):
    server.script = lambda asked: says({**WTO, "object": "Pascal Lamy", "time": time})
    [row], _ = run("grade", [{"claim": claim}], *OPTIONS)
    assert (row["reason"], len(server.asked)) == (reason, 1)


def test_audit_takes_a_reader(server, run):
    server.script = faithful
    question = "Whose hand is on the tiller of the WTO?"
    benchmark = [{"question": question, "reference": name} for name in ("Ngozi Okonjo-Iweala", "Pascal Lamy")]
    rows, _ = run("audit", benchmark, *OPTIONS)
    assert [(row["status"], row["reader"]) for row in rows] == [("valid", "small"), ("stale", "small")]


def test_failures_of_the_reader_are_counted_aloud(server, run_tkg, write_cases):
    server.script = lambda asked: says("Hm.")
    cases = write_cases([{"question": ODD, "answer": "Lamy"}])
    assert "the reader failed: 1 nonsense" in run_tkg("grade", cases, *OPTIONS, "--endpoint", server.url).stderr
    assert "--concurrency" in run_tkg("grade", cases, *OPTIONS, "--jobs", 2, status=2).stderr


def test_a_name_counts_only_where_the_text_plainly_gives_it(server, run):
    server.script = lambda asked: says({**WTO, "object": "Pascal Lamy"})
    plain = ["It was Pascal Lamy.", "**Pascal Lamy**", "Pascal Lamy was on the tiller of the WTO in 2010."]
    other = [
        "Definitely not Pascal Lamy",
        "Roberto Azevêdo, who replaced Pascal Lamy",
        "Pascal Lamy or Mike Moore",
        "Pascal Lamy and Mike Moore",
        "Pascal Lamy's deputy",
        "anyone but Pascal Lamy",
        "Pascal Lamy is a myth",
    ]
    claims = [
        "Pascal Lamy never had his hand on the tiller of the WTO in 2010.",
        "Mike Moore, a friend to Pascal Lamy, had his hand on the tiller of the WTO in 2010.",
    ]
    cases = [{"question": ODD, "answer": text} for text in plain + other] + [{"claim": text} for text in claims]
    rows, _ = run("grade", cases, *OPTIONS)
    assert [row["verdict"] for row in rows] == ["pass"] * len(plain) + ["insufficient"] * len(other + claims)
