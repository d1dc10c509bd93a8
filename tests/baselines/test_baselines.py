import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialectmt.baselines.lookup import Lookup
from dialectmt.baselines.smt.alignment import NOTHING, align
from dialectmt.baselines.smt.decoder import Decoder, estimate, learn_language
from dialectmt.baselines.smt.language_model import LanguageModel
from dialectmt.baselines.smt.phrases import END, START, USUAL, count_pairs, extract
from dialectmt.baselines.smt.search import LANGUAGE_WEIGHT
from dialectmt.baselines.smt.system import PhraseBased
from dialectmt.baselines.smt.tuning import tune
from dialectmt.nmt.sentences import Sentence

words = st.text("abcか", max_size=9)


def sentence(text, standard="", dialect="d"):
    return Sentence(dialect, "standard", text.split(), " " * len(text.split()), standard.split())


def paths_of(pairs):
    links, sizes = align(pairs)
    characters = [tuple("" if code == NOTHING else chr(code) for code in link) for link in links.tolist()]
    return {pair: characters[end - size : end] for pair, size, end in zip(pairs, sizes, sizes.cumsum(), strict=True)}


def learn(pairs):
    rows = [("d", "standard", *pair, count) for pair, count in pairs.items()]
    return *extract(count_pairs(rows)), learn_language(rows)


def test_lookup_asks_the_dialect_then_any_dialect_then_copies():
    lookup = Lookup([sentence("a a b", "x x z", "east"), sentence("a", "y", "west")])
    assert lookup.translate(sentence("a b c", dialect="west")) == ["y", "z", "c"]
    assert lookup.translate(sentence("a", dialect="north")) == ["x"]


@given(st.lists(st.tuples(words.filter(bool), words), max_size=6))
def test_an_alignment_spells_both_sides(pairs):
    for pair, path in paths_of(pairs).items():
        assert tuple(map("".join, zip(*path, strict=True))) == pair
        assert all(len(source + target) > 0 and max(len(source), len(target)) == 1 for source, target in path)


def test_alignment_learns_which_sounds_correspond():
    taught = [(f"g{vowel}", f"k{vowel}") for vowel in "aiueo"]
    paths = paths_of([*taught, ("ga", "kxa"), ("gi", "xki")])
    assert ("g", "k") in paths["ga", "kxa"]
    assert ("g", "k") in paths["gi", "xki"]


@given(st.lists(words, min_size=1, max_size=6), words)
def test_the_language_model_is_a_distribution_after_any_history(texts, history):
    model = LanguageModel.learn([""] * len(texts), texts, range(1, len(texts) + 1))
    following = [*{*"".join(texts)}, "?"]  # the last stands for every unseen character
    probabilities = np.exp(model.log_probabilities([history] * len(following), following))
    assert probabilities.sum() == pytest.approx(1, abs=1e-4)


@settings(max_examples=30)
@given(
    st.dictionaries(st.tuples(words.filter(bool), words), st.integers(1, 3), max_size=8), st.lists(words, min_size=1)
)
def test_a_chunk_is_translated_as_if_alone_and_scored_as_its_parts_say(pairs, chunks):
    table, features, model = learn(pairs)
    decoder = Decoder(table, model, features @ USUAL, estimate(table, model))
    assert [list(scores.items()) for scores in decoder.scores(chunks)] == [
        list(next(decoder.scores([chunk])).items()) for chunk in chunks
    ]
    (_, texts, scores, language, phrases), *_ = decoder.decode(chunks[:1])
    assert len(set(texts)) == len(texts)
    edged = [START + text + END for text in texts]
    assert language == pytest.approx(model.log_probabilities([""] * len(texts), edged), abs=1e-3)
    gains = np.add.reduceat(features[phrases.values] @ USUAL, phrases.starts)
    assert scores == pytest.approx(gains + LANGUAGE_WEIGHT * language)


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
    parts = learn({("ab", "x"): 5, ("ab", "xyyz"): 4})
    for wanted in ("x", "xyyz"):
        best, *others = next(tune(*parts, {("ab", wanted): 50}).scores(["ab"]))
        assert best == wanted
        assert others
