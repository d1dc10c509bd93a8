"""The optimisers that a preset can name."""

import torch
from torch import nn

from dialectmt.nmt.settings import ModelSettings


def make_optimizers(module: nn.Module, settings: ModelSettings) -> list[torch.optim.Optimizer]:
    rate, decay = settings.learning_rate, settings.weight_decay
    if settings.optimizer == "sgd":
        return [torch.optim.SGD(module.parameters(), rate, weight_decay=decay)]
    named = dict(module.named_parameters())
    matrices = [
        named.pop(n)
        for n in list(named)
        if settings.optimizer == "muon"
        and named[n].ndim == 2
        and any(k in n for k in ("weight_ih", "weight_hh", "bridge", "query", "combine"))
    ]
    adam = torch.optim.AdamW(named.values(), rate, betas=(0.9, 0.98), weight_decay=decay, fused=True)
    if not matrices:
        return [adam]
    return [adam, torch.optim.Muon(matrices, rate, weight_decay=decay, adjust_lr_fn="match_rms_adamw")]
