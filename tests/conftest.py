import contextlib
import io
import random
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from dialectmt.cli.main import main
from dialectmt.corpus.reading import read_corpus
from dialectmt.files import write_table
from dialectmt.text.kana import to_katakana
from dialectmt.text.reader import Reader
from dialectmt.text.segmentation import segment

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run_cli(*arguments, **keys):
    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main([*arguments, *(f"{key}={value}" for key, value in keys.items())])
    return Result(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())


@pytest.fixture(scope="session")
def cli():
    """Runs a command in this process: cli("segment", input=path)."""
    return run_cli


# Each dialect writes the standard's sounds in its own way. In east and west, one word means different things.
SHIFTS = {"east": str.maketrans("kt", "tk"), "west": str.maketrans("ks", "gz"), "North Cape": str.maketrans("ao", "oa")}
TINY = {"model.hidden_size": 64, "model.embedding_size": 24, "model.layers": 1, "model.dropout": 0.0, "device": "cpu"}


def toy_rows(count, seed=0, shifts=SHIFTS):
    draw = random.Random(seed)
    rows = []
    for index in range(count):
        lengths = [draw.randint(1, 3) for _ in range(draw.randint(1, 5))]
        standard = " ".join("".join(draw.choice("ktsmn") + draw.choice("aiou") for _ in range(n)) for n in lengths)
        dialect = list(shifts)[index % len(shifts)]
        rows.append({"dialect": dialect, "text": standard.translate(shifts[dialect]), "standard": standard})
    return rows


class Toy(NamedTuple):
    corpus: Path
    rows: Callable
    tiny: dict


@pytest.fixture(scope="session")
def toy(tmp_path_factory):
    """A generated language whose dialects differ by known sound shifts, and the keys of a tiny model."""
    corpus = tmp_path_factory.mktemp("toy") / "toy.tsv"
    write_table(corpus, ["dialect", "text", "standard"], toy_rows(900))
    return Toy(corpus, toy_rows, TINY)


@pytest.fixture(scope="session")
def toy_run(toy):
    run = toy.corpus.with_name("run")
    result = run_cli("train", corpus=toy.corpus, run=run, direction="both", **TINY, **{"model.epochs": 6})
    assert result.status == 0, result.err
    return run


@pytest.fixture(scope="session")
def japanese_run(tmp_path_factory):
    """Osaka in ordinary spelling, and Tsugaru as a spaced katakana transcription."""
    reader, rows = Reader(), []
    for pair in read_corpus("sample").pairs:
        if pair.dialect in ("osaka", "tsugaru"):
            text = to_katakana(segment(pair.text, reader)) if pair.dialect == "tsugaru" else pair.text
            rows.append({"dialect": pair.dialect, "text": text, "standard": pair.standard, "split": pair.split})
    folder = tmp_path_factory.mktemp("japanese")
    write_table(folder / "corpus.tsv", list(rows[0]), rows)
    keys = TINY | {"model.hidden_size": 96, "model.epochs": 6}
    result = run_cli("train", corpus=folder / "corpus.tsv", run=folder / "run", direction="both", **keys)
    assert result.status == 0, result.err
    return folder / "run"
