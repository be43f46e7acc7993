"""Judging a proposition that is given as fields."""

from tkg.claims.claim import TIMELESS, TestOn
from tkg.conversation.times import clipped, present
from tkg.linking.reader import Reader
from tkg.linking.triples import link_triple
from tkg.model.case import Triple
from tkg.model.finding import Undecided
from tkg.model.proposition import Held, Test
from tkg.pipeline.judging import Judge, Judgement
from tkg.pipeline.reading import Reading


def judge_triple(reader: Reader, judge: Judge, reading: Reading, triple: Triple) -> Judgement:
    topic, value = link_triple(reader, triple)
    if not topic.found:
        if not reader.names.find(triple.subject) and (near := reader.names.near_miss(triple.subject)):
            raise Undecided("ambiguous_name", f'The capture has no "{triple.subject}", though it has "{near.name}".')
        raise Undecided("not_covered", f"The capture has no timeline for the {triple.relation} of {triple.subject}.")
    if reading.reference is None and reading.problem:
        raise Undecided(reading.problem.reason, reading.problem.explanation)
    frame = reading.state.frame
    reference = reading.reference or (frame.reference if frame and frame.reference.periods else present(judge.asked_on))
    if all(timeline.timeless for timeline in topic.timelines):
        reference = TIMELESS
    test: Test | TestOn = Held(triple.quantifier)
    is_asked = reading.timeline is not None and reading.timeline.key == topic.timelines[0].key
    if reading.test is not None and is_asked and not isinstance(reading.test, Held):
        test = reading.test
    reference = clipped(reference, judge.asked_on)
    return judge.judge(topic, value, test, reference, negated=triple.negated)._replace(reference=reference)
