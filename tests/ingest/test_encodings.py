import gzip
import sys

import pytest

HEADER = "subject,relation,object,start\n"
DATED = ("--cut", "2024-12-31", "--published", "2024-06-30", "--licence", "CC0-1.0")


def holders(shop, content, **options):
    return [term[0] for term in shop.terms(shop.build(shop.file("facts.csv", content), **options))]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_first_accent_may_come_late(shop, encoding):
    text = HEADER + "Eastby,mayor,Ann Oak,2001\n" * 5000 + "Eastby,mayor,Zoë Birch,2009\n"
    assert holders(shop, text.encode(encoding)) == ["Ann Oak", "Zoë Birch"]


def test_a_build_names_an_encoding_that_it_guessed_and_takes_another(shop, run_tkg):
    content = (HEADER + "Eastby,mayor,Dvořák,2001\n").encode("cp1250")
    guessed = run_tkg("capture", "build", shop.file("facts.csv", content), *DATED, "-o", shop.folder / "out")
    assert guessed.stderr.count("facts.csv is not UTF-8, and was read as Windows-1252") == 1
    assert holders(shop, content, encoding="windows-1250") == ["Dvořák"]


def test_a_stated_encoding_that_does_not_fit_is_refused(shop):
    path = shop.file("facts.csv", (HEADER + "Eastby,mayor,Zoë,2001\n").encode("cp1252"))
    assert "line 2: the text is not UTF-8" in shop.refusal(path, encoding="utf8")
    for name in ("klingon", "hex"):
        assert f"--encoding: '{name}' is not known" in shop.refusal(path, encoding=name)


def test_gzip_is_read_without_isal(shop, monkeypatch):
    monkeypatch.setitem(sys.modules, "isal", None)
    packed = gzip.compress((HEADER + "Eastby,mayor,Ann Oak,2001\n").encode())
    assert holders(shop, packed) == ["Ann Oak"]
    assert "damaged or cut short" in shop.refusal(shop.file("cut.csv.gz", packed[:20] + bytes(20)))
