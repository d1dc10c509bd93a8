import contextlib
import csv
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialectmt.errors import UserError
from dialectmt.files import open_table, write_table

HEADERS = ["dialect", "text"]


def grid(path, encoding=None):
    table = open_table(path, encoding, headers=HEADERS)
    return [table.columns, *(list(row.cells.values()) for row in table.rows)]


def saved(folder, name, text):
    (folder / name).write_bytes(text.encode())
    return folder / name


def rows_of(alphabet):
    return st.lists(st.tuples(st.just("osaka"), st.text(alphabet, max_size=8), st.just("x")).map(list), max_size=6)


@pytest.mark.parametrize(
    "text",
    [
        'dialect,text\nosaka,"a, b"\n',
        "dialect;text\r\nosaka;a, b\r\n",
        "sep=;\ndialect;text\nosaka;a, b\n",
        'Fieldwork\ndate,2020\n\n dialect , text\n,\n  \nosaka, "a, b",\n',
        "dialect\ttext\nosaka\ta, b\n",
    ],
)
def test_csv_as_people_save_it(tmp_path, text):
    assert grid(saved(tmp_path, "a.CSV", text)) == [HEADERS, ["osaka", "a, b"]]


def test_a_data_row_with_a_familiar_word_is_no_header(tmp_path):
    assert grid(saved(tmp_path, "a.tsv", "x\ty\n1\t2\ntext\t3\n")) == [["x", "y"], ["1", "2"], ["text", "3"]]


@pytest.mark.parametrize(
    "cells",
    [
        ['"open', "between", 'closed"'],
        ['"whole, with a comma"', '"a" b'],
        ['"whole"'],
        ['"whole, with a comma"', "bare, with a comma"],
        ['"', '""x', 'a"'],
    ],
)
def test_quotation_marks_in_a_bare_tsv_are_text(tmp_path, cells):
    path = saved(tmp_path, "a.tsv", "dialect\ttext\n" + "".join(f"sr\t{cell}\n" for cell in cells))
    assert grid(path)[1:] == [["sr", cell] for cell in cells]


def test_stray_quotes_in_a_wide_csv_swallow_no_rows(tmp_path):
    rows = [list("abcdefghi"), [*"1234", '"open', *"6789"], [*"1234", 'closed"', *"6789"]]
    assert grid(saved(tmp_path, "a.csv", "\n".join(map(",".join, rows)))) == rows


@given(rows_of('aあ", ;\n\t'), st.sampled_from(["csv", "tsv"]), st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]))
def test_a_spreadsheets_quoting_is_undone(tmp_path_factory, rows, kind, quoting):
    path = tmp_path_factory.getbasetemp() / f"quoted.{kind}"
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, "excel" if kind == "csv" else "excel-tab", quoting=quoting)
        writer.writerows([[*HEADERS, "z"], *rows])
    # Cells such as "⇥⇥↵⇥⇥" make every line a whole row, and are then meant to be read as rows.
    if not any(row[1].count("\t") > 1 and "\n" in row[1] for row in rows):
        assert grid(path, "utf-8")[1:] == rows


@pytest.mark.parametrize(
    ("kind", "alphabet"),
    [
        ("tsv", "aあ ,'=\n\t"),
        ("csv.gz", "a1あ ,'\"=-@\n\t"),
        ("jsonl", st.characters(codec="utf-8")),
        ("xlsx", "a1あ =_x0\"'\n\r\t\0<&"),
    ],
)
@settings(max_examples=40)
@given(data=st.data())
def test_what_is_written_reads_back(tmp_path_factory, kind, alphabet, data):
    rows, columns = data.draw(rows_of(alphabet).filter(bool)), [*HEADERS, "z"]
    path = tmp_path_factory.getbasetemp() / f"written.{kind}"
    write_table(path, columns, (dict(zip(columns, row, strict=True)) for row in rows))
    assert grid(path, "utf-8") == [columns, *rows]


@given(st.text('ab"\t\n', max_size=40))
def test_no_letter_of_a_tsv_is_lost(tmp_path_factory, body):
    path = saved(tmp_path_factory.getbasetemp(), "any.tsv", "dialect\ttext\t1\t2\n" + body)
    with contextlib.suppress(UserError):  # a row with too many cells
        letters = [c for row in grid(path)[1:] for cell in row for c in cell if c in "ab"]
        assert letters == [c for c in body if c in "ab"]


@given(st.binary(max_size=60) | st.text('{}[]",:\\ud8\n\t;', max_size=30).map(str.encode))
def test_any_bytes_give_a_table_or_a_message(tmp_path_factory, data):
    for kind in ["tsv", "csv", "jsonl", "xlsx", "tsv.gz"]:
        (path := tmp_path_factory.getbasetemp() / f"any.{kind}").write_bytes(data)
        try:
            assert len({len(row) for row in grid(path)}) == 1
        except UserError as error:
            assert path.name in str(error)


def test_a_row_with_too_many_cells_is_refused_by_line(tmp_path):
    with pytest.raises(UserError, match="line 4: 3 cells under a header of 2"):
        grid(saved(tmp_path, "a.csv", 'dialect,text\nosaka,"a\nb"\nosaka,a, b\n'))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.tsv", 'text\tnote\tnote\t\n"a\t1\t2\t3\n'),
        ("a.jsonl", '{"text": "a", "id": 1, "tags": [{"x": null}], "ok": true}\n'),
    ],
)
def test_a_table_passes_through_whole_even_onto_itself(tmp_path, name, text):
    table = open_table(path := saved(tmp_path, name, text))
    write_table(path, table.columns, (row.cells for row in table.rows))
    assert path.read_text() == text


def test_jsonl_keys_may_come_late(tmp_path):
    lines = "\n".join(map(json.dumps, [{"text": "a"}, {"late": 2, "text": None}]))
    assert grid(saved(tmp_path, "a.jsonl", lines)) == [["text", "late"], ["a", ""], ["", "2"]]


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    rows = [{"text": "=1+1", "n": -1.5}, {"text": "@大阪", "n": 2}]
    for kind in ["csv", "xlsx"]:
        write_table(tmp_path / f"a.{kind}", ["text", "n"], rows)
    assert (tmp_path / "a.csv").read_text("utf-8") == "\ufefftext,n\n'=1+1,-1.5\n'@大阪,2\n"
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells] == [("=1+1", "s"), (-1.5, "n")]


def test_a_cell_that_excel_would_cut_is_refused(tmp_path):
    with pytest.raises(UserError, match="row 2"):
        write_table(tmp_path / "a.xlsx", ["text"], [{"text": "あ" * 40_000}])
    assert not list(tmp_path.iterdir())


def test_sheets_are_joined_with_merged_and_uncalculated_cells(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["notes only"])
    first, second = book.create_sheet("one"), book.create_sheet("two")
    for row in [["A title"], HEADERS, ["osaka", "a"], [None, "=b"]]:
        first.append(row)
    first.merge_cells("A3:A4")
    for row in [["Text", "Dialect"], [1, "hakata"]]:
        second.append(row)
    book.save(tmp_path / "a.xlsx")
    expected = [[*HEADERS, "sheet"], ["osaka", "a", "one"], ["osaka", "=b", "one"], ["hakata", "1", "two"]]
    with pytest.raises(UserError, match="several sheets"):
        write_table(tmp_path / "a.xlsx", HEADERS, [])
    assert grid(tmp_path / "a.xlsx") == expected
