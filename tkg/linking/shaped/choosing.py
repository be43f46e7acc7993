"""The words that choose an edition, a period or a figure."""

from collections.abc import Sequence
from itertools import pairwise

from tkg.linking.shaped.draft import Draft
from tkg.linking.shaped.periods import Found, label_in, measured_period, season_in, unit_wanted
from tkg.linking.shaped.values import count_in, figures_in
from tkg.linking.shaped.words import Word, singular

_MOST_RECENT = ("most recent", "most recently", "most up to date", "most current")


def read_edition(draft: Draft, relation_words: Sequence[Word]) -> None:
    clause, timeline = draft.clause, draft.timeline
    if not timeline.editions:
        return None if timeline.has_figures else _read_year(draft, relation_words)
    label = season_in(draft.text, draft.free) or label_in(draft.text, draft.free, clause.subject.words, timeline)
    if label := label or _ordinal(draft, relation_words):
        clause.edition = label.text
        draft.take_date(label.words)
    _read_year(draft, [*clause.subject.words, *relation_words])
    dating = [word for word in draft.free if word.is_in("dating")]
    if any(not clause.year or word.word in ("final", "ceremony") for word in dating):
        clause.year_is = "date"
    elif draft.says("season", "released in", "films of", "movies of", "films from", "film of"):
        clause.year_is = "label"
    draft.take(word for word in draft.free if word.is_in("labelling") and word.word != "release")
    if clause.asks != "count" and _is_counted(draft):
        clause.count, word = count_in(draft.free) or (None, draft.free[0])
        draft.take([word])
    return None


def _read_year(draft: Draft, beside: Sequence[Word]) -> None:
    """A year with no preposition of its own."""
    years = [word for word in draft.free if len(word.word) == 4 and word.word[:2] in ("18", "19", "20")]
    if len(years) != 1 or not years[0].word.isdecimal() or (years[0].span.time and " " in years[0].span.word):
        return
    year = years[0]
    after_or_before = {word.end + 1 for word in beside} | {word.start - 5 for word in beside}
    if year.start in after_or_before or not year.span.time:
        draft.clause.year = int(year.word)
        draft.take_date([year])


def _is_counted(draft: Draft) -> bool:
    """ "Five times", "five titles", "five World Cups" or "twice", but not "which two people"."""
    found = count_in(draft.free)
    if found is None or draft.clause.asks:
        return False
    following = [word for word in draft.words if word.start > found[1].start][:1]
    return found[1].word in ("once", "twice", "thrice") or any(
        word.is_in("editions") or word.is_in("prizes") or word in draft.clause.subject.words for word in following
    )


def _ordinal(draft: Draft, relation_words: Sequence[Word]) -> Found | None:
    """ "The 70th Oscars" and "the first winner"; "their fifth title" counts one winner's editions."""
    for at, word in enumerate(draft.words[1:-1], 1):
        has_suffix = word.word.isdecimal() and draft.words[at + 1].word in ("st", "nd", "rd", "th")
        number = int(word.word) if has_suffix else word.span.ordinal
        own = draft.words[at : at + 2] if has_suffix else [each for each in draft.words if each.span is word.span]
        names_it = any(
            each in draft.clause.subject.words
            or singular(each.word) in draft.clause.subject.vocabulary
            or each.word in ("edition", "ever", "ceremony")
            or (number == 1 and (each in relation_words or each.is_in("entrants")))
            for each in draft.words[at + len(own) :][:1]
        )
        if number and names_it and draft.words[at - 1].word == "the" and draft.clause.asks != "when":
            return Found(own, str(number))
    return None


def read_period(draft: Draft, relation_words: Sequence[Word]) -> None:
    if draft.timeline.shape == "measure":
        has_a_year = bool(draft.last and (draft.last.period.year or draft.last.year))
        draft.clause.period, words = measured_period(draft.text, draft.free, has_a_year=has_a_year)
        draft.take_date(words)
    if draft.timeline.value_type == "number":
        _read_year(draft, [*draft.clause.subject.words, *relation_words])
        if unit := unit_wanted(draft.text, draft.free):
            draft.clause.unit = unit.text
            draft.take(unit.words)


def read_figures(draft: Draft) -> None:
    for figure in list(figures_in(draft.text, draft.free, draft.timeline))[:1]:
        draft.clause.values = [figure.text]
        draft.take_date(figure.words)
        lead = [word for word in draft.words if word.start < figure.words[0].start]
        if lead and lead[-1].word == "to" and draft.clause.asks != "value":
            verbs = [word for word in draft.free if word.is_in("rising") or word.is_in("falling")][:1]
            draft.clause.change = next(("rise" if word.is_in("rising") else "fall" for word in verbs), None)
            draft.take(verbs)


def read_change_asked_for(draft: Draft) -> None:
    """ "What did it cut the rate to?" asks for the figure that began then."""
    words, clause = draft.words, draft.clause
    verbs = [word for word in draft.free if word.is_in("rising") or word.is_in("falling")]
    ends_in_to = any(
        word.word == "to" and (after is word or after.span.time or after.span.has("link", "during", "what"))
        for word, after in pairwise([*words, words[-1]])
    )
    if clause.asks == "value" and draft.timeline.shape == "state" and len(verbs) == 1 and ends_in_to:
        clause.change = "rise" if verbs[0].is_in("rising") else "fall"
        draft.take(verbs)


def read_operators(draft: Draft) -> None:
    clause = draft.clause
    if clause.asks == "when":  # "When was the last year that they won?" is not about last year
        draft.dates.update(
            span for span in draft.spans if span.time and span.word.removeprefix("the ").startswith("last ")
        )
    plain = [w for w in draft.free if w.span in draft.dates or not w.span.has("time", "date", "reality")]
    # Neither "New Mexico" nor "new subscribers" is the latest of anything.
    new_is_no_time = any(draft.says(f"new {word.word}") for word in draft.clause.subject.words[:1])
    new_is_no_time = (new_is_no_time and draft.timeline.value_type == "number") or draft.timeline.shape == "measure"
    latest = [word for word in plain if word.is_in("latest") and not (word.word == "new" and new_is_no_time)]
    first = [word for word in draft.free if word.span.ordinal == 1 and clause.asks != "value"]
    if latest or draft.says("up to date"):
        clause.which = "last"
        draft.take([*latest, *(word for word in draft.free if word.word == "most" and draft.says(*_MOST_RECENT))])
    elif place := _place_among_wins(draft):
        clause.place = place[0].span.ordinal
        draft.take(place)
    elif first and draft.timeline.shape == "event":
        clause.which = "first"
        draft.take(first)
    if draft.timeline.editions and not latest and draft.says("the most"):
        clause.is_most = True
        draft.take(word for word in draft.free if word.word == "most")
    denials = [word for word in draft.free if word.span.has("not") and word.span.word != "no longer"]
    clause.is_negated, clause.means_ever = bool(denials), draft.says("ever", "never", "yet to")
    draft.take(denials if clause.asks is None and len({word.span for word in denials}) == 1 else ())


def _place_among_wins(draft: Draft) -> list[Word]:
    """The ordinal in "their fifth title"."""
    owned = [
        span
        for owner, span in pairwise(draft.spans)
        if span.ordinal and (owner.has("possessive", "his") or owner.word in ("their", "its"))
    ]
    is_asked_for = draft.clause.asks in ("value", "count") or not draft.timeline.editions
    return [] if is_asked_for else [word for word in draft.free if word.span in owned[:1]]
