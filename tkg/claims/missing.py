"""The timeline that an uncovered question needs, where Wikidata could supply it."""

from typing import NamedTuple

from tkg.claims.questions import topic_words
from tkg.graph.catalogue import Relation, relation_named
from tkg.linking.statements import Statement


class MissingTimeline(NamedTuple):
    subject: str
    office: str | None = None
    """None when the subject's own item holds the relation."""

    @property
    def name(self) -> str:
        """What to give `capture fetch`."""
        return f"{self.office} of {self.subject}" if self.office else self.subject


def missing_timeline(statement: Statement) -> MissingTimeline | None:
    subject, name = topic_words(statement)
    # Where words went unread, what was taken for the subject is often part of a title, and not worth a request.
    if not (subject and name) or statement.leftover or not any(map(str.isalpha, subject)):
        return None
    if "://" in subject:
        return None  # `capture fetch` would visit an address that only the benchmark's author chose
    relation = relation_named(name)
    if not _plainly_asks(statement, relation):
        return None
    if (topic := statement.topic) and name.casefold().startswith(f"{topic.roles[0].word}-"):
        name = topic.roles[0].word  # a film's director is no director-general
    if name == "head" or (relation and relation.wikidata):
        return MissingTimeline(subject)
    return MissingTimeline(subject, name) if relation or statement.has("who") else None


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
    # Beside a verb, only a capital shows that a word is a name.
    is_noun = any(wording.form == "noun" for wording in topic.wordings) or topic.roles[0].word.endswith(" of")
    return is_noun or any(span.entities or not span.text.islower() for span in named)
