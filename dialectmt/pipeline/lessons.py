"""Which sentences the network practises on, and how often."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle

from dialectmt.corpus.prepare import AlignedPair
from dialectmt.nmt.sentences import Sentence
from dialectmt.pipeline.examples import Examples

# With `init`: how often the new pairs are seen, and how many old chunks go with each new one.
NEW_REPEATS, OLD_PER_NEW, LEAST_OLD = 8, 1.5, 12_000
ORDINARY_WEIGHT = 10


def size(sentences: Sequence[Sentence]) -> int:
    return sum(len(sentence.chunks) for sentence in sentences)


def thinned(sentences: Sequence[Sentence], chunks: int) -> list[Sentence]:
    """Evenly spaced sentences with at most about so many chunks."""
    return list(sentences[:: size(sentences) // chunks + 1])


def oversampled(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Each pair of labels gets as many chunks as the largest has, by repeating its sentences."""
    groups = defaultdict(list)
    for sentence in sentences:
        groups[sentence.source_label, sentence.target_label].append(sentence)
    largest = max(map(size, groups.values()))
    return [*sentences, *(sentence for group in groups.values() for sentence in _take(group, largest - size(group)))]


def rehearsed(new: Sequence[Sentence], old: Sequence[Sentence], seed: int) -> list[Sentence]:
    """One epoch that teaches new sentences among enough old ones that nothing is forgotten."""
    wanted = max(int(OLD_PER_NEW * NEW_REPEATS * size(new)), LEAST_OLD)
    shuffled = random.Random(seed).sample(old, len(old))
    return [*new] * NEW_REPEATS + _take(shuffled, min(wanted, NEW_REPEATS * size(old)))


def standard_copies(pairs: Sequence[AlignedPair], examples: Examples, share: float, seed: int) -> list[Sentence]:
    """Standard sentences under a dialect's label, which teach the network to leave alone what needs no change."""
    draw = random.Random(seed)
    # Only a dialect in ordinary spelling can be mistaken for the standard, so those dialects get most of the lessons.
    dialects = [aligned.pair.dialect for aligned in pairs]
    weights = [1 if examples.styles[dialect].phonetic else ORDINARY_WEIGHT for dialect in dialects]
    chosen = draw.sample(pairs, round(share * len(pairs)))
    labels = draw.choices(dialects, weights, k=len(chosen)) if chosen else []
    copies = (
        examples.unchanged(one.standard, label)._replace(written=one.pair.standard)
        for one, label in zip(chosen, labels, strict=True)
    )
    return [sentence for sentence in copies if sentence.chunks]


def _take(sentences: Sequence[Sentence], chunks: int) -> list[Sentence]:
    taken, supply = [], cycle(sentences)
    while chunks > 0:
        taken.append(next(supply))
        chunks -= len(taken[-1].chunks)
    return taken
