"""Sentences as arrays of numbers. A window is the run of chunks that the encoder reads at once."""

from collections.abc import Sequence

import numpy as np

from dialectmt.corpus.names import STANDARD
from dialectmt.nmt.encoding.vocabulary import Vocabulary
from dialectmt.nmt.lookup.hints import Hints
from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.settings import LABEL_ORDERS, ModelSettings
from dialectmt.ragged import Ints, ranges, starts_of

WINDOW_LENGTH = 150


class Windows:
    def __init__(
        self, sentences: Sequence[Sentence], vocabulary: Vocabulary, settings: ModelSettings, hints: Hints | None = None
    ) -> None:
        self.hints = hints
        self.first_label = len(vocabulary)  # label tokens are numbered after the others
        self.chunks = [chunk for sentence in sentences for chunk in sentence.chunks]
        self.source = vocabulary.encode_source(self.chunks)
        self.separators = vocabulary.encode_characters("".join(sentence.separators for sentence in sentences))
        self.in_context = settings.network == "context"

        targets = [target for sentence in sentences for target in sentence.targets]
        self.target = vocabulary.encode([target or "" for target in targets])
        self.has_target = np.array([target is not None for target in targets], bool)

        # Per chunk: the tokens that it takes up, its separator included.
        self.widths = self.source.lengths + self.in_context
        counts = np.array([len(sentence.chunks) for sentence in sentences], np.int64)
        sentence_of = np.repeat(np.arange(len(sentences)), counts)

        # Per window.
        self.first_chunks = self._cut(sentence_of) if self.in_context else np.arange(len(self.chunks))
        self.chunk_counts = np.diff(self.first_chunks, append=len(self.chunks))
        self.text_lengths = np.add.reduceat(self.widths, self.first_chunks)
        numbers = {label: number for number, label in enumerate(vocabulary.labels)}
        labels = np.array([(numbers[sentence.source_label], numbers[sentence.target_label]) for sentence in sentences])
        self.labels = labels[sentence_of[self.first_chunks]]  # [windows, 2]

        order = settings.label_order
        before, after = LABEL_ORDERS["d" if order == "auto" else order]
        self.label_roles = [*before, *after]
        self.labels_before = np.full(len(self), len(before))
        if order == "auto":
            self.labels_before[self.labels[:, 1] != numbers.get(STANDARD)] = len(LABEL_ORDERS["c"][0])
        self.lengths = self.text_lengths + len(self.label_roles)

    def __len__(self) -> int:
        return len(self.first_chunks)

    def with_targets(self) -> Ints:
        return np.flatnonzero(np.add.reduceat(self.has_target, self.first_chunks))

    def chunks_of(self, windows: Ints) -> Ints:
        return ranges(self.first_chunks[windows], self.chunk_counts[windows])

    def _cut(self, sentence_of: Ints) -> Ints:
        """The first chunk of each window. A long sentence is cut into windows of about equal length."""
        totals = np.bincount(sentence_of, self.widths).astype(np.int64)
        offsets = starts_of(self.widths) - starts_of(totals)[sentence_of]
        part = offsets * np.ceil(totals / WINDOW_LENGTH)[sentence_of] // totals[sentence_of]
        return np.flatnonzero(np.diff(sentence_of, prepend=-1) | np.diff(part.astype(np.int64), prepend=-1))
