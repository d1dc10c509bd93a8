"""The engine in PyTorch: the one that trains, and that translates on a GPU or with the paper's network."""

from collections.abc import Callable
from typing import Any, ClassVar

import numpy as np
import torch
from torch import Tensor, nn

from dialectmt.nmt.devices import choose_device
from dialectmt.nmt.encoding.batches import Batch
from dialectmt.nmt.encoding.vocabulary import Vocabulary
from dialectmt.nmt.encoding.windows import Windows
from dialectmt.nmt.engine import Engine
from dialectmt.nmt.lookup.lexicon import Lexicon
from dialectmt.nmt.lookup.shortcut import Shortcut
from dialectmt.nmt.memory import BackOff
from dialectmt.nmt.networks import torch_backend
from dialectmt.nmt.networks.context_network import ContextNetwork
from dialectmt.nmt.networks.network import Backend
from dialectmt.nmt.networks.paper_network import PaperNetwork
from dialectmt.nmt.settings import ModelSettings
from dialectmt.ragged import Floats, Ints

GPU_BATCH = 100_000  # characters


class TorchContextNetwork(ContextNetwork, nn.Module):
    def __init__(self, settings: ModelSettings, vocabulary: Vocabulary) -> None:
        super().__init__(settings, vocabulary, torch_backend)


TorchNetwork = TorchContextNetwork | PaperNetwork
NETWORKS: dict[str, type[TorchNetwork]] = {"context": TorchContextNetwork, "paper": PaperNetwork}


class TorchEngine(Engine):
    ops: ClassVar[Backend] = torch_backend
    members: list[TorchNetwork]

    def __init__(
        self,
        settings: ModelSettings,
        vocabulary: Vocabulary,
        lexicon: Lexicon,
        shortcut: Shortcut | None = None,
        device: str = "cpu",
        seed: int = 0,
    ) -> None:
        with torch.random.fork_rng(devices=[]):
            torch.default_generator.manual_seed(seed)
            members = [NETWORKS[settings.network](settings, vocabulary) for _ in range(settings.members)]
        super().__init__(settings, vocabulary, lexicon, shortcut, members)
        self.device, self._back_off = choose_device(device), BackOff()
        self.module = nn.ModuleList(members).to(self.device).eval()
        if self.device.type != "cpu":
            self.batch_size = GPU_BATCH

    def weights(self) -> dict[str, Floats]:
        return {name: self.ops.to_numpy(tensor).copy() for name, tensor in self.module.state_dict().items()}

    def load(self, weights: dict[str, Floats]) -> None:
        try:
            self.module.load_state_dict({name: torch.tensor(array) for name, array in weights.items()})
        except RuntimeError as error:
            raise ValueError("the weights do not fit the network") from error

    @torch.inference_mode()
    def run(self, work: Callable[[Batch], Any], data: Windows, windows: Ints) -> None:
        def attempt(parts: int) -> None:
            for part in np.array_split(windows, min(parts, len(windows))):
                Engine.run(self, work, data, part)

        self._back_off(attempt, len(windows))

    def tensor(self, array: Ints | Floats) -> Tensor:
        return torch.from_numpy(array).to(self.device, non_blocking=self.device.type == "cuda")
