"""The audit of one benchmark row."""

from typing import Any

from tkg.claims.change import ChangeScore, change_by_words
from tkg.claims.missing import MissingTimeline, missing_by_meaning, missing_by_wording
from tkg.evaluation.audit.current import current_answers, is_refreshable, right_options
from tkg.evaluation.audit.history import History
from tkg.evaluation.audit.inquest import Inquest
from tkg.evaluation.audit.row import AuditRow
from tkg.evaluation.cases.rows import CaseRow
from tkg.evaluation.cases.turns import own_stamp, question_text
from tkg.evaluation.display.captions import one_line
from tkg.evaluation.grade.command import Reader
from tkg.evaluation.rubrics.criteria import right_terms
from tkg.model.case import Case
from tkg.model.dates import day_in_words, iso_day
from tkg.model.instant import Instant
from tkg.model.result import evidence_of
from tkg.pipeline import Pipeline


def audit_row(written: Instant | None, reader: Reader | None, pipeline: Pipeline, row: CaseRow) -> AuditRow:
    def error(problem: str) -> AuditRow:
        question = question_text(row.case or row.labels or Case())
        found = AuditRow(id=row.id, status="error", reason="bad_input", explanation=problem, capture=label)
        if not question:
            return found
        return found.model_copy(update={"question": question, **_change_fields(change_by_words(question, None))})

    label = pipeline.label
    if row.case is None:
        return error(row.problem or "")
    if not row.case.reference:
        return error("The row has no reference answer; name its column with --column reference=NAME.")
    try:
        stated = row.written or own_stamp(row.case)
        written = Instant.read(stated) if stated else written
    except ValueError as fault:
        return error(f"written: {fault}.")
    if written and pipeline.today and written.is_after(pipeline.today):
        late = error(f"The row was written on {day_in_words(written.day)}, after --today; give a later --today.")
        return late.model_copy(update={"reason": "lookahead"})
    return _audited(row, Inquest(pipeline, row.case, written, reader, row.has_aliases))


def _change_fields(change: ChangeScore) -> dict[str, Any]:
    return {"time_sensitive": change.is_likely, "change_score": change.score, "change_basis": change.basis}


def _audited(row: CaseRow, inquest: Inquest) -> AuditRow:
    result, status = inquest.result, inquest.status(inquest.today)
    history, terms = History(inquest, status), right_terms(inquest.as_known, inquest.reading)
    facts = {fact.id: fact for fact in (*result.evidence, *map(evidence_of, terms))}
    if history.stale_since or history.lapses:
        facts |= {term.fact.id: evidence_of(term) for term in history.own_terms}
    has_failed, answers, missing = status in ("stale", "wrong"), current_answers(inquest, terms), _missing(inquest)
    options = right_options(inquest, row.choices) if has_failed and row.choices else None
    by_entry = zip(inquest.entries, inquest.results(inquest.today), strict=True)
    return AuditRow(
        id=row.id,
        status=status,
        reason=result.reason,
        explanation=" ".join([result.explanation, *history.sentences, *_about_options(options)]),
        question=question_text(inquest.question),
        reference=inquest.entries,
        **_change_fields(inquest.change),
        stale_since=history.stale_since.iso if history.stale_since else None,
        current=answers,
        right_options=options,
        refreshable=has_failed and is_refreshable(inquest, answers, options, bool(row.choices and row.choices.keys)),
        last_known=history.last_known,
        last_confirmed=iso_day(inquest.timeline.last_confirmed) if inquest.timeline else None,
        lapses=history.lapses,
        failing=[entry for entry, found in by_entry if found.verdict == "fail"],
        pinned_question=history.pinned_question(),
        missing=one_line(missing.name) if missing else None,
        written=inquest.written.iso if inquest.written else None,
        anchor=result.anchor,
        evidence=list(facts.values()),
        sources=sorted({source for fact in facts.values() for source in fact.sources}),
        linked_by=result.linked_by,
        reader=inquest.reader,
        capture=result.capture,
    )


def _about_options(right: list[str] | None) -> list[str]:
    if not right:
        return [] if right is None else ["No option is right any more."]
    return [f"Option {right[0]} is right." if len(right) == 1 else f"Options {', '.join(right)} are right."]


def _missing(inquest: Inquest) -> MissingTimeline | None:
    statement, reason = inquest.reading.statement, inquest.result.reason
    if not statement or inquest.reading.question or inquest.is_about_the_conversation:
        return None
    if reason == "not_understood" and "literal" not in inquest.pipeline.settings:
        return missing_by_meaning(inquest.as_known.graph, statement)
    return missing_by_wording(statement) if reason == "not_covered" else None
