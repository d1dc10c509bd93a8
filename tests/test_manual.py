"""The commands of the README and the manual are run as they are written, on a part of the sample.

To be quick, models are tiny, an experiment takes one seed and an atlas draws one figure.
"""

import io
import re
import shlex
import shutil
import subprocess
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest
import yaml

import dialectmt
from dialectmt.cli.main import COMMANDS, load_command
from dialectmt.corpus import reading
from dialectmt.files import open_table, write_lines, write_table
from dialectmt.nmt.settings import ModelSettings
from dialectmt.reports.atlas import writing

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^(<!-- not run: .+ -->\n)?```(sh|bash|console|python)\n(.*?)^```", re.MULTILINE | re.DOTALL)
DIALECTS = {"osaka": (34.7, 135.5), "hakata": (33.6, 130.4), "tsugaru": (40.6, 140.5)}
TINY = {"hidden_size": 16, "embedding_size": 8, "layers": 1, "epochs": 1, "members": 1, "beam": 2, "phrases": False}


def runnable(page):
    return [(kind, code) for excuse, kind, code in BLOCK.findall(page.read_text("utf-8")) if not excuse]


def write_inputs():
    """The files that the manual speaks of, in the current folder."""
    rows = [row.cells for row in open_table(reading.SAMPLE).rows if row.cells["dialect"] in DIALECTS]
    shared = [row["standard"] for row in rows if row["dialect"] == "hakata"][:30]
    splits = dict(zip(shared, ["train"] * 24 + ["dev", "test"] * 3, strict=True))
    rows = [row | {"split": splits[row["standard"]]} for row in rows if row["standard"] in splits]
    write_table("sample.tsv", list(rows[0]), rows)
    for name in ("fieldwork.xlsx", "対訳.xlsx"):
        write_table(name, ["dialect", "text", "standard"], rows)
    for name in ("talk.xlsx", "talk.csv", "書き起こし.xlsx"):
        talk = (row | {"speaker": index % 9} for index, row in enumerate(rows[:30]))
        write_table(name, ["speaker", "dialect", "text"], talk)
    for name in ("posts.txt", "texts/a.txt", "texts/b.txt"):
        write_lines(name, [row["text"] for row in rows[:30]])
    write_lines("other_system.txt", [row["text"] for row in rows if row["split"] == "test"])
    write_table("words.xlsx", ["dialect", "item", "text"], [row | {"item": row["standard"]} for row in rows])
    write_lines("sites.tsv", ["dialect\tlat\tlon", *(f"{name}\t{y}\t{x}" for name, (y, x) in DIALECTS.items())])
    write_lines("matrix.tsv", ["\tosaka\thakata", "osaka\t0\t1", "hakata\t1\t0"])


@pytest.fixture(scope="module")
def desk(tmp_path_factory, cli):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("desk"))
        write_inputs()
        suited_to, draw_figures = ModelSettings.suited_to, writing.draw_figures
        patch.setattr(reading, "SAMPLE", folder / "sample.tsv")
        patch.setattr(ModelSettings, "suited_to", lambda self, *sizes: replace(suited_to(self, *sizes), **TINY))
        patch.setattr(writing, "draw_figures", lambda atlas: islice(draw_figures(atlas), 1))
        assert cli("train", corpus="sample", run="runs/demo", direction="both").status == 0
        for seed in (1, 2):
            shutil.copytree("runs/demo", f"runs/sweep/seed={seed}")
        yield folder


def run_line(line, cli, monkeypatch):
    words, typed = shlex.split(line.replace("seeds=1,2,3", "seeds=1"), comments=True), ""
    if words[:1] == ["echo"] and "|" in words:
        typed, words = " ".join(words[1 : words.index("|")]) + "\n", words[words.index("|") + 1 :]
    if words[:1] != ["dialectmt"]:
        assert not words or words[0] in ("cp", "cat", "mkdir"), f"Mark the block with <!-- not run: ... -->: {line}"
        subprocess.run(line, shell=True, check=True)
        return
    if words[1] == "train" and "run=runs/demo" in words:  # as for a reader who starts on this page
        shutil.rmtree("runs/demo")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
    result = cli(*words[1:])
    assert result.status == 0, f"{line}\n{result.err}"
    assert not typed or result.out.strip()


@pytest.mark.parametrize("page", [page for page in PAGES if runnable(page)], ids=lambda page: page.name)
def test_the_commands_of_a_page_run(page, desk, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(desk, tmp_path / "desk"))
    names = {}
    for kind, code in runnable(page):
        if kind == "python":
            exec(code, names)
            continue
        lines = code.replace("\\\n", " ").splitlines()
        for line in [line[2:] for line in lines if line.startswith("$ ")] if kind == "console" else lines:
            run_line(line, cli, monkeypatch)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"\s]+)[)"]', BLOCK.sub("", page.read_text("utf-8"))):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        if anchor:
            titles = re.findall(r"(?m)^#+ (.+)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles], link


@pytest.mark.parametrize("command", COMMANDS)
def test_the_examples_in_the_help_have_valid_keys(command, cli, monkeypatch):
    module, called = load_command(command), []
    monkeypatch.setattr(module, "run", called.append)
    for example in re.findall(rf"(?m)^ *(?:echo .*\| )?dialectmt ({command} .*)", module.__doc__):
        assert "launcher" in example or cli(*shlex.split(example)).status == 0, example
    assert called


def test_the_citation_and_the_changelog_name_this_version():
    assert yaml.safe_load((ROOT / "CITATION.cff").read_text("utf-8"))["version"] == dialectmt.__version__
    assert f"## {dialectmt.__version__}" in (ROOT / "CHANGELOG.md").read_text("utf-8")
