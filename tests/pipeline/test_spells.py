"""Terms that are parted by a few days, and verbs that date a start."""

import pytest

import tkg

FACTS = """subject,relation,object,start,end
Eastby Council,councillor,Ann Oak,2001-01-03,2003-01-03
Eastby Council,councillor,Ann Oak,2003-01-07,2005-01-03
Eastby Council,councillor,Ann Oak,2009-01-06,2011-01-03
Eastby Council,councillor,Bo Birch,2001-01-03,2011-01-03
Eastby Council,councillor,Cy Elm,2002-01-03,2010-01-03
Ann Oak,spouse,Di Fir,1990-06-01,2010-06-01
"""


@pytest.fixture(scope="module")
def verifier(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spells")
    (folder / "facts.csv").write_text(FACTS)
    built = tkg.build_capture(folder / "facts.csv", folder / "capture", cut="2020", published="2020", licence="MIT")
    return tkg.Verifier(built.folder)


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("Ann Oak was a councillor of Eastby Council from 2001 to 2005.", "insufficient"),
        ("Ann Oak served as a councillor of Eastby Council from 2001 to 2005.", "insufficient"),
        ("Ann Oak was a councillor of Eastby Council from 2001 to 2011.", "fail"),
        ("Ann Oak served as a councillor of Eastby Council from 2001 to 2011.", "fail"),
        ("Ann Oak married Di Fir in 1990.", "pass"),
        ("Ann Oak married Di Fir in 1995.", "fail"),
        ("Ann Oak did not marry Di Fir in 1995.", "pass"),
        ("Ann Oak was married to Di Fir in 1995.", "pass"),
    ],
)
def test_a_claim(verifier, claim, verdict):
    result = verifier.verify(claim)
    assert result.verdict == verdict, result.explanation
