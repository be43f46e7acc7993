"""`holders-at` against the verifier, on seeded random timelines with coarse, open, missing and conflicting dates."""

import random
from collections import Counter
from datetime import date, timedelta

import pyoxigraph
import pytest

import tkg
from tkg.pipeline import pipeline_of
from tkg.sparql.cache import store_of
from tkg.sparql.library import find_query
from tkg.sparql.querying import standalone_text

PEOPLE = ["Ada Quill", "Bram Otter", "Cleo Marsh", "Dov Lantern", "Eve Tarn"]
LANDS = [f"{first}{second}" for first in ("Ald", "Bren", "Corv", "Dun", "Esk") for second in ("mark", "holm", "stan")]


def random_terms(chance, land):
    day = date(2000, 1, 1) + timedelta(chance.randrange(400))
    for _ in range(chance.randint(1, 7)):
        end = day + timedelta(chance.choice([0, 20, 200, 700, 1100]))
        written = [one.isoformat()[: chance.choice([10, 10, 10, 7, 4])] for one in (day, end)]
        ending = chance.choice([written[1]] * 5 + ["", "unknown"])
        row = {"subject": land, "relation": "president", "object": chance.choice(PEOPLE)}
        row |= {"start": written[0], "end": ending, "acting": chance.random() < 0.15, "source": chance.choice("ab")}
        yield row | {"confirmed": written[1] if not ending and chance.random() < 0.6 else ""}, (day, end)
        day = end + timedelta(chance.choice([0, 0, 1, 1, 2, 90, -60, -300]))


@pytest.mark.parametrize("seed", [1, 2])
def test_certain_holders_are_those_who_pass_and_no_listed_holder_fails(seed, capture_of, tmp_path):
    chance = random.Random(seed)
    terms = [term for land in LANDS for term in random_terms(chance, land)]
    sources = tmp_path / "sources.csv"
    sources.write_text("id,published,licence\na,2025-06-30,CC0-1.0\nb,2024-06-30,CC0-1.0\n")
    verifier = tkg.Verifier(capture_of([row for row, _ in terms], sources), today="2025-12-31")
    # One store in this process, since a process for each of hundreds of queries would be slow.
    store = pyoxigraph.Store.read_only(str(store_of(pipeline_of(verifier).capture)))
    holders_at, seen = find_query("holders-at"), Counter()
    for row, edges in terms:
        for day in [edge + timedelta(shift) for edge in edges for shift in (-1, 0, 1, chance.randrange(400))]:
            text = standalone_text(holders_at, {"office": f"president of {row['subject']}", "at": day}, verifier)
            listed = {(found["holder"].value, found["certainty"].value) for found in store.query(text)}
            for person in PEOPLE:
                proposition = {"subject": row["subject"], "relation": "president", "object": person}
                result = verifier.verify(proposition=proposition, at=day.isoformat())
                assert (result.verdict == "pass") == ((person, "certain") in listed), (day, result.explanation)
                assert result.verdict != "fail" or (person, "possible") not in listed, (day, result.explanation)
                seen[result.reason] += 1
    assert all(seen[reason] for reason in ("held", "wrong_time", "coarse_dates", "conflict"))
