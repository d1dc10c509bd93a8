"""Times every command and its Python call on a small and a large real input, and checks the targets for speed.

    python benchmarks/features.py CORPORA RUNS [--scale] [--only COMMAND ...]

RUNS/japonic and RUNS/finnish are trained if they are missing. --scale also trains an epoch on Norwegian and on Finnish.
Commands are whole processes. Python calls share one process, in which the libraries are loaded already.
"""

import argparse
import compileall
import tempfile
import time
from pathlib import Path

import features_targets as targets
from features_inputs import Inputs, command, print_row

import dialectmt


def cases(inputs):
    """Each command, what it is given, and its keys."""
    corpora, text, japonic, finnish = inputs.corpora, inputs.text, inputs.runs / "japonic", inputs.runs / "finnish"
    norwegian, sites = corpora / "norwegian.tsv.gz", corpora / "finnish_sites.tsv"
    sentences = sorted(inputs.test_rows("japonic.tsv"), key=lambda row: len(row["text"]))
    short, long = ({"text": row["text"], "source": row["dialect"]} for row in (sentences[100], sentences[-1]))
    one_line, japonic_test, all_finnish = text("one"), inputs.table("japonic.tsv"), inputs.table("finnish.tsv", None)
    copied = {name: text(name, [row["text"] for row in inputs.test_rows(name)]) for name in inputs.CORPORA}
    slavic = text("slavic", [row["text"] for row in inputs.rows("slavic.tsv")][::25])
    return [
        ("prepare", "the sample", {"corpus": "sample"}),
        ("prepare", "japonic.tsv", {"corpus": corpora / "japonic.tsv"}),
        ("prepare", "norwegian.tsv.gz", {"corpus": norwegian}),
        ("train", "500 Japonic pairs, one epoch", {"corpus": inputs.table("japonic.tsv", None, 500)}),
        ("translate", "one line", {"run": japonic, "input": one_line}),
        ("translate", "Japonic test", {"run": japonic, "input": japonic_test}),
        ("translate", "Finnish test", {"run": finnish, "input": inputs.table("finnish.tsv")}),
        ("evaluate", "a run, Japonic test", {"run": japonic, "corpus": corpora / "japonic.tsv"}),
        ("evaluate", "a file, Japonic test", {"hypotheses": copied["japonic.tsv"], "corpus": corpora / "japonic.tsv"}),
        ("evaluate", "a file, Norwegian test", {"hypotheses": copied[norwegian.name], "corpus": norwegian}),
        ("embeddings", "3 dialects", {"run": japonic}),
        ("embeddings", "50 dialects with sites", {"run": finnish, "sites": sites}),
        ("segment", "one line", {"input": one_line}),
        ("segment", f"{len(inputs.japanese):,} lines", {"input": text("japanese", inputs.japanese)}),
        ("attention", f"{len(short['text'])} characters", {"run": japonic, **short}),
        ("attention", f"{len(long['text'])} characters", {"run": japonic, **long}),
        ("identify", "one line", {"run": japonic, "input": one_line}),
        ("identify", "finnish.tsv", {"run": finnish, "input": all_finnish}),
        ("atlas", "a run of 3 dialects", {"run": japonic}),
        ("atlas", "finnish.tsv, 50 sites", {"corpus": corpora / "finnish.tsv", "sites": sites}),
        ("cluster", "200 Slavic lines", {"input": slavic, "k": 5}),
        ("cluster", "norwegian_regions.tsv", {"input": corpora / "norwegian_regions.tsv", "k": 4}),
        ("experiment", "corpus, the sample", {"name": "corpus", "corpus": "sample"}),
        ("experiment", "corpus, finnish.tsv", {"name": "corpus", "corpus": corpora / "finnish.tsv"}),
    ]


def as_process(name, keys, inputs):
    own = {"run": inputs.new(), "model.epochs": 1} if name == "train" else {"output": inputs.new(name)}
    return command(name, **keys, **own)


def as_call(name, keys, inputs):
    if name == "train":
        own = {"run": inputs.new(), "model": dialectmt.preset("default", epochs=1)}
    else:
        own = {"output": inputs.new(name)}
    start = time.perf_counter()
    getattr(dialectmt, name)(**keys, **own)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("runs", type=Path)
    parser.add_argument("--scale", action="store_true")
    parser.add_argument("--only", nargs="+", metavar="COMMAND")
    arguments = parser.parse_args()

    def wanted(name):
        return not arguments.only or name in arguments.only

    compileall.compile_dir(Path(dialectmt.__file__).parent, quiet=1)  # as installing does
    for name in ("japonic", "finnish"):
        if not (arguments.runs / name / "model").exists():
            corpus = arguments.corpora / f"{name}.tsv"
            seconds = command("train", corpus=corpus, run=arguments.runs / name, resume="true").seconds
            print(f"Training on {corpus.name} took {seconds:.0f} s.\n")

    with tempfile.TemporaryDirectory() as scratch:
        inputs = Inputs(arguments.corpora, arguments.runs, Path(scratch))
        chosen = [case for case in cases(inputs) if wanted(case[0])]
        # Processes go first, since a child's peak memory is at least that of its parent.
        processes = {(name, given): as_process(name, keys, inputs) for name, given, keys in chosen}
        checks = [check for name, check in targets.OF_PROCESSES if wanted(name)] + [targets.scale] * arguments.scale
        results = [result for check in checks for result in check(inputs)]
        results += [result for name, check in targets.OF_CALLS if wanted(name) for result in check(inputs)]

        print_row("Command", "Input", "Process", "Peak memory", "Python call", "Target", "Met", header=True)
        for name, given, keys in chosen:
            seconds, megabytes = processes[name, given]
            limit = targets.SECONDS.get((name, given))
            target = (f"{limit} s", targets.verdict(seconds <= limit)) if limit else ("", "")
            call = as_call(name, keys, inputs)
            print_row(f"`{name}`", given, f"{seconds:.2f} s", f"{megabytes:.0f} MB", f"{call:.3f} s", *target)
        for name, what, process, memory, call, target, met in results:
            print_row(f"`{name}`", what, process, memory, call, target, "" if met is None else targets.verdict(met))


if __name__ == "__main__":
    main()
