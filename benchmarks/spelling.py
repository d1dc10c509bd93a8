"""Measures the speller, the restoring of the user's spelling and the boundary model on japonic.tsv.

python benchmarks/spelling.py CORPORA [--split dev]
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

from rapidfuzz.distance import Levenshtein

from dialectmt.corpus.pairs import Pair
from dialectmt.corpus.reading import read_corpus
from dialectmt.text.boundaries import BoundaryModel
from dialectmt.text.dictionary import index_folder, reading_cost
from dialectmt.text.kana import has_kanji, swap_kana, to_hiragana
from dialectmt.text.normalise import normalise
from dialectmt.text.reader import Reader
from dialectmt.text.restore import restore
from dialectmt.text.speller import Speller
from dialectmt.text.words import Word

READER = Reader()


def kana_chunks(chunks: list[list[Word]]) -> list[str]:
    return [to_hiragana("".join(word.kana for word in chunk)) for chunk in chunks]


def timed(function: Callable, items: list) -> tuple[list, float]:
    """The results, and the items per CPU second."""
    start = time.process_time()
    results = [function(item) for item in items]
    return results, len(items) / (time.process_time() - start)


def written_scores(outputs: list[str], references: list[str]) -> str:
    written = right = wanted = edits = length = 0
    for output, reference in zip(outputs, references, strict=True):
        kanji = Counter(filter(has_kanji, output))
        written += kanji.total()
        right += (kanji & Counter(reference)).total()
        wanted += sum(map(has_kanji, reference))
        letters = ["".join(filter(str.isalnum, text)) for text in (output, reference)]
        edits += Levenshtein.distance(*letters)
        length += len(letters[1])
    return f"kanji precision {right / max(written, 1):.1%}, recall {right / wanted:.1%}, CER {edits / length:.1%}"


def learn_speller(pairs: list[Pair]) -> Speller:
    return Speller.learn([word for chunk in READER.bunsetsu(normalise(p.standard)) for word in chunk] for p in pairs)


def measure_speller(train: list[Pair], test: list[Pair]) -> None:
    references = [normalise(pair.standard) for pair in test]
    chunks = [kana_chunks(READER.bunsetsu(line)) for line in references]
    lines = [" ".join(line) for line in chunks]
    print("kana left alone:", written_scores(lines, references))
    for sentences in ([], train[:: len(train) // 300][:300], train):
        speller = learn_speller(sentences)
        outputs, rate = timed(speller.spell, lines)
        print(f"speller from {len(sentences)} sentences: {written_scores(outputs, references)}, {rate:.0f} lines/s")
    print("  without spaces:", written_scores([speller.spell("".join(line)) for line in chunks], references))
    garble = [to_hiragana(normalise(pair.text)) for pair in test if not has_kanji(pair.text)]
    kanji = sum(has_kanji(character) for line in garble for character in speller.spell(line))
    print(f"  kanji per 100 characters of untranslated dialect: {100 * kanji / sum(map(len, garble)):.1f}")
    print(f"reading_cost: {timed(reading_cost, list({chunk for line in chunks for chunk in line}))[1]:.0f} chunks/s")


def measure_restore(name: str, speller: Speller, pairs: list[Pair]) -> None:
    """The reference's kana stands in for the model. Only pairs with equally many chunks on both sides can be used."""
    restored, respelt, references = [], [], []
    for pair in pairs:
        reference = normalise(pair.standard)
        source, outputs = READER.bunsetsu(normalise(pair.text)), kana_chunks(READER.bunsetsu(reference))
        if len(source) == len(outputs):
            restored.append("".join(restore(source, outputs, speller)))
            respelt.append("".join(speller.spell_chunks(outputs)))
            references.append(reference)
    print(f"restore, {name}, {len(references)} pairs: {written_scores(restored, references)}")
    print(f"  speller alone: {written_scores(respelt, references)}")


def measure_boundaries(dialect: str, fold: Callable[[str], str], train: list[Pair], test: list[Pair]) -> None:
    known, new = ([fold(normalise(p.text)).split() for p in pairs if p.dialect == dialect] for pairs in (train, test))
    (model,), learnings = timed(BoundaryModel.learn, [known])
    outputs, rate = timed(model.split, ["".join(chunks) for chunks in new])
    right = total = 0
    for sentence in zip(outputs, new, strict=True):
        found, true = (set(accumulate(map(len, chunks[:-1]))) for chunks in sentence)
        right, total = right + len(found & true), total + len(found) + len(true)
    size = len(json.dumps(model.to_json(), ensure_ascii=False).encode())
    print(
        f"boundaries, {dialect}: F1 {2 * right / total:.1%}, {len(known)} sentences learnt in {1 / learnings:.1f} "
        f"CPU s, {size / 1000:.0f} kB, {rate:.0f} lines/s"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--split", default="test")
    arguments = parser.parse_args()
    pairs = read_corpus(arguments.corpora / "japonic.tsv").pairs
    train, test = ([pair for pair in pairs if pair.split == split] for split in ("train", arguments.split))
    index_folder()
    measure_speller(train, test)
    speller = learn_speller(train)
    measure_restore("kansai", speller, [pair for pair in test if pair.dialect == "kansai"])
    measure_restore("sample", speller, read_corpus("sample").pairs)
    measure_boundaries("hatoma", swap_kana, train, test)
    measure_boundaries("shuri", str, train, test)


if __name__ == "__main__":
    main()
