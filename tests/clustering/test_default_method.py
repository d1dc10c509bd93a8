import itertools
import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from dialectmt.clustering.clusters import cluster_texts
from dialectmt.clustering.default import method
from dialectmt.clustering.default.evidence import Rates
from dialectmt.clustering.default.passages import cut
from dialectmt.clustering.options import ClusterOptions
from dialectmt.clustering.scoring import Confusion
from dialectmt.corpus.reading import read_corpus
from dialectmt.errors import UserError
from dialectmt.text.kana import swap_kana


def accuracy(rows, groups=None, k=3):
    texts, labels = zip(*rows, strict=True)
    return Confusion.of(labels, cluster_texts(texts, ClusterOptions(k=k), groups).clusters).accuracy


def test_the_number_of_dialects_is_proposed(made_up):
    rows = made_up(60, topics=1)
    assert cluster_texts([text for text, _ in rows]).k == 3
    assert cluster_texts([text for text, label in rows if label == "east"]).k == 1


def test_dialects_are_found_despite_topics(made_up):
    texts, labels = zip(*made_up(60), strict=True)
    result = cluster_texts(texts, ClusterOptions(k=3))
    assert Confusion.of(labels, result.clusters).accuracy > 0.95
    assert ("e", "i") in result.fit.correspondences


def test_no_correspondence_is_found_in_one_dialect(made_up):
    texts = [text for text, label in made_up(150) if label == "east"]
    assert cluster_texts(texts, ClusterOptions(k=1)).fit.correspondences == []


def test_text_without_spaces(made_up):
    assert accuracy([(text.replace(" ", ""), label) for text, label in made_up(60)]) > 0.9


def test_a_small_dialect_stands_apart(made_up):
    rows = [row for row in made_up(200, topics=1) if row[1] == "east"]
    rows += [row for row in made_up(15, topics=1) if row[1] == "north"]
    assert accuracy(rows, k=2) > 0.97


def test_rows_beyond_the_sample_are_assigned(made_up, monkeypatch):
    monkeypatch.setattr(method, "_SAMPLE_PASSAGES", 150)
    assert accuracy(made_up(200)) > 0.95


def test_pooling_rescues_short_lines(made_up):
    rows = sorted(made_up(300, words=1), key=lambda row: row[1])
    assert accuracy(rows) < 0.8
    assert accuracy(rows, [str(index // 20) for index in range(len(rows))]) > 0.95


def test_order_and_copies_change_nothing(made_up):
    texts = [text for text, _ in made_up(30, words=5)]
    first = cluster_texts(texts, ClusterOptions(k=3)).clusters
    second = cluster_texts(texts[::-1] + texts[:1] * 200, ClusterOptions(k=3)).clusters[len(texts) - 1 :: -1]
    assert Confusion.of([str(cluster) for cluster in first], second).accuracy == 1


def test_script_does_not_decide(made_up):
    generator, options = random.Random(0), ClusterOptions(k=3)
    japanese = [pair.text for pair in read_corpus("sample").pairs[:120]]
    mixed = [" ".join(swap_kana(text)) if generator.random() < 0.5 else text for text in japanese]
    assert cluster_texts(mixed, options).clusters == cluster_texts(japanese, options).clusters
    cyrillic = str.maketrans("abcdegijklmnoprstuvz", "абцдегијклмнопрстувз")
    latin = [text for text, _ in made_up(20)]
    mixed = [text.translate(cyrillic) if generator.random() < 0.5 else text for text in latin]
    assert cluster_texts(mixed, options).clusters == cluster_texts(latin, options).clusters


def test_held_out_scores_equal_a_model_that_never_saw_the_passage():
    holds = np.array([[1, 1, 0], [1, 0, 1], [0, 1, 1], [1, 1, 0]], np.float32)
    shares = np.eye(2, dtype=np.float32)[[0, 0, 1, 1]]
    scores = Rates(csr_array(holds)).held_out(shares)
    for row in range(4):
        counts = np.delete(holds, row, 0).T @ np.delete(shares, row, 0) + 0.5
        np.testing.assert_allclose(scores[row], holds[row] @ np.log(counts / counts.sum(axis=0)), rtol=1e-5)


@given(st.lists(st.text("ab ", max_size=30)), st.integers(1, 40))
def test_cutting_loses_nothing(pieces, times):
    text = "".join(pieces) * times
    assert "".join(cut(text)) == text
    assert max(map(len, cut(text))) < 600


@settings(max_examples=30)
@given(
    st.lists(st.text(max_size=8) | st.text("ab あ学", max_size=40), max_size=7),
    st.sampled_from([1, 2, 3, "auto"]),
    st.sampled_from(
        [{}, {"method": "paper", "kappa": [5]}, {"method": "paper", "features": "unigram", "clusterer": "ssr"}]
    ),
)
def test_any_input_is_clustered_or_refused(texts, k, keys):
    try:
        result = cluster_texts(texts, ClusterOptions(k=k, **keys))
    except UserError as error:
        assert "Too little" in str(error) or "letters only" in str(error)
    else:
        assert [cluster is None for cluster in result.clusters] == [not text.strip() for text in texts]
        assert k == "auto" or result.k <= k


@given(st.lists(st.tuples(st.sampled_from("abc"), st.sampled_from([1, 2, 3, 4, None])), min_size=1))
def test_accuracy_is_that_of_the_best_matching(rows):
    matchings = (dict(zip("abc", order, strict=True)) for order in itertools.permutations([1, 2, 3, 4], 3))
    best = max(sum(matching[label] == cluster for label, cluster in rows) for matching in matchings)
    assert Confusion.of(*zip(*rows, strict=True)).accuracy == pytest.approx(best / len(rows))
