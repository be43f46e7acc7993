"""A place for each word of a clause, on the supposition that it is about one timeline."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from tkg.graph.editions import has_edition
from tkg.language.grammar import parse_clause
from tkg.language.span import WH, Span, first_with
from tkg.language.time_clauses import Setting
from tkg.linking.reader import Reader
from tkg.linking.shaped.periods import Found, label_in, measured_period, season_in, unit_wanted
from tkg.linking.shaped.relations import NAMED, Evidence, evidence_for, is_a_win
from tkg.linking.shaped.subjects import Subject, subjects_of
from tkg.linking.shaped.values import count_in, figures_in
from tkg.linking.shaped.words import Word, between, listed_as, singular
from tkg.linking.values import match_value
from tkg.model.proposition import Measured
from tkg.model.timeline import Timeline

Asks = Literal["value", "when", "count"]

_FUNCTION_WORDS = (
    "filler", "link", "be", "aux", "possessive", "ask", "ellipsis", "it", "there", "back", "inside", "reality",
    "answer", "aside", "during", "date", "time", "relative", *WH,
)  # fmt: skip
_WHICH_EDITION = [f"{wh} {noun}" for wh in ("which", "what") for noun in ("season", "edition", "ceremony")]
_MOST_RECENT = ("most recent", "most recently", "most up to date", "most current")
_DETERMINERS = ("the", "a", "an", "this", "that")
_RULED_OUT = re.compile(r"[,(] ?not [^,;()]+")
_BEFORE_A_WINNER = ("by", "to", "is", "was", "were", "are")


class Text(NamedTuple):
    text: str
    words: list[Word]
    spans: list[Span]
    settings: list[Setting]


@dataclass(slots=True)
class ShapedClause:
    text: Text
    subject: Subject
    timelines: list[Timeline]
    rivals: list[Timeline] = field(default_factory=list)
    """Others that the words fit as well."""
    asks: Asks | None = None
    values: list[str] = field(default_factory=list)
    edition: str | None = None
    year: int | None = None
    """One that stands beside the subject or the relation: "the 2023 Cup", "2023 revenue"."""
    year_is: Literal["label", "date"] | None = None
    which: Literal["first", "last"] | None = None
    period: Measured = field(default_factory=Measured)
    unit: str = ""
    """What a bare number in the answer is in: "million USD"."""
    count: int | None = None
    change: Literal["rise", "fall"] | None = None
    """How the figure is said to have come to its value."""
    place: int | None = None
    """Which of one winner's editions it is."""
    is_most: bool = False
    is_past: bool = False
    is_negated: bool = False
    means_ever: bool = False
    names_a_holder: bool = False
    """By a noun such as "champion", which is true of the time between two editions as well."""
    is_loose: bool = False
    """Another kind of thing may be wanted than the timeline lists: a team, and not its driver."""
    has_a_namesake: bool = False
    """The subject's name is also that of something for which the capture lacks the relation."""
    time_spans: list[Span] = field(default_factory=list)
    """The spans without the dates that were read here."""
    unread: list[Word] = field(default_factory=list)
    rank: tuple[int, ...] = ()


def placed(
    reader: Reader, text: Text, subject: Subject, timeline: Timeline, last: ShapedClause | None
) -> ShapedClause | None:
    """None when nothing points to the timeline. `last` is the question that this one may go on from."""
    return _Placing(reader, ShapedClause(text, subject, [timeline]), last).read()


class _Placing:
    """Each step takes the words that it can explain out of `free`."""

    def __init__(self, reader: Reader, clause: ShapedClause, last: ShapedClause | None) -> None:
        self.reader, self.clause, self.last = reader, clause, last
        self.text, self.words, self.spans, _ = clause.text
        self.timeline = clause.timelines[0]
        self.free = list(self.words)
        self.dates: set[Span] = set()

    def read(self) -> ShapedClause | None:
        clause, timeline, subject = self.clause, self.timeline, self.clause.subject
        holders = self._holders()
        if any(word.span in holders for word in subject.words):
            return None
        self._take([*subject.words, *(word for word in self.words if word.span in holders)])
        clause.asks = self._asks()
        evidence = evidence_for(timeline, [word for word in self.free if not word.span.time])
        if is_a_win(timeline) and not any(map(self._tells_of_a_win, evidence.words)):
            evidence = evidence._replace(strength=0)
        strength = evidence.strength or self._implied_strength()
        if not strength or not self._fits_question_word() or self._only_takes_part(evidence):
            return None
        self.dates.update(word.span for word in subject.words if word.span.time)  # "the last Summer Olympics"
        self._set_aside_the_lead_in()
        self._set_aside_what_is_ruled_out()
        self._read_asked_kind()
        if timeline.shape == "event":
            self._read_edition(evidence.words)
        elif timeline.has_figures:
            self._read_period(evidence.words)
        if timeline.has_figures:
            self._read_figures()
        self._read_operators()
        self._take([*evidence.words, *(word for word in self.free if singular(word.word) in subject.vocabulary)])
        clause.names_a_holder = any(word.base in ("champion", "champ", "holder", "hold") for word in evidence.words)
        narrowing = self._modifiers(evidence.words if timeline.value_type == "number" else subject.words[:1])
        if {word.base for word in evidence.words} == {"people"} and not self._says(
            "home to"
        ):  # who went, came or work there are not its population
            narrowing += [word for word in self.free if not word.span.has(*_FUNCTION_WORDS) and word.word != "many"]
        self._take([word for word in self.free if self._adds_nothing(word) and word not in narrowing])
        if not timeline.has_figures:
            self._read_names(holders)
        is_plain = timeline.value_type == "number" or (clause.asks == "when" and not timeline.editions)
        if strength >= NAMED and self.free and is_plain:
            self._read_verb(narrowing)
        only_dates_it = clause.asks == "when" and is_a_win(timeline) and not self.last
        if not evidence.strength and (self.free or (only_dates_it and clause.values)):
            return None
        clause.is_past = any(word.word in ("got", "won", "took", "went") for word in evidence.words)
        clause.time_spans = [span for span in self.spans if span not in self.dates]
        clause.unread = self.free
        clause.rank = len(self.free), subject.is_carried, -len(subject.words), self._misfits(), -evidence.strength
        self._go_on_from_the_last(evidence.strength)
        return clause

    def _misfits(self) -> int:
        """Of two readings, take the one that has the year or the version: 2012 had Summer Olympics, and no Winter."""
        clause, timeline = self.clause, self.timeline
        if timeline.editions:
            years = [int(word.word) for word in self.words if len(word.word) == 4 and word.word.isdecimal()]
            return sum(not has_edition(timeline, year, year) for year in years)
        if timeline.value_type != "version":
            return 0
        if (clause.which == "last") != (timeline.shape == "state"):
            return 1
        return 2 * sum(
            not match_value(self.reader.graph, timeline, value).ids for value in clause.values if not clause.which
        )

    def _take(self, words: Iterable[Word]) -> None:
        taken = set(words)
        self.free = [word for word in self.free if word not in taken]

    def _take_date(self, words: Sequence[Word]) -> None:
        self._take(words)
        self.dates.update(word.span for word in words if word.span.time)

    def _says(self, *words: str) -> bool:
        said = f" {' '.join(word.word for word in self.words)} "
        return any(f" {each} " in said for each in words)

    def _holders(self) -> list[Span]:
        holders = {} if self.timeline.has_figures else self.timeline.by_holder
        return [span for span in self.spans if span.is_name and any(each.id in holders for each in span.entities)]

    def _asks(self) -> Asks | None:
        if first_with(self.spans, "when") or (first_with(self.spans, "date") and not self._says("to date")):
            return "when"
        if self.timeline.editions and self._holders() and self._says(*_WHICH_EDITION):
            return "when"
        if self.timeline.shape == "event" and self._says("how many", "how often", "number of"):
            self._take(word for word in self.free if word.word in ("many", "often", "number"))
            return "count"
        asks = next((span for span in self.spans if span.has(*WH)), None)
        return "value" if asks else None

    def _fits_question_word(self) -> bool:
        timeline, spans = self.timeline, self.spans
        if self._says("why", "whose", "how come") or (
            self._says("how") and self.clause.asks == "value" and not timeline.has_figures
        ):
            return False
        if timeline.has_figures:
            return not first_with(spans, "who")
        if timeline.shape == "state" and first_with(spans, "what"):
            return False
        if self._is_of_finalists:
            # To play in the World Cup is not to reach its final, but the Super Bowl is nothing else.
            name = self.clause.subject.entity.name.lower()
            is_a_final = self._says("final", "finals", "finalist", "finalists") or name.endswith(
                ("bowl", "series", "finals")
            )
            return is_a_final and (not self._says("who played") or self._says("who played in"))
        if first_with(spans, "who") and self._says("who played", "who presented", "who staged"):
            return False
        return timeline.value_type == "place" or not first_with(spans, "where")

    def _tells_of_a_win(self, word: Word) -> bool:
        """One is given or awarded a prize, has a title, and holds a Cup, though a country holds the 2010 Cup."""
        lead = [each.span for each in self.words if each.start < word.start]
        if word.base in ("give", "award", "crown") and word.word.endswith(("ed", "en")):
            return first_with(lead, "be", "aux") is not None
        if word.base == "hold":
            return word.word != "held" or not any(
                each.word.isdecimal() and each.end + 1 == self._start for each in self.words
            )
        return word.base != "give" and (not word.is_in("prizes") or first_with(self.spans, "have") is not None)

    @property
    def _is_of_finalists(self) -> bool:
        return self.timeline.relation == "finalist"

    @property
    def _start(self) -> int | None:
        return next((word.start for word in self.clause.subject.words), None)

    def _only_takes_part(self, evidence: Evidence) -> bool:
        """ "Went to the Cup" and "was at the Cup" tell of no win."""
        own = self.clause.subject.words
        if not (own and self.timeline.editions) or self.timeline.value_type == "place" or self.last:
            return False
        if self._is_of_finalists:
            return False
        lead = [word for word in self.words if word.start < own[0].start and word.word != "the" and not word.span.time]
        is_linked = any(word.word in ("to", "on", "at", "in", "for", "from") for word in lead[-1:])
        return is_linked and all(word.is_in("weak") for word in evidence.words)

    def _implied_strength(self) -> int:
        """ "Nobel Peace Prize 2009" can only ask for the winner, and "And in 2019?" for what was asked before."""
        if self.last:
            return int(self.last.timelines[0].relation == self.timeline.relation)
        subject = self.clause.subject
        if subject.is_carried:
            return 0
        if self.timeline.value_type == "place" and self._holders():
            return int(
                self._says("held", *(f"in {the}{name.word}" for name in self._holders() for the in ("", "the ")))
            )
        if self.clause.asks == "when" and not self._is_of_finalists:
            return int(is_a_win(self.timeline) and not self._holders())
        if self.timeline.value_type == "version" and self.timeline.shape == "state":
            return int(any(word.is_in("latest") for word in self.free))
        if self._is_of_finalists:
            return int(self._says("was in", "were in", "been in", "been to"))
        if self.timeline.value_type == "place":
            return int(self._says("held in", "played in", "was in", "were in") and not self.clause.asks)
        has_verb = any(
            word.span.has("hold", "role", "aux", "have") and not (word.span.is_name or word.is_in("latest"))
            for word in self.free
        )
        is_only = len(self.reader.names.relations_of(subject.entity.id)) == 1
        is_a_title = is_a_win(self.timeline) or (is_only and bool(self.timeline.editions))
        asks_what_it_is = first_with(self.spans, "be") and first_with(self.spans, "what", "link") and not is_only
        asks_what_it_is = asks_what_it_is or (first_with(self.spans, "what") and not first_with(self.spans, "time"))
        has_verb |= any(word.word.endswith("ed") or word.word in ("held", "gave", "gives") for word in self.free)
        has_verb &= not self._says("has the most", "have the most")
        return int(is_a_title and not has_verb and not asks_what_it_is)

    def _go_on_from_the_last(self, strength: int) -> None:
        clause, last = self.clause, self.last
        if last is None or strength or clause.asks:
            return
        is_dated = bool(clause.edition or clause.year or first_with(self.spans, "time", "reality"))
        clause.asks, clause.unit, clause.is_loose = last.asks, clause.unit or last.unit, last.is_loose
        clause.values = clause.values or last.values
        clause.year_is = clause.year_is or last.year_is
        if not is_dated or last.asks == "when":
            clause.edition, clause.year, clause.which = last.edition, last.year, clause.which or last.which
        if clause.period == Measured():
            clause.period = replace(last.period, year=clause.year, ending=None) if is_dated else last.period
        elif clause.period.part and not clause.period.year and not is_dated:
            clause.period = replace(clause.period, year=last.period.year or last.year)

    def _read_year(self, beside: Sequence[Word]) -> None:
        """A year with no preposition of its own."""
        years = [word for word in self.free if len(word.word) == 4 and word.word[:2] in ("18", "19", "20")]
        if len(years) != 1 or not years[0].word.isdecimal() or (years[0].span.time and " " in years[0].span.word):
            return
        year = years[0]
        after_or_before = {word.end + 1 for word in beside} | {word.start - 5 for word in beside}
        if year.start in after_or_before or not year.span.time:
            self.clause.year = int(year.word)
            self._take_date([year])

    def _read_edition(self, relation_words: Sequence[Word]) -> None:
        clause, timeline = self.clause, self.timeline
        if not timeline.editions:
            return None if timeline.has_figures else self._read_year(relation_words)
        label = season_in(self.text, self.free) or label_in(self.text, self.free, clause.subject.words, timeline)
        if label := label or self._ordinal(relation_words):
            clause.edition = label.text
            self._take_date(label.words)
        self._read_year([*clause.subject.words, *relation_words])
        dating = [word for word in self.free if word.is_in("dating")]
        if any(not clause.year or word.word in ("final", "ceremony") for word in dating):
            clause.year_is = "date"
        elif self._says("season", "released in", "films of", "movies of", "films from", "film of"):
            clause.year_is = "label"
        self._take(word for word in self.free if word.is_in("labelling") and word.word != "release")
        if clause.asks != "count" and self._is_counted():
            clause.count, word = count_in(self.free) or (None, self.free[0])
            self._take([word])
        return None

    def _is_counted(self) -> bool:
        """ "Five times", "five titles", "five World Cups" or "twice", but not "which two people"."""
        found = count_in(self.free)
        if found is None or self.clause.asks:
            return False
        following = [word for word in self.words if word.start > found[1].start][:1]
        return found[1].word in ("once", "twice", "thrice") or any(
            word.is_in("editions") or word.is_in("prizes") or word in self.clause.subject.words for word in following
        )

    def _ordinal(self, relation_words: Sequence[Word]) -> Found | None:
        """ "The 70th Oscars" and "the first winner"; "their fifth title" counts one winner's editions."""
        for at, word in enumerate(self.words[1:-1], 1):
            has_suffix = word.word.isdecimal() and self.words[at + 1].word in ("st", "nd", "rd", "th")
            number = int(word.word) if has_suffix else word.span.ordinal
            own = self.words[at : at + 2] if has_suffix else [each for each in self.words if each.span is word.span]
            names_it = any(
                each in self.clause.subject.words
                or singular(each.word) in self.clause.subject.vocabulary
                or each.word in ("edition", "ever", "ceremony")
                or (number == 1 and (each in relation_words or each.is_in("entrants")))
                for each in self.words[at + len(own) :][:1]
            )
            if number and names_it and self.words[at - 1].word == "the" and self.clause.asks != "when":
                return Found(own, str(number))
        return None

    def _read_period(self, relation_words: Sequence[Word]) -> None:
        if self.timeline.shape == "measure":
            has_a_year = bool(self.last and (self.last.period.year or self.last.year))
            self.clause.period, words = measured_period(self.text, self.free, has_a_year=has_a_year)
            self._take_date(words)
        if self.timeline.value_type == "number":
            self._read_year([*self.clause.subject.words, *relation_words])
            if unit := unit_wanted(self.text, self.free):
                self.clause.unit = unit.text
                self._take(unit.words)

    def _read_figures(self) -> None:
        for figure in list(figures_in(self.text, self.free, self.timeline))[:1]:
            self.clause.values = [figure.text]
            self._take_date(figure.words)
            lead = [word for word in self.words if word.start < figure.words[0].start]
            if lead and lead[-1].word == "to" and self.clause.asks != "value":
                verbs = [word for word in self.free if word.is_in("rising") or word.is_in("falling")][:1]
                self.clause.change = next(("rise" if word.is_in("rising") else "fall" for word in verbs), None)
                self._take(verbs)

    def _read_operators(self) -> None:
        clause = self.clause
        plain = [w for w in self.free if w.span in self.dates or not w.span.has("time", "date", "reality")]
        is_named_new = any(self._says(f"new {word.word}") for word in self.clause.subject.words[:1])  # "New Mexico"
        is_named_new &= self.timeline.value_type == "number"
        latest = [word for word in plain if word.is_in("latest") and not (word.word == "new" and is_named_new)]
        first = [word for word in self.free if word.span.ordinal == 1 and clause.asks != "value"]
        if latest or self._says("up to date"):
            clause.which = "last"
            self._take([*latest, *(word for word in self.free if word.word == "most" and self._says(*_MOST_RECENT))])
        elif place := self._place_among_wins():
            clause.place = place[0].span.ordinal
            self._take(place)
        elif first and self.timeline.shape == "event":
            clause.which = "first"
            self._take(first)
        if self.timeline.editions and not latest and self._says("the most"):
            clause.is_most = True
            self._take(word for word in self.free if word.word == "most")
        denials = [word for word in self.free if word.span.has("not") and word.span.word != "no longer"]
        clause.is_negated, clause.means_ever = bool(denials), self._says("ever", "never", "yet to")
        self._take(denials if clause.asks is None and len({word.span for word in denials}) == 1 else ())

    def _place_among_wins(self) -> list[Word]:
        """The ordinal in "their fifth title"."""
        owned = [
            span
            for owner, span in pairwise(self.spans)
            if span.ordinal and (owner.has("possessive", "his") or owner.word in ("their", "its"))
        ]
        is_asked_for = self.clause.asks in ("value", "count") or not self.timeline.editions
        return [] if is_asked_for else [word for word in self.free if word.span in owned[:1]]

    def _read_asked_kind(self) -> None:
        """The noun in "which physicist". With "first" or "last" it could narrow the winners, so it must be plain."""
        is_picked_out = any(word.is_in("latest") or word.span.ordinal == 1 for word in self.free)
        for wh, word in pairwise(self.words if not self.timeline.has_figures else ()):
            is_a_kind = word.is_in("entrants") or (word.span.has("person_kind") and not is_picked_out)
            if wh.word in ("which", "what") and word in self.free and is_a_kind:
                self.clause.is_loose = self.timeline.value_type != "place"
                self._take([word])

    def _adds_nothing(self, word: Word) -> bool:
        span, timeline = word.span, self.timeline
        if word.is_in("supposing") and not span.has("ask", "time") and not self._is_plain(word):
            return False
        if span.has("role") and word.word in ("in", "at", "for", "to"):  # the scanner joins "play in"
            return True
        if span.has(*_FUNCTION_WORDS) and not span.has("not", "unsure", "doubt", "or"):
            return True
        if span.is_name and not timeline.has_figures and " " in span.word:
            return False
        if timeline.has_figures and word.is_in("kinds"):
            name = " ".join(each.word for each in self.clause.subject.words)
            return not name or self._says(f"{word.word} of {name}", f"{word.word} {name}")
        if word.word == "home" and timeline.has_figures:
            return self._says("home to")
        if word.is_in("sizes"):
            return timeline.has_figures and self._says(f"how {word.word}")
        if timeline.value_type == "version" and word.is_in("of_versions"):
            return True
        if word.word in listed_as("passives"):
            return any(each.span.has("be") for each in self.words if each.start < word.start)
        if timeline.shape == "event":
            return self._adds_nothing_to_an_event(word)
        return word.is_in("of_figures")

    def _adds_nothing_to_an_event(self, word: Word) -> bool:
        if word.is_in("of_events") or word.is_in("editions") or word.is_in("prizes") or word.span.has("and"):
            return True
        at = self.words.index(word)
        before, after = self.words[max(at - 1, 0)], self.words[at + 1 : at + 2]
        if any(each.word in ("of", "at") for each in after):
            return word.word == "name"
        is_picked_out = before.is_in("latest") or before.span.ordinal == 1 or before.word == "winning"
        if word.is_in("parts"):
            return before in self.clause.subject.words or before.word in ("the", "that") or is_picked_out
        return word.is_in("entrants") and (
            is_picked_out or at == 0 or (not self.timeline.editions and not self.clause.asks)
        )

    def _is_plain(self, word: Word) -> bool:
        """ "Won by" and "is still" suppose nothing; "by how much" asks for a change."""
        if word.word == "by":
            return not self.timeline.has_figures or not self._says("by how")
        return word.word == "still" or (word.word == "all" and self.timeline.has_figures)

    def _modifiers(self, nouns: Sequence[Word]) -> list[Word]:
        """Unlisted words just before the relation's: "real GDP" and "deferred revenue" are other figures.

        So too before a title's name: "back-to-back World Cups".
        """
        starts = {noun.start for noun in nouns}
        return [
            word
            for word in self.free
            if word.end + 1 in starts
            and word.word not in (*_DETERMINERS, "in", "at", "to")
            and not word.is_in("of_figures")
            if not word.span.has("link", "be", "aux", "possessive", "time", "ask", "there", "ellipsis", *WH)
            if not any(map(word.is_in, ("sizes", "of_events", "of_versions", "editions", "prizes", "passives")))
        ]

    def _set_aside_the_lead_in(self) -> None:
        """ "Do you know" is outside the clause that asks."""
        at = next((at for at, span in enumerate(self.spans) if span.has(*WH)), 0)
        lead = self.spans[:at]
        if first_with(lead[-2:], "embeds", "ask") and not first_with(lead, "name", "role", "unsure", "pretend"):
            self._take(word for word in self.free if word.span in lead and not word.span.time)

    def _set_aside_what_is_ruled_out(self) -> None:
        """ ", not the beta" only says what is not wanted."""
        if self.clause.asks == "value" or (self.clause.asks is None and not first_with(self.spans, "be", "aux")):
            for match in _RULED_OUT.finditer(self.text):
                self._take(between(self.free, *match.span()))

    def _read_verb(self, narrowing: Sequence[Word]) -> None:
        """Beside a figure that is called by its name, an unknown verb is harmless unless it tells of a change."""
        # The scanner takes the word after a number for its unit: "did 3.7 reach".
        verbs = [
            *parse_clause(self.spans).predicate,
            *(s for s in self.spans if self.timeline.value_type == "version" and s.word[:1].isdigit()),
        ]
        self._take(w for w in self.free if w.span in verbs and not w.is_in("changing") and w not in narrowing)

    def _read_names(self, holders: Sequence[Span]) -> None:
        """The winners that it names. "In Mexico" only says where the edition was held."""
        clause = self.clause
        names = [span for span in self.spans if span.is_name and (span in holders or self._is_free(span))]
        for span in names:
            own = [word for word in self.words if word.span is span]
            before = [word for word in self.words if word.start < own[0].start and word.word != "the"][-1:]
            is_linked = any(word.span.has("link") and word.word not in _BEFORE_A_WINNER for word in before)
            is_linked &= self.timeline.value_type != "place" and not (clause.asks and clause.asks != "value")
            if (is_linked and before[0].word in ("in", "at") and self._is_a_host(span)) or (
                clause.asks == "value"
                and span in holders
                and self._says(f"with {span.word}")
                and self._says("shared", "share")
            ):
                self._take(own)
            elif is_linked or clause.asks == "value":
                self.free += [word for word in own if word not in self.free]
            else:
                clause.values.append(span.text)
                self._take(own)

    def _is_free(self, span: Span) -> bool:
        own = [word for word in self.words if word.span is span]
        return any(word in self.free for word in own) and not any(word in self.clause.subject.words for word in own)

    def _is_a_host(self, name: Span) -> bool:
        places = subjects_of(self.reader.graph).timelines(self.timeline.subject)
        return any(t.value_type == "place" and match_value(self.reader.graph, t, name.text).ids for t in places)
