"""A clause's words beside one timeline's.

One word has to name the relation, and every other word has to fit it. What a word must reach depends on its place.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tkg.graph.catalogue import relation_named
from tkg.graph.keys import name_key
from tkg.language.grammar import ParsedClause, Phrase, is_operator
from tkg.language.lemmas import lemma
from tkg.language.lexicon import HEAD, Fit, plain_words, words_for
from tkg.language.span import KINDS, Span, words_in
from tkg.linking.evidence import Clue, Place
from tkg.linking.offices import catalogue_name
from tkg.linking.reader import Reader
from tkg.linking.relation_words import Phrasing, is_agent_noun, is_general, is_light, phrasings
from tkg.linking.values import value_type
from tkg.linking.word_likeness import SAME, likeness, stems
from tkg.model.timeline import Timeline

# In thousandths of a cosine.
_UNRELATED = 110
"""Of words that have nothing to do with each other, nine pairs in ten stay below it."""
_FITS = 150
_NAMES = 200
_NAMES_AN_OFFICE = 320
_SAME_TITLE = 400
"""Titles of different jobs are closer than other words are: "treasurer" and "auditor"."""
_SAME_MODIFIER = 280
SAME_FIELD = 500
_EACH_DOUBLING = 20
_USING = ("make", "use", "get", "take", "receive", "find", "know", "include")
_OF_A_POST = ("duty", "responsibility", "function", "responsible")
_CHIEF = ("main", "primary", "principal", "official", "formal", "political")
_ANY_FIELD = ("head", "chief", "lead", "home")


class Candidate(NamedTuple):
    rank: int
    naming: int
    timeline: Timeline
    clue: Clue


@dataclass(slots=True)
class Comparison:
    reader: Reader
    clause: ParsedClause
    clues: Sequence[Clue]
    timeline: Timeline

    @property
    def _phrasings(self) -> tuple[Phrasing, ...]:
        relation = self.timeline.relation
        return phrasings(relation, tuple(self.reader.graph.store.wordings().get(relation, ())))

    @property
    def _is_office(self) -> bool:
        """Much is said about offices that is not who held them, and their own wordings are in the catalogue."""
        known = relation_named(self.timeline.relation)
        return bool(known and known.is_office)

    @property
    def _has_a_holder(self) -> bool:
        return value_type(self.timeline) in ("person", "unknown")

    def candidate(self) -> Candidate | None:
        for naming, clue, phrasing in sorted(self._namings(), key=lambda each: -each[0]):
            if not self._points_the_right_way(clue, phrasing, naming):
                return None
            if all(self.fits(other, clue) for other in self.clues if other is not clue):
                said = [each.word for each in self.clues]
                covered = [max(likeness(word, each) for each in said) for word in phrasing.words]
                return Candidate((naming + sum(covered) // len(covered)) // 2, naming, self.timeline, clue)
        return None

    def _namings(self) -> Iterator[tuple[int, Clue, Phrasing]]:
        """Each word that may name the relation, with its score."""
        usable = [each for each in self._phrasings if not self._lacks_an_operator(each) and self._says_its_field(each)]
        chance = _by_chance({head for each in usable if not each.is_loose for head in each.heads})
        for clue in self.clues:
            if is_operator(clue.span) or (self._is_office and _is_a_title(clue.span)):
                continue
            for phrasing in usable:
                score = self._as_name(clue, phrasing)
                if score >= min(self._floor(clue, phrasing) + chance, SAME):
                    yield score, clue, phrasing
                elif field := self._as_field(clue, phrasing):
                    yield field, clue, phrasing

    def _as_name(self, clue: Clue, phrasing: Phrasing) -> int:
        is_catalogued = relation_named(self.timeline.relation) is not None
        if clue.span.has("post") and self.timeline.value_type == "title" and clue.place is not Place.OBJECT:
            return SAME_FIELD  # "What job?"
        if (
            len(phrasing.words) > 1
            and clue.word == "".join(word[0] for word in phrasing.words)
            and not clue.span.wordings
        ):
            return SAME
        if (clue.span.has("aka") and "name" in phrasing.heads) or (
            is_catalogued and _means_head(clue.span) and "head" in phrasing.words[:1]
        ):
            return SAME
        # Of "headquarters location" either word will do. Of a title, such as "foreign minister", only its noun.
        heads = phrasing.words if is_catalogued and not (self._has_a_holder or phrasing.is_verb) else phrasing.heads
        return max((_as_head(clue.word, head, phrasing) for head in heads), default=0)

    def _floor(self, clue: Clue, phrasing: Phrasing) -> int:
        names_another = any(each.form == "noun" and each.fit <= Fit.SYNONYM for each in clue.span.wordings)
        if phrasing.is_loose or (self._has_a_holder and names_another):
            return SAME
        if clue.span.has("hold", "post") or is_light(clue.word):
            return SAME if self._has_a_holder else _SAME_TITLE - _EACH_DOUBLING
        if clue.place in (Place.MODIFIER, Place.OWNER):
            return SAME if self._has_a_holder else _SAME_TITLE
        if not self._has_a_holder:
            return _SAME_MODIFIER if clue.place is Place.NOUN else _NAMES
        if clue.place is Place.ASKED or (self._is_office and clue.place is not Place.VERB):
            return SAME
        if clue.place is Place.VERB:
            return _NAMES_AN_OFFICE if self._is_office else _NAMES
        return _SAME_TITLE if clue.place is Place.NOUN else _SAME_MODIFIER

    def _as_field(self, clue: Clue, phrasing: Phrasing) -> int:
        """ "Who did the catering?" asks for the catering contractor; "Who was a student?" not for their dean."""
        if relation_named(self.timeline.relation) or clue.span.has("hold", *KINDS):
            return 0
        is_only_used = any(each.place is Place.VERB and lemma(each.word) in _USING for each in self.clues)
        fields = [word for word in phrasing.words if word not in phrasing.heads and word not in _ANY_FIELD]
        if is_agent_noun(clue.word) and stems(clue.word)[0] in map(lemma, fields):
            return _SAME_TITLE  # "the caterer"
        phrase = clue.phrase
        is_someone = clue.place is Place.NOUN and phrase is not None and _is_determined(phrase)
        score = max((likeness(clue.word, word) for word in fields), default=0)
        if is_someone or (is_only_used and clue.place is not Place.ASKED) or score < SAME_FIELD:
            return 0
        return _SAME_TITLE

    def _says_its_field(self, phrasing: Phrasing) -> bool:
        """One of many ministers is not the minister of trade."""
        if not phrasing.heads or relation_named(self.timeline.relation):
            return True
        field = phrasing.words[phrasing.words.index(phrasing.heads[-1]) + 1 :]
        said = [*self._all_words, *name_key(self.timeline.subject.name).split()]
        return not field or any(likeness(word, each) >= _SAME_TITLE for word in field for each in said)

    @property
    def _all_words(self) -> set[str]:
        return {word for each in self.clause.phrases() for word in words_in(each.words)}

    def _lacks_an_operator(self, phrasing: Phrasing) -> bool:
        """The deputy keeper is not the keeper."""
        ranks = words_for("modifier", "acting", "former").intersection(phrasing.words)
        return not ranks <= self._all_words

    def _points_the_right_way(self, clue: Clue, phrasing: Phrasing, naming: int) -> bool:
        """Grammar decides this, since "audited" is as close to "auditor" whoever does it."""
        is_a_doing = clue.place is Place.VERB or is_agent_noun(clue.word) or clue.word.endswith(("ee", "ees"))
        if not is_a_doing or clue.place is Place.ASKED:
            return True
        is_subjects = clue.is_subjects != (clue.place is not Place.VERB and clue.word.endswith(("ee", "ees")))
        asked = self.clause.asked
        is_indirect = self.clause.ends_in_preposition or bool(asked and (asked.joint or asked.head.has("where")))
        if naming < SAME:  # one may "work for" an employer; but whom one "buys" is not one's owner
            return not is_subjects or is_indirect or value_type(self.timeline) not in ("person", "organisation")
        if phrasing.doer == "subject":
            return is_subjects or (self.clause.is_passive and self.clause.agent is None)
        return phrasing.doer is None or not is_subjects

    def fits(self, clue: Clue, naming: Clue | None) -> bool:
        """Whether the word may stand beside the one that names the relation, and leave the question the same."""
        word, span, place = clue.word, clue.span, clue.place
        if is_operator(span) or word in plain_words("kin") or self._names_another_timeline(span):
            return False
        if word == "found" and not self.clause.is_passive:
            return False  # not a form of "find"
        if naming and span is naming.span:  # "deputy" in "deputy prime minister"
            return word in _ANY_FIELD or not self._has_a_holder or self._is_its_own_word(clue)
        if place is Place.ASKED or self._is_in_the_subject(word):
            return True
        if self._has_a_holder and _acts_on_the_holder(self.clause, clue, naming):
            return False
        if any(likeness(word, each) == SAME for phrasing in self._phrasings for each in phrasing.words):
            return place is not Place.OWNER or not self._is_office
        if self._narrows_the_title(clue, naming):
            return False
        if span.has("post", "hold") or is_light(word):
            is_named_firmly = naming is None or naming.place is not Place.ASKED or self._is_its_own_word(naming)
            return is_named_firmly or not self._is_another_relations_verb(span)
        if _means_head(span) and naming and not (naming.place is Place.NOUN and self._has_a_holder):
            return not self._is_office or naming.place is Place.ASKED  # "Who ran the harbour?"
        if self._is_office or _is_a_title(span) or naming is None:
            return False
        if place is naming.place is Place.VERB or span.has("against"):
            return False  # "wants to own", "refused to audit"
        if not self._has_a_holder and naming.place is Place.MODIFIER and clue.phrase is naming.phrase:
            return place is not Place.MODIFIER  # "home field" is of a kind with the "home venue"
        if span.has("organisation_kind") or (span.has("place_kind", "thing_kind") and place is not Place.MODIFIER):
            return True
        if place is Place.OBJECT and any(likeness(word, kind) >= _SAME_TITLE for kind in words_for("thing_kind")):
            return True  # "the X locomotive"
        if self._has_a_holder and place in (Place.VERB, Place.NOUN) and _is_a_holder(naming):
            return False  # "Who was sued as auditor?"
        if place is Place.VERB and self._is_another_relations_verb(span):
            return False
        if place is Place.VERB and naming.place is Place.ASKED and not relation_named(self.timeline.relation):
            return any(likeness(word, each) >= _UNRELATED for each in self._phrasings[0].words)  # "Which jockey rode"
        unsaid = self._unsaid(clue, naming)
        floor = {Place.MODIFIER: _SAME_MODIFIER, Place.OWNER: _SAME_TITLE}.get(place, _FITS)
        chance = _by_chance(unsaid) * (2 if place is Place.VERB else 1)  # common verbs are all somewhat alike
        return any(likeness(word, each) >= floor + chance for each in unsaid)

    def _unsaid(self, clue: Clue, naming: Clue) -> set[str]:
        """What a word is compared with. A verb is close to any noun of its field, as "crash" is to "aircraft"."""
        exact = [each for each in self._phrasings if not each.is_loose]
        verbs = [each for each in exact if each.is_verb] if clue.place is Place.VERB else []
        same_way = [each for each in verbs if (each.doer == "subject") == clue.is_subjects or self.clause.is_passive]
        words = {word for each in (same_way if verbs else exact) for word in each.words}
        if clue.place is Place.OBJECT:
            return words
        unsaid = {word for word in words if likeness(word, naming.word) < SAME and not is_general(word)}
        return unsaid if unsaid or clue.place is not Place.VERB or self._has_a_holder else words

    def _narrows_the_title(self, clue: Clue, naming: Clue | None) -> bool:
        """A word that is idle elsewhere makes another job of "business leader" or "head of operations"."""
        if not is_light(clue.word) or clue.place is Place.VERB or lemma(clue.word) in (*_OF_A_POST, *_CHIEF):
            return False
        return self._has_a_holder and (self._is_office or naming is None or _is_a_holder(naming))

    def _is_its_own_word(self, clue: Clue) -> bool:
        return any(clue.word in each.words for each in self._phrasings if not each.is_loose)

    def _is_another_relations_verb(self, span: Span) -> bool:
        """At a school one may "teach" as well as study."""
        others = (relation_named(each.relation) for each in span.wordings if each.form != "noun")
        return any(other and other.value == self.timeline.value_type for other in others)

    def _is_in_the_subject(self, word: str) -> bool:
        return word in name_key(self.timeline.subject.name).split()

    def _names_another_timeline(self, span: Span) -> bool:
        own = self.reader.names.relations_of(self.timeline.subject.id)
        named = {each.relation for each in span.wordings if each.fit <= Fit.SYNONYM}
        if named & {self.timeline.relation, catalogue_name(self.timeline.relation)}:
            return False
        return any(relation in named or catalogue_name(relation) in named for relation in own)


def _is_determined(phrase: Phrase) -> bool:
    return phrase.article is not None or any(each.joint and each.joint.has("possessive") for each in phrase.owners)


def _by_chance(words: Collection[str]) -> int:
    """The more words there are to be compared with, the closer one of them comes by chance."""
    return _EACH_DOUBLING * max(len(words) - 1, 0).bit_length()


def _as_head(word: str, head: str, phrasing: Phrasing) -> int:
    """A compound narrows its last part: a "postmaster" is no "harbour master", though a "harbormaster" is."""
    first = lemma(word).removesuffix(head)
    if first in ("", lemma(word)) or len(first) < 3:
        return likeness(word, head)
    return SAME if any(likeness(first, each) >= _SAME_TITLE for each in phrasing.words if each != head) else 0


def _acts_on_the_holder(clause: ParsedClause, clue: Clue, naming: Clue | None) -> bool:
    """ "Who joined the auditor?" and "the house of the keeper", unlike "worked as auditor", "the duty of keeper"."""
    if clue.place is Place.MODIFIER or clue.span.has("hold", "post") or (naming and not _is_a_holder(naming)):
        return False
    if clause.antecedent and clause.antecedent is not clause.asked:
        return True
    title = naming.phrase if naming else None
    outer = clause.owned_by(title) if title else None
    if clue.place is not Place.VERB:
        return title is None or (outer is not None and clue.phrase is outer and lemma(clue.word) not in _OF_A_POST)
    is_a_post = any(each.head.has("post") or lemma(each.head.word) in _OF_A_POST for each in clause.phrases())
    return not is_a_post and not any(each.joint and each.joint.word == "as" for each in clause.phrases())


def _is_a_holder(clue: Clue) -> bool:
    if clue.place in (Place.VERB, Place.ASKED) or (clue.place is Place.MODIFIER and not clue.span.has("role")):
        return False
    return clue.place is Place.NOUN or clue.span.has("role") or is_agent_noun(clue.word)


def _is_a_title(span: Span) -> bool:
    """The exact name of an office, which is then that office and no other."""
    exact = (each for each in span.wordings if each.form == "noun" and each.fit <= Fit.SYNONYM)
    return any((known := relation_named(each.relation)) and known.is_office for each in exact)


def _means_head(span: Span) -> bool:
    return any(each.relation == HEAD for each in span.wordings)
