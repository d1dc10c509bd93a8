"""Trains the tuned OpenNMT-py peer and our default side by side, and prints the time and the scores of each.

    python benchmarks/opennmt.py CORPORA PEER_PYTHON [finnish.tsv japonic.tsv ...]

PEER_PYTHON is the interpreter of an environment with OpenNMT-py 3.5.1, which pins an old torch. To use a current one:

    pip install torch configargparse pyyaml tensorboard pyonmttok pyahocorasick six spacy fasttext-wheel flask \\
        waitress rapidfuzz sacrebleu ctranslate2
    pip install --no-deps OpenNMT-py==3.5.1

The peer translates chunk by chunk with label order (d), on the chunks that our aligner gives. Its time leaves out
that alignment, while ours is the whole `dialectmt train` process.
"""

import math
import os
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import yaml
from reference import reference_scores, timed, translate_split

from dialectmt.corpus.prepared_files import load_prepared
from dialectmt.files import read_lines, write_lines
from dialectmt.text.kana import to_hiragana

BATCH = 160


def spelt_out(chunk):
    return " ".join(to_hiragana(chunk).rstrip("。") or "_")


def write_chunks(pairs, stem):
    chunks = [(one.pair.dialect, *both) for one in pairs for both in zip(one.text.kana, one.standard.kana, strict=True)]
    write_lines(
        f"{stem}.src", (f"<{dialect.replace(' ', '')}> {spelt_out(text)} <standard>" for dialect, text, _ in chunks)
    )
    write_lines(f"{stem}.tgt", (spelt_out(standard) for *_, standard in chunks))
    return len(chunks)


def peer_config(folder, steps):
    return {
        "data": {"train": {"path_src": f"{folder}/train.src", "path_tgt": f"{folder}/train.tgt"}},
        "src_vocab": f"{folder}/source.vocab",
        "tgt_vocab": f"{folder}/target.vocab",
        "save_data": f"{folder}/data",
        "save_model": f"{folder}/model",
        "encoder_type": "brnn",
        "layers": 1,
        "hidden_size": 256,
        "word_vec_size": 64,
        "dropout": [0.1],
        "optim": "adam",
        "learning_rate": 0.003,
        "start_decay_steps": steps // 2,
        "decay_steps": steps // 8,
        "batch_size": BATCH,
        "bucket_size": 32768,
        "num_workers": 0,
        "train_steps": steps,
        "save_checkpoint_steps": steps,
        "seed": 1,
    }


def run_peer(corpus, python, folder):
    def onmt(tool, *arguments):
        environment = os.environ | {"TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD": "1"}
        command = [python, "-m", f"onmt.bin.{tool}", *map(str, arguments)]
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(done.stderr)

    prepared = load_prepared(corpus)
    epochs = 12 if prepared.settings.styles["standard"].japanese else 5
    steps = math.ceil(epochs * write_chunks(prepared.split("train"), folder / "train") / BATCH)
    write_chunks(prepared.split("test"), folder / "test")
    (folder / "peer.yaml").write_text(yaml.safe_dump(peer_config(folder, steps)))
    onmt("build_vocab", "-config", folder / "peer.yaml", "-n_sample", -1)
    start = time.perf_counter()
    onmt("train", "-config", folder / "peer.yaml")
    seconds = time.perf_counter() - start
    search = "-beam_size", 5, "-max_length", 40, "-max_length_ratio", 0, "-batch_size", 256
    onmt(
        "translate",
        "-model",
        folder / f"model_step_{steps}.pt",
        "-src",
        folder / "test.src",
        "-output",
        folder / "out",
        *search,
    )
    chunks = (line.replace(" ", "") for line in read_lines(folder / "out"))
    lines = [" ".join(islice(chunks, len(one.text.kana))) for one in prepared.split("test")]
    return seconds, reference_scores(corpus, lines)


def main(corpora, python, *names):
    for name in names or ("finnish.tsv", "japonic.tsv"):
        corpus = Path(corpora) / name
        with tempfile.TemporaryDirectory() as folder:
            theirs, their_scores = run_peer(corpus, python, Path(folder))
            print(f"{name}  OpenNMT-py  {theirs:.0f} s  {their_scores}", flush=True)
            ours = timed("train", f"corpus={corpus}", f"run={folder}/run")
            our_scores = reference_scores(corpus, translate_split(f"{folder}/run", corpus))
            print(f"{name}  dialectmt   {ours:.0f} s  {our_scores}  {theirs / ours:.2f} times as fast", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
