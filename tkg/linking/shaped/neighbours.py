"""The edition before or after the one that was last asked about: "Who was the previous winner?"."""

import re

from tkg.linking.shaped.draft import Draft, ShapedClause
from tkg.linking.shaped.words import between
from tkg.model.dates import civil, is_bounded
from tkg.model.editions import edition_key, years_of
from tkg.model.timeline import Edition

_STEP = re.compile(
    r"\bthe (?:(?P<back>previous|preceding)|next|following)(?= (?:winner|champion|host|one|edition)\b)(?: one)?"
    r"|\b(?:the (?:one|edition) )?(?:(?P<before>before)|after) that(?: one)?\W*$",
    re.IGNORECASE,
)


def read_neighbour(draft: Draft) -> None:
    last, editions = draft.last, draft.timeline.editions
    if not (last and editions and last.timelines[0].key == draft.timeline.key and (step := _STEP.search(draft.text))):
        return
    if draft.clause.edition or draft.clause.year or draft.holders() or last.asks != "value":
        return
    if draft.clause.asks not in ("value", None) or draft.says("they", "he", "she"):
        return  # "When did they win it before that?" counts their own wins
    meant = [at for at, edition in enumerate(editions) if _was_asked_about(edition, last)]
    at = meant[0] + (-1 if step["back"] or step["before"] else 1) if len(meant) == 1 else -1
    if not 0 <= at < len(editions) or not editions[at].labels:
        return
    first, second = sorted(editions[each].days.earliest_start for each in (at, meant[0]))
    if not any(start < second and first < end for start, end in draft.timeline.unrecorded):
        draft.clause.edition, draft.clause.year_is = editions[at].labels[0], "label"
        words = between(draft.words, *step.span())
        draft.take(words)
        draft.dates.update(word.span for word in words)


def _was_asked_about(edition: Edition, last: ShapedClause) -> bool:
    if last.edition:
        return edition_key(last.edition) in map(edition_key, edition.labels)
    years = [last.year] if last.year else [year for span in last.time_spans if span.time for year in span.years]
    day = edition.days.earliest_start
    own = {
        *(year for label in edition.labels for year in years_of(label)),
        *(civil(day)[:1] if is_bounded(day) else ()),
    }
    return len(years) == 1 and years[0] in own and not last.which
