"""Measures how well each kind of distance follows geography, and how long a large atlas takes.

python benchmarks/atlas.py CORPORA [--run RUN] [--skip-large]

RUN is a default run on finnish.tsv: dialectmt train corpus=CORPORA/finnish.tsv run=RUN
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from dialectmt.corpus.sites import find_sites
from dialectmt.dialectometry.distances import Distances
from dialectmt.dialectometry.geography import agreement, regions_of
from dialectmt.dialectometry.options import CHOICES, AtlasOptions
from dialectmt.dialectometry.sources import measure
from dialectmt.dialectometry.trees import grow_tree


def report(title: str, distances: Distances, sites: Path) -> None:
    print(f"{title}: {'; '.join(agreement(distances, find_sites(distances.names, sites)).describe())}")


def japonic(corpora: Path, costs: str) -> None:
    sites = corpora / "japonic_sites.tsv"
    distances = measure(AtlasOptions(corpus=str(corpora / "japonic_wordlist.tsv"), costs=costs)).distances
    regions = regions_of(distances.names, find_sites(distances.names, sites))
    ryukyuan = np.array(["Ryukyuan" in region for region in regions])
    report(f"Japonic word list, costs={costs}", distances, sites)
    report("  without Ryukyu", distances.among(~ryukyuan), sites)
    for linkage in CHOICES["linkage"]:
        tree = grow_tree(distances, linkage, resamples=200, seed=1)
        found = [node for node in tree.cut(2) if tree.members[node] == set(np.flatnonzero(ryukyuan))]
        verdict = f"yes, stability {tree.stability[found[0]]:.0%}" if found else "no"
        print(f"  Ryukyuan splits off first ({linkage}): {verdict}")


def norwegian(corpora: Path) -> None:
    """The whole command, start-up included."""
    program = [sys.executable, "-c", "import sys; from dialectmt.cli.main import main; sys.exit(main())", "atlas"]
    with tempfile.TemporaryDirectory() as output:
        keys = [f"corpus={corpora}/norwegian.tsv.gz", f"sites={corpora}/norwegian_sites.tsv", f"output={output}"]
        start = time.perf_counter()
        lines = subprocess.run([*program, *keys], check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()
        print(f"Norwegian corpus, the whole atlas in {time.perf_counter() - start:.0f} s: {'; '.join(lines[1:-1])}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--run")
    parser.add_argument("--skip-large", action="store_true")
    arguments = parser.parse_args()
    corpora, finnish_sites = arguments.corpora, arguments.corpora / "finnish_sites.tsv"
    for vectors in CHOICES["vectors"] if arguments.run else ():
        distances = measure(AtlasOptions(run=arguments.run, vectors=vectors)).distances
        report(f"Finnish run, vectors={vectors}", distances, finnish_sites)
    report("Finnish corpus", measure(AtlasOptions(corpus=str(corpora / "finnish.tsv"))).distances, finnish_sites)
    for costs in CHOICES["costs"]:
        japonic(corpora, costs)
    if not arguments.skip_large:
        norwegian(corpora)


if __name__ == "__main__":
    main()
