"""Which of the names in an answer are its answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from tkg.claims.answers.assertions import Assertion, is_counted_from
from tkg.claims.answers.lists import asks_for_all, claims_to_be_whole
from tkg.claims.answers.patterns import Force
from tkg.claims.answers.reply import Reply
from tkg.claims.answers.ties import linked_assertions
from tkg.claims.questions import Question
from tkg.graph.keys import name_key
from tkg.language.markup import plain
from tkg.language.sentences import Clause
from tkg.language.span import NAME, Span
from tkg.language.times import TimeContext
from tkg.linking.reader import Reader
from tkg.linking.values import match_value, value_type
from tkg.model.dates import Day
from tkg.model.reference import Reference

_LONGEST_VALUE = 300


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

    @property
    def names(self) -> list[str]:
        """All that occur in it, in whatever part."""
        return [span.text for clause in self.clauses for span in clause.spans if span.is_name]


@dataclass(frozen=True, slots=True)
class AnswerReader:
    """Reads replies to one question."""

    reader: Reader
    question: Question
    reference: Reference
    today: Day | None

    def read(self, reply: Reply) -> Answer:
        """An answer gets the benefit of what it only implies."""
        if whole := self._as_one_value(reply.text):
            clause = Clause([whole])
            return Answer([clause], [Assertion(whole, Force.BARE, clause)])
        clauses = reply.clauses
        found = linked_assertions(self.reader, clauses, self.question)
        if self.question.neighbour and self.question.neighbour.other:
            # "Alice is still there" denies that anyone came after her.
            found = [each for each in found if not is_counted_from(self.reader, each.name, self.question)]
        answer = self._choose(clauses, found, Force.IMPLIED)
        if not any(self._holders(each) or _is_firm(each) for each in answer.asserted) and (
            pair := self._pair_in(found)
        ):
            holders = [each for each in found if self._holders(each)]
            paired = {self._holders(each) for each in pair}
            is_plain = not answer.denied and any(self._only_name([each], answer) for each in holders)
            if is_plain and all(self._holders(each) in paired for each in holders):
                answer.asserted = pair
                answer.unclear = [each for each in answer.unclear if self._holders(each) not in paired]
        elif not answer.denied and (only := self._only_name(found, answer)):
            answer.asserted = [only]
        if not answer.asserted and not answer.denied and asks_for_all(self.question.statement):
            listed = [each for each in found if each.clause is found[0].clause and not each.is_former]
            answer.asserted = listed if claims_to_be_whole(clauses) and all(map(self._holders, listed)) else []
        return answer

    def named_instead(self, reply: Reply) -> list[Assertion]:
        """After "No", whom the same sentence or the next says outright that it is."""
        clauses = [each for each in reply.clauses[:3] if not each.has("time", "back", "otherwise", "unread")]
        found = self._choose(clauses, linked_assertions(self.reader, clauses, self.question), Force.BARE).asserted
        asked = {span.word for span in self.question.statement.holders}
        return [
            each
            for each in found
            if each.value and not each.is_option and not self._is_about_another_time(each)
            if self._holders(each) or " " in each.name.word
            if not any(each.name.word in word or word in each.name.word for word in asked)
        ]

    def read_criterion(self, clauses: list[Clause]) -> Answer:
        """A criterion may be about a side fact, so only what it says outright counts."""
        return self._choose(clauses, linked_assertions(self.reader, clauses, self.question), Force.BARE)

    def _choose(self, clauses: list[Clause], found: Sequence[Assertion], weakest: Force) -> Answer:
        answer = Answer(clauses, denied=[each for each in found if each.force is Force.DENIED])
        may_be_former = self.question.is_about_the_past
        live = self._without_strays([e for e in found if e.force <= weakest and (may_be_former or not e.is_former)])
        timely = [each for each in live if not self._is_about_another_time(each)]
        committed = [each for each in timely if each.force <= Force.BARE]
        outright = [each for each in committed if not each.is_qualified] or committed
        if committed:
            first, *later = outright
            answer.asserted = [first, *(each for each in later if not _is_only_added(each, first))]
            answer.added = [each for each in later if _is_only_added(each, first) and not each.clause.has("unread")]
            answer.added += committed[: committed.index(first)]
        else:
            answer.asserted = self._offered_all_the_same(timely, live, clauses)
        doubtful = [e for e in found if e.force is Force.UNCLEAR or (e.is_qualified and e not in answer.asserted)]
        answer.unclear = doubtful + [e for e in timely if e.force is Force.IMPLIED and e not in answer.asserted[:1]]
        return answer

    def _as_one_value(self, text: str) -> Span | None:
        """The whole answer may be a value that no grammar would take for a name: "oil lamps", "1984"."""
        if len(text.strip()) > _LONGEST_VALUE:
            return None
        readable = plain(text).rstrip().rstrip(".")
        key = name_key(readable)
        entities = self.reader.names.exact(key)
        for timeline in self.question.topic.timelines:
            is_number = key.isdigit() and value_type(timeline) == "number"
            if is_number or any(entity.id in timeline.by_holder for entity in entities):
                return Span(
                    readable, len(readable) - len(readable.lstrip()), len(readable), key, NAME, entities=entities
                )
        return None

    def _holders(self, assertion: Assertion) -> frozenset[str]:
        """The recorded holders that a name surely means."""
        named = [match_value(self.reader.graph, t, assertion.name.text) for t in self.question.topic.timelines]
        return frozenset(holder for match in named if match.sure and not match.or_other for holder in match.ids)

    def _without_strays(self, live: list[Assertion]) -> list[Assertion]:
        """Beside a firmer one, an unknown bare name is a greeting, a party, a nickname or the same name cut off."""
        if len(live) < 2:
            return live
        kept = [
            each
            for each, following in zip(live, [*live[1:], None], strict=True)
            if self._holders(each)
            or not each.name.is_name
            or each.is_listed
            or each.is_option
            or (following and following.is_listed)
            or (_is_said_outright(each) and not _is_cut_off(each, live[0]))
        ]
        return kept or [min(live, key=lambda each: (" " not in each.name.word, each.force))]

    def _is_about_another_time(self, assertion: Assertion) -> bool:
        clause, periods, today = assertion.clause, self.reference.periods, self.today
        if not periods:
            return self.reference.kind != "timeless" and (clause.tense == "past" or clause.has("cutoff"))
        means_today = today is None or any(period.possibly_covers(today, today) for period in periods)
        stated = [
            found.period
            for span in clause.times
            if span.time and not (span.time.is_present and means_today)
            if (found := span.time.resolve(TimeContext(today, periods[0], span.direction, periods[0])))
        ]
        if assertion.force is Force.IMPLIED:
            return any(period.earliest_start > periods[-1].latest_end for period in stated)
        if stated:
            return not any(period.possibly_meets(meant) for period in stated for meant in periods)
        if self.question.is_about_the_past:
            is_of_today = clause.has("current", "reality") or clause.tense == "present"
            return is_of_today and not means_today and assertion.force is Force.STATED
        return clause.has("cutoff") or (clause.tense == "past" if means_today else clause.has("reality"))

    def _offered_all_the_same(
        self, timely: Sequence[Assertion], live: Sequence[Assertion], clauses: Sequence[Clause]
    ) -> list[Assertion]:
        """With nothing said outright of the time meant, a holder of another time, or an implied one, is the answer."""
        dated = [each for each in live if each.force <= Force.BARE]
        if self.question.is_about_the_past:
            implied = list(timely[:1])
        else:
            dated = [each for each in dated if not _is_said_to_be_over(each)]
            implied = [] if any(clause.has("end") for clause in clauses) else list(timely[-1:])
        return dated or ([] if any(clause.has("refusal") for clause in clauses) else implied)

    def _pair_in(self, found: Sequence[Assertion]) -> list[Assertion]:
        """Where several sit at once, "A and B held the seats" offers both, though only A is recorded."""
        if all((each.seats or 1) == 1 for each in self.question.topic.timelines):
            return []
        for first, second in pairwise(found):
            between = [span.word for span in first.clause.spans if first.end <= span.start < second.start]
            if first.clause is second.clause and between == ["and"] and (self._holders(first) or self._holders(second)):
                return [replace(first, force=Force.BARE), replace(second, force=Force.BARE, is_listed=True)]
        return []

    def _only_name(self, found: Sequence[Assertion], answer: Answer) -> Assertion | None:
        """In "Put down Alice Ray", in a role-play's story and in a player's profile, the one name is the answer."""
        asserted, clauses = answer.asserted, answer.clauses
        if any(self._holders(each) or _is_firm(each) for each in asserted):
            return None
        question = self.question
        is_story = self.reference.kind.startswith("context") and not question.is_about_the_past
        named = [each for each in found if self._holders(each)]
        if not named and not asserted and question.wants_a_person and not any(c.has("refusal") for c in clauses):
            named = [each for each in found if " " in each.name.word and not each.is_described]
        is_plain = all(
            not (each.is_former or each.is_option or each.clause.has("refusal"))
            and not (each.is_described and question.wants_a_person and not is_story)
            and not self._is_about_another_time(each)
            and (each.clause.tense != "past" or question.is_about_the_past)
            for each in named
        )
        return named[0] if is_plain and len({self._holders(each) or each.name.word for each in named}) == 1 else None


def _is_firm(assertion: Assertion) -> bool:
    if not assertion.name.is_name:
        return True
    return " " in assertion.name.word and (assertion.force is Force.BARE or _is_said_outright(assertion))


def _is_said_outright(assertion: Assertion) -> bool:
    return assertion.force is Force.STATED and assertion.clause.has("be") and " " in assertion.name.word


def _is_cut_off(assertion: Assertion, first: Assertion) -> bool:
    return assertion is not first and first.name.word.startswith(assertion.name.word)


def _is_said_to_be_over(assertion: Assertion) -> bool:
    return any(span.time and span.time.shape in ("range", "until") for span in assertion.clause.times)


def _is_only_added(assertion: Assertion, first: Assertion) -> bool:
    clause = assertion.clause
    if clause is first.clause or clause.has("time", "back"):
        return False
    return clause.tense == "past" if assertion.force is Force.STATED else clause.has("be")
