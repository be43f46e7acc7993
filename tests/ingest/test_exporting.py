import zipfile
from pathlib import Path

import pytest

import tkg
from tkg.capture.opening import open_capture
from tkg.capture.rights import allows_redistribution
from tkg.capture.signing import check_signature
from tkg.ingest.export import write_tables

FROZEN = Path(__file__).parent.parent / "capture" / "version1"
SHAPES = FROZEN.with_name("version2") / "capture"


def content(store):
    declarations = [store.declaration(subject.id, relation) for subject, relation in store.timelines()]
    return list(store.all_facts()), declarations, [(e, store.names(e.id)) for e in store.all_entities()]


def rebuilt(capture, folder):
    write_tables(capture, folder / "tables")
    return open_capture(tkg.build_capture(folder / "tables", folder / "again").folder)


@pytest.mark.parametrize(
    ("folder", "known_at"),
    [(None, None), (FROZEN / "capture", None), (FROZEN / "capture", "2009"), (SHAPES, None), (SHAPES, "2022")],
)
def test_exported_tables_build_back_to_the_same_facts(tmp_path, folder, known_at):
    capture = open_capture(folder, known_at)
    assert content(rebuilt(capture, tmp_path).store) == content(capture.store)


def test_cells_are_not_formulas_and_read_back_as_they_were(shop):
    capture = shop.build('subject,relation,object,start,end\n@A,motto,"=SUM(1,2)",44 BC,unknown\n@A,motto,-5,,present')
    assert content(rebuilt(capture, shop.folder).store) == content(capture.store)
    assert "'@A,motto,\"'=SUM(1,2)\",-0043,unknown" in (shop.folder / "tables" / "facts.csv").read_text()


def test_an_archive_is_the_same_signed_capture_each_time(run_tkg, tmp_path):
    for name in ("one.zip", "two.zip"):
        run_tkg("capture", "export", FROZEN / "capture", "-o", tmp_path / name)
    assert (tmp_path / "one.zip").read_bytes() == (tmp_path / "two.zip").read_bytes()
    with zipfile.ZipFile(tmp_path / "one.zip") as archive:
        archive.extractall(tmp_path / "unpacked")
    assert check_signature(open_capture(tmp_path / "unpacked"), FROZEN / "key.pub")


@pytest.mark.parametrize("name", ["tables", "out.zip", "out.ttl"])
def test_what_may_not_be_redistributed_is_not_exported(run_tkg, shop, mayors, name):
    capture = shop.build(mayors, licence="unknown")
    done = run_tkg("capture", "export", capture.folder, "-o", shop.folder / name, status=2)
    assert "mayors (licence unknown)" in done.stderr and not (shop.folder / name).exists()


def test_rdf_builds_back_to_the_same_facts(run_tkg, shop, mayors):
    capture = shop.build(mayors)
    run_tkg("capture", "export", capture.folder, "-o", shop.folder / "out", "--format", "turtle")
    assert content(shop.build(shop.folder / "out").store) == content(capture.store)


def test_only_known_open_licences_allow_redistribution():
    licences = [
        "CC0",
        "CC BY 4.0",
        "cc-by-sa-3.0",
        "Public Domain",
        "CC-BY-ND-4.0",
        "proprietary",
        "limited",
        "unknown",
    ]
    assert list(filter(allows_redistribution, licences)) == licences[:4]


def test_a_file_given_as_a_capture_is_told_its_mend(run_tkg, shop, mayors):
    archive = shop.folder / "ok.zip"
    run_tkg("capture", "export", shop.build(mayors).folder, "-o", archive)
    assert "Unpack it" in run_tkg("timeline", "Eastby", "--capture", archive, status=2).stderr
    assert "tkg capture build" in run_tkg("timeline", "Eastby", "--capture", mayors, status=2).stderr
