"""Learns naive Bayes, with the weight of its evidence fitted on sentences that it has not seen."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from dialectmt.clustering.bayes import NgramBayes, damping, softmax
from dialectmt.clustering.ngram_matrix import Vocabulary, hashed_ngrams
from dialectmt.clustering.ngrams import LONGEST, length_of
from dialectmt.ragged import Floats, Ints

_SMOOTHING = 0.1
_FOLDS = 8
_ENOUGH_HELD_OUT = 1500
# One weight for each n-gram length and one for the size of a label's text: what a corpus too small to say gets.
_USUAL_WEIGHTS = np.array([0.5] * LONGEST + [0.0])
_WEIGHT_PENALTY, _BIAS_PENALTY = 10.0, 2.0


def fit_bayes(texts: Sequence[str], labels: Ints, prior: Floats, groups: Ints) -> NgramBayes:
    """`groups` numbers the sentences at random; those that translate each other share a number."""
    hashed = hashed_ngrams(texts)
    vocabulary = Vocabulary.of(hashed)
    known, lengths = vocabulary.select(hashed), length_of(vocabulary.keys)
    counts = _count(known, labels, len(prior))
    cues, truth = zip(*_held_out_cues(hashed, known, lengths, counts, labels, groups), strict=True)
    weights, bias = _calibrate(np.concatenate(cues, axis=1), np.concatenate(truth), prior)
    seen, unseen, size = _log_odds(counts)
    seen.data *= np.repeat(weights[lengths - 1], np.diff(seen.indptr))
    return NgramBayes(
        keys=vocabulary.keys,
        ends=seen.indptr.astype(np.int32),
        labels=seen.indices.astype(np.min_scalar_type(len(prior))),
        seen=seen.data.astype(np.float16),
        any_ngram=weights[:LONGEST, None] * unseen + weights[LONGEST] * size,
        bias=bias,
    )


def _count(known: csr_array, labels: Ints, label_count: int) -> csr_array:
    rows = np.arange(len(labels))
    members = csr_array((np.ones(len(rows), np.float32), (labels, rows)), shape=(label_count, len(rows)))
    return (members @ known).T.tocsr()


def _log_odds(counts: csr_array) -> tuple[csr_array, Floats, Floats]:
    """Each label's n-gram rates against the corpus's, Dirichlet-smoothed and split so that the matrix stays sparse."""
    size = counts.sum(axis=0) + 1
    size /= size.mean()
    expected = np.repeat(counts.sum(axis=1), np.diff(counts.indptr)) * (_SMOOTHING / counts.shape[1])
    seen = csr_array((np.log1p(counts.data / expected), counts.indices, counts.indptr), shape=counts.shape)
    return seen, -np.log1p(size / _SMOOTHING), np.log(size)


def _held_out_cues(
    hashed: csr_array, known: csr_array, lengths: Ints, counts: csr_array, labels: Ints, groups: Ints
) -> Iterator[tuple[Floats, Ints]]:
    """Cues by sentences by labels, and the true labels, fold by fold until there are enough."""
    folds, done = max(_FOLDS, len(labels) // (2 * _ENOUGH_HELD_OUT)), 0
    for fold in np.unique(groups % folds):
        held = np.flatnonzero(groups % folds == fold)
        sentences, damped = known[held], damping(np.diff(hashed.indptr)[held])
        rest = counts - _count(sentences, labels[held], counts.shape[1])
        seen, unseen, size = _log_odds(rest)
        lengths_left = np.where(np.diff(rest.indptr) > 0, lengths, 0)
        cues, total = [], 0
        for length in range(1, LONGEST + 1):
            part = sentences.multiply(lengths_left == length).tocsr()
            part.eliminate_zeros()
            number = part.sum(axis=1)[:, None]
            cues.append((part @ seen).toarray() + number * unseen)
            total += number
        # A label with all its sentences in this fold cannot be recognised, which says nothing about the weights.
        learnt = rest.sum(axis=0)[labels[held]] > 0
        yield (np.array([*cues, total * size]) * damped)[:, learnt], labels[held][learnt]
        if (done := done + len(held)) >= _ENOUGH_HELD_OUT:
            return


def _calibrate(cues: Floats, truth: Ints, prior: Floats) -> tuple[Floats, Floats]:
    """The cue weights and label biases under which the true labels are likeliest."""
    importance = (prior * len(truth) / np.bincount(truth, minlength=len(prior)).clip(1))[truth]
    cues = cues - cues.mean(axis=2, keepdims=True)
    usual = np.concatenate([_USUAL_WEIGHTS, np.log(prior)])
    penalty = np.repeat([_WEIGHT_PENALTY, _BIAS_PENALTY], [len(cues), len(prior)])
    right = np.arange(len(truth)), truth

    def loss(values: Floats) -> tuple[float, Floats]:
        errors = softmax(np.tensordot(values[: len(cues)], cues, 1) + values[len(cues) :])
        cost = -importance @ np.log(errors[right] + 1e-300) + penalty @ (values - usual) ** 2 / 2
        errors[right] -= 1
        errors *= importance[:, None]
        return cost, np.concatenate([np.tensordot(cues, errors, 2), errors.sum(axis=0)]) + penalty * (values - usual)

    bounds = [(0, None)] * LONGEST + [(None, None)] * (len(usual) - LONGEST)
    best = minimize(loss, usual, jac=True, method="L-BFGS-B", bounds=bounds, options={"maxiter": 80, "ftol": 1e-6}).x
    return best[: len(cues)], best[len(cues) :]
