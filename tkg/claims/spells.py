"""What the words say about which of a holder's spells, and which office, is meant."""

from typing import Literal

from tkg.language.lexicon import HEAD
from tkg.linking.relations import Topic
from tkg.linking.statements import Statement


def spell_meant(statement: Statement) -> Literal["first", "later", "latest"] | None:
    """ "First took office" is about the first spell, "again" about a later one, and "since when" about the latest."""
    if statement.sequel or not (statement.event or statement.asks_when):
        return None
    words = {span.word.partition(" ")[0] for span in statement.spans}
    if statement.event and "first" in words and not statement.ordinal:
        return "first"
    if statement.event and "again" in words:
        return "later"
    return "latest" if statement.asks_when and statement.tense == "present" and "since" in words else None


def names_no_title(topic: Topic) -> bool:
    """As "Who leads it?" does not."""
    return bool(topic.roles) and all(wording.relation == HEAD for wording in topic.wordings)
