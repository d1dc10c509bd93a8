import json
import shutil
import subprocess
import sys

import openpyxl
import pytest

from dialectmt import Translator
from dialectmt.files import open_table, write_table

ROWS = [
    {"話者": "A", "dialect": "East", "text": "tasu mina", "standard": "kasu", "xmin": "1.10"},
    {"話者": "=B", "dialect": "west", "text": "", "standard": "", "xmin": "2"},
    {"話者": "B", "dialect": "west", "text": "gazu", "standard": "kasu", "xmin": "3"},
]


def cells(path):
    return [row.cells for row in open_table(path).rows]


@pytest.mark.parametrize("name", ["方言 データ,1.tsv", "a.csv", "a.xlsx", "a.tsv.gz"])
def test_a_table_gains_a_column_even_in_place(cli, toy_run, tmp_path, name):
    write_table(table := tmp_path / name, list(ROWS[0]), ROWS)
    assert cli("translate", run=toy_run, input=table, output=table).status == 0
    assert cells(table) == [
        row | {"translation": text} for row, text in zip(ROWS, ["kasu mina", "", "kasu"], strict=True)
    ]


def test_from_the_standard_the_dialect_column_names_the_target(cli, toy_run, tmp_path):
    write_table(tmp_path / "in.tsv", list(ROWS[0]), ROWS)
    cli("translate", run=toy_run, input=tmp_path / "in.tsv", output=tmp_path / "out.txt", source="standard")
    assert (tmp_path / "out.txt").read_text() == "tasu\n\ngazu\n"


def test_several_files_keep_their_names(cli, toy_run, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.txt").write_bytes(b"tasu\r\n\r\nmina")
    (tmp_path / "in" / "b.txt").write_text("")
    for pattern in ("in", "in/*.txt"):
        assert (
            cli("translate", run=toy_run, input=tmp_path / pattern, output=tmp_path / "out", source="east").status == 0
        )
        assert {file.name: file.read_text() for file in (tmp_path / "out").iterdir()} == {
            "a.txt": "kasu\n\nmina\n",
            "b.txt": "",
        }


def test_jsonl_has_spans_confidences_and_alternatives(cli, japanese_run, tmp_path):
    (tmp_path / "in.txt").write_text("明日は行かへん。\nべらぼうにしんきくさいやっちゃ\n", "utf-8")
    cli(
        "translate",
        run=japanese_run,
        input=tmp_path / "in.txt",
        output=tmp_path / "out.jsonl",
        source="osaka",
        alternatives=2,
    )
    easy, hard = map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())
    assert [(chunk["start"], chunk["end"], chunk["translation"]) for chunk in easy["chunks"]] == [
        (0, 3, "明日は"),
        (3, 8, "行かない。"),
    ]
    assert hard["confidence"] < easy["confidence"]
    assert max(len(chunk["alternatives"]) for chunk in hard["chunks"]) == 2


def test_a_bad_row_is_named_and_the_old_output_stays(cli, toy_run, tmp_path):
    write_table(tmp_path / "in.tsv", list(ROWS[0]), [*ROWS, ROWS[0] | {"dialect": "south"}])
    (tmp_path / "out.tsv").write_text("old")
    result = cli("translate", run=toy_run, input=tmp_path / "in.tsv", output=tmp_path / "out.tsv")
    assert (result.status, "line 5" in result.err, "south" in result.err) == (2, True, True)
    assert (tmp_path / "out.tsv").read_text() == "old"


def test_stdin_is_answered_as_it_comes_and_a_closed_pipe_ends_quietly(toy_run):
    command = [sys.executable, "-m", "dialectmt", "translate", f"run={toy_run}", "source=east"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE, bufsize=0
    ) as process:
        process.stdin.write(b"tasu\n")
        assert process.stdout.readline() == b"kasu\n"
        process.stdout.close()
        process.stdin.write(b"tasu\n" * 10)
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_every_damaged_file_of_a_model_is_one_clear_message(cli, toy_run, tmp_path):
    (tmp_path / "in.txt").write_text("tasu\n")
    for file in (toy_run / "model").iterdir():
        for content in (file.read_bytes()[: file.stat().st_size // 2], b"[]", None):
            shutil.copytree(toy_run / "model", tmp_path / "run" / "model", dirs_exist_ok=True)
            copy = tmp_path / "run" / "model" / file.name
            copy.unlink() if content is None else copy.write_bytes(content)
            result = cli("translate", run=tmp_path / "run", input=tmp_path / "in.txt", source="east")
            assert (result.status, result.out, result.err.count("\n")) == (2, "", 1), file.name


def test_a_newer_format_is_refused(cli, toy_run, tmp_path):
    shutil.copytree(toy_run / "model", tmp_path / "model")
    manifest = tmp_path / "model" / "manifest.json"
    manifest.write_text(json.dumps(json.loads(manifest.read_text("utf-8")) | {"format": 99}))
    result = cli("translate", run=tmp_path)
    assert (result.status, "newer format 99" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("name", "content"), [("a.txt", "tasu\n"), ("a.csv", "Survey of 1980\ndialect,text\neast,tasu\n")]
)
def test_output_in_place_loses_neither_text_nor_a_title(cli, toy_run, tmp_path, name, content):
    (file := tmp_path / name).write_text(content)
    assert cli("translate", run=toy_run, input=file, output=file, source="east").status == 0
    assert "kasu" in file.read_text("utf-8")
    assert (tmp_path / f"original 1 of {name}").read_text() == content


def test_a_workbook_shows_in_red_the_chunks_that_are_listed_as_doubtful(cli, japanese_run, tmp_path):
    write_table(table := tmp_path / "a.xlsx", ["text"], [{"text": "明日はべらぼうにしんきくさいやっちゃ"}])
    [detailed] = Translator.load(japanese_run).translate_in_detail([cells(table)[0]["text"]], "osaka")
    below = max(chunk.confidence for chunk in detailed.chunks)
    result = cli("translate", run=japanese_run, input=table, output=table, source="osaka", doubtful_below=below)
    runs = openpyxl.load_workbook(table, rich_text=True).active["B2"].value
    red = "".join(run.text for run in runs if run.font.color)
    assert red == "".join(chunk.translation for chunk in detailed.chunks if chunk.confidence < below) != str(runs)
    assert "1 have doubtful places" in result.err
