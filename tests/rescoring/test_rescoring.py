import math
import random

import numpy as np
import pytest

from dialectmt.nmt.lexicon import Lexicon, count_rows
from dialectmt.nmt.sentences import Hypothesis, Sentence
from dialectmt.rescoring.choices import Knowledge
from dialectmt.rescoring.rescorer import Rescorer
from dialectmt.rescoring.second_opinion import SecondOpinion, is_sparse, learn_phrases
from dialectmt.rescoring.usage import Usage


def sentence(text, standard):
    return Sentence("d", "standard", text.split(), " " * len(text.split()), standard.split())


def rescorer_for(train, phrases=False):
    rows = count_rows(train)
    opinion = SecondOpinion(lambda: learn_phrases(rows)) if phrases else None
    lexicon, usage = Lexicon(rows, ["d", "standard"], True), Usage(**Usage.count(one.targets for one in train))
    return Rescorer(Knowledge(lexicon, usage, (), lambda some: np.zeros(len(some)), None, opinion))


def options(**probabilities):
    return [Hypothesis(text, math.log(probability)) for text, probability in probabilities.items()]


def test_the_word_before_decides_where_the_network_cannot():
    train = [sentence("red x", "red wine"), sentence("hot x", "hot tea")] * 30
    rescorer = rescorer_for(train)

    def found():
        return [[options(**{one.chunks[0]: 1}), options(wine=0.5, tea=0.4)] for one in train]

    rescorer.fit(train, found())
    rescorer.rescore(train, results := found())
    assert [lists[1][0].text for lists in results[:2]] == ["wine", "tea"]
    assert sum(math.exp(option.log_probability) for option in results[1][1]) == pytest.approx(0.9)


def test_phrases_supply_what_the_network_missed():
    draw = random.Random(0)
    words = list(dict.fromkeys("".join(draw.choices("kaitomu", k=6)) for _ in range(300)))
    pairs = [sentence(word.replace("k", "g"), word) for word in words]
    train, dev, test = pairs[:200], pairs[200:260], pairs[260:]
    rescorer = rescorer_for(train, phrases=True)
    rescorer.fit(dev, [[options(mumu=0.2, toto=0.1)] for _ in dev])
    rescorer.rescore(test, found := [[options(mumu=0.2, toto=0.1)] for _ in test])
    assert sum(lists[0][0].text == one.targets[0] for lists, one in zip(found, test, strict=True)) > 0.9 * len(test)
    assert is_sparse(count_rows(train))
    assert not is_sparse(count_rows(train * 2))
