"""Trains on a corpus and scores the result with the reference scorer.

    python benchmarks/translation.py CORPORA japonic.tsv [--split dev] [--run FOLDER] [KEY=VALUE ...]

The keys go to `dialectmt train`. With --run the run is kept there, and a finished one is only scored.
"""

import argparse
import tempfile
from pathlib import Path

import numpy as np
from reference import reference_scores, rows_of, timed, translate_split
from sklearn.metrics import roc_auc_score

from dialectmt import Translator, evaluate
from dialectmt.corpus.prepared_files import load_prepared
from dialectmt.text.kana import to_hiragana


def letters(text):
    return "".join(filter(str.isalnum, to_hiragana(text)))


def report_dialects(run, corpus, split):
    dialects = evaluate(corpus, run=run, split=split).dialects
    below = [name for name, scores in dialects.items() if scores.bleu < scores.copy_bleu]
    print(f"dialects below copying: {len(below)} of {len(dialects)}", *below)
    for name, scores in dialects.items() if len(dialects) < 10 else ():
        low, high = scores.bleu_interval
        print(f"  {name}: BLEU {scores.bleu:.1f} ({low:.1f} to {high:.1f}), copying {scores.copy_bleu:.1f}")


def report_standard_input(translator, pairs):
    standards = [" ".join(pair.standard.replace("_", " ").split()) for pair in pairs]
    same = np.array(translator.translate(standards, [pair.dialect for pair in pairs])) == np.array(standards)
    dialects = np.array([pair.dialect for pair in pairs])
    parts = [f"{name} {same[dialects == name].mean():.1%}" for name in np.unique(dialects)]
    print(f"standard sentences that come back unchanged: {same.mean():.1%}", *(parts if len(parts) < 10 else ()))


def report_confidence(translator, corpus, split):
    """A chunk is wrong if it differs from the stretch of the reference that the aligner gives it."""
    aligned = load_prepared(corpus).split(split)
    texts, dialects = [one.pair.text for one in aligned], [one.pair.dialect for one in aligned]
    outcomes = [
        (chunk.confidence, letters(chunk.translation) == letters(reference))
        for one, result in zip(
            aligned, translator.translate_in_detail(texts, dialects, "standard", "kana", 0), strict=True
        )
        if len(result.chunks) == len(one.standard.kana)
        for chunk, reference in zip(result.chunks, one.standard.kana, strict=True)
    ]
    confidence, right = np.array(outcomes).T
    print(f"confidence tells right chunks from wrong with AUC {roc_auc_score(right, confidence):.2f}")
    for low, high in ((0, 0.5), (0.5, 0.9), (0.9, 1.01)):
        chosen = (low <= confidence) & (confidence < high)
        print(f"  from {low}: {chosen.mean():.0%} of the chunks, {1 - right[chosen].mean():.1%} of them wrong")


def report(run, corpus, split):
    translator, pairs = Translator.load(run), rows_of(corpus, split)
    if translator.model.direction != "to_standard":
        lines = translate_split(run, corpus, split, "to_dialect")
        print("to dialect:", reference_scores(corpus, lines, split, "to_dialect"))
    if translator.model.direction == "to_dialect":
        return
    texts, dialects = [pair.text for pair in pairs], [pair.dialect for pair in pairs]
    variants = {"to standard": (texts, dialects, "kana"), "source=auto": (texts, "auto", "kana")}
    if translator.model.text.styles["standard"].japanese:
        variants["ordinary spelling out"] = texts, dialects, "ordinary"
        variants["no spaces in"] = ["".join(text.split()) for text in texts], dialects, "kana"
    for name, (lines, source, script) in variants.items():
        print(f"{name}:", reference_scores(corpus, translator.translate(lines, source, script=script), split))
    report_dialects(run, corpus, split)
    report_standard_input(translator, pairs)
    report_confidence(translator, corpus, split)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("name")
    parser.add_argument("keys", nargs="*")
    parser.add_argument("--split", default="test")
    parser.add_argument("--run")
    arguments = parser.parse_intermixed_args()
    corpus = arguments.corpora / arguments.name
    with tempfile.TemporaryDirectory() as scratch:
        run = arguments.run or scratch
        if not Path(run, "model").exists():
            print(f"training: {timed('train', f'corpus={corpus}', f'run={run}', 'resume=true', *arguments.keys):.0f} s")
        report(run, corpus, arguments.split)


if __name__ == "__main__":
    main()
