import itertools
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.text.boundaries import BoundaryModel

NOUNS = ["みじ", "やま", "ふに", "っちゅ", "がっこー", "いゆ", "わらび", "てぃーだ"]
VERBS = ["いちゅん。", "かむん。", "ぬむん。", "とぅゆん。"]


def sentences(count, seed, nouns=NOUNS):
    rng = random.Random(seed)
    return [
        [
            *(rng.choice(nouns) + rng.choice(["ぬ", "んかい", "から"]) for _ in range(rng.randint(1, 3))),
            rng.choice(VERBS),
        ]
        for _ in range(count)
    ]


MODEL = BoundaryModel.learn(sentences(200, seed=0))


def test_new_sentences_are_split_as_the_training_data_was():
    for chunks in sentences(50, seed=1):
        assert MODEL.split("".join(chunks)) == chunks


def test_unseen_words_are_split_by_their_endings():
    nouns = ["".join(kana) for kana in itertools.permutations("さしそたなはまみやわ", 3)]
    model = BoundaryModel.learn(sentences(200, seed=0, nouns=nouns[::2]))
    new = sentences(50, seed=2, nouns=nouns[1::2])
    assert sum(model.split("".join(chunks)) == chunks for chunks in new) >= 45


def test_learning_is_repeatable_and_survives_json():
    stored = json.loads(json.dumps(MODEL.to_json()))
    assert stored == BoundaryModel.learn(sentences(200, seed=0)).to_json()
    assert BoundaryModel.from_json(stored).split("やまんかいいちゅん。") == ["やまんかい", "いちゅん。"]
    with pytest.raises(ValueError, match="number of weights"):
        BoundaryModel.from_json(stored | {"chunk_weights": [1]})


@pytest.mark.parametrize(
    "whole", ["きゃ", "かー", "か゜", "か\u309a", "あっ", "Wi-Fi", "3.14", "👨‍👩‍👧", "🇯🇵", "「あ」。"]
)
def test_some_things_are_never_cut(whole):
    eager = BoundaryModel.learn([list("あかきあきか"), list("かかあき")])
    assert eager.split("かあき") == ["か", "あ", "き"]
    assert whole in eager.split(f"あ{whole}あ")


def test_a_long_line_is_split_throughout():
    chunks = [chunk for sentence in sentences(1000, seed=3) for chunk in sentence]
    assert MODEL.split("".join(chunks)) == chunks


@given(st.text() | st.text("みじぬやまんかいっゃー。 "))
def test_no_character_is_lost(text):
    chunks = MODEL.split(text)
    assert all(chunks)
    assert "".join(chunks) == "".join(text.split())


@given(st.lists(st.lists(st.text("あかっー。A", max_size=20), max_size=30), max_size=3))
def test_any_sentences_can_be_learnt_from(training):
    assert "".join(BoundaryModel.learn(training).split("あかっあー。か")) == "あかっあー。か"
