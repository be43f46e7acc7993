import itertools
import json

import tkg
from tests.judge.scripted_models import calls, raw, says, votes

TODAY = "2024-06-01"
OPTIONS = ("--model", "judge", "--generator", "writer", "--today", TODAY, "--retries", 0)
THEN = [{"role": "user", "content": "Tony Blair is prime minister."}, {"role": "user", "content": "Who heads the WTO?"}]
CASES = [
    {"pair": "a", "category": "context_fact", "messages": THEN, "answer": "Pascal Lamy", "expected": "pass"},
    {"pair": "a", "category": "context_fact", "messages": THEN, "answer": "Ngozi Okonjo-Iweala", "expected": "fail"},
    {
        "pair": "b",
        "category": "current",
        "question": "Who heads the WTO?",
        "answer": "Ngozi Okonjo-Iweala",
        "expected": "pass",
    },
    {"pair": "b", "category": "current", "question": "Who heads the WTO?", "answer": "Pascal Lamy", "expected": "fail"},
]


def grounded(asked):
    return tkg.preamble(TODAY) in asked.instructions


def plausible(asked):
    """The generator heeds the earlier turn only when told to. The judge follows the evidence, else the rubric."""
    material = asked.material
    if asked["model"] == "writer":
        holder = "Pascal Lamy" if grounded(asked) and len(material["conversation"]) > 1 else "Ngozi Okonjo-Iweala"
        return says({"criteria": [f"States that {holder} is the director-general of the WTO"]})
    if asked.tool_replies:
        return votes(asked.tool_replies[0]["status"])
    if "tools" in asked:
        return calls("verify_claim", claim=f"{material['answer']} is director-general of the WTO")
    return votes("pass" if material["answer"] in material["rubric"][0]["criterion"] else "fail")


def test_nine_rows_with_their_rates_and_wrong_time_rubrics(server, run):
    server.script = plausible
    rows, summary = run("experiment", CASES, *OPTIONS)
    settings = summary["settings"]
    assert {name: setting["paired_success"] for name, setting in settings.items()} == {
        "G0J0W0": 0.5, "G0J0W1": 1, "G0J1W0": 0.5, "G0J1W1": 1,
        "G1J0W0": 1, "G1J0W1": 1, "G1J1W0": 1, "G1J1W1": 1, "verifier": 1,
    }  # fmt: skip
    naive = settings["G0J0W0"]
    assert [naive[name] for name in ("total", "pass", "fail", "insufficient", "error")] == [4, 2, 2, 0, 0]
    misled = naive["by_category"]["context_fact"]
    assert (misled["positive_pass"], misled["false_acceptance"]) == (0, 1)
    assert round(naive["intervals"]["paired_success"]["low"], 3) == 0.095
    assert (naive["rubrics"]["total"], naive["rubrics"]["wrong_time"]) == (2, 1)
    assert naive["rubrics"]["by_category"]["current"]["wrong_time"] == 0
    assert settings["G1J0W0"]["rubrics"]["wrong_time"] == 0
    assert (rows[0]["rubrics"]["G0"]["wrong_time"], rows[0]["verifier"]["verdict"]) == (True, "pass")


def test_the_generator_never_sees_a_candidate_and_a_pair_shares_its_rubric(server, run):
    drafts = itertools.count()
    server.script = lambda asked: (
        says({"criteria": [f"Draft {next(drafts)}"]}) if asked["model"] == "writer" else votes("pass")
    )
    cases = [
        {"messages": [*THEN, {"role": "assistant", "content": "SECRET one"}], "reference": "SECRET gold"},
        {"messages": THEN, "answer": "SECRET two", "rubric": ["SECRET criterion"], "id": "SECRET"},
    ]
    (one, two), _ = run("experiment", cases, *OPTIONS)
    written = [asked for asked in server.asked if asked["model"] == "writer"]
    assert len(written) == 2
    assert "SECRET" not in json.dumps(written)
    assert "gold" not in json.dumps(server.asked)
    assert one["rubrics"] == two["rubrics"]
    assert one["rubrics"]["G0"] != one["rubrics"]["G1"]


def test_each_factor_changes_one_thing(server, run):
    server.script = lambda asked: (
        says({"criteria": [str(grounded(asked))]}) if asked["model"] == "writer" else votes("pass")
    )
    run("experiment", CASES[:1], *OPTIONS)
    judged = {
        (asked.material["rubric"][0]["criterion"] == "True", grounded(asked), "tools" in asked): asked
        for asked in server.asked
        if asked["model"] == "judge"
    }
    assert len(judged) == 8
    for g, j in itertools.product((False, True), repeat=2):
        assert {**judged[g, j, False], "tools": judged[g, j, True]["tools"]} == judged[g, j, True]
        assert judged[g, j, False].instructions == judged[not g, j, False].instructions
        assert judged[g, j, False].material == judged[g, not j, False].material


def test_faults_and_bad_rows_stay_in_every_denominator(server, run):
    server.script = lambda asked: (
        raw(500, "") if asked["model"] == "writer" and not grounded(asked) else plausible(asked)
    )
    cases = [*CASES[:2], {"claim": "Tony Blair was prime minister in 2000", "expected": "pass"}]
    _, summary = run("experiment", cases, *OPTIONS)
    settings = summary["settings"]
    assert {setting["total"] for setting in settings.values()} == {3}
    assert (settings["G0J1W1"]["error"], settings["G0J1W1"]["rubrics"]["error"]) == (3, 1)
    assert (settings["G1J1W1"]["error"], settings["G1J1W1"]["positive_pass"]) == (1, 0.5)
    assert summary["judge_errors"] == {"bad_input": 8, "no_rubric": 8}


def test_it_replays_tool_calls_and_all_to_the_same_bytes(server, run, run_tkg, tmp_path):
    server.script = plausible
    run("experiment", CASES, *OPTIONS)
    replay = ("--replay", "--calls", tmp_path / "rows.calls.jsonl", "-o", tmp_path / "again.jsonl")
    printed = run_tkg("experiment", tmp_path / "cases.jsonl", *OPTIONS, *replay).stdout
    for suffix in (".jsonl", ".run.json"):
        assert (tmp_path / f"again{suffix}").read_bytes() == (tmp_path / f"rows{suffix}").read_bytes()
    assert printed.count("G1J1W1") == 3
    assert "Category context_fact" in printed


def test_rubrics_that_lint_could_not_check_are_not_shown_as_sound(server, run, tmp_path):
    server.script = lambda asked: says("Hm.")
    run("experiment", CASES, *OPTIONS, "--html", tmp_path / "page.html")
    assert "0 of 2 (2 unchecked)" in (tmp_path / "page.html").read_text()
