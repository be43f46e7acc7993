"""The time that one question means: its own, or the one that the conversation leaves it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from tkg.conversation.events.asked import time_of_event
from tkg.conversation.frame.other_worlds import refuse_another_world
from tkg.conversation.frame.state import State
from tkg.conversation.frame.topics import is_stale_topic
from tkg.conversation.referents import Referents
from tkg.conversation.tenures import setting_reference
from tkg.conversation.times import as_reference, competing, extent, intersected, meets, present, resolve
from tkg.conversation.word_lists import talk_words
from tkg.language.span import WH, Span, first_with, words_in
from tkg.language.time_clauses import Setting
from tkg.language.times import TimeContext, find_times
from tkg.language.tokens import tokenize
from tkg.linking.caveats import means_ever
from tkg.linking.statements import Statement
from tkg.model.dates import Day, PartialDate, civil, is_bounded
from tkg.model.finding import Undecided
from tkg.model.reference import Reference
from tkg.model.validity import Validity


def own_time(state: State, statement: Statement, referents: Referents, turn: int | None) -> Reference | None:
    """The time that the statement's own dates and settings give, if it has any."""
    has_own_time = bool(statement.times or statement.settings or statement.ordinal or statement.sequel)
    refuse_another_world(state, statement, turn, has_own_time=has_own_time or statement.has("back", "when"))
    dated = [span for span in statement.times if span.time and not span.time.is_present]
    parts = [dated_reference(state, span, turn) for span in dated]
    for setting in statement.settings:
        said = words_in(setting.spans)
        if setting.opener.word == "while" and said <= talk_words("of_the_talk") and said & {"here", "it", "you"}:
            continue
        if setting.side == "during" and [span.word for span in setting.spans] in (["it"], ["this"]):
            found = _pointed_back(state, statement, state.clock.of_turn(turn).latest, explicitly=True)
        else:
            found = _setting(state, setting, referents, turn)
        if found:
            parts.append(found)
        elif setting.side == "during" and (inner := _dating(setting)):
            parts.append(_some_day_of(dated_reference(state, inner, turn)))
        elif setting.side == "during" and dated:
            parts[0] = _some_day_of(parts[0])
        else:
            raise Undecided("no_reference_time", f'Neither the capture nor the conversation dates "{setting.text}".')
    if not parts:
        return None
    reference = reduce(intersected, parts)
    if not reference.periods:
        raise Undecided("ambiguous_time", f'The times in "{reference.text}" have no day in common.')
    today = state.clock.of_turn(turn).latest
    if today is not None and meets(reference, Validity.exactly(today, today)) and _insists_on_today(statement):
        return present(today, turn, reference.text)
    return reference


def _insists_on_today(statement: Statement) -> bool:
    """ "The current CEO as of 2025", said in 2025, is not anyone of that year."""
    if statement.tense != "present" or statement.settings:
        return False
    insists = says_now(statement.spans) or any(span.word in ("current", "still") for span in statement.spans)
    return bool(insists) and all(span.time and span.time.shape == "period" for span in statement.times)


def _dating(setting: Setting) -> Span | None:
    """The time in "when I left in May" or "during the 2008 crisis", but not in "during the October Crisis"."""
    for before, span in pairwise([setting.opener, *setting.spans]):
        if span.time:
            is_linked = before.has("link", "mark") or not (span.time.is_bare or span.word.isdecimal())
            return span if is_linked or (before.word == "the" and not span.time.is_bare) else None
    return None


def _some_day_of(reference: Reference) -> Reference:
    """ "In 1969, when they landed" is not the whole year."""
    return replace(reference, periods=tuple(Validity.between(each.widest, each.widest) for each in reference.periods))


def dated_reference(state: State, span: Span, turn: int | None) -> Reference:
    assert span.time
    if span.word in talk_words("named_days") and not state.latest:
        raise Undecided("ambiguous_time", f'"{span.text}" may be the latest such day, or the event named after it.')
    is_beside_the_point = state.frame and state.mentioned and not state.pointed_at(state.clock.of_turn(turn).latest)
    frame = state.frame.reference if state.frame and state.frame.reference.periods else None
    latest = frame if is_beside_the_point and span.time.leans else state.latest
    earlier = extent(latest) if latest else None
    if latest and latest.alternatives and span.time.leans and span.word.endswith("year"):
        earlier = _year_in_common(latest) or earlier
    narrows = latest is not None and span.time.is_bare and state.answered[-1:] != [latest]
    found = resolve(span, state.today(turn), earlier, earlier if narrows else None)
    if found is None:
        missing = "an earlier time to count from" if span.time.leans else "a question time to count from; give asked_at"
        raise Undecided("no_reference_time", f'"{span.text}" needs {missing}.')
    leans = span.time.leans or (narrows and earlier is not None and found.period.possibly_meets(earlier))
    reference = as_reference(found, "context_date" if leans else "explicit_time", turn, span.text)
    if leans and span.time.is_bare and not _is_framed(state) and (alone := resolve(span, state.clock.of_turn(turn))):
        # A date in passing need not be where "in March" is.
        return competing(reference, [as_reference(alone, "explicit_time", turn, span.text)])
    return reference


def _year_in_common(told: Reference) -> Validity | None:
    """Both winters of 1988 reach into another year, but "that year" is the one that was said."""
    days = [extent(each).widest for each in (told, *told.alternatives) if each.periods]
    if not days or not all(is_bounded(day) for each in days for day in each):
        return None
    year = civil(max(first for first, _ in days))[0]
    is_the_only_one = year == civil(min(last for _, last in days))[0]
    return Validity.exactly(*PartialDate.of(year)) if is_the_only_one else None


def _is_framed(state: State) -> bool:
    latest = state.latest
    return latest is not None and latest in (state.last_question, state.frame.reference if state.frame else None)


def _setting(state: State, setting: Setting, referents: Referents, turn: int | None) -> Reference | None:
    told = time_of_event(state, setting.spans) if setting.side == "during" else None
    if told and first_with(setting.spans, "i", "he", "it") and not first_with(setting.spans, "name"):
        return told
    if setting.offset:
        return _counted_from(state, setting, referents, turn)
    until = state.clock.of_turn(turn).latest
    return setting_reference(state.reader, setting, referents, "explicit_time", turn, until) or told


def _counted_from(state: State, setting: Setting, referents: Referents, turn: int | None) -> Reference | None:
    """ "Two years after she left office"."""
    moment = setting._replace(side="during", offset="")
    tells_of_a_day = first_with(setting.spans, "start", "end", "i") and not first_with(setting.spans, "roughly")
    event = _setting(state, moment, referents, turn) if tells_of_a_day else None
    shift = find_times(tokenize(f"{setting.offset} {'later' if setting.side == 'after' else 'earlier'}"))
    if event is None or not event.periods or not shift:
        return None
    readings = [
        shift[0].resolve(TimeContext(None, extent(each), "past", None)) for each in (event, *event.alternatives)
    ]
    found = [as_reference(each, event.kind, turn, f"{setting.offset} {setting.text}") for each in readings if each]
    return competing(found[0], found[1:]) if found else None


def meant_by(state: State, statement: Statement, referents: Referents, turn: int | None) -> Reference | None:
    """None for a past-tense question that nothing dates."""
    own = own_time(state, statement, referents, turn)
    if pointed := _pointed_at_with_this(state, statement, turn, own):
        return pointed
    if own:
        return own
    inherited = _inherited(state, statement, turn)
    if inherited and inherited.kind != "implicit_current" and _may_mean_now(state, statement, referents):
        inherited = competing(inherited, [present(state.clock.of_turn(turn).latest)])
    for reading in (inherited, *inherited.alternatives) if inherited else ():
        if not reading.periods and reading.kind != "implicit_current":
            raise Undecided(
                "ambiguous_time", f'"{reading.text}" sets a time that neither the capture nor a date places.'
            )
    return inherited


def _pointed_at_with_this(
    state: State, statement: Statement, turn: int | None, own: Reference | None
) -> Reference | None:
    """ "Who was it in this year?" and "at this moment" are how many speakers say "then"."""
    if statement.tense != "past" or statement.settings or len(statement.times) > 1:
        return None
    for lead, span in pairwise(statement.spans):
        is_a_period = span.time is not None and span.word in ("this year", "this month", "this decade", "this day")
        is_linked = lead.word in ("in", "on", "during") or span.word.startswith(("at this", "in this"))
        if (is_a_period and (is_linked or state.frame)) or (is_linked and says_now([span])):
            pointed = _pointed_back(state, statement, state.clock.of_turn(turn).latest, explicitly=True)
            if pointed and pointed.periods:
                return competing(pointed, [own]) if own and not is_linked else pointed
    return None


def _may_mean_now(state: State, statement: Statement, referents: Referents) -> bool:
    """After "She left in 2021", "Who is it then?" means "in that case"."""
    if statement.tense != "present":
        return False
    says_then = statement.spans[-1].word == "then" or statement.spans[0].word == "then"
    if not (state.frame and state.frame.is_pretended):
        return says_then
    told = referents.topic.timelines if referents.topic else []
    is_same_office = statement.topic is not None and any(each in told for each in statement.topic.timelines)
    return state.is_disputed and (says_then or is_same_office)


def says_now(spans: Sequence[Span]) -> Span | None:
    """The words that insist on the present. In "Now, who is …" the first word only moves the talk on."""
    for at, span in enumerate(spans):
        if span.has("reality") or (span.time and span.time.is_present):
            leads = span.word == "now" and all(before.has("filler", "mark", "ellipsis") for before in spans[:at])
            if not (leads and first_with(spans[at + 1 :], *WH, "ask", "name", "role", "pretend")):
                return span
    return None


def _inherited(state: State, statement: Statement, turn: int | None) -> Reference | None:
    frame, asked_on = state.frame, state.clock.of_turn(turn).latest
    just_pretended = frame is not None and frame.is_pretended and not frame.is_doubtful and frame.reference.turn == turn
    if means_ever(statement):
        if frame and frame.is_pretended:
            raise Undecided("ambiguous_time", f'"Ever" may end at "{frame.reference.text}", or at the question time.')
        return None
    if marker := says_now(statement.spans):
        if frame and just_pretended and not statement.has("reality"):
            return frame.reference
        return present(asked_on, turn, marker.text)
    if frame and statement.has("inside"):
        return frame.reference
    back = first_with(statement.spans, "back", "inside")
    is_here_and_now = back and back.word.startswith("at this") and statement.tense == "present"
    if back and not is_here_and_now and (pointed := _pointed_back(state, statement, asked_on, explicitly=True)):
        return pointed
    if statement.is_elliptical and state.last_question:
        return state.last_question
    if statement.tense == "past" and not statement.has("current"):
        return _pointed_back(state, statement, asked_on, explicitly=False)
    if statement.tense == "future":
        return _time_to_come(state, asked_on)
    now = present(asked_on)
    if frame and statement.has("current") and not just_pretended:
        return competing(frame.reference, [now]) if frame.is_pretended else now
    if frame:
        may_have_left = statement.has("new_topic") or (state.is_disputed and statement.has("conceding"))
        may_have_left |= is_stale_topic(state, turn)
        return competing(frame.reference, [now]) if frame.is_doubtful or may_have_left else frame.reference
    if statement.tense is None and state.last_question and state.last_question.kind != "timeless":
        return competing(now, [state.last_question])
    return now


def _time_to_come(state: State, today: Day | None) -> Reference:
    named = [*state.mentioned, *([state.frame.reference] if state.frame else [])]
    coming = [each for each in named if today is not None and each.periods and each.periods[0].earliest_start > today]
    if not coming:
        raise Undecided("no_reference_time", "The tense is the future, and nothing says which time is meant.")
    return competing(coming[0], coming[1:])


def _pointed_back(state: State, statement: Statement, today: Day | None, *, explicitly: bool) -> Reference | None:
    mentioned = state.pointed_at(today)
    if statement.tense == "past" and today is not None:
        mentioned = [each for each in mentioned if not each.periods or each.periods[0].earliest_start <= today]
    if statement.tense == "past" and today is not None:  # beside another time, "then" is not today
        mentioned = [each for each in mentioned if not each.periods or extent(each)[0] != today] or mentioned
    if explicitly and state.answered and not _answers_a_dated_question(state):
        return competing(state.answered[0], state.answered[1:])
    frame = state.frame.reference if state.frame else None
    if not mentioned:
        return frame
    if frame is None and state.answered and not _answers_a_dated_question(state):
        return competing(mentioned[-1], [*mentioned[:-1], *state.answered])
    latest = competing(mentioned[-1], mentioned[:-1])
    if frame is None or mentioned[-1] == state.last_question or (state.frame and state.frame.is_doubtful):
        return latest
    if not explicitly:
        return frame
    return latest if frame.periods and meets(latest, extent(frame)) else competing(latest, [frame])


def _answers_a_dated_question(state: State) -> bool:
    """Then the assistant's dates are about the user's time, and "then" is still that time."""
    own = state.mentioned[-1] if state.mentioned else state.frame.reference if state.frame else None
    if own is None or own.turn is None or state.answered[0].turn is None:
        return False
    return state.answered[0].turn <= own.turn + 1 or state.frame is not None or own == state.last_question


def as_context(reference: Reference) -> Reference:
    """A time that was explicit in its own turn is context for the next."""
    if reference.kind != "explicit_time":
        return reference
    others = tuple(as_context(other) for other in reference.alternatives)
    return replace(reference, kind="context_fact" if reference.from_tenure else "context_date", alternatives=others)
