"""A vocabulary and one or more networks: translates and scores chunks."""

import math
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import nn

from dialectmt.nmt.batches import Batch, group_by_length
from dialectmt.nmt.candidates import Candidates
from dialectmt.nmt.context_network import ContextNetwork
from dialectmt.nmt.devices import choose_device
from dialectmt.nmt.excerpts import excerpts
from dialectmt.nmt.found import Found
from dialectmt.nmt.hints import Hints
from dialectmt.nmt.lexicon import Lexicon
from dialectmt.nmt.network import Decoded, Network, Tensors
from dialectmt.nmt.paper_network import PaperNetwork
from dialectmt.nmt.search import Scorer, beam_search, beginning_with
from dialectmt.nmt.sentences import Hypothesis, Sentence, longest_output
from dialectmt.nmt.settings import ModelSettings
from dialectmt.nmt.shortcut import Shortcut
from dialectmt.nmt.vocabulary import END, PAD, Vocabulary
from dialectmt.nmt.windows import Windows
from dialectmt.ragged import Floats, Ints, lengths_of

NETWORKS = {"context": ContextNetwork, "paper": PaperNetwork}
BATCH_CHARACTERS = 6000


class Engine:
    def __init__(
        self, settings: ModelSettings, vocabulary: Vocabulary, lexicon: Lexicon, device: str = "cpu", seed: int = 0
    ) -> None:
        self.settings, self.vocabulary, self.device = settings, vocabulary, choose_device(device)
        self.lexicon = lexicon
        self.shortcut: Shortcut | None = None
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            network = NETWORKS[settings.network]
            self.members: list[Network] = [network(settings, vocabulary) for _ in range(settings.members)]
        self.module = nn.ModuleList(self.members).to(self.device).eval()

    def translate(self, sentences: Sequence[Sentence], beam: int | None = None, batch_size: int | None = None) -> Found:
        found = self.look_up(sentences)
        self.search(found, beam, batch_size)
        return found

    def look_up(self, sentences: Sequence[Sentence]) -> Found:
        return Found(Candidates(sentences, self.lexicon), self.shortcut)

    @torch.inference_mode()
    def search(self, found: Found, beam: int | None = None, batch_size: int | None = None) -> None:
        """Records the network's best translations of the doubtful chunks."""
        sentences, decode, beginnings = excerpts(found.candidates, found.doubtful), self.vocabulary.decode, []
        if any(any(sentence.beginnings) for sentence in sentences):
            beginnings = [text for sentence in sentences for text in sentence.beginnings or [""] * len(sentence.chunks)]
        origins = None
        for batch in self._batches(sentences, batch_size or BATCH_CHARACTERS):
            if origins is None:
                origins = np.flatnonzero(found.doubtful)[batch.data.has_target.cumsum() - 1]
            rows = np.flatnonzero(batch.data.has_target[batch.chunks])
            chunks = batch.chunks[rows].tolist()
            if not chunks:
                continue
            sources = [batch.data.chunks[chunk] for chunk in chunks]
            scorer: Scorer = _Stepper(self.members, batch, rows)
            if beginnings:
                scorer = beginning_with([self._forced_tokens(beginnings[chunk]) for chunk in chunks], scorer)
            limits = longest_output(lengths_of(sources))
            results = beam_search(scorer, limits, beam or self.settings.beam, self.settings.beam_margin)
            for origin, source, best in zip(origins[chunks].tolist(), sources, results, strict=True):
                found.record(origin, [Hypothesis(decode(tokens, source), score) for tokens, score in best])

    @torch.inference_mode()
    def score(self, sentences: Sequence[Sentence]) -> Floats:
        """The log-probability of every chunk's target, in order; 0 where there is none."""
        scores = np.zeros(sum(len(sentence.chunks) for sentence in sentences))
        for batch in self._batches(sentences, BATCH_CHARACTERS):
            encoded = [member.encode(batch.text) for member in self.members]
            for numbers, chunks, previous, expected in batch.target_groups():
                members = zip(self.members, encoded, strict=True)
                mixed = _mix([member.decode(*member.start(states, chunks), previous) for member, states in members])
                picked = mixed.gather(2, expected[..., None])[..., 0] * (expected != PAD)
                scores[numbers] = picked.sum(1)[: len(numbers)].cpu().numpy()
        return scores

    def label_vectors(self) -> dict[str, Floats]:
        table = torch.cat([member.label_embedding.weight for member in self.members], 1)
        return dict(zip(self.vocabulary.labels, table.detach().cpu().numpy(), strict=True))

    def windows(self, sentences: Sequence[Sentence], held_out: bool = False) -> Windows:
        hints = Hints(sentences, self.lexicon, self.vocabulary, held_out) if self.settings.has_hints else None
        return Windows(sentences, self.vocabulary, self.settings, hints)

    def _forced_tokens(self, text: str) -> list[int]:
        return [*self.vocabulary.encode_characters(text.removesuffix("\n")).tolist(), *[END] * text.endswith("\n")]

    def _batches(self, sentences: Sequence[Sentence], batch_size: int) -> Iterator[Batch]:
        if any(target is not None for sentence in sentences for target in sentence.targets):
            data = self.windows(sentences)
            for windows in group_by_length(data.lengths, batch_size):
                yield Batch(data, windows, self.device)


class _Stepper:
    """Gives the search its scores, one step at a time, and keeps each hypothesis's decoder state."""

    def __init__(self, members: Sequence[Network], batch: Batch, rows: Ints) -> None:
        self.members, self.device = members, batch.device
        chunks = batch.select(rows)
        started = [member.start(member.encode(batch.text), chunks) for member in members]
        self.memories, self.states = [memory for memory, _ in started], [state for _, state in started]

    def __call__(self, owners: Ints, parents: Ints, tokens: Ints) -> Floats:
        owned, continued, previous = (torch.from_numpy(array).to(self.device) for array in (owners, parents, tokens))
        steps = [
            member.decode(_pick(memory, owned), _pick(state, continued), previous[:, None])
            for member, memory, state in zip(self.members, self.memories, self.states, strict=True)
        ]
        self.states = [step.state for step in steps]
        return _mix(steps)[:, 0].cpu().numpy()


def _pick(tensors: Tensors, rows: torch.Tensor) -> Tensors:
    return tuple(tensor.index_select(0, rows) for tensor in tensors)


def _mix(opinions: Sequence[Decoded]) -> torch.Tensor:
    """The log of the members' mean probabilities."""
    if len(opinions) == 1:
        return opinions[0].log_probabilities
    return torch.stack([opinion.log_probabilities for opinion in opinions]).logsumexp(0) - math.log(len(opinions))
