import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.errors import UserError
from dialectmt.text.normalise import normalise
from dialectmt.text.reader import Reader
from dialectmt.text.segmentation import is_phonetic, segment
from dialectmt.text.user_readings import read_readings

READER = Reader()


def write(path, text, encoding="utf-8"):
    path.write_text(text, encoding=encoding)
    return path


@pytest.mark.parametrize(
    "line",
    [
        "ハヨー ミズン ドコエ",
        "ハヨーミズンドコエ",
        "はよーみずんどこえいこーとおもうけど",
        "ふチ カカ゜ミ ホｎト",
        "わんねうちなんちゅやいびん。",
    ],
)
def test_a_transcription_keeps_its_chunks_and_letters(line):
    assert is_phonetic([line])
    assert segment(line, READER) == line


@pytest.mark.parametrize(
    "line", ["明日は学校に行かへん。", "これはペンです。", "これはなんですか。", "Hyvää päivää", ""]
)
def test_ordinary_spelling_is_not_phonetic(line):
    assert not is_phonetic([line])


def test_most_lines_decide_for_a_dialect():
    assert is_phonetic(["あー そーか", "みず くれ", "山 いく", "X1", "X2", "X3"])
    assert not is_phonetic(iter(["あー そーか", "水をくれ", "山へ行く"]))


def test_scripts():
    line = "私は駅へ行く"
    assert segment(line, READER) == "わたしは えきへ いく"
    assert segment(line, READER, "original") == "私は 駅へ 行く"
    assert segment(line, READER, "romaji") == "watashiwa ekie iku"


def test_spelling_can_be_named():
    assert segment("山へ行く 海を見る", READER, spelling="phonetic") == "やまへいく うみをみる"
    assert segment("これは ほんをよむ", READER, spelling="ordinary") == "これは ほんを よむ"


def test_other_scripts_are_chunked_at_spaces():
    assert segment(" Mää  oon\tKotona, d'Arc ", READER) == "Mää oon Kotona, d'Arc"


@given(st.text() | st.text("あかんーカン゜ 山行。a\0"), st.sampled_from(["auto", "phonetic", "ordinary"]))
def test_segmenting_only_adds_spaces(line, spelling):
    assert segment(line, READER, "original", spelling).replace(" ", "") == normalise(line).replace(" ", "")


@pytest.mark.parametrize(
    "content",
    [
        "word\treading\n東風平\tこちんだ\n",
        "メモ\t読み\t表記\n地名\tｺﾁﾝﾀﾞ\t 東風平\n",
        "東風平\tコチンダ\n",
        "地名\t音\n東風平\tこちんだ\n",
    ],
)
def test_tables_of_readings(tmp_path, content):
    assert read_readings(write(tmp_path / "own.tsv", content)) == {"東風平": "こちんだ"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("word\n山\n", "two columns"),
        ("word\treading\n山\tyama\n", "line 2.*kana"),
        ("word\treading\n山\t\n", "line 2.*kana"),
        ("word\treading\nやま\tさん\n", "line 2.*kanji"),
        ("word\treading\n山\tやま\n山\tさん\n", "line 3.*both"),
    ],
)
def test_faulty_readings_are_refused(tmp_path, content, message):
    with pytest.raises(UserError, match=message):
        read_readings(write(tmp_path / "own.tsv", content))


def test_command_writes_a_line_for_each_line(cli, tmp_path):
    path = write(tmp_path / "方言 1.txt", "東風平に行く\n\nｱ⸢ｻ⸣ﾋﾞ　ア\nHello  World\n")
    readings = write(tmp_path / "own.csv", "表記,読み\n東風平,こちんら\n", "cp932")
    assert cli("segment", input=path, readings=readings).out == "こちんらに いく\n\nアサビ ア\nHello World\n"
    assert "ア⸢サ⸣ビ" in cli("segment", input=path, keep_accents="true").out
    assert cli("segment", input=path, output=path, script="original").status == 0
    assert path.read_text(encoding="utf-8") == "東風平に 行く\n\nアサビ ア\nHello World\n"


def test_command_adds_a_column_to_a_table(cli, tmp_path):
    path = write(tmp_path / "in.csv", "話者,方言テキスト,segmented\nA,山に行く,old\n")
    cli("segment", input=path, output=tmp_path / "out.tsv")
    expected = "話者\t方言テキスト\tsegmented\tsegmented_new\nA\t山に行く\told\tやまに いく\n"
    assert (tmp_path / "out.tsv").read_text(encoding="utf-8") == expected
    cli("segment", input=path, output=tmp_path / "out.txt")
    assert (tmp_path / "out.txt").read_text(encoding="utf-8") == "やまに いく\n"


@pytest.mark.parametrize("key", ["script", "spelling"])
def test_command_refuses_an_unknown_choice(cli, tmp_path, key):
    result = cli("segment", input=write(tmp_path / "in.txt", ""), **{key: "kanna"})
    assert result.status == 2
    assert f"{key}=kanna" in result.err


def test_command_reads_stdin_and_loads_no_heavy_library():
    code = (
        "import sys; from dialectmt.cli.main import main; main(['segment']);"
        "assert not {'torch', 'numpy', 'pykakasi'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", code], input="山に行く".encode(), capture_output=True, check=True)
    assert done.stdout.decode() == "やまに いく\n"
