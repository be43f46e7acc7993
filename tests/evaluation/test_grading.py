import json
import os
import pty
import resource
import signal
import subprocess
import sys
import time

import pytest

import tkg

WHO = "Who is the prime minister of the United Kingdom?"
CASES = [
    {"id": "a", "question": WHO, "asked_at": "2018-06-01", "answer": "Theresa May", "pair": "p", "expected": "pass"},
    {"id": "b", "question": WHO, "asked_at": "2018-06-01", "answer": "Tony Blair", "pair": "p", "expected": "fail"},
    {"id": "c", "question": WHO, "asked_at": "2031-01-01", "answer": "Tony Blair", "category": "[red]\x1b[2J<b>"},
    {"id": "d", "question": WHO, "asked_at": "soon", "answer": "Theresa May", "expected": "pass"},
]
FRAMED = {
    "messages": [
        {"role": "user", "content": "Tony Blair is the UK prime minister.", "timestamp": "2022-10-04T16:00:00Z"},
        {"role": "user", "content": "Who is the WTO director-general?", "timestamp": "2022-10-04T16:01:00Z"},
        {"role": "assistant", "content": "Pascal Lamy."},
    ]
}


def save(path, cases):
    path.write_text("".join(json.dumps(case) + "\n" for case in cases))
    return path


def rows_in(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def cases(tmp_path):
    return save(tmp_path / "cases.jsonl", CASES)


@pytest.fixture
def many_cases(tmp_path):
    years = [{"question": WHO, "asked_at": f"{1950 + n % 70}-06-01", "answer": "Tony Blair"} for n in range(260)]
    return save(tmp_path / "many.jsonl", [*years, *CASES])


def test_grade_from_python_agrees_with_verify():
    grading = tkg.grade([*CASES, FRAMED])
    assert [result.verdict for result in grading.results] == ["pass", "fail", "insufficient", "error", "pass"]
    assert grading.results[1].to_dict() == tkg.Verifier().verify(**CASES[1]).to_dict()
    assert grading.results[3].explanation.startswith("Case 4: asked_at: 'soon'")


def test_rows_without_an_answer_are_undecided():
    results = tkg.grade([{"question": WHO, "answer": ""}, {"question": WHO, "answer": ["Tony Blair"]}]).results
    assert [(result.verdict, result.reason) for result in results] == [("insufficient", "no_answer")] * 2
    assert "tkg audit" in results[1].explanation


def test_rows_summary_record_and_report(run_tkg, cases, tmp_path):
    out, page = tmp_path / "new" / "out.jsonl", tmp_path / "page.html"
    summary = run_tkg("grade", cases, "-o", out, "--json", "--html", page, "--model", "m1").json
    assert [summary[name] for name in ("total", "pass", "fail", "insufficient", "error")] == [4, 1, 1, 1, 1]
    assert [summary[name] for name in ("positive_pass", "false_acceptance", "paired_success")] == [0.5, 0, 1]
    rows = rows_in(out.read_text())
    assert [row["id"] for row in rows] == list("abcd")
    assert rows[3]["explanation"].startswith("cases.jsonl, line 4: asked_at")
    record = json.loads((out.parent / "out.run.json").read_text())
    assert (record["format_version"], record["model"], record["summary"]) == (1, "m1", summary)
    assert record["capture"]["label"] == rows[0]["capture"]
    assert "Theresa May" in page.read_text()


def test_a_pipe_gets_rows_and_the_summary_stays_apart(run_tkg, cases):
    done = run_tkg("grade", "-", "--fail-on", "fail,error", input=cases.read_text(), status=1)
    assert [row["verdict"] for row in rows_in(done.stdout)] == ["pass", "fail", "insufficient", "error"]
    assert "false acceptance: 0.0% (0 of 1; at most 79.3%)" in done.stderr
    assert "\x1b" not in done.stderr


def test_a_terminal_gets_words_and_users_text_stays_text(cases):
    ours, theirs = pty.openpty()
    environment = {**os.environ, "TERM": "xterm", "COLUMNS": "200"}
    with subprocess.Popen([sys.executable, "-m", "tkg", "grade", cases], stdout=theirs, env=environment):
        os.close(theirs)
        screen = b""
        with pytest.raises(OSError, match="Input/output"):
            while True:
                screen += os.read(ours, 4096) or pytest.skip("this system ends a terminal's output otherwise")
    os.close(ours)
    assert b"wrong_time" in screen and b'"verdict"' not in screen
    assert rb"[red]\u001b[2J<b>" in screen and b"\x1b[2J" not in screen


def test_any_number_of_jobs_gives_the_same_bytes(run_tkg, many_cases, tmp_path):
    for jobs in (1, 2):
        folder = tmp_path / str(jobs)
        options = ("--jobs", jobs, "--today", "2020-01-01", "--grace", "30d", "--html", folder / "page.html")
        run_tkg("grade", many_cases, "-o", folder / "out.jsonl", *options)
    for name in ("out.jsonl", "out.run.json", "page.html"):
        assert (tmp_path / "1" / name).read_bytes() == (tmp_path / "2" / name).read_bytes()


@pytest.mark.parametrize(
    ("targets", "message"),
    [
        ({"output": "cases.jsonl"}, "this is the input"),
        ({"html": "cases.jsonl"}, "this is the input"),
        ({"output": "out.jsonl", "html": "out.run.json"}, "two outputs"),
        ({"output": "out.csv"}, "JSON Lines"),
        ({"output": "."}, "a folder"),
    ],
)
def test_bad_targets_are_refused(cases, tmp_path, targets, message):
    with pytest.raises(tkg.TkgError, match=message):
        tkg.grade(cases, **{name: tmp_path / path for name, path in targets.items()})
    assert rows_in(cases.read_text()) == CASES
    assert list(tmp_path.iterdir()) == [cases]


def test_a_named_pipe_is_written_to_and_not_replaced(cases, tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    reader = os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)
    tkg.grade(cases, output=pipe)
    assert len(rows_in(os.read(reader, 2**16).decode())) == 4
    os.close(reader)
    assert pipe.is_fifo() and not (tmp_path / "pipe.run.json").exists()


def test_a_missing_file_is_one_message(run_tkg, tmp_path):
    done = run_tkg("grade", tmp_path / "none.csv", "-o", tmp_path / "new" / "out.jsonl", status=2)
    assert done.stderr == f"Error: {tmp_path / 'none.csv'}: there is no such file; check the path.\n"
    assert not list(tmp_path.iterdir())


@pytest.fixture
def earlier_run(tmp_path):
    tkg.grade(CASES, output=tmp_path / "runs" / "out.jsonl")
    return {path: path.read_bytes() for path in (tmp_path / "runs").iterdir()}


def test_a_full_disk_leaves_the_earlier_run_whole(run_tkg, many_cases, earlier_run, tmp_path):
    def fill_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    done = run_tkg("grade", many_cases, "-o", tmp_path / "runs" / "out.jsonl", preexec_fn=fill_disk, status=2)
    assert "out.jsonl: was not written" in done.stderr
    assert {path: path.read_bytes() for path in (tmp_path / "runs").iterdir()} == earlier_run


@pytest.mark.parametrize("kill", [signal.SIGTERM, signal.SIGKILL])
def test_a_kill_leaves_the_earlier_run_whole(many_cases, earlier_run, tmp_path, kill):
    many_cases.write_text(many_cases.read_text() * 100)
    runs = tmp_path / "runs"
    with subprocess.Popen([sys.executable, "-m", "tkg", "grade", many_cases, "-o", runs / "out.jsonl"]) as process:
        while process.poll() is None and not any(path.stat().st_size for path in runs.glob(".*.partial")):
            time.sleep(0.01)
        process.send_signal(kill)
    assert process.returncode in (-kill, 128 + kill)
    left = runs.glob("out.*") if kill == signal.SIGKILL else runs.iterdir()
    assert {path: path.read_bytes() for path in left} == earlier_run


def test_anchor_gives_the_time_meant_and_every_mention(run_tkg, tmp_path):
    path = save(tmp_path / "cases.jsonl", [FRAMED, {"question": "Who won in 1999?"}, CASES[3]])
    done = run_tkg("anchor", path, "--fail-on", "error", status=1)
    framed, dated, malformed = rows_in(done.stdout)
    assert (framed["id"], framed["anchor"]["kind"], framed["anchor"]["turn"]) == ("1", "context_fact", 0)
    assert [(mention["start"], mention["end"]) for mention in dated["mentions"]] == [("1999-01-01", "1999-12-31")]
    assert (malformed["id"], malformed["anchor"], malformed["reason"]) == ("d", None, "bad_input")


def test_anchor_explains_turn_by_turn(run_tkg, tmp_path):
    shown = run_tkg("anchor", save(tmp_path / "cases.jsonl", [FRAMED]), "--explain").stdout
    assert 'Step in turn 0: "Tony Blair is the UK prime minister' in shown
    assert "frame: 1997-05-03 to 2007-06-26" in shown
