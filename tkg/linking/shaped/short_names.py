"""Titles called by a part of their name: "Euro 2016" for the Euros, and "won Lorn" for the Lorn Grand Prix."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tkg.linking.reader import Reader
from tkg.linking.shaped.subjects import Subject, subjects_of
from tkg.linking.shaped.words import Word
from tkg.model.timeline import Timeline

_CANDIDATES = 200


def one_of_a_series(reader: Reader, words: Sequence[Word]) -> Iterator[Subject]:
    """A plural name is singular before its year."""
    subjects = subjects_of(reader.graph)
    for word, year in pairwise(words):
        if len(year.word) == 4 and year.word.isdecimal() and year.start == word.end + 1:
            for entity in reader.names.exact(f"{word.word}s"):
                if any(timeline.editions for timeline in subjects.timelines(entity)):
                    yield subjects.carried(entity)._replace(words=[word], is_carried=False)


def by_venue(reader: Reader, words: Sequence[Word]) -> list[Subject]:
    """The one title whose name opens with the name that is won."""
    subjects = subjects_of(reader.graph)
    verb = next((at for at, word in enumerate(words) if word.base == "win"), len(words))
    won = next((word.span for word in words[verb + 1 : verb + 3] if word.word not in ("at", "in")), None)
    if won is None or not won.is_name or not won.word[:1].isalpha():
        return []
    keys = reader.names.store.keys_starting(f"{won.word} ", _CANDIDATES)
    entities = dict.fromkeys(entity for key in keys for entity in reader.names.exact(key))
    titles = [each for each in entities if any(timeline.editions for timeline in subjects.timelines(each))]
    own = [word for word in words if word.span is won]
    return [Subject(titles[0], own)] if len(titles) == 1 else []


def is_of_the_field(reader: Reader, timeline: Timeline, earlier: Sequence[Word]) -> bool:
    """Whether the talk named a title that the same people win, which rules out the venue's other sports."""
    subjects = subjects_of(reader.graph)
    told = (each for subject in subjects.named(earlier) for each in subjects.timelines(subject.entity))
    return any(each.editions and len(each.by_holder.keys() & timeline.by_holder.keys()) > 1 for each in told)
