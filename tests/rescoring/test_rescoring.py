import math
import random

import numpy as np
import pytest

from dialectmt.nmt.lookup.candidates import Candidates
from dialectmt.nmt.lookup.found import Found
from dialectmt.nmt.lookup.lexicon import Lexicon, count_rows
from dialectmt.nmt.sentences import Hypothesis, Sentence
from dialectmt.rescoring.choices import Knowledge
from dialectmt.rescoring.rescorer import Rescorer
from dialectmt.rescoring.second_opinion import SecondOpinion, is_sparse, learn_phrases
from dialectmt.rescoring.usage import Usage, count_usage


def sentence(text, standard):
    return Sentence("d", "standard", text.split(), " " * len(text.split()), standard.split())


def rescorer_for(train, phrases=False):
    opinion = SecondOpinion(lambda: learn_phrases(count_rows(train))) if phrases else None
    return Rescorer(Knowledge(Usage(count_usage(one.targets for one in train)), (), None, opinion))


def searched(sentences, train, search):
    """The arguments of `fit` and `rescore`, if the network answers each chunk with `search(chunk)`."""
    found = Found(Candidates(sentences, Lexicon.learn(count_rows(train), ["d", "standard"], True)), None)
    for number, chunk in enumerate(found.candidates.chunks):
        found.record(number, search(chunk))
    return found, np.arange(len(found.best)), np.zeros(len(sentences))


def options(**probabilities):
    return [Hypothesis(text, math.log(probability)) for text, probability in probabilities.items()]


def test_the_word_before_decides_where_the_network_cannot():
    train = [sentence("red x", "red wine"), sentence("hot x", "hot tea")] * 30
    rescorer = rescorer_for(train)

    def search(chunk):
        return options(wine=0.5, tea=0.4) if chunk == "x" else options(**{chunk: 1})

    rescorer.fit(*searched(train, train, search))
    found, *rest = searched(train, train, search)
    rescorer.rescore(found, *rest)
    assert found.best[:4] == ["red", "wine", "hot", "tea"]
    assert sum(math.exp(option.log_probability) for option in found.hypotheses(3)) == pytest.approx(0.9)


def test_phrases_supply_what_the_network_missed():
    draw = random.Random(0)
    words = list(dict.fromkeys("".join(draw.choices("kaitomu", k=6)) for _ in range(300)))
    pairs = [sentence(word.replace("k", "g"), word) for word in words]
    train, dev, test = pairs[:200], pairs[200:260], pairs[260:]
    rescorer = rescorer_for(train, phrases=True)
    rescorer.fit(*searched(dev, train, lambda _: options(mumu=0.2, toto=0.1)))
    found, *rest = searched(test, train, lambda _: options(mumu=0.2, toto=0.1))
    rescorer.rescore(found, *rest)
    assert sum(text == one.targets[0] for text, one in zip(found.best, test, strict=True)) > 0.9 * len(test)
    assert is_sparse(count_rows(train))
    assert not is_sparse(count_rows(train * 2))
