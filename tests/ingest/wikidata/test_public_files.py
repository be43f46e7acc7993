import pytest

from tests.ingest.wikidata.wikibase import built, terms
from tkg.model.fact import MANY, OFFICEHOLDER


@pytest.fixture
def load(public_data, tmp_path):
    def run(name):
        path = public_data / "wikidata" / name
        return built(path, tmp_path / f"{path.name}.capture", cut="2026-12-01", published="2026-12-01")

    return run


@pytest.mark.parametrize("folder", ["entities", "sparql-results", "dumps"])
def test_every_file_loads(public_data, load, folder):
    for path in (public_data / "wikidata" / folder).iterdir():
        assert next(load(f"{folder}/{path.name}").all_facts()), path


@pytest.mark.parametrize("item", ["Q182397", "Q8413"])
def test_json_and_turtle_of_one_revision_agree(load, item):
    def facts(store):
        """Only the Turtle has the offices' labels, which show the body and title of a timeline."""
        found = set()
        for fact in store.all_facts():
            office = store.declaration(fact.subject.id, fact.relation).office
            dates = fact.start, fact.end, fact.end_kind, fact.confirmed, fact.published
            found.add((fact.id, (office or fact.subject).id, fact.object.id, dates, fact.ordinal, fact.qualifiers))
        return found

    from_json = facts(load(f"same-revision/{item}.json"))
    assert len(from_json) > 10
    assert from_json == facts(load(f"same-revision/{item}.ttl"))


@pytest.mark.parametrize("suffix", ["json", "ttl"])
def test_a_julian_day_is_converted_once(load, suffix):
    store = load(f"same-revision/Q8413.{suffix}")
    assert [term[1:] for term in terms(store, "Q212943", OFFICEHOLDER)] == [("0306-07-26", "0337-05-23")]
    assert [fact.object.name for fact in store.facts("Q8413", "date of death")] == ["0337-05-23"]


def test_a_parliament_has_many_seats(load):
    assert load("sparql-results/Q20530392.json").declaration("Q20530392", OFFICEHOLDER).seats == MANY
