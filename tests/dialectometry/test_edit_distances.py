import itertools
import random
import unicodedata
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.dialectometry.answers import from_chunks, from_word_list
from dialectmt.dialectometry.correspondences import changes
from dialectmt.dialectometry.edit_distances import edit_distances, form_distances
from dialectmt.dialectometry.features import characteristic_features
from dialectmt.dialectometry.segment_costs import SegmentCosts
from dialectmt.dialectometry.segments import split_segments
from dialectmt.errors import UserError


def word_list(**sites):
    """Each site's cells in order; None is a missing one, and spaces part several answers."""
    cells = ((site, str(item), cell) for site, row in sites.items() for item, cell in enumerate(row) if cell)
    return from_word_list(Counter((site, item, form) for site, item, cell in cells for form in cell.split()), "test")


def words(count):
    rng = random.Random(0)
    return ["".join(rng.choice("ktmnsr") + rng.choice("aiueo") for _ in range(3)) for _ in range(count)]


@pytest.mark.parametrize(
    ("form", "segments"),
    [("t͡ʃʰaːn", "t͡ʃʰ aː n"), ("ˈmi̥Qtsɯ̈", "ˈ m i̥ Q t s ɯ̈"), ("きょーか゜っ", "きょ ー か゜ っ"), ("ʰa b", "ʰ a b")],
)
def test_segments_keep_their_diacritics(form, segments):
    assert split_segments(form) == segments.split()


@given(st.text())
def test_segments_lose_nothing_but_spaces(text):
    assert "".join(split_segments(text)) == "".join(unicodedata.normalize("NFC", text).split())


def test_distance_is_by_segment_keeps_case_and_skips_missing_cells():
    answers = word_list(a=["tʰaːma", "koN", "x"], b=["tama", "kon", None], c=["tʰaːma", None, "x"])
    assert edit_distances(answers).pairs == pytest.approx([(2 / 4 + 1 / 3) / 2, 0, 2 / 4])


def test_sharing_some_answers_lies_between_all_and_none():
    same, some, none = edit_distances(word_list(a=["ab cd"], b=["cd ab"], c=["ab"], d=["xy"])).matrix[0, 1:]
    assert same == 0 < some < none


def test_a_site_that_cannot_be_compared_is_left_out():
    answers = word_list(a=["p", "q"], b=["p", None], c=["r", None], sparse=[None, "q"])
    assert edit_distances(answers).names == ["a", "b", "c"]
    with pytest.raises(UserError, match="in common"):
        edit_distances(word_list(a=["p", None], b=[None, "q"]))


def test_punctuation_and_kana_script_do_not_tell_dialects_apart():
    chunks = [(("a", "みず。", "「ミズン、"), 1), (("b", "みず", "みずん"), 1)]
    assert edit_distances(from_chunks(chunks, "test")).pairs == [0]


@given(st.lists(st.text("abcː", min_size=1, max_size=7), min_size=2, max_size=5, unique=True))
def test_before_learning_weighted_distance_is_levenshtein(forms):
    items = word_list(a=forms, b=forms).items  # no item has two forms, so there is nothing to learn from
    assert SegmentCosts(items).between(forms) == pytest.approx(form_distances(items, "plain")(forms))


def test_pmi_makes_regular_correspondences_cheap():
    base = [*words(80), "kami", "gami", "sami"]
    answers = word_list(a=base, b=[word.replace("k", "g") for word in base], c=[w.replace("e", "i") for w in base])
    distances = SegmentCosts(answers.items).between(["kami", "gami", "sami"])
    assert 0 < distances[0, 1] < distances[0, 2] / 2
    assert distances == pytest.approx(distances.T)
    assert "PMI" in edit_distances(answers, "pmi").method


@pytest.mark.parametrize(
    ("reference", "form", "expected"),
    [("kata", "kada", "t>d"), ("talon", "talo", "n#>"), ("kolme", "kolome", "l>lo"), ("ama", "hama", "#>#h")],
)
def test_changes(reference, form, expected):
    assert [f"{''.join(a)}>{''.join(b)}" for a, b in changes(list(reference), list(form))] == [expected]


def test_planted_sounds_and_words_are_what_makes_a_cluster():
    base = words(60)
    north = [word.replace("k", "g") for word in base]
    rows = {f"n{i}": [*north, "menkoi"] for i in range(3)} | {f"s{i}": [*base, "kawaii"] for i in range(4)}
    features = characteristic_features(word_list(**rows), np.array([0, 0, 0, 1, 1, 1, 1]))
    best = {key: next(group) for key, group in itertools.groupby(features, lambda f: (f.cluster, f.kind))}
    assert (best[0, "sound"].label, best[1, "sound"].label) == ("k → g", "no k → g")
    assert best[0, "sound"].rates == pytest.approx([1, 1, 1, 0, 0, 0, 0])
    assert all(example.split(" → ")[1] in north for example in best[0, "sound"].examples)
    assert (best[0, "word"].inside, best[0, "word"].outside) == (1, 0)
