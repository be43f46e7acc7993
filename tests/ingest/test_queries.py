"""Recipes with SQL, collections and their editions, and the readers under them."""

import json

import pytest

from tests.ingest.publishers import tar
from tkg.capture.opening import open_capture

MAYORS = "INSERT INTO facts (subject, relation, object, start) SELECT town, 'mayor', who, since FROM rows;"
UNDECLARED = {"published": None, "licence": None}


@pytest.fixture
def recipe(shop):
    def write(sql=MAYORS, records=""):
        shop.file("recipe/mayors.sql", sql)
        text = f'[query]\nsql = "mayors.sql"\n[query.records.rows]\ncolumns = "town who since"\n{records}'
        return str(shop.file("recipe/recipe.toml", text))

    return write


def parquet():
    pyarrow, writer = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    sink = pyarrow.BufferOutputStream()
    writer.write_table(pyarrow.table({"Town": ["Eastby"], "Who": ["Zoë Birch"], "Since": [2009]}), sink)
    return sink.getvalue().to_pybytes()


FORMS = {
    "a.csv": lambda: "Mayors\r\n\r\nTOWN;Who;Since\r\nEastby;Zoë Birch;2009\r\n".encode("cp1252"),
    "a.json": lambda: json.dumps([{"town": "Eastby", "who": "Zoë Birch", "since": 2009}]).encode(),
    "a.yml": lambda: "base: &b {town: Eastby}\n<<: *b\nwho: Zoë Birch\nsince: 2009".encode(),
    "a.md": lambda: "\ufeff---\r\ntown: Eastby\r\nwho: Zoë Birch\r\nsince: 2009\r\n---\r\n# x: [\r\n".encode(),
    "a.parquet": parquet,
}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize("packed", [False, True])
def test_every_form_gives_the_same_fact(shop, recipe, name, packed):
    content = FORMS[name]()
    archive = tar({f"towns/{name}": content, f"towns/._{name}": b"\0", "other/b.csv": "x"})
    path = shop.file("all.tgz", archive) if packed else shop.file(name, content)
    capture = shop.build(path, recipe=recipe(records='members = "towns/*"' * packed))
    assert shop.terms(capture) == [("Zoë Birch", "2009", None, "open")]


def test_a_members_name_decides_nothing_on_disk(shop, recipe):
    archive = shop.file("in/all.tgz", tar({"../../towns/a.json": FORMS["a.json"]()}, top=""))
    assert shop.terms(shop.build(archive, recipe=recipe(records='members = "towns/*"')))
    assert not list(shop.folder.rglob("a.json"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (tar({"towns/a.md": "# Eastby"}), "all.tgz, towns/a.md, line 1: the page has no front matter"),
        (tar({"towns/a.yml": "town: x\nwho: ["}), "all.tgz, towns/a.yml, line 3: this is not valid YAML"),
        (tar({"towns/a.yml": "- " * 300 + "x"}), "nested more than 200 deep"),
        (tar({"cities/a.yml": "town: x"}), "no records in towns/*"),
        (tar({"towns/a.yml": "town: x\nwho: y"}), "no record has 'since'"),
        (tar({"towns/a.yml": "town: x\nwho: y\nsince: soon"}), "all.tgz: x, mayor: "),
        (b"town,who,since\n", "not a whole tar archive"),
    ],
    ids=range(7),
)
def test_a_changed_layout_is_named(shop, recipe, content, message):
    assert message in shop.refusal(shop.file("all.tgz", content), recipe=recipe(records='members = "towns/*"'))


@pytest.mark.parametrize(
    ("sql", "message"),
    [
        ("ATTACH '{folder}/other.db' AS other;", "may not use ATTACH"),
        ("PRAGMA temp_store = 1;", "may not use PRAGMA"),
        ("WITH RECURSIVE n(x) AS (SELECT 1 UNION ALL SELECT x FROM n) SELECT count(*) FROM n;", "a recursive query"),
        ("SELECT random();", "may not use random()"),
        ("SELECT date('now');", "may not read the clock"),
        ("SELECT mayor FROM rows", "no such column: mayor"),
    ],
)
def test_a_script_reads_only_its_records_and_repeats_itself(shop, recipe, sql, message):
    script = f"{MAYORS}\n-- a remark; with a semicolon\n{sql.format(folder=shop.folder)}"
    refusal = shop.refusal(shop.file("a.json", FORMS["a.json"]()), recipe=recipe(script))
    assert message in refusal and "mayors.sql, line 3" in refusal
    assert not (shop.folder / "other.db").exists()


@pytest.fixture
def editions(shop):
    shop.file("data/sources.csv", "path,published\nseries/gdp/old,2022-03-01\nseries/gdp/new,2024-03-01\n")
    for edition, value in (("old", 100), ("new", 200)):
        shop.file(f"data/series/gdp/{edition}/gdp.csv", f"Country Name,Year,Value\nMalta,2020,{value}\n")
    return shop.folder / "data"


def test_the_cut_chooses_the_editions_and_the_later_supersedes(shop, editions):
    options = UNDECLARED | {"recipe": "world", "only": ["gdp"]}
    early, late = (shop.build(editions, cut=cut, **options) for cut in ("2023", "2024"))
    assert [source.id for source in early.manifest.sources] == ["series/gdp/old"]
    assert (shop.terms(early)[0][0], shop.terms(late)[0][0]) == ("100 USD", "200 USD")
    assert [fact.object.name for fact in open_capture(late.folder, "2023").store.all_facts()] == ["100 USD"]
    assert "lookahead: series/gdp was published at 2022-03-01" in shop.refusal(editions, cut="2021", **options)


def test_a_collection_needs_its_recipe_its_folder_and_its_sources(shop, editions, mayors):
    assert "name its recipe, as in --recipe world" in shop.refusal(editions)
    assert "tkg capture fetch world -o DIR" in shop.refusal(mayors, recipe="world", **UNDECLARED)
    assert "their own settings and licences" in shop.refusal(editions, recipe="world")
    assert "--only is for a collection" in shop.refusal(mayors, only=["gdp"])
    refusal = shop.refusal(editions, recipe="world", **UNDECLARED)
    assert "software/endoflife is not listed" in refusal and "--skip-bad-sources" in refusal


@pytest.mark.parametrize("rate", ["", "n/a", "NaN", '"4,25"'])
def test_a_rate_that_cannot_be_read_does_not_prolong_the_one_before(shop, rate):
    shop.file("data/sources.csv", "path,published\nseries/uk-bank-rate,2024-03-01\n")
    shop.file("data/series/uk-bank-rate/data.csv", f"date,rate\n2020-03-11,5e-1\n2021-12-16,{rate}\n2022-02-03,1\n")
    refusal = shop.refusal(shop.folder / "data", recipe="world", only=["bank-rate"], **UNDECLARED)
    assert "data.csv" in refusal and "is not a number written as 1234.5" in refusal
