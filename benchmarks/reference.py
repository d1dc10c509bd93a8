"""What the translation benchmarks share. The reference scorer, score.py, lies beside the corpora folder."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from dialectmt import Translator
from dialectmt.corpus.reading import read_corpus
from dialectmt.files import write_lines


def timed(*arguments):
    """The seconds that a whole dialectmt process takes."""
    start = time.perf_counter()
    done = subprocess.run([sys.executable, "-m", "dialectmt", *arguments], capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - start


def rows_of(corpus, split="test"):
    return [pair for pair in read_corpus(corpus).pairs if pair.split == split]


def translate_split(run, corpus, split="test", direction="to_standard", script="kana"):
    pairs, translator = rows_of(corpus, split), Translator.load(run)
    dialects = [pair.dialect for pair in pairs]
    if direction == "to_dialect":
        return translator.translate([pair.standard for pair in pairs], "standard", dialects, script)
    return translator.translate([pair.text for pair in pairs], dialects, script=script)


def reference_scores(corpus, lines, split="test", direction="to_standard"):
    scorer = Path(corpus).resolve().parents[1] / "score.py"
    with tempfile.TemporaryDirectory() as folder:
        write_lines(f"{folder}/lines.txt", lines)
        return json.loads(
            subprocess.check_output([sys.executable, scorer, corpus, f"{folder}/lines.txt", split, direction])
        )
