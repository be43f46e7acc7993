import subprocess
import sys
import threading

import pytest

import tkg
from tests.judge.scripted_models import hangs, raw, says, votes

CASES = [{"question": "Who led the WTO in 2010?", "answer": f"Person {number}"} for number in range(6)]
JUDGE = ("--model", "a", "--retries", 0, "--today", "2026-01-01")


def mixed(asked):
    number = int(asked.material["answer"][-1])
    return [votes("pass", number / 10), votes("fail"), says("Hm.")][number % 3]


def written(folder, name):
    return [(folder / f"{name}{suffix}").read_bytes() for suffix in (".jsonl", ".run.json")]


def test_a_killed_run_resumes_and_ends_with_the_bytes_of_an_unbroken_one(server, run, write_cases, tmp_path):
    stuck = threading.Event()

    def until_the_fifth(asked):
        if len(server.asked) < 5:
            return mixed(asked)
        stuck.set()
        return hangs

    server.script = until_the_fifth
    options = ["-o", tmp_path / "rows.jsonl", "--endpoint", server.url, "--concurrency", 1, *JUDGE]
    with subprocess.Popen([sys.executable, "-m", "tkg", "judge", write_cases(CASES), *map(str, options)]) as process:
        try:
            assert stuck.wait(60)
            with pytest.raises(tkg.TkgError, match="another run is writing"):
                run("judge", CASES, *JUDGE)
        finally:
            process.kill()
    assert not (tmp_path / "rows.jsonl").exists()
    with (tmp_path / "rows.calls.jsonl").open("ab") as calls:
        calls.write(b'{"key": "half a li')

    server.script, server.asked = mixed, []
    run("judge", CASES, *JUDGE)
    assert sorted(asked.material["answer"] for asked in server.asked) == ["Person 4", "Person 5"]
    run("judge", CASES, *JUDGE, output="unbroken.jsonl")
    assert written(tmp_path, "rows") == written(tmp_path, "unbroken")


def test_a_run_with_faults_replays_with_no_endpoint_to_the_same_bytes(server, run, run_tkg, tmp_path):
    server.script = lambda asked: raw(500, "down") if asked.material["answer"] == "Person 4" else mixed(asked)
    _, summary = run("judge", CASES, *JUDGE)
    calls = tmp_path / "rows.calls.jsonl"
    recorded = calls.read_bytes()
    options = ("--replay", "--calls", calls, "-o", tmp_path / "again.jsonl", "--json")
    assert run_tkg("judge", tmp_path / "cases.jsonl", *JUDGE, *options).json == summary
    assert written(tmp_path, "again") == written(tmp_path, "rows")
    assert (len(server.asked), calls.read_bytes()) == (6, recorded)


def test_resuming_asks_again_only_where_the_server_failed(server, run):
    server.script = lambda asked: raw(500, "down") if asked.material["answer"] == "Person 3" else mixed(asked)
    first, _ = run("judge", CASES, *JUDGE)
    server.script, server.asked = mixed, []
    second, _ = run("judge", CASES, *JUDGE)
    assert [asked.material["answer"] for asked in server.asked] == ["Person 3"]
    assert (first[3]["verdict"], second[3]["verdict"]) == ("error", "pass")
    assert run("judge", CASES, *JUDGE, "--replay")[0] == second


def test_a_run_resumed_on_a_later_day_keeps_its_first_day(server, run, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("tkg.judge.models.read_today", lambda _: 739_000)
        run("judge", CASES[:1], "--model", "a")
    _, summary = run("judge", CASES[:2], "--model", "a")
    assert (summary["today"], len(server.asked)) == ("2024-04-24", 2)
    assert "24 April 2024" in server.asked[1].instructions


def test_replay_refuses_what_was_not_recorded_and_keeps_the_old_rows(server, run, tmp_path):
    with pytest.raises(tkg.TkgError, match="--replay needs the calls file"):
        run("judge", CASES, *JUDGE, "--replay")
    run("judge", CASES[:2], *JUDGE)
    before = written(tmp_path, "rows")
    with pytest.raises(tkg.TkgError, match="not recorded"):
        run("judge", CASES, *JUDGE, "--replay")
    assert (written(tmp_path, "rows"), len(server.asked)) == (before, 2)


def test_a_damaged_call_is_named_by_its_line(run, tmp_path):
    run("judge", CASES[:2], *JUDGE)
    calls = tmp_path / "rows.calls.jsonl"
    calls.write_text(calls.read_text().replace('"reply"', '"rep', 1))
    with pytest.raises(tkg.TkgError, match=r"rows\.calls\.jsonl, line 2: this call is damaged"):
        run("judge", CASES[:2], *JUDGE)


@pytest.mark.parametrize(
    ("name", "advice"),
    [("notes.txt", "not a tkg calls file"), ("cases.jsonl", "this is the input"), ("rows.jsonl", "two outputs")],
)
def test_calls_are_never_written_over_another_file(run, tmp_path, name, advice):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(tkg.TkgError, match=advice):
        run("judge", CASES, *JUDGE, "--calls", tmp_path / name)
    assert (tmp_path / "notes.txt").read_text() == "mine"
