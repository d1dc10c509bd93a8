"""The targets that features.py checks. Each function gives rows of its table."""

import time
from statistics import median
from typing import NamedTuple

from features_inputs import command, python

import dialectmt

SECONDS = {("segment", "one line"): 1, ("prepare", "japonic.tsv"): 15}
# Ratios this near 1 count as the same: timings are noisy, and caches take a while to reach their limits.
SAME = 1.25
FUGASHI = """
import sys, fugashi
tagger = fugashi.Tagger()
with open(sys.argv[1], encoding="utf-8") as lines, open(sys.argv[2], "w", encoding="utf-8") as output:
    for line in lines:
        print(*[{} for word in tagger(line.rstrip())], file=output)
"""


class Row(NamedTuple):
    command: str
    what: str
    process: str = ""
    memory: str = ""
    call: str = ""
    target: str = ""
    met: bool | None = None


def verdict(met):
    return "yes" if met else "**no**"


def fastest(function, *arguments, **keys):
    return min(function(*arguments, **keys) for _ in range(3))


def start_up(_):
    seconds = fastest(command, "--help").seconds
    yield Row("--help", "", f"{seconds:.2f} s", target="0.3 s", met=seconds <= 0.3)


def beside_fugashi(inputs):
    lines, output = inputs.text("japanese", inputs.japanese), inputs.new("segment")
    own = fastest(command, "segment", input=lines, output=output).seconds
    for name, word in {"readings": "word.feature.kana or word.surface", "words only": "word.surface"}.items():
        share = fastest(python, "-c", FUGASHI.format(word), lines, output).seconds / own
        yield Row("segment", f"speed beside fugashi, {name}", f"{share:.0%}", target="50%", met=share >= 0.5)


def kanji_beside_kana(inputs):
    keys = {"run": inputs.runs / "japonic", "input": inputs.table("japonic.tsv"), "output": inputs.new("translate")}
    kana, kanji = (command("translate", script=script, **keys).seconds for script in ("kana", "ordinary"))
    what = "speed of kanji beside kana output"
    yield Row("translate", what, f"{kana / kanji:.0%}", target="50%", met=kana / kanji >= 0.5)


def flat(name, tenth, whole, **keys):
    small, large = command(name, input=tenth, **keys), command(name, input=whole, **keys)
    seconds, memory = large.seconds / small.seconds, large.megabytes / small.megabytes
    cells = f"{seconds:.1f} times the time", f"{small.megabytes:.0f} to {large.megabytes:.0f} MB"
    met = seconds <= 10 * SAME and memory <= SAME
    yield Row(name, "ten times the input", *cells, target="10 times; the same memory", met=met)


def flat_segment(inputs):
    tenth, whole = inputs.text("tenth", inputs.japanese[::10]), inputs.text("japanese", inputs.japanese)
    yield from flat("segment", tenth, whole, output=inputs.new("segment"))


def flat_translate(inputs):
    tenth, whole = (inputs.table("finnish.tsv", None, size) for size in (826, 8260))
    yield from flat("translate", tenth, whole, run=inputs.runs / "finnish", output=inputs.new("translate"))


def scale(inputs):
    rates = []
    for name in ("finnish.tsv", "norwegian.tsv.gz"):
        chunks = sum(len(row["text"].split()) for row in inputs.rows(name) if row["split"] == "train")
        seconds, megabytes = command("train", corpus=inputs.corpora / name, run=inputs.new(), **{"model.epochs": 1})
        rates.append(seconds / chunks)
        row = Row(
            "train", f"{name}, one epoch", f"{seconds:.0f} s, {1e6 * rates[-1]:.0f} µs a chunk", f"{megabytes:.0f} MB"
        )
        met = rates[-1] <= SAME * rates[0] and megabytes <= 4096
        yield row._replace(target="as Finnish per chunk; 4 GB", met=met) if len(rates) > 1 else row


def warm(inputs):
    """The dev split warms a translator up. Then each test sentence is new to it."""
    from dialectmt.text.dictionary import reading_cost

    for name, script in (("japonic", "kana"), ("japonic", "ordinary"), ("finnish", "ordinary")):
        translator, rows = dialectmt.Translator.load(inputs.runs / name), list(inputs.rows(f"{name}.tsv"))
        reading_cost.cache_clear()  # which translators share

        def seconds(rows, translator=translator, script=script):
            start = time.perf_counter()
            translator.translate([row["text"] for row in rows], [row["dialect"] for row in rows], script=script)
            return time.perf_counter() - start

        seconds([row for row in rows if row["split"] == "dev"][::8])
        test = [row for row in rows if row["split"] == "test"]
        single = 1000 * median(seconds([row]) for row in test[::4])
        what = f"warm, {name.capitalize()}, `script={script}`"
        yield Row("translate", f"{what}, one sentence", call=f"{single:.1f} ms", target="10 ms", met=single <= 10)
        rest = [row for number, row in enumerate(test) if number % 4]
        rate = len(rest) / seconds(rest)
        row = Row("translate", f"{what}, {len(rest)} sentences", call=f"{rate:,.0f} a second")
        if script == "kana":
            kana_rate = rate
        elif name == "japonic":
            row = row._replace(target="50% of kana", met=rate >= kana_rate / 2)
        yield row


OF_PROCESSES = [
    ("help", start_up),
    ("segment", beside_fugashi),
    ("segment", flat_segment),
    ("translate", kanji_beside_kana),
    ("translate", flat_translate),
]
OF_CALLS = [("translate", warm)]
