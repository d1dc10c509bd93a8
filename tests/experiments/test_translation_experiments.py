from collections import Counter

import pytest
from filelock import FileLock

from dialectmt import evaluate, preset
from dialectmt.experiments import lineup
from dialectmt.experiments.neighbours import ablations
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.runs import Runs
from dialectmt.experiments.study import Study
from dialectmt.experiments.word_order import find_reordered
from dialectmt.files import open_table, write_table
from dialectmt.nmt.training.trainer import Trainer

TINY = {"hidden_size": 16, "embedding_size": 8, "epochs": 1, "layers": 1, "beam": 1}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("experiments")
    sites = [("east", 60, 25), ("west", 60, 24), ("North Cape", 71, 25)]
    columns = ["dialect", "latitude", "longitude"]
    write_table(folder / "sites.tsv", columns, (dict(zip(columns, site, strict=True)) for site in sites))
    return folder


@pytest.fixture
def experiment(cli, toy, folder, monkeypatch):
    """Runs one on tiny models, all in one folder, and returns the rows of its table and its log."""
    monkeypatch.setattr(lineup, "preset", lambda: preset(**TINY))

    def run(name, **keys):
        keys = {"corpus": toy.corpus, "sentences": 60} | {f"model.{key}": value for key, value in TINY.items()} | keys
        result = cli("experiment", name=name, output=folder, device="cpu", **keys)
        assert result.status == 0, result.err
        assert all((folder / f"{name}.{kind}").stat().st_size for kind in ("md", "tex", "svg", "png"))
        return [row.cells for row in open_table(folder / f"{name}.tsv").rows], result.err

    return run


def study_of(corpus, output="unused", **keys):
    model = preset("paper_small", **TINY)
    return Study(ExperimentOptions(name="", corpus=str(corpus), output=str(output), model=model, device="cpu", **keys))


def test_systems_are_scored_as_evaluate_scores_them_and_shared_with_examples(experiment, folder):
    rows, log = experiment("systems")
    assert log.index("Cost:") < log.index("Model 1 of")
    by_name = {row["system"]: row for row in rows if row["direction"] == "to standard"}
    assert len(rows) == 10
    assert float(by_name["Mono SMT"]["BLEU"]) > float(by_name["No translation"]["BLEU"]) + 20
    [run] = folder.glob("runs/paper-chunk-d-seed1-to_standard-*")
    assert float(by_name["Multi NMT, labels"]["CER"]) == pytest.approx(
        evaluate(run / "prepared", run=run).cer, abs=0.01
    )

    examples, log = experiment("examples")
    assert "done already" in log
    assert len({row["dialect"] for row in examples}) == 3
    assert {row["edits"] for row in examples if row["system"] == "Reference"} == {"0"}


def test_label_order_trains_each_order_in_each_direction(experiment, folder):
    rows, _ = experiment("label_order")
    assert [row["input"] for row in rows[:4:3]] == ["source, text", "source, text, target"]
    assert [row["order"] for row in rows if not row["p"]] == ["d", "c"]
    assert len(list(folder.glob("runs/paper-chunk-[abc]-seed1-to_dialect-*"))) == 3


def test_difficulty_orders_dialects_and_averages_seeds(experiment, folder):
    rows, _ = experiment("difficulty", seeds="1,2")
    distances = [float(row["distance"]) for row in rows[:-1]]
    assert distances == sorted(distances)
    assert rows[-1]["dialect"] == "mean"
    assert len(list(folder.glob("runs/*seed2*"))) == 2


def test_neighbours_leaves_out_the_nearest_and_the_farthest(experiment, cli, toy, folder):
    systems = ablations(study_of(toy.corpus, sites=str(folder / "sites.tsv"), neighbours=1))
    assert [system.without for system in systems if system.only == "west"] == [["east"], ["North Cape"]]
    rows, _ = experiment("neighbours", sites=folder / "sites.tsv", neighbours=1, sample_sites=1)
    nearest, farthest, contrast = (float(row["difference"]) for row in rows)
    assert contrast == pytest.approx(nearest - farthest, abs=0.02)
    assert len(list(open_table(folder / "neighbours_details.tsv").rows)) == 2
    assert "Give sites=" in cli("experiment", name="neighbours", corpus=toy.corpus, output=folder).err


def test_corpus_counts_japanese_in_kana(experiment, tmp_path):
    pairs = [("学校に 行かへん", "学校に行かない。"), ("りんごを たろうが たべたで", "太郎がりんごを食べたよ。")]
    rows = [{"dialect": "大阪", "text": text, "standard": standard, "split": "train"} for text, standard in pairs]
    write_table(tmp_path / "c.tsv", list(rows[0]), rows)
    [osaka, _], _ = experiment("corpus", corpus=tmp_path / "c.tsv")
    assert (osaka["sentences"], osaka["length"], osaka["chunks"]) == ("2", "10.50", "2.50")
    assert (osaka["order checked"], osaka["reordered %"]) == ("1", "100.00")


def test_word_order_is_judged_only_by_words_that_can_be_paired():
    pairs = [("house red house", "houses red house"), ("house green", "greene houses"), ("big green", "iso green")]
    sides = [(source.split(), target.split()) for source, target in [*pairs, ("", "talo")]]
    assert find_reordered(sides) == [False, True, None, None]
    assert find_reordered(sides + [(["big"], ["iso"])] * 2)[2] is False


def test_a_sample_is_seeded_and_keeps_every_dialect_and_split(toy):
    first, again, other = (study_of(toy.corpus, sentences=90, seed=seed) for seed in (0, 0, 1))
    assert first.digest == again.digest != other.digest
    counts = Counter((aligned.pair.dialect, aligned.pair.split) for aligned in first.prepared.pairs)
    assert (counts.total(), len(counts)) == (90, 9)


def test_an_interrupted_experiment_goes_on_to_the_same_result(toy, tmp_path, monkeypatch):
    whole, broken = (Runs(study_of(toy.corpus, tmp_path / name, sentences=60)) for name in ("whole", "broken"))
    expected, save, saved = whole.outputs([lineup.LABELLED]), Trainer._checkpoint, []

    def save_and_stop(trainer, *rest):
        progress = save(trainer, *rest)
        saved.append(trainer.progress.step)
        if len(saved) == 3:
            raise KeyboardInterrupt
        return progress

    monkeypatch.setattr(Trainer, "_checkpoint", save_and_stop)
    with pytest.raises(KeyboardInterrupt):
        broken.outputs([lineup.LABELLED])
    assert broken.outputs([lineup.LABELLED]) == expected
    assert saved == sorted(set(saved))


def test_a_model_that_another_job_has_in_hand_is_left_until_last(toy, tmp_path, monkeypatch):
    runs, order = Runs(study_of(toy.corpus, tmp_path, sentences=60)), []
    [[task]] = lineup.tasks(lineup.COPY, runs.study)
    other_job = FileLock(runs.folder(task.learner) / ".taken")
    other_job.acquire()

    def translate(learner, dialects, work=runs._translate):
        order.append(learner.method)
        work(learner, dialects)
        other_job.release()

    monkeypatch.setattr(runs, "_translate", translate)
    runs.outputs([lineup.COPY, lineup.LOOKUP])
    assert order == ["lookup", "copy"]


@pytest.mark.parametrize(("key", "value"), [("seeds", "1,1"), ("sentences", 0), ("sentences", 1), ("split", "train")])
def test_senseless_keys_are_refused(cli, toy, tmp_path, key, value):
    result = cli("experiment", name="systems", corpus=toy.corpus, output=tmp_path, **{key: value})
    assert result.status == 2
    assert key in result.err
