"""The turns of narrative prose, put as plain statements: "After her came Ada Ray", "until his death in 1964"."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tkg.claims.claim import Refutable
from tkg.claims.passages.chunks import is_adverb, is_dated
from tkg.claims.passages.memory import Memory
from tkg.graph.catalogue import relation_named
from tkg.graph.countries import other_names
from tkg.language.grammar import is_operator
from tkg.language.lexicon import plain_words
from tkg.language.order import ORDER_CUES
from tkg.language.span import KINDS, Span, first_with
from tkg.linking.entities import is_country

Word = Span | str | list[str]
"""A list has the ways to say one word, the likeliest first."""

_DESCRIBING = ("unread", "role", "former", "modifier", "his", "possessive", "current", "acting", *KINDS)
_STAYING = ("has", "' s", "had", "been", "stay", "remain")
_APPOINTING = frozenset({"named", "chose", "chosen", "picked", "selected", "promoted", "hired", "made"})
_BEFORE_AN_OBJECT = ("succeed", "precede", "come", "before", "after")


class Plain(NamedTuple):
    words: list[Word]
    refutable: Refutable = Refutable.ALWAYS
    """Never, if it says more than the text did, since its failing then shows nothing."""
    left_out: Sequence[Span] = ()
    """Words that state something more, which is not checked."""


def plainly(
    subject: Sequence[Span], verb: str, rest: Sequence[Span], is_person: Callable[[Span], bool], memory: Memory
) -> Plain:
    subject, rest = _name_alone(subject, is_person), _without_descriptions(rest, is_person)
    if not rest:
        return Plain([*subject, verb])
    for rule in _RULES:
        if plain := rule(subject, rest):
            return plain
    if plain := _under_someone(subject, rest, is_person):
        return plain
    if memory.holder and _follows_nobody(rest):
        return Plain([*subject, "succeeded", memory.holder.name, *(each for each in rest[1:] if each.word != "next")])
    if len(rest) > 1 and rest[0].word == "had" and rest[1].has("start", "end") and not _has_word(rest, "by"):
        rest = rest[1:]
    if [each.word for each in rest[:2]] == ["' s", "had"]:
        rest = rest[1:]
        return Plain([*subject, "has", *rest])
    if (
        rest[1:]
        and is_dated(rest)
        and all(each.has("time", "filler") or each.word.startswith(_STAYING) for each in rest)
    ):
        return Plain([*subject, *rest, "in office"])  # "She has been since 2020"
    return Plain([*subject, verb, *_with_the_office(rest, memory)])


def _inverted(subject: list[Span], rest: list[Span]) -> Plain | None:
    if len(subject) == 2 and subject[0].has("before", "after") and rest[0].has("come"):
        return Plain([*rest[1:], f"came directly {subject[0].word.split()[-1]}", subject[1]])
    return None


def _passed_on(subject: list[Span], rest: list[Span]) -> Plain | None:
    """ "The presidency passed from Bob to Ada"."""
    words = [each.word for each in rest[:5]]
    if words[0] not in ("passed", "passes", "went") or not first_with(subject, "role", "post"):
        return None
    office = subject[3:] if len(subject) > 3 and subject[1].has("post") and subject[2].word == "of" else subject
    if words[1:4:2] == ["from", "to"] and len(rest) > 4:
        return Plain([rest[4], "succeeded", rest[2], "in", *office, *rest[5:]])
    return Plain([rest[2], "took up", *office, *rest[3:]]) if words[1:2] == ["to"] and len(rest) > 2 else None


def _displaced(subject: list[Span], rest: list[Span]) -> Plain | None:
    """Whoever ousts a holder, or takes power from one, is most often the next."""
    if len(rest) > 1 and rest[1].has("name", "he") and rest[0].word.startswith(("oust", "depos", "overthr", "toppl")):
        return Plain([*subject, "succeeded", *rest[1:]], refutable=Refutable.NEVER)
    if len(rest) > 2 and rest[0].has("end") and rest[1].word == "to" and rest[2].has("name", "he"):
        return Plain([*subject, "was succeeded by", *rest[2:]], refutable=Refutable.NEVER)
    return None


def _gained(subject: list[Span], rest: list[Span]) -> Plain | None:
    """ "Won the presidency", "rose to the top job", "was named CEO"."""
    words = [each.word for each in rest[:3]]
    if words[:2] == ["won", "the"] and first_with(rest[2:3], "era"):
        return Plain([*subject, "was elected to", *rest[1:]])
    if words[0] in ("returned", "rose") and words[1:] == ["to", "the"] and first_with(rest[3:4], "era", "post"):
        return Plain([*subject, "took up", *rest[2:]])
    if (
        words[0] in ("took", "gained", "regained", "reclaimed")
        and words[1:2] == ["the"]
        and first_with(rest[2:3], "role", "post")
    ):
        return Plain([*subject, "took up", *rest[1:]])
    if rest[0].has("start", "end") and first_with(rest[1:2], "his") and first_with(rest[2:3], "era"):
        return Plain([*subject, rest[0], "the", *rest[2:]])  # "began his papacy"
    if (
        words[:2] == ["entered", "the"]
        and first_with(rest[2:3], "name")
        and [each.word for each in rest[3:4]] == ["as"]
    ):
        return Plain([*subject, "took office", *rest[3:]], refutable=Refutable.NEVER)
    if rest[0].has("be") and words[1:2] in (["named"], ["made"], ["chosen"]) and first_with(rest[2:6], "role"):
        return Plain([*subject, rest[0], "appointed", *rest[2:]])
    return None


def _first_of_a_kind(subject: list[Span], rest: list[Span]) -> Plain | None:
    """Of "became the first black president in 1994", when it happened can be checked."""
    at = next((at for at, each in enumerate(rest) if each.ordinal), len(rest))
    title = next((ahead for ahead in range(at + 2, min(at + 4, len(rest))) if rest[ahead].has("role")), None)
    if (
        title is None
        or not is_dated(rest)
        or not all(each.has("unread", "person_kind") for each in rest[at + 1 : title])
    ):
        return None
    return Plain([*subject, *rest[:at], *rest[title:]], refutable=Refutable.NEVER, left_out=rest[at:title])


def _first_to_do(subject: list[Span], rest: list[Span]) -> Plain | None:
    """ "The first woman to lead it" was not the first to."""
    at = next((at for at, each in enumerate(rest) if each.ordinal), len(rest))
    to = next((ahead for ahead in range(at + 2, min(at + 6, len(rest) - 1)) if rest[ahead].word == "to"), None)
    if to is None or not rest[to + 1].has("verb", "hold", "be"):
        return None
    words = [*subject, "did", *rest[to + 1 :]] if is_dated(rest) else [*subject, *rest]
    return Plain([*words], refutable=Refutable.NEVER, left_out=rest[at:to])


def _lasted(subject: list[Span], rest: list[Span]) -> Plain | None:
    is_length = rest[0].word in ("lasted", "ran", "stretched") and first_with(rest[1:2], "time")
    return Plain([*subject, "was", *rest[1:]]) if is_length and first_with(subject, "era") else None


def _in_other_words(subject: list[Span], rest: list[Span]) -> Plain | None:
    words = [each.word for each in rest[:5]]
    if words[0] == "took" and first_with(rest[1:2], "his") and words[2:3] == ["place"]:
        return Plain([*subject, "succeeded", rest[1], *rest[3:]])
    if words[0] in ("took over", "took charge", "took the helm") and words[1:2] == ["at"]:
        return Plain([*subject, "became head of", *rest[2:]], Refutable.BY_TIME)
    if words[0] == "spent" and words[3:4] == ["as"] and words[2] in ("years", "months") and not is_dated(rest):
        return Plain([*subject, "served", *rest[3:], "for", *rest[1:3]], Refutable.NEVER)
    at = next((at for at, each in enumerate(rest) if each.word in ("favour", "favor")), 0)
    if at and rest[0].has("end") and is_dated(rest[:at]):
        return Plain([*subject, *rest[: at - 1]], left_out=rest[at - 1 :])
    if words[:4] == ["came", "to", "an", "end"]:
        return Plain([*subject, "ended", *rest[4:]])
    if words[:2] == ["had", "been"] and first_with(rest[2:3], "roughly") and not _has_word(rest, "by"):
        return Plain([*subject, "was", *rest[2:]])
    if words[:4] == ["would", "go", "on", "to"]:
        return Plain([*subject, "did", *rest[4:]])
    return None


def _appointed(subject: list[Span], rest: list[Span]) -> Plain | None:
    """ "Acme named Ada its CEO", "Ada was promoted to CEO", "Ada was chosen as his successor"."""
    words = [each.word.partition(" ")[0] for each in rest[:3]]
    if rest[0].has("be") and words[1:] and words[1] in _APPOINTING and words[2:] in (["as"], ["to"]):
        is_an_office = first_with(rest[3:7], "role", "successor") and not first_with(rest[3:4], "verb", "be", "succeed")
        if is_an_office:
            verb = "was" if first_with(rest[3:6], "successor") else "was appointed"
            return Plain([*subject, verb, *rest[3:]], Refutable.NEVER if verb == "was" else Refutable.ALWAYS)
    if words[0] not in _APPOINTING or len(rest) < 3 or not rest[1].is_name or not is_dated(rest):
        return None
    office = [each for each in rest[2:] if each.word not in ("as", "its", "new", "their")]
    if len(subject) == 1 and subject[0].is_name and subject[0].entities and first_with(office[:1], "role"):
        return Plain([rest[1], "was appointed", office[0], "of", subject[0], *office[1:]], Refutable.BY_TIME)
    return None


def _first_term(subject: list[Span], rest: list[Span]) -> Plain | None:
    """ "Began her first term in 2001", "her first term began in 2001"."""
    if not (rest[0].has("start") and is_dated(rest)):
        return None
    if [each.word for each in rest[2:4]] == ["first", "term"] and rest[1].has("his"):
        return Plain([*subject, "first took office", *rest[4:]], Refutable.BY_TIME)
    if [each.word for each in subject[-2:]] == ["first", "term"]:
        return Plain([*subject[:-2], subject[-1], *rest], Refutable.BY_TIME)
    return None


def _put_out_or_back(subject: list[Span], rest: list[Span]) -> Plain | None:
    """ "Was removed from office in 2016", "returned in 2013"."""
    if not is_dated(rest):
        return None
    at = next(at for at, each in enumerate(rest) if each.time)
    at -= rest[at - 1].has("link")
    words = " ".join(each.word for each in rest[:at]).split()
    if words == ["returned"]:
        return Plain([*subject, "took office", *rest[at:]], Refutable.NEVER)
    is_put_out = words[:1] == ["was"] and words[1:2] in (["removed"], ["forced"], ["driven"], ["voted"])
    if is_put_out and words[-1] in ("office", "power") and set(words[2:-1]) <= {"from", "out", "of"}:
        return Plain([*subject, "left office", *rest[at:]], Refutable.NEVER if "voted" in words else Refutable.BY_TIME)
    return None


_RULES = (
    _inverted,
    _passed_on,
    _displaced,
    _first_term,
    _appointed,
    _gained,
    _first_of_a_kind,
    _first_to_do,
    _lasted,
    _put_out_or_back,
    _in_other_words,
)


def _with_the_office(rest: list[Span], memory: Memory) -> list[Word]:
    """ "Left the White House" leaves the office that is in it."""
    at = 1 + (len(rest) > 2 and rest[1].word == "the")
    place = " ".join(each.word for each in rest[1 : at + 1])
    if rest[0].has("start", "end") and rest[at:] and rest[at].is_name and memory.reader.wordings(f"in {place}")[1:]:
        return [rest[0], f"office in {place}", *rest[at + 1 :]]
    return _until_a_date(rest)


def _under_someone(subject: list[Span], rest: list[Span], is_person: Callable[[Span], bool]) -> Plain | None:
    """ "Was her foreign minister" is "was foreign minister under her"."""
    at = next((at for at, each in enumerate(rest[:4]) if each.has("his") or is_person(each)), 0)
    if not at or not rest[at - 1].has("be", "hold", "start"):
        return None
    title = at + 1 + (rest[at].is_name and first_with(rest[at + 1 : at + 2], "possessive") is not None)
    if title == len(rest) or (rest[at].is_name and title == at + 1):
        return None
    relations = [relation_named(wording.relation) for wording in rest[title].wordings]
    if not any(each and each.is_office and each.about != "person" for each in relations):
        return None
    if is_dated(rest):
        return Plain([*subject, *rest[:at], *rest[title:]], Refutable.BY_TIME, left_out=rest[at : title + 1])
    return Plain([*subject, *rest[:at], *rest[title:], "under", rest[at]], Refutable.BY_TIME)


def _follows_nobody(rest: Sequence[Span]) -> bool:
    is_succession = rest[0].has("succeed") or rest[0].word in ("came next", "was next")
    return is_succession and all(each.has("time", "link") or each.word == "next" for each in rest[1:])


def _until_a_date(rest: list[Span]) -> list[Word]:
    for at, span in enumerate(rest[:-4]):
        if span.word == "until" and rest[at + 1].has("his") and rest[at + 3].has("link") and rest[at + 4].time:
            return [*rest[: at + 1], *rest[at + 4 :]]
    return list(rest)


def _has_word(spans: Sequence[Span], word: str) -> bool:
    return any(span.word.partition(" ")[0] == word for span in spans)


def _name_alone(subject: Sequence[Span], is_person: Callable[[Span], bool]) -> list[Span]:
    """ "Her elder son Ada Ray" and "Ada Ray of Peru" are Ada Ray."""
    kept = [span for span in subject if not is_adverb(span)]
    if len(kept) > 2 and kept[-1].word == "then" and is_person(kept[-2]):
        return [*_name_alone(kept[:-1], is_person), kept[-1]]
    if (
        len(kept) > 2
        and kept[-1].has("era")
        and kept[-2].has("unread")
        and kept[-3].has("possessive", "his")
        and not is_operator(kept[-2])
    ):
        del kept[-2]  # "her long tenure"
    if len(kept) > 4 and kept[-1].has("era") and [each.word for each in kept[-3:-1]] == ["-", "year"]:
        del kept[-4:-1]  # "her five-year term"
    if len(kept) > 2 and is_person(kept[-3]) and kept[-2].word == "of" and is_country(kept[-1].text):
        del kept[-2:]
    return kept[-1:] if kept and is_person(kept[-1]) and _description_start(kept, len(kept) - 1) == 0 else kept


def _without_descriptions(rest: Sequence[Span], is_person: Callable[[Span], bool]) -> list[Span]:
    kept = [span for span in rest if not is_adverb(span) or span.has("immediately") or span.word == "went on to"]
    for name in [span for span in kept if span.is_name and is_person(span)][::-1]:
        if name in kept:
            at = kept.index(name)
            start = _description_start(kept, at)
            if start and (kept[start - 1].has(*_BEFORE_AN_OBJECT) or kept[start - 1].word == "by"):
                del kept[start:at]
    return kept


def _description_start(spans: Sequence[Span], name_at: int) -> int:
    at = name_at
    while at and _describes(spans[at - 1], spans[at]):
        at -= 1
    return at


def _describes(span: Span, following: Span) -> bool:
    if span.has("predecessor", "successor"):
        return True
    if span.has(*ORDER_CUES) or span.word in plain_words("weakening"):
        return False
    if span.is_name:
        return span.word in other_names().demonyms or following.has("possessive", "role", *KINDS)
    return (span.has(*_DESCRIBING) and not span.has("verb_ed", "not")) or span.word in ("the", "a", "an", "-", "then")
