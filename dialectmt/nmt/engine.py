"""A vocabulary, a lexicon and one or more networks: translates and scores chunks. This one needs no PyTorch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from dialectmt.nmt.decoding.ensemble import Stepper, mix
from dialectmt.nmt.decoding.search import Scorer, beam_search, beginning_with
from dialectmt.nmt.encoding.batches import Batch, Tensor, cut_by_length
from dialectmt.nmt.encoding.vocabulary import END, PAD, Vocabulary
from dialectmt.nmt.encoding.windows import Windows
from dialectmt.nmt.lookup.candidates import Candidates
from dialectmt.nmt.lookup.excerpts import excerpts
from dialectmt.nmt.lookup.found import Found
from dialectmt.nmt.lookup.hints import Hints
from dialectmt.nmt.lookup.lexicon import Lexicon
from dialectmt.nmt.lookup.shortcut import Shortcut
from dialectmt.nmt.networks import numpy_backend
from dialectmt.nmt.networks.context_network import ContextNetwork
from dialectmt.nmt.networks.network import Backend, Network
from dialectmt.nmt.sentences import Hypothesis, Sentence, longest_output
from dialectmt.nmt.settings import ModelSettings
from dialectmt.ragged import Arrays, Floats, Ints, lengths_of


@dataclass
class Engine:
    settings: ModelSettings
    vocabulary: Vocabulary
    lexicon: Lexicon
    shortcut: Shortcut | None
    members: Sequence[Network]
    batch_size: int = 4000  # characters

    ops: ClassVar[Backend] = numpy_backend

    def translate(self, sentences: Sequence[Sentence], beam: int | None = None, batch_size: int | None = None) -> Found:
        found = self.look_up(sentences)
        self.search(found, beam, batch_size)
        return found

    def look_up(self, sentences: Sequence[Sentence]) -> Found:
        return Found(
            Candidates(sentences, self.lexicon),
            self.shortcut,
            1.0 if self.settings.sure is None else self.settings.sure,
        )

    def search(self, found: Found, beam: int | None = None, batch_size: int | None = None) -> None:
        """Records the network's best translations of the doubtful chunks."""
        if not found.doubtful.any():
            return
        data, decode = self.windows(excerpts(found.candidates, found.doubtful)), self.vocabulary.decode
        width, margin = beam or self.settings.beam, self.settings.beam_margin
        assert width and margin, "the settings must have been suited to the corpus"
        origins = np.flatnonzero(found.doubtful)[data.has_target.cumsum() - 1]

        def work(batch: Batch) -> None:
            rows = np.flatnonzero(data.has_target[batch.chunks])
            chunks = origins[batch.chunks[rows]].tolist()
            sources = [found.candidates.chunks[chunk] for chunk in chunks]
            scorer: Scorer = Stepper(self.members, batch, rows, self.ops)
            if found.beginnings:
                scorer = beginning_with([self._tokens_of(found.beginnings.get(chunk, "")) for chunk in chunks], scorer)
            limits = longest_output(lengths_of(sources))
            results = beam_search(scorer, limits, width, margin)
            for chunk, source, best in zip(chunks, sources, results, strict=True):
                found.record(chunk, [Hypothesis(decode(tokens, source), score) for tokens, score in best])

        self._in_batches(work, data, batch_size)

    def score(self, sentences: Sequence[Sentence]) -> Floats:
        """The network's log-probability of every chunk's target, in order; 0 where there is none."""
        scores = np.zeros(sum(len(sentence.chunks) for sentence in sentences))

        def work(batch: Batch) -> None:
            members = [(member, member.encode(batch.text)) for member in self.members]
            for numbers, chunks, previous, expected in batch.target_groups():
                decoded = [member.decode(*member.start(states, chunks), previous) for member, states in members]
                tokens = self.ops.to_numpy(expected)
                picked = np.take_along_axis(mix(decoded, self.ops), tokens[..., None], 2)[..., 0]
                scores[numbers] = picked.sum(1, where=tokens != PAD)[: len(numbers)]

        if any(target is not None for sentence in sentences for target in sentence.targets):
            self._in_batches(work, self.windows(sentences))
        return scores

    def label_vectors(self) -> dict[str, Floats]:
        table = np.hstack([self.ops.to_numpy(member.label_table()) for member in self.members])
        return dict(zip(self.vocabulary.labels, table, strict=True))

    def windows(self, sentences: Sequence[Sentence], held_out: bool = False) -> Windows:
        hints = Hints(sentences, self.lexicon, self.vocabulary, held_out) if self.settings.has_hints else None
        return Windows(sentences, self.vocabulary, self.settings, hints)

    def run(self, work: Callable[[Batch], Any], data: Windows, windows: Ints) -> None:
        """Does the work on these windows, in one batch if memory allows."""
        work(Batch(data, windows, self.tensor))

    def tensor(self, array: Ints | Floats) -> Tensor:
        return array

    def _in_batches(self, work: Callable[[Batch], None], data: Windows, batch_size: int | None = None) -> None:
        windows = data.with_targets()
        for batch in cut_by_length(data.lengths[windows], batch_size or self.batch_size):
            self.run(work, data, windows[batch])

    def _tokens_of(self, beginning: str) -> list[int]:
        tokens = self.vocabulary.encode_characters(beginning.removesuffix("\n")).tolist()
        return [*tokens, *[END] * beginning.endswith("\n")]


def engine_on(
    device: str,
    settings: ModelSettings,
    vocabulary: Vocabulary,
    lexicon: Lexicon,
    shortcut: Shortcut | None,
    weights: Arrays,
) -> Engine:
    """An engine that translates. For the context network `auto` means NumPy: a GPU would take longer to start."""
    if settings.network != "context" or device not in ("auto", "cpu"):
        from dialectmt.nmt.torch_engine import TorchEngine

        engine = TorchEngine(settings, vocabulary, lexicon, shortcut, device)
        engine.load(weights)
        return engine
    members = [ContextNetwork(settings, vocabulary, numpy_backend) for _ in range(settings.members)]
    named = {f"{number}.layers": member.layers for number, member in enumerate(members)}
    numpy_backend.Layers(**named).load(weights)
    return Engine(settings, vocabulary, lexicon, shortcut, members)
