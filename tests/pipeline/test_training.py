import signal
import subprocess
import sys

import pytest
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from dialectmt import Translator, evaluate
from dialectmt.files import write_table
from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.training.trainer import Trainer
from dialectmt.pipeline.learning.job import locked
from dialectmt.pipeline.learning.lessons import oversampled


@pytest.fixture
def quick(toy, tmp_path):
    write_table(tmp_path / "small.tsv", ["dialect", "text", "standard"], toy.rows(120))
    return toy.tiny | {"corpus": tmp_path / "small.tsv", "model.epochs": 3, "model.dropout": 0.2}


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def test_the_toy_language_needs_the_labels(cli, toy, toy_run, tmp_path):
    keys = {"model.epochs": 6, "model.label_order": "none"}
    assert cli("train", corpus=toy.corpus, run=tmp_path, direction="to_dialect", **toy.tiny, **keys).status == 0
    with_labels, without = (evaluate(toy.corpus, run=run, direction="to_dialect").cer for run in (toy_run, tmp_path))
    assert with_labels < 1
    assert without > 10


@pytest.mark.parametrize(
    "keys",
    [
        {
            "model": "paper_small",
            "model.batch_size": 32,
            "model.optimizer": "muon",
            "model.learning_rate": 0.012,
            "model.epochs": 8,
        },
        {"model.unit": "sentence"},
        {"model.tokens": "sentencepiece", "model.sentencepiece_size": 40, "model.oversample": True},
    ],
)
def test_the_papers_variants_learn(cli, toy, tmp_path, keys):
    assert cli("train", corpus=toy.corpus, run=tmp_path, **toy.tiny | {"model.epochs": 5} | keys).status == 0
    scores = evaluate(toy.corpus, run=tmp_path)
    assert scores.cer < scores.copy_cer / 3


@pytest.mark.parametrize("model", ["default", "paper"])
def test_an_interrupted_run_resumes_to_the_same_model(cli, quick, tmp_path, monkeypatch, model):
    cli("train", run=tmp_path / "whole", model=model, **quick)
    step, steps = Trainer.step, []

    def interrupted(trainer, number):
        steps.append(number)
        if len(steps) == trainer.plan.steps // 2:
            raise KeyboardInterrupt
        return step(trainer, number)

    monkeypatch.setattr(Trainer, "step", interrupted)
    assert cli("train", run=tmp_path / "broken", model=model, **quick).status == 130
    assert "resume=true" in cli("train", run=tmp_path / "broken", model=model, **quick).err
    assert cli("train", run=tmp_path / "broken", resume="true").status == 0
    assert steps.count(0) == 1
    assert contents(tmp_path / "broken" / "model") == contents(tmp_path / "whole" / "model")


def test_a_killed_run_resumes_to_the_same_model(cli, quick, tmp_path):
    keys = quick | {"model.epochs": 8}
    cli("train", run=tmp_path / "whole", **keys)
    arguments = [f"{key}={value}" for key, value in keys.items()]
    command = [sys.executable, "-m", "dialectmt", "train", f"run={tmp_path / 'killed'}", *arguments]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        next(line for line in process.stderr if "30%" in line or "31%" in line or "32%" in line)
        process.kill()
    assert process.returncode == -signal.SIGKILL
    assert cli("train", run=tmp_path / "killed", resume="true", **keys).status == 0
    assert contents(tmp_path / "killed" / "model") == contents(tmp_path / "whole" / "model")


def test_a_finished_run_is_left_alone_unless_asked(cli, quick, tmp_path):
    run = tmp_path / "run"
    cli("train", run=run, **quick)
    before = contents(run)
    assert "overwrite=true" in cli("train", run=run, **quick).err
    assert cli("train", run=run, resume="true", **quick).status == 0
    assert "seed was 1 and is now 2" in cli("train", run=run, resume="true", seed=2, **quick).err
    with locked(run):
        assert "another process" in cli("train", run=run, overwrite="true", **quick).err
    quick["corpus"].write_text(quick["corpus"].read_text() + "east\tka\tta\n")
    assert "corpus has changed" in cli("train", run=run, resume="true", **quick).err
    assert contents(run) == before
    assert cli("train", run=run, overwrite="true", **quick).status == 0
    assert contents(run) != before


def test_tensorboard_has_curves_and_samples(toy_run):
    events = EventAccumulator(str(toy_run / "tensorboard")).Reload()
    losses = [point.value for point in events.Scalars("train/loss")]
    assert losses[-1] < losses[0] / 5
    assert len(events.Scalars("dev/cer")) == 10
    assert events.Tags()["tensors"] == ["dev/samples/text_summary"]


def test_the_best_weights_on_dev_are_kept(cli, quick, tmp_path, monkeypatch):
    step = Trainer.step

    def ruined_at_the_end(trainer, number):
        loss = step(trainer, number)
        if number == trainer.plan.steps - 1:
            for parameter in trainer.engine.module.parameters():
                parameter.data.zero_()
        return loss

    monkeypatch.setattr(Trainer, "step", ruined_at_the_end)
    cli("train", run=tmp_path / "run", **quick)
    assert Translator.load(tmp_path / "run").label_vectors()["east"].any()


def test_one_dialect_and_two_rows_are_enough(cli, toy, tmp_path):
    (tmp_path / "no.tsv").write_text("text\tstandard\nka ta\tga ta\nmi\tmi\n")
    assert cli("train", corpus=tmp_path / "no.tsv", run=tmp_path / "run", **toy.tiny, **{"model.epochs": 2}).status == 0
    translator = Translator.load(tmp_path / "run")
    assert translator.dialects == ["no"]
    assert translator.translate(["ka"]) != [""]


def test_a_prepared_corpus_trains_without_the_tagger(japanese_run, toy, tmp_path):
    block = "import sys; sys.modules.update(fugashi=None, unidic_lite=None, pykakasi=None)"
    program = f"{block}; from dialectmt.cli.main import main; sys.exit(main())"
    keys = toy.tiny | {"corpus": japanese_run / "prepared", "run": tmp_path, "model.epochs": 1}
    subprocess.run(
        [sys.executable, "-c", program, "train", *(f"{key}={value}" for key, value in keys.items())], check=True
    )
    assert Translator.load(tmp_path).translate(["学校"], "osaka") == ["学校"]


def test_oversampling_makes_dialects_equal():
    sentences = [Sentence(dialect, "standard", ["a", "b"], "  ") for dialect in "xxxxxxyy"]
    assert sorted(sentence.source_label for sentence in oversampled(sentences)) == list("xxxxxxyyyyyy")


def test_a_sweep_trains_each_combination(cli, quick, tmp_path):
    assert cli("train", "-m", run=tmp_path / "sweep", seed="1,2", **quick | {"model.epochs": 1}).status == 0
    first, second = (contents(tmp_path / "sweep" / f"seed={seed}" / "model") for seed in (1, 2))
    assert first.keys() == second.keys()
    assert first != second
