import json
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.clustering import identifier as module
from dialectmt.clustering.identifier import Identifier
from dialectmt.clustering.identifying import identify_file
from dialectmt.clustering.ngram_matrix import hashed_ngrams
from dialectmt.corpus.reading import read_corpus
from dialectmt.errors import UserError
from dialectmt.files import open_table
from dialectmt.text.kana import swap_kana


def sides(split):
    pairs = [pair for pair in read_corpus("sample").pairs if (pair.split == "train") == (split == "train")]
    texts = [pair.text for pair in pairs] + [pair.standard for pair in pairs]
    return texts, [pair.dialect for pair in pairs] + ["standard"] * len(pairs)


@pytest.fixture(scope="module")
def identifier():
    return Identifier.fit(*sides("train"), seed=0)


@given(st.lists(st.text(max_size=12), max_size=4))
def test_a_text_holds_its_own_distinct_ngrams(texts):
    expected = [len({text[at : at + n] for n in range(1, 6) for at in range(len(text) - n + 1)}) for text in texts]
    assert np.diff(hashed_ngrams(texts).indptr).tolist() == expected


def test_new_sentences_are_recognised_and_the_probability_is_honest(identifier):
    texts, labels = sides("test")
    answers, confidence = map(np.array, zip(*identifier.identify(texts), strict=True))
    right, sure = answers == labels, confidence > 0.9
    assert right.mean() > 0.8
    assert abs(right.mean() - confidence.mean()) < 0.07
    assert right[sure].mean() > 0.95 > right[~sure].mean()


@given(st.lists(st.text() | st.sampled_from(["ほんまに知らんかったわ。", ""]), max_size=5))
def test_a_line_does_not_depend_on_the_others(identifier, texts):
    answers = identifier.identify(texts)
    assert answers == [identifier.identify([text])[0] for text in texts]
    assert all(0 < probability <= 1 for _, probability in answers)


def test_kana_script_and_spaces_change_nothing(identifier):
    texts = sides("test")[0][:30]
    assert identifier.identify([" ".join(swap_kana(text)) for text in texts]) == identifier.identify(texts)


def test_lines_together_are_surer_than_alone(identifier):
    kyoto = [text for text, label in zip(*sides("test"), strict=True) if label == "kyoto"]
    label, probability = identifier.identify_together([*kyoto, ""])
    assert label == "kyoto"
    assert probability > np.mean([alone for _, alone in identifier.identify(kyoto)])


def test_tiny_corpora():
    tiny = Identifier.fit(["あかん", "はい", "だめ", "はい"], ["osaka", "osaka", "standard", "standard"])
    (first, _), (second, _), (_, shared) = tiny.identify(["あかん", "だめ", "はい"])
    assert (first, second) == ("osaka", "standard")
    assert shared < 0.7
    assert Identifier.fit(["a"], ["only"]).identify(["b"]) == [("only", 1.0)]
    with pytest.raises(UserError):
        Identifier.fit([], [])


def test_a_large_corpus_is_sampled_and_a_small_dialect_survives(made_up, monkeypatch, tmp_path):
    rows = [row for row in made_up(300) if row[1] != "west"] + [row for row in made_up(10) if row[1] == "west"]
    Identifier.fit(*zip(*rows, strict=True)).save(tmp_path / "whole")
    monkeypatch.setattr(module, "_DIALECT_CHARACTERS", 5000)
    sampled = Identifier.fit(*zip(*rows, strict=True))
    sampled.save(tmp_path / "part")
    whole, part = ((tmp_path / name / "identifier.safetensors").stat().st_size for name in ("whole", "part"))
    assert part < whole / 1.5
    assert sampled.identify_together([text for text, label in made_up(5, seed=2) if label == "west"])[0] == "west"


def test_saving_changes_no_answer_and_loading_is_light(identifier, tmp_path):
    identifier.save(tmp_path)
    texts = sides("test")[0]
    assert Identifier.load(tmp_path).identify(texts) == identifier.identify(texts)
    code = (
        "import sys; from dialectmt.clustering.identifier import Identifier;"
        "Identifier.load(sys.argv[1]).identify(['a']); print({'torch', 'scipy', 'fugashi'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, tmp_path], text=True).strip() == "set()"


@pytest.mark.parametrize("damage", ["missing", "cut", "flipped", "not json", "a list", "labels", "format"])
def test_damaged_files_are_the_users_to_mend(identifier, tmp_path, damage):
    identifier.save(tmp_path)
    weights, manifest = tmp_path / "identifier.safetensors", tmp_path / "identifier.json"
    content, settings = weights.read_bytes(), json.loads(manifest.read_text(encoding="utf-8"))
    {
        "missing": weights.unlink,
        "cut": lambda: weights.write_bytes(content[:1000]),
        "flipped": lambda: weights.write_bytes(content[:-1] + bytes([content[-1] ^ 1])),
        "not json": lambda: manifest.write_text("{"),
        "a list": lambda: manifest.write_text("[]"),
        "labels": lambda: manifest.write_text(json.dumps(settings | {"labels": ["one"]})),
        "format": lambda: manifest.write_text(json.dumps(settings | {"format": 99})),
    }[damage]()
    with pytest.raises(UserError, match="identifier"):
        Identifier.load(tmp_path)


@pytest.mark.parametrize("together", [False, True])
def test_a_file_gets_one_row_for_each_line(identifier, tmp_path, together):
    lines = ["ほんまに知らんかったわ。", "", "今日はとても寒いね。"]
    (tmp_path / "in.txt").write_text("\n".join(lines), encoding="utf-8")
    identify_file(identifier, tmp_path / "in.txt", tmp_path / "out.jsonl", together=together)
    first, blank, last = (row.cells for row in open_table(tmp_path / "out.jsonl").rows)
    assert list(first) == ["text", "dialect", "probability"]
    assert [first["text"], blank["text"], last["text"]] == lines
    assert not blank["dialect"]
    assert (first["dialect"] == last["dialect"]) == together


def test_a_table_is_not_replaced_by_its_result(identifier, tmp_path):
    (path := tmp_path / "in.tsv").write_text("id\ttext\n7\tあかん\n", encoding="utf-8")
    with pytest.raises(UserError, match="another output"):
        identify_file(identifier, path, path)


def test_the_command_answers_from_a_trained_run(cli, toy, toy_run, tmp_path):
    result = cli("identify", run=toy_run, input=toy.corpus)
    header, *rows = (line.split("\t") for line in result.out.splitlines())
    assert header == ["text", "dialect", "probability"]
    texts = [row.cells["text"] for row in open_table(toy.corpus).rows]
    expected = zip(texts, Identifier.load(toy_run / "model").identify(texts), strict=True)
    assert rows == [[text, label, str(round(probability, 4))] for text, (label, probability) in expected]
    assert cli("identify", run=tmp_path / "none", input=toy.corpus).status == 2
