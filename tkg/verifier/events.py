"""Whether a value won an edition or took part in an event, when, and how often."""

from collections.abc import Sequence
from dataclasses import replace

from tkg.model.dates import EARLIEST, PartialDate, civil, is_bounded
from tkg.model.editions import edition_key, years_of
from tkg.model.finding import Finding
from tkg.model.proposition import EventTest, Occurred, OccurredOn, OccurredTimes
from tkg.model.timeline import Edition, Term
from tkg.model.validity import Validity
from tkg.verifier.editions import Choice, choices, dated, lacking, last_day, occasions, years_labelled
from tkg.verifier.explanations import MOST_LISTED, day_words, listed, names_words, span_words, term_words
from tkg.verifier.holding import nearest_terms
from tkg.verifier.inquiry import Inquiry, Value, agreed, finding, values_of

_LONGEST_TOURNAMENT = 75


def check_event(inquiry: Inquiry, value: Value | None, test: EventTest) -> Finding:
    if isinstance(test, Occurred):
        readings = choices(inquiry, test)
        findings = [_check_choice(inquiry, value, each, test) if value else _nobody(inquiry, each) for each in readings]
        return agreed(findings, [each.words for each in readings], "ambiguous_time", "The year fits several editions")
    if value is None and isinstance(test, OccurredOn) and (test.edition or test.which != "any"):
        return _check_date_of_edition(inquiry, test)
    if value is None:
        return Finding("not_understood", "A date or a count needs a named winner.")
    return _check_date(inquiry, value, test) if isinstance(test, OccurredOn) else _check_count(inquiry, value, test)


def accepted_as_occurred(inquiry: Inquiry, test: EventTest) -> list[Term]:
    timeline = inquiry.timeline
    meant = choices(inquiry, test)[0] if isinstance(test, Occurred) else Choice("", occasions(timeline))
    terms = _terms([*meant.certain, *meant.possible])
    passing = {
        value.id
        for value in values_of(terms)
        if check_event(inquiry, Value(value.name, timeline.by_holder[value.terms[0].holder.id]), test).verdict == "pass"
    }
    return [term for term in terms if term.holder.id in passing]


def _terms(editions: Sequence[Edition]) -> list[Term]:
    return [term for edition in editions for term in edition.terms]


def _won(value: Value, editions: Sequence[Edition]) -> list[Edition]:
    own = {term.fact.id for term in value.terms}
    return [edition for edition in editions if any(term.fact.id in own for term in edition.terms)]


def _own(value: Value, editions: Sequence[Edition]) -> list[Term]:
    ids = {term.fact.id for term in _terms(editions)}
    return [term for term in value.terms if term.fact.id in ids]


def _winners_words(inquiry: Inquiry, editions: Sequence[Edition]) -> str:
    """`The winner of the Lorn Cup was Ada for 2023, on 20 May 2023 (past)`."""
    shown = [f"{names_words(e.terms)} {term_words(e.terms[0], inquiry.now)}" for e in editions[-MOST_LISTED:]]
    return f"The {inquiry.timeline.title} was {listed(shown, len(editions))}"


def _check_choice(inquiry: Inquiry, value: Value, choice: Choice, test: Occurred) -> Finding:
    meant = [*choice.certain, *choice.possible]
    won, may_have_won = _won(value, choice.certain), _won(value, choice.possible)
    if choice.is_one_of and not choice.doubt and len(may_have_won) == len(choice.possible):
        won = may_have_won[-1:]
    others = tuple(
        dict.fromkeys(
            t.holder.name for t in _terms(won if choice.is_one_of else choice.certain) if t.holder.id != value.id
        )
    )
    if clear := [edition for edition in won if not edition.disputed]:
        own = _own(value, clear)
        shared = [term for term in _terms(clear) if term.holder.id != value.id]
        note = f", with {names_words(shared)}" if shared and len(clear) == 1 else ""
        note += f", and that was the latest {inquiry.when}" if choice.is_one_of else ""
        others = others if inquiry.periods or test.edition else ()
        return finding("held_in_part" if others else "held", f"{inquiry.record(own)}{note}", own, shared, others=others)
    if won:
        return finding("conflict", f"{_winners_words(inquiry, won)}; the sources disagree about it", _terms(won))
    if choice.doubt and not _is_refuted_by_its_own_date(inquiry, value, choice, test):
        reason, why = choice.doubt
        record = _winners_words(inquiry, meant) if meant else f"No {inquiry.timeline.title} is recorded {choice.words}"
        return finding(reason, f"{record}{', but' if meant else ', and'} {why}", _terms(meant[-MOST_LISTED:]))
    if may_have_won:
        own = _own(value, may_have_won)
        return finding("coarse_dates", f"{inquiry.record(own)}; that date cannot place it {choice.words}", own)
    if unplaced := _unplaced(inquiry, value):
        return finding("coarse_dates", f"{inquiry.record(unplaced)}, which may be {choice.words}", unplaced)
    return _refuted(inquiry, value, choice, meant)


def _unplaced(inquiry: Inquiry, value: Value) -> list[Term]:
    return [term for term in value.terms if not is_bounded(term.validity.earliest_start)]


def _is_refuted_by_its_own_date(inquiry: Inquiry, value: Value, choice: Choice, test: Occurred) -> bool:
    """Of events that do not recur, a source that dates one of a value's has them all."""
    if inquiry.timeline.editions or test.edition or not inquiry.periods or (choice.doubt or ("",))[0] != "gap":
        return False
    return inquiry.timeline.direction == "forwards" and any(not term.fact.start_scheduled for term in value.terms)


def _refuted(inquiry: Inquiry, value: Value, choice: Choice, meant: Sequence[Edition]) -> Finding:
    timeline = inquiry.timeline
    if choice.is_one_of and not timeline.editions and not value.terms and timeline.complete_since is None:
        return finding("gap", f"{_winners_words(inquiry, meant)}, but the record may lack a later one", _terms(meant))
    # What came after the question time is not told.
    past = [term for term in value.terms if term.validity.earliest_end <= inquiry.horizon]
    own = nearest_terms(past, meant[-1].days.earliest_start if meant else last_day(inquiry))
    if not meant:
        record = inquiry.record(own) if own else f"No {timeline.title} is recorded {choice.words}"
        if timeline.editions and timeline.complete_since is None:
            return finding("gap", f"No {timeline.title} is recorded {choice.words}", own)
        return finding(value.refuted, f"{record}, and not {choice.words}" if own else record, own)
    if len(meant) > MOST_LISTED:
        sentence = f"{value.name} is in none of the {len(meant)} editions recorded as {timeline.title} {choice.words}"
    else:
        sentence = _winners_words(inquiry, meant) + (f", the latest {inquiry.when}" if choice.is_one_of else "")
        sentence += f"; {inquiry.record(own)}" if own else f", not {value.name}"
    others = tuple(dict.fromkeys(term.holder.name for term in _terms(meant if choice.is_one_of else choice.certain)))
    return finding(value.refuted, sentence, own, _terms(meant[-MOST_LISTED:]), others=others)


def _nobody(inquiry: Inquiry, choice: Choice) -> Finding:
    if meant := choice.certain or (choice.possible if choice.is_one_of else ()):
        return finding("wrong_value", _winners_words(inquiry, meant), _terms(meant))
    sentence = f"No {inquiry.timeline.title} is recorded {choice.words}"
    if choice.possible:
        return finding("coarse_dates", f"{sentence}, but the dates are coarse", _terms(choice.possible))
    if choice.doubt or inquiry.timeline.complete_since is None:
        reason, why = choice.doubt or ("gap", "the timeline is not known to be complete")
        return finding(reason, f"{sentence}, but {why}")
    return finding("vacant", f"{sentence}, and the timeline is complete")


def _is_at(edition: Edition, when: PartialDate | str) -> bool:
    """Whether the edition has this label, or was decided then. A year is true of it in either sense."""
    if isinstance(when, str):
        return edition_key(when) in map(edition_key, edition.labels)
    if when.precision == "year" and civil(when.first)[0] in years_labelled(edition):
        return True
    return edition.days.certainly_meets(Validity.exactly(*when))


def _check_date(inquiry: Inquiry, value: Value, test: OccurredOn) -> Finding:
    when, until = test.when, last_day(inquiry)
    wins = [each for each in _won(value, occasions(inquiry.timeline)) if each.days.earliest_end <= until]
    matching = [each for each in wins if _is_at(each, when)]
    if isinstance(when, str):
        stated, years = f"edition {when}", years_of(when)
        days = PartialDate(PartialDate.of(years[0]).first, PartialDate.of(years[-1]).last) if years else None
    else:
        stated, days = f"a date {span_words(when, inquiry.now)}", when
    if test.place and matching:
        so_far = dated(inquiry, [Validity.exactly(EARLIEST, matching[0].days.latest_end)])
        found = _count_in(inquiry, value, so_far._replace(words=f"up to {stated}"), test.place)
        return replace(found, reason="wrong_time") if found.verdict == "fail" else found
    if test.which != "any" and wins:
        edge = wins[-1 if test.which == "last" else 0]
        own, edge_words = _own(value, [edge]), f"{inquiry.record(_own(value, [edge]))}, the {test.which} time"
        is_short_of_it = days and (days.last < edge.days[0] if test.which == "last" else days.first > edge.days[3])
        if edge not in matching and not edge.disputed and (matching or is_short_of_it):
            return finding("wrong_time", f"{edge_words} on record, which contradicts {stated}", own)
        beyond = (edge.days.latest_end + 1, until) if test.which == "last" else (EARLIEST, edge.days.earliest_start - 1)
        if edge in matching and inquiry.timeline.editions and (doubt := lacking(inquiry, [beyond])):
            return finding(doubt[0], f"{edge_words} on record, but {doubt[1]}", own)
        matching = [edge] if edge in matching else matching
    if clear := [each for each in matching if not each.disputed]:
        own = _own(value, clear)
        return finding("held", f"{inquiry.record(own)}, which matches {stated}", own)
    if plans := [term for term in value.terms if term.fact.start_scheduled and not wins]:
        return finding("beyond_evidence", f"{inquiry.record(plans)}; a plan does not show {stated}", plans)
    if isinstance(when, str):
        return check_event(inquiry, value, Occurred(when))
    return _check_unmatched_date(inquiry, value, when, wins, stated)


def _check_date_of_edition(inquiry: Inquiry, test: OccurredOn) -> Finding:
    """A tournament lasts weeks and the record dates its end, so a date in the weeks before it is not refuted."""
    then = replace(inquiry, periods=[Validity.exactly(last_day(inquiry), last_day(inquiry))])
    readings = choices(then, Occurred(latest=True) if test.which == "last" else Occurred(test.edition or "1"))
    meant, when = [each for choice in readings for each in (*choice.certain, *choice.possible)], test.when
    if (doubt := next((choice.doubt for choice in readings if choice.doubt), None)) or len(meant) != 1:
        reason, why = doubt or ("ambiguous_time", "the words fit no one edition")
        return finding(reason, f"That edition of {inquiry.timeline.subject.name} cannot be dated: {why}", _terms(meant))
    record, days = _winners_words(inquiry, meant), meant[0].days
    if _is_at(meant[0], when):
        return finding("held", f"{record}, which matches the answer", meant[0].terms)
    is_season = any(len(years_of(label)) > 1 for label in meant[0].labels)
    around = PartialDate(days.earliest_start - (366 if is_season else _LONGEST_TOURNAMENT), days.latest_end)
    if isinstance(when, str) or when.overlaps(around):
        return finding("coarse_dates", f"{record}, and the record does not show when it began", meant[0].terms)
    return finding("wrong_time", f"{record}, and not {span_words(when, inquiry.now)}", meant[0].terms)


def _check_unmatched_date(
    inquiry: Inquiry, value: Value, when: PartialDate, wins: Sequence[Edition], stated: str
) -> Finding:
    then = replace(inquiry, periods=[Validity.exactly(*when)], written=True)
    found = check_event(then, value, Occurred())
    if found.verdict == "pass":  # after the time meant
        return replace(found, reason="beyond_evidence")
    if found.verdict == "fail" or found.reason != "gap" or when.precision == "year":
        return found
    # A wrong day for the year's edition.
    year = PartialDate.of(civil(when.first)[0])
    of_the_year = dated(inquiry, [Validity.exactly(*year)])
    if not of_the_year.certain or of_the_year.doubt or of_the_year.possible or not when.within(year):
        return found
    sentence = f"{_winners_words(inquiry, of_the_year.certain)}, which contradicts {stated}"
    return finding(value.refuted, sentence, _terms(of_the_year.certain))


def _check_count(inquiry: Inquiry, value: Value, test: OccurredTimes) -> Finding:
    periods, until = inquiry.periods, last_day(inquiry)
    if periods and periods[0].earliest_start < periods[-1].latest_end:
        readings = choices(inquiry, Occurred())
    else:
        readings = [
            dated(inquiry, [Validity.exactly(EARLIEST, until)])._replace(words=f"by {day_words(until, inquiry.now)}")
        ]
    findings = [
        _most_in(inquiry, value, each) if test.count is None else _count_in(inquiry, value, each, test.count)
        for each in readings
    ]
    return agreed(findings, [each.words for each in readings], "ambiguous_time", "The years fit several editions")


def _count_in(inquiry: Inquiry, value: Value, choice: Choice, stated: int) -> Finding:
    wins = [each for each in _won(value, choice.certain) if not each.disputed]
    most = len(_won(value, [*choice.certain, *choice.possible])) + len(_unplaced(inquiry, value))
    own = _own(value, wins)
    times = {0: "", 1: " once", 2: " twice"}.get(len(wins), f" {len(wins)} times")
    record = f"{value.name} is {'' if wins else 'not '}recorded as {inquiry.timeline.title}{times} {choice.words}"
    if stated < len(wins) or (stated > most and not choice.doubt):
        return finding("wrong_value", f"{record}, so the count is not {stated}", own)
    if choice.doubt:
        return finding(choice.doubt[0], f"{record}, but {choice.doubt[1]}", own)
    if most > len(wins):
        return finding(
            "coarse_dates", f"{record}, and the record cannot show whether {most - len(wins)} more count", own
        )
    return finding("held", record, own)


def _most_in(inquiry: Inquiry, value: Value, choice: Choice) -> Finding:
    """Any of those who tie passes."""
    title = inquiry.timeline.title
    if choice.doubt:
        return finding(choice.doubt[0], f"Every {title} must be counted, but {choice.doubt[1]}")
    if choice.possible or any(edition.disputed for edition in choice.certain):
        return finding("coarse_dates", f"The record cannot show which editions count as {title} {choice.words}")
    winners = values_of(_terms(choice.certain))
    most = max((len(each.terms) for each in winners), default=0)
    leaders, own = [each for each in winners if len(each.terms) == most], _own(value, choice.certain)
    if not leaders:
        return finding("gap", f"No {title} is recorded {choice.words}")
    others = tuple(each.name for each in leaders if each.id != value.id)
    names = listed([each.name for each in leaders[:MOST_LISTED]], len(leaders))
    sentence = f"The most frequent {title} {choice.words} was {names}, with {most}"
    if len(own) == most:
        return finding("held_in_part" if others else "held", sentence, own, others=others)
    return finding("wrong_value", f"{sentence}; {value.name} had {len(own)}", own, leaders[0].terms, others=others)
