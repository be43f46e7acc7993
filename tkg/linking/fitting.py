"""Whether a word may stand beside the one that names a relation, and leave the question the same."""

from collections.abc import Sequence
from dataclasses import dataclass

from tkg.graph.catalogue import relation_named
from tkg.graph.keys import name_key
from tkg.language.grammar import ParsedClause, is_operator
from tkg.language.lemmas import lemma
from tkg.language.lexicon import HEAD, Fit, plain_words, words_for
from tkg.language.span import Span
from tkg.linking.evidence import Clue, Place
from tkg.linking.floors import FITS, SAME_MODIFIER, SAME_TITLE, UNRELATED, by_chance
from tkg.linking.offices import catalogue_name
from tkg.linking.reader import Reader
from tkg.linking.relation_words import Phrasing, is_agent_noun, is_general, is_light, phrasings
from tkg.linking.values import value_type
from tkg.linking.word_likeness import SAME, likeness
from tkg.model.timeline import Timeline

_OF_A_POST = ("duty", "responsibility", "function", "responsible")
_CHIEF = ("main", "primary", "principal", "official", "formal", "political")
ANY_FIELD = ("head", "chief", "lead", "senior", "master", "home")


@dataclass(slots=True)
class Fitting:
    """A clause's words beside one timeline's."""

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

    def fits(self, clue: Clue, naming: Clue | None) -> bool:
        word, span, place = clue.word, clue.span, clue.place
        if is_operator(span) or word in plain_words("kin") or self._names_another_timeline(span):
            return False
        if word == "found" and not self.clause.is_passive:
            return False  # not a form of "find"
        if naming and span is naming.span:  # "deputy" in "deputy prime minister"
            return word in ANY_FIELD or not self._has_a_holder or self._is_its_own_word(clue)
        if place is Place.ASKED or self._is_in_the_subject(word):
            return True
        if self._has_a_holder and _acts_on_the_holder(self.clause, clue, naming):
            return False
        if any(likeness(word, each) == SAME for phrasing in self._phrasings for each in phrasing.words):
            return place is not Place.OWNER or not self._is_office
        if word in ANY_FIELD and place is Place.MODIFIER and self._phrasings[0].words[0] in ANY_FIELD:
            return True  # "senior engineer" for "chief engineer"
        if self._narrows_the_title(clue, naming):
            return False
        if span.has("post", "hold") or is_light(word):
            is_named_firmly = naming is None or naming.place is not Place.ASKED or self._is_its_own_word(naming)
            return is_named_firmly or not self._is_another_relations_verb(span)
        if means_head(span) and naming and not (naming.place is Place.NOUN and self._has_a_holder):
            return not self._is_office or naming.place is Place.ASKED  # "Who ran the harbour?"
        if self._is_office or is_a_title(span) or naming is None:
            return False
        if place is naming.place is Place.VERB or span.has("against"):
            return False  # "wants to own", "refused to audit"
        if not self._has_a_holder and naming.place is Place.MODIFIER and clue.phrase is naming.phrase:
            return place is not Place.MODIFIER  # "home field" is of a kind with the "home venue"
        if place is Place.OBJECT and naming.place is Place.VERB and self._is_all_that_it_says(naming):
            return True  # an auditor is one, whatever was audited
        if span.has("organisation_kind") or (span.has("place_kind", "thing_kind") and place is not Place.MODIFIER):
            return True
        if place is Place.OBJECT and any(likeness(word, kind) >= SAME_TITLE for kind in words_for("thing_kind")):
            return True  # "the X locomotive"
        if self._has_a_holder and place in (Place.VERB, Place.NOUN) and _is_a_holder(naming):
            return False  # "Who was sued as auditor?"
        if place is Place.VERB and self._is_another_relations_verb(span):
            return False
        if place is Place.VERB and naming.place is Place.ASKED and not relation_named(self.timeline.relation):
            return any(likeness(word, each) >= UNRELATED for each in self._phrasings[0].words)  # "Which jockey rode"
        unsaid = self._unsaid(clue, naming)
        floor = {Place.MODIFIER: SAME_MODIFIER, Place.OWNER: SAME_TITLE}.get(place, FITS)
        chance = by_chance(unsaid) * (2 if place is Place.VERB else 1)  # common verbs are all somewhat alike
        return any(likeness(word, each) >= floor + chance for each in unsaid)

    def _is_all_that_it_says(self, verb: Clue) -> bool:
        first, *others = self._phrasings[0].words
        return not others and not verb.is_subjects and likeness(verb.word, first) == SAME and is_agent_noun(first)

    def _is_barred(self, clue: Clue, naming: Clue) -> bool:
        """Whether the word makes another question of it, however close the rest is."""
        span = clue.span
        if is_operator(span) or span.has("against") or clue.word in plain_words("kin") or span is naming.span:
            return True
        if self._names_another_timeline(span) or (
            self._has_a_holder and _acts_on_the_holder(self.clause, clue, naming)
        ):
            return True
        is_a_verb = clue.place is Place.VERB
        return is_a_verb and (naming.place is Place.VERB or (self._has_a_holder and _is_a_holder(naming)))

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


def is_a_title(span: Span) -> bool:
    """The exact name of an office, which is then that office and no other."""
    exact = (each for each in span.wordings if each.form == "noun" and each.fit <= Fit.SYNONYM)
    return any((known := relation_named(each.relation)) and known.is_office for each in exact)


def means_head(span: Span) -> bool:
    return any(each.relation == HEAD for each in span.wordings)
