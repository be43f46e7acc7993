"""Times that lean on earlier ones in a text, written out: "two years later", "that March", "at the time"."""

from tkg.claims.passages.memory import Memory
from tkg.language.span import Span
from tkg.language.times import ResolvedTime, TimeContext
from tkg.model.dates import Day, PartialDate, add_months, civil, is_bounded
from tkg.model.validity import Validity

_YEAR = 366


def written_out(memory: Memory, span: Span, today: Day | None) -> list[str]:
    """Notes the date, and gives its readings, the likeliest first. None for a date that needs no other."""
    time = span.time
    if time is None or time.is_present:
        return []
    leans = bool(memory.dates) and (time.leans or (time.is_bare and span.direction == "past"))
    origins = _origins(memory, span) if leans else [None]
    placed = [time.resolve(TimeContext(today, each, span.direction, each)) for each in origins]
    if placed[0] is None:
        return []
    edge = _edge(placed[0], time.shape)
    memory.note_date(Validity.exactly(*edge) if edge else placed[0].period, span)
    if not leans or not (edge or time.shape == "period"):
        return []
    edges = ((each, _edge(each, time.shape)) for each in placed if each)
    return [f"{time.shape} {edge.words}" if edge else in_words(each.period) for each, edge in edges]


def _origins(memory: Memory, span: Span) -> list[Validity | None]:
    """A count of years is no finer than a year, whatever it starts from, and may be out by one. So with months."""
    latest, *earlier = list(memory.dates)[:2]
    last, words = _year_of_the_end(latest.period), set(span.word.replace("s ", " ").split())
    others = [each.period for each in earlier if each.sentence == latest.sentence]
    if (
        not is_bounded(last.latest_end)
        or words & {"same", "day"}
        or (words & {"that"} and span.time and not span.time.is_bare)
    ):
        return [last, *others]
    year, month, _ = civil(last.latest_end)
    if (span.time and span.time.is_bare) or words & {"year", "decade"} or last.widest.precision not in ("day", "month"):
        return [_whole(year), *others, *(_whole(year + step) for step in (1, -1) if "that" not in words)]
    first = PartialDate.of(year, month).first
    return [Validity.exactly(*PartialDate.of(*civil(add_months(first, step))[:2])) for step in (0, 1, -1)]


def _edge(found: ResolvedTime, shape: str) -> PartialDate | None:
    return found.start if shape == "since" else found.end if shape == "until" else None


def _whole(year: int) -> Validity:
    return Validity.exactly(*PartialDate.of(year))


def _year_of_the_end(period: Validity) -> Validity:
    """After a term of years, "later" counts from its end."""
    first, last = period.widest
    return _whole(civil(last)[0]) if is_bounded(last) and last - first > _YEAR else period


def end_in_words(period: Validity) -> str:
    """What "since then" counts from."""
    return in_words(_year_of_the_end(period)).removeprefix("in ").removeprefix("on ")


def in_words(period: Validity) -> str:
    date = period.widest
    if date.precision in ("day", "month", "year"):
        return f"{'on' if date.precision == 'day' else 'in'} {date.words}"
    first, last = (PartialDate(day, day).words for day in date) if all(map(is_bounded, date)) else ("", "")
    return f"between {first} and {last}" if first else "then"
