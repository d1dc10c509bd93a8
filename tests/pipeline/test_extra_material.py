import pytest

from dialectmt import Translator, evaluate
from dialectmt.files import write_lines, write_table

COLUMNS = ["dialect", "text", "standard"]


def table(path, rows, columns=COLUMNS):
    write_table(path, columns, (dict(zip(columns, row, strict=True)) for row in rows))
    return path


def test_a_glossary_is_enforced_for_its_dialect(toy_run, tmp_path):
    entries = [("east", "tasu", "élan vital"), ("", "mina mo", "ko"), ("west", "sa", "nu")]
    translator = Translator.load(toy_run, glossary=table(tmp_path / "words.csv", entries))
    assert translator.translate(["sa tasu, mina mo ta", "tasumi mina"], "east") == [
        "sa élan vital, ko ka",
        "kasumi mina",
    ]
    assert translator.translate(["nu ko"], "standard", "west") == ["sa mina mo"]


def test_a_japanese_entry_keeps_its_spelling_and_takes_its_particle(japanese_run, tmp_path):
    glossary = table(tmp_path / "words.tsv", [("おかん", "母上"), ("ワラハンド", "童たち")], ["方言", "標準語"])
    translator = Translator.load(japanese_run, glossary=glossary)
    assert translator.translate(["おかんは行かへん。"], "osaka") == ["母上は行かない。"]
    assert translator.translate(["おかんは行かへん。"], "osaka", script="kana") == ["ははうえは いかない。"]
    assert translator.translate(["ワラハンド イグ"], "tsugaru")[0].startswith("童たち")


def test_a_glossary_and_standard_text_are_learned_from(cli, toy, tmp_path):
    glossary = table(tmp_path / "words.tsv", [("EAST", "tamoni", "sumu")] * 3)
    write_lines(tmp_path / "text.txt", ["kakaka mimimi sososo"])
    keys = toy.tiny | {
        "corpus": toy.corpus,
        "glossary": glossary,
        "standard_text": tmp_path / "text.txt",
        "model.epochs": 4,
    }
    assert cli("train", run=tmp_path / "run", **keys).status == 0
    translator = Translator.load(tmp_path / "run")
    assert translator.translate(["tamoni"], "east") == ["sumu"]
    assert "sososo" in translator.model.engine.lexicon.targets
    write_lines(tmp_path / "text.txt", ["other"])
    assert "standard_text has changed" in cli("train", run=tmp_path / "run", resume="true", **keys).err


def test_a_new_dialect_joins_a_run_and_the_old_ones_stay(cli, toy, toy_run, tmp_path):
    write_table(new := tmp_path / "new.tsv", COLUMNS, toy.rows(80, seed=5, shifts={"isle": str.maketrans("mu", "bü")}))
    assert cli("train", corpus=new, init=toy_run, run=tmp_path / "run", device="cpu").status == 0
    for direction in ("to_standard", "to_dialect"):
        assert evaluate(new, run=tmp_path / "run", direction=direction).cer < 3
        before, after = (evaluate(toy.corpus, run=run, direction=direction).cer for run in (toy_run, tmp_path / "run"))
        assert after == pytest.approx(before, abs=1)
