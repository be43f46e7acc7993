"""Every dated doing and plan of a conversation, with what later turns did to it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal

from tkg.conversation.events.dating import Dating, datings_of
from tkg.conversation.events.tellings import Telling, ToldTurn
from tkg.conversation.events.words import root, words
from tkg.conversation.times import competing, extent, meets
from tkg.linking.word_likeness import Vocabulary
from tkg.model.reference import Reference

Status = Literal["happened", "planned", "moved", "called_off"]

ASSISTANT = "assistant"
_LOGS_KEPT = 12
_PRONOUN_REACH = 6
"""In turns: how far back "it has moved" looks for what it is."""
_QUESTION_REACH = 6
_EVENTS_SEARCHED = 200
"""How far back a revision looks for an event that it names."""
_NEWS_OF_A_CHANGE = ({"change", "plan"}, {"new", "date"})
_NO_WORDS_OF_ITS_OWN = ("light", "moving", "putting_off", "calling_off", "correcting")


@dataclass(slots=True, eq=False)
class Event:
    telling: Telling
    place: int
    """That of its telling in the log."""
    dating: Dating
    status: Status
    """A `moved` event has a later one in its place."""
    replaces: "Event | None" = None

    @property
    def reference(self) -> Reference:
        return self.dating.reference

    @property
    def first_told(self) -> "Event":
        event = self
        while event.replaces:
            event = event.replaces
        return event


class EventLog:
    """Not changed once it is made, so threads may share it."""

    def __init__(self, turns: Sequence[ToldTurn]) -> None:
        self.tellings = [telling for turn in turns for telling in turn.tellings]
        self.speakers = {telling.speaker: telling.turn.role for telling in self.tellings}
        self.events: list[Event] = []
        self.dated: dict[int, list[Event]] = defaultdict(list)
        self.in_sentence: dict[int, list[Event]] = defaultdict(list)
        """By the `id` of the sentence."""
        self.places: dict[str, list[int]] = defaultdict(list)
        """The tellings in which each root occurs."""
        self._known_by: dict[Event, frozenset[str]] = {}
        for place, telling in enumerate(self.tellings):
            for word in dict.fromkeys(map(root, telling.lemmas)):
                self.places[word].append(place)
            self._record(place, telling)

    @cached_property
    def _vocabulary(self) -> Vocabulary | None:
        known = sorted({lemma for telling in self.tellings for lemma in telling.lemmas if lemma.isalpha()})
        return Vocabulary(known) if known else None

    def words_like(self, word: str, floor: int) -> dict[str, int]:
        return self._vocabulary.like(word, floor) if self._vocabulary else {}

    def antecedents(self, place: int) -> list[int]:
        """The tellings that a pronoun here may stand for: the rest of its sentence so far, and the sentence before."""
        telling, found, other = self.tellings[place], [], None
        for at in range(place - 1, max(place - 12, -1), -1):
            earlier = self.tellings[at]
            if earlier.speaker == ASSISTANT != telling.speaker or not earlier.lemmas:
                continue
            if earlier.said is not telling.said:
                if other is not None and earlier.said is not other:
                    break
                other = earlier.said
            found.append(at)
        return found

    def _record(self, place: int, telling: Telling) -> None:
        if telling.speaker == ASSISTANT and telling.subject != "speaker":
            self._record_proposal(telling)
            return
        revision = self._revision_in(place, telling)
        revised = self._revised_by(telling, revision) if revision else None
        same_turn = self.events[-1] if self.events and self.events[-1].telling.turn is telling.turn else None
        before = revised or same_turn
        earlier = extent(before.reference) if before and before.reference.periods else None
        datings = datings_of(telling, earlier, revises=revised is not None) if telling.is_real or revised else []
        if not (revised or any(not each.is_vague for each in datings)) and (asked := self._question_answered(place)):
            datings = datings_of(asked, None, revises=False) or datings
        if revised and revision == "called_off":
            self._replace(revised, Event(telling, place, revised.dating, "called_off"))
        elif revised and (datings or revision == "moved"):
            unplaced = Dating(Reference("context_date", (), telling.turn.index, telling.said.text))
            dating = datings[0] if datings else unplaced
            self._replace(revised, Event(telling, place, dating, _status(telling, dating)))
        else:
            plans = [each for each in self._near(telling) if each.status == "planned"] if revision == "moved" else []
            if plans and datings and plans[-1].reference.periods:  # "They rebooked me" does not say what has moved
                _add_readings(plans[-1], datings_of(telling, extent(plans[-1].reference), revises=True))
            elif datings and not revision:
                self._doubt_a_like_plan(telling, datings)
            for dating in datings:
                is_off = revision == "called_off" and _status(telling, dating) == "planned"
                self._add(Event(telling, place, dating, "called_off" if is_off else _status(telling, dating)))

    def _add(self, event: Event) -> None:
        self.events.append(event)
        self.dated[event.place].append(event)
        telling = event.telling
        self.in_sentence[id(telling.said)].append(event)
        lent = self.antecedents(event.place) if telling.is_about_the_last else []
        known_by = {root(lemma) for each in (telling, *(self.tellings[at] for at in lent)) for lemma in each.lemmas}
        self._known_by[event] = frozenset(known_by) | (self._known_by[event.replaces] if event.replaces else set())

    def _replace(self, old: Event, new: Event) -> None:
        old.status, new.replaces = "moved", old
        self._add(new)

    def _revision_in(self, place: int, telling: Telling) -> Literal["called_off", "moved", "corrected"] | None:
        written, lemmas = telling.written_words, set(telling.lemmas)
        is_off = "off" in written and ("call" in lemmas or not lemmas - words("light")) and "put" not in lemmas
        is_dropped = not telling.is_real and not written.isdisjoint(("anymore", "longer", "all")) and not telling.times
        if telling.said.asks or not (telling.is_real or is_dropped):
            return None
        if is_off or is_dropped or lemmas & words("calling_off"):
            return "called_off"
        if lemmas & words("putting_off") or (lemmas & words("moving") and _moves_in_time(telling)):
            return "moved"
        if not (telling.times or any(word.isdecimal() for word in written)):
            return None
        lemmas.discard("let")
        is_now = any(span.word == "now" for span in telling.times[:-1]) or (
            telling.times and telling.times[-1].word != "now" and "now" in written
        )
        lead = [each for each in self.tellings[max(place - 3, 0) : place + 1] if each.turn is telling.turn]
        says_so = any(each.written_words & words("correcting") or "supposed" in each.written_words for each in lead)
        says_so |= any(pair <= {*each.lemmas, *each.written_words} for each in lead for pair in _NEWS_OF_A_CHANGE)
        return "corrected" if is_now or says_so or ("make" in written and lemmas == {"make"}) else None

    def _question_answered(self, place: int) -> Telling | None:
        """ "What did you do on Sunday?" dates the first thing that is told in reply."""
        telling = self.tellings[place]
        if not (telling.is_real and telling.lemmas and telling.subject == "speaker") or telling.said.asks:
            return None
        for earlier in reversed(self.tellings[max(place - _QUESTION_REACH, 0) : place]):
            if earlier.speaker == telling.speaker and earlier.said is not telling.said and earlier.tense:
                return None
            if earlier.speaker != telling.speaker:
                asks_for_doings = earlier.said.asks and {"what", "you"} <= earlier.written_words and earlier.times
                is_in_step = (earlier.tense == "past") == (telling.tense == "past")
                is_open = words("light").issuperset(earlier.lemmas) and not earlier.written_words & {"about", "how"}
                return earlier if asks_for_doings and is_in_step and is_open else None
        return None

    def _doubt_a_like_plan(self, telling: Telling, datings: Sequence[Dating]) -> None:
        """Soon after a plan to fly on Friday, "I flew today" may be that flight on another day."""
        own = _own_words(telling)
        for plan in self._near(telling) if own or "it" in telling.written_words else ():
            is_like = own <= self._known_by[plan] and plan.telling.speaker == telling.speaker
            if (
                is_like
                and plan.status == "planned"
                and plan.telling.turn is not telling.turn
                and plan.reference.periods
            ):
                others = [
                    each for each in datings if not (each.is_vague or meets(each.reference, extent(plan.reference)))
                ]
                _add_readings(plan, others)

    def _near(self, telling: Telling) -> list[Event]:
        """The standing events of the last few turns."""
        since = telling.turn.index - _PRONOUN_REACH
        standing = (each for each in self.events[-_EVENTS_SEARCHED:] if each.status != "moved")
        return [each for each in standing if each.telling.turn.index >= since and not each.dating.is_vague]

    def _revised_by(self, telling: Telling, revision: str) -> Event | None:
        """The latest event that it names or, if it names none, the last one told."""
        own = _own_words(telling)
        is_pronoun = not own or (telling.is_about_the_last and not telling.written_words.isdisjoint(("it", "its")))
        standing = [each for each in self.events[-_EVENTS_SEARCHED:] if each.status != "moved"]
        near = self._near(telling)
        if revision == "corrected":
            named = [each for each in near if own <= self._known_by[each]]
        else:
            plans = [each for each in standing if each.status != "happened" or each in near]
            named = [each for each in plans if own & self._known_by[each]]
            named.sort(key=lambda each: len(own & self._known_by[each]))
        named = [each for each in named if each.telling.speaker == telling.speaker or each.status == "planned"]
        if named and own:
            return named[-1]
        if revision != "corrected":
            near = [each for each in near if each.status != "happened"] or (near if telling.times else [])
        is_unnamed = is_pronoun or (revision == "moved" and "extension" in telling.lemmas)
        return near[-1] if near and is_unnamed else None

    def _record_proposal(self, telling: Telling) -> None:
        """ "How about Friday instead?" may become the date. What else an assistant says of a user is no evidence."""
        is_proposal = words("proposing") & {*telling.lemmas, *telling.written_words} and (
            "about" not in telling.written_words or telling.written_words & {"how", "what"}
        )
        if telling.times and is_proposal and (near := self._near(telling)):
            _add_readings(near[-1], datings_of(telling, None, revises=False))


def _own_words(telling: Telling) -> set[str]:
    """Those by which it may name an earlier event."""
    named = (lemma for lemma in telling.lemmas if not any(lemma in words(kind) for kind in _NO_WORDS_OF_ITS_OWN))
    return {root(lemma) for lemma in named if not lemma.isdecimal() and lemma not in ("call", "let")}


def _add_readings(event: Event, datings: Sequence[Dating]) -> None:
    event.dating = event.dating._replace(reference=competing(event.reference, [each.reference for each in datings]))


def _moves_in_time(telling: Telling) -> bool:
    """ "Moved it to Friday" and "pushed back a week"; not "moved to Leeds on Friday" or "brought it back"."""
    said, text = telling.said, telling.text.lower()
    for span in telling.times:
        lead = said.text[: span.start - said.offset].lower().split()[-1:]
        if lead in (["to"], ["until"], ["till"]) or span.word.startswith(("from ", "until ", "till ")):
            return True
    is_by_a_length = not telling.times and not {"day", "days", "week", "weeks", "month"}.isdisjoint(text.split())
    is_passive = text.endswith(("been moved", "got moved", "was moved", "pushed back", "pushed it back", "put off"))
    return is_by_a_length or is_passive or (" to the " in text and text.endswith(("st", "nd", "rd", "th")) and any(
        word.isdecimal() for word in telling.written_words
    ))  # fmt: skip


def _status(telling: Telling, dating: Dating) -> Status:
    today, periods = telling.turn.written.latest, dating.reference.periods
    if today is None or not periods:
        return "happened" if telling.tense == "past" else "planned"
    is_ahead = periods[0].earliest_start > today or (periods[-1].latest_end >= today and telling.tense == "future")
    return "planned" if is_ahead else "happened"


@lru_cache(_LOGS_KEPT)
def log_of(turns: tuple[ToldTurn, ...]) -> EventLog:
    return EventLog(turns)
