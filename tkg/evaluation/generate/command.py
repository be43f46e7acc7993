"""`tkg generate`: a seeded, paired benchmark from any capture."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import cycle
from random import Random
from typing import Literal

from tkg.evaluation.batch.record import Summary
from tkg.evaluation.display.page import Figure, Table
from tkg.evaluation.generate.scenes import CATEGORIES, Scene, Stage, messages_of
from tkg.evaluation.generate.shaped_scenes import BY_SHAPE, unrecorded_figures
from tkg.graph.catalogue import relation_named
from tkg.graph.keys import name_key
from tkg.linking.values import value_type
from tkg.model.errors import InputError, TkgError
from tkg.model.fact import DATE_OF_DEATH, NAMED_PERIOD, Entity
from tkg.model.result import Record
from tkg.model.timeline import Timeline
from tkg.pipeline import Pipeline, Verifier, pipeline_of

AnswerKind = Literal["right", "wrong_time", "wrong_value"]

_WRONG_KINDS: tuple[AnswerKind, ...] = ("wrong_time", "wrong_value")
_FEWEST_TIMELINES = 1_000
_ATTEMPTS = 1_000  # in a row, after which the capture is taken to have no more pairs of a kind
_ATTEMPTS_A_TIMELINE = 100
_STRANGERS_TRIED = 20
# These say that words were not read, and nothing about dates or truth.
_WORDING_REASONS = frozenset({"not_understood", "not_factual", "not_covered", "no_answer", "ambiguous_name"})


class GeneratedCase(Record):
    """A case that `grade` reads. Its label comes from the facts of `capture`."""

    id: str
    pair: str
    category: str
    messages: list[dict[str, str]]
    answer: str
    expected: Literal["pass", "fail"]
    answer_kind: AnswerKind
    templated: bool = True
    seed: int
    capture: str


class GenerateSummary(Summary):
    total: int
    pairs: int
    pairs_wanted: int
    by_category: dict[str, dict[str, int]]
    """Pairs, by the kind of their wrong answer."""

    def figures(self) -> list[Figure]:
        return [Figure("pairs", f"{self.pairs:,}"), Figure("rows", f"{self.total:,}", "all templated")]

    def tables(self) -> list[Table]:
        rows = [[name, *(f"{count:,}" for count in kinds.values())] for name, kinds in self.by_category.items()]
        return [Table("Pairs, by kind of wrong answer", ["category", *_WRONG_KINDS], rows)]

    def notes(self) -> list[str]:
        notes = []
        if self.pairs < self.pairs_wanted:
            notes.append(f"The capture gave only {self.pairs:,} distinct pairs of the {self.pairs_wanted:,} wanted.")
        if self.pairs_wanted >= len(CATEGORIES):
            empty = [name for name, kinds in self.by_category.items() if not any(kinds.values())]
            notes += [f"The capture's facts support no {name} question." for name in empty]
        return notes


def generate(pairs: int = 100, *, seed: int = 0, verifier: Verifier | None = None) -> list[GeneratedCase]:
    """Questions in the five categories, each in two rows: one with a right answer and one with a wrong one.

    The same capture and seed give the same rows. A small capture may give fewer than `pairs`.
    """
    return list(Generator(pairs, seed, verifier).cases())


class Generator:
    def __init__(self, pairs: int, seed: int, verifier: Verifier | None) -> None:
        if pairs < 1:
            raise InputError(f"{pairs} pairs cannot be generated; ask for 1 or more.")
        self._wanted, self._seed = pairs, seed
        self._pipeline = pipeline = pipeline_of(verifier)
        self._random = Random(f"tkg:{seed}")  # a bare number would give 7 and -7 the same rows
        places = _sample_places(pipeline, self._random, max(pairs, _FEWEST_TIMELINES))
        cut = pipeline.graph.store.cut
        now = min(cut, pipeline.today.day) if pipeline.today else cut
        self._stage = Stage(self._random, partial(self._any_timeline, places), now)
        self._kinds = {category: list(_WRONG_KINDS) for category in CATEGORIES if places}
        self._made: Counter[tuple[str, AnswerKind]] = Counter()
        self._attempts = min(_ATTEMPTS, _ATTEMPTS_A_TIMELINE * len(places))
        self._asked: set[object] = set()

    def cases(self) -> Iterator[GeneratedCase]:
        """The categories take turns, and those that run out leave their turns to the rest."""
        for category in cycle(CATEGORIES):
            if self._made.total() == self._wanted or not any(self._kinds.values()):
                break
            yield from self._next_pair(category)
        if not self._made:
            raise TkgError("No answer is certainly wrong in this capture; add dated terms, or declare their `seats`.")

    def summary(self) -> GenerateSummary:
        by_category = {name: {str(kind): self._made[name, kind] for kind in _WRONG_KINDS} for name in CATEGORIES}
        made = self._made.total()
        return GenerateSummary(total=2 * made, pairs=made, pairs_wanted=self._wanted, by_category=by_category)

    def _any_timeline(self, places: list[tuple[str, str]]) -> Timeline:
        timeline = self._pipeline.graph.timeline(*self._random.choice(places))
        assert timeline  # the store listed it
        return timeline

    def _next_pair(self, category: str) -> list[GeneratedCase]:
        kinds = self._kinds[category]
        while kinds:
            kind = min(kinds, key=lambda kind: self._made[category, kind])
            for _ in range(self._attempts):
                if (scene := self._scene(category)) and (pair := self._pair(category, scene, kind)):
                    self._made[category, kind] += 1
                    return pair
            kinds.remove(kind)
        return []

    def _scene(self, category: str) -> Scene | None:
        timeline = self._stage.any_timeline()
        make = (CATEGORIES if timeline.shape == "state" else BY_SHAPE[timeline.shape]).get(category)
        return make(self._stage, timeline) if make else None

    def _pair(self, category: str, scene: Scene, kind: AnswerKind) -> list[GeneratedCase]:
        # The day of asking makes a new question only when it is what the question means.
        asked = tuple(scene.turns) if category == "implicit_current" else tuple(turn.text for turn in scene.turns)
        if not scene.right or asked in self._asked:
            return []
        wrong = scene.wrong_time if kind == "wrong_time" else self._strangers(scene)
        if not wrong:
            return []
        self._asked.add(asked)
        pair = f"{category}-{sum(self._made[category, kind] for kind in _WRONG_KINDS) + 1:03}"
        case = partial(
            GeneratedCase,
            pair=pair,
            category=category,
            messages=messages_of(scene),
            seed=self._seed,
            capture=self._pipeline.label,
        )
        cases = [
            case(id=f"{pair}-a", answer=self._random.choice(scene.right).name, expected="pass", answer_kind="right"),
            case(id=f"{pair}-b", answer=self._random.choice(wrong).name, expected="fail", answer_kind=kind),
        ]
        return cases if all(self._is_readable(case, scene.timeline) for case in cases) else []

    def _strangers(self, scene: Scene) -> list[Entity]:
        """Values of the same sort from another timeline, whose names are like none on this one."""
        timeline, relation = scene.timeline, relation_named(scene.timeline.relation)
        if not scene.excludes_strangers or (relation and relation.nested):  # another place may contain the right one
            return []
        if timeline.has_figures:
            return unrecorded_figures(timeline, scene.right[0])
        taken = timeline.once(self._words_of_holders)
        for _ in range(_STRANGERS_TRIED):
            other = self._stage.any_timeline()
            if other.key != timeline.key and (value_type(other), other.shape) == (value_type(timeline), timeline.shape):
                holder = self._random.choice(other.terms).holder
                if holder.id != timeline.subject.id and taken.isdisjoint(self._words(holder)):
                    return [holder]
        return []

    def _words_of_holders(self, timeline: Timeline) -> set[str]:
        return {word for terms in timeline.by_holder.values() for word in self._words(terms[0].holder)}

    def _words(self, entity: Entity) -> set[str]:
        names = self._pipeline.graph.store.names(entity.id) or [entity.name]
        return {word for name in names for word in name_key(name).split()}

    def _is_readable(self, case: GeneratedCase, timeline: Timeline) -> bool:
        """A template filled with an odd or shared name may not say what was meant. Labels never depend on this."""
        result = self._pipeline.check({"messages": case.messages, "answer": case.answer})
        said = result.proposition
        is_same = said is not None and said.subject == timeline.subject.name and said.relation == timeline.relation
        is_framed = result.anchor is not None and result.anchor.kind == case.category
        return is_same and is_framed and result.reason not in _WORDING_REASONS


def _sample_places(pipeline: Pipeline, random: Random, size: int) -> list[tuple[str, str]]:
    """A reservoir sample of the timelines, so that memory does not grow with the capture."""
    sample: list[tuple[str, str]] = []
    timelines = pipeline.graph.store.timelines()
    for seen, place in enumerate(
        (subject.id, name) for subject, name in timelines if name not in (DATE_OF_DEATH, NAMED_PERIOD)
    ):
        if seen < size:
            sample.append(place)
        elif (slot := random.randrange(seen + 1)) < size:
            sample[slot] = place
    return sample
