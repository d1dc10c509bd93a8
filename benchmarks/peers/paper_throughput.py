"""Target characters a second in training at the paper's size, once both sides have warmed up.

Both learn the same chunks in batches of 64 of about one length, and both count the end of a chunk as a character.
"""

import re
import time
from pathlib import Path

from benchmarks.peers import opennmt
from dialectmt.nmt.training.trainer import Trainer
from dialectmt.pipeline.learning.assembly import new_engine
from dialectmt.pipeline.learning.job import TrainOptions, preset
from dialectmt.pipeline.learning.lessons import Lessons
from dialectmt.pipeline.learning.material import gather

WARM_UP, PEER_STEPS, SECONDS = 20, 120, 25
PAPER = {
    "encoder_type": "rnn",
    "layers": 2,
    "hidden_size": 500,
    "word_vec_size": 500,
    "dropout": [0.3],
    "optim": "sgd",
    "learning_rate": 1.0,
    "max_grad_norm": 5,
    "batch_size": 64,
    "report_every": WARM_UP,
}


def measure(corpus: Path, peer_python: str, folder: Path, precision: str = "auto") -> tuple[float, float]:
    """The peer's rate and ours. On a CPU the peer trains in float32 only."""
    model = preset("paper", oversample=False, precision=precision)
    options = TrainOptions(corpus=str(corpus), run=str(folder), model=model, device="cpu")
    material = gather(options)
    return peer_rate(material.prepared.split("train"), peer_python, folder), our_rate(material, options)


def peer_rate(pairs, python, folder):
    opennmt.write_chunks(pairs, folder / "train")
    config = opennmt.configure(python, folder, WARM_UP + PEER_STEPS, PAPER)
    _, log = opennmt.onmt(python, "train", "-config", config)
    # Each report gives the target tokens of a mean batch, and their number per second.
    reports = [(int(size), int(rate)) for size, rate in re.findall(r"bsz: *\d+/ *(\d+)/.*?/ *(\d+) tok/s", log)][1:]
    return sum(size for size, _ in reports) / sum(size / rate for size, rate in reports)


def our_rate(material, options):
    trainer = Trainer(*new_engine(Lessons(material, options), options), [], options.seed)
    trainer.engine.module.train()
    for step in range(WARM_UP):
        trainer.step(step)
    start, characters = time.perf_counter(), 0
    for step in range(WARM_UP, trainer.plan.steps):
        trainer.step(step)
        characters += trainer.feed.step(step, 1).tokens
        if time.perf_counter() > start + SECONDS:
            break
    return characters / (time.perf_counter() - start)
