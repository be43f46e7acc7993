"""What a timeline is called in a sentence."""

from tkg.model.fact import OFFICEHOLDER, Entity

_FIRST_WORDS_WITH_ARTICLE = frozenset({"United", "European", "International", "World", "Federal", "National", "Holy"})
_WORDS_WITH_ARTICLE = frozenset(
    {"Bahamas", "Comoros", "Gambia", "Maldives", "Netherlands", "Philippines", "Seychelles", "Islands"}
    | {"Republic", "Kingdom", "Union", "Council", "Commission", "Committee", "Organization", "Organisation", "Party"}
)
_PREPOSITIONS = frozenset({"at", "by", "for", "from", "in", "of", "on", "to", "with"})


def title_of(subject: Entity, relation: str) -> str:
    if relation == OFFICEHOLDER:
        return subject.name
    noun = relation if _is_noun(relation) else f'"{relation}"'
    return f"{noun} of {_with_article(subject.name)}"


def backwards_title_of(value: Entity, relation: str) -> str:
    return f'listed with "{relation}" {value.name}'


def _is_noun(relation: str) -> bool:
    last_word = relation.rpartition(" ")[2]
    return last_word not in _PREPOSITIONS and last_word != "held" and not relation.startswith("member of")


def _with_article(name: str) -> str:
    words = name.split()
    if not words or words[0].lower() == "the":
        return name
    takes_article = words[0] in _FIRST_WORDS_WITH_ARTICLE or not _WORDS_WITH_ARTICLE.isdisjoint(words)
    return f"the {name}" if takes_article else name
