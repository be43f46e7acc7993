"""Each script imitates one provider's published or reported behaviour."""

import json

import pytest

import tkg
from tests.judge.scripted_models import calls, raw, says, votes

CASE = {"question": "Who led the WTO in 2010?", "answer": "Pascal Lamy"}
LOOK_UP = {"id": "c1", "type": "function", "function": {"name": "get_timeline", "arguments": '{"name": "WTO"}'}}


def refuses(message, status=400, **error):
    return raw(status, {"error": {"message": message, **error}})


def recorded(tmp_path):
    return [json.loads(line)["reply"] for line in (tmp_path / "rows.calls.jsonl").read_text().splitlines()[1:]]


def test_a_temperature_that_is_refused_only_in_words_is_left_out_from_then_on(server, run):
    deprecated = refuses("`temperature` is deprecated for this model.", type="invalid_request_error")
    server.script = lambda asked: deprecated if "temperature" in asked else votes("pass")
    rows, _ = run("judge", [CASE, {**CASE, "answer": "Lamy"}], "--model", "claude", "--concurrency", 1)
    assert [row["verdict"] for row in rows] == ["pass", "pass"]
    assert ["temperature" in asked for asked in server.asked] == [True, False, False]


def test_a_limit_that_is_too_high_is_reported_and_not_renamed(server, run):
    server.script = lambda asked: refuses("max_tokens: 99999 > 64000")
    [row], _ = run("judge", [CASE], "--model", "claude", "--max-tokens", 99999)
    assert (row["votes"][0]["explanation"], len(server.asked)) == ("HTTP 400: max_tokens: 99999 > 64000", 1)


def test_reasoning_is_turned_off_where_tools_need_that_and_the_change_is_recorded(server, run, tmp_path):
    def script(asked):
        if "tools" in asked and asked.get("reasoning_effort") != "none":
            return refuses("Function tools are not supported with it.", param="reasoning_effort")
        return votes("pass") if asked.tool_replies else calls("get_timeline", name="WTO")

    server.script = script
    [row], _ = run("judge", [CASE], "--model", "gpt", "--evidence")
    assert (row["verdict"], row["votes"][0]["tool_calls"]) == ("pass", 1)
    assert [reply["adapted"] for reply in recorded(tmp_path)] == [{"reasoning_effort": "none"}] * 2


@pytest.mark.parametrize(
    "message",
    [
        {"tool_calls": [{**LOOK_UP, "extra_content": {"google": {"thought_signature": "c2ln"}}}]},
        {"tool_calls": [LOOK_UP], "reasoning_content": "I should look it up."},
        {"tool_calls": [LOOK_UP], "reasoning_content": ""},
    ],
)
def test_a_providers_own_members_are_sent_back_and_replayed(server, run, message):
    def script(asked):
        if not asked.tool_replies:
            return says(finish="tool_calls", refusal=None, annotations=[], **message)
        whole = asked["messages"][2] == {"role": "assistant", "content": "", **message}
        return votes("pass") if whole else refuses("Send the thinking back.")

    server.script = script
    rows, _ = run("judge", [CASE], "--model", "a", "--evidence")
    assert rows[0]["verdict"] == "pass"
    assert run("judge", [CASE], "--model", "a", "--evidence", "--replay")[0] == rows


@pytest.mark.parametrize(
    ("reply", "error", "explanation"),
    [
        (raw(400, [{"error": {"code": 400, "message": "No signature."}}]), "http_error", "HTTP 400: No signature."),
        (raw(400, "Bad\nrequest"), "http_error", "HTTP 400: Bad request"),
        (says(refusal="I can't help with that."), "refused", "The model refused: I can't help with that."),
        (says(finish="content_filter"), "refused", "The provider's content filter stopped the reply."),
    ],
)
def test_a_refusal_is_reported_in_its_own_words(server, run, reply, error, explanation):
    server.script = lambda asked: reply
    [row], _ = run("judge", [CASE], "--model", "a")
    assert (row["votes"][0]["error"], row["votes"][0]["explanation"]) == (error, explanation)


def test_an_empty_account_stops_the_run_at_once(server, run):
    server.script = lambda asked: refuses("You exceeded your current quota.", 429, code="insufficient_quota")
    with pytest.raises(tkg.TkgError, match=r"no credit left.*exceeded your current quota"):
        run("judge", [CASE], "--model", "a")
    assert len(server.asked) == 1
