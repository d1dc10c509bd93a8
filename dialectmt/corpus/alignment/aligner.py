"""Expectation maximisation: cut the sentences by the evidence, learn the evidence from the cuts, and repeat."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from dialectmt.corpus.alignment.cuts import Cutter
from dialectmt.corpus.alignment.links import Links, Task
from dialectmt.corpus.alignment.sounds import SoundEvidence
from dialectmt.corpus.alignment.words import WordEvidence
from dialectmt.ragged import Floats

ROUNDS = 6
SOUND_SHARE, WORD_SHARE, CHANCE_SHARE = 0.3, 0.65, 0.05
SHARD_LINKS = 1_500_000  # a larger corpus is learned in parts, so that memory stays flat
MOST_CHUNKS, MOST_UNITS = 200, 400


def fits(task: Task) -> bool:
    return len(task.chunks) <= MOST_CHUNKS and len(task.units) <= MOST_UNITS


def align(tasks: Sequence[Task]) -> list[list[int]]:
    """For each chunk of each task, the number of units up to the end of its stretch."""
    return [ends for shard in _shards(tasks) for ends in _align_shard(shard)]


def _shards(tasks: Sequence[Task]) -> Iterator[Sequence[Task]]:
    links = np.cumsum([len(task.chunks) * len(task.units) for task in tasks])
    if len(tasks):
        count = -(-links[-1] // SHARD_LINKS)
        cuts = [0, *np.searchsorted(links, np.arange(1, count) * links[-1] / count), len(tasks)]
        yield from (tasks[start:end] for start, end in pairwise(cuts))


def _align_shard(tasks: Sequence[Task]) -> list[list[int]]:
    links = Links(tasks)
    sounds, words, cut = SoundEvidence(links), WordEvidence(links), Cutter(links)
    posteriors: Floats = np.zeros(len(links.chunk))
    for _ in range(ROUNDS):
        by_sound = SOUND_SHARE * sounds.odds()
        odds = by_sound + WORD_SHARE * words.odds(posteriors) + CHANCE_SHARE
        posteriors, ends = cut(np.log(odds))
        sounds.learn(posteriors * by_sound / odds)
    return [part.tolist() for part in np.split(ends, np.cumsum(links.chunk_counts)[:-1])]
