import json

import jsonschema
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openai.types.chat import ChatCompletionMessageFunctionToolCall
from openai.types.responses import FunctionTool, ResponseFunctionToolCall

import tkg

LAMY = {"subject": "WTO", "relation": "director-general", "object": "Pascal Lamy"}
CLAIM = "Pascal Lamy is director-general of the WTO"
THEN = [{"role": "user", "content": "Tony Blair is prime minister."}, {"role": "user", "content": "Who heads the WTO?"}]


@pytest.fixture(scope="module")
def verifier():
    return tkg.Verifier(today="2024-06-01")


@pytest.fixture(scope="module")
def tools(verifier):
    return tkg.EvidenceTools(verifier)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ({"claim": CLAIM}, "fail"),
        ({"claim": CLAIM, "at": 2010}, "pass"),
        ({"claim": CLAIM, "at": "2090"}, "insufficient"),
        ({"proposition": LAMY, "at": "2010"}, "pass"),
        ({"claim": None, "proposition": {**LAMY, "quantifier": None, "negated": True}, "at": None}, "pass"),
        ({"proposition": {**LAMY, "quantifier": "throughout"}, "at": "2013"}, "fail"),
        ({"proposition": {**LAMY, "subject": "Lilliput"}}, "insufficient"),
        ({"claim": CLAIM, "proposition": LAMY}, "error"),
        ({"claim": CLAIM, "at": "whenever"}, "error"),
        ({}, "error"),
        ("{", "error"),
        ("[]", "error"),
    ],
)
def test_verify_claim(tools, arguments, status):
    assert tools.call("verify_claim", arguments).status == status


def test_a_claim_is_checked_at_its_own_time_else_the_conversations(verifier):
    tools = tkg.EvidenceTools(verifier, messages=THEN)
    assert tools.call("verify_claim", {"claim": CLAIM}).status == "pass"
    assert tools.call("verify_claim", {"proposition": LAMY}).status == "pass"
    assert tools.call("verify_claim", {"claim": "Roberto Azevêdo was director-general of the WTO"}).status == "fail"
    dated = tools.call("verify_claim", {"claim": "Roberto Azevêdo was director-general of the WTO in 2015"})
    assert (dated.status, dated.periods) == ("pass", ["from 2015-01-01 (past) to 2015-12-31 (past)"])


@pytest.mark.parametrize("name", ["today", "asked_at", "capture", "messages", "known_at", "grace"])
def test_a_model_cannot_change_what_the_harness_fixed(tools, name):
    reply = tools.call("verify_claim", {"claim": CLAIM, name: "2010-01-01"})
    assert (reply.status, reply.today) == ("error", "2024-06-01")
    assert name in reply.explanation


@pytest.mark.parametrize(("today", "mark"), [("2024-06-01", "past"), ("2013-08-31", "today"), (None, "past")])
def test_every_date_is_marked(today, mark):
    tools = tkg.EvidenceTools(tkg.Verifier(today=today))
    assert tools.call("get_timeline", {"name": "Pascal Lamy", "during": "2010"}).facts == [
        f"World Trade Organization, director-general: Pascal Lamy, from 2005-09-01 (past), to 2013-08-31 ({mark})"
    ]


def test_search_gives_titles_that_get_timeline_takes(tools):
    best = tools.call("search", {"query": "WTO"}).timelines[0]
    assert best.startswith("director-general of the World Trade Organization: state, ")
    assert "Okonjo-Iweala" in tools.call("get_timeline", {"name": best.partition(":")[0]}).facts[-1]
    assert tools.call("search", {"query": " "}).status == "error"


def test_with_no_date_nothing_after_the_cut_is_called_future():
    tools = tkg.EvidenceTools(question="Who heads the WTO?")
    assert tools.call("resolve_time", {"expression": "2090-01-01"}).periods == [
        "2090-01-01 (may be past or future; no date is set)"
    ]
    assert tools.call("resolve_time").reason == "no_reference_time"
    assert tools.call("resolve_time", {"expression": "yesterday"}).status == "insufficient"


def test_a_timeline_is_kept_short_and_an_unknown_one_is_an_ordinary_result(tools):
    long = tools.call("get_timeline", {"name": "President of the United States"})
    assert len(long.facts) == 20
    assert "name a period" in long.explanation
    assert "last confirmed" in long.facts[-1]
    assert tools.call("get_timeline", {"name": "Lilliput"}).reason == "not_covered"
    assert tools.call("get_timeline", {"name": "WTO", "during": "1700"}).reason == "gap"
    assert tools.call("get_timeline", {"name": "WTO", "during": "whenever"}).explanation.startswith("during: ")


def test_words_from_a_message_count_from_that_message(verifier):
    messages = [
        {"role": "user", "content": "My interview is tomorrow.", "timestamp": "2024-03-04T10:00:00Z"},
        {"role": "user", "content": "Who heads the WTO?", "timestamp": "2024-06-01T10:00:00Z"},
    ]
    tools = tkg.EvidenceTools(verifier, messages=messages)
    assert tools.call("resolve_time", {"expression": "Tomorrow"}).periods == ["2024-03-05 (past)"]
    assert tools.call("resolve_time", {"expression": "in two days"}).periods == ["2024-06-03 (future)"]


def test_with_no_expression_it_gives_the_time_the_question_means(verifier, tools):
    reply = tkg.EvidenceTools(verifier, messages=THEN).call("resolve_time", "")
    assert reply.periods == ["from 1997-05-03 (past) to 2007-06-26 (past)"]
    assert "Tony Blair is prime minister" in reply.explanation
    assert tools.call("resolve_time").status == "insufficient"


def objects_in(schema):
    if schema.get("type") == "object":
        yield schema
    for part in (*schema.get("properties", {}).values(), *schema.get("anyOf", ())):
        yield from objects_in(part)


def test_the_openai_schemas_keep_the_rules_of_strict_mode(tools):
    for chat, responses in zip(tools.schemas("openai-chat"), tools.schemas("openai-responses"), strict=True):
        assert {"type": chat["type"], **chat["function"]} == responses
        assert FunctionTool.model_validate(responses).strict is True
        jsonschema.Draft202012Validator.check_schema(responses["parameters"])
        for schema in objects_in(responses["parameters"]):
            assert (schema["required"], schema["additionalProperties"]) == (list(schema["properties"]), False)
    filled = {"claim": None, "proposition": {**LAMY, "quantifier": None, "negated": None}, "at": None}
    jsonschema.validate(filled, tools.schemas("openai-responses")[0]["parameters"])


def test_the_anthropic_schemas_require_only_what_is_needed(tools):
    required = {tool["name"]: tool["input_schema"]["required"] for tool in tools.schemas("anthropic")}
    assert required == {"verify_claim": [], "get_timeline": ["name"], "resolve_time": [], "search": ["query"]}
    with pytest.raises(tkg.TkgError, match="openai-chat"):
        tools.schemas("openai")


def test_respond_answers_in_the_shape_it_was_asked_in(tools):
    arguments = {"claim": CLAIM, "at": "2010"}
    text = str(tools.call("verify_claim", arguments))
    function = {"name": "verify_claim", "arguments": json.dumps(arguments)}
    chat = ChatCompletionMessageFunctionToolCall(id="1", type="function", function=function)
    assert tools.respond(chat) == {"role": "tool", "tool_call_id": "1", "content": text}
    item = ResponseFunctionToolCall(id="item", call_id="2", type="function_call", **function)
    assert tools.respond(item) == {"type": "function_call_output", "call_id": "2", "output": text}
    block = {"type": "tool_use", "id": "3", "name": "verify_claim", "input": arguments}
    assert tools.respond(block) == {"type": "tool_result", "tool_use_id": "3", "content": text, "is_error": False}
    assert tools.respond({**block, "input": {"claim": CLAIM, "at": "2090"}})["is_error"] is False
    assert tools.respond({**block, "name": "browse"})["is_error"] is True


def test_a_reply_has_no_truth_value(tools):
    with pytest.raises(TypeError, match="status"):
        bool(tools.call("verify_claim", {"claim": CLAIM}))


WORDS = st.sampled_from([CLAIM, "WTO", "since 2015", "44 BC", "before 1900", "", " ", "\ud800", "9" * 30])


@given(
    st.sampled_from(["verify_claim", "get_timeline", "resolve_time", "search"]),
    st.dictionaries(
        st.sampled_from(["claim", "at", "name", "during", "expression", "query"]), WORDS | st.text(), max_size=2
    ),
)
def test_whatever_a_model_sends_it_gets_a_reply(tools, name, arguments):
    for sent in (arguments, json.dumps(arguments)):
        assert json.loads(str(tools.call(name, sent))).get("reason") != "internal"


def test_a_fact_can_stand_for_a_period_but_only_when_read_whole(tools):
    reply = tools.call("get_timeline", {"name": "WTO", "during": "when Blair was PM"})
    assert (reply.periods, len(reply.facts)) == (["from 1997-05-03 (past) to 2007-06-26 (past)"], 4)
    assert tools.call("resolve_time", {"expression": "some harvests beyond 1989"}).status == "insufficient"
