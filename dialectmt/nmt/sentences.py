"""What the network is asked, and what it answers."""

from collections.abc import Sequence
from typing import Any, NamedTuple


class Sentence(NamedTuple):
    """Chunks to translate in order, each in the context of the others.

    In a source chunk, katakana is hiragana with a mark on it. Text in ordinary spelling marks in this way what was
    written in kanji or katakana, which translation seldom changes.
    """

    source_label: str
    target_label: str
    chunks: Sequence[str]
    separators: str  # one character for what follows each chunk: a space, a comma, ...
    targets: Sequence[str | None] = ()  # for training; None makes a chunk mere context
    beginnings: Sequence[str] = ()  # what each translation must begin with; a final "\n" ends it there
    written: str = ""  # the line that it was made from, which the network never sees
    fold: int | None = None  # of the training sentence that it is an excerpt of


class Hypothesis(NamedTuple):
    text: str
    log_probability: float


def longest_output(source_length: Any) -> Any:
    """The most tokens that a chunk of so many characters can become. Takes a number or an array."""
    return 2 * source_length + 16
