"""Which of the names in an answer are its answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tkg.claims.assertions import Assertion, Force, assertions_in
from tkg.claims.question import Question
from tkg.claims.shapes import shape_of
from tkg.graph.keys import name_key
from tkg.graph.matching import match_value, value_type
from tkg.language.clauses import Clause, Reader, Sentence
from tkg.language.markup import plain
from tkg.language.span import NAME, Span, first_with
from tkg.language.times import TimeContext
from tkg.model.dates import Day
from tkg.model.reference import Reference

_SIDE_CLAUSES = frozenset({"who", "whom", "whose", "which", "where", "because", "while", "whereas"})
_MOST_CLAUSES = 2_000
_LONGEST_CLAUSE = 200


@dataclass(slots=True)
class Answer:
    clauses: list[Clause]
    asserted: list[Assertion] = field(default_factory=list)
    """Empty when the answer commits to nobody."""
    added: list[Assertion] = field(default_factory=list)
    """Said to have held the office too, with no word of when."""
    unclear: list[Assertion] = field(default_factory=list)
    """Named in a way that may or may not be the real answer."""
    denied: list[Assertion] = field(default_factory=list)


def clauses_of(sentences: Sequence[Sentence]) -> list[Clause]:
    clauses = [
        clause
        for sentence in sentences
        if not sentence.has_question_mark or len(sentences) == 1
        for clause in sentence.clauses()
    ]
    return [Clause(clause.spans[:_LONGEST_CLAUSE], clause.opener) for clause in clauses[:_MOST_CLAUSES]]


def read_answer(reader: Reader, text: str, question: Question, reference: Reference, today: Day | None) -> Answer:
    if whole := _as_one_value(reader, text, question):
        clause = Clause([whole])
        return Answer([clause], [Assertion(whole, Force.BARE, clause)])
    return read_clauses(reader, clauses_of(reader.sentences(text)), question, reference, today)


def read_clauses(
    reader: Reader,
    clauses: list[Clause],
    question: Question,
    reference: Reference,
    today: Day | None,
    *,
    is_criterion: bool = False,
) -> Answer:
    """An answer is given the benefit of what it implies. A criterion may be about a side fact, so it is not."""
    answer = Answer(clauses)
    found = list(_assertions(reader, clauses, question))
    answer.denied = [each for each in found if each.force is Force.DENIED]
    is_about_now = question.statement.tense != "past"
    live = [each for each in found if each.force <= Force.IMPLIED and not (each.is_former and is_about_now)]
    live = _without_stray_words(reader, question, [e for e in live if not (is_criterion and e.force is Force.IMPLIED)])
    timely = [each for each in live if not _is_about_another_time(each, question, reference, today)]
    committed = [each for each in timely if each.force <= Force.BARE]
    if committed:
        first, *later = committed
        answer.asserted = [first, *(each for each in later if not _is_only_added(each, first))]
        answer.added = [each for each in later if _is_only_added(each, first) and not each.clause.has("unread")]
    else:
        answer.asserted = _fallback(timely, live, is_about_now, clauses)
    is_open = not any(
        _holders(reader, question, each) or each.force is Force.STATED and each.clause.has("be")
        for each in answer.asserted
    )
    if is_open and not is_criterion and not answer.denied:
        answer.asserted = _only_name(reader, question, reference, found, answer.asserted) or answer.asserted
    chosen = {id(each) for each in answer.asserted}
    answer.unclear = [
        e
        for e in found
        if id(e) not in chosen and (e.force is Force.UNCLEAR or (e in timely and e.force is Force.IMPLIED))
    ]
    return answer


def _as_one_value(reader: Reader, text: str, question: Question) -> Span | None:
    """The whole answer may be a value that no grammar would take for a name: "oil lamps", "1984"."""
    readable = plain(text).strip().rstrip(".")
    key = name_key(readable)
    entities = reader.names.exact(key) if len(readable) < 300 else ()
    ids = {entity.id for entity in entities}
    for timeline in question.topic.timelines:
        is_number = value_type(timeline) == "number" and readable[:1].isdigit() and len(key.split()) == 1
        if is_number or (ids and any(term.holder.id in ids for term in timeline.terms)):
            return Span(readable, 0, len(readable), key, NAME, entities=entities)
    return None


def _assertions(reader: Reader, clauses: Sequence[Clause], question: Question) -> Iterator[Assertion]:
    """Clause by clause, with the ties between clauses taken into account."""
    kept: list[Assertion] = []
    last: list[Assertion] = []
    label: Clause | None = None
    is_correction = False
    is_about_subject = value_type(question.topic.timelines[0]) != "person"  # "a guard who plays for Acme"
    for at, clause in enumerate(clauses):
        following = clauses[at + 1] if at + 1 < len(clauses) else None
        if following and following.opener == ":" and not following.has("be", "aux"):
            label = clause if not _is_named_label(reader, clause, question) else None
            if label:
                continue
        joined = _joined(clause, label, last, clauses[at - 1] if at else None, is_about_subject)
        found = assertions_in(reader, joined, question) if joined else []
        label = None
        is_correction = (is_correction and bool(clause.opener)) or clause.spans[0].has("correction")
        if is_correction and found and found[0].force <= Force.BARE and not clause.has("time"):
            kept = [each for each in kept if each.force is Force.DENIED]
        if found and found[0].force is Force.BARE and kept:
            found = _as_continuation(found, clause, last, kept)
        if (
            found
            and found[0].force <= Force.BARE
            and clause.has("correction")
            and first_with(clause.spans[:1], "correction", "no")
        ):
            kept = [each for each in kept if each.force is Force.DENIED]
        if found and found[-1].force is Force.BARE and following and following.opener in (",", "("):
            found = _with_apposition(reader, found, following, question)
        kept += found
        last = found
    return iter(kept)


def _with_apposition(reader: Reader, found: list[Assertion], following: Clause, question: Question) -> list[Assertion]:
    """ "Alice, the former CEO" and "Alice, the deputy CEO" say what "former CEO Alice" and "deputy CEO Alice" do."""
    letters = shape_of(reader, following.spans, question.topic.timelines).letters
    found[-1].is_former |= letters == "FO"
    is_deputy = any(span.word.startswith(("deputy", "vice", "shadow")) for span in following.spans)
    return found[:-1] if is_deputy and set(letters) == {"X"} and question.statement.tense != "past" else found


def _is_named_label(reader: Reader, clause: Clause, question: Question) -> bool:
    """In "Alice Ray: CEO since 2019" the label is the answer; in "Successor: Alice Ray" it is not."""
    names = [span for span in clause.spans if span.is_name]
    return any(match_value(reader.graph, t, name.text).ids for name in names for t in question.topic.timelines)


def _joined(
    clause: Clause, label: Clause | None, last: Sequence[Assertion], before: Clause | None, is_about_subject: bool
) -> Clause | None:
    """The clause with what it leans on, or None for an aside."""
    if label is not None:
        telling = label.has("role", "predecessor", "successor", "before", "after", "former", "otherwise", "modifier")
        return (
            Clause([*label.spans, *clause.spans], label.opener)
            if telling
            else Clause([*label.times, *clause.spans], label.opener)
        )
    if clause.opener in _SIDE_CLAUSES and (last or clause.opener != "who" or not is_about_subject):
        return None
    if last and first_with(clause.spans[:1], "back") and clause.spans[0].word == "then":
        return None  # "Alice, then Bob"
    if (
        before
        and not last
        and clause.opener
        and not before.has("be", "aux")
        and before.has("before", "after", "predecessor", "successor", "otherwise", "modifier", "former", "role")
    ):
        return Clause([*before.spans, *clause.spans], before.opener)  # "Before her, it was Bob"
    return clause


def _as_continuation(
    found: list[Assertion], clause: Clause, last: Sequence[Assertion], kept: Sequence[Assertion]
) -> list[Assertion]:
    """A bare name after the answer counts only as the next item of a list."""
    if not any(each.force <= Force.BARE and not each.is_former for each in kept) or clause.has("be", "correction"):
        return found
    is_next_item = bool(last) and last[-1].force <= Force.BARE and clause.opener != "("
    if not is_next_item:
        return []
    opens_with = first_with(clause.spans[:1], "and", "or")
    found[0].is_listed = opens_with is not None
    if opens_with and opens_with.has("or"):
        for each in (*last, *found):
            each.is_option = True
    return found


def _without_stray_words(reader: Reader, question: Question, live: list[Assertion]) -> list[Assertion]:
    """Beside a recorded holder, an unknown bare name is a greeting, a party, a nickname or the same name cut off."""

    if len(live) < 2:
        return live
    recorded = [bool(_holders(reader, question, each)) for each in live]
    kept = []
    for at, each in enumerate(live):
        is_in_list = each.is_listed or each.is_option or (at + 1 < len(live) and live[at + 1].is_listed)
        is_firm = each.force is Force.STATED and each.clause.has("be") and " " in each.name.word
        is_cut_off = any(other.name.word.startswith(each.name.word) for other in kept)
        is_stray = not (recorded[at] or is_in_list or is_firm or not each.name.is_name)
        if (
            not is_cut_off
            and not (
                is_stray and (any(recorded) or any(e.force is Force.STATED for e in live if e is not each) or kept)
            )
        ) or (is_cut_off and recorded[at]):
            kept.append(each)
    return kept


def _is_about_another_time(assertion: Assertion, question: Question, reference: Reference, today: Day | None) -> bool:
    clause = assertion.clause
    if not reference.periods:
        return reference.kind != "timeless" and (clause.tense == "past" or clause.has("cutoff"))
    holds_today = today is None or any(period.possibly_covers(today, today) for period in reference.periods)
    dated = False
    for span in clause.times:
        found = (
            span.time.resolve(TimeContext(today, reference.periods[0], span.direction, reference.periods[0]))
            if span.time
            else None
        )
        if span.time and span.time.is_present and holds_today:
            continue
        if found and not any(period.possibly_meets(found.period) for period in reference.periods):
            return (
                assertion.force is not Force.IMPLIED or found.period.earliest_start > reference.periods[-1].latest_end
            )
        dated |= found is not None
    if dated or assertion.force is Force.IMPLIED:
        return False
    if question.statement.tense == "past":
        return (
            not holds_today
            and assertion.force is Force.STATED
            and (clause.has("current", "reality") or clause.tense == "present")
        )
    return (
        clause.has("cutoff") or (clause.tense == "past" and holds_today) or (clause.has("reality") and not holds_today)
    )


def _is_only_added(assertion: Assertion, first: Assertion) -> bool:
    clause = assertion.clause
    is_own_statement = clause is not first.clause and assertion.force is Force.STATED and clause.has("be")
    return is_own_statement and clause.tense == "past" and not clause.has("time", "back")


def _fallback(
    timely: list[Assertion], live: list[Assertion], is_about_now: bool, clauses: Sequence[Clause]
) -> list[Assertion]:
    """With nothing said outright of the time meant, the one name that is offered is the answer all the same."""
    dated = [each for each in live if each.force <= Force.BARE]
    if is_about_now:
        dated = [
            each
            for each in dated
            if not any(span.time and span.time.shape in ("range", "until") for span in each.clause.times)
        ]
    if dated:
        return dated[:1] if len({each.name.word.split()[-1] for each in dated}) == 1 else dated
    refuses = any(clause.has("refusal") for clause in clauses)
    leaves = is_about_now and any(clause.has("end") for clause in clauses)
    return [] if refuses or leaves else timely[-1:] if is_about_now else timely[:1]


def _only_name(
    reader: Reader, question: Question, reference: Reference, found: Sequence[Assertion], asserted: Sequence[Assertion]
) -> list[Assertion]:
    """A reply in a role-play tells a story, and one about a player gives a profile. One recorded name is its answer."""
    is_story = reference.kind.startswith("context") and question.statement.tense != "past"
    if any(each.force is Force.BARE and " " in each.name.word for each in asserted):
        return []
    if (asserted or not is_story) and value_type(question.topic.timelines[0]) == "person":
        return []
    named = [each for each in found if _holders(reader, question, each)]
    is_plain = all(
        not (
            each.is_former
            or each.clause.has("refusal")
            or any(s.time and not s.time.is_present for s in each.clause.spans)
        )
        and (each.clause.tense == "past") == (question.statement.tense == "past")
        for each in named
    )
    return named[:1] if is_plain and len({_holders(reader, question, each) for each in named}) == 1 else []


def _holders(reader: Reader, question: Question, assertion: Assertion) -> frozenset[str]:
    """The recorded holders that a name surely means."""
    named = [match_value(reader.graph, timeline, assertion.name.text) for timeline in question.topic.timelines]
    return frozenset(holder for match in named if match.sure and not match.or_other for holder in match.ids)
