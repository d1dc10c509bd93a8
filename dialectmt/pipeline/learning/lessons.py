"""Which sentences the network practises on, and which judge and tune it."""

import random
from collections import defaultdict
from collections.abc import Sequence
from itertools import cycle

from dialectmt.corpus.names import STANDARD
from dialectmt.corpus.prepare import AlignedPair
from dialectmt.errors import UserError
from dialectmt.nmt.lookup.lexicon import count_rows
from dialectmt.nmt.sentences import Sentence
from dialectmt.pipeline.learning.examples import Examples, learn_alphabets
from dialectmt.pipeline.learning.job import TrainOptions
from dialectmt.pipeline.learning.material import Material

# With `init`: how often the new pairs are seen, and how many old chunks go with each new one.
NEW_REPEATS, OLD_PER_NEW, LEAST_OLD = 8, 1.5, 12_000
ORDINARY_WEIGHT, EVERYDAY_REPEATS = 10, 2
VALIDATION_CHUNKS, TUNING_CHUNKS = 2000, 15_000


class Lessons:
    def __init__(self, material: Material, options: TrainOptions) -> None:
        self._material, self._options = material, options
        self._train, self._dev = material.prepared.split("train"), material.prepared.split("dev")
        styles = material.prepared.settings.styles
        self.alphabets = learn_alphabets(self._train, styles)
        self._examples = Examples(styles, self.alphabets, options.model.unit)
        self.pairs = self._sentences(self._train + material.glossary)
        if not self.pairs:
            raise UserError(f"{options.corpus}: its training pairs hold no letters to translate.")
        # All that is counted. The network does not practise on the standard text.
        self.known = self.pairs + [
            self._examples.unchanged(line, STANDARD) for line in material.standard + material.everyday
        ]
        self.rows = count_rows(self.known)
        self._held_out = self._sentences(self._dev)

    def practice(self) -> list[Sentence]:
        settings = self._options.model
        sentences = oversampled(self.pairs) if settings.oversample else self.pairs
        sentences = sentences + self._standard_copies(self._train, settings.standard_copies)
        ordinary = [label for label in self.alphabets if label != STANDARD and self._examples.styles[label].is_ordinary]
        sentences += map(self._examples.unchanged, self._material.everyday * EVERYDAY_REPEATS, cycle(ordinary))
        if self._options.init:
            return _rehearsed(
                self._new("train") + self._sentences(self._material.glossary), sentences, self._options.seed
            )
        return sentences

    def validation(self) -> list[Sentence]:
        # A corpus too small to spare a dev row is judged on what it has.
        sentences = thinned(self._held_out or self.pairs, VALIDATION_CHUNKS)
        return sentences + thinned(self._new("dev"), VALIDATION_CHUNKS) if self._options.init else sentences

    def tuning(self) -> list[Sentence]:
        dev = [aligned for aligned in self._dev if aligned.pair.dialect in self.alphabets]
        copies = self._standard_copies(dev, min(2 * self._options.model.standard_copies, 1))
        # Only the chunks that the shortcut leaves cost time and teach anything.
        return thinned(self._held_out + copies, TUNING_CHUNKS * (6 if self._options.model.has_shortcut else 1))

    def _sentences(self, pairs: Sequence[AlignedPair]) -> list[Sentence]:
        return self._examples.of(pairs, self._options.direction)

    def _new(self, split: str) -> list[Sentence]:
        return self._sentences([aligned for aligned in self._material.new if aligned.pair.split == split])

    def _standard_copies(self, pairs: Sequence[AlignedPair], share: float) -> list[Sentence]:
        """Standard sentences under a dialect's label, which teach the network to leave alone what needs no change."""
        if self._options.direction == "to_dialect" or not pairs:
            return []
        draw, examples = random.Random(self._options.seed), self._examples
        # Only a dialect in ordinary spelling can be mistaken for the standard, so those dialects get the most.
        dialects = [aligned.pair.dialect for aligned in pairs]
        weights = [1 if examples.styles[dialect].phonetic else ORDINARY_WEIGHT for dialect in dialects]
        chosen = draw.sample(pairs, round(share * len(pairs)))
        labelled = zip(chosen, draw.choices(dialects, weights, k=len(chosen)), strict=True)
        copies = (
            examples.unchanged(one.standard, label)._replace(written=one.pair.standard) for one, label in labelled
        )
        return [sentence for sentence in copies if sentence.chunks]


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


def _rehearsed(new: Sequence[Sentence], old: Sequence[Sentence], seed: int) -> list[Sentence]:
    """One epoch that teaches new sentences among enough old ones that nothing is forgotten."""
    wanted = max(int(OLD_PER_NEW * NEW_REPEATS * size(new)), LEAST_OLD)
    shuffled = random.Random(seed).sample(old, len(old))
    return [*new] * NEW_REPEATS + _take(shuffled, min(wanted, NEW_REPEATS * size(old)))


def _take(sentences: Sequence[Sentence], chunks: int) -> list[Sentence]:
    taken, supply = [], cycle(sentences)
    while chunks > 0:
        taken.append(next(supply))
        chunks -= len(taken[-1].chunks)
    return taken
