"""`--fallback` on `audit` and `lint`."""

from tests.judge.scripted_models import votes

OPTIONS = ("--fallback", "big", "--today", "2024-06-01")
MAYOR = "Who is the mayor of Lilliput?"


def test_an_audit_tells_stale_from_wrong_and_never_refreshes_on_a_models_word(server, run, tmp_path):
    right = {"2020": "Flimnap", "2024": "Reldresal"}
    server.script = lambda asked: votes(
        "pass" if right[asked.material["asked_at"][:4]] in asked.material["answer_is_any_of"] else "fail"
    )
    cases = [{"question": MAYOR, "reference": name} for name in ("Reldresal", "Flimnap", "Gulliver")]
    cases.append({"question": "Who led the WTO in 2010?", "reference": "Pascal Lamy"})
    rows, summary = run("audit", cases, *OPTIONS, "--written", "2020-01-01", "--refresh", tmp_path / "new.jsonl")
    assert [(row["status"], row["judged_by"]) for row in rows] == [
        ("valid", "big"), ("stale", "big"), ("wrong", "big"), ("valid", None),
    ]  # fmt: skip
    assert (summary["fallback"]["tkg"]["valid"], summary["fallback"]["judged"]["valid"]) == (1, 1)
    assert (tmp_path / "new.jsonl").read_text() == (tmp_path / "cases.jsonl").read_text()


def test_a_lint_sends_only_the_criteria_that_are_undecided(server, run):
    server.script = lambda asked: votes("fail")
    rubric = ["Names Pascal Lamy", "Says that Flimnap was the mayor of Lilliput", "Uses a friendly tone"]
    cases = [{"question": "Who led the WTO in 2010?", "rubric": criteria} for criteria in (rubric, rubric[:1])]
    rows, summary = run("lint", cases, *OPTIONS)
    assert [(row["verdict"], row["judged_by"]) for row in rows] == [("fail", "big"), ("pass", None)]
    [asked] = server.asked
    assert [each["criterion"] for each in asked.material["rubric"]] == [rubric[1]]
    assert (summary["fallback"]["tkg"]["pass"], summary["fallback"]["judged"]["fail"]) == (1, 1)
