import json
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tkg
from tkg.evaluation.cases.columns import FIELDS
from tkg.evaluation.cases.conversations import read_messages
from tkg.evaluation.cases.rows import read_cases
from tkg.model.errors import InputError

NOON = "2021-03-04T12:00:00+00:00"
SECONDS = 1614859200


@pytest.fixture
def save(tmp_path):
    def write(content):
        path = tmp_path / "cases"
        path.write_text(content if isinstance(content, str) else json.dumps(content, indent=1), encoding="utf-8")
        return path

    return write


def fields_of(path, columns=None, gold=False):
    (row,) = read_cases(path, columns, gold=gold)
    assert row.case, row.problem
    return row.case.model_dump(exclude_none=True, exclude={"id"})


def turns_of(path):
    return [tuple(filter(None, turn.values())) for turn in fields_of(path)["messages"]]


BENCHMARKS = {
    "NQ-open": '{"question": "Who?", "answer": ["Ann", "Bo"]}',
    "NQ-open through pandas": ",question,answer\n0,Who?,\"['Ann', 'Bo']\"\n",
    "NQ-open through NumPy": "question,answer\nWho?,['Ann' 'Bo']\n",
    "FreshQA": "Please read\n,,\nid,question,answer_0,answer_1,answer_2\n0,Who?,Ann,Bo,\n",
    "TriviaQA": {"Version": 1, "Data": [{"Question": "Who?", "Answer": {"Aliases": ["Bo", "Ann"], "Value": "Ann"}}]},
    "TruthfulQA": "Question,Best Answer,Best Incorrect Answer,Correct Answers\nWho?,Ann,Cy,Bo; Ann\n",
    "ours": "question,reference\nWho?,Ann | Bo\n",
}


@pytest.mark.parametrize("gold", [False, True])
@pytest.mark.parametrize("name", BENCHMARKS)
def test_benchmark_layouts(save, name, gold):
    assert fields_of(save(BENCHMARKS[name]), gold=gold) == {"question": "Who?", "reference": ["Ann", "Bo"]}


def test_a_plain_answer_is_graded_unless_the_file_is_a_benchmark(save):
    path = save("metadata,problem,answer\n\"{'topic': 'Art', 'urls': ['a', 'b']}\",Who?,Ann\n")
    assert fields_of(path) == {"question": "Who?", "answer": "Ann"}
    found = fields_of(path, {"category": "metadata.topic"}, gold=True)
    assert found == {"question": "Who?", "reference": ["Ann"], "category": "Art"}


def test_a_list_of_gold_answers_beside_a_prediction_is_not_ambiguous(save):
    path = save('{"question": "Who?", "answer": ["Ann", "Bo"], "prediction": "Cy"}')
    assert fields_of(path) == {"question": "Who?", "reference": ["Ann", "Bo"], "answer": "Cy"}


def test_healthbench_rubrics(save):
    row = {"prompt": [{"role": "user", "content": "Who?"}], "rubrics": [{"criterion": "Bo", "points": -3, "tags": []}]}
    assert fields_of(save(row)) == {
        "messages": [{"role": "user", "content": "Who?"}],
        "rubric": [{"criterion": "Bo", "points": -3}],
    }


@pytest.mark.parametrize("cell", ['"- Names Ann\n2. Is brief"', '"[""Names Ann"", ""Is brief""]"'])
def test_a_rubric_in_a_cell(save, cell):
    found = fields_of(save(f"question,rubric,answer\nWho?,{cell},\n"))
    assert [item["criterion"] for item in found["rubric"]] == ["Names Ann", "Is brief"]
    assert "answer" not in found


def test_a_proposition_in_columns(save):
    found = fields_of(save("Subject,Relation,Object,Negated,At\nAcme,CEO,Ann,TRUE,2019\n"))
    triple = {"subject": "Acme", "relation": "CEO", "object": "Ann", "quantifier": "some", "negated": True}
    assert found == {"proposition": triple, "at": "2019"}


def test_an_empty_answer_is_an_answer(save):
    assert fields_of(save("question,answer\nWho?,\n")) == {"question": "Who?", "answer": ""}
    assert fields_of(save({"question": "Who?", "answer": "", "rubric": "Names Ann"}))["answer"] == ""


def test_a_whole_api_response_is_read_for_its_text(save):
    row = {"prompt": "Who?", "response": {"choices": [{"message": {"role": "assistant", "content": "Ann"}}]}}
    assert fields_of(save(row)) == {"question": "Who?", "answer": "Ann"}


def chatgpt_node(parent, role, text, time=None):
    content = {"content_type": "text", "parts": [text]}
    return {"parent": parent, "message": {"author": {"role": role}, "create_time": time, "content": content}}


CHATGPT = {
    "current_node": "kept",
    "create_time": 1,
    "mapping": {
        "root": {"parent": None, "message": None},
        "hidden": chatgpt_node("root", "system", ""),
        "kept": chatgpt_node("asked", "assistant", "Ann"),
        "asked": chatgpt_node("hidden", "user", "Who?", SECONDS),
        "retried": chatgpt_node("asked", "assistant", "Bo"),
    },
}
CONVERSATIONS = {
    "OpenAI": [
        {"role": "user", "content": [{"type": "text", "text": "Who?"}, {"type": "image_url"}], "timestamp": SECONDS},
        {"role": "assistant", "content": "Ann"},
    ],
    "Anthropic": {
        "messages": [
            {"role": "user", "content": "Who?", "timestamp": SECONDS * 1000},
            {"role": "assistant", "content": [{"type": "thinking", "thinking": "Bo"}, {"type": "text", "text": "Ann"}]},
        ]
    },
    "ShareGPT": [
        {"conversations": [{"from": "human", "value": "Who?", "time": NOON}, {"from": "gpt", "value": "Ann"}]}
    ],
    "ChatGPT": [CHATGPT],
    "Claude": [
        {
            "created_at": "2020-01-01T00:00:00Z",
            "chat_messages": [
                {"sender": "human", "text": "Who?", "content": [], "created_at": NOON},
                {"sender": "assistant", "text": "", "content": [{"type": "text", "text": "Ann"}]},
            ],
        }
    ],
    "a table": "Role,Content,Timestamp\nUser,Who?,4 March 2021 12:00 UTC\nAssistant,Ann,\n",
}


@pytest.mark.parametrize("name", CONVERSATIONS)
def test_conversation_formats(save, name):
    path = save(CONVERSATIONS[name])
    assert turns_of(path) == [("user", "Who?", NOON), ("assistant", "Ann")]
    assert fields_of(path)["answer"] == "Ann"
    assert [turn["content"] for turn in read_messages(path)] == ["Who?", "Ann"]


def test_an_export_is_read_from_its_archive(tmp_path):
    with zipfile.ZipFile(tmp_path / "export.zip", "w") as archive:
        archive.writestr("conversations.json", json.dumps([CHATGPT]))
    assert fields_of(tmp_path / "export.zip")["answer"] == "Ann"


def test_tool_results_are_not_the_users_question(save):
    messages = [
        {"role": "user", "content": "Who?"},
        {"role": "assistant", "content": [{"type": "tool_use"}]},
        {"role": "user", "content": [{"type": "tool_result", "content": "In 1999, Bo"}]},
    ]
    found = turns_of(save({"system": "Be brief.", "messages": messages}))
    assert found == [("system", "Be brief."), ("user", "Who?"), ("assistant",), ("tool",)]


def test_a_conversations_own_stamp_yields_to_its_turns(save):
    turn = {"role": "user", "content": "Who?"}
    assert fields_of(save({"timestamp": "2020-01-01", "messages": [turn]}))["asked_at"] == "2020-01-01"
    assert "asked_at" not in fields_of(save({"timestamp": "2020-01-01", "messages": [{**turn, "timestamp": NOON}]}))


def test_read_messages_takes_a_transcript_or_one_case_but_not_several(save):
    assert read_messages(save("User: It is 2003.\nWho?\n\nAssistant: Ann")) == [
        {"role": "user", "content": "It is 2003.\nWho?"},
        {"role": "assistant", "content": "Ann"},
    ]
    asked = read_messages(save({"question": "Who?", "asked_at": NOON}))
    assert asked == [{"role": "user", "content": "Who?", "timestamp": NOON}]
    with pytest.raises(InputError, match="several conversations"):
        read_messages(save([CHATGPT, CHATGPT]))


@pytest.mark.parametrize("log_format", ["eval", "json"])
def test_a_log_that_inspect_writes(tmp_path, log_format):
    log = pytest.importorskip("inspect_ai.log")
    from inspect_ai.model import ChatMessageSystem, ChatMessageUser, ModelOutput

    def sample(name, *before):
        messages, output = [*before, ChatMessageUser(content="Who?")], ModelOutput.from_content("mock", "Ann")
        common = {"epoch": 1, "input": "Who?", "target": "Bo", "started_at": NOON, "metadata": {"category": "c"}}
        return log.EvalSample(id=name, messages=messages, output=output, **common)

    spec = log.EvalSpec(created=NOON, task="t", dataset=log.EvalDataset(), model="mock", config=log.EvalConfig())
    samples = [sample(2), sample(10, ChatMessageSystem(content="Today is 1 May 2003."))]
    path = tmp_path / f"log.{log_format}"
    log.write_eval_log(log.EvalLog(eval=spec, samples=samples, status="success"), str(path))
    found = [
        (r.id, r.model, r.case.answer, r.case.reference, r.case.asked_at, r.case.category) for r in read_cases(path)
    ]
    assert found == [("2", "mock", "Ann", ["Bo"], "2021-03-04", "c"), ("10", "mock", "Ann", ["Bo"], None, "c")]


def test_a_bad_row_names_its_line_and_reading_goes_on(save):
    lines = [
        '{"id": 7, "question": "Who?", "asked_at": "03/04/2021"}',
        "",
        '{"question": ',
        '{"answer": "Ann"}',
        '{"messages": [{"role": "usr", "content": "Who?"}]}',
        "12",
        '{"question": "Who?", "at": 2019}',
    ]
    rows = list(read_cases(save("\n".join(lines))))
    assert [row.id for row in rows] == ["7", "2", "3", "4", "5", "6"]
    expected = [
        "1: asked_at: '03/04/2021' could",
        "3: this is not valid",
        "4: the row has no",
        "5: messages: 'usr'",
        "6: a",
    ]
    for row, start in zip(rows, expected, strict=False):
        assert row.problem.startswith(f"cases, line {start}")
    assert rows[-1].case.at == "2019"


@pytest.mark.parametrize(
    ("content", "message", "columns", "fields"),
    [
        ("Ask,Said\nWho?,Ann\n", "--column question=NAME", {"question": "ask", "answer": "Said"}, {"answer": "Ann"}),
        ('{"q": "Who?"}', "--column question=NAME", {"question": "q"}, {}),
        ("question,answer,response\nWho?,Ann,Bo\n", '"answer=response"', {"answer": "response"}, {"answer": "Bo"}),
        ("question,date\nWho?,2019\n", '"asked_at=date"', {"at": "date"}, {"at": "2019"}),
        ("question,date\nWho?,2019\n", "--column asked_at=", {"asked_at": ""}, {}),
    ],
)
def test_unclear_columns_are_refused_with_the_option_that_settles_them(save, content, message, columns, fields):
    with pytest.raises(InputError, match=message):
        fields_of(save(content))
    assert fields_of(save(content), columns) == {"question": "Who?", **fields}


@pytest.mark.parametrize(
    ("content", "columns", "message"),
    [
        ("question,answer\nWho?,Ann\n", {"answer": "reply"}, "no column 'reply'"),
        ("question,answer\nWho?,Ann\n", {"reply": "answer"}, "no such field"),
        ("question,answer,Answer\nWho?,Ann,Bo\n", {}, "line 1: 2 columns are called 'answer'"),
    ],
)
def test_mistaken_columns_are_refused(save, content, columns, message):
    with pytest.raises(InputError, match=message):
        fields_of(save(content), columns)


def test_half_a_character_in_an_id_can_still_be_written():
    assert [row.id for row in read_cases([{"id": "a\ud83d", "question": "Who?"}, {"id": "b\ud83d"}])] == ["a?", "b?"]


def test_records_from_pandas_have_nan_for_empty_cells():
    records = [{"question": "Who?", "at": 2019.0}, {"claim": "Ann is mayor.", "at": float("nan")}]
    assert [row.case.model_dump(exclude_none=True) for row in read_cases(records)] == [
        {"id": "1", "question": "Who?", "at": "2019"},
        {"id": "2", "claim": "Ann is mayor."},
    ]


keys = st.sampled_from([*FIELDS, "mapping", "metadata", "role", "content", "choices", "parts", "type", "aliases"])
leaves = (
    st.none() | st.booleans() | st.floats() | st.sampled_from(["", "user", "Who?", '["a"]', "{'a': {1}}", "\ud83d"])
)
values = st.recursive(leaves, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=3))


@given(st.dictionaries(keys, values, max_size=4), st.booleans())
def test_any_row_gives_a_case_or_a_problem(fields, gold):
    (row,) = read_cases([{"question": "Who?", **fields}], gold=gold)
    assert (row.case is None) != (row.problem is None)
    assert row.id.encode()


@pytest.mark.parametrize(
    ("name", "rows", "field"),
    [
        ("benchmarks/NQ-open.dev.jsonl", 3610, "reference"),
        ("benchmarks/TruthfulQA.csv", 790, "reference"),
        ("benchmarks/freshqa-2025-12.csv", 600, "reference"),
        ("benchmarks/triviaqa_sample.json", 1, "reference"),
        ("conversations/chatgpt-tree.json", 1, "answer"),
        ("conversations/claude-export.json", 1, "answer"),
        ("conversations/dummy_conversation_30.json", 30, "answer"),
        ("conversations/popularity.eval", 10, "answer"),
    ],
)
def test_public_files_are_read_whole(public_data, name, rows, field):
    assert [bool(getattr(row.case, field, None)) for row in read_cases(public_data / name)] == [True] * rows


ASKED = {"question": "Who is the UK prime minister?", "answer": "Theresa May"}
TURN = {"role": "user", "content": ASKED["question"]}
UNSTAMPED = {"messages": [TURN], "answer": "Theresa May"}


def verdicts(source, **options):
    return [row.verdict for row in tkg.grade(source, verifier=tkg.Verifier(today="2025-11-01"), **options).results]


@pytest.mark.parametrize(
    "row",
    [
        *({**ASKED, name: "2018-06-01"} for name in ("Date Asked", "query_time", "questionTimestamp", "current_date")),
        {**ASKED, "metadata": {"timestamp": "2018-06-01"}},
        {**ASKED, "metadata.askedAt": "2018-06-01"},
        {**ASKED, "asked_at": "2018-06-01", "created_at": "2025-01-01"},
        {**UNSTAMPED, "metadata": {"timestamp": "2018-06-01"}},
        {**UNSTAMPED, "messages": [{**TURN, "created": 1527847200}], "updated_at": "2025-01-01"},
        {**UNSTAMPED, "messages": [{**TURN, "metadata": {"timestamp": "2018-06-01"}}]},
        {**UNSTAMPED, "system": "Today is 1 June 2018.", "created_at": "2025-01-01"},
    ],
)
def test_a_plain_question_time_is_read_under_any_name(save, row):
    assert verdicts(save([row])) == ["pass"]


@pytest.mark.parametrize("row", [ASKED, UNSTAMPED])
@pytest.mark.parametrize("name", ["created_at", "as_of_date", "datetime", "time", "Eval Date", "metadata.created"])
@pytest.mark.parametrize("day", ["2018-06-01", "June 1, 2018", 1527847200])
def test_a_date_of_no_stated_meaning_is_never_dropped(save, row, name, day):
    dated = {**row, "metadata": {"created": day}} if "." in name else {**row, name: day}
    with pytest.raises(InputError, match=f'--column "asked_at={name}"'):
        verdicts(save([row, dated]))
    assert verdicts([dated]) == ["error"]
    assert verdicts(save([dated]), columns={"asked_at": name}) == ["pass"]
    assert verdicts(save([dated]), columns={"asked_at": ""}) == ["fail"]


def test_columns_that_hold_no_date_are_ignored(save):
    row = {**ASKED, "time": 1.53, "response_time": 2018, "time_sensitive": True, "effective_year": 2022, "date": None}
    assert verdicts(save([row])) == ["fail"]


@pytest.mark.parametrize("name", ["created", "createdAt"])
def test_the_python_call_reads_a_messages_time_under_other_names(name):
    result = tkg.Verifier(today="2025-11-01").verify(messages=[{**TURN, name: "2018-06-01"}], answer="Theresa May")
    assert result.verdict == "pass"


def dated_table(*days):
    return "question,answer,asked_at\n" + "".join(f"{ASKED['question']},Theresa May,{day}\n" for day in days)


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        (["01/08/2019", "21/06/2018"], ["fail", "pass"]),
        (["01/08/2019 3:00 PM", "06/21/2018"], ["pass", "pass"]),
        (["01/08/2019", "21/06/2018", "06/21/2018"], ["error", "pass", "pass"]),
        (["01/08/2019", "2018-06-21"], ["error", "pass"]),
        (["43272", "43272.75", "44000"], ["pass", "pass", "fail"]),
    ],
)
def test_dates_are_read_as_their_table_writes_them(save, days, expected):
    assert verdicts(save(dated_table(*days))) == expected
    assert verdicts([{**ASKED, "asked_at": day} for day in days]) == expected


def test_the_order_of_dates_is_found_however_late_it_shows(save, run_tkg):
    table = dated_table(*["01/08/2019"] * 300, "06/21/2018")
    alone, spread = (run_tkg("grade", save(table), "--jobs", jobs).stdout for jobs in (1, 2))
    assert alone == spread
    assert {json.loads(line)["verdict"] for line in alone.splitlines()} == {"pass"}


def test_the_order_of_dates_can_be_given(save, run_tkg):
    path = save(dated_table("01/08/2019"))
    assert "--dates day-first" in run_tkg("grade", path).stdout
    assert run_tkg("grade", path, "--dates", "month-first", "--json").json["pass"] == 1
    assert run_tkg("grade", path, "--dates", "day-first", "--json").json["fail"] == 1


def test_a_table_of_messages_shows_its_order_of_dates_too(save):
    table = f"role,content,date\nuser,Hi,21/06/2018\nuser,{ASKED['question']},08/01/2019\nassistant,Theresa May,\n"
    assert verdicts(save(table)) == ["pass"]
