import random
from collections import defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialectmt.corpus.pairs import Corpus, Pair
from dialectmt.corpus.prepare import PrepareOptions, prepare_corpus
from dialectmt.corpus.prepared_files import load_prepared
from dialectmt.corpus.reading import read_corpus
from dialectmt.files import open_table, write_table
from dialectmt.text.kana import to_katakana
from dialectmt.text.normalise import normalise
from dialectmt.text.reader import Reader
from dialectmt.text.segmentation import segment


def prepared(rows, **keys):
    return prepare_corpus(Corpus([Pair(*row) for row in rows]), PrepareOptions(**keys))


def chunk_pairs(aligned):
    return list(zip(aligned.text.kana, aligned.standard.kana, strict=True))


def test_the_aligner_learns_words_that_share_no_letters():
    draw = random.Random(0)
    meanings = {
        "".join(draw.choices("abcdef", k=5)): ["".join(draw.choices("uvwxyz", k=3)) for _ in range(draw.randint(1, 3))]
        for _ in range(40)
    }
    texts = [draw.choices(list(meanings), k=draw.randint(2, 6)) for _ in range(400)]
    result = prepared([("d", " ".join(text), " ".join(w for word in text for w in meanings[word])) for text in texts])
    found = [pair for aligned in result.pairs for pair in chunk_pairs(aligned)]
    assert len(result.pairs) == 400
    assert sum(standard == "_".join(meanings[word]) for word, standard in found) > 0.97 * len(found)


def test_a_transcription_gets_its_stretches_of_ordinary_japanese():
    [aligned] = prepared([("d", "ハヨー　ミズン　ドコエ　イコー", "早く水の所へ行こう")]).pairs
    assert chunk_pairs(aligned) == [
        ("ハヨー", "はやく"),
        ("ミズン", "みずの"),
        ("ドコエ", "ところへ"),
        ("イコー", "いこう"),
    ]


def test_a_transcription_without_spaces_is_cut_like_its_standard():
    reader = Reader()
    pairs = [pair for pair in read_corpus("sample").pairs if pair.dialect == "hakata"]
    spaced = [to_katakana(segment(pair.text, reader)) for pair in pairs]
    result = prepared([("d", text.replace(" ", ""), pair.standard) for text, pair in zip(spaced, pairs, strict=True)])
    assert sum(
        aligned.text.kana == text.split() for aligned, text in zip(result.pairs, spaced, strict=True)
    ) > 0.6 * len(pairs)


def test_pairs_that_came_aligned_stay_as_they_are():
    rows = [("d", "a b c", "x_y _ z"), ("d", "a b", "x y z")]
    assert chunk_pairs(prepared(rows).pairs[0]) == [("a", "x_y"), ("b", "_"), ("c", "z")]
    [aligned] = prepared([("d", "キョーワ　イカンゾ", "今日は学校へ　行かないぞ")]).pairs
    assert aligned.standard.kana == ["きょうはがっこうへ", "いかないぞ"]


SIDES = st.text("あいかんーっアカ゜学校行 。、a1😀_", min_size=1, max_size=25).filter(str.strip)


@settings(max_examples=40)
@given(st.lists(st.tuples(SIDES, SIDES), min_size=1, max_size=4))
def test_no_character_is_lost_and_the_sides_match(rows):
    result = prepared([("d", *row) for row in rows])
    assert len(result.pairs) == len(rows)
    for aligned, row in zip(result.pairs, rows, strict=True):
        assert len(aligned.text.kana) == len(aligned.standard.kana)
        for side, written in zip((aligned.text, aligned.standard), row, strict=True):
            read = "".join(word.kana for words in side.words for word in words) if side.words else normalise(written)
            assert "".join(side.kana).replace("_", "") == read.replace(" ", "").replace("_", "")


def test_a_pair_too_long_to_align_is_listed():
    result = prepared([("d", "a " * 300, "b " * 301), ("d", "a b", "a b")])
    assert [(entry.pair.text, "too long" in entry.reason) for entry in result.left_out] == [("a " * 300, True)]


def test_splits_share_no_sentence_and_hold_every_dialect():
    rows = [(dialect, f"w{n} x", f"Word {n}{mark}") for dialect, mark in (("a", ""), ("b", "!")) for n in range(200)]
    rows += [("rare", f"w{n} x", f"word {n}") for n in range(3)]
    splits, sentences = defaultdict(list), defaultdict(set)
    for aligned in prepared(rows).pairs:
        splits[aligned.pair.dialect].append(aligned.pair.split)
        sentences[aligned.pair.text].add(aligned.pair.split)
    assert all(len(found) == 1 for found in sentences.values())
    assert sorted(splits["rare"]) == ["dev", "test", "train"]
    assert [splits["a"].count(name) for name in ("train", "dev", "test")] == pytest.approx([160, 20, 20], abs=2)


@pytest.mark.parametrize(
    ("given_splits", "expected"),
    [
        (["train"], {"train", "dev"}),
        (["train", "dev"], {"train", "dev"}),
        (["train", "test"], {"train", "dev", "test"}),
    ],
)
def test_a_split_column_is_honoured_and_dev_comes_from_train(given_splits, expected):
    rows = [("d", f"w{n}", f"w{n}", given_splits[n % len(given_splits)]) for n in range(60)]
    found = [aligned.pair.split for aligned in prepared(rows).pairs]
    assert set(found) == expected
    assert all(split == row[3] or (row[3], split) == ("train", "dev") for split, row in zip(found, rows, strict=True))


def test_speakers_can_be_kept_apart():
    rows = [("d", f"w{n}", f"w{n}", "", {"話者": "ABCDE"[n % 5]}) for n in range(100)]
    found = {(aligned.pair.extra["話者"], aligned.pair.split) for aligned in prepared(rows, split_by="speaker").pairs}
    assert len(found) == 5
    assert {split for _, split in found} == {"train", "dev", "test"}


@pytest.mark.parametrize("name", ["folder", "pairs.xlsx"])
def test_a_prepared_corpus_reads_back_with_its_columns(cli, tmp_path, name):
    rows = [
        {"地点": "大阪", "方言": "明日は学校に行かへん。", "標準語": "明日は学校に行かない。", "話者": "A"},
        {"地点": "新潟", "方言": "ハヨー　イコー", "標準語": "早く行こう", "話者": "B"},
        {"地点": "新潟", "方言": "ンー", "標準語": "", "話者": "B"},
    ]
    write_table(tmp_path / "raw.csv", list(rows[0]), rows)
    assert cli("prepare", corpus=tmp_path / "raw.csv", output=tmp_path / name).status == 0
    raw, again = load_prepared(tmp_path / "raw.csv"), load_prepared(tmp_path / name)
    assert again.settings == raw.settings
    assert [(one.text, one.standard, one.pair.extra) for one in again.pairs] == [
        (one.text, one.standard, one.pair.extra) for one in raw.pairs
    ]
    [left_out] = open_table(next(tmp_path.rglob("*.left_out.tsv"))).rows
    assert (left_out.cells["text"], left_out.cells["reason"]) == ("ンー", "the standard side is empty")


def test_edits_to_a_prepared_corpus_count(cli, tmp_path):
    (tmp_path / "raw.tsv").write_text("dialect\ttext\tstandard\nd\t明日は行かへん\t明日は行かない\n", "utf-8")
    cli("prepare", corpus=tmp_path / "raw.tsv", output=tmp_path / "out")
    table = tmp_path / "out" / "corpus.tsv"
    table.write_text(table.read_text("utf-8").replace("あしたは", "あすは"), "utf-8")
    [aligned] = load_prepared(tmp_path / "out").pairs
    assert (aligned.text.for_network(), aligned.standard.kana) == (["あすは", "イかへん"], ["あすは", "いかない"])


def test_prepare_never_replaces_the_raw_corpus(cli, tmp_path):
    corpus = tmp_path / "corpus.tsv"
    corpus.write_text(content := "dialect\ttext\tstandard\nd\ta\tb\n")
    assert [cli("prepare", corpus=corpus, output=output).status for output in (corpus, tmp_path)] == [2, 2]
    assert corpus.read_text() == content
