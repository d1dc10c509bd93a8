import json
import shutil
import subprocess
import sys

import pytest

import dialectmt
from dialectmt.cli.main import COMMANDS
from dialectmt.files import open_table


def test_every_command_is_a_function_that_needs_no_hydra():
    program = f"import sys, dialectmt as d; assert all(callable(getattr(d, n)) for n in {list(COMMANDS)})\n"
    subprocess.run([sys.executable, "-c", program + "assert not {'hydra', 'torch'} & set(sys.modules)"], check=True)
    assert set(COMMANDS) < set(dir(dialectmt))


def test_a_list_gives_what_a_file_gives(toy_run, tmp_path):
    lines = ["tasu mina", None, "gazu", float("nan")]
    (file := tmp_path / "in.txt").write_text("tasu mina\n\ngazu\n\n")
    dialectmt.translate(toy_run, file, tmp_path / "out.txt")
    assert dialectmt.translate(toy_run, lines) == (tmp_path / "out.txt").read_text().splitlines()
    dialectmt.identify(toy_run, file, tmp_path / "out.tsv")
    written = [row.cells["dialect"] for row in open_table(tmp_path / "out.tsv").rows]
    assert [name for name, _ in dialectmt.identify(toy_run, lines)[::2]] == written
    assert dialectmt.segment(["明日は学校に行く。"], script="original") == ["明日は 学校に 行く。"]


def test_results_come_back_without_files(toy, toy_run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    vectors = dialectmt.embeddings(toy_run)
    assert (vectors.names[-1], len(vectors.vectors)) == ("standard", 4)
    assert dialectmt.atlas(run=toy_run, resamples=2).names == vectors.names[:-1]
    assert dialectmt.attention(toy_run, "tasu", source="east").translation == "kasu"
    rows = toy.rows(90)
    found = dialectmt.cluster([row["text"] for row in rows], k=2, group=[index % 9 for index in range(90)])
    assert (found.clusters, found.summary.k) == (found.clusters[:9] * 10, 2)
    assert not list(tmp_path.iterdir())


def test_a_wrong_key_is_a_user_error(toy_run):
    with pytest.raises(dialectmt.UserError, match="Did you mean source"):
        dialectmt.translate(toy_run, ["a"], sourse="east")
    with pytest.raises(dialectmt.UserError, match="Did you mean epochs"):
        dialectmt.preset(epoch=3)
    with pytest.raises(dialectmt.UserError, match=r"preset\(epochs=3\)"):
        dialectmt.train("sample", "nowhere", epochs=3)
    with pytest.raises(dialectmt.UserError, match="must be positive"):
        dialectmt.train("sample", "nowhere", **{"model.epochs": -1})
    with pytest.raises(dialectmt.UserError, match="kappa needs"):
        dialectmt.cluster(["a"], method="paper", kappa=-1)
    with pytest.raises(dialectmt.UserError, match="2 values of text and 1 values of group"):
        dialectmt.cluster(["a", "b"], group=["x"])


def test_a_run_is_scored_on_its_own_corpus_by_default(toy, toy_run):
    assert dialectmt.evaluate(run=toy_run) == dialectmt.evaluate(toy.corpus, run=toy_run)


def test_the_runs_of_a_sweep_are_ranked_and_tested_against_the_best(cli, toy, toy_run, tmp_path):
    sweep = tmp_path / "sweep"
    shutil.copytree(toy_run, good := sweep / "b=1,c=2")
    settings = dialectmt.preset(epochs=1, hidden_size=8, layers=1, learning_rate=1e-6, lexicon=False, rescore=False)
    poor = dialectmt.train(toy.corpus, sweep / "a", settings)
    result = cli("evaluate", run=sweep, split="dev", output=tmp_path / "runs.json")
    assert [line.split()[0] for line in result.out.splitlines()[:3]] == ["run", str(good), str(poor)]
    stored = json.loads((tmp_path / "runs.json").read_text())["runs"]
    paired = dialectmt.evaluate(run=poor, against=good, split="dev").against
    assert stored[str(poor)]["against"]["bleu_difference"] == paired.bleu_difference < 0
    assert stored[str(poor)]["against"]["bleu_p"] < 0.05
