"""Words that only describe a subject: "tech giant X", "the town of X", "X, a school in Ohio,"."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tkg.graph.catalogue import relation_named
from tkg.graph.countries import other_names
from tkg.graph.keys import name_key
from tkg.graph.name_words import CLUB_WORDS
from tkg.language.grammar import ParsedClause, Phrase, is_operator
from tkg.language.lexicon import HEAD
from tkg.language.order import ORDER_CUES
from tkg.language.span import KINDS, Span, first_with, is_weak, words_in
from tkg.linking.entities import is_country
from tkg.linking.relations import Topic
from tkg.model.fact import OFFICEHOLDER

_OF_A_COUNTRY = ("country", "nation", "independent", "republic", "kingdom", "government")


def descriptors(spans: Sequence[Span], clause: ParsedClause, topic: Topic) -> list[Span]:
    subject = topic.subject
    phrase = clause.phrase_with(subject) if subject else None
    if subject is None or phrase is None or subject.word in other_names().demonyms:
        return []
    if _is_a_title(subject, topic):
        # Other words beside a title narrow it: "the youngest Mayor of Oslo".
        origin = [word for word in phrase.modifiers if word.word in other_names().demonyms]
        return [*origin, *_asides(spans, phrase, topic), *_whereabouts(phrase)]
    if subject is not phrase.head:
        return _after_the_name(phrase, subject, topic)
    before, kind = _before_the_name(phrase, topic), _kind_of(clause, phrase, topic)
    if is_country(subject.text):
        # Other words make it another place, or the same at another time: "the US state of Georgia", "ancient Egypt".
        aside = _asides(spans, phrase, topic)
        if phrase.article and phrase.article.has("i"):
            return [phrase.article, *before]  # "our beloved X"
        return [word for words in (before, kind, aside) if _keeps_the_country(words) for word in words]
    return [*before, *kind, *_asides(spans, phrase, topic), *_whereabouts(phrase)]


def of_the_holder(spans: Sequence[Span], topic: Topic) -> list[Span]:
    """After an exact title: ", the socialist one", ", the guy who was always on the news"."""
    comma = max((at for at, span in enumerate(spans) if span.word == ","), default=0)
    words = spans[comma + 1 :]
    if not comma or len(words) < 3 or words[0].word != "the" or not first_with(spans[:comma], "who"):
        return []
    is_someone = words[-1].word == "one" or (words[1].has("person_kind") and words[2].has("who"))
    narrows = first_with(words, "name", "role", "time", "reality", "start", "end", *ORDER_CUES, *KINDS[1:])
    is_exact = any(role in spans[:comma] and role.wordings[0].relation != HEAD for role in topic.roles)
    return list(spans[comma:]) if is_someone and is_exact and not narrows and not any(map(is_operator, words)) else []


def _is_a_title(subject: Span, topic: Topic) -> bool:
    is_named_alone = all(map(is_weak, topic.roles)) and topic.linked_by == "wording"
    return is_named_alone and any(
        timeline.relation == OFFICEHOLDER or (subject.entities and timeline.subject not in subject.entities)
        for timeline in topic.timelines
    )


def _keeps_the_country(words: Sequence[Span]) -> bool:
    last = [word for span in words for word in span.word.split() if word.isalpha()][-2:]
    is_a_participle = len(last) == 1 and last[0].endswith("ing")  # "neighbouring"
    return is_a_participle or (bool(last) and (last[-1] in _OF_A_COUNTRY or last == ["city", "state"]))


def _before_the_name(phrase: Phrase, topic: Topic) -> list[Span]:
    words = list(phrase.modifiers)
    if _is_a_person(topic) and any(role not in words for role in topic.roles):
        return [
            word for word in words if word not in topic.roles and not is_operator(word)
        ]  # "the NBA team X plays for"
    cut = max((at + 1 for at, word in enumerate(words) if word in topic.roles[:1]), default=0)
    words = words[cut:]
    if not words or words[-1].has("modifier", "former", "acting", "ordinal", "current"):
        return []
    if first_with(words, "fiction") and words[-1].word != "character":
        return []
    # With no capitals to show where the name begins, "northern cyprus" may be a name of its own.
    name = phrase.head
    may_be_one_name = " " not in name.word and not name.text[0].isupper() and not words[-1].has(*KINDS)
    return [] if may_be_one_name else words


def _is_a_person(topic: Topic) -> bool:
    return any((known := relation_named(each.relation)) and known.about == "person" for each in topic.timelines)


def _kind_of(clause: ParsedClause, phrase: Phrase, topic: Topic) -> list[Span]:
    """ "The little town of X". With any other noun, "the … of X" is something else than X."""
    outer = clause.owned_by(phrase)
    if outer is None or not phrase.joint or phrase.joint.word != "of" or outer.is_asked:
        return []
    is_kind = (outer.head.has("place_kind", "thing_kind") or outer.head.word == "government") and not any(
        word in topic.roles for word in outer.words
    )
    return list(outer.words) if is_kind else []


def _after_the_name(phrase: Phrase, subject: Span, topic: Topic) -> list[Span]:
    """ "The X football club". A noun that its name lacks may be something of X's, unless it is X's own kind."""
    at = phrase.modifiers.index(subject)
    following = phrase.words[at + 1 :]
    if any(word in topic.roles[:1] for word in following) or is_country(subject.text):
        return []
    in_its_name = words_in(following) <= set(name_key(" ".join(each.name for each in subject.entities)).split())
    is_itself = len(following) == 1 and (
        following[0].has("organisation_kind", "thing_kind") or following[0].word in ("state", "government")
    )
    is_a_club = words_in(following) <= {*CLUB_WORDS, "soccer"}
    return [*phrase.modifiers[:at], *following] if in_its_name or is_itself or is_a_club else []


def _asides(spans: Sequence[Span], phrase: Phrase, topic: Topic) -> list[Span]:
    """With their own dates: ", founded in 1960,"."""
    asides = phrase.asides
    if not asides or any(word in topic.roles[:1] and not word.has("aka", "post") for word in asides):
        return []
    dated = [
        time
        for verb, time in pairwise(spans)
        if time.time and verb in asides and verb.has("unread") and verb.word.endswith("ed")
    ]
    return [*asides, *dated]


def _whereabouts(phrase: Phrase) -> Iterator[Span]:
    """ "Leimen in Baden" and "Japan's Toyota", but not "Acme in India", which has a head of its own."""
    for owner in phrase.owners:
        place = owner.head if owner.head.is_name else next(iter(owner.modifiers), owner.head)
        if owner.joint is None:
            continue
        is_its_origin = owner.joint.has("possessive") and (place.is_name or bool(phrase.modifiers))
        if is_its_origin or (owner.joint.word == "in" and place.is_name and not is_country(place.text)):
            yield from (owner.joint, *owner.words)
