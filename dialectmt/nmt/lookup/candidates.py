"""The chunks of some sentences in one row, each with the translations that the lexicon lists for it."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from dialectmt.corpus.names import STANDARD
from dialectmt.nmt.lookup.fingerprints import Fingerprints
from dialectmt.nmt.lookup.lexicon import Lexicon, fold_of
from dialectmt.nmt.sentences import Sentence
from dialectmt.ragged import Floats, lengths_of, starts_of
from dialectmt.text.kana import to_hiragana

SENTENCES_AT_ONCE = 2000  # in training, which bounds the memory
LISTED = 6  # translations of a chunk; any other is "unlisted"
UNLISTED_COUNT, SHARED_COUNT = 0.3, 3.0  # what smoothing adds: to the unlisted, and to a dialect from all of them
STANDARD_COUNT = 0.45


class Candidates:
    """Arrays have one row per chunk."""

    def __init__(self, sentences: Sequence[Sentence], lexicon: Lexicon, held_out: bool = False) -> None:
        self.sentences, self.lexicon = sentences, lexicon
        self.sizes = lengths_of([sentence.chunks for sentence in sentences])
        self.starts, self.sentence_of = starts_of(self.sizes), np.repeat(np.arange(len(sentences)), self.sizes)
        self.chunks = list(chain.from_iterable(sentence.chunks for sentence in sentences))
        plain = to_hiragana(written := "".join(self.chunks))
        self.prints = Fingerprints.of(self.chunks, plain)
        self.is_marked = self.prints.whole != (self.prints if plain == written else Fingerprints.of(self.chunks)).whole
        self.into_standard = np.array([one.target_label == STANDARD for one in sentences], bool)[self.sentence_of]
        self.dialects = lexicon.dialects_of(sentences)[self.sentence_of]
        self.places = lexicon.places(self.prints.whole, self.into_standard)

        entries = lexicon.entries(self.places[:, None], np.arange(LISTED))
        folds = np.array(list(map(fold_of, sentences)))[self.sentence_of] if held_out else None
        self.own, self.anywhere, as_standard = lexicon.counts(entries, self.dialects, folds).transpose(2, 0, 1)
        # A known chunk that is also a standard word may stay as it is, even if it never has.
        self.anywhere += STANDARD_COUNT * ((as_standard > 0) & (self.anywhere == 0) & self.anywhere.any(1)[:, None])
        self.entries = np.where(self.anywhere > 0, entries, -1)  # [chunks, LISTED]
        self.own_total, self.total = np.einsum("ij->i", self.own), np.einsum("ij->i", self.anywhere)
        self.is_dialectal = (self.total > 0) & (np.einsum("ij->i", as_standard) == 0)  # known, and never as standard

    def priors(self) -> Floats:
        """[chunks, LISTED + 1]: what the counts alone say of each translation and, last, of an unlisted one."""
        shared = np.column_stack([self.anywhere, np.full(len(self.chunks), UNLISTED_COUNT, np.float32)])
        shared /= self.total[:, None] + UNLISTED_COUNT
        own = SHARED_COUNT * shared
        own[:, :-1] += self.own
        return np.sqrt(shared * own / (self.own_total[:, None] + SHARED_COUNT))
