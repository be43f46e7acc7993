import socket
import threading

import pytest

import tkg
from tests.judge.scripted_models import drips, hangs, hangs_up, raw, says, votes

CASE = {"question": "Who led the WTO in 2010?", "answer": "Pascal Lamy"}
PASS = '{"verdict": "pass", "confidence": 0.5}'
KEY = "sk-test-0123456789abcdef"
AT_ONCE = {"Retry-After": "0"}


@pytest.mark.parametrize(
    ("reply", "error"),
    [
        (hangs, "timeout"),
        (drips, "timeout"),
        (hangs_up, "connection"),
        (raw(200, '{"choices": [', missing=50), "connection"),
        (raw(500, "down"), "http_error"),
        (raw(400, {"error": {"message": "too long"}}), "http_error"),
        (raw(200, "<html>Sign in</html>"), "http_error"),
        (raw(200, {"choices": []}), "http_error"),
        (says(PASS, finish="length"), "out_of_tokens"),
        (says(None), "nonsense"),
        (says(PASS + " " * 2**22), "nonsense"),
        (says("pass"), "nonsense"),
        (says("\ud83d"), "nonsense"),
        (says('{"a": ' * 5000), "nonsense"),
        (says({"verdict": "pass"}), "nonsense"),
        (votes("maybe"), "nonsense"),
        (votes("pass", 85), "nonsense"),
        (votes("pass", float("nan")), "nonsense"),
        (says(f'The answer says {PASS} but {{"verdict": "fail", "confidence": 1}}'), "nonsense"),
        (says(f"<think>Perhaps {PASS}"), "nonsense"),
    ],
)
def test_a_faulty_juror_is_an_error_and_never_a_vote(server, run, reply, error):
    server.script = lambda asked: reply
    patience = 0.3 if error == "timeout" else 60
    [row], summary = run("judge", [CASE], "--model", "a", "--retries", 0, "--timeout", patience)
    assert (row["verdict"], row["score"], row["votes"][0]["confidence"]) == ("error", None, None)
    assert (summary["total"], summary["error"], summary["juror_errors"]) == (1, 1, {error: 1})


@pytest.mark.parametrize(
    "content",
    [
        f"```json\n{PASS}\n```",
        f"Here {{is}} my vote: {PASS} Thanks.",
        f'<think>{{"verdict": "fail", "confidence": 1}}</think>{PASS}',
        '{"reasoning": "Two\nlines \\ud83d", "verdict": " PASS", "confidence": "0.5"}',
    ],
)
def test_a_vote_is_found_in_its_wrapping(server, run, content):
    server.script = lambda asked: says(content)
    [row], _ = run("judge", [CASE], "--model", "a")
    assert (row["verdict"], row["votes"][0]["confidence"]) == ("pass", 0.5)


def test_retries_back_off_and_honour_retry_after(server, run, monkeypatch):
    waits = []
    monkeypatch.setattr("tkg.judge.endpoint.sleep", waits.append)
    replies = iter([raw(503, ""), hangs_up, raw(500, ""), raw(429, "", {"Retry-After": "7"}), votes("fail")])
    server.script = lambda asked: next(replies)
    [row], _ = run("judge", [CASE], "--model", "a", "--retries", 4)
    assert row["verdict"] == "fail"
    assert 0 < waits[0] < waits[1] < waits[2] < waits[3] == 7


@pytest.mark.parametrize(("reply", "tries"), [(raw(500, "", AT_ONCE), 3), (raw(400, ""), 1), (says("Hm."), 1)])
def test_retries_are_bounded_and_only_for_the_servers_faults(server, run, reply, tries):
    server.script = lambda asked: reply
    run("judge", [CASE], "--model", "a", "--retries", 2)
    assert len(server.asked) == tries


def test_calls_are_concurrent_but_bounded_and_rows_stay_in_order(server, run):
    together, room = threading.Barrier(3, timeout=30), threading.Semaphore(3)

    def script(asked):
        if not room.acquire(blocking=False):
            return votes("fail")
        together.wait()
        room.release()
        return votes("pass", reasoning=asked.material["answer"])

    server.script = script
    rows, _ = run("judge", [{**CASE, "answer": f"n{n}"} for n in range(30)], "--model", "a", "--concurrency", 3)
    assert [row["votes"][0]["reasoning"] for row in rows] == [f"n{n}" for n in range(30)]


def test_parameters_that_a_reasoning_model_refuses_are_adapted(server, run):
    def script(asked):
        refused = next((name for name in ("max_tokens", "temperature") if name in asked), None)
        return raw(400, {"error": {"message": "Unsupported", "param": refused}}) if refused else votes("pass")

    server.script = script
    [row], _ = run("judge", [CASE], "--model", "a", "--max-tokens", 77)
    assert (row["verdict"], server.asked[-1]["max_completion_tokens"]) == ("pass", 77)


@pytest.mark.parametrize(("variable", "options"), [("OPENAI_API_KEY", ()), ("OTHER", ("--key-from", "OTHER"))])
def test_the_key_is_sent_and_never_written_even_when_echoed(server, run, monkeypatch, tmp_path, variable, options):
    monkeypatch.setenv(variable, f"{KEY}\n")
    replies = {"a": raw(403, {"error": {"message": f"{KEY} may not"}}), "b": votes("pass", reasoning=KEY)}
    server.script = lambda asked: replies[asked["model"]]
    run("judge", [CASE], "--model", "a", "--model", "b", "--html", tmp_path / "page.html", *options)
    assert {asked.authorization for asked in server.asked} == {f"Bearer {KEY}"}
    assert "[key] may not" in (tmp_path / "rows.calls.jsonl").read_text()
    assert [path.name for path in tmp_path.iterdir() if KEY in path.read_text()] == []


@pytest.mark.parametrize(("status", "advice"), [(401, "OPENAI_API_KEY"), (404, "model's name")])
def test_a_fault_that_would_spoil_every_call_stops_the_run(server, run, tmp_path, status, advice):
    server.script = lambda asked: raw(status, "no")
    with pytest.raises(tkg.TkgError, match=advice):
        run("judge", [CASE], "--model", "a")
    assert [path.name for path in tmp_path.iterdir()] == ["cases.jsonl"]


def test_a_server_that_is_not_listening_stops_the_run(run):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{reserved.getsockname()[1]}/v1"
        with pytest.raises(tkg.TkgError, match="Nothing answers"):
            run("judge", [CASE], "--model", "a", "--endpoint", url, "--retries", 0)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        (("--endpoint", ""), "there is no default"),
        (("--endpoint", "localhost/v1"), "not a web address"),
        (("--key-from", KEY), "variable that is not set"),
    ],
)
def test_bad_settings_are_refused_before_any_call(server, run, options, advice):
    with pytest.raises(tkg.TkgError, match=advice) as refusal:
        run("judge", [CASE], "--model", "a", *options)
    assert KEY not in str(refusal.value)
    assert server.asked == []
