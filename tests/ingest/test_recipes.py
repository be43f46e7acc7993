import json

import pytest

import tkg
from tkg.capture.manifest import file_digest

TOP = 'cut = 2024-12-31\npublished = 2024-06-30\nlicence = "MIT"\n'

EXECUTIVE = """
- id: {bioguide: X1, govtrack: 1}
  name: {first: Ann, middle: B., last: Oak}
  terms:
  - {type: viceprez, start: 2013-01-20, end: '2017-01-20'}
  - {type: prez, start: '2021-01-20', end: '2025-01-20', party: Green}
"""


def test_a_recipe_sets_defaults_rights_and_columns(shop, mayors):
    shop.file("data/old.csv", "Town,What,Who,When\nWestby,mayor,Cy,01/02/2003")
    capture = shop.recipe(
        TOP
        + f"""
        name = "towns"
        [[sources]]
        path = "mayors.csv"
        sha256 = "{file_digest(mayors)}"
        fetched = 2024-07-01T10:00:00+02:00
        trust_open_ends = false
        [[sources]]
        path = "data/*.csv"
        licence = "internal"
        keep = false
        dates = "day-first"
        columns = {{ subject = "Town", relation = "What", object = "Who", start = "When" }}
        """
    )
    assert [(s.id, s.published, s.may_redistribute) for s in capture.sources()] == [
        ("mayors", "2024-07-01T08:00:00Z", True),
        ("old", "2024-06-30T23:59:59Z", False),
    ]
    assert [fact.open_end_trusted for fact in capture.store.all_facts()] == [False, False, True]
    assert [file.kept for file in capture.manifest.inputs] == ["raw/1-mayors.csv", None]
    assert (capture.manifest.name, shop.terms(capture)[2][1]) == ("towns", "2003-02-01")


def test_a_fetch_time_cannot_be_declared_away(shop, mayors):
    recipe = shop.file("fetched/recipe.toml", '[[sources]]\npath = "../mayors.csv"\nfetched = 2025-03-01')
    assert "2025-03-01T23:59:59Z, after the cut" in shop.refusal(recipe.parent, published="2020")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[[sources]\n", "line 4: this is not valid TOML"),
        ('[[sources]]\npath = "mayors.csv"\npublshed = 2020', "sources.0.publshed: recipes have no such key"),
        ('[[sources]]\npath = "gone.csv"', "gone.csv: there is no such file"),
        ('[[sources]]\npath = "mayors.csv"\nsha256 = "00"', "does not match the sha256"),
        ('[[sources]]\npath = "mayors.csv"\nrecipe = "nope"', "one of: .*popolo"),
        ("", "has no \\[\\[sources"),
        ('[[sources]]\npath = "mayors.csv"\n[[tables]]\ncolumns = {office="A", holder="B", ned="x"}', "'ned' is not"),
        ('[[sources]]\npath = "mayors.csv"\n[[tables]]\ncolumns = {office="A", holder="B", end="{ned}"}', "from 'ned'"),
    ],
)
def test_a_faulty_recipe_gets_one_message(shop, mayors, text, message):
    with pytest.raises(tkg.TkgError, match=message):
        shop.recipe(TOP + text)


@pytest.mark.parametrize("recipe", ["us-executive", None])
def test_nested_yaml_is_walked_by_name_or_by_detection(shop, recipe):
    capture = shop.build(shop.file("executive.yaml", EXECUTIVE), recipe=recipe)
    assert shop.terms(capture) == [
        ("Ann B. Oak", "2021-01-20", "2025-01-20", "open"),
        ("Ann B. Oak", "2013-01-20", "2017-01-20", "dated"),
    ]
    assert next(capture.store.all_facts()).qualifiers == (("party", "Green"),)
    assert capture.store.names("govtrack:1") == ["Ann B. Oak", "Ann Oak"]


def test_a_bad_yaml_row_names_its_line(shop):
    assert "line 4: the end" in shop.refusal(shop.file("e.yaml", EXECUTIVE.replace("2013", "2018")))


def test_yaml_aliases_cannot_multiply_without_end(shop):
    levels = "".join(f"  l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 10)}]\n" for n in range(9))
    assert "repeat too much" in shop.refusal(shop.file("e.yaml", f"{EXECUTIVE}  l0: &l0 x\n{levels}"))


def test_related_tables_are_joined(shop):
    tables = {
        "appointment": "id,person_id,post_id,start_date,end_date\na1,p1,o1,2001-02-03,9999-12-31\na2,p2,o1,2000,2001",
        "appointment_characteristics": "id,appointment_id,is_acting\nc1,a1,0\nc2,a2,True",
        "person": "id,name,start_date\np1,Lady Oak,2010-01-01\np1,Ann Oak,NULL\np2,Bea Elm,",
        "post": "id,organisation_id,name\no1,d1,Minister for Trees",
        "organisation": "id,name\nd1,Forestry",
    }
    for name, text in tables.items():
        shop.file(f"uk/{name}.csv", text)
    capture = shop.build(shop.folder / "uk", recipe="uk-ministers", licence=None)
    assert [(f.id, f.object.name, f.acting, f.end_kind, f.qualifiers) for f in capture.store.all_facts()] == [
        ("a2", "Bea Elm", True, "dated", (("department", "Forestry"),)),
        ("a1", "Ann Oak", False, "open", (("department", "Forestry"),)),
    ]
    assert (capture.store.names("p1"), capture.sources()[0].licence) == (["Ann Oak", "Lady Oak"], "CC-BY-4.0")
    assert shop.build(*(shop.folder / "uk").iterdir(), recipe="uk-ministers", licence=None).id == capture.id


def test_concurrent_appointments_are_one_term(shop):
    shop.file(
        "posts.csv",
        """
        id,who,title,unit,from,to
        a,Ann,Warden,Parks,2001-02-03,2005-06-07
        b,Ann,Burgomaster,Roads,2003-04-05,2008-09-10
        c,Ann,Warden,Roads,2008-09-10,2009-01-01
        d,Bea,Warden,Parks,2010-01-01,
        e,Bea,Warden,Roads,2011-01-01,2012-01-01
        """,
    )
    recipe = """
        cut = 2024-12-31
        sources = [{ path = "posts.csv", published = 2024-06-30, licence = "MIT" }]
        [[tables]]
        concurrent = true
        rename.office = { Burgomaster = "Warden" }
        columns = { id = "{id}", office = "{title}", holder = "{who}", start = "{from}", end = "{to}" }
        qualifiers = { unit = "{unit}" }
        """
    capture = shop.recipe(recipe)
    assert shop.terms(capture) == [
        ("Ann", "2001-02-03", "2008-09-10", "dated"),
        ("Ann", "2008-09-10", "2009-01-01", "dated"),
        ("Bea", "2010-01-01", None, "open"),
    ]
    first = next(iter(capture.store.all_facts()))
    assert (first.id, first.qualifiers) == ("a", (("unit", "Parks"), ("unit", "Roads")))
    with pytest.raises(tkg.TkgError, match="rename has 'ofice'"):
        shop.recipe(recipe.replace("rename.office", "rename.ofice"))
    shop.file("posts.csv", "id,who,title,unit,from,to\nd,Bea,Warden,Parks,2010,\ne,Bea,Warden,Roads,2011,2030")
    with pytest.raises(tkg.TkgError, match="2030 is after the cut"):
        shop.recipe(recipe)


def test_uk_ministers_answer_to_everyday_and_formal_titles(shop, public_data):
    day = "2026-06-19"
    capture = shop.build(public_data / "editions/uk-ministers" / day, cut=day, published=day, skip_bad_rows=True)
    verifier = tkg.Verifier(capture.folder)
    for office, at, holder in [
        ("UK Home Secretary", "2012", "Theresa May"),
        ("UK Secretary of State for the Home Department", "2012", "Theresa May"),
        ("UK foreign secretary", "2017", "Boris Johnson"),
        ("foreign secretary", "2023-01-01", "James Cleverly"),
        ("Secretary of State for Foreign and Commonwealth Affairs", "2017", "Boris Johnson"),
        ("UK Secretary of State for Foreign and Commonwealth Affairs", "2017", "Boris Johnson"),
        ("Secretary of State for Foreign, Commonwealth and Development Affairs", "2023-01-01", "James Cleverly"),
        ("UK chancellor", "2012", "George Osborne"),
    ]:
        results = [verifier.verify(question=f"Who was the {office}?", at=at, answer=a) for a in (holder, "Tony Blair")]
        assert [result.verdict for result in results] == ["pass", "fail"], office
    skills = verifier.verify(question="Who was the UK Minister for Skills?", at="2025-01-01", answer="Jacqui Smith")
    assert skills.verdict == "pass"


def test_popolo(shop):
    document = {
        "persons": [{"id": 1, "name": "Ann Oak", "other_names": [{"name": "Annie"}, {"name": "A. Oak"}]}],
        "organizations": [{"id": "1", "name": "Senate"}],
        "posts": [{"id": "1", "label": "speaker", "organization_id": "1"}],
        "events": [{"id": "t", "start_date": "2001", "end_date": "2005"}],
        "memberships": [
            {"person_id": 1, "organization_id": "1", "legislative_period_id": "t", "end_date": "2003-04"},
            {"person": {"id": "b", "name": "Bea Elm"}, "post_id": "1", "start_date": "2002-01-02T09:00:00Z"},
        ],
    }
    capture = shop.build(shop.file("senate.json", "// exported\n" + json.dumps(document, indent=1)))
    assert shop.terms(capture) == [("Ann Oak", "2001", "2003-04", "dated"), ("Bea Elm", "2002-01-02", None, "open")]
    assert [(s.name, relation) for s, relation in capture.store.timelines()] == [
        ("Senate", "member"),
        ("Senate", "speaker"),
    ]
    assert capture.store.names("person:1") == ["Ann Oak", "A. Oak", "Annie"]


def test_known_at_gives_both_of_arthurs_start_dates(shop, public_data):
    editions = sorted(public_data.glob("editions/us-executive/*/executive.yaml"))
    days = [path.parent.name for path in editions]
    capture = shop.build(*editions, recipe="us-executive", published=days, cut=days[-1])
    starts = [next(term[1] for term in shop.terms(capture, day) if "Arthur" in term[0]) for day in days[:2]]
    assert starts == ["1881-09-20", "1881-09-19"]
