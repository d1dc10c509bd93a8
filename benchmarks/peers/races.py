"""The races. Each yields rows of the table. Times are of whole processes, and ours use the default settings."""

import random
from dataclasses import asdict, replace
from functools import partial
from statistics import median
from typing import NamedTuple

from benchmarks.peers import ctranslate, opennmt, paper_throughput
from benchmarks.reference import reference_scores, timed, translate_split
from dialectmt.corpus.chunking import Chunked
from dialectmt.corpus.prepared_files import load_prepared
from dialectmt.files import read_lines, write_table

UTTERANCES, DEV_UTTERANCES = 7000, 1000
REPEATS = 3  # of a translation, whose median counts
MOST_EPOCHS = 8
GPU_SETTINGS = opennmt.TUNED | {"batch_size": 1024, "world_size": 1, "gpu_ranks": [0], "model_dtype": "fp16"}


class Result(NamedTuple):
    seconds: float
    cer: float | None = None


def row(work, peer, theirs, ours, target=None, unit="s"):
    ratio = theirs.seconds / ours.seconds
    is_met = target and ratio >= target and (ours.cer is None or ours.cer <= theirs.cer)
    sides = [cell for one in (theirs, ours) for cell in (f"{one.seconds:.3g} {unit}", one.cer or "")]
    cells = work, peer, *sides, f"{ratio:.2f}", target or "", "" if not target else "yes" if is_met else "**no**"
    return f"| {' | '.join(map(str, cells))} |"


def write_pairs(path, pairs):
    write_table(path, ["dialect", "text", "standard", "split"], (asdict(one.pair) for one in pairs))
    return path


class Races:
    def __init__(self, corpora, python, folder):
        self.corpora, self.python, self.folder = corpora, python, folder

    def finnish(self):
        corpus = self.corpora / "finnish.tsv"
        theirs, _ = self._train_peer("finnish", load_prepared(corpus), corpus, 5)
        yield row("Training until the peer's CER, Finnish", "OpenNMT-py", theirs, self._reach(theirs, corpus), 5)
        yield row("Whole training, Finnish", "OpenNMT-py", theirs, self._train("finnish", corpus, corpus), 1)

    def japonic(self):
        corpus = self.corpora / "japonic.tsv"
        theirs, _ = self._train_peer("japonic", load_prepared(corpus), corpus, 12)
        yield row("Whole training, Japonic", "OpenNMT-py", theirs, self._train("japonic", corpus, corpus), 1)

    def norwegian(self):
        corpus, draw = self.corpora / "norwegian.tsv.gz", random.Random(1)
        prepared = load_prepared(corpus)
        train, test = draw.sample(prepared.split("train"), UTTERANCES), prepared.split("test")
        part = write_pairs(
            self._place("part") / "corpus.tsv", train + draw.sample(prepared.split("dev"), DEV_UTTERANCES)
        )
        prepared.pairs = train + test
        theirs, checkpoint = self._train_peer("norwegian", prepared, corpus, 5)
        ours = self._train("norwegian", part, corpus)
        yield row(f"Whole training, {UTTERANCES:,} Norwegian utterances", "OpenNMT-py", theirs, ours, 1)

        converted = ctranslate.train(self.python, train, self._place("ctranslate"), 5)
        peers = {
            "OpenNMT-py": (partial(opennmt.translate, self.python, checkpoint), 5),
            "CTranslate2 int8": (partial(ctranslate.translate, self.python, converted), 2),
        }
        unseen = _unseen_chunks(train, test)
        for pairs, scored, kind in ((test, corpus, "test chunks"), (unseen, None, "of them, unseen and distinct")):
            work = f"Translating {sum(len(one.text.kana) for one in pairs):,} {kind}"
            ours = _median(partial(self._translate, "norwegian"), pairs, scored)
            for name, (translate, target) in peers.items():
                yield row(work, name, _median(translate, pairs, scored), ours, scored and target)

    def paper(self):
        for precision in ("auto", "float32"):
            rates = paper_throughput.measure(
                self.corpora / "finnish.tsv", self.python, self._place(precision), precision
            )
            work = f"A target character in training `model=paper`, precision {precision}"
            yield row(work, "OpenNMT-py", *(Result(1e6 / rate) for rate in rates), 2, "µs")

    def gpu(self):
        corpus = self.corpora / "norwegian.tsv.gz"
        prepared = load_prepared(corpus)
        theirs, checkpoint = self._train_peer("gpu", prepared, corpus, 5, gpu=True)
        yield row(
            "Training until the peer's CER, Norwegian, GPU",
            "OpenNMT-py",
            theirs,
            self._reach(theirs, corpus, "cuda"),
            5,
        )
        yield row("Whole training, Norwegian, GPU", "OpenNMT-py", theirs, self._train("gpu", corpus, corpus, "cuda"))
        test = prepared.split("test")
        theirs = _median(partial(opennmt.translate, self.python, checkpoint, batch=8192, gpu=True), test, corpus)
        for device in ("auto", "cuda"):
            ours = _median(partial(self._translate, "gpu", device=device), test, corpus)
            yield row(f"Translating its test split, `device={device}`", "OpenNMT-py, GPU", theirs, ours, 5)

    def _place(self, name):
        (self.folder / name).mkdir(parents=True, exist_ok=True)
        return self.folder / name

    def _train_peer(self, name, prepared, scored, epochs, gpu=False):
        settings = GPU_SETTINGS if gpu else opennmt.TUNED
        seconds, checkpoint = opennmt.train(
            self.python, prepared.split("train"), self._place(f"peer-{name}"), epochs, settings
        )
        _, lines = opennmt.translate(self.python, checkpoint, prepared.split("test"), beam=5, gpu=gpu)
        return Result(seconds, reference_scores(scored, lines)["cer"]), checkpoint

    def _train(self, name, corpus, scored, device="cpu", *keys):
        seconds = timed("train", f"corpus={corpus}", f"run={self.folder / name}", f"device={device}", *keys)
        return Result(seconds, reference_scores(scored, translate_split(self.folder / name, scored))["cer"])

    def _reach(self, theirs, corpus, device="cpu"):
        """A finished model, from the fewest epochs that match the peer."""
        for epochs in range(1, MOST_EPOCHS + 1):
            ours = self._train(f"{corpus.name}-{epochs}", corpus, corpus, device, f"model.epochs={epochs}")
            if ours.cer <= theirs.cer:
                break
        return ours

    def _translate(self, name, pairs, device="auto"):
        source, output = self.folder / "input.tsv", self.folder / "output.txt"
        rows = ({"dialect": one.pair.dialect, "text": " ".join(one.text.kana)} for one in pairs)
        write_table(source, ["dialect", "text"], rows)
        keys = f"run={self.folder / name}", f"input={source}", f"output={output}", f"device={device}"
        return timed("translate", *keys), list(read_lines(output))


def _median(translate, pairs, scored):
    times, outputs = zip(*(translate(pairs) for _ in range(REPEATS)), strict=True)
    return Result(median(times), scored and reference_scores(scored, outputs[0])["cer"])


def _unseen_chunks(train, test):
    """Each as an utterance of its own. No shortcut helps with these."""
    seen = {chunk for one in train for chunk in one.text.kana}
    unseen = {chunk: one for one in test for chunk in one.text.kana if chunk not in seen}
    return [replace(one, text=Chunked([chunk])) for chunk, one in unseen.items()]
