"""Which of a clause's words names a timeline's relation. What a word must reach depends on its place."""

from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from tkg.graph.catalogue import relation_named
from tkg.graph.keys import name_key
from tkg.language.grammar import Phrase, is_operator
from tkg.language.lemmas import lemma
from tkg.language.lexicon import Fit, words_for
from tkg.language.span import KINDS, Span, words_in
from tkg.linking.evidence import Clue, Place
from tkg.linking.fitting import ANY_FIELD, Fitting, is_a_title, means_head
from tkg.linking.floors import (
    EACH_DOUBLING,
    NAMES,
    NAMES_AN_OFFICE,
    SAME_FIELD,
    SAME_MODIFIER,
    SAME_TITLE,
    WHOLE_TITLE,
    by_chance,
)
from tkg.linking.relation_words import Phrasing, is_agent_noun, is_general, is_light
from tkg.linking.values import value_type
from tkg.linking.word_likeness import SAME, likeness, likeness_of_all, stems
from tkg.model.timeline import Timeline

_USING = ("make", "build", "use", "get", "take", "receive", "find", "know", "include")


class Candidate(NamedTuple):
    rank: int
    naming: int
    timeline: Timeline
    clue: Clue


class Comparison(Fitting):
    def candidate(self) -> Candidate | None:
        for naming, clue, phrasing in sorted(self._namings(), key=lambda each: -each[0]):
            if not self._points_the_right_way(clue, phrasing, naming):
                return None
            if all(self.fits(other, clue) for other in self.clues if other is not clue):
                said = [each.word for each in self.clues]
                covered = [max(likeness(word, each) for each in said) for word in phrasing.words]
                rank = (naming + sum(covered) // len(covered)) // 2
                return Candidate(
                    rank, max(naming, *(likeness(clue.word, w) for w in phrasing.words)), self.timeline, clue
                )
        return None if relation_named(self.timeline.relation) else self._by_the_whole_clause()

    def _by_the_whole_clause(self) -> Candidate | None:
        """ "Who washed the linen?" has no one word for a laundry service, but together its words are close to it."""
        telling = [each for each in self.clues if self._tells(each)]
        if not telling or not self._usable or any(map(_is_another_post, telling)):
            return None
        words = [each.word for each in telling]
        score, phrasing = max(((likeness_of_all(words, each.words), each) for each in self._usable), key=itemgetter(0))
        scored = ((max(_as_head(each.word, word, phrasing) for word in phrasing.words), each) for each in telling)
        naming, clue = max(scored, key=itemgetter(0))
        is_someone = clue.place is Place.NOUN and self._has_a_holder
        is_its_head = any(likeness(clue.word, head) == SAME for head in phrasing.heads)
        if min(score, naming) < (WHOLE_TITLE if is_someone else NAMES) or is_operator(clue.span):
            return None
        if (is_someone and naming == SAME and not is_its_head) or (
            self._is_only_used and clue.place is not Place.ASKED
        ):
            return None
        if not self._points_the_right_way(clue, phrasing, naming if is_its_head else 0):
            return None
        for other in (each for each in self.clues if each is not clue and not self.fits(each, clue)):
            narrows_it = other.phrase is clue.phrase and other.place is not Place.VERB and (is_its_head or is_someone)
            if narrows_it or is_general(clue.word) or other.place is Place.OWNER or self._is_barred(other, clue):
                return None
        return Candidate(score // 2, max(naming, score), self.timeline, clue)

    def _tells(self, clue: Clue) -> bool:
        is_idle = clue.span.has("hold", "post") or is_light(clue.word) or clue.word in ANY_FIELD
        return not is_idle and not self._is_in_the_subject(clue.word)

    @property
    def _usable(self) -> list[Phrasing]:
        return [each for each in self._phrasings if not self._lacks_an_operator(each) and self._says_its_field(each)]

    def _namings(self) -> Iterator[tuple[int, Clue, Phrasing]]:
        """Each word that may name the relation, with its score."""
        usable = self._usable
        chance = by_chance({head for each in usable if not each.is_loose for head in each.heads})
        for clue in self.clues:
            if is_operator(clue.span) or (self._is_office and is_a_title(clue.span)):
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
            is_catalogued and means_head(clue.span) and "head" in phrasing.words[:1]
        ):
            return SAME
        # Of "headquarters location" either word will do. Of a title, such as "foreign minister", only its noun.
        heads = phrasing.words if is_catalogued and not (self._has_a_holder or phrasing.is_verb) else phrasing.heads
        return max((_as_head(clue.word, head, phrasing) for head in heads), default=0)

    def _floor(self, clue: Clue, phrasing: Phrasing) -> int:
        if phrasing.is_loose or (self._has_a_holder and _is_an_exact_noun(clue.span)):
            return SAME
        if clue.span.has("hold", "post") or is_light(clue.word):
            return SAME if self._has_a_holder else SAME_TITLE - EACH_DOUBLING
        if clue.place in (Place.MODIFIER, Place.OWNER):
            return SAME if self._has_a_holder else SAME_TITLE
        if not self._has_a_holder:
            return SAME_MODIFIER if clue.place is Place.NOUN else NAMES
        if clue.place is Place.ASKED or (self._is_office and clue.place is not Place.VERB):
            return SAME
        if clue.place is Place.VERB:
            return NAMES_AN_OFFICE if self._is_office else NAMES
        return SAME_TITLE if clue.place is Place.NOUN else SAME_MODIFIER

    def _as_field(self, clue: Clue, phrasing: Phrasing) -> int:
        """ "Who did the catering?" asks for the catering contractor; "Who was a student?" not for their dean."""
        if relation_named(self.timeline.relation) or clue.span.has("hold", *KINDS):
            return 0
        fields = [word for word in phrasing.words if word not in phrasing.heads and word not in ANY_FIELD]
        if is_agent_noun(clue.word) and stems(clue.word)[0] in map(lemma, fields):
            return SAME_TITLE  # "the caterer"
        phrase = clue.phrase
        is_someone = clue.place is Place.NOUN and phrase is not None and _is_determined(phrase)
        score = max((likeness(clue.word, word) for word in fields), default=0)
        if is_someone or (self._is_only_used and clue.place is not Place.ASKED) or score < SAME_FIELD:
            return 0
        return SAME_TITLE

    @property
    def _is_only_used(self) -> bool:
        """Whoever "made" or "used" the shirts is not their sponsor."""
        verbs = (each for each in self.clues if each.place is Place.VERB and not each.is_subjects)
        return any(lemma(each.word) in _USING for each in verbs)

    def _says_its_field(self, phrasing: Phrasing) -> bool:
        """One of many ministers is not the minister of trade."""
        if not phrasing.heads or relation_named(self.timeline.relation):
            return True
        field = phrasing.words[phrasing.words.index(phrasing.heads[-1]) + 1 :]
        said = [*self._all_words, *name_key(self.timeline.subject.name).split()]
        return not field or any(likeness(word, each) >= SAME_TITLE for word in field for each in said)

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


def _is_determined(phrase: Phrase) -> bool:
    return phrase.article is not None or any(each.joint and each.joint.has("possessive") for each in phrase.owners)


def _as_head(word: str, head: str, phrasing: Phrasing) -> int:
    """A compound narrows its last part: a "postmaster" is no "harbour master", though a "harbormaster" is."""
    first = lemma(word).removesuffix(head)
    if first in ("", lemma(word)) or len(first) < 3:
        return likeness(word, head)
    return SAME if any(likeness(first, each) >= SAME_TITLE for each in phrasing.words if each != head) else 0


def _is_an_exact_noun(span: Span) -> bool:
    return any(each.form == "noun" and each.fit <= Fit.SYNONYM for each in span.wordings)


def _is_another_post(clue: Clue) -> bool:
    return is_a_title(clue.span) or (clue.place is Place.NOUN and _is_an_exact_noun(clue.span))
