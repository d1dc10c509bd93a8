import itertools
import math

import numpy as np
import pytest

from dialectmt.nmt.decoding.search import beam_search
from dialectmt.nmt.encoding.vocabulary import END, PAD, START, UNKNOWN

SIZE = 6
WRITTEN = [UNKNOWN, 4, 5]


def scripted(chunk, prefix):
    logits = np.random.default_rng([chunk, len(prefix), *prefix]).normal(size=SIZE) * 2
    return logits - np.logaddexp.reduce(logits)


class Script:
    def __init__(self, count):
        self.prefixes = [()] * count

    def __call__(self, owners, parents, tokens):
        self.prefixes = [(*self.prefixes[parent], token) for parent, token in zip(parents, tokens, strict=True)]
        return np.array([scripted(owner, prefix[1:]) for owner, prefix in zip(owners, self.prefixes, strict=True)])


def total(chunk, tokens):
    return sum(scripted(chunk, tokens[:place])[token] for place, token in enumerate([*tokens, END]))


def test_a_wide_beam_equals_brute_force():
    limits = np.array([0, 1, 2, 3, 4, 4, 3])
    for chunk, found in enumerate(beam_search(Script(len(limits)), limits, 200, math.inf)):
        every = [tokens for n in range(limits[chunk] + 1) for tokens in itertools.product(WRITTEN, repeat=n)]
        every.sort(key=lambda tokens: -total(chunk, tokens))
        assert [tuple(tokens) for tokens, _ in found] == every
        assert [score for _, score in found] == pytest.approx([total(chunk, tokens) for tokens in every])


def test_a_beam_of_one_is_greedy():
    for chunk, [(tokens, _)] in enumerate(beam_search(Script(20), np.full(20, 50), 1, math.inf)):
        for place, token in enumerate([*tokens, END]):
            scores = scripted(chunk, tokens[:place])
            scores[[PAD, START]] = -math.inf
            assert token == scores.argmax()


@pytest.mark.parametrize("margin", [0.5, 3, math.inf])
def test_a_chunk_is_searched_the_same_alone_and_among_others(margin):
    together = beam_search(Script(8), np.full(8, 6), 3, margin)
    assert beam_search(Script(1), np.full(1, 6), 3, margin) == together[:1]
    assert all(1 <= len(found) <= 3 for found in together)
