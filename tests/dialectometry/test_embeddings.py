import json
import random

import numpy as np
import pytest
from google.protobuf import text_format
from scipy.spatial.distance import pdist
from tensorboard.plugins.projector import ProjectorConfig

from dialectmt import Translator
from dialectmt.dialectometry.options import AtlasOptions
from dialectmt.dialectometry.sources import measure
from dialectmt.files import open_table, write_table

# Two families. The names are out of order, and one has a space, so that a vector under the wrong name shows.
SHIFTS = {"tsugaru": "kg td", "Akita": "kg td ie", "osaka": "ou sh", "old Kyoto": "ou sh mb"}
TINY = {"model.epochs": 1, "model.hidden_size": 16, "model.embedding_size": 8, "model.beam": 1, "device": "cpu"}


@pytest.fixture(scope="module")
def train(cli, tmp_path_factory):
    def trained(dialects=tuple(SHIFTS), **keys):
        folder, rng = tmp_path_factory.mktemp("run"), random.Random(0)
        words = ["".join(rng.choice("ktms") + rng.choice("aio") for _ in range(3)) for _ in range(30)]
        rows = []
        for dialect in dialects:
            shift = str.maketrans(dict(SHIFTS[dialect].split()))
            lines = (" ".join(rng.sample(words, 3)) for _ in range(30))
            rows += [{"dialect": dialect, "text": line.translate(shift), "standard": line} for line in lines]
        write_table(folder / "corpus.tsv", ["dialect", "text", "standard"], rows)
        result = cli("train", corpus=folder / "corpus.tsv", run=folder / "run", **TINY, **keys)
        assert result.status == 0, result.err
        return folder / "run"

    return trained


@pytest.fixture(scope="module")
def run(train):
    return train()


def read_table(path):
    return {name: values for name, *values in (row.cells.values() for row in open_table(path).rows)}


def read_npz(path):
    with np.load(path) as stored:
        return dict(zip(stored["names"].tolist(), stored["vectors"], strict=True))


def read_vec(path):
    header, *rows = (line.split(" ") for line in path.read_text().splitlines())
    assert header == [str(len(rows)), str(len(rows[0]) - 1)]
    return {name.replace("_", " "): values for name, *values in rows}


def read_projector(folder):
    (embedding,) = text_format.Parse((folder / "projector_config.pbtxt").read_text(), ProjectorConfig()).embeddings
    return dict(
        zip(read_table(folder / embedding.metadata_path), np.loadtxt(folder / embedding.tensor_path), strict=True)
    )


@pytest.mark.parametrize(
    ("name", "read"),
    [("v.tsv", read_table), ("v.csv", read_table), ("v.npz", read_npz), ("v.vec", read_vec), ("v", read_projector)],
)
def test_every_format_has_each_label_vector_under_its_name(cli, run, tmp_path, name, read):
    assert cli("embeddings", run=run, output=tmp_path / name).status == 0
    found, expected = read(tmp_path / name), Translator.load(run).label_vectors()
    assert set(found) == {*SHIFTS, "standard"}
    assert all(np.array_equal(np.array(found[label], np.float32), expected[label]) for label in found)


def test_stdout_holds_nothing_but_the_table(cli, run):
    result = cli("embeddings", run=run)
    assert [line.split("\t")[0] for line in result.out.splitlines()] == ["dialect", *sorted(SHIFTS), "standard"]
    assert "Nearest neighbours" in result.err


def test_derived_vectors_carry_the_atlas_distances_and_are_judged(cli, run, tmp_path):
    sites = tmp_path / "sites.csv"
    sites.write_text("dialect,lat,lon,region\ntsugaru,41,140,N\nAkita,40,140,N\nosaka,34.7,135,W\nold Kyoto,35,136,W")
    keys = {"vectors": "derived", "sites": sites, "neighbours": 1, "report": tmp_path / "report.json"}
    assert "same region: 100%" in cli("embeddings", run=run, output=tmp_path / "v.npz", **keys).out
    report = json.loads((tmp_path / "report.json").read_text())
    assert (list(report["neighbours"]["osaka"]), report["mantel_r"] > 0.8) == (["old Kyoto"], True)
    vectors, distances = read_npz(tmp_path / "v.npz"), measure(AtlasOptions(run=str(run))).distances
    assert pdist([vectors[name] for name in distances.names], "sqeuclidean") == pytest.approx(distances.pairs, rel=0.05)
    assert "standard" in vectors


@pytest.mark.parametrize(
    ("keys", "uses_network"),
    [
        ({"direction": "to_dialect"}, True),
        ({"direction": "both", "model": "paper"}, True),
        ({"model.unit": "sentence", "model.label_order": "b"}, False),
    ],
)
def test_any_kind_of_model_gives_the_families(train, cli, keys, uses_network):
    run = train(**keys)
    distances = measure(AtlasOptions(run=str(run))).distances
    assert [distances.names[i] for i in distances.nearest(1)[:, 0]] == ["tsugaru", "osaka", "old Kyoto", "Akita"]
    assert ("network" in distances.method) == uses_network
    result = cli("embeddings", run=run)
    assert (result.status, "untrained" in result.err) == ((0, False) if uses_network else (2, True))


def test_two_dialects_make_an_atlas_and_one_does_not(train, cli, tmp_path):
    two = train(["osaka", "tsugaru"])
    for vectors in ("derived", "labels"):
        assert measure(AtlasOptions(run=str(two), vectors=vectors)).distances.pairs[0] > 0
    assert cli("atlas", run=two, output=tmp_path / "two").status == 0
    one = train(["osaka"])
    assert len(cli("embeddings", run=one).out.splitlines()) == 3
    for result in (cli("atlas", run=one, output=tmp_path / "one"), cli("embeddings", run=one, vectors="derived")):
        assert (result.status, "at least two" in result.err) == (2, True)


@pytest.mark.parametrize("keys", [{"output": "v.png"}, {"vectors": "raw"}, {"neighbours": 0}, {"run": "nowhere"}])
def test_mistakes_are_named(cli, run, keys):
    result = cli("embeddings", **{"run": run} | keys)
    assert (result.status, str(*keys.values()) in result.err, result.out) == (2, True, "")
