"""A corpus as it was read: sentence pairs, and an account of what was not kept."""

from collections import Counter
from dataclasses import dataclass, field


@dataclass(slots=True)
class Pair:
    dialect: str
    text: str
    standard: str
    split: str = ""  # "train", "dev", "test", or "" where the corpus does not say
    extra: dict[str, str] = field(default_factory=dict)  # the other columns, which never reach the model
    origin: str = ""


@dataclass(slots=True)
class LeftOut:
    pair: Pair
    reason: str


@dataclass
class Corpus:
    pairs: list[Pair] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    stripped: Counter[str] = field(default_factory=Counter)  # transcription marks removed, by kind
