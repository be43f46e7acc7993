"""A question read again, where its answer has to be worked out."""

from dataclasses import replace
from functools import partial

from tkg.claims.derived.paths import PathTopic
from tkg.claims.derived.questions import derived_question
from tkg.claims.shaped.questions import ShapedQuestion
from tkg.linking.relations import Topic
from tkg.model.finding import Undecided
from tkg.model.proposition import Held
from tkg.model.reference import Reference
from tkg.model.timeline import Term, Timeline
from tkg.pipeline.derived.paths import PathJudge
from tkg.pipeline.reading import Reading
from tkg.verifier import accepted


def with_derived(judge: PathJudge, reading: Reading) -> Reading:
    asked, plain = reading.conversation.question, reading.question
    if asked is None or reading.conversation.asks_several or reading.recalled or isinstance(plain, ShapedQuestion):
        return reading
    try:
        found = derived_question(reading.state, asked, plain, reading.given, partial(_sitting, judge))
    except Undecided as undecided:
        return replace(reading, question=None, problem=undecided.finding)
    if found is None:
        return reading
    question, reference = found
    if isinstance(question.topic, PathTopic):
        question = replace(question, topic=_followed(judge, question.topic, reference))
    return replace(reading, question=question, reference=reference, problem=None)


def _followed(judge: PathJudge, path: PathTopic, reference: Reference) -> PathTopic:
    """With the timelines that it leads to. Where it may lead to several, none of them is surely the one asked for."""
    ends = [route.end for route in judge.routes(path, reference)]
    found = [match for end in ends if isinstance(end, Topic) for match in end.found]
    if len(ends) == 1 and found:
        return replace(path, found=found)
    return replace(path, found=[match._replace(is_lesser=True) for match in found or path.found])


def _sitting(judge: PathJudge, topic: Topic, reference: Reference) -> tuple[Timeline, list[Term]] | None:
    ends = [route.end for route in judge.routes(topic, reference)]
    if len(ends) != 1 or not isinstance(ends[0], Topic) or len(ends[0].found) != 1:
        return None
    timeline = ends[0].timelines[0]
    return timeline, accepted(judge.graph, Held(), timeline, reference, asked_on=judge.asked_on, grace=judge.grace)
