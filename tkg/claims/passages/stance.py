"""Whether a sentence vouches for what it says, or only supposes, reports or offers it."""

from collections.abc import Sequence

from tkg.claims.passages.chunks import first_verb
from tkg.claims.passages.parts import Part
from tkg.language.span import Span, first_with
from tkg.model.finding import Finding

_OF_ONE_VERB = (" for", " to", " be", " become")
"""Endings of the doubts that reach no further than their own clause: "ran for", "hopes to be"."""


def withholding(spans: Sequence[Span], parts: Sequence[Part]) -> Finding | None:
    """The words of one part may take back all the others."""
    if len(parts) < 2:
        return None
    word = next(filter(_withholds, spans), None) or next(filter(None, map(_reporting, parts[:-1])), None)
    last = parts[-1]
    if word is None and len(last.rest) == 1 and last.rest[0].has("embeds", "directive"):  # ", she said"
        word = last.rest[0]
    if word is None:
        return None
    return Finding("not_understood", f'With "{word.text}", the sentence may not be vouching for this.')


def _withholds(span: Span) -> bool:
    if span.has("doubt"):
        return not span.word.endswith(_OF_ONE_VERB)
    is_denial = span.has("nope") and span.word not in ("no", "someone else")
    return is_denial or span.has("unsure", "fiction", "refusal", "inside") or span.word in ("according to", "wrong")


def _reporting(part: Part) -> Span | None:
    """The verb of "She wrote that …" or "The sign said: …"."""
    rest = part.rest
    has_clause = any(span.word == "that" and first_verb(rest[at + 1 :]) for at, span in enumerate(rest))
    tells = rest and rest[0].has("embeds", "directive") and not rest[0].has("role", "start")
    return rest[0] if has_clause or (tells and (len(rest) == 1 or first_verb(rest[1:]))) else None


def imagines(spans: Sequence[Span]) -> bool:
    """After these, nothing in the text can be held against it."""
    opens_a_pretence = spans[0].has("pretend") and not spans[0].has("start") and spans[0].word != "assuming"
    return opens_a_pretence or first_with(spans, "fiction", "inside") is not None


def addresses_the_reader(spans: Sequence[Span]) -> bool:
    return first_with(spans, "i", "you", "ask", "refusal") is not None and not first_with(spans, "name", "role", "time")
