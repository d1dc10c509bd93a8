import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.nmt.lookup.candidates import Candidates
from dialectmt.nmt.lookup.excerpts import excerpts, worth_practising
from dialectmt.nmt.lookup.fingerprints import Fingerprints
from dialectmt.nmt.lookup.found import Found
from dialectmt.nmt.lookup.lexicon import Lexicon, count_rows, fold_of
from dialectmt.nmt.lookup.shortcut import Shortcut
from dialectmt.nmt.sentences import Sentence

LABELS = ["east", "standard", "west"]


def sentence(text, standard="", dialect="east"):
    return Sentence(dialect, "standard", text.split(), " " * len(text.split()), standard.split())


@pytest.fixture(scope="module")
def learned():
    """x depends on the word before it, y on the dialect, and z on nothing. Each sentence ends in a word of its own."""
    draw, train = random.Random(0), []
    for number in range(1200):
        dialect, (first, drink) = draw.choice(["east", "west"]), draw.choice([("red", "wine"), ("hot", "tea")])
        standard = f"{first} {drink} {dialect} {draw.choice(['a', 'b', 'c'])} W{number}"
        train.append(sentence(f"{first} x y z w{number}", standard, dialect))
    lexicon = Lexicon.learn(count_rows(train), LABELS, True, train)
    return train, lexicon, Shortcut.learn(train, lexicon, 1)


def test_it_settles_what_context_decides_and_doubts_the_rest(learned):
    _, lexicon, shortcut = learned
    found = Found(Candidates([sentence("hot x y z new"), sentence("red x y", dialect="west")], lexicon), shortcut, 0.55)
    assert found.doubtful.tolist() == [False, False, False, True, True, False, False, False]
    assert found.best[:3] + found.best[5:] == ["hot", "tea", "east", "red", "wine", "west"]
    assert {one.text for one in found.hypotheses(3)} == {"a", "b", "c"}


@given(st.lists(st.lists(st.sampled_from(["red", "hot", "x", "y", "z", "w1", "new"]), max_size=5), min_size=1))
def test_a_sentence_is_judged_alone(learned, lines):
    _, lexicon, shortcut = learned
    sentences = [sentence(" ".join(line)) for line in lines]
    together = shortcut.probabilities(Candidates(sentences, lexicon))
    assert np.array_equal(
        together, np.vstack([shortcut.probabilities(Candidates([one], lexicon)) for one in sentences])
    )
    assert together.sum(1) == pytest.approx(1, abs=1e-5)


@given(st.lists(st.lists(st.booleans(), max_size=6), min_size=1))
def test_excerpts_hold_the_wanted_chunks_in_order(learned, flags):
    lines = [" ".join(f"w{number}.{at}" for at in range(len(own))) for number, own in enumerate(flags)]
    candidates = Candidates([sentence(line, line) for line in lines], learned[1])
    wanted = np.array([flag for own in flags for flag in own], bool)
    cut = excerpts(candidates, wanted, with_targets=True)
    pairs = [pair for one in cut for pair in zip(one.chunks, one.targets, strict=True) if pair[1]]
    assert pairs == [(chunk, chunk) for chunk, flag in zip(candidates.chunks, wanted, strict=True) if flag]
    assert all(len({target.split(".")[0] for target in one.targets if target}) == 1 for one in cut)


def test_practice_keeps_every_rare_word_in_its_own_fold(learned):
    train, lexicon, _ = learned
    folds = [(target, fold_of(one)) for one in worth_practising(train, lexicon, 1) for target in one.targets]
    assert {(one.targets[-1], fold_of(one)) for one in train} <= set(folds)
    assert sum(target == "hot" for target, _ in folds) < 0.1 * len(train)


@given(st.lists(st.text(max_size=6), max_size=20))
def test_fingerprints_are_equal_where_the_words_are(words):
    prints = Fingerprints.of(words)
    for part, cut in ((prints.whole, slice(None)), (prints.first, slice(1)), (prints.ending, slice(-2, None))):
        assert (part[:, None] == part).tolist() == [[one[cut] == other[cut] for other in words] for one in words]


def test_a_word_in_kanji_is_not_taken_for_the_dialect_word_that_sounds_like_it():
    train = [sentence(f"はい w{number}", f"ええ W{number}") for number in range(100)]
    lexicon = Lexicon.learn(count_rows(train), LABELS, True, train)
    found = Found(Candidates([sentence("はい ハイ")], lexicon), Shortcut.learn(train, lexicon, 1), 0.9)
    assert found.doubtful.tolist() == [False, True]
