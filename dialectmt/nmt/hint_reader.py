"""The decoder's attention over its hints. A hint has a say for as long as the output has followed it."""

import torch
from torch import Tensor, nn

from dialectmt.nmt.hints import FEATURES
from dialectmt.nmt.vocabulary import PAD, START

SIZE = 32
REMAINING = 8


class HintReader(nn.Module):
    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.describe = nn.Sequential(nn.Linear(FEATURES, 2 * SIZE), nn.ReLU(), nn.Linear(2 * SIZE, SIZE))
        self.token = nn.Embedding(vocabulary_size, SIZE)
        self.remaining = nn.Embedding(REMAINING, SIZE)
        self.position = nn.Embedding(REMAINING, SIZE)
        for table in (self.token, self.remaining, self.position):
            nn.init.normal_(table.weight, std=0.3)

    def forward(
        self, queries: Tensor, previous: Tensor, hints: Tensor, described: Tensor, followed: Tensor, position: Tensor
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """Each hint's next token and weight [chunks, steps, hints], what they say together, and which are followed."""
        steps = previous.shape[1]
        places = position[:, None] + torch.arange(steps + 1, device=hints.device)  # [chunks, steps + 1]
        padded = nn.functional.pad(nn.functional.pad(hints, (1, 0), value=START), (0, 1)).transpose(1, 2)
        tokens = padded.gather(1, places.clamp(max=padded.shape[1] - 1)[..., None].expand(-1, -1, hints.shape[1]))
        read, tokens = tokens[:, :-1], tokens[:, 1:]
        followed = ((read != previous[..., None]).cumsum(1) == 0) & followed[:, None] & (tokens != PAD)
        remaining = ((hints != PAD).sum(2)[:, None] - places[:, 1:, None]).clamp(0, REMAINING - 1)
        positions = self.position(places[:, :-1, None].clamp(max=REMAINING - 1))
        keys = (described[:, None] + self.token(tokens) + self.remaining(remaining) + positions).relu()
        scores = (keys * queries[:, :, None]).sum(-1).masked_fill(~followed, -1e9)
        weights = nn.functional.pad(scores, (1, 0)).softmax(-1)[..., 1:]  # the rest of the weight follows no hint
        return tokens, weights, (weights[..., None] * keys).sum(2), followed[:, -1]
