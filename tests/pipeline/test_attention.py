import numpy as np
import pytest

from dialectmt import Translator, preset, train
from dialectmt.files import open_table
from dialectmt.pipeline.attention import attention


def test_attention_shows_the_translation_between_its_labels(toy_run):
    found = attention(toy_run, "gaza mitu, nogi", "west")
    assert found.translation == Translator.load(toy_run).translate(["gaza mitu, nogi"], "west")[0]
    assert ["".join(chunk.outputs) for chunk in found.chunks] == found.translation.replace(",", "").split()
    assert [name for name, _ in found.chunks[1].inputs] == ["west", *"mitu,", "standard"]
    for chunk in found.chunks:
        assert chunk.weights.shape == (len(chunk.outputs) + 1, len(chunk.inputs))
        assert chunk.weights.sum(1) == pytest.approx(1, abs=1e-5)


def test_a_letter_that_is_kept_is_read_at_its_own_place(toy_run):
    [chunk] = attention(toy_run, "minuto", "west").chunks
    assert np.mean(chunk.weights[:6, 1:7].argmax(1) == np.arange(6)) > 0.5


def test_the_papers_network_shows_its_label_order(toy, tmp_path):
    train(toy.corpus, tmp_path, preset("paper_small", hidden_size=16, epochs=1), direction="to_dialect", device="cpu")
    [chunk] = attention(tmp_path, "kasa", target="west").chunks
    assert chunk.inputs == [("standard", True), ("west", True), *((letter, False) for letter in "kasa")]
    assert chunk.weights.sum(1) == pytest.approx(1, abs=1e-5)


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.tsv", b"chunk")])
def test_the_extension_decides_the_one_file_written(cli, japanese_run, tmp_path, name, start):
    result = cli("attention", run=japanese_run, text="ほんまに知らんかったわ。", source="osaka", output=tmp_path / name)
    assert result.status == 0, result.err
    assert [file.read_bytes()[: len(start)] for file in tmp_path.iterdir()] == [start]
    if name == "a.tsv":
        assert {"osaka", "standard", "ほ"} <= {row.cells["input"] for row in open_table(tmp_path / name).rows}


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"text": "…"}, "no letters"),
        ({"text": "ka " * 200}, "one figure holds"),
        ({"target": "east"}, "not one pass"),
        ({"output": "a.docx"}, ".png"),
    ],
)
def test_what_cannot_be_drawn_is_refused(cli, toy_run, tmp_path, monkeypatch, keys, cause):
    monkeypatch.chdir(tmp_path)
    result = cli("attention", **{"run": toy_run, "text": "gaza", "source": "west"} | keys)
    assert (result.status, cause in result.err, list(tmp_path.iterdir())) == (2, True, [])
