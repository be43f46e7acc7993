"""Prose about a title or a prize that was named earlier: "Italy lifted the trophy", "it went to Ada Ray"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tkg.claims.claim import Refutable
from tkg.claims.passages.chunks import is_adverb
from tkg.claims.passages.memory import Memory
from tkg.claims.passages.paraphrases import Plain, Word
from tkg.claims.passages.parts import Part
from tkg.graph.countries import other_names
from tkg.language.span import Span, first_with, text_of, words_in
from tkg.linking.offices import offices_held
from tkg.linking.shaped.relations import is_a_win
from tkg.linking.shaped.subjects import subjects_of
from tkg.linking.shaped.words import base_of, singular
from tkg.model.fact import Entity
from tkg.model.timeline import Timeline

_WINNING = frozenset({"win", "triumph", "prevail"})
_GETTING = frozenset({
    "take", "claim", "lift", "raise", "hoist", "capture", "secure", "clinch", "seal", "land", "scoop", "receive",
    "collect", "earn", "get", "gain", "retain", "regain", "reclaim", "recapture", "share", "pick", "awarded", "given",
})  # fmt: skip
_PERHAPS_WINNING = frozenset({"follow", "honour", "honor", "recognise", "recognize", "defend", "repeat", "add"})
_PRIZES = frozenset({"it", "title", "trophy", "prize", "award", "crown", "honour", "honor", "accolade"})
_CONTESTS = frozenset({"tournament", "competition", "championship", "contest", "edition", "event", "final"})
_WINNERS = frozenset({"champion", "winner", "laureate", "recipient", "victor", "victorious"})
_BEATING = ("beat", "defeat", "overcome")
_REIGNING = frozenset({"reigning", "current"})
_BECOMING = frozenset({"become", "finish", "emerge", "end", "crowned", "named", "declared"})
_IDLE = frozenset({
    "the", "a", "s", "as", "up", "home", "back", "again", "both", "once", "more", "ceremony", "season", "top", "suit",
    "of", "for", "world",
})  # fmt: skip
_GOING_TO = (("went", "to"), ("goes", "to"), ("awarded", "to"), ("given", "to"), ("won", "by"), ("taken", "by"))
_SEASON = re.compile(r"(\d{4})[-–/](?:\d\d)?\d\d$")


def as_a_win(part: Part, memory: Memory, subject_before: Span | None) -> Plain | None:
    """Every word must have a place, so "won the title in Paris" and "nearly won it" are left as they are."""
    if not memory.contests or part.is_placed or not (found := _winner_and_deed(part)):
        return None
    winner, deed = found
    if winner.word in ("they", "it"):
        winner = subject_before or winner
    deed, season = _without_the_next_season([*deed, *part.times], memory)
    contest = _contest_meant(memory.contests, winner, deed, memory)
    if contest is None:
        return None
    name = contest.subject.name
    if title := next((span for span in deed if contest.subject in span.entities or name in span.text), None):
        is_shared = len(memory.contests) > 1 and title.entities and " " not in title.word
        if not is_shared:
            return _with_its_name(part, winner)
    deed, left_out = _without_circumstances(deed)
    if any(span.years for span in deed if span.time):  # "the next edition, in 2021"
        deed = [span for span in deed if span.word not in ("next", "previous", "following")]
    ordinal, said = first_with(deed, "ordinal"), words_in(deed)
    is_counted = ordinal is not None and not said.isdisjoint(("his", "her", "their", "its", "time"))
    own = subjects_of(memory.reader.graph).carried(contest.subject).vocabulary
    words = words_in(span for span in deed if _tells(span) and span is not ordinal) - _IDLE
    is_dated = bool(season or ordinal or first_with(deed, "time", "back"))
    count = deed[-2:] if deed[-1].word == "times" and not is_dated else []
    unplaced = words - words_in(count) - ({"time"} if ordinal else set()) - (set() if is_dated else _REIGNING)
    refutable = _how_surely_won(unplaced, own)
    if refutable is None or not (is_dated or count or (_REIGNING & said and first_with(deed, "present"))):
        return None
    is_of_any_kind = is_counted and own.isdisjoint(map(singular, words))  # "her first title"
    is_of_hosting = winner.word in other_names().countries and not said.isdisjoint(("awarded", "given", "went"))
    is_in_doubt = is_of_any_kind or is_of_hosting or "that" in said or _may_be_the_ceremony(winner, deed)
    if is_in_doubt or not _is_surely_meant(contest, winner, memory):
        refutable = Refutable.NEVER
    elif refutable is Refutable.BY_TIME:  # "won again" may be of an election
        has_an_office = memory.has_told_of_an_office or offices_held(memory.reader.graph, _entities(winner, memory))
        refutable = Refutable.NEVER if has_an_office else Refutable.ALWAYS
    which: list[Word] = ["their" if is_counted else "the", *filter(None, [ordinal])]
    goes_on = winner.is_name and memory.office_at >= memory.sentence - 1 and _has_won(winner, contest, memory)
    names = [name, *([] if goes_on else _other_titles(winner, memory))]
    if _REIGNING & said:
        return Plain([winner, "is the reigning", names, "champion"], min(refutable, Refutable.BY_TIME))
    if count:
        return Plain([winner, "has won the", name, text_of(count)], Refutable.NEVER)
    winners = part.subject if winner in part.subject and _is_a_list(part.subject) else [winner]
    return Plain([*winners, "won", *which, names, *_when(deed), season], refutable, left_out)


def _other_titles(winner: Span, memory: Memory) -> list[str]:
    """The text may have turned to one of these without naming it."""
    careers = (memory.reader.graph.career(entity.id) for entity in _entities(winner, memory))
    return [each.subject.name for career in careers for each, _ in career if each.editions and is_a_win(each)]


def _may_be_the_ceremony(winner: Span, deed: Sequence[Span]) -> bool:
    """A prize is handed over months or years after it is decided."""
    verbs = set(map(base_of, words_in(deed)))
    has_a_month = any(span.time and span.years and not span.word.replace(" ", "").isdigit() for span in deed)
    is_handed_over = not verbs.isdisjoint(("receive", "collect", "pick", "give")) or "awarded" in words_in(deed)
    return is_handed_over and (has_a_month or (not winner.is_name and "again" not in verbs))


def _without_circumstances(deed: list[Span]) -> tuple[list[Span], list[Span]]:
    """ "Beat Lorn to win it", "won it in 2016 for her work on X". The dates stay."""
    left_out: list[Span] = []
    if base_of(deed[0].word) in _BEATING:
        to = next((at for at, span in enumerate(deed) if span.word == "to"), 0)
        left_out, deed = deed[:to], deed[to:]
    at = next((at for at, span in enumerate(deed) if span.word == "final"), 0)
    verb = first_with(deed[:1], "have") is not None
    if at == verb + 4 and base_of(deed[verb].word) in _BEATING and deed[verb + 1].is_name:  # "beat Lorn in the final"
        return [replace(deed[verb], word="won"), *deed[at:]], deed[verb : verb + 2]
    for at, (span, following) in enumerate(pairwise(deed)):
        is_a_place = span.word in ("in", "at") and following.is_name and first_with(deed[:at], "time")
        is_a_reason = span.word in ("for", "against", "over", "with") and not first_with(deed[at : at + 3], "ordinal")
        if at and (is_a_place or is_a_reason) and not first_with(deed[at:], "not"):
            dates = [each for each in deed[at:] if each.time and not first_with(deed[:at], "time")][-1:]
            if not dates or dates[0] is deed[-1]:
                return [*deed[:at], *dates], left_out or [each for each in deed[at:] if not each.time]
    return deed, left_out


def _winner_and_deed(part: Part) -> tuple[Span, list[Span]] | None:
    subject, rest = (
        [span for span in spans if not is_adverb(span) and span.word not in ("then", "went on to")]
        for spans in (part.subject, part.rest)
    )
    if not subject or not rest:
        return None
    if part.own[0].is_name and part.own[0] in rest:  # "Ada won in 2022, and Bob in 2023"
        return (part.own[0], [span for span in rest if span is not part.own[0]]) if part.own[0].entities else None
    if (
        len(subject) > 3
        and first_with(subject[2:3], "ordinal")
        and subject[1].has("possessive")
        and rest[0].has("come")
    ):
        return subject[0], [replace(subject[1], word="their"), *subject[2:], replace(rest[0], word="won"), *rest[1:]]
    at = next((at for at, span in enumerate(rest) if span.is_name), 0)
    lead = " ".join(span.word for span in rest[:at] if not span.has("be", "have") and span.word != "the").split()
    if at and (tuple(lead) in _GOING_TO or (not lead and _WINNERS & set(map(singular, words_in(subject))))):
        return rest[at], [*subject, *rest[:at], *rest[at + 1 :]]
    is_one_name = subject[-1].has("name", "he") or subject[-1].word in ("they", "it")
    is_alone = all(span.word == "the" for span in subject[:-1])
    return (subject[-1], rest) if is_one_name and (is_alone or _is_a_list(subject)) else None


def _is_a_list(spans: Sequence[Span]) -> bool:
    return len(spans) > 2 and spans[-2].word == "and" and all(span.has("name", "and") for span in spans)


def _with_its_name(part: Part, winner: Span) -> Plain | None:
    """ "The 2020 Cup went to Lorn"."""
    is_reversed = part.rest[0].word.startswith(("went", "goes")) and winner.word not in other_names().countries
    is_reversed &= winner in part.rest  # unlike "Lorn went to the 2020 Cup"
    return Plain([winner, "won", *part.subject, *part.rest[part.rest.index(winner) + 1 :]]) if is_reversed else None


def _tells(span: Span) -> bool:
    is_grammar = span.has("time", "back", "link", "mark", "have", "his", "and", "possessive") or span.word in (
        "their",
        "that",
        "would",
    )
    return span.has("not") or not (is_grammar or (span.has("be") and " " not in span.word))


def _how_surely_won(words: set[str], own: frozenset[str]) -> Refutable | None:
    """None unless they tell of a win and of nothing else."""
    nouns = {word for word in words if singular(word) in _PRIZES | _CONTESTS | own}
    winners = {word for word in words if singular(word) in _WINNERS}
    verbs = {word if word in _GETTING | _BECOMING else base_of(word) for word in words - winners - nouns}
    verbs -= {"to", "by", "be", "have"}
    is_a_prize = any(singular(word) not in _CONTESTS - {"championship"} for word in nouns)
    if winners:
        return Refutable.ALWAYS if verbs <= _BECOMING else None
    if len(verbs) != 1:
        return None
    if verbs <= _WINNING:
        return Refutable.ALWAYS if nouns else Refutable.BY_TIME
    if verbs <= _GETTING | {"go"}:
        return Refutable.ALWAYS if is_a_prize and ("go" not in verbs or "went" in words) else None
    return Refutable.NEVER if verbs <= _PERHAPS_WINNING else None


def _contest_meant(contests: Sequence[Timeline], winner: Span, deed: Sequence[Span], memory: Memory) -> Timeline | None:
    """Of those that share a name, the one whose other words are said, or else the one that this winner has won."""
    if len(contests) > 1:
        said, subjects = words_in(deed), subjects_of(memory.reader.graph)
        names = [subjects.carried(each.subject).vocabulary for each in contests]
        shared = frozenset.intersection(*names) | _IDLE
        named = [each for each, name in zip(contests, names, strict=True) if (name - shared) & said]
        contests = named or [each for each in contests if _has_won(winner, each, memory)]
    return contests[0] if len(contests) == 1 else None


def _entities(winner: Span, memory: Memory) -> list[Entity]:
    person = memory.person([winner], 0) if winner.is_name else next(iter(memory.subjects_of_verbs), None)
    return [*winner.entities, *(person.entities if person else ())]


def _has_won(winner: Span, contest: Timeline, memory: Memory) -> bool:
    return any(entity.id in contest.by_holder for entity in _entities(winner, memory))


def _is_surely_meant(contest: Timeline, winner: Span, memory: Memory) -> bool:
    """A club that "won the title" did not win the one that nations or players compete for."""
    if memory.is_contest_in_doubt or (not winner.is_name and memory.office_at < memory.sentence - 1):
        return False
    if _has_won(winner, contest, memory):
        return True
    countries = other_names().countries
    recent = [term.holder.name for term in contest.terms[-4:]]
    if all(name.lower() in countries for name in recent):
        return winner.word in countries
    has_sister_titles = "s' " in contest.subject.name  # the drivers', beside the constructors'
    return winner.is_name and winner.word not in countries and " " in winner.word and not has_sister_titles


def _when(deed: Sequence[Span]) -> list[Word]:
    words: list[Word] = []
    for at, span in enumerate(deed):
        if span.time or span.has("back"):
            words += ["and"] if words and span.time else []
            has_link = at > 0 and deed[at - 1].word in ("in", "on", "by")
            words += [deed[at - 1], span] if has_link else ["in", span] if span.word[0].isdigit() else [span]
    return words


def _without_the_next_season(deed: list[Span], memory: Memory) -> tuple[list[Span], str]:
    at = next((at for at, span in enumerate(deed) if span.word in ("next", "following")), len(deed))
    last = _SEASON.search(memory.last_date_words)
    if not last or [span.word for span in deed[at + 1 : at + 2]] not in (["season"], ["year"]):
        return deed, ""
    year = int(last[1]) + 1
    memory.last_date_words = f"{year}–{(year + 1) % 100:02}"
    return [*deed[:at], *deed[at + 2 :]], f"in {memory.last_date_words}"
