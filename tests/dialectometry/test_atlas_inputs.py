import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.dialectometry.matrices import read_matrix, write_matrix
from dialectmt.dialectometry.options import AtlasOptions
from dialectmt.dialectometry.sources import measure
from dialectmt.dialectometry.word_lists import split_answers
from dialectmt.errors import UserError
from dialectmt.files import write_table

LONG = "dialect|item|text\nA|red|aka\nA|long|naga\nA|long|nage\nB|red|aga\nB|long|nage\nc|red|haka\nc|long|"
SAME_AS_LONG = {
    "gabmap.txt": "|red|long\n# a comment\nA|aka|naga / nage\nB|aga|nage\nc|haka|",
    "sites.tsv": "地点|緯度|経度|red|tall\nA|35|135|/aka/|naga, nage\nB|36|136|[aga]|nage\nc|37|137|haka|NA",
    "moved.tsv": "red|site|tall|Notes\nａｋａ.|A|naga/nage|shy\naga|B|nage|\nhaka|c||loud",
    "items.tsv": "item|A|B|c\nred|aka|aga|haka\nlong|naga;nage|nage|-",
    "loose.tsv": "My list\nConcept|Site|Form\nred|A|aka\nlong|a |naga/nage\nRed|B|aga\nlong|B|nage\nred|c|haka",
}


@pytest.fixture
def table(tmp_path):
    def write(text, name="table.tsv"):
        (tmp_path / name).write_text(text.replace("|", "\t") + "\n", encoding="utf-8")
        return str(tmp_path / name)

    return write


@pytest.mark.parametrize("name", SAME_AS_LONG)
def test_every_layout_gives_the_same_distances(table, name):
    paths = table(LONG), table(SAME_AS_LONG[name], name)
    expected, found = (measure(AtlasOptions(corpus=path)).distances for path in paths)
    assert found.names == expected.names == ["A", "B", "c"]
    assert found.matrix == pytest.approx(expected.matrix)


def test_a_file_or_a_sheet_per_site(tmp_path):
    workbook = openpyxl.Workbook()
    for site, form in {"A": "aka", "B": "aga"}.items():
        write_table(tmp_path / "sites" / f"{site}.csv", ["item", "text"], [{"item": "red", "text": form}])
        sheet = workbook.create_sheet(site)
        sheet.append(["item", "text"])
        sheet.append(["red", form])
    workbook.save(tmp_path / "sites.xlsx")
    for name in ("sites", "sites.xlsx"):
        distances = measure(AtlasOptions(corpus=str(tmp_path / name))).distances
        assert (distances.names, distances.pairs) == (["A", "B"], pytest.approx([1 / 3]))


def test_a_parallel_corpus_is_compared_by_standard_chunk(table):
    corpus = table("dialect|text|standard\na|mie oon|minä olen\nb|olen mie|olen minä\nc|mä oon|minä olen")
    matrix = measure(AtlasOptions(corpus=corpus)).distances.matrix
    assert matrix[0] == pytest.approx([0, (0 + 2 / 4) / 2, (2 / 3 + 0) / 2])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("dialect|item|text\na|red|aka\n|red|aga", "line 3: .* lacks its dialect"),
        ("dialect|item|text\na|red|aka\na|blue|ao", "1 dialect"),
        ("dialect|item|text\na|red|" + "a" * 301, "line 2: .* over 300"),
        ("dialect|said|meant\na|x|y\na|z|w", "line 3: a second row .* text_column="),
        ("dialect|item|text\n" + "\n".join(f"{n}|red|aka" for n in range(1001)), "limit is 1000"),
    ],
    ids=["no dialect", "one dialect", "long answer", "unknown headers", "too many"],
)
def test_faulty_word_lists(table, text, message):
    with pytest.raises(UserError, match=message):
        measure(AtlasOptions(corpus=table(text)))


def test_commas_part_words_but_not_sentences():
    assert split_answers("アメ、あみ") == ["あめ", "あみ"]
    assert split_answers("あめが、ふる。") == ["あめが、ふる"]
    assert split_answers("no, it is / nay") == ["no, it is", "nay"]


@given(st.text())
def test_answers_are_never_blank(cell):
    assert all(form == form.strip() != "" for form in split_answers(cell))


@pytest.mark.parametrize(
    "text",
    [
        "|a|b|c\na|0|0.5|2\nb|0.5|0|1\nc|2|1|0",
        "site|a|b|c\nC|2|1|0\na|0|0,5|2\nb|0,5|0|1",
        "|a|b|c\na\nb|.5\nc|2e0|1|-",
        "Distances\n|a|b|c|\na|0|0.5|2|\nb||0|1|\nc|||0|",
    ],
)
def test_matrices_in_any_order_or_as_a_triangle(table, text):
    distances = read_matrix(table(text))
    assert (distances.names, distances.pairs.tolist()) == (["a", "b", "c"], [0.5, 2, 1])


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("a|1|0.5\nb|0.5|1", "line 2: .* similarities"),
        ("a|0|1\nb|2|0", "line 2: .* symmetric"),
        ("a|0|\nb||0", "from a to b is missing"),
        ("a|0|far\nb|1|0", "line 2: 'far' is not a distance"),
        ("a|0|-1\nb|-1|0", "not a distance"),
        ("a|0|inf\nb|inf|0", "not a distance"),
        ("a|0|1,234\nb|1,234|0", "decimals or thousands"),
        ("a|0|1\nx|1|0", "line 3: 'x' is not in the header"),
        ("a|0|1\na|0|1", "has a row already"),
        ("a|0|1", "no row for 'b'"),
    ],
)
def test_faulty_matrices(table, rows, message):
    with pytest.raises(UserError, match=message):
        read_matrix(table(f"|a|b\n{rows}"))


def test_a_written_matrix_reads_back(tmp_path):
    names, matrix = ["dialect", "01", "鳩間 島"], np.array([[0, 1e-9, 1 / 3], [1e-9, 0, 7], [1 / 3, 7, 0]])
    write_matrix(tmp_path / "m.tsv", names, matrix)
    distances = read_matrix(str(tmp_path / "m.tsv"))
    assert distances.names == names
    assert distances.matrix == pytest.approx(matrix, rel=1e-7)
