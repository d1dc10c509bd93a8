"""Chooses among a known chunk's translations by the words around it, at a fraction of the network's cost.

It is a log-linear model over hashed features. For common words it is as good as the network, and it knows when it
is in doubt.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dialectmt.nmt.candidates import LISTED, SENTENCES_AT_ONCE, Candidates
from dialectmt.nmt.fingerprints import MIXER, Hashes, mixed
from dialectmt.nmt.lexicon import Lexicon
from dialectmt.nmt.sentences import Sentence
from dialectmt.ragged import Floats, Ints

EPOCHS, RATE, DAMPING = 2, 0.08, 0.1  # of Adagrad
RIVAL = 0.1  # how likely a neighbour's second translation must be to count
_SALTS = np.arange(1, 65, dtype=np.uint64) * MIXER  # set the features apart


class _Options(NamedTuple):
    """One column for each translation of each known chunk, and one for its unlisted ones."""

    chunks: Ints
    ranks: Ints
    priors: Floats
    features: Ints  # [features, options]: places in the weights


class Shortcut:
    def __init__(self, weights: Floats) -> None:
        self.weights = weights  # a power of two of them

    @classmethod
    def learn(cls, sentences: Sequence[Sentence], lexicon: Lexicon, seed: int) -> "Shortcut":
        chunks = sum(len(sentence.chunks) for sentence in sentences)
        model = cls(np.zeros(2 ** min(chunks.bit_length() + 4, 22), np.float32))
        squares, batch = np.full_like(model.weights, DAMPING), min(max(chunks // 200, 32), 1024)
        random = np.random.default_rng(seed)
        for _ in range(EPOCHS):
            for part in np.array_split(random.permutation(len(sentences)), len(sentences) // SENTENCES_AT_ONCE + 1):
                model._practise(Candidates([sentences[at] for at in part], lexicon, held_out=True), squares, batch)
        return cls(model.weights.astype(np.float16))

    def probabilities(self, candidates: Candidates) -> Floats:
        """[chunks, LISTED + 1]: of each listed translation and, last, of any other."""
        options = self._options(candidates)
        probabilities = np.zeros((len(candidates.chunks), LISTED + 1), np.float32)
        probabilities[:, -1] = 1
        probabilities[options.chunks, options.ranks] = self._beliefs(options)
        return probabilities

    def _beliefs(self, options: _Options) -> Floats:
        odds = options.priors * np.exp(self.weights.take(options.features).sum(0, np.float32))
        owners = options.chunks - options.chunks[:1]
        return odds / np.bincount(owners, odds)[owners]

    def _practise(self, candidates: Candidates, squares: Floats, batch: int) -> None:
        targets = [target for sentence in candidates.sentences for target in sentence.targets]
        right = candidates.lexicon.entries_for(candidates.places, [target or "" for target in targets])
        is_right = (candidates.entries == right[:, None]) & (candidates.entries >= 0)
        options = self._options(candidates)
        wanted = np.column_stack([is_right, ~is_right.any(1)])[options.chunks, options.ranks]
        counts = np.array([target is not None for target in targets])[options.chunks]
        gradient = np.zeros_like(self.weights)
        cuts = np.searchsorted(options.chunks, range(0, len(targets) + batch, batch))
        for part in map(slice, cuts, cuts[1:]):
            some = _Options._make(array[..., part] for array in options)
            errors, touched = (self._beliefs(some) - wanted[part]) * counts[part], some.features.ravel()
            np.add.at(gradient, touched, np.tile(errors.astype(np.float32), len(some.features)))
            steps, gradient[touched] = gradient[touched], 0
            squares[touched] = seen = squares[touched] + steps**2
            self.weights[touched] -= RATE * steps / np.sqrt(seen)

    def _options(self, candidates: Candidates) -> _Options:
        priors = candidates.priors()
        chunks, ranks = np.nonzero((priors > 0) & (candidates.total > 0)[:, None])
        shift = np.uint64(65 - len(self.weights).bit_length())
        features = _features(candidates, priors, chunks, ranks)
        features *= MIXER
        features >>= shift
        return _Options(chunks, ranks, priors[chunks, ranks], features.view(np.int64))


def _features(candidates: Candidates, priors: Floats, chunks: Ints, ranks: Ints) -> Hashes:
    """[features, options]. Each pairs something about the option with something about the chunk's surroundings."""
    source, targets, dialect = candidates.prints, candidates.lexicon.target_prints, candidates.dialects
    # A neighbour is known by its likeliest translations, or else by its ending.
    rows, others = np.arange(len(priors)), priors[:, :-1].copy()
    likeliest = candidates.entries[rows, first := others.argmax(1)]
    others[rows, first] = 0
    rival = targets.whole[candidates.entries[rows, second := others.argmax(1)]] * (others[rows, second] > RIVAL)
    guess = np.where(likeliest >= 0, targets.whole[likeliest], source.ending)
    guess_ending = np.where(likeliest >= 0, targets.ending[likeliest], source.ending)
    places = rows - candidates.starts[candidates.sentence_of]
    remaining = candidates.sizes[candidates.sentence_of] - places

    def at(offset: int, values: Hashes) -> Hashes:
        return values.take(rows + offset, mode="clip") * ((places >= -offset) & (remaining > offset))

    before, after, next_letter = at(-1, guess), at(1, guess), at(1, source.first)
    of_word = [
        *(before, after, at(-2, guess), at(2, guess), at(-1, guess_ending), at(1, guess_ending)),
        *(mixed(before, after), mixed(at(-2, guess), before), mixed(after, at(2, guess))),
        *(at(-1, source.whole), at(1, source.whole), at(-1, rival), at(1, rival), next_letter, dialect),
    ]
    of_entry = [np.zeros_like(dialect), dialect, before, after]
    of_ending = [before, after, mixed(source.last, next_letter), mixed(source.ending, dialect)]

    listed = ranks < LISTED
    entries, is_other = candidates.entries[chunks, ranks * listed], ~listed
    word = np.where(listed, targets.whole[entries], ~source.whole[chunks])
    count, own = (
        _magnitude(counts[chunks, ranks * listed] * listed) for counts in (candidates.anywhere, candidates.own)
    )
    total, kinds = _magnitude(candidates.total), np.bincount(chunks, minlength=len(priors))
    groups: list[tuple[Hashes, Sequence[Ints]]] = [
        (word, of_word),
        (mixed(word, source.whole[chunks]), of_entry),
        (mixed(targets.ending[entries] * listed, is_other), of_ending),
        (mixed(count, kinds[chunks] * is_other), [total]),
        (mixed(own, is_other), [_magnitude(candidates.own_total)]),
        (mixed(word == source.whole[chunks], is_other), [mixed(source.lengths.clip(max=10), total.clip(max=4))]),
    ]
    surroundings = np.stack([one.astype(np.uint64, copy=False) for _, paired in groups for one in paired])
    surroundings += _SALTS[: len(surroundings), None]
    surroundings *= MIXER
    surroundings ^= surroundings >> np.uint64(29)
    features, row = surroundings.take(chunks, axis=1), 0
    for option, paired in groups:
        features[row : row + len(paired)] += mixed(option, candidates.into_standard[chunks])
        row += len(paired)
    return features


def _magnitude(counts: Floats) -> Ints:
    return np.frexp(counts)[1]
