"""What a glossary, standard text and an earlier run are worth to someone with few pairs.

python benchmarks/extra_material.py CORPORA glossary|standard_text|init
"""

import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from dialectmt import evaluate, train
from dialectmt.corpus.pairs import Corpus
from dialectmt.corpus.prepare import prepare_corpus
from dialectmt.corpus.reading import read_corpus
from dialectmt.files import write_lines, write_table

COLUMNS = ["dialect", "text", "standard", "split"]
FEW = 1000


def save(path, pairs):
    write_table(path, COLUMNS, ({name: getattr(pair, name) for name in COLUMNS} for pair in pairs))
    return path


def shuffled(pairs, split):
    chosen = [pair for pair in pairs if pair.split == split]
    return random.Random(0).sample(chosen, len(chosen))


def compare(corpus, folder, key, make):
    """Trains on FEW pairs, with and without what `make` makes of the other training pairs."""
    pairs = read_corpus(corpus).pairs
    training = shuffled(pairs, "train")
    few = save(folder / "few.tsv", training[:FEW] + shuffled(pairs, "dev")[: FEW // 8])
    for name, keys in (("pairs alone", {}), (f"with {key}", {key: make(training[FEW:])})):
        scores = evaluate(corpus, run=train(few, folder / name, **keys))
        print(f"{corpus.name}, {FEW} {name}: macro BLEU {scores.macro_bleu:.1f}, CER {scores.cer:.2f}", flush=True)


def glossary(corpora, folder):
    def make(pairs):
        """The 2,000 commonest chunk pairs stand in for a dictionary."""
        counts = Counter(
            (one.pair.dialect, text.strip("。、"), standard.strip("。、"))
            for one in prepare_corpus(Corpus(pairs)).pairs
            for text, standard in zip(one.text.kana, one.standard.kana, strict=True)
        )
        entries = [entry for entry, _ in counts.most_common() if all(part.isalpha() for part in entry)][:2000]
        write_table(
            folder / "glossary.tsv", COLUMNS[:3], (dict(zip(COLUMNS, entry, strict=False)) for entry in entries)
        )
        return folder / "glossary.tsv"

    compare(corpora / "japonic.tsv", folder, "glossary", make)


def standard_text(corpora, folder):
    def make(pairs):
        write_lines(folder / "standard.txt", (pair.standard for pair in pairs))
        return folder / "standard.txt"

    compare(corpora / "finnish.tsv", folder, "standard_text", make)


def init(corpora, folder):
    """Norway's largest site joins a model of 5,000 utterances from the other sites."""
    pairs = read_corpus(corpora / "norwegian.tsv.gz").pairs
    [(site, _)] = Counter(pair.dialect for pair in pairs).most_common(1)
    own, others = ([pair for pair in pairs if (pair.dialect == site) == wanted] for wanted in (True, False))
    old = save(
        folder / "old.tsv",
        shuffled(others, "train")[:5000] + shuffled(others, "dev")[:600] + shuffled(others, "test")[:1500],
    )
    parent = train(old, folder / "parent")
    print(f"old sites before: CER {evaluate(old, run=parent).cer:.2f}; new site: {site}", flush=True)
    for size in (50, 200, 1000):
        new = save(
            folder / "new.tsv",
            shuffled(own, "train")[:size] + shuffled(own, "dev")[: size // 8] + shuffled(own, "test"),
        )
        alone, added = train(new, folder / f"alone {size}"), train(new, folder / f"added {size}", init=parent)
        rates = [evaluate(corpus, run=run).cer for corpus, run in ((new, alone), (new, added), (old, added))]
        print("{} pairs: CER alone {:.2f}, with init {:.2f}; old sites after: {:.2f}".format(size, *rates), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        {"glossary": glossary, "standard_text": standard_text, "init": init}[sys.argv[2]](
            Path(sys.argv[1]), Path(scratch)
        )
