"""The optimisers that a preset can name.

They call PyTorch's functions, since its optimiser classes load its compiler, which takes as long as torch itself.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim.adamw import adamw
from torch.optim.sgd import sgd

from dialectmt.nmt.settings import ModelSettings
from dialectmt.nmt.training import lanes

HIDDEN_MATRICES = (
    "weight_ih",
    "weight_hh",
    "token_gates",
    "bridge.weight",
    "query.weight",
    "key.weight",
    "combine.weight",
)
MOMENTUM = 0.9
ADAM: dict[str, Any] = {"beta1": 0.9, "beta2": 0.98, "eps": 1e-8, "amsgrad": False, "maximize": False, "fused": True}
PLAIN_SGD: dict[str, Any] = {"momentum": 0.0, "dampening": 0.0, "nesterov": False, "maximize": False}
# Each step maps a singular value x to ax + bx³ + cx⁵. Together they take all but the smallest to about 1.
NEWTON_SCHULZ = [
    (4.0848, -6.8946, 2.9270),
    (3.9505, -6.3029, 2.6377),
    (3.7418, -5.5913, 2.3037),
    (2.8769, -3.1427, 1.2046),
]


class Optimizer:
    def __init__(self, module: nn.Module, settings: ModelSettings, bfloat16: bool) -> None:
        self._parameters: dict[str, Tensor] = dict(module.named_parameters())
        self._decay, self._dtype = settings.weight_decay, torch.bfloat16 if bfloat16 else torch.float32
        self.state: dict[str, Tensor] = {}
        self._updates: list[Callable[[float], None]] = [self._sgd]
        if settings.optimizer == "sgd":
            return
        shapes: dict[torch.Size, list[str]] = {}
        others = []
        for name, parameter in self._parameters.items():
            self.state[f"mean {name}"] = torch.zeros_like(parameter)
            if settings.optimizer == "muon" and any(part in name for part in HIDDEN_MATRICES):
                shapes.setdefault(parameter.shape, []).append(name)
            else:
                others.append(name)
                self.state[f"square {name}"] = torch.zeros_like(parameter)
                self.state[f"steps {name}"] = parameter.new_zeros(())
        # The costliest come first, so that the lanes end together.
        ranked = sorted(shapes, key=lambda shape: -len(shapes[shape]) * shape.numel() * min(shape))
        self._updates = [*(partial(self._muon, shapes[shape]) for shape in ranked), partial(self._adam, others)]

    def step(self, rate: float) -> None:
        lanes.run([partial(update, rate) for update in self._updates])

    @torch.no_grad()
    def _sgd(self, rate: float) -> None:
        parameters, gradients = self._with_gradients(list(self._parameters))
        sgd(parameters, gradients, [None] * len(parameters), lr=rate, weight_decay=self._decay, **PLAIN_SGD)

    @torch.no_grad()
    def _adam(self, names: list[str], rate: float) -> None:
        means, squares, steps = (
            [self.state[f"{kind} {name}"] for name in names] for kind in ("mean", "square", "steps")
        )
        adamw(*self._with_gradients(names), means, squares, [], steps, lr=rate, weight_decay=self._decay, **ADAM)

    @torch.no_grad()
    def _muon(self, names: list[str], rate: float) -> None:
        """Momentum whose update is made orthogonal, so that rare patterns are learned as fast as common ones.

        PyTorch's own always computes in bfloat16, which most CPUs only emulate.
        """
        (matrices, gradients), means = self._with_gradients(names), [self.state[f"mean {name}"] for name in names]
        torch._foreach_lerp_(means, gradients, 1 - MOMENTUM)
        updates = _orthogonal(torch.stack(torch._foreach_lerp(gradients, means, MOMENTUM)).to(self._dtype))
        torch._foreach_mul_(matrices, 1 - rate * self._decay)
        # This scale gives the update the size of Adam's, so one learning rate serves both.
        torch._foreach_sub_(matrices, updates.float().unbind(), alpha=rate * 0.2 * max(matrices[0].shape) ** 0.5)

    def _with_gradients(self, names: list[str]) -> tuple[list[Tensor], list[Tensor]]:
        parameters = [self._parameters[name] for name in names]
        return parameters, [parameter.grad for parameter in parameters if parameter.grad is not None]


def _orthogonal(matrices: Tensor) -> Tensor:
    """Of each of a stack [matrices, rows, columns]."""
    is_tall = matrices.shape[1] > matrices.shape[2]
    matrices = matrices / (torch.linalg.vector_norm(matrices, dim=(1, 2), keepdim=True) + 1e-12)
    for a, b, c in NEWTON_SCHULZ:
        gram = matrices.mT @ matrices if is_tall else matrices @ matrices.mT
        factor = gram.baddbmm(gram, gram, beta=b, alpha=c)
        matrices = matrices.baddbmm(*((matrices, factor) if is_tall else (factor, matrices)), beta=a)
    return matrices
