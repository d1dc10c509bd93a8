"""A class bigram model of standard Japanese, made from UniDic's grammar and wordfreq's frequencies.

UniDic's costs rank the analyses of a text that is already spelt, so they cannot compare two spellings: ホントウ is
cheaper there than 本当. Frequencies can. Here each spelling's frequency is shared among its UniDic entries, and the
connection costs are rescaled to agree with the totals, which gives

    P(word | previous word) = probability[word] * affinity[previous word's class, word's class]
"""

import re
from typing import NamedTuple

import numpy as np
import wordfreq
from numpy.typing import NDArray

from dialectmt.ragged import Floats
from dialectmt.text.dictionary import COMMA, EDGE, NOUN, UNKNOWN
from dialectmt.text.indexing import unidic
from dialectmt.text.indexing.inflection import Joint, joint_before, joints_after
from dialectmt.text.indexing.unidic import UnidicWord

_JAPANESE_WORD = re.compile("[ぁ-ゖァ-ヺー々一-鿿]+")
_UNLISTED_FREQUENCY = 3e-9  # wordfreq's list ends at 1e-8
_UNLISTED_FORM_SHARE = 1e-3
_PUNCTUATION_SHARE = 0.05
_UNKNOWN_WORD_SHARE = 2e-3
# A tagger's costs are overconfident as probabilities, so they are all tempered.
_SHARPNESS = 0.6
_FIT_SHARPNESS = 0.8
_LEAST_ENTRY_SHARE = 0.005
_CONNECTION_FLOOR = 0.05
_UNGRAMMATICAL = 1e-3
# In the order of the dictionary's EDGE, COMMA, NOUN, NUMERAL, SUFFIX and UNKNOWN.
_FIXED_CLASSES = [
    unidic.FULL_STOP_CLASS,
    unidic.COMMA_CLASS,
    unidic.NOUN_CLASS,
    unidic.NUMERAL_CLASS,
    unidic.SUFFIX_CLASS,
    unidic.NOUN_CLASS,
]


class WordModel(NamedTuple):
    words: list[UnidicWord]
    classes: NDArray[np.int64]  # [word]
    probabilities: NDArray[np.float64]  # [word]
    class_shares: Floats  # [class]
    affinity: Floats  # [previous class, next class]


def estimate() -> WordModel:
    words, frequencies = _words_in_use()
    numbers = {original: number for number, original in enumerate(_FIXED_CLASSES[:UNKNOWN])}
    originals = _FIXED_CLASSES + sorted({word.word_class for word in words} - numbers.keys())
    numbers |= {original: number for number, original in enumerate(originals) if number > UNKNOWN}
    classes = np.array([numbers[word.word_class] for word in words])

    # What may follow a full stop is what may start a sentence, UniDic's class 0.
    nats = unidic.read_connection_costs()[np.ix_([0, *originals[1:]], originals)] / np.float32(unidic.COST_PER_NAT)
    grammar = _grammar(words, classes, len(originals))
    weights = np.exp(-_SHARPNESS * nats) * grammar
    spellings: dict[str, int] = {}
    spelling = np.array([spellings.setdefault(word.surface, len(spellings)) for word in words])
    word_weights = np.exp(-_SHARPNESS / unidic.COST_PER_NAT * np.array([word.cost for word in words]))

    # An entry's share depends on how well its class fits the usual neighbours, which depend on the shares.
    fit = np.ones(len(originals))
    for _ in range(3):
        scores = word_weights * fit[classes] ** _FIT_SHARPNESS
        scores = scores / np.bincount(spelling, scores)[spelling] + _LEAST_ENTRY_SHARE
        probabilities = frequencies * scores / np.bincount(spelling, scores)[spelling]
        shares = np.bincount(classes, probabilities, len(originals)).astype(np.float32) + np.float32(1e-12)
        shares[[EDGE, COMMA]] = _PUNCTUATION_SHARE
        shares /= shares.sum()
        before, after = _balance(weights, shares)
        fit = (before @ weights) * (weights @ after) / (before @ weights @ after)

    affinity = weights * (before / shares)[:, None] * (after / shares) + _CONNECTION_FLOOR * grammar
    affinity[:, UNKNOWN] = affinity[:, NOUN] * _UNKNOWN_WORD_SHARE + _UNKNOWN_WORD_SHARE / 10
    affinity[UNKNOWN] = affinity[NOUN]
    affinity[UNKNOWN, UNKNOWN] = 1
    return WordModel(words, classes, probabilities, shares, affinity)


def _words_in_use() -> tuple[list[UnidicWord], NDArray[np.float64]]:
    """Entries with their spelling's frequency. Classical forms and names that nobody writes are left out."""
    listed = wordfreq.get_frequency_dict("ja")
    words, frequencies = [], []
    for word in unidic.read_words():
        frequency = listed.get(word.surface, 0.0)
        classical = word.conjugation.startswith("文語") and word.part_of_speech != "助動詞"
        if classical or word.part_of_speech in ("記号", "補助記号"):
            continue
        if not frequency and word.conjugation != "*":
            frequency = listed.get(word.base, 0.0) * _UNLISTED_FORM_SHARE
            if word.form == "意志推量形" and word.surface.endswith("う"):  # wordfreq counts 行こう as 行こ and う
                frequency = min(listed.get(word.surface[:-1], frequency), listed.get(word.base, 0.0))
        elif not frequency and word.subtype != "固有名詞":
            frequency = _UNLISTED_FREQUENCY
        if frequency and word.katakana and _JAPANESE_WORD.fullmatch(word.surface):
            words.append(word)
            frequencies.append(frequency)
    return words, np.array(frequencies)


def _grammar(words: list[UnidicWord], classes: NDArray[np.int64], class_count: int) -> Floats:
    """[previous class, next class]: 1 where the inflections agree, and next to nothing elsewhere."""
    offers, needs = np.zeros((2, class_count, len(Joint)), np.float32)
    offers[: UNKNOWN + 1, Joint.FREE] = needs[: UNKNOWN + 1, Joint.FREE] = 1
    for word, word_class in zip(words, classes.tolist(), strict=True):
        needs[word_class, joint_before(word)] = 1
        for joint in joints_after(word):
            offers[word_class, joint] = 1
    return np.where(offers @ needs.T, np.float32(1), np.float32(_UNGRAMMATICAL))


def _balance(weights: Floats, shares: Floats) -> tuple[Floats, Floats]:
    """Sinkhorn's factors for the rows and the columns of `weights` that make both sum to `shares`."""
    after = shares
    for _ in range(10):
        before = shares / (weights @ after)
        after = shares / (before @ weights)
    return before, after
