"""Accuracy, speed and memory of clustering and identification, beside their peers.

python benchmarks/clustering.py CORPORA accuracy        held-out halves, five seeds
python benchmarks/clustering.py CORPORA identification  test splits, beside a linear classifier
python benchmarks/clustering.py CORPORA sgt             beside the `sgt` package (pip install sgt pandas)
python benchmarks/clustering.py CORPORA scale           50,000 to 500,000 sentences through the command
"""

import os
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import numpy as np
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from dialectmt.clustering.alphabet import paper_letters, romanise
from dialectmt.clustering.clusters import cluster_texts
from dialectmt.clustering.identifier import Identifier
from dialectmt.clustering.options import ClusterOptions
from dialectmt.clustering.paper.encodings import ALPHABET, sgt
from dialectmt.clustering.scoring import Confusion
from dialectmt.corpus.names import STANDARD
from dialectmt.files import open_table, write_lines
from dialectmt.text.kana import to_hiragana

SEEDS = range(5)
POOLED_ROWS = 5
# One point of the paper's grid, the one that it reports; the whole sweep would take nine times as long.
PAPER = {"method": "paper", "kappa": [15], "components": [30]}
METHODS = {
    "default": {},
    "paper": PAPER,
    "paper, root": PAPER | {"root": True},
    "paper, ssr": PAPER | {"clusterer": "ssr"},
}


def read(path):
    return [row.cells for row in open_table(path).rows]


def both_sides(rows):
    return [(row["text"], row["dialect"]) for row in rows] + [
        (row["standard"], STANDARD) for row in rows if "standard" in row
    ]


def held_out_half(rows):
    """The defaults were chosen on the first half of this permutation."""
    return [rows[index] for index in np.random.default_rng(0).permutation(len(rows))[len(rows) // 2 :]]


def pseudo_speakers(labels):
    seen = Counter()
    for label in labels:
        yield f"{label} {seen[label] // POOLED_ROWS}"
        seen[label] += 1


def tfidf_k_means(texts, k, groups, seed):
    pooled = {}
    for key, text in zip(keys := groups or range(len(texts)), texts, strict=True):
        pooled[key] = f"{pooled.get(key, '')} {romanise(text)}"
    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(1, 4), min_df=2, sublinear_tf=True).fit_transform(
        pooled.values()
    )
    found = dict(zip(pooled, KMeans(k, n_init=3, random_state=seed).fit_predict(vectors).tolist(), strict=True))
    return [found[key] for key in keys]


def accuracy(corpora):
    for name, pool, min_letters in [
        ("slavic", False, None), ("norwegian_regions", False, None), ("japonic", False, 20), ("japonic", True, 20)
    ]:  # fmt: skip
        cases, scores = both_sides(held_out_half(read(corpora / f"{name}.tsv"))), {}
        for seed in SEEDS:
            texts, labels = zip(
                *(cases[index] for index in np.random.default_rng(seed).permutation(len(cases))), strict=True
            )
            k, groups = len(set(labels)), list(pseudo_speakers(labels)) if pool else None
            found = {
                method: cluster_texts(
                    texts, ClusterOptions(k=k, seed=seed, min_letters=min_letters, **keys), groups
                ).clusters
                for method, keys in METHODS.items()
            } | {"TF-IDF, k-means": tfidf_k_means(texts, k, groups, seed)}
            for method, clusters in found.items():
                scores.setdefault(method, []).append(Confusion.of(labels, clusters).accuracy)
        print(f"{name}{', pooled' if pool else ''}: {len(cases):,} rows, k={k}")
        for method, values in scores.items():
            print(f"  {method:<16}{np.mean(values):.3f} ({min(values):.3f} to {max(values):.3f})", flush=True)


def linear_classifier(preprocessor=None):
    vectoriser = TfidfVectorizer(analyzer="char", ngram_range=(1, 5), sublinear_tf=True, preprocessor=preprocessor)
    return make_pipeline(vectoriser, LinearSVC(class_weight="balanced", tol=0.01, random_state=0))


def identification(corpora):
    for name in ("japonic", "finnish"):
        rows = read(corpora / f"{name}.tsv")
        (texts, labels), (asked, truth) = (
            zip(*both_sides([row for row in rows if row["split"] == split]), strict=True) for split in ("train", "test")
        )
        identifier = Identifier.fit(texts, labels)
        answers, confidence = map(np.array, zip(*identifier.identify(asked), strict=True))
        found = {"identify": answers, "linear SVM": linear_classifier().fit(texts, labels).predict(asked)}
        if name == "japonic":
            blind = linear_classifier(lambda text: to_hiragana(text).replace(" ", ""))
            found["the same, blind to kana script and spaces"] = blind.fit(texts, labels).predict(asked)
        print(f"{name}: {len(identifier.labels)} labels, {len(asked):,} test sentences")
        standard = np.array(truth) == STANDARD
        for method, right in ((method, guesses == truth) for method, guesses in found.items()):
            print(f"  dialect side {right[~standard].mean():.3f}, standard side {right[standard].mean():.3f}: {method}")
        gaps = np.bincount((confidence * 10).astype(int).clip(max=9), (answers == truth) - confidence)
        print(f"  expected calibration error over ten bins {np.abs(gaps).sum() / len(asked):.3f}")


def sgt_speed(corpora):
    from sgt import SGT

    sequences = [paper_letters(romanise(row["text"])) for row in read(corpora / "slavic.tsv")[:500]]
    peer = SGT(alphabets=list(ALPHABET), kappa=5, lengthsensitive=False, flatten=True)
    start = time.process_time()
    theirs = np.array([peer.fit(list(sequence)) for sequence in sequences])
    middle = time.process_time()
    ours = sgt(sequences, 5, root=True)
    ratio = (middle - start) / (time.process_time() - middle)
    difference = np.abs(ours - theirs).max()
    print(f"{len(sequences)} sentences: {ratio:.0f} times as fast in CPU time; largest difference {difference:.1e}")


def scale(corpora):
    """Each sentence joins two utterances of one site, so that nearly all 500,000 differ."""
    by_site = {}
    for row in read(corpora / "norwegian.tsv.gz"):
        by_site.setdefault(row["dialect"], []).append(row["text"])
    sites, random = list(by_site.values()), np.random.default_rng(0)
    for size in (50_000, 150_000, 500_000):
        with tempfile.TemporaryDirectory() as folder:
            chosen = (sites[index] for index in random.integers(len(sites), size=size))
            lines = (" ".join(site[index] for index in random.integers(len(site), size=2)) for site in chosen)
            write_lines(f"{folder}/input.tsv", ["text", *lines])
            command = [
                sys.executable,
                "-m",
                "dialectmt",
                "cluster",
                f"input={folder}/input.tsv",
                "k=4",
                f"output={folder}/out",
            ]
            _, status, used = os.wait4(os.posix_spawn(sys.executable, command, os.environ), 0)
        if status:
            sys.exit("The command failed.")
        gigabytes = used.ru_maxrss / (1e9 if sys.platform == "darwin" else 1e6)
        print(f"{size:,} sentences: {used.ru_utime + used.ru_stime:.0f} CPU s, {gigabytes:.2f} GB", flush=True)


if __name__ == "__main__":
    parts = {"accuracy": accuracy, "identification": identification, "sgt": sgt_speed, "scale": scale}
    if len(sys.argv) != 3 or sys.argv[2] not in parts:
        sys.exit(__doc__)
    parts[sys.argv[2]](Path(sys.argv[1]))
