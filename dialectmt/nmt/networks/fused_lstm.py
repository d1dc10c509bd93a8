"""PyTorch's LSTM, made safe for mixed precision on CUDA."""

from typing import Any

import torch
from torch import nn


class LSTM(nn.LSTM):
    """On CUDA it computes in float32.

    Autocast gives cuDNN float16 even when asked for bfloat16, and without loss scaling small gradients would vanish.
    """

    def forward(self, input: Any, hx: Any = None) -> Any:
        if not input.is_cuda:
            return super().forward(input, hx)
        with torch.autocast("cuda", enabled=False):
            return super().forward(input.float(), hx and tuple(state.float() for state in hx))
