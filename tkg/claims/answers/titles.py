"""Whether a title in an answer is the office asked about, or another: "the CEO of Acme", "deputy CEO"."""

from collections.abc import Sequence

from tkg.claims.answers.parts import Part, Parts, next_of
from tkg.graph.countries import other_names
from tkg.language.grammar import ParsedClause, Phrase
from tkg.language.lexicon import HEAD
from tkg.language.span import Span, first_with


def fold_office(parsed: ParsedClause, spans: Sequence[Span], parts: Parts, at: int) -> None:
    """Take the subject into the office's part; with another subject or a modifier, it is another office."""
    role, phrase = spans[at], parsed.phrase_with(spans[at])
    is_verb = all(wording.form != "noun" for wording in role.wordings)
    owner, before = (_owner(phrase, role), _name_before(phrase, role)) if phrase else (None, None)
    if owner and not any(wording.form == "verb" for wording in role.wordings):
        owner_at = spans.index(owner)
        if parts[owner_at] is not Part.SUBJECT and (parts[owner_at] is not Part.NAME or not is_verb):
            parts[at] = Part.OTHER_OFFICE
        if parts[owner_at] is Part.SUBJECT or not is_verb:
            _silence(parts, range(owner_at, at) if owner_at < at else range(at + 1, owner_at + 1))
    if before and before is not owner and not is_verb:
        before_at = spans.index(before)
        # "Alice is Acme CEO" and "Acme CEO is Alice" name a subject, but "Alice CEO" may name the holder.
        is_of_a_subject = (
            Part.BE in parts[:before_at] or Part.STARTED in parts[:before_at] or next_of(parts[at + 1 :]) is Part.BE
        )
        if parts[before_at] is Part.SUBJECT:
            _silence(parts, range(before_at, at))
        elif parts[before_at] is Part.NAME and is_of_a_subject:
            parts[at], parts[before_at] = Part.OTHER_OFFICE, None
    nearby = range(max(at - 2, 0), min(at + 3, len(spans)))
    if any(spans[i].has("modifier") and _touches(spans, at, i) for i in nearby) or _heads_something_else(
        spans, parts, at
    ):
        parts[at] = Part.OTHER_OFFICE


def _owner(phrase: Phrase, role: Span) -> Span | None:
    """X in "the CEO of X", "the CEO of the firm X" and "X's CEO". In "X's reign", X is the holder."""
    is_head = role is phrase.head or phrase.head.has("post")
    for owner in reversed(phrase.owners):
        is_possessive = owner.head.start < role.start
        name = owner.head if owner.head.is_name else first_with(owner.modifiers, "name")
        is_whose = not role.has("era") or (not is_possessive and name is not None and name.word in other_names().same)
        if name and is_whose and (is_head or is_possessive):
            return first_with(owner.modifiers, "name") or name if owner.head.is_name and not is_possessive else name
    return None


def _name_before(phrase: Phrase, role: Span) -> Span | None:
    """X in "the X CEO", and in "X's reign"."""
    words = [*(owner.head for owner in phrase.owners if owner.head.start < role.start), *phrase.words]
    lead = [
        word
        for word in words[: words.index(role)]
        if not word.has("ordinal", "current", "former", "acting", "modifier")
    ]
    return first_with(lead[-1:], "name")


def _silence(parts: Parts, places: range) -> None:
    for at in places:
        parts[at] = parts[at] if parts[at] in (Part.OTHER_OFFICE, Part.FORMER) else None


def _heads_something_else(spans: Sequence[Span], parts: Parts, at: int) -> bool:
    """ "Leader of the opposition", "opposition leader", "club president"."""
    after = [i for i in range(at + 1, min(at + 4, len(spans))) if spans[i].word != "the"][:2]
    if len(after) == 2 and spans[after[0]].word == "of" and parts[after[1]] is Part.WORD:
        return not spans[after[1]].has("place_kind", "itself", "organisation_kind") or spans[after[1]].has("role")
    is_verb = all(wording.form != "noun" for wording in spans[at].wordings)
    if is_verb and after and after[0] > at + 1 and spans[after[0]].has("unread"):  # "leads the opposition"
        return any(wording.relation == HEAD for wording in spans[at].wordings)
    if at == 0 or parts[at - 1] is not Part.WORD or is_verb:
        return False
    return spans[at - 1].has("role") or any(wording.relation == HEAD for wording in spans[at].wordings)


def _touches(spans: Sequence[Span], at: int, other: int) -> bool:
    return all(span.word == "-" for span in spans[min(at, other) + 1 : max(at, other)])
