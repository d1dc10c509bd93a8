"""Name the dialect of a sentence, with a probability that can be taken at its word."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
import safetensors.numpy

from dialectmt.clustering.bayes import NgramBayes, softmax
from dialectmt.corpus.names import STANDARD
from dialectmt.errors import UserError, check_format
from dialectmt.files import atomic_file, read_json, write_json
from dialectmt.hashing import batches
from dialectmt.ragged import Floats, Ints
from dialectmt.text.kana import is_japanese, to_hiragana
from dialectmt.text.normalise import normalise

_FORMAT = 1
_MANIFEST, _WEIGHTS = "identifier.json", "identifier.safetensors"
# A larger corpus is sampled, which bounds the time and the file.
_DIALECT_CHARACTERS, _STANDARD_CHARACTERS = 5_000_000, 1_500_000
# Half of a parallel corpus is standard, but less of the text that people ask about is.
_STANDARD_PRIOR = 0.25
_BATCH_CHARACTERS = 8000  # whose arrays fit the processor's cache


@dataclass
class Identifier:
    labels: list[str]
    prior: Floats
    _model: NgramBayes

    @classmethod
    def fit(cls, texts: Sequence[str], labels: Sequence[str], seed: int = 0) -> "Identifier":
        """Learn from sentences as users write them.

        If half are labelled standard, the n-th of these is taken to translate the n-th of the others. Calibration
        then holds out both together, since a new sentence's translation is not in the corpus either.
        """
        from dialectmt.clustering.bayes_fitting import fit_bayes  # loads SciPy

        if not texts or len(texts) != len(labels):
            raise UserError(f"Identification needs sentences with one label each, not {len(texts)} with {len(labels)}.")
        names = sorted(set(labels))
        number_of = {name: number for number, name in enumerate(names)}
        numbers = np.array([number_of[label] for label in labels])
        is_standard = numbers == number_of.get(STANDARD, -1)
        random = np.random.default_rng(seed)
        groups = _translation_groups(texts, is_standard, random)
        kept = _within_budget(np.array([len(text) for text in texts]), numbers, is_standard, random)
        prior = _prior(numbers, number_of.get(STANDARD))
        plain = _plain([texts[index] for index in kept])
        return cls(names, prior, fit_bayes(plain, numbers[kept], prior, groups[kept]))

    def identify(self, texts: Sequence[str]) -> list[tuple[str, float]]:
        """Each text's likeliest label and its probability."""
        return [answer for logits in self._logits(texts) for answer in self._best(logits)]

    def identify_together(self, texts: Sequence[str]) -> tuple[str, float]:
        """The likeliest label and its probability, given that all the texts have the same one."""
        total = log_prior = np.log(self.prior)
        for logits in self._logits([text for text in dict.fromkeys(texts) if text.strip()]):
            total = total + (logits - log_prior).sum(axis=0)
        return self._best(total[None])[0]

    def save(self, folder: str | Path) -> None:
        arrays = {field.name: getattr(self._model, field.name) for field in fields(NgramBayes)}
        content = safetensors.numpy.save(arrays | {"prior": self.prior})
        with atomic_file(Path(folder, _WEIGHTS)) as path:
            path.write_bytes(content)
        write_json(Path(folder, _MANIFEST), {"format": _FORMAT, "labels": self.labels, "crc32": zlib.crc32(content)})

    @classmethod
    def load(cls, folder: str | Path) -> "Identifier":
        try:
            manifest, content = read_json(Path(folder, _MANIFEST)), Path(folder, _WEIGHTS).read_bytes()
            check_format(Path(folder, _MANIFEST), manifest, _FORMAT)
            if manifest["crc32"] != zlib.crc32(content):
                raise ValueError(f"{_WEIGHTS} does not match its checksum")
            labels, arrays = [str(label) for label in manifest["labels"]], safetensors.numpy.load(content)
            if {arrays["bias"].shape, arrays["prior"].shape} != {(len(labels),)}:
                raise ValueError("its labels do not match its weights")
            return cls(labels, arrays.pop("prior"), NgramBayes(**arrays))
        except (OSError, LookupError, TypeError, ValueError, safetensors.SafetensorError) as error:
            raise UserError(
                f"{Path(folder, 'identifier.*')}: cannot be used ({error}). Copy the run again, or train it anew."
            ) from error

    def _logits(self, texts: Sequence[str]) -> Iterator[Floats]:
        return (self._model.logits(_plain(texts[batch])) for batch in batches(texts, _BATCH_CHARACTERS))

    def _best(self, logits: Floats) -> list[tuple[str, float]]:
        labels = [self.labels[number] for number in logits.argmax(axis=1).tolist()]
        return list(zip(labels, softmax(logits).max(axis=1).tolist(), strict=True))


def _plain(texts: Sequence[str]) -> list[str]:
    """In Japanese, the kana script and the spaces are the transcriber's habit and not the speaker's."""
    plain = (to_hiragana(text).replace(" ", "") if is_japanese(text) else text for text in map(normalise, texts))
    return [f" {text} " for text in plain]


def _translation_groups(texts: Sequence[str], is_standard: Ints, random: np.random.Generator) -> Ints:
    meaning = np.arange(len(texts))
    if 2 * is_standard.sum() == len(texts):
        meaning[~is_standard] = meaning[is_standard]
    first: dict[str, int] = {}
    groups = [first.setdefault(texts[index], len(first)) for index in meaning.tolist()]
    return random.permutation(len(first))[groups]


def _within_budget(sizes: Ints, labels: Ints, is_standard: Ints, random: np.random.Generator) -> Ints:
    """A random choice of sentences in which the labels with the most text lose the most."""
    order = random.permutation(len(sizes))
    before = np.zeros(len(sizes))
    for label in np.unique(labels):
        members = order[labels[order] == label]
        before[members] = np.cumsum(sizes[members]) - sizes[members]
    dialects = np.flatnonzero(~is_standard)
    dialects = dialects[np.argsort(before[dialects], kind="stable")]
    fits = (np.cumsum(sizes[dialects]) <= _DIALECT_CHARACTERS) | (before[dialects] == 0)
    return np.concatenate([dialects[fits], np.flatnonzero(is_standard & (before < _STANDARD_CHARACTERS))])


def _prior(labels: Ints, standard: int | None) -> Floats:
    sizes = np.bincount(labels).astype(float)
    if standard is not None and len(sizes) > 1:
        share = max(_STANDARD_PRIOR, 1 / len(sizes))
        sizes[standard] = (sizes.sum() - sizes[standard]) * share / (1 - share)
    prior: Floats = sizes / sizes.sum()
    return prior
