"""Cases from what evaluation tools write: Inspect, lm-evaluation-harness, promptfoo and OpenAI's Batch API."""

from collections.abc import Mapping
from typing import Any

from tkg.evaluation.cases import inspect_logs
from tkg.evaluation.cases.choices import choices_in
from tkg.evaluation.cases.columns import FIELDS, SUBSTANCE
from tkg.evaluation.cases.messages import sets_own_date
from tkg.evaluation.cases.values import cell_at, structured
from tkg.tables.sheets import column_key

_ASKING = frozenset(name for field in SUBSTANCE for name in FIELDS[field])
_DATING = frozenset({*FIELDS["asked_at"], "at"})


def is_log(row: Mapping[str, Any]) -> bool:
    return "filtered_resps" in row or _is_promptfoo_result(row) or _is_promptfoo_file(row) or _request(row) is not None


def cases_of_log(row: Mapping[str, Any]) -> list[Any] | None:
    """None for a row that no such tool wrote."""
    if inspect_logs.is_sample(row):
        return [inspect_logs.case_of_sample(row)]
    if "filtered_resps" in row:
        return [_lm_eval_case(row)]
    if _is_promptfoo_file(row):
        ran, results = row["results"].get("timestamp"), row["results"]["results"]
        return [_promptfoo_case(result, ran) if isinstance(result, dict) else result for result in results]
    if _is_promptfoo_result(row):
        return [_promptfoo_case(row, None)]
    return None if (request := _request(row)) is None else [_batch_case(row, request)]


def _lm_eval_case(sample: Mapping[str, Any]) -> dict[str, Any]:
    """The document has the bare question; the prompt may have worked examples before it."""
    doc = sample["doc"] if isinstance(sample.get("doc"), dict) else {}
    case = {name: value for name, value in doc.items() if column_key(name) not in FIELDS["answer"]}
    if _ASKING.isdisjoint(map(column_key, doc)):
        case["question"] = cell_at(sample, "arguments.gen_args_0.arg_0") or cell_at(sample, "arguments.0.0")
    replies = sample["filtered_resps"] if isinstance(sample["filtered_resps"], list) else [sample["filtered_resps"]]
    if (likeliest := _likeliest(replies)) is None:
        answer = next(iter(replies), "")
    elif choices := choices_in(doc):
        answer = next(iter(choices.texts[likeliest:]), None)
    else:
        answer = cell_at(sample, f"arguments.gen_args_{likeliest}.arg_1")
    # The harness writes a list of gold answers, and sometimes a target, as Python prints them.
    return {**case, "id": sample.get("doc_id"), "response": answer, "reference": structured(sample.get("target"))}


def _likeliest(replies: list[Any]) -> int | None:
    """A multiple-choice task records each option's log-likelihood, and no text."""
    try:
        scores = [float(score) for score, _ in replies if not isinstance(replies[0], str)]
    except (TypeError, ValueError):
        return None
    return scores.index(max(scores)) if scores else None


def _is_promptfoo_file(row: Mapping[str, Any]) -> bool:
    return isinstance(row.get("results"), dict) and isinstance(row["results"].get("results"), list)


def _is_promptfoo_result(row: Mapping[str, Any]) -> bool:
    return "testIdx" in row or ("provider" in row and isinstance(row.get("prompt"), dict) and "raw" in row["prompt"])


def _promptfoo_case(result: Mapping[str, Any], ran: Any) -> dict[str, Any]:
    """The prompt as it was sent. Its variables may date it; else it was asked on the day of the run."""
    given = result.get("vars") or cell_at(result, "testCase.vars")
    variables = given if isinstance(given, dict) else {}
    case = {name: value for name, value in variables.items() if column_key(name) not in {*_ASKING, *FIELDS["answer"]}}
    sent = cell_at(result, "prompt.raw")
    prompt = structured(sent)
    if isinstance(ran, str) and _DATING.isdisjoint(map(column_key, case)) and not sets_own_date(prompt):
        case["timestamp"] = ran[:10]
    return {
        **case,
        "id": result.get("id"),
        **({"messages": prompt} if isinstance(prompt, list) else {"question": sent}),
        "response": cell_at(result, "response.output"),
        "model": cell_at(result, "provider.label") or cell_at(result, "provider.id"),
    }


def _request(row: Mapping[str, Any]) -> dict[str, Any] | None:
    """A line of a batch's input, perhaps joined with the line of its output."""
    body = (row.get("body") or row.get("params")) if "custom_id" in row else None
    return body if isinstance(body, dict) else None


def _batch_case(row: Mapping[str, Any], request: Mapping[str, Any]) -> dict[str, Any]:
    sent = request.get("messages") or request.get("input")
    return {
        **{name: value for name, value in row.items() if name not in ("body", "params", "result", "method", "url")},
        "id": row["custom_id"],
        "question" if isinstance(sent, str) else "messages": sent,
        "system": request.get("instructions") or request.get("system"),
        "response": row.get("response") or row.get("result"),
        "model": request.get("model"),
    }
