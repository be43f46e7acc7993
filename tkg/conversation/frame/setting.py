"""Whether the words around a time make it the conversation's frame, or leave it a date in passing."""

from collections.abc import Sequence

from tkg.conversation.frame.state import Frame
from tkg.language.sentences import Clause
from tkg.language.span import Span, first_with
from tkg.language.time_clauses import take_settings
from tkg.model.dates import Day
from tkg.model.reference import Reference
from tkg.model.validity import Validity

_YEAR = 366


def frame_by_wording(
    spans: Sequence[Span], at: int, reference: Reference, today: Day | None, *, after_pretence: bool
) -> Frame | None:
    """`at` is where the time's words begin. `after_pretence` says that an earlier sentence opened a game."""
    if today is not None and _is_near(reference, today) and not _is_dated_in_full(spans[at], reference, today):
        return None
    before = spans[:at]
    clause = before[max((i + 1 for i, span in enumerate(before) if span.has("mark", "and")), default=0) :]
    if first_with(clause, "not"):
        return None
    if _is_pretended(before) or first_with(spans, "inside"):
        return Frame(reference, is_pretended=True)
    if _says_it_is(before):
        is_reported = first_with(clause, "embeds", "unread", "beside") or (clause and clause[-1].has("indefinite"))
        return Frame(reference, is_pretended=True, is_doubtful=bool(is_reported) and not after_pretence)
    if Clause(take_settings(spans, in_talk=True)[0]).tense == "past":
        return None
    if after_pretence or first_with(spans, "pretend"):
        return Frame(
            reference, is_pretended=True, is_doubtful=first_with(spans, "i") is not None and not after_pretence
        )
    return _as_subject_matter(spans, at, reference, today)


def is_pretence(spans: Sequence[Span]) -> bool:
    """ "I suppose" and "I imagine" only hedge."""
    return any(span.has("pretend") and not (at and spans[at - 1].word == "i") for at, span in enumerate(spans))


def sets_a_scene(spans: Sequence[Span]) -> bool:
    """Whether the words can only be the writer's own: they speak of "I", pretend, or say what year it is."""
    is_dated = any(span.time and _says_it_is(spans[:at]) for at, span in enumerate(spans))
    return is_dated or is_pretence(spans) or first_with(spans, "i", "inside") is not None


def _is_near(reference: Reference, today: Day) -> bool:
    around = Validity.exactly(today - _YEAR, today + _YEAR)
    return bool(reference.periods) and all(around.certainly_covers(*period.widest) for period in reference.periods)


def _is_dated_in_full(span: Span, reference: Reference, today: Day) -> bool:
    """Close to today, only a date with its year can be a setting, and not if it is true."""
    has_year = span.time is None or bool(span.years)
    return has_year and not any(period.possibly_covers(today, today) for period in reference.periods)


def _says_it_is(before: Sequence[Span]) -> bool:
    words = [span for span in before if not span.has("filler", "time", "mark") or span.has("today")]
    words = [span for span in words if span.word not in ("year", "in")]
    if words and words[-1].has("today"):
        return True
    if not words or not words[-1].has("be") or words[-1].has("past"):
        return False
    return words[-1].word == "its" or (len(words) > 1 and (words[-2].word in ("it", "we") or words[-2].has("today")))


def _is_pretended(before: Sequence[Span]) -> bool:
    """ "Imagine it were 1985" is; "imagine I was born in 1985" is not."""
    if not is_pretence(before):
        return False
    cue_at = max(at for at, span in enumerate(before) if span.has("pretend"))
    between = before[cue_at + 1 :]
    return not first_with(between, "past", "verb_ed") or not first_with(between, "unread", "role", "start", "end")


def _as_subject_matter(spans: Sequence[Span], at: int, reference: Reference, today: Day | None) -> Frame | None:
    """ "My essay on the 1980s" sets a frame, and "my essay is due on 5 May" does not."""
    if today is not None and any(period.earliest_start > today for period in reference.periods):
        return None
    about_at = max((i for i, span in enumerate(spans[: at + 1]) if span.has("about")), default=None)
    is_one_day = any(period.earliest_start == period.latest_end for period in reference.periods)
    if about_at is not None and not (is_one_day and spans[about_at].word == "on"):
        between = spans[about_at + 1 : at]
        is_direct = all(span.has("filler", "link", "name", "possessive", "place_kind") for span in between)
        if first_with(spans[: about_at + 1], "study") or (is_direct and spans[about_at].word != "on"):
            return Frame(reference, is_doubtful=not is_direct)
    # "Berlin, 1989." or "The war rages in 1916." is neither clearly a setting nor clearly in passing.
    is_own_life = first_with(spans, "i") and not first_with(spans, "study")
    time = spans[at].time
    is_plain_period = time is None or time.shape in ("period", "range")
    is_event = is_one_day or (time is None and spans[at].has("during"))
    return Frame(reference, is_doubtful=True) if is_plain_period and not (is_own_life or is_event) else None
