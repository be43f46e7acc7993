"""Check: a conversation and an answer in, the verdict and the words behind it out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from tkg.evaluation.display.captions import details_of, period_in_words, periods_in_words
from tkg.evaluation.display.entries import checked_text, readable_case
from tkg.evaluation.display.marking import Mark, marks_of_claims
from tkg.language.times import read_period
from tkg.model.case import Case
from tkg.model.result import Anchor, Interval, Mention, Result
from tkg.pipeline import Pipeline
from tkg.server.guard import is_from_another_site
from tkg.server.workbench.advice import NEXT_STEPS, in_page_words
from tkg.server.workbench.examples import EXAMPLES
from tkg.server.workbench.holders import timelines_behind
from tkg.server.workbench.pasting import LABELS, Pasted, Turn, case_from, changed, changes, split
from tkg.server.workbench.site import Fields, Site

_ROLES = ("user", "assistant", "system", "tool")


class CheckPage:
    def __init__(self, site: Site, pipeline: Pipeline) -> None:
        self._site = site
        self._pipeline = pipeline
        self._examples = EXAMPLES if pipeline.find_timelines("UK prime minister") else {}

    async def submit(self, request: Request) -> Response:
        fields = await self._site.fields(request)
        typed = {name: fields[name] for name in (*LABELS, "lines") if fields.get(name, "").strip()}
        try:
            typed |= changes((await run_in_threadpool(split, fields)).turns, fields)
        except ValueError:
            typed = fields  # the page that follows says what is wrong
        return self._site.redirect("./", typed or {"answer": ""})

    async def respond(self, request: Request) -> Response:
        fields = await self._site.fields(request)
        # A link on another site may fill in the form, and no more.
        is_asked = not fields.keys().isdisjoint(LABELS) and not is_from_another_site(request.headers)
        return await run_in_threadpool(self._page, fields, is_asked)

    def _page(self, fields: Fields, is_asked: bool) -> Response:
        pasted, turns, case, result = Pasted(Case(), []), [], Case(), None
        if is_asked:
            try:
                pasted = split(fields)
                turns = [changed(turn, fields) for turn in pasted.turns]
                given = case_from(pasted.case, turns, fields)
                case, result = readable_case(given), self._pipeline.check(given)
            except ValueError as error:
                result = self._pipeline.error(None, str(error))
        return self._site.page(
            "check.html",
            fields=fields,
            labels=LABELS,
            examples=self._examples,
            roles=_ROLES,
            turns=turns,
            pasted=pasted.case,
            has_bare_lines=pasted.has_bare_lines,
            result=result,
            **({} if result is None else self._explained(case, turns, result)),
        )

    def _explained(self, case: Case, turns: Sequence[Turn], result: Result) -> dict[str, Any]:
        anchoring = self._pipeline.anchor(case) if turns else None
        anchor = result.anchor or (anchoring.anchor if anchoring else None)
        mentions = anchoring.mentions if anchoring else []
        text = checked_text(case)
        answer_marks = marks_of_claims(result.claims) or [Mark(0, len(text), result.verdict)]
        if anchor and not turns and len(result.claims) < 2:
            answer_marks += _words_that_set(anchor, text)
        facts = [*result.evidence, *(fact for claim in result.claims for fact in claim.evidence)]
        return {
            "explanation": in_page_words(result.explanation),
            "next_step": NEXT_STEPS.get(result.reason),
            "details": [*details_of(result), *([("Asked", result.question_time)] if result.question_time else [])],
            "anchor": anchor,
            "checked": text,
            "answer_marks": answer_marks,
            "turn_marks": _marks_by_turn(turns, anchor, mentions),
            "undated": next(_counted_from_question(turns, anchor, mentions), None),
            "timelines": timelines_behind(self._pipeline.graph, facts),
        }


def _marks_by_turn(turns: Sequence[Turn], anchor: Anchor | None, mentions: Sequence[Mention]) -> dict[int, list[Mark]]:
    marks: defaultdict[int, list[Mark]] = defaultdict(list)
    for one in mentions:
        days = period_in_words(Interval(start=one.start, end=one.end))
        marks[one.turn].append(Mark(one.offset, one.offset + len(one.text), "mention", days))
    for reading in (*anchor.alternatives, anchor) if anchor else ():
        if reading.turn is not None and reading.turn < len(turns):
            marks[reading.turn] += _words_that_set(reading, turns[reading.turn].content)
    return marks


def _words_that_set(anchor: Anchor, text: str) -> list[Mark]:
    start = text.find(anchor.text) if anchor.text else -1
    note = f"Sets the time: {periods_in_words(anchor.intervals)}"
    return [Mark(start, start + len(anchor.text or ""), "sets-time", note)] if start >= 0 else []


def _counted_from_question(
    turns: Sequence[Turn], anchor: Anchor | None, mentions: Sequence[Mention]
) -> Iterator[Mention]:
    """Words such as "next Friday" that set the time from a turn with no date. Another date may flip the verdict."""
    for one in mentions:
        if anchor and anchor.kind == "context_date" and one.turn == anchor.turn and not turns[one.turn].timestamp:
            try:
                read_period(one.text, None)
            except ValueError:
                yield one
