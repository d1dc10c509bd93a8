import numpy as np
import pytest

from dialectmt.experiments.registry import EXPERIMENTS
from dialectmt.experiments.sato_distances import p_value
from dialectmt.files import open_table, read_json, write_lines, write_table
from dialectmt.reports.tables import ResultTable, latex_lines, markdown_lines

QUICK = {"features": "bigram", "components": "3,5", "kappa": 5}


def rows_of(path):
    return [row.cells for row in open_table(path).rows]


@pytest.fixture
def labelled(made_up, tmp_path):
    rows = [{"dialect": label, "text": text} for text, label in made_up(20, words=100)]
    write_table(tmp_path / "made.tsv", ["dialect", "text"], rows)
    return tmp_path / "made.tsv"


def test_every_row_comes_back_and_the_report_shows_text_as_text(cli, made_up, tmp_path):
    rows = [{"dialect": f"<i>{label}", "text": f"<img> {text}", "cluster": "mine"} for text, label in made_up(30)]
    rows[3:3] = [{"dialect": "<i>east", "text": text, "cluster": "mine"} for text in ("", "123", "sa")]
    write_table(tmp_path / "in.csv", list(rows[0]), rows)
    result = cli("cluster", input=tmp_path / "in.csv", k=3, output=tmp_path / "out")
    assert result.status == 0, result.err
    found = rows_of(tmp_path / "out/clusters.tsv")
    assert [list(row.values())[:3] for row in found] == [list(row.values()) for row in rows]
    assert list(found[0]) == ["dialect", "text", "cluster_old", "cluster", "too_short"]
    assert [index for index, row in enumerate(found) if not row["cluster"]] == [3]
    assert [index for index, row in enumerate(found) if row["too_short"] == "true"] == [3, 4, 5]
    summary = read_json(tmp_path / "out/summary.json")
    assert 0.9 < summary["accuracy"] <= 92 / 93
    assert any(
        "ije" in entry["ngram"] or "ij" in entry["ngram"] for each in summary["clusters"] for entry in each["ngrams"]
    )
    page = (tmp_path / "out/index.html").read_text(encoding="utf-8")
    assert "<svg" in page
    assert "&lt;img&gt;" in page
    assert "<img>" not in page

    write_lines(tmp_path / "in.txt", [row["text"] for row in rows])
    assert cli("cluster", input=tmp_path / "in.txt", k=3, output=tmp_path / "plain").status == 0
    assert [row["cluster"] for row in rows_of(tmp_path / "plain/clusters.tsv")] == [row["cluster"] for row in found]


def test_a_group_shares_its_cluster_and_its_length(cli, made_up, tmp_path):
    rows = [{"話者": f"{label}{index % 5}", "text": text} for index, (text, label) in enumerate(made_up(80, words=3))]
    write_table(tmp_path / "in.tsv", ["話者", "text"], rows)
    assert (
        cli("cluster", input=tmp_path / "in.tsv", k=3, group="話者", method="paper", output=tmp_path, **QUICK).status
        == 0
    )
    found = rows_of(tmp_path / "clusters.tsv")
    assert len({(row["話者"], row["cluster"]) for row in found}) == 15
    assert {row["too_short"] for row in found} == {"false"}


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"k": 0}, "k=0"),
        ({"k": "many"}, "k=auto"),
        ({"k": 100}, "Lower k"),
        ({"method": "papr"}, "Did you mean paper"),
        ({"clusterer": "kmeans"}, "method=paper"),
        ({"method": "paper", "kappa": -1}, "kappa"),
        ({"method": "paper", "components": "x"}, "components"),
        ({"group": "speaker"}, "no such column"),
        ({"seed": -1}, "seed"),
    ],
)
def test_mistakes_are_explained(cli, labelled, tmp_path, keys, message):
    result = cli("cluster", input=labelled, output=tmp_path / "out", **keys)
    assert result.status == 2
    assert message in result.err
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("name", [name for name in EXPERIMENTS if name.startswith("sato_")])
def test_each_experiment_writes_its_table_and_figure(cli, labelled, tmp_path, name):
    write_lines(
        tmp_path / "other.tsv", ["dialect\ttext", *(f"x\t{'きょうはさむいね' * count}" for count in range(9, 29))]
    )
    result = cli(
        "experiment", name=name, corpus=labelled, other_corpus=tmp_path / "other.tsv", output=tmp_path / "out", **QUICK
    )
    assert result.status == 0, result.err
    assert {path.name for path in (tmp_path / "out").iterdir()} == {
        f"{name}.{kind}" for kind in ("tsv", "md", "tex", "svg", "png")
    }
    rows = rows_of(tmp_path / "out" / f"{name}.tsv")
    if name == "sato_distances":
        assert [row["significance"] for row in rows] == ["**"] * 3
    elif name == "sato_scatter":
        assert len(rows) == 60
    else:
        assert min(float(row["accuracy"]) for row in rows) > 0.9


def test_a_parallel_corpus_adds_its_standard_side_and_short_lines_are_pooled(cli, tmp_path):
    assert cli("experiment", name="sato_confusion", corpus="sample", output=tmp_path, **QUICK).status == 0
    assert "standard" in [row["dialect"] for row in rows_of(tmp_path / "sato_confusion.tsv")]
    result = cli("experiment", name="sato_confusion", corpus="sample", output=tmp_path, pool="false")
    assert result.status == 2
    assert "min_letters" in result.err


def test_samples_of_one_population_are_seldom_called_different():
    samples = np.random.default_rng(0).normal(size=(100, 2, 30, 200))
    assert np.mean([p_value(one, other) < 0.05 for one, other in samples]) < 0.12


def test_tables_escape_what_markup_would_read():
    table = ResultTable(["a|b", "score"], [["<b>\\input{x} 5% &\n_", 0.12345], ["[1]", None]])
    assert list(markdown_lines(table))[:3] == [
        r"| a\|b | score |",
        "| --- | ---: |",
        r"| \<b\>\\input{x} 5% \& \_ | 0.123 |",
    ]
    latex = list(latex_lines(table))
    assert r"\textless{}b\textgreater{}\textbackslash{}input\{x\} 5\% \& \_ & 0.123 \\" in latex
    assert r"{[}1{]} &  \\" in latex
