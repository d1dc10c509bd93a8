import json
import random
import shutil

import pytest

from dialectmt.evaluation.scores import score
from dialectmt.files import open_table, read_json, write_json, write_lines


def damaged(lines, share, seed):
    draw = random.Random(seed)
    return ["".join("x" if draw.random() < share else character for character in line) for line in lines]


def compare(references, one, other):
    return score(["d"] * len(references), references, one, references, against=other)


def test_pairing_finds_a_small_steady_gain_that_the_intervals_hide(toy):
    references = [row["standard"] for row in toy.rows(150)]
    better = damaged(references, 0.2, 0)
    scores = compare(references, better, damaged(better, 0.02, 1))
    low, high = scores.macro_bleu_interval
    assert 0 < scores.against.bleu_difference < high - low
    assert scores.against.bleu_difference == pytest.approx(scores.macro_bleu - scores.against.bleu)
    assert scores.against.bleu_difference_interval[0] > 0 > scores.against.cer_difference_interval[1]
    assert max(scores.against.bleu_p, scores.against.cer_p) < 0.01


def test_equally_good_systems_are_seldom_told_apart(toy):
    references = [row["standard"] for row in toy.rows(40)]
    outputs = [damaged(references, 0.1, seed) for seed in range(11)]
    assert sum(compare(references, outputs[n], outputs[n + 1]).against.bleu_p < 0.05 for n in range(10)) <= 2
    assert compare(references, outputs[0], outputs[0]).against.bleu_p == 1


def test_one_sentence_proves_nothing():
    assert compare(["abcdef"], ["abcdef"], ["uvwxyz"]).against.bleu_p == 1


def test_a_run_is_compared_with_a_file_or_a_run(cli, toy, toy_run, tmp_path):
    write_lines(copy := tmp_path / "copy.txt", [row["text"] for row in toy.rows(900)])
    result = cli("evaluate", corpus=toy.corpus, run=toy_run, against=copy, split="all", output=tmp_path / "s.json")
    scores = json.loads((tmp_path / "s.json").read_text())
    assert scores["against"]["bleu"] == pytest.approx(scores["copy_macro_bleu"])
    assert scores["against"]["bleu_p"] < 0.01 < scores["dialects"]["east"]["against"]["bleu_difference"]
    assert "bleu_p" in result.out

    assert cli("evaluate", corpus=toy.corpus, run=toy_run, against=toy_run, output=tmp_path / "s.tsv").status == 0
    assert {float(row.cells["bleu_diff"]) for row in open_table(tmp_path / "s.tsv").rows} == {0}


def test_runs_with_different_splits_are_not_compared(cli, toy, toy_run, tmp_path):
    other = shutil.copytree(toy_run / "model", tmp_path / "other")
    manifest = read_json(other / "manifest.json")
    write_json(other / "manifest.json", manifest | {"split": manifest["split"] | {"split_seed": 5}})
    result = cli("evaluate", corpus=toy.corpus, run=toy_run, against=other)
    assert result.status == 2
    assert "split_seed" in result.err
