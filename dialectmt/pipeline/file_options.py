"""The keys that say how files are translated."""

from dataclasses import dataclass

from dialectmt.corpus.options import ReadOptions


@dataclass
class FileOptions(ReadOptions):
    source: str | None = None
    target: str | None = None
    script: str = "ordinary"
    details: bool | None = None  # None: in JSONL output only
    alternatives: int = 3
    doubtful_below: float = 0.5
