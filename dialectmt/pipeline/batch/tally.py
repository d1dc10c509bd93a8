"""Tells the user how the translation of a file is going, and how it went."""

import logging
import time
from collections import Counter
from pathlib import Path

from dialectmt.files import display, extension, is_stream

log = logging.getLogger(__name__)

_SECONDS_BETWEEN_REPORTS = 10


class Tally:
    """Where the output is a stream, that shows the progress itself."""

    def __init__(self, input: str | Path, output: str | Path) -> None:
        self._name, self._output, self._is_quiet = display(input), output, is_stream(output)
        self._lines = self._doubtful = 0
        self._guessed: Counter[str] = Counter()
        self._reported = time.monotonic()
        if not self._is_quiet:
            log.info("Translating %s", self._name)

    def add(self, guessed: str | None, is_doubtful: bool) -> None:
        self._lines += 1
        self._doubtful += is_doubtful
        if guessed:
            self._guessed[guessed] += 1
        if not self._is_quiet and time.monotonic() > self._reported + _SECONDS_BETWEEN_REPORTS:
            self._reported = time.monotonic()
            log.info("Translating %s: at line %s", self._name, f"{self._lines:,}")

    def finish(self, details: bool) -> None:
        if self._guessed:
            counts = ", ".join(f"{label} ({count})" for label, count in self._guessed.most_common())
            log.info("%s: lines were identified as %s. source= names the dialect instead.", self._name, counts)
        if self._is_quiet:
            return
        notes = [f"Wrote {self._output}: {self._lines:,} lines."]
        if extension(self._output) == ".xlsx":
            notes.append(f"{self._doubtful:,} have doubtful places, which are in red.")
            if self._doubtful and not details:
                notes.append("details=true lists their alternatives.")
        elif details:
            notes.append(f"{self._doubtful:,} have doubtful places.")
        log.info("%s", " ".join(notes))
