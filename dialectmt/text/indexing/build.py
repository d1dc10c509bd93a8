"""Writes the files of the dictionary index: a table by reading for the speller, and a MeCab dictionary of kana."""

import json
import math
import sqlite3
import subprocess
import sys
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from dialectmt.files import write_lines
from dialectmt.text import dictionary
from dialectmt.text.dictionary import COST_PER_NAT, EDGE, NOUN, NUMERAL, UNKNOWN, UNKNOWN_KANA_PROBABILITY
from dialectmt.text.indexing.word_model import WordModel, estimate
from dialectmt.text.kana import has_kanji, to_hiragana

Index = dict[str, dict[tuple[str, int], float]]  # reading -> (surface, class) -> probability

_FUNCTION_WORDS = ("助詞", "助動詞", "接尾辞")
_STRAY_FUNCTION_WORD = 0.01
_MECAB_SETTINGS = [
    f"cost-factor = {COST_PER_NAT}",
    "bos-feature = *",
    "config-charset = utf8",
    "output-format-type = cost",
    r"node-format-cost = \s",
    r"unk-format-cost = \s",
    "eos-format-cost = %pc",
]
# Name, whether it is tried even where a word matches, whether a run is one word, and its length otherwise.
_MECAB_CHARACTERS = [
    "DEFAULT 0 0 1",
    "SPACE 0 1 0",
    "KANA 1 0 1",
    "DIGIT 0 0 1",
    "LETTER 0 0 1",
    "0x0020 SPACE",
    "0x3041..0x309F KANA",
    "0x30FC KANA",
    "0x0030..0x0039 DIGIT",
    "0x0041..0x005A LETTER",
    "0x0061..0x007A LETTER",
    "0x3400..0x9FFF LETTER",
]


def build(folder: Path) -> None:
    model = estimate()
    readings = [to_hiragana(word.katakana if has_kanji(word.surface) else word.surface) for word in model.words]
    index: Index = defaultdict(lambda: defaultdict(float))
    for word, reading, word_class, probability in zip(
        model.words, readings, model.classes.tolist(), model.probabilities.tolist(), strict=True
    ):
        index[reading][word.surface, word_class] += probability
    _write_words(folder / dictionary.WORDS_FILE, index)
    model.affinity.astype(np.float32).tofile(folder / dictionary.AFFINITY_FILE)
    _write_mecab_matrix(folder / "matrix.bin", model)
    _compile_mecab_words(folder, index, len(model.affinity))


def _write_words(path: Path, index: Index) -> None:
    def as_json(reading: str) -> str:
        entries = sorted(index[reading].items(), key=lambda entry: -entry[1])
        return json.dumps([[*word, float(f"{probability:.3g}")] for word, probability in entries], ensure_ascii=False)

    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE words (reading TEXT PRIMARY KEY, entries TEXT) WITHOUT ROWID")
        database.executemany("INSERT INTO words VALUES (?, ?)", ((key, as_json(key)) for key in sorted(index)))


def _write_mecab_matrix(path: Path, model: WordModel) -> None:
    """MeCab scores single chunks, so its sentence edge becomes the gap before any word that starts a chunk."""
    starts_chunk = np.ones(len(model.affinity), np.float32)
    starts_chunk[model.classes[[word.part_of_speech in _FUNCTION_WORDS for word in model.words]]] = _STRAY_FUNCTION_WORD
    affinity = model.affinity.copy()
    affinity[:, EDGE] = np.minimum(model.affinity @ (model.class_shares * starts_chunk), 1)
    affinity[EDGE] = starts_chunk / (model.class_shares @ starts_chunk)
    affinity[EDGE, [EDGE, UNKNOWN]] = 1, model.class_shares @ model.affinity[:, UNKNOWN]
    costs = np.rint(-COST_PER_NAT * np.log(affinity.T)).astype("<i2")
    path.write_bytes(np.array(costs.shape, "<u2").tobytes() + costs.tobytes())


def _compile_mecab_words(folder: Path, index: Index, class_count: int) -> None:
    def row(key: str, word_class: int, probability: float) -> str:
        return f"{key},{word_class},{word_class},{round(-COST_PER_NAT * math.log(probability))},*"

    rows = []
    for reading, entries in index.items():
        by_class: dict[int, float] = defaultdict(float)
        for (_, word_class), probability in entries.items():
            by_class[word_class] += probability
        least = max(by_class.values()) * 1e-4
        rows += [row(reading, *entry) for entry in by_class.items() if entry[1] >= least]
    unknown = [("DEFAULT", EDGE, 1.0), ("SPACE", EDGE, 1.0), ("DIGIT", NUMERAL, 0.01), ("LETTER", NOUN, 0.01)]
    unknown.append(("KANA", UNKNOWN, UNKNOWN_KANA_PROBABILITY))

    write_lines(folder / "dicrc", _MECAB_SETTINGS)
    with TemporaryDirectory(dir=folder) as name:
        sources = Path(name)
        (sources / "words.csv").write_bytes("\n".join([*rows, ""]).encode())
        write_lines(sources / "unk.def", [row(*entry) for entry in unknown])
        write_lines(sources / "char.def", _MECAB_CHARACTERS)
        write_lines(sources / "matrix.def", [f"{class_count} {class_count}"])
        write_lines(sources / "dicrc", _MECAB_SETTINGS)
        # The compiler prints to stdout and exits on an error, so it gets a process of its own.
        arguments = "index -d . -o .. -f utf8 -t utf8 --build-sysdic --build-unknown --build-charcategory"
        program = f"import fugashi; fugashi.build_dictionary({arguments!r})"
        subprocess.run([sys.executable, "-c", program], cwd=sources, capture_output=True, check=True)
