import shutil

import pytest


@pytest.fixture
def desk(tmp_path, monkeypatch, toy_run):
    monkeypatch.chdir(tmp_path)
    for name in ("talk.csv", "more.csv", "my talk.csv"):
        (tmp_path / name).write_text("text\ntasu\n")
    shutil.copytree(toy_run / "model", tmp_path / "runs" / "field" / "model")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("translate run=runs/field talk.csv", "Did you mean input=talk.csv?"),
        ("translate runs/field", "Did you mean run=runs/field?"),
        ("train sample", "Did you mean corpus=sample?"),
        ("translate input talk.csv", "Write input=talk.csv"),
        ("translate -i talk.csv", "write input=talk.csv"),
        ("translate --text-column=a", "write text_column=a"),
        ("translate input = talk.csv", "space beside the ="),
        ("translate input= talk.csv", "space beside the ="),
        ("translate input＝talk.csv", "write input=talk.csv"),
        ("translate ｉｎｐｕｔ=talk.csv", "write input=talk.csv"),
        ("translate input=talk.csv\u3000run=x", "write input=talk.csv run=x"),
        ("translate input=my talk.csv", "input='my talk.csv'"),
        ("translate input=more.csv talk.csv", "quoted pattern"),
        ("translate model=runs/field", "Did you mean run?"),
        ("translate text=tasu", "echo TEXT"),
        ("atlas input=talk.csv", "Did you mean corpus?"),
        ("atlas k=3", "Did you mean clusters?"),
        ("atlas corpus=sample output=atlas.html", "is not a folder"),
        ("train corpus=sample run=x model.dropout=0.1,0.3", "add -m"),
        ("train corpus=sample run=x model.epochs=2.5", "a whole number"),
        ("translate run=runs/field details=maybe", "true or false"),
        ("translate run=runs", "run=runs/field"),
        ("translate run=runs/feild", "Did you mean runs/field?"),
        ("translate run=talk.csv", "is a file"),
        ("translate run=runs/field input=talk.xlsx", "Did you mean talk.csv?"),
        ("segment input=tlak.csv", "Did you mean talk.csv?"),
        ("evaluate run=runs/field", "corpus="),
    ],
)
def test_the_message_says_what_to_type(cli, desk, typed, message):
    result = cli(*typed.split(" "))
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def test_a_sweep_counts_its_jobs_and_names_the_next_step(cli, monkeypatch):
    monkeypatch.setattr("dialectmt.cli.train.run", lambda config: None)
    lines = cli("train", "-m", corpus="sample", run="runs/s", seed="1,2").err.splitlines()
    assert lines == ["Job 1 of 2", "Job 2 of 2", "To rank the runs: dialectmt evaluate run=runs/s split=dev"]
