"""The optimisers that a preset can name."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

from dialectmt.nmt.settings import ModelSettings

HIDDEN_MATRICES = ("weight_ih", "weight_hh", "bridge.weight", "query.weight", "key.weight", "combine.weight")
MOMENTUM = 0.9
# Each step maps a singular value x to ax + bx³ + cx⁵. Together they take all but the smallest to about 1.
NEWTON_SCHULZ = [
    (4.0848, -6.8946, 2.9270),
    (3.9505, -6.3029, 2.6377),
    (3.7418, -5.5913, 2.3037),
    (2.8769, -3.1427, 1.2046),
]


def make_optimizers(module: nn.Module, settings: ModelSettings, bfloat16: bool) -> list[torch.optim.Optimizer]:
    rate, decay = settings.learning_rate, settings.weight_decay
    if settings.optimizer == "sgd":
        return [torch.optim.SGD(module.parameters(), rate, weight_decay=decay)]
    matrices: list[Tensor] = []
    others: list[Tensor] = []
    for name, parameter in module.named_parameters():
        is_hidden = settings.optimizer == "muon" and any(part in name for part in HIDDEN_MATRICES)
        (matrices if is_hidden else others).append(parameter)
    adam = torch.optim.AdamW(others, rate, betas=(0.9, 0.98), weight_decay=decay, fused=True)
    return [adam, Muon(matrices, rate, decay, torch.bfloat16 if bfloat16 else torch.float32)] if matrices else [adam]


class Muon(torch.optim.Optimizer):
    """Momentum whose update is made orthogonal, so that rare patterns are learned as fast as common ones.

    PyTorch's own always computes in bfloat16, which most CPUs only emulate.
    """

    def __init__(self, matrices: Iterable[Tensor], rate: float, decay: float, dtype: torch.dtype) -> None:
        super().__init__(matrices, {"lr": rate, "weight_decay": decay})
        self._dtype = dtype

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for matrix in group["params"]:
                if not self.state[matrix]:
                    self.state[matrix]["momentum"] = torch.zeros_like(matrix)
                momentum = self.state[matrix]["momentum"].lerp_(matrix.grad, 1 - MOMENTUM)
                update = _orthogonal(matrix.grad.lerp(momentum, MOMENTUM).to(self._dtype))
                # This scale gives the update the size of Adam's, so one learning rate serves both.
                step = group["lr"] * 0.2 * max(matrix.shape) ** 0.5
                matrix.mul_(1 - group["lr"] * group["weight_decay"]).sub_(update, alpha=step)


def _orthogonal(matrix: Tensor) -> Tensor:
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    for a, b, c in NEWTON_SCHULZ:
        gram = matrix @ matrix.T
        matrix = matrix.addmm(gram.addmm(gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
