"""A pronoun read as the name that it stands for."""

from collections.abc import Sequence

from tkg.language.span import Span, first_with

_RESOLVED = frozenset({"name", "pronoun"})
_OWNED = ("role", "era", "predecessor", "successor", "immediately")


def with_pronouns_as(spans: Sequence[Span], pronouns: frozenset[str], name: Span) -> list[Span]:
    """Each keeps its place. "His" is read as the name and 's, and "before that" as "before" and the name."""
    found = []
    for at, span in enumerate(spans):
        lead, _, word = span.word.rpartition(" ")
        if span.word not in pronouns:
            found.append(span)
            continue
        if lead:
            found.append(Span(span.source, span.start, span.start + len(lead), lead, {lead}))
        start = span.end - len(word) if lead else span.start
        found.append(Span(span.source, start, span.end, name.word, _RESOLVED, (), name.entities, meaning=name.text))
        if word in ("his", "their", "its") or (word == "her" and first_with(spans[at + 1 : at + 2], *_OWNED)):
            found.append(Span(span.source, span.start, span.end, "' s", {"possessive"}))
    return found
