import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.baselines.lookup import Lookup
from dialectmt.baselines.smt.alignment import align
from dialectmt.baselines.smt.decoder import Decoder
from dialectmt.baselines.smt.language_model import END, START, StepwiseModel
from dialectmt.baselines.smt.phrases import PhraseTable
from dialectmt.baselines.smt.system import PhraseBased
from dialectmt.baselines.smt.tuning import USUAL, tune
from dialectmt.nmt.sentences import Sentence

words = st.text("abcか", max_size=9)


def sentence(text, standard="", dialect="d"):
    return Sentence(dialect, "standard", text.split(), " " * len(text.split()), standard.split())


def test_lookup_asks_the_dialect_then_any_dialect_then_copies():
    lookup = Lookup([sentence("a a b", "x x z", "east"), sentence("a", "y", "west")])
    assert lookup.translate(sentence("a b c", dialect="west")) == ["y", "z", "c"]
    assert lookup.translate(sentence("a", dialect="north")) == ["x"]


@given(st.lists(st.tuples(words.filter(bool), words), max_size=6))
def test_an_alignment_spells_both_sides(pairs):
    for pair, path in align(pairs).items():
        assert tuple(map("".join, zip(*path, strict=True))) == pair
        assert all(len(source + target) > 0 and max(len(source), len(target)) == 1 for source, target in path)


def test_alignment_learns_which_sounds_correspond():
    taught = [(f"g{vowel}", f"k{vowel}") for vowel in "aiueo"]
    paths = align([*taught, ("ga", "kxa"), ("gi", "xki")])
    assert ("g", "k") in paths["ga", "kxa"]
    assert ("g", "k") in paths["gi", "xki"]


@given(st.lists(words, min_size=1, max_size=6), words)
def test_the_language_model_is_a_distribution_after_any_history(texts, history):
    model = StepwiseModel(Counter(texts))
    state = model.read("", START + history)[1]
    following = {*"".join(texts), END, "?"}  # the last stands for every unseen character
    assert sum(math.exp(model.read(state, character)[0]) for character in following) == pytest.approx(1)


def test_smt_translates_unseen_words_by_sound_rules_where_lookup_cannot(toy):
    rows = [sentence(row["text"], row["standard"]) for row in toy.rows(260, shifts={"d": str.maketrans("ks", "gz")})]
    train, dev, test = rows[:200], rows[200:220], rows[220:]
    systems = PhraseBased(train, dev), Lookup(train)
    smt, lookup = (sum(system.translate(one) == one.targets for one in test) for system in systems)
    assert smt == len(test) > 2 * lookup


def test_smt_uses_the_edges_of_a_chunk_and_copies_what_it_never_saw():
    stems = ["kala", "mana", "tama", "sana", "lama", "nata"]
    smt = PhraseBased([sentence(f"{stem}m m{stem}", f"{stem}n m{stem}") for stem in stems], [])
    assert smt.translate(sentence("masam 字9")) == ["masan", "字9"]


def test_tuning_follows_dev():
    train = {("ab", "x"): 5, ("ab", "xyyz"): 4}
    table, model = PhraseTable(**PhraseTable.count(train)), StepwiseModel({"x": 5, "xyyz": 4})
    for wanted in ("x", "xyyz"):
        decoder = tune(lambda weights: Decoder(table, model, weights), {("ab", wanted): 50})
        assert decoder.decode("ab")[0].text == wanted
    texts = [candidate.text for candidate in Decoder(table, model, USUAL).decode("ab")]
    assert len(set(texts)) == len(texts) > 1
