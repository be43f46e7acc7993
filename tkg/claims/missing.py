"""The timeline that an undecided question needs, where Wikidata could supply it."""

import re
from typing import NamedTuple

from tkg.claims.questions import topic_words
from tkg.graph.catalogue import Relation, relation_named
from tkg.graph.graph import Graph
from tkg.language.grammar import Phrase
from tkg.language.lexicon import HEAD, Fit
from tkg.language.span import Span
from tkg.linking.reader import Reader
from tkg.linking.statements import Statement

_SAYS_ONLY_ITS_KIND = re.compile(r" (company|firm)$")
_NATIONALITY = re.compile(r"\w+(ish|ese|an)", re.IGNORECASE)


class MissingTimeline(NamedTuple):
    subject: str
    office: str | None = None
    """None when the subject's own item holds the relation."""

    @property
    def name(self) -> str:
        """What to give `capture fetch`."""
        return f"{self.office} of {self.subject}" if self.office else self.subject


def missing_by_wording(statement: Statement) -> MissingTimeline | None:
    """For a question that was read, about a timeline that the capture lacks."""
    topic, name = statement.topic, topic_words(statement)[1]
    # Where words went unread, what was taken for the subject is often part of a title, and not worth a request.
    if not (topic and topic.roles and name) or statement.leftover:
        return None
    relation, role = relation_named(name), topic.roles[0]
    named = topic.subject or next((span for span in reversed(statement.participants) if span.is_name), None)
    subject = _whole_name(statement, named) if named and _plainly_asks(statement, relation) else None
    if named is None or subject is None:
        return None
    is_exact = any(wording.relation == name and wording.fit <= Fit.SYNONYM for wording in role.wordings)
    is_office = relation is not None and relation.is_office and not relation.wikidata
    if is_office and is_exact and not name.casefold().startswith(f"{role.word}-"):  # a director is no director-general
        return None if _is_common_noun(named, subject) else MissingTimeline(subject, name)
    if name == HEAD or is_office or (relation and relation.wikidata):
        return None if " " not in subject and _is_common_noun(named, subject) else MissingTimeline(subject)
    return None


def missing_by_meaning(graph: Graph, statement: Statement) -> MissingTimeline | None:
    """For a question that was not read, but that the learned linker would read if it had the subject's timelines."""
    names = [span for span in statement.spans if span.is_name]
    if len(names) != 1 or names[0].text.islower() or statement.clause.unattached:
        return None
    phrase = statement.clause.phrase_with(names[0])
    if not phrase or phrase.modifiers or not _is_subject_or_owner(statement, phrase) or statement.asks_when:
        return None
    reader = Reader(graph)
    if any(reader.names.relations_of(entity.id) for entity in names[0].entities):
        return None  # the linker has had its chance
    from tkg.linking.meaning import wikidata_relation_meant

    subject = _whole_name(statement, names[0])
    return MissingTimeline(subject) if subject and wikidata_relation_meant(reader, statement.clause, names[0]) else None


def _is_subject_or_owner(statement: Statement, phrase: Phrase) -> bool:
    owned = statement.clause.owned_by(phrase)
    if owned is None:
        return phrase.joint is None
    return phrase.joint is not None and (phrase.joint.word == "of" or phrase.joint.has("possessive"))


def _whole_name(statement: Statement, name: Span) -> str | None:
    """With the nouns that end it, as "agency" ends "national security agency". None for what is no thing's name."""
    phrase, roles = statement.clause.phrase_with(name), statement.topic.roles if statement.topic else []
    words = phrase.words[phrase.words.index(name) :] if phrase else (name,)
    if not any(word in roles for word in words) and len(words) > 1:
        text = _SAYS_ONLY_ITS_KIND.sub("", name.source[name.start : words[-1].end])
    elif len(words) > 1 and not name.entities and _NATIONALITY.fullmatch(name.text):
        return None
    else:
        text = name.text
    if text == name.text and name.entities:
        return name.entities[0].name
    # `capture fetch` would visit an address that only the benchmark's author chose.
    return text if any(map(str.isalpha, text)) and "://" not in text else None


def _is_common_noun(name: Span, text: str) -> bool:
    """ "The senate" may be any senate. Only a capital, or a word that no dictionary has, shows a name."""
    from simplemma import is_known, lemmatize

    is_ordinary = all(is_known(word, "en") and lemmatize(word, "en").islower() for word in text.split())
    return text.islower() and is_ordinary and not name.entities


def _plainly_asks(statement: Statement, relation: Relation | None) -> bool:
    """Whether the question is about one subject's relation, and does not merely have a word for it."""
    topic = statement.topic
    if not (topic and topic.roles) or statement.asks_when or statement.has("before", "after"):
        return False
    named = {span for span in statement.participants if span.is_name} | ({topic.subject} if topic.subject else set())
    if len(named) > (1 if statement.has("who", "what", "where") else 2):
        return False
    if statement.has("where") and not (relation and relation.value == "place"):
        return False
    if any(span.word.startswith(("before ", "after ")) for span in statement.times):
        return False
    if any(wording.form == "noun" for wording in topic.wordings) or topic.roles[0].word.endswith(" of"):
        return True
    # Beside a verb, only a capital shows that a word is a name, and the name is no mere place: "played in the final".
    phrases = (statement.clause.phrase_with(span) for span in named if not span.text.islower())
    return any(phrase is None or phrase.joint is None or phrase.joint.word == "by" for phrase in phrases)
