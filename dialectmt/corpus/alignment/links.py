"""What is to be aligned, and every way of linking its parts."""

from collections.abc import Hashable, Iterable, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from dialectmt.ragged import Ints, ranges, starts_of


class Joint(IntEnum):
    """What kind of boundary lies before a unit."""

    PHRASE = 0
    CONTENT_WORD = 1
    FUNCTION_WORD = 2
    FIXED = 3  # never cut


class Task(NamedTuple):
    """A sentence in chunks, and its translation in smaller units that the chunks share out in order."""

    chunks: Sequence[str]
    units: Sequence[str]
    joints: Sequence[Joint]
    teaches: bool = True  # held-out sentences are aligned but not learned from


class Links:
    """Each chunk with each unit of its sentence, chunk by chunk."""

    def __init__(self, tasks: Sequence[Task]) -> None:
        self.chunks = [chunk for task in tasks for chunk in task.chunks]
        self.units = [unit for task in tasks for unit in task.units]
        self.joints = np.array([joint for task in tasks for joint in task.joints])
        self.chunk_counts = np.array([len(task.chunks) for task in tasks])
        self.unit_counts = np.array([len(task.units) for task in tasks])
        teaches = np.array([task.teaches for task in tasks], float)
        self.chunk_teaches = np.repeat(teaches, self.chunk_counts)
        self.unit_teaches = np.repeat(teaches, self.unit_counts)

        widths = np.repeat(self.unit_counts, self.chunk_counts)
        self.chunk = np.repeat(np.arange(len(self.chunks)), widths)
        self.unit = ranges(np.repeat(starts_of(self.unit_counts), self.chunk_counts), widths)


def number(items: Iterable[Hashable]) -> Ints:
    """Equal items get equal numbers."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(item, len(numbers)) for item in items])
