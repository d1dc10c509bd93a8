from contextlib import nullcontext

import numpy as np
import pytest
import torch
from test_engine import SMALL, sentences_of, untrained
from torch.utils._python_dispatch import TorchDispatchMode
from torch.utils._pytree import tree_leaves

from dialectmt import preset
from dialectmt.errors import UserError
from dialectmt.nmt.devices import batch_size_on
from dialectmt.nmt.networks import stepwise
from dialectmt.nmt.training import feed, gradients, lanes
from dialectmt.nmt.training.trainer import Trainer

QUIET = {"dropout": 0.0, "masking": 0.0, "hint_dropout": 0.0, "precision": "float32"}
PRESETS = ["default", "paper", "paper_small"]
needs_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


@pytest.fixture
def trainer_of(toy):
    def build(name, device="cpu", **changes):
        sentences = sentences_of(toy.rows(60))
        engine = untrained(preset(name, **SMALL, **changes).suited_to(1000), sentences)
        engine.device = torch.device(device)
        engine.module.to(device).train()
        return Trainer(engine, sentences, sentences[:3], seed=1)

    return build


def gradients_of(trainer):
    trainer.step(0)
    return {name: parameter.grad.cpu() for name, parameter in trainer.engine.module.named_parameters()}


def test_an_unrolled_lstm_is_pytorchs():
    torch.manual_seed(0)
    lstm, inputs, rows = torch.nn.LSTM(5, 7), torch.randn(4, 5, requires_grad=True), torch.randint(4, (6, 3))
    results = []
    for states, (hidden, cell) in (lstm(inputs[rows]), stepwise.unrolled(lstm, inputs, rows)):
        loss = states.sin().sum() + hidden.sum() + cell.square().sum()
        results.append([states, hidden, cell, *torch.autograd.grad(loss, [inputs, *lstm.parameters()])])
    torch.testing.assert_close(*results)


def test_the_papers_short_cuts_change_no_gradient(trainer_of, monkeypatch):
    quick, plain = (trainer_of("paper", **QUIET) for _ in range(2))
    found = gradients_of(quick)
    monkeypatch.setattr(stepwise._Weight, "apply", lambda weight, _: weight)
    monkeypatch.setattr(stepwise._Use, "apply", lambda inputs, weight, _: inputs @ weight.T)
    plain.engine.module.eval()  # which decodes the padding too
    torch.testing.assert_close(found, gradients_of(plain))


def test_lanes_change_no_gradient_and_their_number_no_bit(trainer_of, monkeypatch):
    monkeypatch.setattr(feed, "GROUP_COST", 1)
    threads, found = torch.get_num_threads(), []
    for count in (1, 3):
        monkeypatch.setattr(torch, "get_num_threads", lambda count=count: count)
        with lanes.opened():
            found.append(gradients_of(trainer := trainer_of("default", precision="float32")))
    torch.set_num_threads(threads)
    assert len(trainer.feed.step(0, 1).parts[0].groups) > 1
    torch.testing.assert_close(*found, rtol=0, atol=0)
    torch.testing.assert_close(found[0], gradients_of(trainer_of("default", precision="float32")))


def limit_memory(monkeypatch, windows):
    """The second part that is too large fails, when the first has left its gradients."""
    calls = []

    def limited(network, part, *rest, loss=gradients._loss):
        calls.append(len(part.text.lengths))
        if calls[-1] > windows and len(calls) != 2:
            raise torch.OutOfMemoryError
        return loss(network, part, *rest)

    monkeypatch.setattr(gradients, "_loss", limited)
    return calls


@pytest.mark.parametrize("name", PRESETS)
def test_running_out_of_memory_gives_the_same_update_in_parts(trainer_of, monkeypatch, name):
    whole, cramped = (trainer_of(name, **QUIET) for _ in range(2))
    expected, size = gradients_of(whole), len(whole.plan.windows(0))
    calls = limit_memory(monkeypatch, windows=-(-size // 4))
    torch.testing.assert_close(gradients_of(cramped), expected)
    assert len(calls) == 1 + 2 + 4


def test_no_memory_at_all_is_one_message(trainer_of, monkeypatch):
    limit_memory(monkeypatch, windows=0)
    with pytest.raises(UserError, match="device=cpu"):
        trainer_of("default").step(0)


class Crossings(TorchDispatchMode):
    """Records the operations that take or give both the host's data and the device's."""

    def __init__(self):
        super().__init__()
        self.found = []

    def __torch_dispatch__(self, operation, types, arguments=(), keys=None):
        result = operation(*arguments, **keys or {})
        tensors = [leaf for leaf in tree_leaves([arguments, keys, result]) if isinstance(leaf, torch.Tensor)]
        if len({tensor.device for tensor in tensors}) > 1:
            self.found.append(operation)
        return result


@pytest.mark.parametrize("name", PRESETS)
def test_a_step_neither_reads_from_its_device_nor_sends_to_it(trainer_of, monkeypatch, name):
    # Meta tensors have no values, so item, nonzero, unique and any copy to the host fail on them.
    monkeypatch.setattr(torch, "autocast", lambda *_, **__: nullcontext())
    monkeypatch.setattr(torch, "is_autocast_enabled", lambda *_: False)
    monkeypatch.setattr(torch, "Generator", lambda _, make=torch.Generator: make())
    monkeypatch.setattr("dialectmt.nmt.training.storage.copy_weights", lambda _: {})
    trainer = trainer_of(name, "meta", layers=2)
    with Crossings() as upload:
        trainer.feed.step(0, 1)
    with Crossings() as step:
        assert trainer.step(1).is_meta
    assert 1 <= len(upload.found) <= 4
    assert step.found == []


def test_a_gpu_gets_larger_batches_only_where_enough_updates_remain():
    def sizes(characters):
        settings = preset().suited_to(characters)
        return [batch_size_on(torch.device(name), settings, characters) for name in ("cpu", "cuda")]

    assert len(set(sizes(50_000))) == 1
    assert np.diff(sizes(10_000_000)) > 0


def test_a_run_resumes_with_the_batches_that_it_began_with(trainer_of, tmp_path):
    first, second = (trainer_of("default", epochs=1, batch_size=size) for size in (10_000, 100))
    for trainer in (first, second):
        trainer.run(tmp_path / "state", tmp_path / "events")
    assert (second.plan.steps, second.settings.batch_size) == (first.plan.steps, 10_000)


@needs_gpu
@pytest.mark.parametrize("name", PRESETS)
def test_a_gpu_finds_the_cpus_gradient(trainer_of, name):
    on_cpu, on_gpu = (gradients_of(trainer_of(name, device, **QUIET)) for device in ("cpu", "cuda"))
    torch.testing.assert_close(on_gpu, on_cpu, atol=1e-2, rtol=1e-2)


@needs_gpu
@pytest.mark.parametrize("name", PRESETS)
def test_a_gpu_is_not_waited_for(trainer_of, name):
    trainer = trainer_of(name, "cuda")
    trainer.step(0)
    torch.cuda.set_sync_debug_mode("error")
    try:
        loss = trainer.step(1)
    finally:
        torch.cuda.set_sync_debug_mode("default")
    assert loss.isfinite()


@needs_gpu
@pytest.mark.parametrize("name", PRESETS)
def test_no_layer_falls_to_float16_on_a_gpu(trainer_of, name):
    trainer, kinds = trainer_of(name, "cuda", precision="bfloat16"), set()
    for layer in trainer.engine.module.modules():
        if isinstance(layer, torch.nn.LSTM):
            layer.register_forward_hook(lambda _, __, outputs: kinds.add(outputs[0].dtype))
    trainer.step(0)
    assert kinds == {torch.float32}
