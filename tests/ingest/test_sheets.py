import bz2
import gzip
import json
import zipfile
from datetime import date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from tkg.model import limits
from tkg.model.errors import InputError
from tkg.tables import json_rows
from tkg.tables.sheets import column_key, read_sheets
from tkg.tables.writing import write_delimited

CLEAN = 'office,holder,start\nMayor,"Noël, Zoé",2019-05\nClerk,O’Hara,2020\n'
ROWS = [
    {"office": "Mayor", "holder": "Noël, Zoé", "start": "2019-05"},
    {"office": "Clerk", "holder": "O’Hara", "start": "2020"},
]
LINES = "".join(json.dumps(row) + "\n" for row in ROWS)


def is_header(keys):
    return "holder" in keys


@pytest.fixture
def save(tmp_path):
    def write(content):
        path = tmp_path / "table.dat"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def rows_of(path):
    return [row for sheet in read_sheets(path, is_header) for row in sheet.rows]


def records_of(path):
    return [
        problem or {key: cell for key, cell in zip(sheet.columns, cells, strict=True) if key}
        for sheet in read_sheets(path, is_header)
        for _, cells, problem in sheet.rows
    ]


SAVED_AS = {
    "clean": CLEAN,
    "gzip": gzip.compress(CLEAN.encode()),
    "bz2": bz2.compress(CLEAN.encode()),
    **{name: CLEAN.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")},
    "crlf": CLEAN.replace("\n", "\r\n"),
    "old mac": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "semicolons": "office;holder;start\nMayor;Noël, Zoé;2019-05\nClerk;O’Hara;2020\n",
    "tabs": "office\tholder\tstart\nMayor\tNoël, Zoé\t2019-05\nClerk\tO’Hara\t2020\n",
    "sep line": "sep=:\noffice:holder:start\nMayor:Noël, Zoé:2019-05\nClerk:O’Hara:2020\n",
    "spaces": 'Office , HOLDER, Start\nMayor , "Noël, Zoé" , 2019-05\nClerk, O’Hara, 2020\n',
    "title rows": "Town officers; all of them\nExported,today\n,,\n" + CLEAN,
    "empty rows": CLEAN.replace("\nClerk", "\n\n  \n,,\nClerk") + ",,\n\n",
    "trailing separators": CLEAN.replace("\n", ",\n"),
    "total row": CLEAN + "Total,,2\n",
    "joined files": CLEAN.replace("\nClerk", "\n\ufeffoffice,holder,start\nClerk"),
    "code fence": f"```csv\n{CLEAN}```\n",
    "json lines": LINES,
    "json lines, spaced": "\ufeff// exported\n" + LINES.replace("\n", "\r\n\r\n"),
    "json lines, gzip": gzip.compress(LINES.encode("utf-16")),
    "json array": json.dumps(ROWS),
    "json array, a row a line": "[" + LINES.strip().replace("\n", ",\n") + "]",
    "json indented": "".join(json.dumps(row, indent=2) for row in ROWS),
    "json wrapped": json.dumps({"tags": ["a"], "meta": [{"by": "x"}], "data": ROWS}, indent=1),
    "json fenced": f"```json\n{json.dumps(ROWS, indent=1)}\n```",
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_table_reads_the_same_however_it_was_saved(save, way):
    assert records_of(save(SAVED_AS[way])) == ROWS


@pytest.mark.parametrize("name", ["Start Date", "startDate", " START-DATE ", "start_date", "Ｓtart\xa0date"])
def test_column_names_match_in_any_spelling(name):
    assert column_key(name) == "start_date"


def test_rows_know_the_line_they_start_on(save):
    assert [row[0] for row in rows_of(save('Title\n\noffice,holder\na,"two\nlines"\n\nb,c\n'))] == [4, 7]
    assert [row[0] for row in rows_of(save(json.dumps({"data": ROWS}, indent=1)))] == [3, 8]


def test_a_short_row_is_padded_and_a_long_one_is_reported(save):
    short, long = records_of(save("office,holder,start\nMayor,Ann\nClerk,Noel, Zoe,2019\n"))
    assert short == {"office": "Mayor", "holder": "Ann", "start": ""}
    assert "4 cells and the header 3" in long


def test_an_unclosed_quote_spoils_only_its_own_row(save):
    rows = rows_of(save('office,holder\na,"Ann\nb,Bo\nc,"Cy"\nd,"Di\ne,Ed\n'))
    assert [(line, cells[1], bool(problem)) for line, cells, problem in rows] == [
        (2, '"Ann', True), (3, "Bo", False), (4, "Cy", False), (5, '"Di', True), (6, "Ed", False),
    ]  # fmt: skip


def test_quotes_inside_an_unquoted_cell_are_kept(save):
    assert rows_of(save('office\tholder\nx\t"Ike" Jones\n'))[0][1] == ["x", '"Ike" Jones']


def test_commas_in_a_list_of_one_column_are_text(save):
    assert records_of(save('holder\nJones, Ann\n"Bo, Cy"\n')) == [{"holder": "Jones, Ann"}, {"holder": "Bo, Cy"}]


def test_an_unknown_header_is_handed_back_for_the_message(save):
    (sheet,) = read_sheets(save("Title\npost,who\na,b;c;d;e;f\ng,h;i;j\n"), is_header)
    assert (sheet.recognised, sheet.header, sheet.header_line) == (False, ["post", "who"], 2)


def test_json_rows_may_differ_in_keys_and_hold_lists_and_numbers(save):
    path = save('{"holder": "Ann", "start": 2019.0, "end": NaN}\n{"Holder": "Bo\\ud83d", "aliases": ["B", "Bob"]}\n')
    assert records_of(path) == [
        {"holder": "Ann", "start": "2019", "end": "", "aliases": ""},
        {"holder": "Bo\ufffd", "start": "", "end": "", "aliases": "B|Bob"},
    ]


@pytest.mark.parametrize(
    "bad", ['{"holder": "Ann', "not json", "[1, 2]", "7", "[" * 300 + "]" * 300, "[" * 10**4 + "1"], ids=len
)
@pytest.mark.parametrize("position", [0, 1, 2])
def test_a_bad_json_line_does_not_stop_the_rest(save, bad, position):
    lines = LINES.splitlines()
    lines.insert(position, bad)
    rows = rows_of(save("\n".join(lines)))
    assert [(line, bool(problem)) for line, _, problem in rows] == [(n + 1, n == position) for n in range(3)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"sep=,\n,,\n", "has no rows"),
        (gzip.compress(CLEAN.encode())[:-12], "damaged or cut short"),
        (bz2.compress(CLEAN.encode())[:-12], "damaged or cut short"),
        (b"PK\x03\x04 and no more", "damaged or cut short"),
        (b"\xd0\xcf\x11\xe0" + bytes(50), "old or password-protected Excel"),
        (b"PAR1" + bytes(50), "Parquet"),
        (b"\x89PNG" + b"\0\0\0\x01abcde" * 50, "not text"),
        ("holder\nZoé\n".encode() + "José\n".encode("cp1252"), "line 3: the text is not UTF-8.*--encoding"),
        ("holder\n安倍　晋三\n".encode("shift_jis"), "line 2: the text is not .*--encoding"),
        (b'[\n {"holder": "a"},\n {"holder" "b"}\n]', "line 3: this is not valid JSON"),
        (b'[\n {"holder": "a"},\n', "cut short"),
        (b'[\n{"holder": ' + b"[" * 5000, "nested more than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unreadable_file_is_refused_with_the_reason(save, content, message):
    with pytest.raises(InputError, match=f"table.dat.*{message}"):
        rows_of(save(content))


def test_limits_on_lines_and_documents(save, monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 1000)
    monkeypatch.setattr(limits, "DOCUMENT_BYTES", 2**19)
    with pytest.raises(InputError, match="line 2: the line is over"):
        rows_of(save("holder\n" + "a" * 1001))
    with pytest.raises(InputError, match="held at once"):
        rows_of(save(gzip.compress(b'[{"holder": "' + b"a" * 2**21 + b'"}]')))
    assert len(rows_of(save(json.dumps(ROWS * 10_000)))) == 20_000  # an array streams, so neither limit applies


def test_workbook_dates_sheets_and_titles(tmp_path):
    workbook = Workbook()
    workbook.active.append(["Read me first"])
    for title in ("North", "Hidden", "South"):
        sheet = workbook.create_sheet(title)
        sheet.append([None, "Officers"])
        sheet.append([None, "Holder", "Start", "End", "Seen", "Acting", "Ordinal"])
        sheet.append([None, title, date(2019, 5, 1), date(2020, 6, 1), datetime(2021, 1, 2, 3, 4), True, 4.0])
        sheet["D3"].number_format = "mmm-yy"
    workbook["Hidden"].sheet_state = "hidden"
    workbook.save(tmp_path / "book.bin")
    cells = {"start": "2019-05-01", "end": "2020-06", "seen": "2021-01-02T03:04:00", "acting": "true", "ordinal": "4"}
    assert records_of(tmp_path / "book.bin") == [{"holder": "North", **cells}, {"holder": "South", **cells}]


def test_another_archive_is_not_taken_for_a_workbook(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.csv", CLEAN)
    with pytest.raises(InputError, match="unpack it"):
        rows_of(tmp_path / "a.zip")


def test_written_text_is_never_a_formula(tmp_path):
    rows = [["=1+1"], ["@SUM(A1)"], ["-2+3"], ["-0044-03-15"], [-5]]
    with (tmp_path / "a.csv").open("wb") as stream:
        write_delimited(stream, [["holder"], *rows])
    assert (tmp_path / "a.csv").read_text() == "holder\n'=1+1\n'@SUM(A1)\n'-2+3\n-0044-03-15\n-5\n"
    assert [cells for _, cells, _ in rows_of(tmp_path / "a.csv")] == [[str(cell)] for (cell,) in rows]


cells = st.text("ab é=+-@'\",;|\t\n\r\x01{}", max_size=8).map(str.strip)


@given(st.lists(st.tuples(cells.filter(bool), cells), max_size=6), st.sampled_from(",\t"))
def test_what_is_written_is_read_back(tmp_path_factory, rows, separator):
    path = tmp_path_factory.getbasetemp() / "round.txt"
    with path.open("wb") as stream:
        write_delimited(stream, [["office", "holder"], *rows], separator)
    assert [tuple(cells) for _, cells, _ in rows_of(path)] == rows


values = st.recursive(
    st.none() | st.booleans() | st.integers(-99, 10**9) | st.text('a"\\é/`\n😀', max_size=30), st.lists, max_leaves=4
)


@given(st.lists(st.fixed_dictionaries({"holder": values}), max_size=5), st.integers(1, 40), st.sampled_from([None, 1]))
def test_a_json_array_reads_the_same_wherever_its_chunks_end(tmp_path_factory, rows, chunk, indent):
    path = tmp_path_factory.getbasetemp() / "chunks.json"
    path.write_text(f"// exported\n{json.dumps(rows, indent=indent)}")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_rows, "_CHUNK", chunk)
        assert [row for _, row, _ in json_rows.read_json_rows(path, bool)] == rows


@given(st.binary(max_size=60) | st.text('holder,;\t"\n\r{}[]: 1\\sep=\0', max_size=60).map(str.encode), st.booleans())
def test_any_bytes_give_rows_or_a_refusal(tmp_path_factory, content, headed):
    path = tmp_path_factory.getbasetemp() / "noise"
    path.write_bytes(b"holder,b\n" * headed + content)
    try:
        widths = [(len(sheet.header), len(row[1])) for sheet in read_sheets(path, is_header) for row in sheet.rows]
    except InputError as error:
        assert str(error).startswith(str(path))
    else:
        assert all(header == row for header, row in widths)
