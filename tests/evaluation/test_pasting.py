import pytest
from hypothesis import given
from hypothesis import strategies as st

import tkg
from tkg.evaluation.cases.conversations import pasted_fields, read_messages
from tkg.model.instant import Instant

NINE = "2026-10-13T09:00:00+00:00"


def turns(text):
    return [
        (turn.get("speaker") or turn["role"], turn["content"], turn.get("timestamp"))
        for turn in pasted_fields(text)["messages"]
    ]


@pytest.mark.parametrize(
    "style",
    [
        "[2026-10-13 09:00] {name}: {text}",
        "[13/10/2026, 09:00:00] {name}: {text}",
        "\u200e[10/13/26, 9:00:00\u202fAM] {name}: {text}",
        "[09:00, 13/10/2026] {name}: {text}",
        "13/10/26, 09:00 - {name}: {text}",
        "[13.10.2026 09:00] {name}: {text}",
        "2026-10-13T09:00:00Z {name}: {text}",
        "[2026-10-13 09:00] <{name}> {text}",
        "{name} (13 Oct 2026, 9:00 am): {text}",
        "{name} [Tuesday, October 13, 2026 at 9:00 AM]: {text}",
        "**{name}** (2026-10-13 09:00): {text}",
        "{name} — 13/10/2026 09:00\n{text}",
        "{name}, [13 Oct 2026 at 09:00]:\n{text}\n",
        "--- 13 October 2026 ---\n{name}  9:00 AM\n{text}",
    ],
)
def test_stamps_as_chat_apps_copy_them(style):
    said = [("Dana Ruiz", "Guess what: I moved."), ("Émile", "Since when?\nTell me")]
    text = "\n".join(style.format(name=name, text=words) for name, words in said)
    assert turns(text) == [(name, words, NINE) for name, words in said]


@pytest.mark.parametrize(
    "labels",
    ["User:|ChatGPT:", "You said:\n|ChatGPT said:\n", "**User:**|**Claude:**", "### Human\n|### GPT-4o\n", "Q:|A:"],
)
def test_a_reply_keeps_its_own_labels_and_dates(labels):
    user, model = labels.split("|")
    reply = "Two did.\nPresident: Ann\n1 May 1997: Bo\nModel: none"
    assert turns(f"{user} Who led?\n{model} {reply}\n{user} And now?") == [
        ("user", "Who led?", None),
        ("assistant", reply, None),
        ("user", "And now?", None),
    ]


def test_stamps_with_no_names_and_names_with_no_stamps():
    assert turns("10 Oct 2026: My interview is next Friday\n20 Oct 2026: When was it?") == [
        ("user", "My interview is next Friday", "2026-10-10"),
        ("user", "When was it?", "2026-10-20"),
    ]
    assert [turn[0] for turn in turns("Dana: Hi\nBo Li: Hello\nClaude: Hi\nTip: none\nDana: Who?")] == [
        *("Dana", "Bo Li", "assistant", "Dana")
    ]


@pytest.mark.parametrize(
    "text", ["France: who is the president?", "Context: Ann left.\nQuestion: Who leads?", "On 1 May 1997: who won?"]
)
def test_one_message_with_a_colon_is_no_transcript(text):
    assert pasted_fields(text) == {"question": text}


def test_a_stamp_that_could_be_in_either_order_is_refused_at_its_line():
    with pytest.raises(ValueError, match=r"line 2: '03/04/2026' could be day-first"):
        pasted_fields("[01/01/2026, 09:00] Bo: Hi\n[03/04/2026, 09:00] Dana: Hi")
    assert turns("[03/04/2026, 09:00] Dana: Hi\n[23/04/2026, 09:00] Bo: Hi")[0][2].startswith("2026-04-03")


@pytest.mark.parametrize(
    "text",
    [
        '```json\n[{"role": "user", "content": "Who?"}]\n```',
        "[{'role': 'user', 'content': 'Who?', 'name': None}]",
        "```python\n[\n  {'role': 'human', 'content': 'Who?'},\n]\n```\n",
        '{"role": "user", "content": "Who?"}',
    ],
)
def test_json_as_it_is_pasted(text, tmp_path):
    (tmp_path / "chat").write_text(text)
    assert turns(text) == [("user", "Who?", None)]
    assert [turn["content"] for turn in read_messages(tmp_path / "chat")] == ["Who?"]


def test_broken_json_names_its_line():
    with pytest.raises(ValueError, match="line 4: this is not valid JSON"):
        pasted_fields('```\n[\n{"role": "user",\n"content" "Who?"}]\n```')


@given(st.lists(st.sampled_from([*"\n:[]()-#*{' ", "User", "Dana", "3/4/26", "9:00", "1 May 2020", "```"])))
def test_any_paste_is_read_or_refused(parts):
    try:
        assert pasted_fields("".join(parts)).keys() <= {"messages", "question"}
    except ValueError as error:
        assert str(error).startswith(("line ", "messages: "))


@pytest.mark.parametrize(
    ("written", "iso"),
    [
        ("Tue Oct 13 2026 00:30:00 GMT+0200 (Central European Summer Time)", "2026-10-13T00:30:00+02:00"),
        ("2026-10-13 09:00:00 +0000 UTC", NINE),
        ("2026-10-13 09:00:00.500000001 -0300 -03 m=+0.0021", "2026-10-13T09:00:00.500000-03:00"),
        ("2026-10-13T09:00+05:30[Asia/Kolkata]", "2026-10-13T09:00:00+05:30"),
        ("2026-10-13T09:00Z[UTC]", NINE),
        ("Tue Oct 13 09:00:00 UTC 2026", NINE),
        ("Tue Oct 13 09:00:00 IST 2026", "2026-10-13"),
        (1791882000 * 10**6, NINE),
        (1791882000 * 10**9, NINE),
        (1791882000e9, NINE),
        ("2015-06-30T23:59:60Z", "2015-06-30T23:59:59+00:00"),
    ],
)
def test_timestamps_as_programs_write_them(written, iso):
    assert Instant.read(written).iso == iso


def verdict(*messages, **fields):
    asked = {"role": "user", "content": "Who led the WTO in 2010?"}
    return tkg.grade([{"messages": [asked, *messages], **fields}]).results[0].verdict


def test_a_reply_split_into_blocks_is_read_as_its_joined_text():
    def blocks(*texts):
        return [{"type": "text", "text": text} for text in texts]

    denied, stated = blocks("It was not led by ", "Pascal Lamy", "."), blocks("It was led by ", "Pascal Lamy", ".")
    assert verdict({"role": "assistant", "content": denied}) == verdict(answer=denied) == "insufficient"
    assert verdict({"role": "assistant", "content": stated}) == verdict(answer=stated) == "pass"


def test_the_responses_api_and_batch_output():
    thought = {"type": "reasoning", "content": [{"type": "reasoning_text", "text": "Mike Moore"}]}
    said = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Pascal Lamy"}]}
    response = {"object": "response", "output": [thought, said]}
    for reply in (response, response["output"], {"status_code": 200, "body": response}):
        assert verdict(response=reply) == "pass"
    calls = [{"type": "function_call", "name": "f"}, {"type": "function_call_output", "output": "It is 2001."}]
    assert verdict(thought, *calls, said) == "pass"


def test_a_tool_result_of_any_size_is_passed_over():
    huge, reply = "It is 2001. " * 500_000, {"role": "assistant", "content": "Pascal Lamy"}
    assert verdict({"role": "tool", "content": huge}, reply) == "pass"
    assert verdict({"role": "system", "content": huge}, reply) == "error"


@pytest.mark.parametrize("name", ["E\u0301mile", "प्रिया", "สมศักดิ์"])
def test_a_name_may_have_combining_marks(name):
    turns = pasted_fields(f"[2024-03-21 09:00] Dana: Hello.\n[2024-03-22 10:00] {name}: Hello.")["messages"]
    assert [turn["speaker"] for turn in turns] == ["Dana", name]
