"""The keys that say how files are translated."""

from dataclasses import dataclass

from dialectmt.corpus.options import ReadOptions
from dialectmt.errors import UserError


@dataclass
class FileOptions(ReadOptions):
    source: str | None = None
    target: str | None = None
    script: str = "ordinary"
    details: bool | None = None  # None: in JSONL output only
    alternatives: int = 3
    doubtful_below: float = 0.5

    def __post_init__(self) -> None:
        if not 0 <= self.doubtful_below <= 1:
            raise UserError(f"doubtful_below={self.doubtful_below:g} must be from 0 to 1, as confidences are.")

    shard: str | None = None
