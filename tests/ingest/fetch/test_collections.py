"""`capture fetch world` against a mirror on the loopback address."""

import gzip
import json

import pytest

from tests.ingest.publishers import ARCHIVE, FRED, RAW, files, tar
from tkg.capture.manifest import read_manifest

BANK = "/" + RAW.format("datasets/interest-rates-gb", "data/data.csv")
GDP = "/" + RAW.format("datasets/gdp", "data/gdp.csv")


@pytest.fixture
def mirror(stand_in):
    stand_in.files = files()
    stand_in.answer = lambda request: (200, {}, body) if (body := stand_in.files.get(request.path)) else (404, {}, b"")
    return stand_in


@pytest.fixture
def fetch(run_tkg, mirror):
    return lambda *args, **options: run_tkg("capture", "fetch", "world", "--mirror", mirror.url, *args, **options)


def test_one_command_fetches_each_file_once_and_builds(fetch, mirror, run_tkg, tmp_path):
    fetch("--build", tmp_path / "world")
    assert sorted(request.path for request in mirror.requests) == sorted(mirror.files)
    sources = tmp_path / "world-sources"
    assert gzip.decompress((sources / "series/gdp/gdp.csv.gz").read_bytes()) == mirror.files[GDP]
    assert "0 fetched, 19 already saved" in fetch("-o", sources).stdout
    assert len(mirror.requests) == len(mirror.files)
    again = run_tkg("capture", "build", "--recipe", "world", sources, "-o", tmp_path / "again", "--json").json
    assert again["id"] == read_manifest(tmp_path / "world").id


def test_only_takes_groups_and_parts(fetch, mirror, tmp_path):
    built = fetch("--only", "software,Bank-Rate", "--build", tmp_path / "c", "--json").json["capture"]
    expected = ["series/uk-bank-rate", "software/endoflife", "software/release-data"]
    assert ([source["id"] for source in built["sources"]], len(mirror.requests)) == (expected, 3)
    assert "awards (oscars, nobel)" in fetch("--only", "prizes", "-o", tmp_path / "s", status=2).stderr


def test_a_source_that_is_down_is_named_and_fetched_alone_next_time(fetch, mirror, tmp_path):
    rates = mirror.files.pop(BANK)
    failed = fetch("--only", "series", "--build", tmp_path / "c", status=2)
    assert not (tmp_path / "c").exists()
    assert "series/uk-bank-rate: " in failed.stderr and "HTTP 404" in failed.stderr
    mirror.files[BANK] = rates
    mirror.requests.clear()
    fetch("--only", "series", "--build", tmp_path / "c")
    assert [request.path for request in mirror.requests] == [BANK]


def test_bad_sources_are_skipped_and_recorded(fetch, mirror, tmp_path):
    mirror.files[BANK] = b"<!DOCTYPE html><title>Moved</title>"
    mirror.files[GDP] = b"Economy,Year,Value\nMalta,2020,1\n"
    del mirror.files["/" + FRED.format("DFEDTAR")]
    done = fetch("--only", "series", "--skip-bad-sources", "--build", tmp_path / "c")
    assert "a web page, not the data" in done.stderr
    manifest = read_manifest(tmp_path / "c")
    skipped = {part.name: part.problem for part in manifest.skipped_sources}
    assert list(skipped) == ["bank-rate", "gdp", "series/fed-funds-to-2008"]
    assert skipped["gdp"].startswith("series/gdp/gdp.csv.gz: no record has 'country_name'")
    assert [source.id for source in manifest.sources] == ["series/fed-funds", "series/population"]


def test_an_archive_without_its_member_is_a_bad_source(fetch, mirror, tmp_path):
    mirror.files["/" + ARCHIVE.format("stringertheory/special-days")] = tar({"README.md": "Moved."})
    assert "has no special_days/data/oscars.json" in fetch("--only", "oscars", "-o", tmp_path / "s", status=2).stderr
    assert not list((tmp_path / "s/awards/ceremony-dates").iterdir())


def test_nothing_is_asked_when_a_folder_is_in_the_way(fetch, mirror, tmp_path):
    (tmp_path / "notes.json").write_text(json.dumps("mine"))
    assert "holds other files" in fetch("-o", tmp_path, status=2).stderr
    assert "needs a new folder" in fetch("--build", tmp_path, status=2).stderr
    assert "with -o" in fetch(status=2).stderr
    assert mirror.requests == []
