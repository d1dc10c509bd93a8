"""Training state as safetensors, which holds no code and loads on any device."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import safetensors.torch
from torch import Tensor

from dialectmt.errors import UserError
from dialectmt.files import atomic_file
from dialectmt.nmt.torch_engine import TorchEngine

Weights = dict[str, Tensor]


def copy_weights(engine: TorchEngine) -> Weights:
    return {name: tensor.detach().to("cpu", copy=True) for name, tensor in engine.module.state_dict().items()}


def save_state(path: Path, groups: Mapping[str, Weights], progress: Mapping[str, Any]) -> None:
    tensors = {f"{group}/{name}": tensor.cpu() for group, named in groups.items() for name, tensor in named.items()}
    data = safetensors.torch.save(tensors, {"progress": json.dumps(progress)})
    with atomic_file(path) as draft:
        draft.write_bytes(data)


def load_state(path: Path) -> tuple[dict[str, Weights], dict[str, Any]]:
    groups: dict[str, Weights] = {}
    try:
        with safetensors.safe_open(path, "pt") as file:
            for key in file.keys():  # noqa: SIM118 (not a dict)
                group, _, name = key.partition("/")
                groups.setdefault(group, {})[name] = file.get_tensor(key).clone()
            return groups, json.loads(file.metadata()["progress"])
    except (safetensors.SafetensorError, KeyError, TypeError, ValueError):
        raise UserError(f"{path}: the training state is damaged. Start again with overwrite=true.") from None
