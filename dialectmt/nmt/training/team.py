"""The processes that `torchrun` started for one training. Without it, the team is this process alone."""

import atexit
import logging
import os
from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, TypeVar

import torch
from torch import Tensor, distributed, nn

from dialectmt.errors import UserError
from dialectmt.nmt.devices import choose_device

Result = TypeVar("Result")

# The others wait while the writer validates and finishes. A process that has died is noticed at once all the same.
PATIENCE = timedelta(hours=12)


class Team:
    def __init__(self) -> None:
        self.rank, self.size = 0, 1
        if distributed.is_available() and distributed.is_torchelastic_launched():
            self.rank, self.size = int(os.environ["RANK"]), int(os.environ["WORLD_SIZE"])
        if self.size > 1 and not distributed.is_initialized():
            distributed.init_process_group("gloo", timeout=PATIENCE)
            atexit.register(distributed.destroy_process_group)
        if self.rank:
            logging.getLogger("dialectmt").setLevel(logging.ERROR)

    def device(self, name: str) -> str:
        """Each process takes a GPU of its own."""
        if self.size == 1 or name == "cpu" or (name == "auto" and not torch.cuda.is_available()):
            return str(choose_device(name if self.size == 1 else "cpu"))
        if name not in ("auto", "cuda"):
            raise UserError(f"device={name} cannot be shared by torchrun's processes. Use auto, cuda or cpu.")
        index, count = int(os.environ["LOCAL_RANK"]), torch.cuda.device_count()
        if index >= count:
            raise UserError(
                f"Each process needs a GPU, and there are {count}. Lower --nproc_per_node, or use device=cpu."
            )
        torch.cuda.set_device(index)
        return f"cuda:{index}"

    def each(self, work: Callable[[], Result]) -> Result:
        """Every process does the work. A mistake that one of them meets stops them all."""
        return self._agreed(work, share=False)

    def writer(self, work: Callable[[], Result]) -> Result:
        """Only the first process does the work. All get its result, or its error."""
        return self._agreed(work if self.rank == 0 else lambda: None, share=True)

    def check_same(self, facts: object) -> None:
        if any(other != facts for other in self._gathered(facts)):
            raise UserError("torchrun's processes differ in their corpus or keys. Give every machine the same ones.")

    def total(self, value: float) -> float:
        return sum(self._gathered(value))

    def _agreed(self, work: Callable[[], Any], share: bool) -> Any:
        result, failure = None, None
        try:
            result = work()
        except (UserError, OSError) as error:
            if self.size == 1:
                raise
            failure = str(error)
        reports = self._gathered((result if share else None, failure))
        if failures := [message for _, message in reports if message is not None]:
            raise UserError(failures[0])
        return reports[0][0] if share else result

    def _gathered(self, value: Any) -> list[Any]:
        values = [value] * self.size
        if self.size > 1:
            distributed.all_gather_object(values, value)
        return values


class SharedGradients:
    """Sums the processes' gradients, with DistributedDataParallel.

    It wraps the parameters and not the forward pass. So each process makes exactly one exchange per step, whether its
    share of the batch was empty, or was cut up and begun again for want of memory.
    """

    def __init__(self, parameters: Sequence[nn.Parameter], team: Team) -> None:
        self._parameters, self._size = parameters, team.size
        if team.size > 1:
            group = distributed.new_group(backend="nccl") if parameters[0].is_cuda else None
            self._shared = nn.parallel.DistributedDataParallel(_Scaled(parameters), process_group=group)

    def exchange(self) -> None:
        if self._size == 1:
            return
        gradients = [torch.zeros_like(own) if own.grad is None else own.grad for own in self._parameters]
        self._shared.zero_grad()
        torch.autograd.backward(self._shared(self._size), gradients)  # it takes the mean


class _Scaled(nn.Module):
    def __init__(self, parameters: Sequence[nn.Parameter]) -> None:
        super().__init__()
        self.tensors = nn.ParameterList(parameters)

    def forward(self, factor: int) -> list[Tensor]:
        return [tensor * factor for tensor in self.tensors]
