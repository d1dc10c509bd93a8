"""Cut text into passages of words, the unit that the default method learns from."""

import io
import re
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from dialectmt.clustering.alphabet import words_of

_PASSAGE_CHARACTERS = 350
# No language has many words this long; text that does is written without spaces.
_LONGEST_WORD = 24
_UNSPACED_SHARE = 0.15
_PIECES_PER_ROOT_LETTER = 12
_CLAUSE_END = re.compile("[.,!?。、．，！？\n]")


class WordSplitter:
    """Splits at spaces or, if much of the text has none, into frequent pieces that are learnt from it."""

    def __init__(self, romanised: Sequence[str], unspaced: bool) -> None:
        lengths = np.array([len(word) for text in romanised for word in words_of(text)])
        self._pieces = None
        if lengths.any() and (unspaced or lengths[lengths > _LONGEST_WORD].sum() > _UNSPACED_SHARE * lengths.sum()):
            import sentencepiece

            runs = [_unspaced(text) for text in romanised]
            model = io.BytesIO()
            sentencepiece.SentencePieceTrainer.train(
                sentence_iterator=iter(runs),
                model_writer=model,
                model_type="bpe",
                vocab_size=len(set("".join(runs))) + 10 + int(_PIECES_PER_ROOT_LETTER * lengths.sum() ** 0.5),
                hard_vocab_limit=False,
                character_coverage=1,
                normalization_rule_name="identity",
                add_dummy_prefix=False,
                split_by_unicode_script=False,
                num_threads=1,
                minloglevel=2,
            )
            self._pieces = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())

    @property
    def joiner(self) -> str:
        """What stands between two words in the text."""
        return " " if self._pieces is None else ""

    def split(self, romanised: str) -> tuple[str, ...]:
        if self._pieces is None:
            return tuple(words_of(romanised))
        return tuple(self._pieces.encode(_unspaced(romanised), out_type=str))


def _unspaced(romanised: str) -> str:
    """The letters, with one mark after each clause however it was punctuated: dialects differ most in their endings."""
    clauses = ("".join(words_of(clause)) for clause in _CLAUSE_END.split(romanised))
    return "".join(f"{clause}/" for clause in clauses if clause)


def cut(text: str) -> Iterator[str]:
    """A long text in parts of about equal size, ending at spaces where it has any."""
    start = 0
    for remaining in range(round(len(text) / _PASSAGE_CHARACTERS), 1, -1):
        end = start + (len(text) - start) // remaining
        end = max(end, text.find(" ", end, end + _LONGEST_WORD))
        yield text[start:end]
        start = end
    yield text[start:]


def incidence(rows: Sequence[Sequence[str]], numbers: dict[str, int]) -> csr_array:
    """Rows by numbered items: 1 where the row holds the item. Items without a number are passed over."""
    found = [sorted({numbers[item] for item in row if item in numbers}) for row in rows]
    columns = np.array([number for row in found for number in row], np.int32)
    ends = np.cumsum([0, *map(len, found)], dtype=np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, ends), shape=(len(rows), len(numbers)))
