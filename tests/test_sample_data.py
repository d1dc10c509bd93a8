"""The bundled sample is well formed, large enough, and keeps its test sentences unseen."""

import re
import unicodedata
from collections import Counter, defaultdict

import pytest

from dialectmt.resources import SAMPLE

DIALECTS = {"osaka", "kyoto", "hiroshima", "hakata", "kumamoto", "nagoya", "sendai", "tsugaru"}
SHARES = {"train": 0.86, "dev": 0.07, "test": 0.07}
SENTENCE = re.compile(r"[ぁ-んァ-ヶー一-鿿々0-9、。]{7,29}[。？]")

HEADER, *ROWS = (line.split("\t") for line in SAMPLE.read_text(encoding="utf-8").splitlines())


def test_every_row_has_the_four_columns():
    assert HEADER == ["dialect", "text", "standard", "split"]
    assert {len(row) for row in ROWS} == {4}
    assert {row[0] for row in ROWS} == DIALECTS
    assert {row[3] for row in ROWS} == set(SHARES)


def test_sentences_are_short_and_in_ordinary_spelling():
    sentences = [sentence for row in ROWS for sentence in row[1:3]]
    assert [sentence for sentence in sentences if not SENTENCE.fullmatch(sentence)] == []
    assert all(unicodedata.is_normalized("NFC", sentence) for sentence in sentences)


@pytest.mark.parametrize("column", ["text", "standard"])
def test_no_dialect_repeats_a_sentence(column):
    counts = Counter((row[0], row[HEADER.index(column)]) for row in ROWS)
    assert [key for key, count in counts.items() if count > 1] == []


@pytest.mark.parametrize("column", ["text", "standard"])
def test_no_sentence_is_in_two_splits(column):
    splits = defaultdict(set)
    for row in ROWS:
        splits[re.sub(r"\W", "", row[HEADER.index(column)])].add(row[3])
    assert [sentence for sentence, found in splits.items() if len(found) > 1] == []


@pytest.mark.parametrize("dialect", sorted(DIALECTS))
def test_each_dialect_fills_every_split(dialect):
    sizes = Counter(split for name, _, _, split in ROWS if name == dialect)
    assert sizes.total() >= (720 if dialect == "osaka" else 320)
    shares = {split: size / sizes.total() for split, size in sizes.items()}
    assert shares == pytest.approx(SHARES, abs=0.03)


def test_dialects_share_sentences_and_differ_on_most_of_them():
    renderings = defaultdict(dict)
    for dialect, text, standard, _ in ROWS:
        renderings[standard].update({dialect: text, "standard": standard})
    shared = [texts for texts in renderings.values() if texts.keys() >= DIALECTS]
    assert len(shared) >= 320
    same = Counter(
        (one, other)
        for texts in shared
        for one in texts
        for other in texts
        if one < other and texts[one] == texts[other]
    )
    assert max(same.values()) < len(shared) / 4
