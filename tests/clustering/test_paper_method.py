import itertools
import math
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.clustering.alphabet import paper_letters, romanise
from dialectmt.clustering.clusters import cluster_texts
from dialectmt.clustering.options import CLUSTERERS, ClusterOptions
from dialectmt.clustering.paper.divisive import divide
from dialectmt.clustering.paper.encodings import ALPHABET, alphabet_of, bigrams, sgt, unigrams
from dialectmt.clustering.paper.sharing import SequenceSharing
from dialectmt.clustering.scoring import Confusion


@pytest.mark.parametrize(
    ("text", "plain", "kept"),
    [
        ("Đak čita; ŘEKL: 12 straße!", "dakcita,rekl,strasse.", "đakčita,řekl,straße."),
        ("Људи читају?", "ljudicitaju.", "ljudičitaju."),
        ("学校、ハヨー　イコ。", "gakkou,hayooiko.", "gakkou,hayooiko."),
    ],
)
def test_the_alphabet(text, plain, kept):
    assert (paper_letters(romanise(text)), paper_letters(romanise(text), keep_diacritics=True)) == (plain, kept)


@given(st.text())
def test_any_text_falls_within_28_symbols(text):
    assert len(ALPHABET) == 28
    assert set(paper_letters(romanise(text))) <= set(ALPHABET)


def test_counts():
    assert unigrams(["accb", ""], "abcde").tolist() == [[1, 1, 2, 0, 0], [0] * 5]
    assert bigrams(["abab", "b", "aa"], "ab").tolist() == [[0, 2, 1, 0], [0, 0, 0, 0], [1, 0, 0, 0]]
    assert alphabet_of(["čaj", "č"]) == ALPHABET + "č"


@given(st.lists(st.text("abc", max_size=12), max_size=5), st.floats(0.1, 25))
def test_sgt_is_equation_1(sequences, kappa):
    def psi(sequence, u, v):
        places = itertools.combinations(range(len(sequence)), 2)
        decays = [math.exp(-kappa * (j - i)) for i, j in places if (sequence[i], sequence[j]) == (u, v)]
        return sum(decays) / max(len(decays), 1)

    expected = [[psi(sequence, u, v) for u in "abc" for v in "abc"] for sequence in sequences]
    np.testing.assert_allclose(sgt(sequences, kappa, "abc"), np.reshape(expected, (-1, 9)))


def test_the_root_gives_the_values_of_the_sgt_package():
    expected = [[0, 0.0498, 0.3207], [0, 0, 0], [0, 0.3207, 0.3679]]
    np.testing.assert_allclose(sgt(["accb"], 5, "abc", root=True).reshape(3, 3), expected, atol=5e-5)


@pytest.mark.parametrize(("pair", "shared"), [(["abcde", "ijbcdk"], ["bcd"]), (["abcdef", "efabcef"], ["ef", "abc"])])
def test_the_sharing_rate_of_the_papers_examples(pair, shared):
    rates = SequenceSharing(pair, shortest=2).totals(np.arange(2), np.ones((2, 1)))
    assert rates.ravel().tolist() == [sum(2 * len(sequence) for sequence in shared) / 2] * 2


def test_shared_sequences_mend_a_split_that_the_vectors_blur():
    generator, labels = random.Random(0), ["a", "b"] * 60
    words = {label: ["".join(generator.choices("abcdefgh", k=6)) for _ in range(12)] for label in "ab"}
    sharing = SequenceSharing(["".join(generator.choices(words[label], k=6)) for label in labels])
    points = np.random.default_rng(0).normal(size=(120, 4)) + np.outer(np.array(labels) == "a", [2, 0, 0, 0])
    points -= points.mean(axis=0)
    without, with_rate = (Confusion.of(labels, divide(points, 2, each).tolist()).accuracy for each in (None, sharing))
    assert without < 0.9
    assert with_rate > without + 0.05


@pytest.mark.parametrize("clusterer", CLUSTERERS)
def test_every_clusterer_separates_distinct_dialects_and_places_short_rows(made_up, clusterer):
    texts, labels = zip(*made_up(25, words=120), *made_up(2, words=12), strict=True)
    options = ClusterOptions(
        k=3, method="paper", features="bigram", components=[3, 5], clusterer=clusterer, min_letters=200
    )
    result = cluster_texts(texts, options)
    assert Confusion.of(labels, result.clusters).accuracy > 0.9
    assert result.too_short == [False] * 75 + [True] * 6
    assert None not in result.clusters


def test_the_sweep_tries_every_setting_and_proposes_k(made_up):
    texts, _ = zip(*made_up(15, words=200), strict=True)
    result = cluster_texts(texts, ClusterOptions(method="paper", kappa=[1, 5], components=[3, 5], root=True))
    assert len({trial["features"] for trial in result.fit.trials}) == 4
    best = max(result.fit.trials, key=lambda trial: trial["silhouette"])
    assert best["features"] in result.fit.description
    assert result.k == best["k"]
