import os
import socket
import subprocess
import sys

import pytest
import torch
from safetensors.torch import load_file
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from dialectmt.errors import UserError
from dialectmt.files import write_table
from dialectmt.nmt.training.team import Team
from dialectmt.nmt.training.trainer import Trainer

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="names Linux's loopback interface")

# Without noise, and with small plain steps, the order of a sum is all that can differ.
EXACT = {
    "model.masking": 0,
    "model.hint_dropout": 0,
    "model.precision": "float32",
    "model.optimizer": "sgd",
    "model.learning_rate": 0.3,
    "model.gradient_norm": 100,
    "model.epochs": 2,
    "model.rescore": "false",
}


def torchrun(*arguments):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port = server.getsockname()[1]
    launcher = ["torch.distributed.run", "--nproc_per_node=2", "--master_addr=127.0.0.1", f"--master_port={port}"]
    command = [sys.executable, "-m", *launcher, "-m", "dialectmt", "train", *arguments]
    environment = os.environ | {"GLOO_SOCKET_IFNAME": "lo", "NCCL_SOCKET_IFNAME": "lo"}
    return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=120, check=False)


@pytest.mark.parametrize(
    "device",
    ["cpu", pytest.param("cuda", marks=pytest.mark.skipif(torch.cuda.device_count() < 2, reason="needs two GPUs"))],
)
def test_two_processes_take_over_a_run_and_end_as_one_does(cli, toy, tmp_path, monkeypatch, device):
    write_table(tmp_path / "small.tsv", ["dialect", "text", "standard"], toy.rows(40))
    keys = toy.tiny | EXACT | {"corpus": tmp_path / "small.tsv", "device": device}
    one, two = tmp_path / "one", tmp_path / "two"
    cli("train", run=one, **keys)

    def interrupted(trainer, number, take=Trainer.step):
        assert min(len(trainer.plan.windows(step)) for step in range(trainer.plan.steps)) == 1  # a process will idle
        if number == 4:
            raise KeyboardInterrupt
        return take(trainer, number)

    monkeypatch.setattr(Trainer, "step", interrupted)
    assert cli("train", run=two, **keys).status == 130
    # The sweep's second job must fail, and on the writer alone.
    (tmp_path / "file").touch()
    done = torchrun(
        "-m", f"run={two},{tmp_path / 'file'}", *(f"{key}={value}" for key, value in keys.items()), "resume=true"
    )
    assert done.stderr.count("Training 100%") == done.stderr.count("The model is in") == 1, done.stderr
    assert done.returncode
    assert "dialectmt: " + str(tmp_path / "file") + ": is a file" in done.stderr
    assert "UserError" not in done.stderr

    alone, together = (load_file(run / "state.safetensors") for run in (one, two))
    torch.testing.assert_close(together, alone, atol=1e-4 if device == "cpu" else 1e-2, rtol=0)
    assert len(list((two / "tensorboard").iterdir())) == 2
    losses = [EventAccumulator(str(run / "tensorboard")).Reload().Scalars("train/loss")[-1].value for run in (one, two)]
    assert losses[1] == pytest.approx(losses[0], rel=1e-3)


def test_a_mistake_on_another_process_stops_this_one(monkeypatch):
    team = Team()
    monkeypatch.setattr(team, "_gathered", lambda own: [own, (None, "corpus.tsv: no such file")])
    with pytest.raises(UserError, match="no such file"):
        team.each(lambda: "read")
    with pytest.raises(UserError, match="differ"):
        team.check_same("this corpus")
