from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.corpus.inputs import open_input
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.reading import read_corpus
from dialectmt.errors import UserError

COJADS = (
    "xmin,xmax,県,地点,file番号,地点ID,ID,話者,方言テキスト,標準語テキスト\n"
    "0.5,1.20,青森,弘前,02,b,1,A,アノ　カカ゜ミ｛笑｝,（Ｆ：あの）　鏡［を］\n"
    "1.5,2.0,青森,弘前,02,b,2,B,｛笑｝,｛笑｝\n"
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "field").mkdir()
    monkeypatch.chdir(tmp_path / "field")


def read(files, path=".", saved_as="utf-8", **keys):
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, saved_as)
    return read_corpus(path, ReadOptions(**keys))


def triples(corpus):
    return [(pair.dialect, pair.text, pair.standard) for pair in corpus.pairs]


def test_cojads_is_read_once_without_its_marks():
    Path("02_utf8.csv").write_text(COJADS, "utf-8")
    corpus = read({"02.csv": COJADS}, saved_as="cp932")
    assert triples(corpus) == [("弘前", "アノ カカ゜ミ", "あの 鏡を")]
    assert corpus.pairs[0].extra.items() >= {"xmax": "1.20", "県": "青森", "ID": "1", "話者": "A"}.items()
    assert [(entry.pair.text, entry.reason) for entry in corpus.left_out] == [
        ("｛笑｝", "the dialect side holds only transcription marks")
    ]
    assert corpus.stripped["non-speech ｛ ｝"] == 3
    assert read({}, "02.csv", group_by="prefecture").pairs[0].dialect == "青森"
    record = next(open_input("02.csv").records)
    assert (record.text, record.dialect, record.cells["方言テキスト"]) == (
        "アノ カカ゜ミ",
        "弘前",
        "アノ　カカ゜ミ｛笑｝",
    )


def test_an_ordinary_table_keeps_its_brackets_unless_asked():
    files = {"大阪.csv": "方言テキスト,標準語テキスト\nあかん｛笑｝ ,だめ［だ］\n"}
    assert triples(read(files)) == [("大阪", "あかん｛笑｝ ", "だめ［だ］")]
    assert triples(read(files, marks="cojads")) == [("大阪", "あかん", "だめだ")]


def test_furusato_turns_survive_a_stray_line_and_a_missing_turn():
    corpus = read(
        {
            "青森008.txt": "1Ａ：ハヨー　（Ｂ　ン\nー）　イコー\n2Ｂ：ンダ\n3Ａ：マイネ\n",
            "青森009.txt": "題\n1A:早く　（Ｂ　うん）\n\n行こう\n3Ａ：だめだ\n",
        },
        saved_as="cp932",
    )
    assert triples(corpus) == [("青森", "ハヨー イコー", "早く 行こう"), ("青森", "マイネ", "だめだ")]
    assert corpus.pairs[1].extra == {"turn": "3", "speaker": "A"}
    assert [entry.pair.text + entry.pair.standard for entry in corpus.left_out] == ["題", "ンダ"]
    assert triples(read({}, "青森009.txt")) == triples(corpus)
    assert [record.text for record in open_input("青森008.txt").records][2:] == ["ンダ", "マイネ"]


@given(st.sets(st.integers(1, 9), min_size=1), st.sets(st.integers(1, 9), min_size=1))
def test_every_furusato_turn_is_paired_with_its_own_or_listed(tmp_path_factory, spoken, written):
    place = tmp_path_factory.getbasetemp()
    for name, turns in [("x008.txt", spoken), ("x009.txt", written)]:
        (place / name).write_text("".join(f"{n}Ａ：語{n}\n" for n in [0, *sorted(turns)]), "utf-8")
    corpus = read_corpus(place / "x008.txt")
    assert triples(corpus) == [("x", f"語{n}", f"語{n}") for n in [0, *sorted(spoken & written)]]
    assert len(corpus.left_out) == len(spoken ^ written)


def test_rows_that_cannot_be_used_are_listed_and_labels_are_unified():
    rows = "Osaka,a,b,Train\nosaka ,c,d,validation\nOsaka,e,f,\nOsaka,,g,\nOsaka,h, ,\n,i,j,\nOsaka,k,l,fold1\n"
    corpus = read({"a.csv": f" Dialect,TEXT,共通語,split\n{rows}標準語,m,n,\nDialect,TEXT,共通語,split\n"})
    assert [(pair.dialect, pair.split) for pair in corpus.pairs] == [
        ("Osaka", "train"),
        ("Osaka", "dev"),
        ("Osaka", ""),
    ]
    assert [entry.pair.origin for entry in corpus.left_out] == [f"a.csv, line {line}" for line in range(5, 11)]
    assert len({entry.reason for entry in corpus.left_out}) == 6


def test_keys_name_the_columns_and_displace_the_usual_ones():
    corpus = read(
        {"a.csv": "村,text,kana,ja\n首里,x,y,z\n"}, dialect_column="村", text_column="Kana", standard_column="ja"
    )
    assert triples(corpus) == [("首里", "y", "z")]
    assert corpus.pairs[0].extra == {"original text": "x"}


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (
            "No,標準語,大阪,上田村,備考\n1,だめだ,あかん,だめずら,古い\n2,来ない,けえへん,こねえ,新しい\n",
            ["大阪", "上田村"] * 2,
        ),
        ("standard,north,south,year\nno way,nae way,no wey,1990\nhouse,hoose,haus,1991\n", ["north", "south"] * 2),
        ("dialect,standard\nあかん,だめだ\nけえへん,来ない\n", ["a", "a"]),
        ("方言,text,standard\n大阪,あかん,だめだ\n", ["大阪"]),
    ],
)
def test_other_layouts_of_a_table(table, expected):
    assert [pair.dialect for pair in read({"a.csv": table}).pairs] == expected


def test_a_sheet_per_site():
    book = openpyxl.Workbook()
    book.active.append(["About these sheets"])
    for site, text in [("大阪", "あかん"), ("津軽", "まいね")]:
        sheet = book.create_sheet(site)
        for row in [[f"{site}調査"], [], ["方言", "標準語"], [text, "だめだ"]]:
            sheet.append(row)
    book.save("a.xlsx")
    assert triples(read({})) == [("大阪", "あかん", "だめだ"), ("津軽", "まいね", "だめだ")]
    assert [(each.dialect, each.text) for each in open_input("a.xlsx").records] == [
        ("大阪", "あかん"),
        ("津軽", "まいね"),
    ]


@pytest.mark.parametrize(
    ("dialect", "standard", "keys"),
    [
        ("osaka.txt", "standard.txt", {}),
        ("osaka.txt", "osaka.standard.txt", {}),
        ("osaka.src", "osaka.tgt", {}),
        ("osaka_方言.txt", "osaka_標準語.txt", {}),
        ("osaka/dialect.txt", "osaka/standard.txt", {}),
        ("story.osaka", "story.std", {}),
        ("osaka.txt", "b.txt", {"standard_file": "b.txt"}),
    ],
)
def test_parallel_files(dialect, standard, keys):
    files = {dialect: "あかん\n\nほな\n", standard: "だめだ\n\nでは\n\n", "README.txt": "About"}
    for path in [".", dialect]:
        assert triples(read(files, path, **keys)) == [("osaka", "あかん", "だめだ"), ("osaka", "ほな", "では")]


def test_files_named_train_and_test_are_splits_only_together():
    table = "text,standard\na,b\n"
    assert [(pair.dialect, pair.split) for pair in read({"test.csv": table}).pairs] == [("test", "")]
    corpus = read({"train.csv": table, "sites.csv": "dialect,lat,lon\nx,1,2\n", "results/pairs.csv": table})
    assert [(pair.dialect, pair.split) for pair in corpus.pairs] == [("field", "test"), ("field", "train")]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.tsv": ""}, "empty"),
        ({"a.tsv": "dialect\ttext\tstandard\n"}, "empty"),
        ({"a.csv": "dialect,text\nosaka,a\n"}, "a.csv: no standard column among: dialect, text.*standard_column="),
        ({"a.csv": "dialect,standard\nosaka,a\nhakata,b\n"}, "no text column"),
        ({"a.txt": "1\n2\n", "standard.txt": "1\n"}, "a.txt has 2 lines but standard.txt has 1"),
        ({"a.txt": "just text\n"}, "standard_file="),
        ({"a.bin": "\0\1\2"}, "binary"),
        ({"a008.txt": "1Ａ：ンダ\n"}, "a009.txt, is missing"),
    ],
)
def test_a_corpus_that_cannot_be_read_says_why(files, cause):
    with pytest.raises(UserError, match=cause):
        read(files)
