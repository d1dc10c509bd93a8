"""The network of Abe et al. (2018): stacked LSTMs, general attention and input feeding, on one chunk at a time."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from dialectmt.nmt.encoding.batches import Chunks, Text
from dialectmt.nmt.encoding.vocabulary import PAD, Vocabulary
from dialectmt.nmt.networks import torch_backend
from dialectmt.nmt.networks.fused_lstm import LSTM
from dialectmt.nmt.networks.network import Decoded, Network, Tensors, attend
from dialectmt.nmt.networks.noise import dropped
from dialectmt.nmt.networks.stepwise import StepLinear, lstm_step, unrolled
from dialectmt.nmt.settings import ModelSettings


class PaperNetwork(Network, nn.Module):
    def __init__(self, settings: ModelSettings, vocabulary: Vocabulary) -> None:
        super().__init__()
        (size, hidden), layers = settings.sizes, settings.layers
        self.dropout = settings.dropout or 0.0
        self.token_embedding = nn.Embedding(len(vocabulary), size)
        self.label_embedding = nn.Embedding(len(vocabulary.labels), size)
        self.mark = nn.Parameter(torch.empty(size))
        width = hidden // 2 if settings.bidirectional else hidden
        self.encoder = nn.ModuleList(
            LSTM(hidden if layer else size, width, bidirectional=settings.bidirectional) for layer in range(layers)
        )
        self.target_embedding = nn.Embedding(len(vocabulary), size)
        # The first layer reads the last token and the last output. The token's part of its weights is kept apart,
        # since that product need not wait for the step before.
        self.token_gates = nn.Linear(size, 4 * hidden, bias=False)
        self.decoder = nn.ModuleList(nn.LSTMCell(hidden, hidden) for _ in range(layers))
        self.key = nn.Linear(hidden, hidden, bias=False)
        self.combine = nn.Linear(2 * hidden, hidden, bias=False)
        self.generator = nn.Linear(hidden, len(vocabulary))
        for parameter in self.parameters():
            nn.init.uniform_(parameter, -0.1, 0.1)

    def label_table(self) -> Tensor:
        return self.label_embedding.weight

    def encode(self, text: Text) -> Tensors:
        table = torch.cat([self.token_embedding.weight, self.label_embedding.weight])
        # Windows of one length go through together: the final states are then exact without slow packed sequences.
        order, (lengths, counts) = text.lengths.argsort(stable=True), np.unique(text.host_lengths, return_counts=True)
        outputs, finals = [], []
        for length, columns in zip(lengths.tolist(), order.split(counts.tolist()), strict=True):
            states, final = self._read(table, text.tokens[:length, columns], text.marks[:length, columns])
            outputs.append(nn.functional.pad(states, (0, 0, 0, 0, 0, len(text.tokens) - length)))
            finals.append(final)
        back = order.argsort()
        return torch.cat(outputs, 1).index_select(1, back).flatten(0, 1), torch.cat(finals).index_select(0, back)

    def start(self, encoded: Tensors, chunks: Chunks) -> tuple[Tensors, Tensors]:
        states, finals = encoded
        values = states.index_select(0, chunks.places.flatten())
        keys, values = (rows.view(*chunks.places.shape, -1) for rows in (StepLinear(self.key.weight)(values), values))
        hidden, cell = finals.index_select(0, chunks.windows).unbind(1)  # each [chunks, layers, hidden]
        return (keys, values, chunks.padding), (hidden, cell, torch.zeros_like(hidden[:, 0]))

    def decode(self, memory: Tensors, state: Tensors, previous: Tensor) -> Decoded:
        if not (self.training and previous.is_cpu):
            return self._unroll(memory, state, previous, [len(previous)] * previous.shape[1])
        # With the longest first, a chunk that has ended can be left out. Only a CPU gains by that.
        going = previous != PAD
        order = going.sum(1).argsort(descending=True, stable=True)
        memory, state = (tuple(tensor.index_select(0, order) for tensor in part) for part in (memory, state))
        decoded = self._unroll(memory, state, previous[order], [count for count in going.sum(0).tolist() if count])
        back = order.argsort()
        return Decoded(decoded.log_probabilities.index_select(0, back), decoded.attention[back], ())

    def _read(self, table: Tensor, tokens: Tensor, marks: Tensor) -> tuple[Tensor, Tensor]:
        """The top layer's states [time, windows, hidden], and the final ones [windows, 2, layers, hidden]."""
        marked, rows = _distinct(2 * tokens + marks)
        inputs, finals = nn.functional.embedding(marked // 2, table) + (marked % 2)[:, None] * self.mark, []
        for depth, lstm in enumerate(self.encoder):
            assert isinstance(lstm, nn.LSTM)
            inputs = self._drop(inputs) if depth else inputs
            # At the paper's size, a CPU's fused LSTM is a third slower than its steps.
            is_fused = lstm.bidirectional or not inputs.is_cpu
            states, final = lstm(nn.functional.embedding(rows, inputs)) if is_fused else unrolled(lstm, inputs, rows)
            finals.append(torch.stack(final).permute(2, 0, 1, 3).flatten(2))
            inputs, rows = states.flatten(0, 1), _places(tokens)
        return states, torch.stack(finals, 2)

    def _unroll(self, memory: Tensors, state: Tensors, previous: Tensor, counts: Sequence[int]) -> Decoded:
        """Each step is taken for so many of the first chunks."""
        keys, values, padding = memory[0].float(), memory[1].float(), memory[2]
        hidden, cell, fed = list(state[0].unbind(1)), list(state[1].unbind(1)), state[2]
        reads = [
            StepLinear(layer.get_parameter("weight_ih"), _bias(layer) if depth else None)
            for depth, layer in enumerate(self.decoder)
        ]
        recurs = [StepLinear(layer.get_parameter("weight_hh")) for layer in self.decoder]
        combine = StepLinear(self.combine.weight)
        outputs, weights = [], []
        for count, known in zip(counts, self._token_gates(previous).unbind(), strict=False):
            if count < len(fed):
                keys, values, padding, fed = (tensor[:count] for tensor in (keys, values, padding, fed))
                hidden, cell = [tensor[:count] for tensor in hidden], [tensor[:count] for tensor in cell]
            for depth, (read, recur) in enumerate(zip(reads, recurs, strict=True)):
                gates = read(self._drop(hidden[depth - 1])) if depth else read(fed) + known[:count]
                hidden[depth], cell[depth] = lstm_step(gates + recur(hidden[depth]), cell[depth])
            attention, context = attend(torch_backend, hidden[-1][:, None], keys, values, padding)
            fed = self._drop(combine(torch.cat([context[:, 0], hidden[-1]], -1)).tanh())
            weights.append(attention[:, 0])
            outputs.append(fed)
        log_probabilities = self.generator(_padded(outputs, previous)).float().log_softmax(-1)
        after = torch.stack(hidden, 1), torch.stack(cell, 1), fed
        return Decoded(log_probabilities, _padded(weights, previous), after)

    def _token_gates(self, previous: Tensor) -> Tensor:
        """What the tokens add to the first layer's gates [steps, chunks, gates]."""
        tokens, rows = _distinct(previous.T)
        return nn.functional.embedding(
            rows, StepLinear(self.token_gates.weight, _bias(self.decoder[0]))(self.target_embedding(tokens))
        )

    def _drop(self, values: Tensor) -> Tensor:
        return dropped(values, self.dropout) if self.training and self.dropout else values


def _padded(steps: Sequence[Tensor], previous: Tensor) -> Tensor:
    """[chunks, steps, size] from each step's rows."""
    table = torch.stack([nn.functional.pad(rows, (0, 0, 0, len(previous) - len(rows))) for rows in steps], 1)
    return nn.functional.pad(table, (0, 0, 0, previous.shape[1] - len(steps)))


def _bias(cell: nn.Module) -> Tensor:
    return cell.get_parameter("bias_ih") + cell.get_parameter("bias_hh")


def _distinct(tokens: Tensor) -> Tensors:
    """Tokens, and each place's row among them. Finding repeats would make a GPU's host wait for it."""
    return tokens.unique(return_inverse=True) if tokens.is_cpu else (tokens.flatten(), _places(tokens))


def _places(tokens: Tensor) -> Tensor:
    return torch.arange(tokens.numel(), device=tokens.device).view(tokens.shape)
