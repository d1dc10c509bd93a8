"""A batch's loss and gradient, summed over the parts into which it was cut to fit the memory."""

from functools import partial
from itertools import product

import torch
from torch import Tensor

from dialectmt.nmt.encoding.batches import Group
from dialectmt.nmt.encoding.vocabulary import PAD
from dialectmt.nmt.networks import noise
from dialectmt.nmt.torch_engine import TorchEngine, TorchNetwork
from dialectmt.nmt.training.feed import Part, Step
from dialectmt.nmt.training.lanes import side_by_side


def backpropagate(engine: TorchEngine, step: Step, keys: list[int], bfloat16: bool) -> Tensor:
    """Sets the parameters' gradients, and returns the members' mean loss per token. `keys` seed the noise."""
    settings, total = engine.settings, torch.zeros((), device=engine.device)
    engine.module.zero_grad()
    for number, (network, part) in enumerate(product(engine.members, step.parts)):
        with torch.autocast(engine.device.type, torch.bfloat16, enabled=bfloat16):
            loss = _loss(network, part, [*keys, number], settings.label_smoothing)
        # The paper's learning rate of 1 is meant for a loss per chunk.
        (loss / (step.tokens if settings.network == "context" else step.chunks)).backward()
        total += loss.detach()
    return total / (step.tokens * len(engine.members))


def _loss(network: TorchNetwork, part: Part, keys: list[int], smoothing: float) -> Tensor:
    device = part.text.tokens.device

    def of_group(number: int, group: Group, *encoded: Tensor) -> Tensor:
        with noise.seeded([*keys, number], device):
            predicted = network.decode(*network.start(encoded, group.chunks), group.previous).log_probabilities
        scores = predicted.gather(2, group.expected[..., None])[..., 0]
        if smoothing:
            scores = scores.lerp(predicted.mean(2), smoothing)
        return -(scores * (group.expected != PAD)).sum()

    with noise.seeded([*keys, 0], device):
        encoded = network.encode(part.text)
    groups = sorted(part.groups, key=lambda group: -group.expected.numel())
    branches = [partial(of_group, number, group) for number, group in enumerate(groups, 1)]
    return torch.stack(list(side_by_side(network, branches, *encoded))).sum()
