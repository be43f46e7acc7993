"""Names that the capture does not have as written: runs of capitalised words, and quantities."""

from collections.abc import Sequence

from tkg.graph.countries import other_names
from tkg.graph.keys import name_key
from tkg.graph.name_words import GENERATIONS, GENERIC, HONORIFICS, LEGAL_FORMS, PARTICLES
from tkg.language.gazetteer import Gazetteer
from tkg.language.span import KINDS, NAME, Span

_POSSESSIVE = frozenset({"possessive"})
_JOINING = PARTICLES - {"of", "the", "and", "for", "at", "in", "s", "do", "y", "e"}
_ABBREVIATED = frozenset({"mr", "mrs", "ms", "dr", "prof", "st", "rt", "hon", "gen", "sen", "gov", "mt", "jr", "sr"})
# Capitalised, these are far more often part of a name than a word of the sentence.
_ALSO_NAMES = frozenset({"king", "pope", "prince", "sultan", "head", "post"})
_SENTENCE_ENDS = frozenset(".!?\n:")
_IN_A_QUANTITY = frozenset("/%.,")
_LONGEST_UNIT = 3


def join_names(spans: list[Span], names: Gazetteer) -> list[Span]:
    """Join the pieces of each name, so that "Northern Ireland" is never read as Ireland."""
    joined: list[Span] = []
    at = 0
    while at < len(spans):
        span = spans[at]
        stop = at + 1
        if "name" in span.cues or "unread" in span.cues or span.word in ("$", "€", "£") or _opens_name(spans, at):
            stop = _quantity_stop(spans, at) or _lower_case_owner_stop(spans, at) or _run_stop(spans, at)
            if stop > at + 1 or (stop > at and not span.is_name):
                span = _name_of(spans[at:stop], names)
            if not span.entities and "mark" not in span.cues and (found := _without_apostrophe(span, names)):
                joined += found
                at = max(stop, at + 1)
                continue
            if stop == at:
                span = _as_surname(span, names)
        joined.append(span)
        at = max(stop, at + 1)
    return joined


def _is_capitalised(span: Span) -> bool:
    return span.source[span.start].isupper()


def _starts_sentence(spans: Sequence[Span], at: int) -> bool:
    return at == 0 or spans[at - 1].word in _SENTENCE_ENDS


def _is_part(span: Span) -> bool:
    return span.is_name or ("unread" in span.cues and _is_capitalised(span))


def _opens_name(spans: Sequence[Span], at: int) -> bool:
    """ "New Caledonia", "Bank of England", "Will Smith": a known word, capitalised, that leads into a name."""
    span = spans[at]
    if span.word in _JOINING and span.has("unread"):  # "de Gaulle", "von der Leyen"
        surname = next((each for each in spans[at + 1 : at + 3] if each.word not in _JOINING), None)
        return surname is not None and _is_part(surname)
    if not _is_capitalised(span) or at + 1 == len(spans) or " " in span.word:
        return False
    following = spans[at + 1]
    if span.word in GENERIC or span.has(*KINDS):
        return _is_part(following) or (following.word == "of" and not _starts_sentence(spans, at))
    return span.word in ("will", "a") and ((_is_part(following) and not following.entities) or following.word == ".")


def _run_stop(spans: Sequence[Span], at: int) -> int:
    """Where the name that starts here ends; `at` when none starts."""
    if not (_is_part(spans[at]) or _opens_name(spans, at)):
        return at
    stop = at + 1
    while (further := _next_part(spans, at, stop)) is not None:
        stop = further + 1
    return stop


def _next_part(spans: Sequence[Span], first: int, at: int) -> int | None:
    if at == len(spans):
        return None
    last, span = spans[at - 1], spans[at]
    if at == first + 1 and last.word in _JOINING and _is_part(span):
        return at
    following = spans[at + 1] if at + 1 < len(spans) else None
    if _continues(spans, first, last, span):
        return at
    if following is None:
        return None
    touches = last.end == span.start and span.end == following.start
    if span.word in ("-", "'", "&") and touches and following.word.isalnum() and not following.has("role", "era"):
        return at + 1
    if span.word == "." and (len(last.word) == 1 or last.word in _ABBREVIATED) and not last.entities:
        return at + 1 if _is_part(following) or (len(following.word) == 1 and following.text.isupper()) else None
    leads_to_of = span.word == "of" and (last.word in GENERIC or last.has(*KINDS))
    if span.word in _JOINING or leads_to_of:
        for ahead in range(at + 1, min(at + 4, len(spans))):
            if _is_part(spans[ahead]):
                return ahead
            if spans[ahead].word not in (*_JOINING, "-", "'", "the"):
                break
    return None


def _continues(spans: Sequence[Span], first: int, last: Span, span: Span) -> bool:
    if not _is_capitalised(span) or span.time:
        return False
    if last.word in other_names().demonyms and (span.is_name or "unread" not in span.cues):
        return False  # "German Federal Office": the first word only describes the second
    if span.is_name:
        if last.is_name:
            return not (last.entities and span.entities)
        # A sentence's first word is capitalised whatever it is.
        opens_sentence = last is spans[first] and _starts_sentence(spans, first)
        return not (opens_sentence and " " in span.word and last.word not in HONORIFICS)
    if "unread" in span.cues or span.word in LEGAL_FORMS or span.word in GENERATIONS:
        return True
    if last.is_name and last.entities:
        return span.has(*KINDS) and not span.has("role") and last.word not in other_names().same
    is_plain_word = (
        " " not in span.word and not span.has("role", "modifier") and last.has("unread") and span.word != "i"
    )
    return (span.word in _ALSO_NAMES and not last.is_name) or span.has(*KINDS) or len(span.word) == 1 or is_plain_word


def _lower_case_owner_stop(spans: Sequence[Span], at: int) -> int | None:
    """In a text with no capitals, "the ceo of quill and ink" still names a subject, for `audit --missing` to list."""
    lead = [span for span in spans[max(at - 3, 0) : at] if span.word != "the"][-2:]
    if len(lead) < 2 or lead[1].word != "of" or not lead[0].has("role") or not spans[at].has("unread"):
        return None
    stop = at + 1
    while stop < len(spans) and (spans[stop].has("unread") or (spans[stop].word == "and" and stop + 1 < len(spans))):
        stop += 1
    return stop if spans[stop - 1].word != "and" and spans[at].source.islower() else None


def _quantity_stop(spans: Sequence[Span], at: int) -> int | None:
    """ "120 km/h", "$3.5 million"."""
    if not (spans[at].word[0].isdigit() or spans[at].word in ("$", "€", "£")):
        return None
    stop, units = at + 1, 0
    while stop < len(spans) and units < _LONGEST_UNIT:
        span, last = spans[stop], spans[stop - 1]
        touches = last.end == span.start
        inside = span.word in _IN_A_QUANTITY and stop + 1 < len(spans) and spans[stop + 1].start == span.end
        if not (span.has("unread") or (touches and (inside or span.word == "%" or span.word.isalnum()))):
            break
        units += span.word.isalpha()
        stop += 1
    return stop


def _name_of(parts: Sequence[Span], names: Gazetteer) -> Span:
    first, last = parts[0], parts[-1]
    text = first.source[first.start : last.end]
    return Span(first.source, first.start, last.end, name_key(text), NAME, entities=names.find(text))


def _without_apostrophe(span: Span, names: Gazetteer) -> list[Span] | None:
    """ "germanys chancellor"."""
    if len(span.word) > 3 and span.word.endswith("s") and (entities := names.exact(span.word[:-1])):
        name = Span(span.source, span.start, span.end - 1, span.word[:-1], NAME, entities=entities)
        return [name, Span(span.source, span.end - 1, span.end, "' s", _POSSESSIVE)]
    return None


def _as_surname(span: Span, names: Gazetteer) -> Span:
    """Someone who types "merkel" without a capital may still mean her."""
    if len(span.word) > 2 and names.with_surname(span.word):
        span.cues = frozenset({"unread", "surname"})
    return span
