"""How well a telling, read with what stands around it, answers to the words of a question."""

from collections.abc import Iterator
from math import log as logarithm

from tkg.conversation.events.log import ASSISTANT, Event, EventLog
from tkg.conversation.events.queries import EventQuery
from tkg.conversation.events.tellings import Telling
from tkg.conversation.events.words import alike, opposites, root, words

FULL = 1000
"""Scores are whole numbers up to this, so that they are the same on every machine."""

_ALIKE = 800
_BOOST = 100
"""Added to a cosine, since even synonyms seldom come close to full."""
_LEAST_CLOSENESS = 400
_LIGHT_WEIGHT, _ASIDE_WEIGHT = 15, 60
"""In per cent of a word's weight, as are the shares below."""
_SAME_SENTENCE, _ANTECEDENT, _NEXT_SENTENCE, _SAME_TURN, _NEAR_TURN, _SAME_DAY = 90, 90, 80, 70, 55, 40
_NEAR_TURNS, _FAR_TURNS, _FAR_TELLINGS = 2, 6, 40
_OTHER_VERB, _ANOTHER_KIND, _PLANNED, _HEARSAY, _BESIDE_THE_EVENT = 75, 55, 95, 85, 50
_TOGETHER = frozenset({"we", "us", "let", "our", "you", "together"})


class Matcher:
    """Each word of the question counts by its rarity in the conversation, and is sought nearest the telling first."""

    def __init__(self, log: EventLog, query: EventQuery, *, literal: bool) -> None:
        self._log, self._query = log, query
        self._likes = {word: self._likes_of(word, literal) for word in query.lemmas}
        self._hits = {word: self._hits_of(likes) for word, likes in self._likes.items()}
        plain = {each: FULL for word in query.telling_words or query.lemmas for each in (word, *alike(word))}
        self._plain_hits = self._hits_of(plain)
        """No event is found by closeness of meaning alone."""
        self._turns_hit = {log.tellings[place].turn.index for place in self._plain_hits}
        self._weights = {word: self._weight_of(word) for word in query.lemmas}
        self._total = max(sum(self._weights.values()), 1)

    def _likes_of(self, word: str, literal: bool) -> dict[str, int]:
        is_closed = word in words("light") or word in words("kin") or word.isdecimal() or word == self._query.person
        likes = {} if literal or is_closed else self._log.words_like(word, _LEAST_CLOSENESS)
        likes = {
            other: min(score + _BOOST, _ALIKE + 100) for other, score in likes.items() if other not in words("kin")
        }
        likes |= {other: max(_ALIKE, likes.get(other, 0)) for other in alike(word)} | {word: FULL}
        return {other: score for other, score in likes.items() if other not in opposites(word)}

    def _hits_of(self, likes: dict[str, int]) -> dict[int, int]:
        """The tellings that have one of these words, with how like it is."""
        hits: dict[int, int] = {}
        for other, score in likes.items():
            for place in self._log.places.get(root(other), ()):
                hits[place] = max(score, hits.get(place, 0))
        return hits

    def _weight_of(self, word: str) -> int:
        count = len(self._log.tellings)
        uses = max(len(self._log.places.get(root(word), ())), 2 + count // 1000)
        rarity = round(100 * logarithm((count + 50) / uses))
        share = _LIGHT_WEIGHT if word in words("light") else _ASIDE_WEIGHT if word in self._query.asides else 100
        return rarity * share // 100

    def places(self) -> list[int]:
        """The tellings that have a word that matters."""
        telling_words = self._query.telling_words or self._query.lemmas
        return sorted({place for word in telling_words for place in self._hits[word]})

    def own_score(self, place: int) -> int:
        return sum(self._weights[word] * hits.get(place, 0) for word, hits in self._hits.items()) // self._total

    def score(self, place: int, event: Event | None = None) -> int:
        first = event.first_told if event else None
        telling = first.telling if first else self._log.tellings[place]
        share = self._actor_share(telling, first.place if first else place)
        if not share or not (self._is_near_a_hit(self._log.tellings[place]) or self._is_near_a_hit(telling)):
            return 0
        around = dict(self._around(place))
        while event and event.replaces:
            event = event.replaces
            around |= {at: max(share, around.get(at, 0)) for at, share in self._around(event.place)}
        if self._plain_hits.keys().isdisjoint(around):
            return 0
        found = {
            word: max((hits[at] * part for at, part in around.items() if at in hits and self._lends(word, at, telling)),
                      default=0) // 100
            for word, hits in self._hits.items()
        }  # fmt: skip
        found |= dict.fromkeys(self._ends_asked(first), FULL)
        total, verb = self._total, self._query.verb
        if verb and not found[verb] and _is_light(telling.predicate) and sum(map(bool, found.values())) > 1:
            total -= self._weights[verb] // 2  # "I had a record game" may well be asked back as "achieve"
        score = sum(self._weights[word] * each for word, each in found.items()) // total
        for part in (share, *self._doubts(telling, first, found)):
            score = score * part // 100
        return score

    def _ends_asked(self, event: Event | None) -> list[str]:
        """ "Since May" tells of a start, and "until May" of an end, without the verb."""
        start, end = event.dating.ends if event else (None, None)
        told = (words("starting") if start else frozenset()) | (words("ending") if end else frozenset())
        return [word for word in self._query.lemmas if word in told]

    def _is_near_a_hit(self, telling: Telling) -> bool:
        turn = telling.turn.index
        return not self._turns_hit.isdisjoint(range(turn - _NEAR_TURNS, turn + _NEAR_TURNS + 1))

    def _lends(self, word: str, place: int, telling: Telling) -> bool:
        """After "I bought a car", "I need to wash it" does not date the washing."""
        lender = self._log.tellings[place]
        if lender is not telling and lender.times and telling.times and lender.predicate in self._likes[word]:
            return lender.said is not telling.said  # in "I ordered it today and it comes on Friday", each has its day
        if word != self._query.verb or lender is telling or telling.is_about_the_last:
            return True
        is_as_past = telling.tense != "past" or lender.tense in ("past", None)
        return (
            is_as_past
            and (lender.is_real or lender.said.asks)
            and (lender.predicate in self._likes[word] or word in lender.lemmas)
        )

    def _around(self, place: int) -> Iterator[tuple[int, int]]:
        tellings = self._log.tellings
        telling = tellings[place]
        turn, antecedents = telling.turn, self._log.antecedents(place)
        points_back = telling.is_about_the_last or not telling.written_words.isdisjoint(words("pointing"))
        is_dated = place in self._log.dated
        yield place, 100
        for step in (-1, 1):
            sentences, said = 0, telling.said
            for at in range(place + step, place + step * _FAR_TELLINGS, step):
                other = tellings[at] if 0 <= at < len(tellings) else None
                turns = abs(other.turn.index - turn.index) if other else 0
                if (
                    other is None
                    or turns > _FAR_TURNS
                    or (other.turn.written != turn.written and at not in antecedents)
                ):
                    break
                sentences, said = sentences + (other.said is not said), other.said
                is_antecedent = points_back and at in antecedents
                is_its_subject = is_antecedent and telling.is_about_the_last and other.said is telling.said
                is_apart = is_dated and not is_its_subject and self._is_dated_apart(at, place)
                if other.speaker == ASSISTANT != telling.speaker or is_apart:
                    continue
                if is_antecedent:
                    yield at, _ANTECEDENT
                elif turns:
                    yield at, _NEAR_TURN if turns <= _NEAR_TURNS else _SAME_DAY
                else:
                    yield at, (_SAME_SENTENCE, _NEXT_SENTENCE, _SAME_TURN)[min(sentences, 2)]

    def _is_dated_apart(self, place: int, dated_place: int) -> bool:
        """Whether a telling has another date of its own, or by its sentence."""
        log = self._log
        said = log.tellings[place].said
        events = (
            log.dated.get(place, []) if said is log.tellings[dated_place].said else log.in_sentence.get(id(said), [])
        )
        days = [event.reference.periods for event in log.dated[dated_place]]
        others = [event for event in events if not event.dating.is_vague]
        return bool(others) and all(event.reference.periods not in days for event in others)

    def _actor_share(self, telling: Telling, place: int) -> int:
        query = self._query
        if query.actors_own & telling.others_own:
            return 0
        share = 100
        if query.actors and telling.speaker not in query.actors:
            is_joint = (
                not telling.written_words.isdisjoint(("we", "us", "let", "our")) and "you" in telling.written_words
            )
            is_named = any(telling.person in actor.lower().split() for actor in query.actors)
            return _HEARSAY if telling.subject == "hearer" or is_joint or is_named else 0
        if query.actors and telling.subject == "hearer" and len(query.actors) == 1:
            return 0
        with_speaker = not telling.written_words.isdisjoint(words("with_speaker"))
        if query.person is None:
            is_anothers = telling.subject in ("person", "pronoun") and "they" not in telling.written_words
            is_asked_of = telling.person is not None and not alike(telling.person).union([telling.person]).isdisjoint(
                query.lemmas
            )
            return 0 if query.actors and is_anothers and not (with_speaker or is_asked_of) else share
        if not query.person:
            return share if telling.subject != "speaker" or words("kin").intersection(telling.lemmas) else 0
        hits = self._hits.get(query.person, {})
        is_pointed_at = telling.subject != "speaker" or telling.written_words & words("pointing")
        is_lent = telling.person is None and is_pointed_at and any(at in hits for at in self._log.antecedents(place))
        return share if place in hits or is_lent else 0

    def _tells_apart(self, asked: str, told: str | None, found: dict[str, int]) -> bool:
        """ "My piano exam" is not "my driving exam", though it may be "my difficult exam" if that was said too."""
        if told is None or told in self._query.lemmas or told in words("light") or asked in words("light"):
            return False
        return not found.get(asked, FULL) or {asked, told} <= words("contrasting")

    def _doubts(self, telling: Telling, event: Event | None, found: dict[str, int]) -> Iterator[int]:
        """The shares that are left by each sign that the telling is of another event with the same words."""
        query, told = self._query, set(telling.lemmas)
        asked = {each for word in query.lemmas for each in (word, *alike(word))}
        unasked = told - asked
        is_plan = event.status != "happened" if event else telling.tense == "future"
        if any(word in words("singling_out") | words("returning") and not found[word] for word in query.lemmas):
            yield 0
        if query.verb and query.verb not in told and telling.predicate in opposites(query.verb) - asked:
            yield 0
        if any(word in words("ending") and not found[word] for word in query.lemmas):
            yield 0
        has_begun = is_plan or told & words("starting")
        if query.verb in ("start", "begin") and not (found[query.verb] or has_begun):
            yield _BESIDE_THE_EVENT
        elif query.verb and query.verb not in words("light") | {"start", "begin"} and not found[query.verb]:
            yield 100 if _is_light(telling.predicate) else _OTHER_VERB
        is_arranging = not is_plan and telling.predicate in words("arranging") & unasked
        shared = (asked & told) - words("light")
        is_spoken_of = not is_plan and shared and shared <= telling.spoken_of
        if not query.asks_when_said and (unasked & words("leading_up") or is_arranging or is_spoken_of):
            yield _BESIDE_THE_EVENT
        if any(self._tells_apart(word, telling.modifiers.get(noun), found) for noun, word in query.modifiers):
            yield _ANOTHER_KIND
        if len(query.actors) > 1 and "user" not in query.actors and telling.written_words.isdisjoint(_TOGETHER):
            yield _OTHER_VERB
        if query.tense in ("future", "present") and not is_plan and telling.tense == "past":
            yield _BESIDE_THE_EVENT
        elif query.tense == "past" and is_plan:
            yield _PLANNED


def _is_light(predicate: str | None) -> bool:
    return predicate is None or predicate in words("light")
