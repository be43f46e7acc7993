"""Conditions on a term: "began after 2013 and ended in May 2016". Each date is tied to its own end, and cut out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tkg.claims.derived.amounts import DAYS_IN, Amount, is_lasting, lengths_in, lengths_served
from tkg.conversation.frame.state import State
from tkg.conversation.referents import Referents
from tkg.conversation.tenures import setting_reference
from tkg.conversation.time_meant import dated_reference
from tkg.conversation.times import resolve
from tkg.language.lemmas import is_form_of, lemma
from tkg.language.span import WH, Span, first_with, text_of
from tkg.language.time_clauses import Setting, take_settings
from tkg.language.times import TimeContext, find_times
from tkg.language.tokens import tokenize
from tkg.linking.reader import Reader
from tkg.linking.term_words import begins_a_term
from tkg.model.dates import EARLIEST, LATEST, PartialDate
from tkg.model.derived import Conditions, Stated
from tkg.model.finding import Undecided
from tkg.model.validity import ALWAYS, Validity

Edge = Literal["start", "end", "held"]

_BEGINNING = frozenset({"assume"})
_ENDING = frozenset({"conclude", "complete", "terminate", "expire", "cease", "depart", "exit", "vacate", "relinquish"})
_LASTING = frozenset({"still", "remain", "continue", "stay"})
_OF_A_TERM = frozenset({"contract", "service", "mandate", "reign", "duty", "membership", "career", "power", "given"})
_TIES = (
    "there", "his", "he", "it", "era", "period", "post", "relative", "and", "mark", "contrast", "link", "filler", "be",
    "aux", "hold", "during",
)  # fmt: skip
_AS_A_SIDE = {
    "following": "after",
    "beyond": "after",
    "past": "after",
    "by": "until",
    "until": "until",
    "till": "until",
}
_NEAR_THE_DAY = (
    "appoint",
    "install",
    "crown",
    "came",
    "come",
    "took",
    "take",
    "lost",
    "lose",
    "oust",
    "depos",
    "retir",
)
_VERB_IN_A_TIME = re.compile(r"(?<!the )\b((?:starting|beginning|commencing|ending)\b(?! of| from))", re.IGNORECASE)
_PLAIN = ("since", "until", "till", "from")
_APPOINTMENT_TO_OFFICE = 120
_QUARTER = 91
MODALS = frozenset({"will", "would", "could", "should", "may", "might", "must", "can", "shall"})
UNCLEAR = "It is not clear which end of the term each date belongs to."


class _Time(NamedTuple):
    first: int
    stop: int
    shape: str
    readings: list[Validity]
    words: str
    ends: tuple[PartialDate, PartialDate] | None = None
    """Of "from … to …", as they were written."""


@dataclass(slots=True)
class Cut:
    """The conditions of a sentence, and the words that are left."""

    conditions: Conditions
    rest: list[Span]
    is_simple: bool
    """One end and one plain date, which the reader of offices takes as well."""
    is_plain: bool
    """Plain dates alone, at most one for each end."""


def edge_of(spans: Sequence[Span], at: int) -> Edge | None:
    span = spans[at]
    if span.has("when", "date", "name", "time"):
        return None
    verb = span.word.partition(" ")[0]
    if span.has("end") or is_form_of(verb, _ENDING):
        return "end"
    # Only a relation's own verb tells of joining it: to "buy" from a supplier begins nothing.
    if (begins_a_term(span) and span.has("start", "role")) or is_form_of(verb, _BEGINNING):
        return "start"
    return "held" if is_form_of(verb, _LASTING) else None


def has_conditions(spans: Sequence[Span]) -> bool:
    """Quick, and true of few sentences that have none."""
    dated = [span for span in spans if span.time and not span.time.is_present]
    if any(_VERB_IN_A_TIME.search(span.text) for span in dated):
        return True
    if first_with(spans, "start", "end") or any(span.word == "until" for span in spans):
        return bool(dated) or first_with(spans, "before", "after", "during") is not None
    return bool(dated) and any(edge_of(spans, at) for at, span in enumerate(spans) if span.has("unread", "directive"))


def cut_conditions(state: State, spans: Sequence[Span], referents: Referents, turn: int | None) -> Cut | None:
    """Raises Undecided for a date that cannot be placed."""
    whole, spans = spans, [part for span in spans for part in _with_verbs_apart(state.reader, span)]
    if spans[0].word == "whose" and first_with(spans[1:2], "era"):
        spans[:2] = [replace(spans[0], word="who", cues={"who"}), replace(spans[1], word="held", cues={"hold"})]
        whole = []
    length = next(lengths_served(spans), None)
    times = list(_times(state, spans, referents, turn, length))
    in_times = {at for time in times for at in range(time.first, time.stop)}
    edges = {at: edge for at in range(len(spans)) if at not in in_times and (edge := edge_of(spans, at))}
    edges = {at: edge for at, edge in edges.items() if edge != "held" or any(at < time.first for time in times)}
    tied = _tied(spans, edges, times) if all(_is_of_the_holder(spans, at) for at in edges) else None
    if length and not times and set(edges.values()) == {"end"}:  # "left after two years"
        tied = [("end", None, _Time(0, 0, "range", [ALWAYS], text_of([spans[at] for at in edges])))]
    if tied is None or not (length or any(edge != "held" for edge, _, _ in tied)):
        return None
    stated: dict[Edge, list[Stated]] = {"start": [], "end": [], "held": []}
    for edge, verb, time in tied:
        stated[edge].append(_stated(time, None if verb is None else spans[verb]))
    in_length = {at for at, span in enumerate(spans) if length and (length.covers(span) or is_lasting(span))}
    in_length |= {min(in_length) - 1} if in_length and spans[min(in_length) - 1].word == "after" else set()
    rest = _without(spans, in_times | in_length | set(edges))
    start, end, held = (tuple(each) for each in stated.values())
    is_simple = len(whole) == len(spans) and not length and len(times) == len(edges) == 1 and times[0].shape == "period"
    is_plain = not length and all(t.shape == "period" or t.words.lower().startswith(_PLAIN) for t in times)
    return Cut(Conditions(start, end, held, length and length.stated), rest, is_simple, is_plain)


def _is_of_the_holder(spans: Sequence[Span], at: int) -> bool:
    """Not so in "appointed the mayor" and "ended her term", which another does, nor in "was to become mayor"."""
    verb, before = spans[at], [span for span in spans[:at] if not span.has("filler")]
    if before and (before[-1].word == "to" or any(span.word in MODALS for span in before[1:])):
        return False
    doer = next((spans[place + 1] for place in range(at) if spans[place].word in ("do", "does", "did")), None)
    after = [span for span in spans[at + 1 : at + 5] if span.word not in ("the", "a")]
    has_an_agent = [span.word for span in after[:1]] == ["by"] and not (
        after[1:] and after[1].time and after[1].time.shape == "period"
    )
    if has_an_agent or (doer and not doer.has("name", "he")) or (doer and first_with(before[-2:], "role")):
        return False
    has_an_object = bool(after) and after[0].has("name", "role") and not after[0].has("post", "era")
    is_passive = first_with(before[-2:], "be") is not None
    takes_a_title = " " in verb.word or lemma(verb.word) in ("become", "assume", *_LASTING)
    is_a_body = bool(after) and after[0].is_name and not first_with(after[1:2], "possessive", "role")
    return not has_an_object or is_passive or takes_a_title or (is_a_body and not verb.has("roughly"))


def _with_verbs_apart(reader: Reader, span: Span) -> list[Span]:
    """ "Starting in 2009" is one time, from then on. Of a term, it is a verb and a date."""
    pieces = _VERB_IN_A_TIME.split(span.text) if span.time else []
    if len(pieces) < 2:
        return [span]
    parts, start = [], span.start
    for at, piece in enumerate(pieces):
        read = [each for sentence in reader.sentences(piece) for each in sentence.spans]
        read = [replace(each, cues={"end" if each.word == "ending" else "start"}) for each in read] if at % 2 else read
        parts += [replace(s, source=span.source, start=s.start + start, end=s.end + start) for s in read]
        start += len(piece)
    return [replace(part, direction=span.direction) for part in parts]


def _times(
    state: State, spans: Sequence[Span], referents: Referents, turn: int | None, length: Amount | None
) -> Iterator[_Time]:
    settings, at = {s.opener: s for s in take_settings(spans)[1] if not (length and length.covers(s.opener))}, 0
    while at < len(spans):
        span, time = spans[at], None
        if span in settings:
            time = _by_a_fact(state, spans, at, settings[span], referents, turn)
        elif span.time and not span.time.is_present:
            time = _by_a_date(state, spans, at, turn)
        yield from [time] if time else []
        at = time.stop if time else at + 1


def _written(state: State, span: Span, turn: int | None) -> list[Validity]:
    reference = dated_reference(state, span, turn)
    return [each.periods[0] for each in (reference, *reference.alternatives)]


def _by_a_date(state: State, spans: Sequence[Span], at: int, turn: int | None) -> _Time:
    span, lead = spans[at], spans[at - 1].word if at else ""
    assert span.time
    readings, shape = _written(state, span, turn), span.time.shape
    other = next((later for later in range(at + 2, min(at + 4, len(spans))) if spans[later].time), None)
    if lead == "between" and other and all(each.word in (",", "and") for each in spans[at + 1 : other]):
        last = _written(state, spans[other], turn)
        readings = [Validity(*one[:2], *two[2:]) for one in readings for two in last]
        return _Time(at - 1, other + 1, "range", readings, text_of(spans[at - 1 : other + 1]))
    if (side := _AS_A_SIDE.get(lead)) and shape == "period" and lead not in ("until", "till"):
        return _Time(at - 1, at + 1, side, [_beside(each.widest, side) for each in readings], f"{lead} {span.text}")
    if shape == "after" and (year := _year_alone(span, readings[0])):
        return _Time(at, at + 1, shape, [_beside(year, "after")], span.text)
    offset = next(iter(lengths_in([span], is_an_age=True)), None)
    if offset and shape == "period" and readings[0].earliest_start == readings[0].latest_end:
        return _Time(at, at + 1, "offset", [_give_or_take(each, offset) for each in readings], span.text)
    written = resolve(span, state.today(turn)) if span.word.startswith("from") else None
    ends = (written.start, written.end) if written and written.start and written.end else None
    return _Time(at, at + 1, shape, readings, span.text, ends)


def _year_alone(span: Span, period: Validity) -> PartialDate | None:
    words = span.word.split()
    is_a_year = len(words) <= 3 and words[-1].isdecimal() and span.years and words[-2] in ("after", "-", "post")
    return PartialDate.of(span.years[0]) if is_a_year else None


def _beside(date: PartialDate, side: str) -> Validity:
    """ "After 2013" and "by 2013" may or may not count 2013."""
    if side == "after":
        return Validity(date.first + 1, date.last + 1, LATEST, LATEST)
    if side == "before":
        return Validity(EARLIEST, EARLIEST, date.first - 1, date.last - 1)
    return Validity(EARLIEST, EARLIEST, date.last, date.last)


def _give_or_take(period: Validity, offset: Amount) -> Validity:
    """ "Eight months before" is not to the day. The doubt beyond these is added by `_stated`."""
    unit = next((days for name, days in DAYS_IN.items() if name in offset.stated.words.lower()), 1)
    slack, doubt = int(min(unit / 2, _QUARTER)), int(unit * 0.9)
    first, last = period.widest
    return Validity(first - doubt, last - slack, first + slack, last + doubt)


def _by_a_fact(
    state: State, spans: Sequence[Span], at: int, setting: Setting, referents: Referents, turn: int | None
) -> _Time:
    """ "Eight months before X became mayor", "after X left", "while X was mayor"."""
    inner = setting.spans
    joined = (i for i, span in enumerate(inner[:-1]) if span.has("and", "contrast") and edge_of(inner, i + 1))
    setting = setting._replace(spans=inner[: next(joined, len(inner))])
    offset = next((each for each in lengths_in(spans[:at], is_an_age=True) if each.end == spans[at - 1].end), None)
    first = next(i for i, span in enumerate(spans) if offset.covers(span)) if offset else at
    moment = setting._replace(side="during", offset="")
    until = state.clock.of_turn(turn).latest
    reference = setting_reference(state.reader, moment, referents, "explicit_time", turn, until)
    is_a_day = first_with(setting.spans, "start", "end")
    if reference is None or len(reference.periods) != 1 or (setting.offset and not offset):
        raise Undecided("no_reference_time", f'The capture does not date "{setting.text}".')
    stop, readings = at + 1 + len(setting.spans), [each.periods[0] for each in (reference, *reference.alternatives)]
    if setting.side == "during":
        if setting.opener.word not in ("during", "while", "whilst", "under") and is_a_day:
            raise Undecided("not_understood", UNCLEAR)
    elif offset:
        dates = [each.start if setting.side == "before" else each.end for each in readings]
        readings = [_give_or_take(_moved(date, offset, setting.side), offset) for date in dates]
    else:  # a handover day is on both sides of itself
        days = [each.start if setting.side == "before" else each.end for each in readings]
        step = 1 if setting.side == "before" else -1
        readings = [_beside(PartialDate(day.first + 2 * step, day.last + 2 * step), setting.side) for day in days]
        if not offset and sum(bool(edge_of(spans, i)) for i in (*range(at), *range(stop, len(spans)))) < 2:
            raise Undecided("not_understood", f'"{setting.text}" may mean directly, or at any time.')
    return _Time(first, stop, "fact", readings, text_of(spans[first:stop]))


def _moved(date: PartialDate, offset: Amount, side: str) -> Validity:
    words = offset.stated.words.split()
    shifts = find_times(tokenize(f"{' '.join(words)} {'later' if side == 'after' else 'earlier'}"))
    context = TimeContext(None, Validity.between(date, date), "past", None)
    moved = shifts[0].resolve(context) if shifts and shifts[0].first == 0 else None
    if moved is None:
        raise Undecided("not_understood", f'It is not clear how long "{offset.stated.words}" is.')
    return moved.period


def _tied(
    spans: Sequence[Span], edges: dict[int, Edge], times: Sequence[_Time]
) -> list[tuple[Edge, int | None, _Time]] | None:
    """Each time with its end of the term, and the verb that says so. None if a verb is left without one."""
    tied: list[tuple[Edge, int | None, _Time]] = []
    done = 0
    for time in times:
        lead = spans[time.first - 1].word if time.first else ""
        verbs = [at for at in edges if done <= at < time.first]
        between = spans[done : time.first]
        if lead in ("until", "till") or (lead == "to" and tied and tied[-1][0] == "start"):
            tied.append(("end", None, time))
        elif not verbs and time.ends and len(times) == 1:  # "for eight years, from 2001 to 2009"
            for edge, date in zip(("start", "end"), time.ends, strict=True):
                tied.append((edge, None, time._replace(shape="period", readings=[Validity.exactly(*date)])))  # type: ignore[arg-type]
        elif verbs:
            if {edges[at] for at in verbs} >= {"start", "end"}:
                return None
            tied.append((edges[verbs[-1]], verbs[-1], time))
        elif lead == "from" and (time.shape != "period" or len(times) > 1):
            tied.append(("start", None, time))
        elif tied and time.shape in ("before", "after", "until") and all(s.has(*_TIES) for s in between):
            is_an_end = spans[time.first].word.startswith("until")
            tied.append(("end", None, time) if is_an_end else (tied[-1][0], tied[-1][1], time))
        elif time.shape == "until" and spans[time.first].word.startswith("until"):
            return None
        elif len(times) == 1 and len(edges) == 1 and not first_with(spans[: time.first], *WH, "name", "role"):
            tied.append((*((edge, at) for at, edge in edges.items()).__next__(), time))  # "In 2016, who left?"
        else:
            tied.append(("held", None, time))
        done = time.stop
    is_left = any(at >= done for at in edges) and not any(verb is not None and verb >= done for _, verb, _ in tied)
    is_a_span = any(
        time.shape == "range" and time.words.lower().startswith("from") and edge != "held" for edge, _, time in tied
    )
    return None if is_left or is_a_span else tied


def _stated(time: _Time, verb: Span | None) -> Stated:
    readings = time.readings
    right = (max(each.latest_start for each in readings), min(each.earliest_end for each in readings))
    first, last = min(each.earliest_start for each in readings), max(each.latest_end for each in readings)
    if verb and verb.has("roughly"):
        if not verb.word.startswith(_NEAR_THE_DAY):
            raise Undecided("not_understood", "The capture dates whole terms, not elections, oaths or resignations.")
        last += _APPOINTMENT_TO_OFFICE
    return Stated(right, (first, last), time.words)


def _is_a_tie(span: Span) -> bool:
    if span.is_name or (span.has("not", "time", "who") and not span.has("relative")):
        return False
    is_a_title = span.has("role") and not span.has("era", "post", "hold")
    return not is_a_title and (
        span.has(*_TIES) or lemma(span.word) in _OF_A_TERM or span.word in ("until", "till", "if")
    )


def _without(spans: Sequence[Span], cut: set[int]) -> list[Span]:
    """Without these, and the little words that only tie them on: "and ended their term in"."""
    asking = next((at for at, span in enumerate(spans) if span.has("who", "what")), -1)
    titles = [at for at, span in enumerate(spans) if span.has("role") and not span.has("filler", "answer")]
    kept = {at for at in cut if at in titles and edge_of(spans, at)} | {asking, *titles[:1]}
    commas = [at for at in range(min(cut)) if spans[at].word == ","]
    kept.update(commas[1:2] if commas and spans[commas[0] - 1].is_name else ())  # it closes "X, a bank,"
    gone = set(cut)
    for step in (1, -1):
        for at in sorted(cut):
            run = []
            while 0 <= (at := at + step) < len(spans) and at not in kept and at not in cut and _is_a_tie(spans[at]):
                run.append(at)
            leads_on = step == 1 and at < len(spans) and at not in cut and not spans[at].has("mark")
            gone.update([] if leads_on and run and spans[run[-1]].has("link", "be", "filler") else run)
    rest = [
        replace(s, cues=s.cues - {"start", "end"}) if at in cut else s
        for at, s in enumerate(spans)
        if at not in gone - kept
    ]
    verb = next((spans[at] for at in sorted(gone - kept) if spans[at].has("start", "end", "be", "hold")), None)
    if verb and not first_with(rest, "be", "aux", "hold", "verb_ed"):
        was = replace(verb, word="was", cues={"be", "past"}, wordings=())
        rest = sorted([*rest, was], key=lambda span: span.start)
    return rest
