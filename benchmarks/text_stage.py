"""Accuracy of the Japanese text stage, and the CPU time of very long lines.

python benchmarks/text_stage.py CORPORA [--split dev] [--no-speed]
"""

import argparse
import csv
import time
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

import fugashi
import unidic_lite
from rapidfuzz.distance import Levenshtein

from dialectmt.text.kana import has_kanji, to_hiragana
from dialectmt.text.reader import Reader
from dialectmt.text.segmentation import segment

Convert = Callable[[str], str]


def read_gold(path: Path, column: str, split: str) -> list[tuple[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [(row["text"], row[column]) for row in rows if row["split"] == split]


def reading_cer(read: Convert, gold: list[tuple[str, str]]) -> float:
    pairs = [(to_hiragana(read(text).replace(" ", "")), to_hiragana(reading)) for text, reading in gold]
    return 100 * sum(Levenshtein.distance(*pair) for pair in pairs) / sum(len(reading) for _, reading in pairs)


def boundary_f1(cut: Convert, gold: list[tuple[str, str]]) -> float:
    """Of the boundaries inside sentences; the end of a sentence is not counted."""
    pairs = [(boundaries(cut(text)), boundaries(chunks)) for text, chunks in gold]
    return 200 * sum(len(found & true) for found, true in pairs) / sum(len(found) + len(true) for found, true in pairs)


def boundaries(spaced: str) -> set[int]:
    return set(accumulate(map(len, spaced.split()[:-1])))


def cpu_seconds(convert: Convert, lines: list[str]) -> float:
    start = time.process_time()
    for line in lines:
        convert(line)
    return time.process_time() - start


def print_scaling(convert: Convert) -> None:
    for name, unit in {
        "sentences": "明日は三人で学校に行かへん。",
        "katakana": "アイウエオ",
        "digits": "12345",
    }.items():
        short, long = (cpu_seconds(convert, [unit * (length // len(unit))]) for length in (30_000, 300_000))
        print(f"One line of {name}: {short:.3f} s for 30,000 characters, {long:.3f} s for 300,000")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", default="test", choices=["dev", "test"])
    parser.add_argument("--no-speed", action="store_true")
    arguments = parser.parse_args()
    readings = read_gold(arguments.corpora / "readings_gold.tsv", "reading", arguments.split)
    bunsetsu = read_gold(arguments.corpora / "bunsetsu_gold.tsv", "bunsetsu", arguments.split)
    reader, tagger = Reader(), fugashi.Tagger(f'-d "{unidic_lite.DICDIR}" -r "{unidic_lite.DICDIR}/mecabrc"')

    def unidic_kana(line: str) -> str:
        return "".join((has_kanji(node.surface) and node.feature.kana) or node.surface for node in tagger(line))

    def kana(line: str) -> str:
        return segment(line, reader)

    print(f"Readings, CER: {reading_cer(kana, readings):.2f} (unidic-lite {reading_cer(unidic_kana, readings):.2f})")
    print(f"Bunsetsu, F1: {boundary_f1(lambda line: segment(line, reader, 'original'), bunsetsu):.2f}")
    if not arguments.no_speed:
        print_scaling(kana)


if __name__ == "__main__":
    main()
