import os
import shutil
import signal
from pathlib import Path

import pytest

from dialectmt.cli import train
from dialectmt.files import write_table

LOCAL = {"hydra/launcher": "submitit_local"}
SLURM = {"hydra/launcher": "submitit_slurm"}


def test_a_preempted_job_resumes_and_a_failed_one_is_one_message(cli, toy, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_table("方言 a=1.tsv", ["dialect", "text", "standard"], toy.rows(30))
    keys = toy.tiny | {"corpus": "方言 a=1.tsv", "model.epochs": 4, "model.dropout": 0.2}
    cli("train", run="whole", **keys)
    Path("sweep").mkdir()
    Path("sweep/seed=2").write_text("in the way")

    def preempted_once(config):  # travels to the job in place of `train.run`
        from dialectmt.nmt.training.trainer import Trainer
        from dialectmt.pipeline.learning.training import run_job

        def step(trainer, number, take=Trainer.step):
            with Path("steps").open("a") as file:
                print(number, file=file)
            if number == trainer.plan.steps // 2 and not config.resume:
                os.kill(os.getpid(), signal.SIGUSR2)
            return take(trainer, number)

        Trainer.step = step
        run_job(config)

    monkeypatch.setattr(train, "run", preempted_once)
    launcher = LOCAL | {"hydra.launcher.timeout_min": 30, "hydra.sweep.dir": "ログ, 1"}
    result = cli("train", "-m", run="sweep", seed="1,2", overwrite="true", **keys, **launcher)
    assert (result.status, result.err.count("\n")) == (2, 2)
    assert "1 of 2 jobs failed" in result.err
    assert "seed=2: is a file" in result.err
    assert any("preempted" in log.read_text() for log in Path("ログ, 1").rglob("*.err"))
    assert Path("steps").read_text().split().count("0") == 1
    whole, resumed = (Path(run, "model/manifest.json").read_text() for run in ("whole", "sweep/seed=1"))
    assert resumed == whole  # which holds the checksums


@pytest.mark.skipif(bool(shutil.which("srun")), reason="would use a real cluster")
def test_slurm_is_given_the_launchers_keys(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keys = {"partition": "gpu,long", "timeout_min": 90, "setup": "[module load cuda]", "additional_parameters.nice": 5}
    launcher = SLURM | {f"hydra.launcher.{key}": value for key, value in keys.items()}

    def submit():
        return cli("experiment", "-m", name="systems,examples", corpus="sample", output="out", **launcher)

    assert "srun" in submit().err.splitlines()[-1]
    for program in ("srun", "sbatch"):
        Path(program).write_text('#!/bin/sh\ncp "$1" script; echo invalid partition >&2; exit 1\n')
        Path(program).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    result = submit()
    assert result.status == 2
    assert "invalid partition" in result.err.splitlines()[-1]
    for line in ("--partition=gpu,long", "--time=90", "--array=0-1", "--nice=5", "module load cuda"):
        assert line in Path("script").read_text()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"hydra/launcher": "slurm"}, "submitit_slurm"),
        ({"hydra.launcher.partition": "gpu"}, "needs a launcher"),
        (SLURM | {"hydra.launcher.partiton": "gpu"}, "Did you mean hydra.launcher.partition?"),
        (LOCAL | {"hydra.launcher.timeout_min": "1h"}, "whole number"),
        (LOCAL | {"hydra.launcher.tasks_per_node": 2}, "torchrun"),
    ],
)
def test_a_mistake_in_the_launchers_keys_is_one_message(cli, keys, message):
    result = cli("train", corpus="sample", run="run", **keys)
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert message in result.err
