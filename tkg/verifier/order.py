"""Who came before or after whom."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tkg.graph.spells import Spell, spells_of
from tkg.model.dates import EARLIEST, is_bounded
from tkg.model.days import Span, difference
from tkg.model.finding import Finding, Reason
from tkg.model.proposition import Order
from tkg.model.timeline import Term, Timeline
from tkg.model.validity import Validity
from tkg.verifier.exclusion import SHORT_GAP_DAYS, complete_days, exclusion, why_open
from tkg.verifier.explanations import day_words, names_words, span_words, term_words
from tkg.verifier.inquiry import Inquiry, Value, finding


def precedes(one: Spell, other: Spell) -> bool:
    """Whether one spell began before the other. Of two that began in the same year, one that also ended in it did."""
    a, b = one.validity, other.validity
    if a.latest_start < b.earliest_start:
        return True
    return a.earliest_start <= b.latest_start and a.earliest_end <= b.latest_start and a.latest_end < b.earliest_end


def _may_precede(one: Spell, other: Spell) -> bool:
    return precedes(one, other) or not (
        precedes(other, one) or one.validity.earliest_start >= other.validity.latest_start
    )


def _is_full(spell: Spell) -> bool:
    return any(term.is_full for term in spell.terms)


def _are_co_holders(one: Spell, other: Spell) -> bool:
    return one.validity == other.validity and one.validity.latest_start < one.validity.earliest_end


def _is_inside(inner: Spell, outer: Spell) -> bool:
    a, b = inner.validity, outer.validity
    return b.latest_start < a.earliest_start and a.latest_end < b.earliest_end


def _terms(spells: Sequence[Spell]) -> list[Term]:
    return [term for spell in spells for term in spell.terms]


class _Neighbours(NamedTuple):
    """What lies on one side of one spell."""

    spell: Spell
    certain: list[Spell]
    possible: list[Spell]
    unrecorded: list[Span]
    """The days beside the spell in which a holder may be missing."""


class _Ordered(NamedTuple):
    spells: list[Spell]
    widest: int
    """The most days by which a start is uncertain."""
    by_holder: dict[str, list[Spell]]


def _reach_forwards(spell: Spell) -> Span:
    """The nearest and the farthest that a spell's start can be, counted in the direction of the question."""
    first, last = spell.validity.start
    return first if spell.terms[0].fact.start else last, last


def _reach_backwards(spell: Spell) -> Span:
    first, last = _reach_forwards(spell)
    return -last, -first


def _ordered(reach: Callable[[Spell], Span], timeline: Timeline) -> _Ordered:
    spells = sorted(spells_of(timeline, timeline.terms), key=reach)
    by_holder: dict[str, list[Spell]] = {}
    for spell in spells:
        by_holder.setdefault(spell.terms[0].holder.id, []).append(spell)
    return _Ordered(spells, max((far - near for near, far in map(reach, spells)), default=0), by_holder)


_forwards, _backwards = partial(_ordered, _reach_forwards), partial(_ordered, _reach_backwards)


class _Side:
    """A timeline's spells, read in the direction that the question asks about."""

    def __init__(self, inquiry: Inquiry, test: Order) -> None:
        self.inquiry, self.forwards = inquiry, test.side == "after"
        self._during = test.during
        self._reach = _reach_forwards if self.forwards else _reach_backwards
        self.spells, self._widest, self._by_holder = inquiry.timeline.once(_forwards if self.forwards else _backwards)

    def leads(self, one: Spell, other: Spell) -> bool:
        return precedes(one, other) if self.forwards else precedes(other, one)

    def may_lead(self, one: Spell, other: Spell) -> bool:
        return _may_precede(one, other) if self.forwards else _may_precede(other, one)

    def spells_of(self, value: Value) -> list[Spell]:
        return self._by_holder.get(value.id or "", [])

    def neighbours(self, value: Value) -> list[_Neighbours]:
        spells = self.spells_of(value)
        meant = [spell for spell in spells if any(map(spell.validity.possibly_meets, self._during))]
        return [self._beside(spell) for spell in meant or spells]

    def _beside(self, spell: Spell) -> _Neighbours:
        near = list(self._candidates(spell))
        full = [other for other in near if _is_full(other)]
        possible = [
            one for one in near if not any(self.leads(spell, w) and self.leads(w, one) for w in full if w is not one)
        ]
        rivals = [other for other in full if not _are_co_holders(other, spell)]
        certain = [
            one
            for one in possible
            if self.leads(spell, one)
            and not any(self.may_lead(w, one) for w in rivals if w is not one and not _are_co_holders(w, one))
        ]
        if not self.inquiry.timeline.seats:
            return _Neighbours(spell, certain, possible, [])
        stand_ins = [one for one in possible if not _is_full(one)]
        nearest = next((one for one in possible if _is_full(one)), None)
        certain = [one for one in certain if not self.unrecorded(spell, one, stand_ins)]
        return _Neighbours(spell, certain, possible, self.unrecorded(spell, nearest, stand_ins))

    def _candidates(self, spell: Spell) -> Iterator[Spell]:
        """The spells that may come next, up to the first full one that certainly follows and any tied with it."""
        first = None
        nearest = self._reach(spell)[0] - self._widest
        for position in range(bisect_left(self.spells, (nearest, nearest), key=self._reach), len(self.spells)):
            other = self.spells[position]
            if first and self._reach(other)[0] > self._reach(first)[1]:
                return
            if other is not spell and self._can_follow(spell, other):
                yield other
                if not first and _is_full(other) and self.leads(spell, other):
                    first = other

    def _can_follow(self, spell: Spell, other: Spell) -> bool:
        if not (is_bounded(other.validity.latest_start) and self.may_lead(spell, other)):
            return False
        seats = self.inquiry.timeline.seats
        earlier, later = (spell, other) if self.forwards else (other, spell)
        if seats and seats > 1:
            return earlier.validity.earliest_end - later.validity.latest_start <= SHORT_GAP_DAYS
        return not (seats and _is_inside(later, earlier))

    def unrecorded(self, spell: Spell, other: Spell | None, stand_ins: list[Spell]) -> list[Span]:
        earlier, later = (spell, other) if self.forwards else (other, spell)
        first, last = EARLIEST, self.inquiry.horizon
        if earlier:
            dated = earlier.terms[-1].end_kind == "dated"
            first = (earlier.validity.latest_end if dated else earlier.validity.earliest_end) + 1
        if later:
            last = (later.validity.earliest_start if later.terms[0].fact.start else later.validity.latest_start) - 1
        known = [(one.validity.earliest_start, one.validity.earliest_end) for one in stand_ins]
        holes = difference([(first, last)], known + complete_days(self.inquiry.timeline))
        return [hole for hole in holes if not (earlier and later) or hole[1] - hole[0] >= SHORT_GAP_DAYS]


def check_order(inquiry: Inquiry, value: Value | None, test: Order, other: Value) -> Finding:
    """`value` None is "nobody"."""
    if not any(not term.fact.start_scheduled for term in other.terms):
        return finding("gap", f"{inquiry.record_of(other)}, so nothing shows who came {test.side}", other.terms)
    side = _Side(inquiry, test)
    if value is None:
        return _check_nobody(side, test, other)
    found = _check_next(side, value, test, other) if test.immediate else _check_plain(side, value, test, other)
    return _unless_yet_to_come(side, value, test, other, found)


def _unless_yet_to_come(side: _Side, value: Value, test: Order, other: Value, found: Finding) -> Finding:
    """A succession that lay ahead at the question time could not be known then."""
    inquiry = side.inquiry
    if found.verdict == "pass":
        ids = {term.fact.id for term in found.evidence}
        is_ahead = any(all(_is_ahead(inquiry, t) for t in each.terms if t.fact.id in ids) for each in (value, other))
    else:
        following = _terms([spell for beside in side.neighbours(other) for spell in beside.possible])
        is_ahead = side.forwards and bool(following) and all(_is_ahead(inquiry, term) for term in following)
        is_ahead &= found.verdict == "fail" and test.immediate
    if not is_ahead:
        return found
    sentence = f"Who came {test.side} {other.name} was not settled by the question time, {day_words(inquiry.now, None)}"
    return finding("beyond_evidence", sentence, [term for term in other.terms if not _is_ahead(inquiry, term)])


def _is_ahead(inquiry: Inquiry, term: Term) -> bool:
    return term.validity.earliest_start > inquiry.horizon


def accepted_in_order(inquiry: Inquiry, test: Order, other: Value) -> list[Term]:
    side = _Side(inquiry, test)
    if test.immediate:
        spells = [spell for beside in side.neighbours(other) for spell in beside.certain]
    else:
        theirs = side.spells_of(other)
        spells = [spell for spell in side.spells if theirs and _is_past(side, theirs[0], spell)]
    return _terms([spell for spell in spells if not _is_ahead(inquiry, spell.terms[0])])


def _pair_words(side: _Side, own: Spell, link: str, their: Spell) -> str:
    inquiry, term = side.inquiry, their.terms[-1 if side.forwards else 0]
    return f"{inquiry.record(own.terms)}, {link} {term.holder.name}, who is recorded {term_words(term, inquiry.now)}"


def _check_next(side: _Side, value: Value, test: Order, other: Value) -> Finding:
    inquiry, sides = side.inquiry, side.neighbours(other)
    for beside in sides:
        if own := [spell for spell in beside.certain if spell.terms[0].holder.id == value.id]:
            sentence = _pair_words(side, own[0], f"directly {test.side}", beside.spell)
            others = tuple(dict.fromkeys(t.holder.name for t in _terms(beside.certain) if t.holder.id != value.id))
            return finding("held", sentence, own[0].terms, beside.spell.terms, others=others)
    record, theirs = inquiry.record_of(value), _terms([beside.spell for beside in sides])
    if doubt := _doubt(side, value, sides):
        sentence = f"{record}, but who came directly {test.side} {other.name} is not certain: {doubt[1]}"
        return finding(doubt[0], sentence, value.terms, theirs)
    nearest = _terms([spell for beside in sides for spell in beside.possible])
    came = f"{names_words(nearest)} came directly" if nearest else "nobody came"
    sentence = f"{record}; {came} {test.side} {other.name}, who is recorded {term_words(theirs[0], inquiry.now)}"
    certain = _terms([spell for beside in sides for spell in beside.certain])
    others = tuple(dict.fromkeys(term.holder.name for term in certain))
    return finding(value.refuted, sentence + _inferred(inquiry), value.terms, theirs, nearest, others=others)


def _inferred(inquiry: Inquiry) -> str:
    return " (one seat is inferred from the recorded succession)" if inquiry.timeline.seats_inferred else ""


def _doubt(side: _Side, value: Value, sides: list[_Neighbours]) -> tuple[Reason, str] | None:
    """What keeps a value that is not certainly next from being refuted."""
    inquiry = side.inquiry
    for beside in sides:
        if beside.unrecorded:
            return _missing(inquiry, beside.unrecorded)
    own = side.spells_of(value)
    if any(spell.terms[0].holder.id == value.id for beside in sides for spell in beside.possible) or not all(
        term.fact.start for term in (*value.terms, *_terms([beside.spell for beside in sides]))
    ):
        return "coarse_dates", "the dates cannot settle the order"
    if any(term.fact.start_scheduled for term in value.terms) and side.forwards:
        return "beyond_evidence", inquiry.evidence_ends
    if not inquiry.timeline.seats:
        if not value.terms and not inquiry.timeline.from_first:
            return "gap", "the record may lack a value"
        if _hands_over(side, own, [beside.spell for beside in sides]):
            return "ambiguous_time", "one ended as the other began, but something else began in between"
    return None


def _hands_over(side: _Side, own: list[Spell], theirs: list[Spell]) -> bool:
    earlier, later = (theirs, own) if side.forwards else (own, theirs)
    starts = {spell.validity.earliest_start for spell in later}
    ends = (spell.validity.end for spell in earlier if spell.validity.earliest_end > spell.validity.latest_start)
    return any(end.first in starts or (end.first == end.last and end.last + 1 in starts) for end in ends)


def _missing(inquiry: Inquiry, days: list[Span]) -> tuple[Reason, str]:
    if days[-1][1] > inquiry.timeline.last_confirmed:
        return "beyond_evidence", inquiry.evidence_ends
    return "gap", f"nobody is recorded {span_words(days[0], inquiry.now)}"


def _is_past(side: _Side, their: Spell, own: Spell) -> bool:
    """Whether a spell lies beyond another: it began earlier, or began later and was not over first."""
    return side.leads(their, own) and not (side.forwards and _is_inside(own, their))


def _check_plain(side: _Side, value: Value, test: Order, other: Value) -> Finding:
    inquiry = side.inquiry
    own, their = side.spells_of(value), side.spells_of(other)[0]
    for spell in own:
        if _is_past(side, their, spell):
            return finding("held", _pair_words(side, spell, test.side, their), spell.terms, their.terms)
    record = f"{inquiry.record_of(value)}, and {other.name} {term_words(their.terms[0], inquiry.now)}"
    if any(side.may_lead(their, spell) for spell in own) or not all(term.fact.start for term in other.terms):
        return finding("coarse_dates", f"{record}; those dates cannot settle the order", value.terms, their.terms)
    start = their.validity.start
    first, last = (start.first + 1, inquiry.horizon) if side.forwards else (EARLIEST, start.last - 1)
    if first <= last and (inquiry.timeline.seats or not value.terms):
        ruled_out = exclusion(inquiry, value, [Validity.exactly(first, last)])
        if ruled_out.remaining:
            reason, why = why_open(inquiry, ruled_out.remaining, ruled_out.holders)
            sentence = f"{record}, but a term {test.side} that cannot be ruled out: {why}"
            return finding(reason, sentence, value.terms, their.terms)
    sentence = f"{record}; the record leaves no room for a term {test.side} that{_inferred(inquiry)}"
    return finding(value.refuted, sentence, value.terms, their.terms)


def _check_nobody(side: _Side, test: Order, other: Value) -> Finding:
    """Nobody came before the other's first spell, or after the last."""
    inquiry, sides = side.inquiry, side.neighbours(other)
    beside = sides[-1]
    beyond = [spell for spell in beside.possible if side.leads(beside.spell, spell) and _is_full(spell)]
    if beyond and beyond[0].validity.latest_start <= inquiry.horizon:
        sentence = _pair_words(side, beyond[0], test.side, beside.spell)
        return finding("wrong_value", sentence, beyond[0].terms, beside.spell.terms)
    record = inquiry.record(beside.spell.terms)
    if len(sides) > 1 or beside.possible:
        return finding("ambiguous_time", f"{record}, but others may have come {test.side} a term", other.terms)
    unrecorded = side.unrecorded(beside.spell, None, [])
    if unrecorded:
        reason, why = _missing(inquiry, unrecorded)
        return finding(reason, f"{record}, but who came {test.side} is not certain: {why}", beside.spell.terms)
    return finding("vacant", f"{record}, and nobody came {test.side}", beside.spell.terms)
