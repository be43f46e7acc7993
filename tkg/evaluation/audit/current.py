"""What the right answer is today. The facts suggest answers, and each is checked as a model's would be."""

import re
from collections.abc import Iterator, Sequence

from tkg.claims.derived.answers import amounts_suggested
from tkg.evaluation.audit.inquest import Inquest
from tkg.evaluation.cases.choices import Choices
from tkg.evaluation.phrasing import role_of
from tkg.evaluation.rubrics.criteria import holder_names
from tkg.model.dates import PartialDate, civil
from tkg.model.result import Evidence
from tkg.model.timeline import Term

_MOST_TRIED = 12
_YEAR = re.compile(r"\d{4}")
_SEASON = re.compile(r"\d{4}[-–/]\d\d(\d\d)?")
_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")


def current_answers(inquest: Inquest, right_terms: Sequence[Term]) -> list[str]:
    result = inquest.result
    if right_terms or inquest.reader:
        return holder_names(right_terms) or (result.others if result.verdict == "fail" else [])
    offered = list(dict.fromkeys(_suggested(inquest)))
    return [answer for answer in offered if inquest.verdict_on(answer) == "pass"]


def _suggested(inquest: Inquest) -> Iterator[str]:
    question, result = inquest.reading.question, inquest.result
    if question and question.asks == "whether":
        yield from ("Yes", "No")
    elif question and question.asks == "office":
        for timeline, _ in inquest.career:
            yield timeline.subject.name if question.topic.roles else role_of(timeline).removeprefix("the ")
    elif question and question.asks == "amount":
        yield from amounts_suggested(question, inquest.day)
    elif result.verdict == "fail":
        yield from result.others[:_MOST_TRIED]
        facts = result.evidence[-_MOST_TRIED:]
        if any(_YEAR.search(entry) for entry in inquest.entries) or inquest.reading.asks_date_back:
            yield from (date for fact in facts for date in _dates_of(fact, inquest.entries[0]))
        elif inquest.timeline and result.proposition and not inquest.reading.test:
            holder = result.proposition.object
            own = [term for term in inquest.timeline.terms if term.holder.name == holder]
            count = sum(term.validity.earliest_start <= inquest.day for term in own)
            yield from map(str, range(count, -1, -1)[:_MOST_TRIED])  # the question may count only some of them


def _dates_of(fact: Evidence, old: str) -> Iterator[str]:
    """Written as the old answer was."""
    if fact.edition and _SEASON.fullmatch(old):
        yield fact.edition
        return
    for date in (PartialDate.from_iso(edge) for edge in (fact.start, fact.end) if edge):
        if _YEAR.fullmatch(old):
            yield str(civil(date.first)[0])
        else:
            yield date.iso if _ISO_DAY.fullmatch(old) else date.words


def right_options(inquest: Inquest, choices: Choices) -> list[str] | None:
    """The labels of the options that pass today. None if the facts leave it open."""
    options = [option for option in range(len(choices.texts)) if option != choices.catch_all]
    verdicts = {option: inquest.verdict_on(choices.texts[option]) for option in options}
    if set(verdicts.values()) == {"fail"}:
        return [] if choices.catch_all is None else [choices.labels[choices.catch_all]]
    return [choices.labels[option] for option in options if verdicts[option] == "pass"] or None


def is_refreshable(inquest: Inquest, answers: Sequence[str], options: Sequence[str] | None, has_key: bool) -> bool:
    """Whether the question was read by its exact words, and the new answer is a whole and right one."""
    if inquest.reader or inquest.is_about_the_conversation or inquest.result.linked_by == "embedding":
        return False
    if has_key:
        return len(options or ()) == 1
    return bool(answers) and all(inquest.verdict_on(answer) == "pass" for answer in answers[:_MOST_TRIED])
