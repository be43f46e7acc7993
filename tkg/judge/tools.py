"""The tools that let a model consult a capture."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from tkg.judge.tool_replies import Calendar, ToolReply
from tkg.judge.tool_schemas import TOOLS, Style, declarations
from tkg.judge.until import until
from tkg.model.case import Case, describe_invalid
from tkg.model.dates import iso_day
from tkg.model.errors import InputError
from tkg.model.finding import Reason, Undecided, Verdict
from tkg.model.instant import Instant
from tkg.model.reference import Reference
from tkg.model.result import Anchoring, Evidence, Interval, evidence_of, intervals_of
from tkg.pipeline import Verifier, pipeline_of
from tkg.pipeline.reading import given_period

_MOST_FACTS = 20
_MOST_SUGGESTIONS = 3


class EvidenceTools:
    """`verify_claim`, `get_timeline`, `resolve_time` and `search` for a model.

    The capture and the date come from `verifier`, and the conversation from the other arguments, which are a case's
    fields. No tool call can change them, and no reply shows a fact from after the question time.
    """

    def __init__(
        self,
        verifier: Verifier | None = None,
        *,
        messages: Sequence[Mapping[str, Any]] | None = None,
        question: str | None = None,
        asked_at: str | date | None = None,
        at: str | None = None,
        known_at: str | date | None = None,
    ) -> None:
        fields = {"messages": messages, "question": question, "asked_at": asked_at, "at": at, "known_at": known_at}
        try:
            self._conversation = Case.model_validate(fields)
        except ValidationError as error:
            raise InputError(describe_invalid(error)) from None
        pipeline = pipeline_of(verifier)
        asked = pipeline.read(self._conversation).asked_at or pipeline.today
        self._asked_at = asked.iso if asked else None
        self._times: dict[str, Any] = {"asked_at": self._asked_at, "known_at": self._conversation.known_at}
        self._pipeline = (until(pipeline, asked.day) if asked else pipeline).for_case(self._times)
        days = [instant.day for instant in (self._pipeline.today, asked) if instant]
        self._calendar = Calendar(
            today=max(days, default=None),
            asked_on=asked.day if asked else None,
            cut=Instant.read(self._pipeline.capture.manifest.cut).day,
        )

    def schemas(self, style: Style) -> list[dict[str, Any]]:
        """The value for a request's `tools`: "openai-chat" and "openai-responses" (both strict), or "anthropic"."""
        return declarations(style)

    def call(self, name: str, arguments: Mapping[str, Any] | str | None = None) -> ToolReply:
        """Run one tool. `arguments` may be JSON text. A faulty call gives an `error` reply that says how to mend it."""
        if name not in TOOLS:
            return self._reply("error", "bad_input", f"There is no such tool; use {', '.join(TOOLS)}.")
        try:
            if arguments and isinstance(arguments, str):
                given = TOOLS[name].model_validate_json(arguments)
            else:
                given = TOOLS[name].model_validate(arguments or {})
        except ValidationError as error:
            return self._reply("error", "bad_input", describe_invalid(error).replace("the case:", "arguments:"))
        reply: ToolReply = getattr(self, f"_{name}")(**given.model_dump(exclude_none=True))
        return reply

    def respond(self, tool_call: Mapping[str, Any] | BaseModel) -> dict[str, Any]:
        """Run a tool call as a provider's SDK gives it, and return the reply in that provider's shape."""
        call = tool_call.model_dump() if isinstance(tool_call, BaseModel) else tool_call
        match call:
            case {"id": call_id, "function": {"name": name, "arguments": arguments}}:
                return {"role": "tool", "tool_call_id": call_id, "content": str(self.call(name, arguments))}
            case {"call_id": call_id, "name": name, "arguments": arguments}:
                return {"type": "function_call_output", "call_id": call_id, "output": str(self.call(name, arguments))}
            case {"id": call_id, "name": name, "input": arguments}:
                reply = self.call(name, arguments)
                failed = reply.status == "error"
                return {"type": "tool_result", "tool_use_id": call_id, "content": str(reply), "is_error": failed}
        raise InputError("Give respond() one OpenAI tool call or function_call item, or one Anthropic tool_use block.")

    def _verify_claim(
        self, claim: str | None = None, proposition: dict[str, Any] | None = None, at: str | None = None
    ) -> ToolReply:
        if bool(claim) == bool(proposition):
            return self._reply("error", "bad_input", "Give either `claim` or `proposition`.")
        checked = {"claim": claim or None, "proposition": proposition}
        result = self._pipeline.check({**checked, "at": at, **self._times})
        # In a conversation about now, "Blair was prime minister in 2003" is still true.
        has_own_time = at or (result.anchor and result.anchor.kind == "explicit_time")
        if not has_own_time:
            result = self._pipeline.check({**dict(self._conversation), **checked})
        periods = result.anchor.intervals if result.anchor else ()
        explanation = " ".join([result.explanation, *result.remarks])
        if last := result.last_known:
            explanation += f" {self._calendar.last_known(last)}"
        reply = self._reply(result.verdict, result.reason, explanation, periods, result.evidence)
        return reply.model_copy(update={"last_known": last})

    def _get_timeline(self, name: str, during: str | None = None) -> ToolReply:
        try:
            terms = self._pipeline.terms(name)
        except InputError:  # its suggestion could be a name that only later facts have
            near = self._search(name).timelines[:_MOST_SUGGESTIONS]
            mend = "The nearest timelines are listed." if near else 'Try a form such as "UK prime minister" or "Apple".'
            reply = self._reply("insufficient", "not_covered", f"Nothing is recorded under that name. {mend}")
            return reply.model_copy(update={"timelines": near})
        periods: list[Interval] = []
        if during:
            try:
                reference = self._period(during)
            except Undecided as undecided:
                return self._reply("error", "bad_input", undecided.finding.explanation.replace("at:", "during:", 1))
            terms = [term for term in terms if any(map(term.validity.possibly_meets, reference.periods))]
            periods = intervals_of(reference)
        if not terms:
            return self._reply("insufficient", "gap", "The capture records nothing for that period.", periods)
        explanation = "The record may be incomplete, and says nothing of the days after a last confirmation."
        facts = [evidence_of(term) for term in terms]
        return self._reply("found", None, " ".join([explanation, *self._calendar.sitting(facts)]), periods, facts)

    def _resolve_time(self, expression: str | None = None) -> ToolReply:
        anchoring = self._pipeline.anchor(self._conversation)
        if not expression:
            return self._time_meant(anchoring)
        if said := [mention for mention in anchoring.mentions if _core(mention.text) == _core(expression)]:
            turns = ", ".join(str(mention.turn) for mention in said)
            periods = [Interval(start=mention.start, end=mention.end) for mention in said]
            return self._reply("found", None, f"As meant when it was said, in turn {turns}.", periods)
        try:
            reference = self._period(expression)
        except Undecided as undecided:
            return self._reply("insufficient", "not_understood", undecided.finding.explanation.removeprefix("at: "))
        return self._reply("found", None, "Relative words count from the question time.", intervals_of(reference))

    def _search(self, query: str) -> ToolReply:
        if not query.strip():
            return self._reply("error", "bad_input", "Give some words in `query`.")
        if not (found := self._pipeline.search(query).timelines):
            return self._reply("insufficient", "not_covered", "No timeline matches; try the subject's name alone.")
        reply = self._reply("found", None, "The best match comes first. Give a title to get_timeline for its facts.")
        return reply.model_copy(update={"timelines": list(map(self._calendar.extent, found))})

    def _period(self, words: str) -> Reference:
        """A date, or a fact such as "when Blair was prime minister". Raises Undecided."""
        try:
            return given_period(words, self._calendar.asked_on)
        except Undecided:
            found = self._pipeline.read(Case(question=words, **self._times)).reference
            if found and found.periods and not found.alternatives and _core(found.text or "") == _core(words):
                return found
            raise

    def _time_meant(self, anchoring: Anchoring) -> ToolReply:
        anchor = anchoring.anchor
        if anchor is None:
            status: Verdict = "error" if anchoring.reason == "lookahead" else "insufficient"
            return self._reply(status, anchoring.reason, anchoring.explanation or "")
        if not anchor.intervals and anchor.kind != "timeless":
            return self._reply("insufficient", "no_reference_time", "The question means now, and no date is set.")
        words = f' It comes from "{anchor.text}".' if anchor.text else ""
        others = [self._calendar.period(period) for other in anchor.alternatives for period in other.intervals]
        doubt = f" It may instead mean: {'; '.join(others)}." if others else ""
        return self._reply("found", None, f"The question's time is {anchor.kind}.{words}{doubt}", anchor.intervals)

    def _reply(
        self,
        status: Verdict | Literal["found"],
        reason: Reason | None,
        explanation: str,
        periods: Sequence[Interval] = (),
        facts: Sequence[Evidence] = (),
    ) -> ToolReply:
        calendar = self._calendar
        if len(facts) > _MOST_FACTS:
            explanation += f" These are the last {_MOST_FACTS} of {len(facts)} facts; name a period to see others."
        return ToolReply(
            status=status,
            reason=reason,
            explanation=explanation,
            today=None if calendar.today is None else iso_day(calendar.today),
            periods=list(dict.fromkeys(map(calendar.period, periods))),
            facts=[calendar.fact(fact) for fact in facts[-_MOST_FACTS:]],
        )


def _core(words: str) -> str:
    return re.sub(r"^(?:in|on|at|during) ", "", " ".join(words.lower().split()))
