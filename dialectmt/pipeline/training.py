"""The training job: from a corpus to a run folder."""

import logging
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from dialectmt.clustering.identifier import Identifier
from dialectmt.corpus.alignment.pairs import EMPTY
from dialectmt.corpus.names import STANDARD
from dialectmt.corpus.prepare import AlignedPair, Prepared
from dialectmt.corpus.prepared_files import load_prepared, summary, write_prepared
from dialectmt.errors import UserError
from dialectmt.files import local
from dialectmt.nmt.devices import choose_device
from dialectmt.nmt.engine import Engine
from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.settings import ModelSettings
from dialectmt.nmt.trainer import Trainer
from dialectmt.nmt.vocabulary import Vocabulary
from dialectmt.pipeline.examples import Examples, learn_alphabets, oversampled
from dialectmt.pipeline.job import (
    EVENTS,
    PREPARED,
    STATE,
    Job,
    TrainOptions,
    check_free,
    corpus_content,
    locked,
    preset,
)
from dialectmt.pipeline.model import Model, pack
from dialectmt.pipeline.run_folder import MODEL
from dialectmt.text.boundaries import BoundaryModel
from dialectmt.text.speller import Speller

log = logging.getLogger(__name__)

VALIDATION_CHUNKS = 3000


def train(corpus: str | Path, run: str | Path, model: str | ModelSettings = "default", **keys: Any) -> Path:
    """Trains as `dialectmt train` does, with the same keys, and returns the run folder."""
    settings = preset(model) if isinstance(model, str) else model
    keys = {key: str(value) if isinstance(value, Path) else value for key, value in keys.items()}
    return run_job(TrainOptions(corpus=str(corpus), run=str(run), model=settings, **keys))


def run_job(options: TrainOptions) -> Path:
    folder = local(options.run)
    choose_device(options.device)
    if folder.is_dir():
        with locked(folder):  # refuses at once, before the slow part
            check_free(folder, options)
    log.info("Preparing %s", options.corpus)
    prepared = load_prepared(options.corpus, options)
    log.info("%s", summary(prepared))
    pairs = prepared.split("train")
    examples = Examples(prepared.settings.styles, learn_alphabets(pairs, prepared.settings.styles), options.model.unit)
    sentences = examples.of(pairs, options.direction)
    if not sentences:
        raise UserError(f"{options.corpus}: no pair is left to train on. Check its split column and its text.")

    check_free(folder, options)
    with locked(folder):
        check_free(folder, options)
        job = Job(folder, options, {"corpus": corpus_content(prepared)})
        if not job.begin():
            log.info("%s has finished already", options.run)
            return folder
        write_prepared(prepared, folder / PREPARED)
        # A corpus too small to spare a dev row is judged on what it has.
        dev = examples.of(prepared.split("dev"), options.direction) or sentences
        engine = Engine(options.model, Vocabulary.learn(sentences, options.model), options.device, options.seed)
        taught = oversampled(sentences) if options.model.oversample else sentences
        Trainer(engine, taught, thinned(dev, VALIDATION_CHUNKS), options.seed).run(folder / STATE, folder / EVENTS)

        parts = {"lexicon": _lexicon(sentences), "spelling": _spellers(pairs), "boundaries": _boundaries(prepared)}
        split = {"split_by": options.split_by, "split_seed": options.split_seed}
        identifier = _identifier(pairs, options.seed)
        packed = {name: pack(part) for name, part in parts.items()}
        Model(engine, options.direction, prepared.settings, dict(examples.alphabets), split, identifier, packed).save(
            folder / MODEL
        )
        job.finish()
    log.info("The model is in %s", folder / MODEL)
    return folder


def thinned(sentences: Sequence[Sentence], chunks: int) -> Sequence[Sentence]:
    """Evenly spaced sentences with at most about so many chunks."""
    return sentences[:: sum(len(sentence.chunks) for sentence in sentences) // chunks + 1]


def _lexicon(sentences: Sequence[Sentence]) -> list[tuple[str, str, str, str, int]]:
    """Rows of source label, target label, source chunk, target chunk and count."""
    counts = Counter(
        (sentence.source_label, sentence.target_label, chunk, target)
        for sentence in sentences
        for chunk, target in zip(sentence.chunks, sentence.targets, strict=True)
        if target is not None
    )
    return [(*key, count) for key, count in counts.items()]


def _spellers(pairs: Sequence[AlignedPair]) -> dict[str, Any]:
    sides = {STANDARD: [aligned.standard for aligned in pairs], "dialects": [aligned.text for aligned in pairs]}
    lines = {
        name: [[word for words in side.words for word in words] for side in found if side.words]
        for name, found in sides.items()
    }
    return {name: Speller.learn(found).to_json() for name, found in lines.items() if found}


def _boundaries(prepared: Prepared) -> dict[str, Any]:
    lines = defaultdict(list)
    for aligned in prepared.split("train"):
        for label, side in ((aligned.pair.dialect, aligned.text), (STANDARD, aligned.standard)):
            if prepared.settings.styles[label].phonetic:
                lines[label].append([chunk for chunk in side.for_network() if chunk != EMPTY])
    return {label: BoundaryModel.learn(found).to_json() for label, found in lines.items()}


def _identifier(pairs: Sequence[AlignedPair], seed: int) -> Identifier:
    texts = [aligned.pair.text for aligned in pairs] + [aligned.pair.standard for aligned in pairs]
    return Identifier.fit(texts, [aligned.pair.dialect for aligned in pairs] + [STANDARD] * len(pairs), seed)
