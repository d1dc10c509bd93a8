import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from dialectmt.cli import config, sweep, train

MAIN = "import sys, dialectmt; from dialectmt.cli.main import main"


def built(*arguments):
    return config.build("train", train.Config, config.parse_arguments(["corpus=c", "run=r", *arguments], train.Config))


@pytest.mark.parametrize("value", ["大阪", "方言 データ,1.txt", "1.10", "no", "01", "a=b#[c]~", "C:\\data\\x.csv"])
def test_values_need_no_quoting(value):
    assert built(f"corpus={value}").corpus == value


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["train", "corpos=x"], "Did you mean corpus?"),
        (["train", "epochs=3"], "Did you mean model.epochs?"),
        (["train", "model=papr"], "Did you mean paper?"),
        (["trian"], "Did you mean train?"),
        (["train", "corpus=sample"], "needs run="),
        (["translate", "--input", "x"], "input=x"),
        (["train", "corpus=c", "run=r", "seed=many"], "seed=many"),
        (["train", "corpus=c", "run=r", "direction=back"], "to_dialect"),
        (["train", "corpus=c", "run=r", "model.dropout=2"], "below 1"),
        (["train", "corpus=c", "run=r", "device=tpu"], "cuda"),
        (["translate", "run=nowhere"], "no such folder"),
    ],
)
def test_a_mistake_is_one_message(cli, arguments, message):
    result = cli(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def test_a_config_file_lies_between_the_preset_and_the_arguments(tmp_path):
    (tmp_path / "my.yaml").write_text("defaults:\n  - model: paper\nspeaker_column: no\nseed: 5\nmodel:\n  epochs: 2\n")
    options = built(f"config={tmp_path / 'my.yaml'}", "seed=7")
    assert built("--config-dir", str(tmp_path), "--config-name=my", "seed=7") == options
    assert (options.model.network, options.model.epochs, options.speaker_column, options.seed) == ("paper", 2, "no", 7)


def test_a_sweep_gives_each_job_its_own_folder():
    jobs = sweep.expand({"run": "runs/s", "seed": "range(1,3)", "model": "default,paper", "corpus": "c"})
    assert [job["run"] for job in jobs] == [
        f"runs/s/seed={seed},model={model}" for seed in "12" for model in ("default", "paper")
    ]


def test_light_commands_do_not_import_torch(toy):
    commands = [
        ["--help"],
        ["segment", f"input={toy.corpus}"],
        ["train", "--help"],
        ["evaluate", f"corpus={toy.corpus}", "split=all", "hypotheses=-"],
    ]
    program = f"{MAIN}; sys.exit(any(map(main, {commands})) or 'torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], input=b"a\n" * 900, stdout=subprocess.DEVNULL, check=True)


def test_the_built_wheel_works_outside_the_checkout(toy, tmp_path):
    root = Path(__file__).parents[2]
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=root, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    keys = [f"{key}={value}" for key, value in toy.tiny.items()]
    commands = [
        ["train", "corpus=sample", "run=run", "model.epochs=1", *keys],
        ["translate", "run=run", "source=osaka"],
    ]
    program = f"{MAIN}; assert 'site' in dialectmt.__file__; sys.exit(any(map(main, {commands})))"
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    output = subprocess.check_output(
        [sys.executable, "-c", program], input="学校に行く。\n".encode(), cwd=tmp_path, env=environment
    )
    assert output.decode().startswith("学校")
    assert sorted(entry.name for entry in tmp_path.iterdir() if entry.is_dir()) == ["run", "site"]
