"""Whether a clause points to a timeline at all, and what it asks of it."""

from tkg.graph.editions import has_edition
from tkg.language.span import WH, first_with
from tkg.linking.shaped.draft import Asks, Draft
from tkg.linking.shaped.relations import Evidence, is_a_win, vocabulary_of
from tkg.linking.shaped.words import Word
from tkg.linking.values import match_value

_WHICH_EDITION = [f"{wh} {noun}" for wh in ("which", "what") for noun in ("season", "edition", "ceremony")]


def what_is_asked(draft: Draft) -> Asks | None:
    if first_with(draft.spans, "when") or (first_with(draft.spans, "date") and not draft.says("to date")):
        return "when"
    if draft.timeline.editions and draft.holders() and draft.says(*_WHICH_EDITION):
        return "when"
    if draft.timeline.shape == "event" and draft.says("how many", "how often", "number of"):
        draft.take(word for word in draft.free if word.word in ("many", "often", "number"))
        return "count"
    asks = next((span for span in draft.spans if span.has(*WH)), None)
    return "value" if asks else None


def fits_question_word(draft: Draft) -> bool:
    timeline, spans = draft.timeline, draft.spans
    if draft.says("why", "whose", "how come") or (
        draft.says("how") and draft.clause.asks == "value" and not timeline.has_figures
    ):
        return False
    if timeline.has_figures:
        return not first_with(spans, "who")
    if timeline.shape == "state" and first_with(spans, "what"):
        return False
    if draft.is_of_finalists:
        # To play in the World Cup is not to reach its final, but the Super Bowl is nothing else.
        name = draft.clause.subject.entity.name.lower()
        is_a_final = draft.says("final", "finals", "finalist", "finalists") or name.endswith(
            ("bowl", "series", "finals")
        )
        return is_a_final and (not draft.says("who played") or draft.says("who played in"))
    if first_with(spans, "who") and draft.says("who played", "who presented", "who staged"):
        return False
    return timeline.value_type == "place" or not first_with(spans, "where")


def tells_of_a_win(draft: Draft, word: Word) -> bool:
    """One is given or awarded a prize, has a title, and holds a Cup, though a country holds the 2010 Cup."""
    lead = [each.span for each in draft.words if each.start < word.start]
    if word.base in ("give", "award", "crown") and word.word.endswith(("ed", "en")):
        return first_with(lead, "be", "aux") is not None
    if word.base == "hold":
        return word.word != "held" or not any(
            each.word.isdecimal() and each.end + 1 == next((own.start for own in draft.clause.subject.words), None)
            for each in draft.words
        )
    return word.base != "give" and (not word.is_in("prizes") or first_with(draft.spans, "have") is not None)


def only_takes_part(draft: Draft, evidence: Evidence) -> bool:
    """ "Went to the Cup" and "was at the Cup" tell of no win."""
    own = draft.clause.subject.words
    if not (own and draft.timeline.editions) or draft.timeline.value_type == "place" or draft.last:
        return False
    if draft.is_of_finalists:
        return False
    lead = [word for word in draft.words if word.start < own[0].start and word.word != "the" and not word.span.time]
    is_linked = any(word.word in ("to", "on", "at", "in", "for", "from") for word in lead[-1:])
    return is_linked and all(word.is_in("weak") for word in evidence.words)


def implied_strength(draft: Draft) -> int:
    """ "Nobel Peace Prize 2009" can only ask for the winner, and "And in 2019?" for what was asked before."""
    if draft.last:
        return int(draft.last.timelines[0].relation == draft.timeline.relation)
    subject = draft.clause.subject
    if subject.is_carried:
        return 0
    if draft.timeline.value_type == "place" and draft.holders():
        return int(draft.says("held", *(f"in {the}{name.word}" for name in draft.holders() for the in ("", "the "))))
    if draft.clause.asks == "when" and not draft.is_of_finalists:
        return int(is_a_win(draft.timeline) and not draft.holders())
    if draft.timeline.value_type == "version" and draft.timeline.shape == "state":
        return int(any(word.is_in("latest") for word in draft.free))
    if "cost" in vocabulary_of(draft.timeline).hints:
        return int(draft.says("pay for"))
    if draft.is_of_finalists:
        return int(draft.says("was in", "were in", "been in", "been to"))
    if draft.timeline.value_type == "place":
        return int(draft.says("held in", "played in", "was in", "were in") and not draft.clause.asks)
    if subject.words and draft.says(*(f"{verb} {subject.words[0].word}" for verb in ("named", "voted"))):
        return int(is_a_win(draft.timeline))
    has_verb = any(
        word.span.has("hold", "role", "aux", "have") and not (word.span.is_name or word.is_in("latest"))
        for word in draft.free
    )
    is_only = len(draft.reader.names.relations_of(subject.entity.id)) == 1
    is_a_title = is_a_win(draft.timeline) or (is_only and bool(draft.timeline.editions))
    asks_what_it_is = first_with(draft.spans, "be") and first_with(draft.spans, "what", "link") and not is_only
    asks_what_it_is = asks_what_it_is or (first_with(draft.spans, "what") and not first_with(draft.spans, "time"))
    has_verb |= any(word.word.endswith("ed") or word.word in ("held", "gave", "gives") for word in draft.free)
    has_the_most = draft.says("has the most", "have the most")
    return int(is_a_title and (has_the_most or not (has_verb or asks_what_it_is)))


def misfits(draft: Draft) -> int:
    """Of two readings, take the one that has the year or the version: 2012 had Summer Olympics, and no Winter."""
    clause, timeline = draft.clause, draft.timeline
    if timeline.editions:
        years = [int(word.word) for word in draft.words if len(word.word) == 4 and word.word.isdecimal()]
        return sum(not has_edition(timeline, year, year) for year in years)
    if timeline.value_type != "version":
        return 0
    if (clause.which == "last") != (timeline.shape == "state"):
        return 1
    return 2 * sum(
        not match_value(draft.reader.graph, timeline, value).ids for value in clause.values if not clause.which
    )


def tells_of_the_state(draft: Draft, evidence: Evidence) -> bool:
    """ "Is supported" is not the end of support, and "was out" is not a release: both last."""
    timeline = draft.timeline
    if timeline.shape != "event" or timeline.editions or draft.clause.asks == "when":
        return False
    said = {word.base for word in evidence.words}
    return bool(first_with(draft.spans, "be")) and said in ({"out"}, {timeline.relation.partition(" of ")[2]})


def is_reversed(draft: Draft, evidence: Evidence) -> bool:
    """The subject's acquisitions do not tell who acquired it."""
    own, timeline = draft.clause.subject.words, draft.timeline
    verbs = [word for word in evidence.words if word.word.endswith("ed")]
    if not (own and verbs) or timeline.shape != "event" or timeline.editions or timeline.has_figures:
        return False
    if timeline.subject.id in timeline.by_holder:
        return first_with(draft.spans, "who") is not None  # its own founding has a date, and no founder
    is_passive = any(word.span.has("be") for word in draft.words if word.start < verbs[0].start)
    return (own[0].start < verbs[0].start) == is_passive and (draft.says("by") or not is_passive)
