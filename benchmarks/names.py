"""Finding a name that was written with one slip."""

from collections.abc import Callable, Iterator
from itertools import islice
from random import Random

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from benchmarks.measuring import Line, faster, medians, seconds_each, shares, short
from benchmarks.terms import person
from benchmarks.workspace import Workspace, write_csv
from tkg.capture.opening import open_capture
from tkg.graph.keys import name_key
from tkg.linking.entities import Names

_ALIASES_EACH = 4
_QUERIES = 240


def _rows(aliases: int) -> Iterator[tuple[str, str, str]]:
    random = Random(0)
    for number in range(aliases // _ALIASES_EACH):
        name, *others = (person(random) for _ in range(_ALIASES_EACH))
        yield f"p{number}", name, "|".join(others)


def _with_a_slip(key: str, random: Random) -> str:
    at = random.randrange(len(key) - 1)
    slips = (key[at + 1], f"q{key[at + 1]}", key[at + 1] + key[at], f"x{key[at : at + 2]}")
    return name_key(key[:at] + random.choice(slips) + key[at + 2 :])


def _beside_a_scan(space: Workspace, name: str, names: Names) -> Line:
    keys, random = list(names.store.keys_starting("", space.large)), Random(1)
    long_enough = (key for key in random.sample(keys, len(keys)) if len(key) > 8)
    slips = (_with_a_slip(key, random) for key in long_enough)

    def scan(text: str) -> object:
        return extractOne(name_key(text), keys, scorer=OSA.distance, score_cutoff=1)

    # A slip beside a space can vanish, or become two.
    unknown = (slip for slip in slips if not names.store.named(slip) and scan(slip))
    rounds = shares(list(islice(unknown, _QUERIES)), space.rounds + 1)

    def contestant(find: Callable[[str], object]) -> Callable[[int], float]:
        return lambda number: seconds_each(find, rounds[number])

    ours, theirs = medians(space.rounds, contestant(names.near_miss), contestant(scan))
    found = [names.near_miss(slip) is not None for own in rounds for slip in own]
    work = f"A near miss, {name} ({sum(found) / len(found):.0%} found)"
    return faster(work, ours, "a full rapidfuzz scan", theirs, 20)


def near_misses(space: Workspace) -> list[Line]:
    size = short(space.medium)
    table = space.kept(
        f"names-{size}.csv", lambda path: write_csv(path, ("id", "name", "aliases"), _rows(space.medium))
    )
    captures = {f"{size} aliases": space.capture(table, space.seeded_table(100))}
    if space.real:
        captures["real names"] = space.capture(space.real_table())
    return [_beside_a_scan(space, name, Names(open_capture(folder).store)) for name, folder in captures.items()]
