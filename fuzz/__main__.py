"""Usage: python -m fuzz TARGET [libFuzzer's options, such as -max_total_time=300]"""

import random
import re
import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["tkg"]):
    import tkg
    from fuzz.seeds import SEEDS
    from fuzz.targets import TARGETS

    for name in tkg.__all__:  # tkg imports lazily, and what is imported later is not instrumented
        getattr(tkg, name)

_PIECE = re.compile(rb"[\w-]+|.", re.DOTALL)
_EDGES = b"0 00 1 9999 10000 99999999999999999999 -1 1e999 null true [] {} \\ud800 \\u0000 \xc2\xb2 \xd9\xa3".split()
_WORD_LISTS = {"times": ("times", "holidays"), "verify": ("times", "cues", "tense")}


def _mutator(target: str):
    """Changing bytes seldom makes a word, so half the changes move whole words."""
    lists = Path(tkg.__file__).parent / "language" / "words"
    seeded = _PIECE.findall(b" ".join(SEEDS[target]))
    listed = [
        word for name in _WORD_LISTS.get(target, ()) for word in _PIECE.findall((lists / f"{name}.toml").read_bytes())
    ]
    pools = [pool for pool in (_EDGES, seeded, [b" %b " % word for word in listed if len(word) > 1]) if pool]

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        chance = random.Random(seed)
        if chance.random() < 0.5:
            return atheris.Mutate(data, most)
        pieces = _PIECE.findall(data)
        at = chance.randint(0, len(pieces))
        pieces[at : at + chance.choice((0, 1, 1, 3))] = [chance.choice(chance.choice(pools))]
        return b"".join(pieces)[:most]

    return mutate


def main() -> None:
    if len(sys.argv) < 2 or sys.argv[1] not in TARGETS:
        sys.exit(f"{__doc__}\nThe targets are {', '.join(TARGETS)}.")
    program, target, *options = sys.argv
    folder = Path(".fuzz", target)
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(SEEDS[target]):
        (folder / "corpus" / f"seed-{number}").write_bytes(seed)
    replays = any(not option.startswith("-") for option in options)
    defaults = ["-max_total_time=180", "-timeout=20", f"-artifact_prefix={folder}/"]
    arguments = [program, *defaults, *options, *([] if replays else [str(folder / "corpus")])]
    atheris.Setup(arguments, lambda data: TARGETS[target](data, folder), custom_mutator=_mutator(target))
    atheris.Fuzz()


main()
