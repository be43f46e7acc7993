"""Sources of one series are editions, and each supersedes those published before it."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from tkg.capture.moments import Moment, read_moment
from tkg.model.fact import Source


def next_editions(sources: Iterable[Source]) -> dict[str, Moment]:
    """When each source that has a later edition was superseded by it."""
    editions = [(source.id, source.series, read_moment(source.published)) for source in sources if source.series]
    times: dict[str, list[Moment]] = defaultdict(list)
    for _, series, published in sorted(editions, key=lambda edition: edition[2]):
        times[series].append(published)
    return {
        source_id: times[series][bisect_right(times[series], published)]
        for source_id, series, published in editions
        if published < times[series][-1]
    }


def superseded_at(cited: Sequence[str], editions: Mapping[str, Moment]) -> Moment | None:
    """A row stands until every source that it cites has a later edition."""
    return max(editions[source_id] for source_id in cited) if editions.keys() >= set(cited) else None
