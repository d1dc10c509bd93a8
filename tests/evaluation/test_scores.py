import json
from statistics import fmean

import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.evaluation import metrics
from dialectmt.evaluation.scores import score
from dialectmt.files import write_lines, write_table


def test_scores_are_sacrebleus_averaged_over_dialects(toy):
    rows = toy.rows(90)
    dialects, texts, standards = ([row[name] for row in rows] for name in ("dialect", "text", "standard"))
    scores = score(dialects, standards, texts, standards)
    bleus = [sacrebleu.corpus_bleu(texts[n::3], [standards[n::3]], tokenize="char").score for n in range(3)]
    assert scores.macro_bleu == pytest.approx(fmean(bleus))
    assert scores.chrf == pytest.approx(sacrebleu.corpus_chrf(texts, [standards]).score)
    assert scores.macro_bleu_interval[0] < scores.macro_bleu < scores.macro_bleu_interval[1]
    assert (scores.copy_macro_bleu, scores.copy_cer) == pytest.approx((100, 0))


@given(st.lists(st.tuples(*[st.text("ab あ\0", max_size=12) | st.text(max_size=5)] * 2), min_size=1, max_size=5))
def test_counting_in_arrays_agrees_with_sacrebleu(pairs):
    texts, references = map(list, zip(*pairs, strict=True))
    bleu = sacrebleu.corpus_bleu(texts, [references], tokenize="char", use_effective_order=True)
    assert metrics.bleu(metrics.count(texts, references).sum(0)) == pytest.approx(bleu.score)
    assert metrics.chrf(texts, references) == pytest.approx(sacrebleu.corpus_chrf(texts, [references]).score)


def test_a_new_metric_is_one_entry(monkeypatch):
    monkeypatch.setitem(metrics.OTHERS, "exact", lambda texts, references: fmean(map(str.__eq__, texts, references)))
    stored = score(["d", "e"], ["a", "b"], ["x", "y"], ["x", "z"]).to_json()
    assert (stored["exact"], stored["dialects"]["d"]["exact"], stored["dialects"]["e"]["exact"]) == (0.5, 1, 0)


def test_japanese_is_compared_as_syllables():
    scores = score(["d"] * 3, ["あ"] * 3, ["ガッコウ ニ／イク", "がっこうにいく", "学校に行く！"], ["学校に行く。"] * 3)
    assert (scores.macro_bleu, scores.cer) == pytest.approx((100, 0))


def test_short_perfect_answers_score_full_marks():
    assert score(["d"], ["a"], ["ab"], ["ab"]).macro_bleu == pytest.approx(100)


def test_any_systems_output_can_be_scored(cli, tmp_path):
    rows = [("d", "ab", "ab_cd", "test"), ("d", "x", "y", "train"), ("e", "ef", "efghi", "test")]
    columns = ["dialect", "text", "standard", "split"]
    write_table(corpus := tmp_path / "c.tsv", columns, (dict(zip(columns, row, strict=True)) for row in rows))
    write_lines(lines := tmp_path / "h.txt", ["ab cd", ""])
    result = cli("evaluate", corpus=corpus, hypotheses=lines, output=tmp_path / "s.json")
    scores = json.loads((tmp_path / "s.json").read_text())
    assert (scores["cer"], scores["macro_bleu"], scores["copy_cer"]) == pytest.approx((50, 50, 60))
    assert list(scores["dialects"]) == ["d", "e"]
    assert scores["signature"] in result.out
    write_lines(lines, ["ab cd"])
    assert "has 1 translations" in cli("evaluate", corpus=corpus, hypotheses=lines).err
