"""Tokens and dialect labels, and their numbers."""

import base64
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.settings import ModelSettings
from dialectmt.ragged import Ints, Ragged, code_points, lengths_of
from dialectmt.text.kana import to_hiragana

PAD, UNKNOWN, START, END = range(4)
SPECIALS = 4


@dataclass
class Vocabulary:
    tokens: list[str]  # numbered from SPECIALS on; every known character is one
    labels: list[str]
    sentencepiece: str | None = None  # its model, in base 64

    @classmethod
    def learn(cls, sentences: Sequence[Sentence], settings: ModelSettings) -> "Vocabulary":
        texts = {to_hiragana(chunk) for chunk in {chunk for sentence in sentences for chunk in sentence.chunks}}
        texts |= {target for sentence in sentences for target in sentence.targets if target}
        tokens = set("".join(texts)) | set("".join(sentence.separators for sentence in sentences))
        labels = {label for sentence in sentences for label in (sentence.source_label, sentence.target_label)}
        if settings.tokens == "characters":
            return cls(sorted(tokens), sorted(labels))
        model = _train_sentencepiece(sorted(texts), max(settings.sentencepiece_size, len(tokens) + SPECIALS))
        vocabulary = cls([], sorted(labels), model)
        vocabulary.tokens = sorted(tokens | {piece for pieces in vocabulary._pieces(list(texts)) for piece in pieces})
        return vocabulary

    def __len__(self) -> int:
        return SPECIALS + len(self.tokens)

    def extended(self, other: "Vocabulary") -> "Vocabulary":
        """With the other's new characters and labels appended, so that no number changes."""
        tokens = [token for token in other.tokens if len(token) == 1 and token not in self._numbers]
        labels = [label for label in other.labels if label not in self.labels]
        return Vocabulary(self.tokens + tokens, self.labels + labels, self.sentencepiece)

    def encode(self, texts: Sequence[str]) -> Ragged:
        if self.sentencepiece is None:
            return Ragged.of(self.encode_characters("".join(texts)), lengths_of(texts))
        pieces = self._pieces(texts)
        numbers = [self._numbers.get(piece, UNKNOWN) for text in pieces for piece in text]
        return Ragged.of(np.array(numbers, np.int32), lengths_of(pieces))

    def encode_characters(self, text: str) -> Ints:
        table = self._character_numbers
        return table[np.minimum(code_points(text), len(table) - 1)]

    def encode_source(self, chunks: Sequence[str]) -> Ragged:
        """Twice the number of each token, plus one if it is marked (see `Sentence`)."""
        written = "".join(chunks)
        plain = to_hiragana(written)
        marks = code_points(written) != code_points(plain)
        if self.sentencepiece is None:
            return Ragged.of(2 * self.encode_characters(plain) + marks, lengths_of(chunks))
        texts = [to_hiragana(chunk) for chunk in chunks]
        encoded = self.encode(texts)
        piece_ends = np.cumsum(lengths_of([piece for text in self._pieces(texts) for piece in text]))
        return encoded._replace(values=2 * encoded.values + marks[piece_ends - 1])

    def decode(self, numbers: Sequence[int], source: str) -> str:
        """An unknown token stands for the next unknown character of the source, or else for nothing."""
        spellings = self._spellings
        if UNKNOWN not in numbers:
            return "".join([spellings[number] for number in numbers])
        unknown = (character for character in to_hiragana(source) if character not in self._numbers)
        return "".join(next(unknown, "") if number == UNKNOWN else spellings[number] for number in numbers)

    def split(self, text: str) -> list[str]:
        return list(text) if self.sentencepiece is None else self._pieces([text])[0]

    def _pieces(self, texts: Sequence[str]) -> list[list[str]]:
        split = self._processor.encode([text.translate(_HIDE) for text in texts], out_type=str, num_threads=1)
        # A run of unknown characters comes back as one piece; each must be copied on its own.
        return [
            [part.translate(_SHOW) for piece in pieces for part in ([piece] if self._processor[piece] else piece)]
            for pieces in split
        ]

    @cached_property
    def _processor(self) -> Any:
        import sentencepiece

        return sentencepiece.SentencePieceProcessor(model_proto=base64.b64decode(self.sentencepiece or ""))

    @cached_property
    def _spellings(self) -> list[str]:
        return [""] * SPECIALS + self.tokens

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return {token: number for number, token in enumerate(self.tokens, SPECIALS)}

    @cached_property
    def _character_numbers(self) -> Ints:
        known = {ord(token): number for token, number in self._numbers.items() if len(token) == 1}
        table = np.full(max(known) + 2, UNKNOWN, np.int32)
        table[list(known)] = list(known.values())
        return table


# Sentencepiece gives these two a meaning of its own.
_HIDE, _SHOW = str.maketrans(" ▁", "\ue000\ue001"), str.maketrans("\ue000\ue001", " ▁")


def _train_sentencepiece(texts: Iterable[str], size: int) -> str:
    import sentencepiece

    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(text.translate(_HIDE) for text in texts),
        model_writer=model,
        vocab_size=size,
        hard_vocab_limit=False,
        character_coverage=1.0,
        normalization_rule_name="identity",
        add_dummy_prefix=False,
        num_threads=1,
        minloglevel=2,
    )
    return base64.b64encode(model.getvalue()).decode()
