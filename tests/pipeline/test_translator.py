import re
import shutil
from unicodedata import normalize

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialectmt import Translator, UserError
from dialectmt.corpus.reading import read_corpus
from dialectmt.pipeline.lines.alphabet import Alphabet
from dialectmt.pipeline.lines.layout import Layout
from dialectmt.text.kana import has_kanji, to_hiragana


@pytest.fixture(scope="module")
def latin(toy_run):
    return Translator.load(toy_run)


@pytest.fixture(scope="module")
def japanese(japanese_run):
    return Translator.load(japanese_run)


def column(rows, name):
    return [row[name] for row in rows]


def share_right(outputs, references):
    return sum(map(str.__eq__, outputs, references)) / len(references)


def test_sound_shifts_are_learned_in_both_directions(toy, latin):
    rows = toy.rows(90, seed=1)
    texts, dialects, standards = (column(rows, name) for name in ("text", "dialect", "standard"))
    assert share_right(latin.translate(texts, dialects), standards) > 0.95
    assert share_right(latin.translate(standards, "standard", dialects), texts) > 0.95


def test_the_label_decides_what_a_word_means(latin):
    assert latin.translate(["tamo mina"] * 3, ["east", "WEST ", "north cape"]) == [
        "kamo mina",
        "tamo mina",
        "toma mino",
    ]


def test_dialect_to_dialect_goes_through_the_standard(latin):
    [result] = latin.translate_in_detail(["  tasu  mina"], "east", "west")
    assert result.text == "gazu mina"
    assert [(chunk.start, chunk.source, chunk.translation) for chunk in result.chunks] == [
        (2, "tasu", "gazu"),
        (8, "mina", "mina"),
    ]


def test_the_output_depends_neither_on_batch_size_nor_on_other_lines(toy, toy_run, latin):
    lines = column(toy.rows(40, seed=2), "text")
    together = latin.translate(lines, "east")
    assert Translator.load(toy_run, batch_size=1).translate(lines, "east") == together
    assert latin.translate(lines[::-1], "east") == together[::-1]
    assert [latin.translate([line], "east")[0] for line in lines] == together


def test_a_very_long_line_is_translated_to_its_end(latin, japanese):
    assert latin.translate(["tamo mina " * 3000], "east") == [("kamo mina " * 3000).strip()]
    [output] = japanese.translate(["明日は学校に行かへん。" * 2800], "osaka")
    assert output.count("。") == 2800
    assert output.endswith("行かない。")


def test_blank_lines_stay_blank_and_short_ones_do_not(latin, japanese):
    assert latin.translate(["", " \t", "a"], "east")[:2] == ["", ""]
    assert all(latin.translate(list("aktz"), "west") + japanese.translate(list("あやでわねンー"), "osaka"))
    assert latin.translate([], "east") == []


def test_foreign_spans_pass_through(latin, japanese):
    assert latin.translate(["tamo, 42 😀 東京タワー https://t.kt/a_b (tamo)!"], "east") == [
        "kamo, 42 😀 東京タワー https://t.kt/a_b (kamo)!"
    ]
    [output] = japanese.translate(["「iPhone 15」は３台あるで👨‍👩‍👧、https://example.com/a_b?c=1 を見てや！"], "osaka")
    for span in ("「iPhone 15」", "３", "👨‍👩‍👧、", "https://example.com/a_b?c=1 ", "！"):
        assert span in output


def test_what_is_unchanged_keeps_its_spelling(japanese):
    outputs = japanese.translate(["明日は学校に行かへん。", "髙橋さんは𠮷野家でラーメンを食べへん。"], "大阪府")
    assert outputs == ["明日は学校に行かない。", "髙橋さんは𠮷野家でラーメンを食べない。"]


def test_the_three_scripts(japanese):
    outputs = [
        japanese.translate(["明日はテレビを見へん。"], "osaka", script=script)[0]
        for script in ("ordinary", "kana", "romaji")
    ]
    assert outputs == ["明日はテレビを見ない。", "あしたは テレビを みない。", "ashitawa terebio minai。"]


def test_a_transcription_is_respelt_whatever_its_script_and_spacing(japanese, japanese_run):
    pairs = read_corpus(japanese_run.with_name("corpus.tsv")).pairs
    lines = [pair.text for pair in pairs if pair.dialect == "tsugaru" and pair.split == "train"][:40]

    def kana(change):
        return japanese.translate(map(change, lines), "津軽", script="kana")

    assert kana(str) == kana(to_hiragana) == kana(lambda line: normalize("NFD", line).replace(" ", "　"))
    assert share_right(kana(lambda line: line.replace(" ", "")), kana(str)) > 0.8
    outputs = japanese.translate(lines, "tsugaru")
    assert sum(map(has_kanji, outputs)) > 30
    assert " " not in "".join(outputs)


def test_output_into_a_transcribed_dialect_has_its_script_and_spacing(japanese):
    [output] = japanese.translate(["明日は学校に行く。"], "standard", "tsugaru")
    assert re.fullmatch("[ァ-ー]+ [ァ-ー]+ [ァ-ー]+。", output)


def test_unnamed_lines_are_identified(japanese):
    results = japanese.translate_in_detail(["ほんまに知らんかったんやで。", "ワ ガッコウサ イグハンデ マッテケ。"])
    assert [result.source for result in results] == ["osaka", "tsugaru"]


@settings(max_examples=40)
@given(
    st.text("あやへんカーｶﾞ゜学行𠮷 　。a1😀_\0\u3099", max_size=20),
    st.sampled_from(["osaka", "tsugaru"]),
    st.booleans(),
)
def test_chunk_spans_cover_any_line_in_order(japanese, line, source, onward):
    [result] = japanese.translate_in_detail([line], source, "osaka" if onward and source != "osaka" else "standard")
    assert bool(result.text) == bool(line.strip())
    assert all(chunk.source == line[chunk.start : chunk.end] and 0 <= chunk.confidence <= 1 for chunk in result.chunks)
    if not onward:
        assert "".join("".join(chunk.source for chunk in result.chunks).split()) == "".join(line.split())


@given(st.lists(st.text(min_size=1, max_size=80)), st.sampled_from([Alphabet(True), Alphabet(False, "LATIN", "'")]))
def test_a_layout_loses_nothing(chunks, alphabet):
    layout = Layout(chunks, alphabet, "chunk")
    assert layout.fill(layout.words) == chunks
    assert len(layout.separators) == len(layout.words)


def test_marks_inside_a_word_and_phonetic_notation_are_ordinary_characters():
    learned = Alphabet.learn([("mut' ei,", "mutta ei,")] * 5, japanese=False)
    assert [learned.split(chunk) for chunk in ("l'eau,", "mut'")] == [("", "l'eau", ","), ("", "mut'", "")]
    assert Alphabet(True).split("かか゜ｎだ。ｎｏ") == ("", "かか゜ｎだ", "。ｎｏ")


def test_an_unknown_name_lists_the_choices(latin):
    with pytest.raises(UserError, match="North Cape, east, west"):
        latin.translate(["a"], "south")


def test_a_model_folder_can_be_moved(toy_run, latin, tmp_path):
    shutil.copytree(toy_run / "model", tmp_path / "moved")
    assert Translator.load(tmp_path / "moved").translate(["tasu"], "east") == latin.translate(["tasu"], "east")
    for file in (tmp_path / "moved").iterdir():
        assert file.suffix in (".json", ".safetensors")
        assert str(toy_run.parent).encode() not in file.read_bytes()
