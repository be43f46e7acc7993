"""Parts of a sentence that give a time by a fact or an event: "when Blair was PM", "under her", "the Kohl era"."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from tkg.graph.countries import other_names
from tkg.language.span import WH, Span, first_with, text_of

PERIOD_LINKS = frozenset({"in", "at", "on", "throughout", "amid", "before", "after", "during", "prior to"})

_LONGEST_EDGE = 4
_ERA_LINKS = frozenset({"in", "about", "on", "throughout", "of", "from", "over"})
_ENDS = frozenset(",;:()—")
_UNITS = frozenset({"day", "week", "month", "year", "decade"})
_VERBS = ("be", "hold", "start", "end", "verb_ed", "aux")


class Setting(NamedTuple):
    side: Literal["during", "before", "after"]
    opener: Span
    spans: list[Span]
    offset: str = ""
    """How long before or after: "two years"."""

    @property
    def text(self) -> str:
        return text_of([self.opener, *self.spans])


def take_settings(spans: Sequence[Span], *, in_talk: bool = False) -> tuple[list[Span], list[Setting]]:
    """The main clause, and the settings cut out of it. In talk, an era is a time wherever it stands."""
    main: list[Span] = []
    settings: list[Setting] = []
    at = 0
    while at < len(spans):
        stop = _period_stop(spans, at) if spans[at].word in PERIOD_LINKS else None
        if stop is None and spans[at].has("during", "before", "after", "link", "about"):
            stop = _setting_stop(spans, at)
        if stop is None and in_talk and at + 1 < len(spans) and (spans[at].word == "the" or spans[at + 1].has("name")):
            stop = _era_stop(spans, at + 1)
        if stop is None:
            main.append(spans[at])
            at += 1
            continue
        opener = spans[at]
        side: Literal["during", "before", "after"] = (
            "before" if opener.has("before") else "after" if opener.has("after") else "during"
        )
        offset = _offset(main) if side != "during" else []
        del main[len(main) - len(offset) :]
        settings.append(Setting(side, opener, list(spans[at + 1 : stop]), text_of(offset)))
        at = stop
        if at + 1 < len(spans) and spans[at].word == "and":
            at += 1 if spans[at + 1].has("during") else 0
    return main, settings


def _offset(before: Sequence[Span]) -> Sequence[Span]:
    """The amount and its unit, which are one span when the amount is in digits."""
    if not before or before[-1].word.split()[-1].removesuffix("s") not in _UNITS:
        return []
    return before[-1:] if before[-1].word[0].isdigit() else before[-2:]


def asks_when(spans: Sequence[Span], at: int) -> bool:
    """Whether "when" is the question word, and does not open a setting."""
    following = spans[at + 1 : at + 3]
    if not following or first_with([s for s in following if not s.has("filler")][:1], "be", "aux", "mark"):
        return True
    has_other_wh = any(span.has(*WH) for span in spans if span is not spans[at])
    return not has_other_wh and first_with(spans[max(at - 2, 0) : at], "ask") is not None


def _setting_stop(spans: Sequence[Span], at: int) -> int | None:
    opener = spans[at]
    if at + 1 == len(spans) or (opener.has("when") and asks_when(spans, at)):
        return None
    if era_stop := _era_stop(spans, at + 1):
        return era_stop if opener.has("during", "before", "after", "about") or opener.word in _ERA_LINKS else None
    if opener.word in ("on", "at") and spans[at + 1].word in ("my", "our"):
        return _clause_stop(spans, at + 1, is_phrase=True)  # "on our wedding day"
    if opener.has("during"):
        first, *rest = [span for span in spans[at + 1 : at + 4] if span.word != "the"] or [opener]
        dates_an_event = spans[at + 1].word == "the" and first_with(rest[:1], "name", "unread", "thing_kind")
        if (first.has("time", "back") and not dates_an_event) or spans[at + 1].has("be"):
            return None
        return _clause_stop(spans, at + 1, is_phrase=opener.word in ("under", "during") or opener.word.endswith(" of"))
    if opener.has("before", "after"):
        stop = _clause_stop(spans, at + 1, is_phrase=False)
        inner = spans[at + 1 : stop]
        has_verb = (
            len(inner) > 1 and inner[0].has("name", "he", "i") and inner[1].has(*_VERBS) and inner[1].word != "as"
        )
        return stop if has_verb else None
    return None


def _period_stop(spans: Sequence[Span], at: int) -> int | None:
    """ "In the Cold War", "at the end of the Cold War"."""
    for stop, span in enumerate(spans[at + 1 : at + 2 + _LONGEST_EDGE], at + 2):
        if span.is_name or span.time or span.word in PERIOD_LINKS:
            return stop if any(entity.kind == "period" for entity in span.entities) else None
    return None


def _era_stop(spans: Sequence[Span], at: int) -> int | None:
    """ "the Thatcher years", "his presidency", "Blair's time as prime minister of the UK"."""
    at += spans[at].word == "the"
    at += at + 1 < len(spans) and spans[at].has("role") and spans[at + 1].is_name
    if at >= len(spans) or not spans[at].has("name", "his", "surname") or spans[at].word in other_names().same:
        return None
    at += 1
    while at < len(spans) and (spans[at].has("possessive", "ordinal") or spans[at].word == "-"):
        at += 1
    if at == len(spans) or not spans[at].has("era"):
        return None
    if at + 1 < len(spans) and spans[at + 1].word in ("as", "at", "of"):
        return _clause_stop(spans, at + 2, is_phrase=True)
    return at + 1


def _clause_stop(spans: Sequence[Span], start: int, *, is_phrase: bool) -> int:
    for at in range(start + 1, len(spans)):
        span = spans[at]
        starts_clause = span.has("i") and spans[at - 1].word == "and"
        if (
            starts_clause
            or span.word in _ENDS
            or span.has(*WH, "during", "ask")
            or (is_phrase and span.has("be") and span.word != "as")
        ):
            return at - (spans[at - 1].word == "and")
    return len(spans)
