"""Where the network runs, and the precision and batches that suit training there."""

import torch

from dialectmt.errors import UserError
from dialectmt.nmt.settings import ModelSettings

GPU_BATCH, LEAST_UPDATES = 16_000, 1500


def choose_device(name: str) -> torch.device:
    if name == "auto":
        name = "cuda" if torch.cuda.is_available() else "mps" if torch.backends.mps.is_available() else "cpu"
    kind, _, index = name.partition(":")
    counts = {"cpu": lambda: 1, "cuda": torch.cuda.device_count, "mps": torch.mps.device_count}
    if kind not in counts or not (index or "0").isdecimal():
        raise UserError(f"device={name} is not known. Choices: auto, cpu, cuda, cuda:N, mps.")
    if int(index or 0) >= counts[kind]():
        raise UserError(f"device={name}: PyTorch finds no such device here. Use device=auto or device=cpu.")
    return torch.device(name)


def trains_in_bfloat16(precision: str, device: torch.device) -> bool:
    """`auto` says yes only where the hardware does it natively; emulated, it is many times slower."""
    if precision != "auto":
        return precision == "bfloat16"
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return device.type == "cpu" and bool(torch.cpu._is_avx512_bf16_supported())


def batch_size_on(device: torch.device, settings: ModelSettings, characters: int) -> int | None:
    """A GPU takes little longer over a larger batch, so it gets the largest that leaves enough updates."""
    if device.type == "cpu" or settings.network != "context" or not (settings.epochs and settings.batch_size):
        return settings.batch_size
    return max(settings.batch_size, min(GPU_BATCH, characters * settings.epochs // LEAST_UPDATES))
