"""A subject that is named by some of its name's words, in any order: "the Peru football team"."""

from collections.abc import Iterator, Sequence

from tkg.graph.countries import other_names
from tkg.graph.keys import name_key
from tkg.graph.name_words import CLUB_WORDS, GENERIC, LEGAL_FORMS, PARTICLES, SIDE_MARKERS, organisation_words
from tkg.language.grammar import ParsedClause, Phrase
from tkg.language.lexicon import Wording
from tkg.language.span import Span
from tkg.linking.offices import matches, offices_named
from tkg.linking.reader import Reader
from tkg.linking.relations import Link, Topic
from tkg.model.fact import Entity

_CANDIDATES = 200
_LONGEST = 8
_SAME_SIDE = {"female": "women", "ladies": "women", "male": "men"}
_NEEDLESS = PARTICLES | CLUB_WORDS | LEGAL_FORMS | {"national"}
# Left out, these give another body's name: the Bank of England is not the Bank of New England.
_TELLING = (GENERIC | SIDE_MARKERS) - _NEEDLESS


def by_short_name(reader: Reader, clause: ParsedClause, role: Span) -> Link | None:
    """Only if one subject with this relation fits."""
    for spans in _naming_words(clause, role):
        wordings: list[Wording] = [wording for wording in role.wordings if wording.form != "verb"]
        fitting = _named_in_short(reader, spans)
        found = [match for entity in fitting for match in matches(reader.graph, entity, wordings)]
        if len({match.timeline.subject.id for match in found}) == 1:
            return Link(Topic(found, [role], spans[0], is_loose=True), set(spans))
    return None


def subjects_by_short_name(reader: Reader, clause: ParsedClause) -> Iterator[tuple[Entity, list[Span]]]:
    """For a clause with no relation words: each phrase that names one subject, with its words."""
    for phrase in clause.phrases():
        spans = _all_words([phrase])
        subjects = [each for each in _named_in_short(reader, spans) if reader.names.relations_of(each.id)]
        if len(subjects) == 1 and not phrase.is_asked:
            yield subjects[0], spans


def office_by_its_words(reader: Reader, clause: ParsedClause) -> Link | None:
    """An office that a table names whole, with its words in another order: "Bihar's minister for education"."""
    spans = _all_words([each for each in clause.arguments if each is not clause.asked and not each.head.has("post")])
    spans = [span for span in spans if not span.has("current")]
    written = [word for span in spans for word in _words(span)]
    if not 1 < len(written) <= _LONGEST or any(not verb.has("hold") for verb in clause.predicate):
        return None
    titles = [each for each in _candidates(reader, written) if set(organisation_words(each.name)) == set(written)]
    found = [timeline for title in titles for timeline in offices_named(reader.graph, title)]
    return Link(Topic.of(found), set(spans)) if len(found) == 1 else None


def _named_in_short(reader: Reader, spans: Sequence[Span]) -> list[Entity]:
    written = [word for span in spans for word in _words(span)]
    candidates = _candidates(reader, written) if 1 < len(written) <= _LONGEST else []
    return [entity for entity in candidates if _is_short_for(written, entity.name)]


def _naming_words(clause: ParsedClause, role: Span) -> Iterator[list[Span]]:
    """What owns the relation's noun, what stands before it, or what its verb is done to."""
    if phrase := clause.phrase_with(role):
        before = phrase.words[: phrase.words.index(role)]
        yield [*(word for word in before if not word.has("current", "former")), *_all_words(phrase.owners)]
    elif role in clause.predicate:
        yield _all_words([each for each in clause.arguments if each is not clause.agent and not each.is_asked])


def _all_words(phrases: Sequence[Phrase]) -> list[Span]:
    return [word for phrase in phrases for each in phrase.nested() for word in each.words]


def _words(span: Span) -> list[str]:
    names = other_names()
    countries = names.same[span.word] if span.word in names.demonyms else [span.word]
    written = next((name for name in countries if name[:4] == span.word[:4]), countries[0])
    return [_SAME_SIDE.get(word, word) for word in written.split() if word not in PARTICLES and word.isalnum()]


def _candidates(reader: Reader, written: Sequence[str]) -> list[Entity]:
    keys = (key for word in written for key in reader.graph.store.keys_starting(f"{word} ", _CANDIDATES))
    return list(dict.fromkeys(entity for key in keys for entity in reader.names.exact(key)))


def _is_short_for(written: Sequence[str], name: str) -> bool:
    """It keeps the name's first word and its last telling one, and adds none."""
    full = [word for word in name_key(name).split() if word not in PARTICLES]
    said = {word if word in full else word.removesuffix("s") for word in written}
    left_out = set(full) - said
    if len(said & set(full)) < 2 or not said - set(full) <= {*CLUB_WORDS, "city", "state"} or left_out & _TELLING:
        return False
    return full[0] in said and (full[-1] in said or full[-1] in _NEEDLESS)
