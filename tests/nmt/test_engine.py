import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from dialectmt import preset
from dialectmt.nmt.encoding.batches import Batch
from dialectmt.nmt.encoding.vocabulary import Vocabulary
from dialectmt.nmt.engine import engine_on
from dialectmt.nmt.lookup.lexicon import Lexicon, count_rows
from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.torch_engine import TorchEngine

SMALL = {"hidden_size": 16, "embedding_size": 8, "beam": 3, "beam_margin": 5}
VARIANTS = [
    preset(**SMALL),
    preset(**SMALL, label_order="none", members=2),
    preset(**SMALL, label_order="c", lexicon=False),
    preset("paper", **SMALL),
    preset("paper_small", **SMALL),
]


def sentences_of(rows):
    pairs = [(row["dialect"], row["text"].split(), row["standard"].split()) for row in rows]
    return [Sentence(dialect, "standard", text, " " * len(text), standard) for dialect, text, standard in pairs]


def untrained(settings, sentences):
    vocabulary = Vocabulary.learn(sentences, settings)
    lexicon = Lexicon.learn(count_rows(sentences), vocabulary.labels, settings.has_labels, sentences)
    return TorchEngine(settings, vocabulary, lexicon)


def loaded(engine):
    return engine_on("cpu", engine.settings, engine.vocabulary, engine.lexicon, None, engine.weights())


def texts_of(found):
    return {chunk: [one.text for one in hypotheses] for chunk, hypotheses in found.searched.items()}


@pytest.mark.parametrize("settings", VARIANTS[:3])
def test_numpy_computes_what_pytorch_does(toy, settings):
    sentences = sentences_of(toy.rows(12))
    engine = untrained(settings, sentences)
    assert loaded(engine).ops.xp is np
    assert loaded(engine).score(sentences) == pytest.approx(engine.score(sentences), abs=1e-4)
    assert texts_of(loaded(engine).translate(sentences)) == texts_of(engine.translate(sentences))


def test_translation_goes_on_in_smaller_batches_when_memory_runs_out(toy, monkeypatch):
    sentences = sentences_of(toy.rows(12))
    engine = untrained(VARIANTS[0], sentences)
    expected, encode = texts_of(engine.translate(sentences)), engine.members[0].encode

    def cramped(text):
        if len(text.lengths) > 2:
            raise torch.OutOfMemoryError
        return encode(text)

    monkeypatch.setattr(engine.members[0], "encode", cramped)
    assert texts_of(engine.translate(sentences)) == expected


@pytest.mark.parametrize("settings", VARIANTS)
def test_any_batch_size_gives_the_same_hypotheses(toy, settings):
    sentences = sentences_of(toy.rows(12))
    engine = loaded(untrained(settings, sentences))
    alone, together = engine.translate(sentences, batch_size=1), engine.translate(sentences, batch_size=10_000)
    assert texts_of(alone) == texts_of(together)


@pytest.mark.parametrize("settings", VARIANTS)
def test_scoring_agrees_with_decoding(toy, settings):
    sentences = sentences_of(toy.rows(12))
    engine = untrained(settings, sentences)
    for name, weights in engine.module.state_dict().items():
        if name.endswith("generator.bias"):
            weights[1] = -50  # an unknown token is written as nothing, so it could not be scored back
    best = [hypotheses[0] for _, hypotheses in sorted(engine.translate(sentences).searched.items())]
    texts = (hypothesis.text for hypothesis in best)
    answered = [sentence._replace(targets=[next(texts) for _ in sentence.chunks]) for sentence in sentences]
    assert engine.score(answered) == pytest.approx([one.log_probability for one in best], abs=1e-3)


@pytest.mark.parametrize(
    ("order", "into_standard", "into_dialect"),
    [
        ("a", "Dab", "Sab"),
        ("b", "Sab", "Dab"),
        ("c", "DSab", "SDab"),
        ("d", "DabS", "SabD"),
        ("auto", "DabS", "SDab"),
        ("none", "ab", "ab"),
    ],
)
def test_label_tokens_stand_where_the_paper_puts_them(order, into_standard, into_dialect):
    sentences = [Sentence("d", "standard", ["ab"], " ", ["a"]), Sentence("standard", "d", ["ab"], " ", ["b"])]
    engine = untrained(preset("paper", **SMALL, label_order=order), sentences)
    names = ["", "", "", "", *engine.vocabulary.tokens, "D", "S"]
    tokens = Batch(engine.windows(sentences), np.arange(2), np.asarray).text.tokens.T.tolist()
    assert ["".join(names[token] for token in window) for window in tokens] == [into_standard, into_dialect]


def test_a_training_sentence_is_not_shown_its_own_answer():
    sentences = [Sentence("d", "standard", [word], " ", [word.upper()]) for word in ("kata", "kato", "mimi", "mimo")]
    engine = untrained(preset(**SMALL), sentences)

    def hints(held_out):
        tokens, _ = engine.windows(sentences, held_out).hints.of(np.arange(1))
        return [engine.vocabulary.decode(hint, "") for hint in tokens[0].T.tolist()]

    assert hints(held_out=False)[:2] == ["KATA", "KATO"]
    assert "KATA" not in hints(held_out=True)
    assert hints(held_out=True)[0] == "KATO"


@pytest.mark.parametrize("tokens", ["characters", "sentencepiece"])
def test_any_text_survives_the_vocabulary(tokens):
    vocabulary = Vocabulary.learn(
        [Sentence("d", "standard", ["ab ab", "かな？…"], "  ", ["a b", "▁"])], preset(tokens=tokens)
    )

    @given(st.text("ab かな？…é😀▁", min_size=1))
    def check(text):
        assert vocabulary.decode(vocabulary.encode([text]).values.tolist(), text) == text
        assert (vocabulary.encode_source([text]).values // 2).tolist() == vocabulary.encode([text]).values.tolist()

    check()
