"""Drives OpenNMT-py, which translates chunk by chunk with label order (d).

It is given our aligner's chunks, already spelt out and, for translation, sorted by length. None of that is timed.
"""

import math
import os
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

import yaml

from dialectmt.files import read_lines, write_lines
from dialectmt.text.kana import to_hiragana

LONGEST = 40
TUNED = {
    "encoder_type": "brnn",
    "layers": 1,
    "hidden_size": 256,
    "word_vec_size": 64,
    "dropout": [0.1],
    "optim": "adam",
    "learning_rate": 0.003,
    "batch_size": 160,
}


def run(python, *arguments):
    """The seconds that a whole process of the peers' environment takes, and its log."""
    # Checkpoints are pickles, but only those that this benchmark has just trained are loaded.
    environment = os.environ | {"TORCH_FORCE_NO_WEIGHTS_ONLY_LOAD": "1"}
    start = time.perf_counter()
    done = subprocess.run([python, *map(str, arguments)], env=environment, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - start, done.stderr


def onmt(python, tool, *arguments):
    return run(python, "-m", f"onmt.bin.{tool}", *arguments)


def spelt_out(chunk):
    return " ".join(to_hiragana(chunk).rstrip("。") or "_")


def sources_of(pairs):
    return [
        f"<{one.pair.dialect.replace(' ', '')}> {spelt_out(chunk)} <standard>"
        for one in pairs
        for chunk in one.text.kana
    ]


def write_chunks(pairs, stem):
    """Writes STEM.src and STEM.tgt, and returns the number of chunks."""
    sources = sources_of(pairs)
    write_lines(f"{stem}.src", sources)
    write_lines(f"{stem}.tgt", (spelt_out(chunk) for one in pairs for chunk in one.standard.kana))
    return len(sources)


def configure(python, folder, steps, settings):
    """Writes the config and the vocabulary for training on FOLDER/train.*, and returns the config's path."""
    config = {
        "data": {"train": {"path_src": f"{folder}/train.src", "path_tgt": f"{folder}/train.tgt"}},
        "src_vocab": f"{folder}/source.vocab",
        "tgt_vocab": f"{folder}/target.vocab",
        "save_data": f"{folder}/data",
        "save_model": f"{folder}/model",
        "start_decay_steps": steps // 2,
        "decay_steps": max(steps // 8, 1),
        "bucket_size": 32768,
        "num_workers": 0,
        "train_steps": steps,
        "save_checkpoint_steps": steps,
        "seed": 1,
    }
    path = Path(folder, "peer.yaml")
    path.write_text(yaml.safe_dump(config | settings))
    onmt(python, "build_vocab", "-config", path, "-n_sample", -1)
    return path


def train(python, pairs, folder, epochs, settings=TUNED):
    """The seconds that training takes, and the checkpoint."""
    steps = math.ceil(epochs * write_chunks(pairs, folder / "train") / settings["batch_size"])
    seconds, _ = onmt(python, "train", "-config", configure(python, folder, steps, settings))
    return seconds, folder / f"model_step_{steps}.pt"


def translate(python, checkpoint, pairs, beam=1, batch=1024, gpu=False):
    """The seconds that translation takes, and one line for each pair."""
    search = "-beam_size", beam, "-max_length", LONGEST, "-max_length_ratio", 0, "-batch_size", batch

    def work(source, output):
        files = "-model", checkpoint, "-src", source, "-output", output
        return onmt(python, "translate", *files, *search, *(("-gpu", 0) if gpu else ()))[0]

    return translate_sorted(work, pairs, checkpoint.parent)


def translate_sorted(work, pairs, folder):
    """`work` translates one file of chunks into another, and returns its seconds."""
    sources = sources_of(pairs)
    order = sorted(range(len(sources)), key=lambda index: sources[index].count(" "))
    write_lines(folder / "test.src", (sources[index] for index in order))
    seconds = work(folder / "test.src", folder / "test.out")
    outputs = sorted(zip(order, read_lines(folder / "test.out"), strict=True))
    chunks = (output.replace(" ", "") for _, output in outputs)
    return seconds, [" ".join(islice(chunks, len(one.text.kana))) for one in pairs]
