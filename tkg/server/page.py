"""The page where a person pastes a conversation and an answer. It is a plain form and runs no script."""

import re
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from tkg.evaluation.cases.messages import plain_messages
from tkg.evaluation.cases.rows import one_case
from tkg.evaluation.display.captions import anchor_in_words
from tkg.evaluation.display.notebook import result_html
from tkg.model.result import Result
from tkg.pipeline import Verifier, pipeline_of
from tkg.server.guard import read_form, read_text
from tkg.tables.json_rows import parse_json

_FILES = Path(__file__).with_name("templates")
_FIELDS = ("conversation", "answer", "asked_at", "at")
_JSON = re.compile(r'\[\s*\{|\{\s*"')


class Page:
    def __init__(self, verifier: Verifier) -> None:
        self._pipeline = pipeline_of(verifier)
        environment = Environment(loader=FileSystemLoader(_FILES), autoescape=True, undefined=StrictUndefined)
        environment.filters["in_words"] = anchor_in_words
        self._template = environment.get_template("page.html")

    async def respond(self, request: Request) -> Response:
        posted = request.method == "POST"
        sent = read_form(await read_text(request)) if posted else {}
        form = {name: sent.get(name, [""])[0].replace("\r\n", "\n").strip() for name in _FIELDS}
        page = await run_in_threadpool(self._render, form, posted)
        return HTMLResponse(page.encode(errors="replace"))

    def _render(self, form: dict[str, str], posted: bool) -> str:
        result = self._check(form) if posted else None
        shown = "" if result is None else result_html(result)
        return self._template.render(form=form, result=result, shown=shown, capture=self._pipeline.label)

    def _check(self, form: dict[str, str]) -> Result:
        try:
            fields = _conversation(form["conversation"])
        except ValueError as error:
            return self._pipeline.error(None, str(error))
        checked = "answer" if fields else "claim"
        typed = {checked: form["answer"], "asked_at": form["asked_at"], "at": form["at"]}
        if not (fields or form["answer"]):
            return self._pipeline.error(None, "Paste a conversation and an answer, or a claim as the answer.")
        try:
            case = one_case({**fields, **{name: text for name, text in typed.items() if text}})
        except ValueError as error:
            return self._pipeline.error(None, str(error))
        return self._pipeline.check(case)


def _conversation(text: str) -> dict[str, Any]:
    """A case's fields from JSON, a `User: …` transcript, or a bare question."""
    if not text:
        return {}
    if _JSON.match(text):
        value, problem = parse_json(text)
        if problem:
            raise ValueError(f"The conversation: {problem}")
        return value if isinstance(value, dict) else {"messages": value}
    turns = plain_messages(text)
    return {"messages": turns} if isinstance(turns, list) else {"question": text}
