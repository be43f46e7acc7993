import pytest

import tkg

FACTS = """subject,relation,object,start,end,confirmed,acting
Lorn,mayor,Ada Quill,1990-01-10,1998-06-01,,
Lorn,mayor,Bram Holt,1998-06-01,2006-03-15,,
Lorn,mayor,Cora Venn,2006-03-15,2014-09-09,,
Lorn,mayor,Bram Holt,2014-09-09,2020-02-02,,
Lorn,mayor,Dirk Osman,2020-02-02,,2024-06-30,
Vesmark,president,Edda Strand,1985-05-05,2001-04-04,,
Vesmark,president,Finn Marlow,2001-04-04,2009-07-07,,
Vesmark,president,Gita Rao,2009-07-07,2017,,
Vesmark,president,Hugo Brandt,2017,2021-11-11,,
Vesmark,president,Gita Rao,2021-11-11,,2024-06-30,
Norrland Steel,chief executive officer,Ines Duarte,2002-02-02,2012-12-12,,
Norrland Steel,chief executive officer,Jon Petrie,2012-12-12,,2022-01-31,
Kai Lindqvist,member of sports team,Harbour Rovers,2000-07-01,2005-06-30,,
Kai Lindqvist,member of sports team,Alpine Wanderers,2005-07-01,2011-06-30,,
Kai Lindqvist,member of sports team,Delta Athletic,2011-07-01,2015-06-30,,
Ostby Light,keeper,Lena Marsh,1950-01-05,1975-08-08,,
Ostby Light,keeper,Milo Fenwick,1975-08-08,1999-09-09,,
"""
TIMELINES = """subject,relation,seats,role,complete_from,from_first
Lorn,mayor,1,,1990-01-10,true
Vesmark,president,1,head of state,1985-05-05,
"""


@pytest.fixture(scope="session")
def capture_of(tmp_path_factory):
    def build(*tables):
        folder = tmp_path_factory.mktemp("world")
        paths = [folder / f"table{number}.csv" for number in range(len(tables))]
        for path, table in zip(paths, tables, strict=True):
            path.write_text(table, encoding="utf-8")
        return tkg.build_capture(
            paths, folder / "capture", cut="2024-06-30", published="2024-06-30", licence="CC0-1.0"
        ).folder

    return build


@pytest.fixture(scope="session")
def invented(capture_of):
    """The folder of a small invented world, cut on 30 June 2024."""
    return capture_of(FACTS, TIMELINES)


@pytest.fixture(scope="session")
def midsummer(invented):
    return tkg.Verifier(invented, today="2024-06-21")
