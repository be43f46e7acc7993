"""Table rows and list items with no verb, as sentences: "Ada Ray (2001-2009)" under "Presidents of Peru"."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tkg.claims.claim import Refutable
from tkg.claims.passages.chunks import first_verb
from tkg.claims.passages.memory import Memory
from tkg.claims.passages.restating import SectionDate, Wordings
from tkg.language.lexicon import plain_words
from tkg.language.span import Span, first_with, is_weak, text_of
from tkg.linking.shaped.words import singular

_LONGEST_LABEL = 3
_WINNERS = ("winner", "champion", "laureate", "recipient")
_STILL_THERE = ("present", "incumbent", "current", "now", "today", "ongoing")
_OF_A_TITLE = ("role", "name", "filler", "link", "possessive", "current", "acting", "ordinal", "mark", "time")


class Cell(NamedTuple):
    header: Sequence[Span]
    """Empty in a list."""
    spans: Sequence[Span]


class Section(NamedTuple):
    """What a heading, or a line that leads into a list, says of all that is under it."""

    office: str = ""
    date: SectionDate | None = None


def is_title(spans: Sequence[Span]) -> bool:
    """ "Prime Minister", "CEO of Acme"."""
    has_noun = any(span.has("role") and not is_weak(span) and not span.has("era") for span in spans)
    return has_noun and all(span.has(*_OF_A_TITLE) for span in spans)


def listed(memory: Memory, cells: Sequence[Cell], section: Section) -> Iterator[Wordings]:
    cells = [cell for cell in cells if cell.spans]
    if won := _win_listed(memory, cells, section):
        yield won
        return
    names = [cell for cell in cells if len(cell.spans) == 1 and cell.spans[0].is_name]
    titled = [cell for cell in names if is_title(cell.header)]
    others = [cell for cell in names if cell not in titled and not first_with(cell.header, "predecessor", "successor")]
    bodies = [cell for cell in others if memory.person(cell.spans, 0) is None and cell is cells[0]]
    people = [cell for cell in others if cell not in bodies and _may_name_the_holder(cell.header)]
    title = next((text_of(cell.spans) for cell in cells if is_title(cell.spans) and not is_title(cell.header)), "")
    if not (cells and (cells[0].header or cells[0] in names or is_title(cells[0].spans) or _is_date(cells[0].spans))):
        return  # "Spouse: Ada Ray"
    of_body = f" of {bodies[0].spans[0].text}" if bodies else ""
    holders = [(cell, text_of(cell.header)) for cell in titled] or [
        (cell, title or section.office) for cell in people[:1]
    ]
    refutable = Refutable.ALWAYS if titled or title else Refutable.BY_TIME
    if any(
        first_verb(cell.spans) is not None or len(cell.spans) > _LONGEST_LABEL
        for cell in cells
        if not is_title(cell.spans)
    ):
        has_a_term = any(span.time and span.time.shape != "period" for cell in cells for span in cell.spans)
        refutable = (
            refutable if has_a_term or any(_heads(cell.header, "start") for cell in cells) else Refutable.NEVER
        )  # the year may be that deed's
    for cell, office in holders:
        if office:
            name, office = cell.spans[0].text, office.partition(" of ")[0] + of_body if of_body else office
            likeliest, *rivals = (f"{name} {verb} {office} {when}" for verb, when in _terms(cells, section))
            yield Wordings(likeliest, rivals, refutable)
            for other in names if len(holders) == 1 else ():
                if order := first_with(other.header, "predecessor", "successor"):
                    yield Wordings(f"{name}'s {order.word} as {office} was {other.spans[0].text}")


def _win_listed(memory: Memory, cells: Sequence[Cell], section: Section) -> Wordings | None:
    """ "France (2018)" under "World Cup winners", or a row with a column of winners."""
    if len(memory.contests) != 1 or memory.is_contest_in_doubt:
        return None
    dates = [cell.spans for cell in cells if _is_date(cell.spans) and not first_with(cell.spans, "link")]
    names = [cell for cell in cells if cell.spans[-1].is_name and all(s.has("name", "filler") for s in cell.spans)]
    headed = [cell for cell in names if cell.header and singular(cell.header[-1].word) in _WINNERS]
    if not headed and len(cells) == 2 and not cells[0].header and section.office:
        headed = names if singular(section.office.lower().split()[0]) in _WINNERS else []
    if len(dates) != 1 or len(headed) != 1 or len(headed[0].header) > 1:
        return None
    return Wordings(f"{text_of(headed[0].spans)} won the {memory.contest} in {text_of(dates[0])}")


def _may_name_the_holder(header: Sequence[Span]) -> bool:
    return all(span.has("answer", "person_kind", "post", "filler", "who") for span in header)


def _is_date(spans: Sequence[Span]) -> bool:
    return first_with(spans, "time") is not None and all(span.has("time", "link", "mark", "post") for span in spans)


def _terms(cells: Sequence[Cell], section: Section) -> list[tuple[str, str]]:
    """The verb and the time, in each reading."""
    start, end = (next((c for c in cells if _heads(c.header, edge)), None) for edge in ("start", "end"))
    if start and _is_date(start.spans):
        since = text_of(start.spans)
        if end and end.spans[0].word in _STILL_THERE:
            return [("has been", f"since {since}")]
        if end and _is_date(end.spans):
            return [("served as", f"from {since} to {text_of(end.spans)}")]
        return [("has been", f"since {since}")] if start.header[-1].word == "since" else [("became", f"in {since}")]
    if end and _is_date(end.spans):
        return [("was", f"until {text_of(end.spans)}")]
    for header, spans in cells:
        if _is_date(spans) and (
            not header or header[-1].word in plain_words("term_headers") or header[-1].has("era", "post", "date")
        ):
            time = next(span.time for span in spans if span.time)
            verb = {"range": "served as", "since": "has been"}.get(time.shape, "was")
            return [(verb, text_of(spans))]
    if section.date:
        return [("was", section.date.words), *([] if section.date.is_firm else [("was", "")])]
    return [("is", ""), ("was", "")]


def _heads(header: Sequence[Span], edge: str) -> bool:
    words = ("from", "since") if edge == "start" else ("to", "until")
    return any((span.has(edge) and not span.word.startswith("elect")) or span.word in words for span in header)
