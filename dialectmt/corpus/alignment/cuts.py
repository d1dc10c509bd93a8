"""Sums over every way of cutting a sentence's units into one stretch per chunk."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from dialectmt.corpus.alignment.links import Joint, Links
from dialectmt.ragged import Floats, Ints, starts_of

# Log-odds of cutting at each kind of joint.
CUT_SCORES = {Joint.PHRASE: 1.0, Joint.CONTENT_WORD: -1.0, Joint.FUNCTION_WORD: -2.0, Joint.FIXED: -40.0}
EMPTY_SCORE = -3.5
LENGTH_SPREAD = 0.45  # of the log of the ratio between a stretch's length and its chunk's
BATCH_CELLS = 1_000_000


class Cutter:
    """Sentences of similar shape are handled together. Place j lies before unit j; the last place ends the sentence."""

    def __init__(self, links: Links) -> None:
        self._links = links
        self._chunk_lengths = np.array([len(chunk) for chunk in links.chunks])
        self._unit_lengths = np.array([len(unit) for unit in links.units])
        self._cut_scores = np.array([CUT_SCORES[joint] for joint in Joint])[links.joints]
        self._first_chunks, self._first_units = starts_of(links.chunk_counts), starts_of(links.unit_counts)
        self._first_links = starts_of(links.chunk_counts * links.unit_counts)

    def __call__(self, scores: Floats) -> tuple[Floats, Ints]:
        """From each link's log-odds: each link's posterior, and for each chunk the place where its stretch ends."""
        posteriors, ends = np.zeros(len(scores)), np.zeros(len(self._links.chunks), np.int64)
        for tasks in self._batches():
            counts = self._links.unit_counts[tasks, None]
            chunks, units = np.arange(self._links.chunk_counts[tasks[0]]), np.arange(counts.max())
            real = units < counts  # [tasks, units]
            links = (self._first_links[tasks, None] + chunks * counts)[..., None] + (units * real)[:, None]
            # passed[task, i, j]: the probability that chunk i's stretch starts at or before place j.
            passed = self._places(tasks, scores[links], real).cumsum(2)
            mask = np.broadcast_to(real[:, None], links.shape)
            posteriors[links[mask]] = (passed[:, :-1, :-1] - passed[:, 1:, :-1])[mask]
            # Medians keep their order, and are the cuts with the least expected error.
            ends[self._first_chunks[tasks, None] + chunks] = (passed[:, 1:] < 0.5).sum(2)
        return posteriors.clip(0, 1), ends

    def _batches(self) -> Iterator[Ints]:
        shapes = defaultdict(list)
        for task, (chunks, units) in enumerate(zip(self._links.chunk_counts, self._links.unit_counts, strict=True)):
            shapes[chunks, units // 4].append(task)
        for (chunks, quarter), tasks in shapes.items():
            size = max(1, BATCH_CELLS // (chunks * (4 * quarter + 4) ** 2))
            yield from (np.array(tasks[start : start + size]) for start in range(0, len(tasks), size))

    def _places(self, tasks: Ints, scores: Floats, real: NDArray[np.bool_]) -> Floats:
        """[tasks, chunks + 1, places]: where each stretch starts, by the forward-backward algorithm."""
        stretches = np.exp(self._stretch_scores(tasks, scores, real))  # [tasks, chunks, from, to]
        count, chunks, places, _ = stretches.shape
        forward, backward = np.zeros((2, count, chunks + 1, places))
        forward[:, 0, 0] = backward[np.arange(count), chunks, real.sum(1)] = 1
        for ahead, behind in zip(range(chunks), reversed(range(chunks)), strict=True):
            forward[:, ahead + 1] = _scaled((forward[:, ahead, None] @ stretches[:, ahead])[:, 0])
            backward[:, behind] = _scaled((stretches[:, behind] @ backward[:, behind + 1, :, None])[..., 0])
        return _scaled(forward * backward)

    def _stretch_scores(self, tasks: Ints, scores: Floats, real: NDArray[np.bool_]) -> Floats:
        units = self._first_units[tasks, None] + np.arange(real.shape[1]) * real
        sums = _before((scores - scores.max(1, keepdims=True)) * real[:, None])
        offsets = _before(self._unit_lengths[units] * real)
        chunk_lengths = self._chunk_lengths[self._first_chunks[tasks, None] + np.arange(scores.shape[1])]
        expected = chunk_lengths * offsets[:, -1:] / chunk_lengths.sum(1, keepdims=True)
        lengths = np.log(np.maximum(offsets[:, None, :] - offsets[:, :, None], 0) + 1.0)
        total = (lengths[:, None] - np.log(expected + 1)[..., None, None]) ** 2 / (-2 * LENGTH_SPREAD**2)
        total += sums[:, :, None, :]
        total -= (sums - np.pad(self._cut_scores[units], ((0, 0), (0, 1)))[:, None])[..., None]
        places = np.arange(real.shape[1] + 1)
        total = total.clip(min=-200)
        total[..., places, places] = EMPTY_SCORE
        total[..., places[:, None] > places] = -np.inf
        return total


def _before(values: Floats | Ints) -> Floats:
    """The sum of the values before each place."""
    return np.concatenate([np.zeros_like(values[..., :1]), values.cumsum(-1)], -1)


def _scaled(weights: Floats) -> Floats:
    return weights / weights.sum(-1, keepdims=True)
