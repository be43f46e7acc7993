"""What people write in an office's holder cell besides a name: that nobody held it, or that the holder stood in."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple

from tkg.graph.catalogue import relation_named
from tkg.model.fact import MANY

HOLDER_COLUMNS = frozenset({"holder", "officeholder", "office_holder", "incumbent"})

_VACANT = frozenset(
    {"vacant", "vacancy", "unfilled", "none", "nobody", "no one", "no-one", "no holder", "sede vacante", "interregnum"}
    | {"abolished", "-", "--", "---", "–", "—"}
)
_NOT_KNOWN = frozenset({"unknown", "not known", "n/a", "tba", "tbc", "tbd", "?", "??", "???"})
_STAND_INS = ("acting", "interim", "caretaker", "pro tem", "pro tempore", "a.i.")
# A cell with a note is one of these, or begins or ends so. Testing that is much quicker than `read_holder`.
WHOLE_NOTES = _VACANT | _NOT_KNOWN
NOTE_BEGINNINGS = ("(", "[", *_STAND_INS)
NOTE_ENDINGS = (")", "]", "vacant", "abolished", *_STAND_INS)

_STAND_IN = r"(?:acting|(?:ad )?interim|caretaker|pro tem(?:pore)?|a\.i\.)(?!\w)"
_ASIDE = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")
_SAYS_STAND_IN = re.compile(rf"\b{_STAND_IN}", re.IGNORECASE)
_BESIDE_NAME = re.compile(rf"^{_STAND_IN} ?[:,–—-] ?|(?:,| [-–—]) ?{_STAND_IN}$", re.IGNORECASE)
_PLACE = re.compile(r"^(?:office|post|position|seat) ")


class Holder(NamedTuple):
    name: str
    state: Literal["full", "acting", "vacant", "not known"]


@lru_cache(4096)
def is_office(relation: str) -> bool:
    """Whether the catalogue says that a person holds it. Elsewhere "None" and "5p (interim)" are values."""
    known = relation_named(relation)
    return bool(known and known.value == "person" and not (known.about or known.timeless or known.seats == MANY))


def read_holder(text: str) -> Holder:
    spaced = " ".join(text.split())
    name = _ASIDE.sub(lambda aside: "" if _SAYS_STAND_IN.search(aside[1]) else aside[0], spaced)
    name = _BESIDE_NAME.sub("", name).strip()
    is_acting = name != spaced
    word = _PLACE.sub("", (_ASIDE.sub("", name) or name.strip("()[]")).strip().lower())
    if word in WHOLE_NOTES or not word or _SAYS_STAND_IN.fullmatch(word):
        return Holder(text, "vacant" if word in _VACANT and not is_acting else "not known")
    return Holder(name, "acting") if is_acting else Holder(text, "full")
