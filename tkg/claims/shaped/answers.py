"""What an answer offers to a question about an event or a figure: winners, a figure, a date or a count."""

import re
from collections.abc import Iterator, Sequence

from tkg.claims.answers.reply import Reply
from tkg.claims.dates import StatedDate, dates_in, stated_tenure
from tkg.claims.shaped.offers import Offer, Offers, is_hedged, is_of_another_time
from tkg.claims.shaped.questions import ShapedQuestion
from tkg.claims.shaped.winners import winners_in
from tkg.language.span import Span
from tkg.linking.reader import Reader
from tkg.linking.shaped.periods import season_in
from tkg.linking.shaped.values import count_in, figures_in
from tkg.linking.shaped.words import Word, listed_as, words_of
from tkg.model.dates import Day, PartialDate
from tkg.model.quantity import read_quantity
from tkg.model.units import is_same_unit

_LONGEST = 400
_DENIAL_REACH = 4
_NEW_CLAUSE = re.compile(r"[;:()—]|,\s|\s-\s|\b(?:but|while|whereas|and)\b")


def offers_in(reader: Reader, question: ShapedQuestion, reply: Reply, today: Day | None) -> Offers:
    if question.clause.asks == "when":
        return _dates(reply, today, takes_since=question.clause.timelines[0].shape == "state")
    if question.clause.asks == "count":
        return _counts(reply)
    if question.clause.timelines[0].has_figures:
        return _figures(question, reply, today)
    return winners_in(reader, question, reply, today)


def _first(offers: Sequence[Offer]) -> Offers:
    return Offers(offers[:1], offers[1:])


def _is_denied(word: Word, words: Sequence[Word]) -> bool:
    return any(each.span.has("not") for each in words[max(words.index(word) - _DENIAL_REACH, 0) : words.index(word)])


def _dates(reply: Reply, today: Day | None, *, takes_since: bool) -> Offers:
    shapes = ("period", "since") if takes_since else ("period",)
    offers: list[Offer] = []
    for clause in reply.clauses:
        text, words = words_of(clause.spans)
        season = season_in(text, words)
        own = [Offer(season.text, season.words[0].span.start, season.words[-1].span.end)] if season else []
        own += [
            Offer(_start_of(date), date.span.start, date.span.end)
            for date in dates_in([clause], today)
            if date.span.time and date.span.time.shape in shapes and not date.span.time.is_bare
            if not (season and date.span is season.words[0].span)
        ]
        if own and not offers and is_hedged(clause.spans):
            return Offers()
        offers += sorted(own, key=lambda offer: offer.start)
    return _first(offers)


def _start_of(date: StatedDate) -> PartialDate:
    tenure = stated_tenure(date) if date.span.time and date.span.time.shape == "since" else None
    return tenure.start if tenure and tenure.start else date.time.date


def _counts(reply: Reply) -> Offers:
    offers: list[Offer] = []
    for clause in reply.clauses:
        _, words = words_of(clause.spans)
        never = next((word for word in words if word.word in ("never", "none")), None)
        count, word = count_in(words) or (0, never)
        if word and (word is never or not _is_denied(word, words)):
            is_bound = any(each.word in ("least", "than", "over", "about", "around", "under") for each in words)
            if not offers and (is_bound or is_hedged(clause.spans)):
                return Offers()
            offers.append(Offer(count, word.span.start, word.span.end))
    return _first(offers)


def _figures(question: ShapedQuestion, reply: Reply, today: Day | None) -> Offers:
    """The first figure in the timeline's unit that is not set apart by its time, or by "from" or "than"."""
    timeline, ranked = question.clause.timelines[0], []
    for spans in _sentences_of_figures(reply):
        text, words = words_of(spans)
        for figure in figures_in(text, words, timeline):
            first = figure.words[0]
            start = max((cut.end() for cut in _NEW_CLAUSE.finditer(text, 0, first.start)), default=0)
            stop = _NEW_CLAUSE.search(text, figure.words[-1].end)
            own = [word for word in words if start <= word.start < (stop.start() if stop else len(text))]
            if first not in own or _is_denied(first, own):
                continue
            around = list(dict.fromkeys(word.span for word in own if word not in figure.words))
            lead = own[: own.index(first)]
            is_aside = any(word.word in listed_as("departing") for word in lead[-3:])
            is_aside |= any(w.is_in("rising") or w.is_in("falling") or w.word in ("up", "down") for w in lead[-1:])
            value = _with_unit(figure.text, question.clause.unit)
            rank = (_unit_misfit(value, question), is_aside, is_of_another_time(around, question, today))
            ranked.append((rank, Offer(value, first.span.start, figure.words[-1].span.end), is_hedged(around)))
    ranked.sort(key=lambda entry: entry[0])
    if not ranked or ranked[0][2] or ranked[0][0][1]:
        return Offers()
    return _first([offer for _, offer, _ in ranked])


def _sentences_of_figures(reply: Reply) -> Iterator[Sequence[Span]]:
    for sentence in reply.sentences:
        if not sentence.has_question_mark or len(reply.sentences) == 1:
            yield sentence.spans[:_LONGEST]


def _with_unit(text: str, wanted: str) -> str:
    """ "931.2" is in the scale and unit that the question gave, and "$931.2" in its scale."""
    quantity, unit = read_quantity(text), read_quantity(f"1 {wanted}") if wanted else None
    if quantity is None or unit is None or (quantity.unit and not unit.scaled):
        return text
    scale, _, name = wanted.partition(" ") if unit.scaled else ("", "", wanted)
    is_in_full = quantity.scaled or abs(quantity.amount) >= unit.amount * 10
    return " ".join(filter(None, [text, "" if is_in_full else scale, "" if quantity.unit else name]))


def _unit_misfit(text: str, question: ShapedQuestion) -> int:
    """Of several figures, one in the record's unit is the answer, and "up 5%" is not."""
    stated, recorded = read_quantity(text), read_quantity(question.clause.timelines[0].terms[-1].holder.name)
    if stated is None or recorded is None or question.clause.timelines[0].value_type == "version":
        return 0
    if is_same_unit(stated.unit, recorded.unit) or (stated.unit and recorded.unit and stated.in_unit(recorded.unit)):
        return 0
    return 1 if not stated.unit or (not recorded.unit and stated.unit != "%") else 2
