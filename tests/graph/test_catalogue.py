import runpy
from pathlib import Path

import pytest

from tkg.graph.catalogue import DATA, all_relations, split_office


def test_the_catalogue_covers_sixty_relations_that_change_with_time():
    assert sum(bool(relation.wikidata) and not relation.timeless for relation in all_relations()) >= 60


def test_no_property_belongs_to_two_relations():
    properties = [property_id for relation in all_relations() for property_id in relation.wikidata]
    assert len(properties) == len(set(properties))


@pytest.mark.parametrize(
    ("office", "parts"),
    [
        ("Prime Minister of the United Kingdom", ("prime minister", "United Kingdom")),
        ("Minister of Finance of Norway", ("finance minister", "Norway")),
        ("President of the Republic of the Congo", ("president", "Republic of the Congo")),
        ("Chancellor of the Exchequer", None),
        ("Secretary of State for Health", None),
        ("Member of the House of Lords", None),
    ],
)
def test_an_office_is_split_only_into_a_title_and_a_subject(office, parts):
    assert split_office(office) == parts


def test_the_country_table_is_what_its_script_writes():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "make_countries.py"))
    assert (DATA / "countries.tsv").read_text(encoding="utf-8") == script["table"]()
