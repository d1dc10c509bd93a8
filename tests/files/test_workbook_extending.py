import datetime
import re
import zipfile

import openpyxl
import pytest
from openpyxl.styles import Font
from openpyxl.worksheet.table import Table

from dialectmt.corpus.inputs import open_input
from dialectmt.corpus.outputs import write_results
from dialectmt.errors import UserError
from dialectmt.files import Marked, open_table, write_table


def shout(path, output):
    source = open_input(path)
    results = ((record, [Marked.of(record.text.upper(), [(0, 1)]), 0.5]) for record in source.records)
    write_results(output, source, ["loud", "score"], results)


def grid(path, sheet):
    return [list(row) for row in openpyxl.load_workbook(path)[sheet].values]


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewrite(path, part, pattern, replacement):
    content = parts(path)
    content[part], changes = re.subn(pattern, replacement, content[part])
    assert changes
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in content.items():
            archive.writestr(name, data)


@pytest.fixture
def survey(tmp_path):
    book = openpyxl.Workbook()
    first, notes, second = book.active, book.create_sheet("話者"), book.create_sheet("首里")
    first.title = "鳩間"
    for row in (["Survey"], ["方言", "day", "size"], ["ab", datetime.date(2026, 5, 1), "=LEN(A3)"], [], ["=c", 2]):
        first.append(row)
    first["A5"].data_type, first["C2"].font, first["D3"].font = "s", Font(b=True), Font(i=True)
    first.auto_filter.ref = "A2:C5"
    first.column_dimensions.group("D", "Z", hidden=True)
    notes.append(["話者", "生年"])
    notes.append(["A", 1940])
    second.append(["text", "id"])
    second.append(["de", 1])
    second.add_table(Table(displayName="rows", ref="A1:B2"))
    book.save(path := tmp_path / "survey.xlsx")
    rewrite(path, "xl/worksheets/sheet1.xml", rb"</f><v ?(/>|></v>)", b"</f><v>2</v>")
    return path


def test_a_workbook_gains_columns_and_loses_nothing(survey):
    before = parts(survey)
    shout(survey, survey)
    assert grid(survey, "鳩間")[1:] == [
        ["方言", "day", "size", "loud", "score"],
        ["ab", datetime.datetime(2026, 5, 1), "=LEN(A3)", "AB", 0.5],
        [None] * 5,
        ["=c", 2, None, "=C", 0.5],
    ]
    assert grid(survey, "首里") == [["text", "id", "loud", "score"], ["de", 1, "DE", 0.5]]
    changed = {name for name, content in parts(survey).items() if content != before[name]}
    assert changed == {"xl/worksheets/sheet1.xml", "xl/worksheets/sheet3.xml", "xl/tables/table1.xml"}
    sheet = openpyxl.load_workbook(survey, data_only=True)["鳩間"]
    assert (sheet["C3"].value, sheet["D5"].data_type, sheet["E2"].font.b) == (2, "s", True)
    assert [sheet.column_dimensions[column].hidden for column in "DEF"] == [False, False, True]
    assert [file.name for file in survey.parent.iterdir()] == [survey.name]


def test_filters_and_tables_take_in_the_new_columns(survey):
    shout(survey, survey)
    book = openpyxl.load_workbook(survey)
    table = book["首里"].tables["rows"]
    assert (book["鳩間"].auto_filter.ref, table.ref, table.autoFilter.ref) == ("A2:E5", "A1:D2", "A1:D2")
    assert table.column_names == ["text", "id", "loud", "score"]


def test_a_formula_that_shows_nothing_is_not_overwritten(survey):
    blank = b'<c r="C2" t="str"><f>""</f><v></v></c></row></sheetData>'
    rewrite(survey, "xl/worksheets/sheet3.xml", b"</row></sheetData>", blank)
    shout(survey, survey)
    assert grid(survey, "首里")[1] == ["de", 1, '=""', "DE", 0.5]


def test_rows_and_cells_need_no_addresses(survey):
    rewrite(survey, "xl/worksheets/sheet3.xml", rb' r="\w+"', b"")
    shout(survey, survey)
    assert grid(survey, "首里")[1] == ["de", 1, "DE", 0.5]


def test_an_earlier_result_is_replaced_but_another_workbook_is_not(survey, tmp_path):
    for _ in range(2):
        shout(survey, tmp_path / "result.xlsx")
    write_table(tmp_path / "one.xlsx", ["text"], [{"text": "a"}])
    with pytest.raises(UserError, match="would lose"):
        shout(tmp_path / "one.xlsx", survey)


@pytest.mark.parametrize("name", ["in.xlsx", "in.tsv"])
def test_marked_places_are_red_and_read_back_as_plain_text(tmp_path, name):
    write_table(tmp_path / name, ["text"], [{"text": "a"}])
    source = open_input(tmp_path / name)
    text = Marked.of("=ab cd\x01e", [(0, 3), (4, 6)])
    write_results(output := tmp_path / "out.xlsx", source, ["new"], [(next(source.records), [text])])
    runs = openpyxl.load_workbook(output, rich_text=True).active["B2"].value
    assert [str(run) for run in runs if getattr(run, "font", None) and run.font.color] == ["=ab cd"]
    assert next(open_table(output).rows).cells["new"] == text


@pytest.mark.parametrize("name", ["a.xls", "a.docx"])
def test_other_office_formats_are_refused_by_name(cli, tmp_path, name):
    (tmp_path / name).write_text("a")
    (tmp_path / "a.txt").write_text("b")
    for keys in ({"input": tmp_path / name}, {"input": tmp_path / "a.txt", "output": tmp_path / name}):
        assert "neither read nor written" in cli("segment", **keys).err
    assert (tmp_path / name).read_text() == "a"
