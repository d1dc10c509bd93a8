"""The training job: from a corpus to a run folder."""

import logging
from dataclasses import replace
from pathlib import Path
from typing import Any

from dialectmt.corpus.prepared_files import summary, write_prepared
from dialectmt.errors import UserError
from dialectmt.files import local
from dialectmt.nmt.devices import choose_device
from dialectmt.nmt.engine import Engine
from dialectmt.nmt.inheritance import draw_back, inherit_weights
from dialectmt.nmt.lexicon import Lexicon, count_rows
from dialectmt.nmt.settings import ARCHITECTURE, ModelSettings
from dialectmt.nmt.trainer import Trainer
from dialectmt.nmt.vocabulary import Vocabulary
from dialectmt.pipeline import text_models
from dialectmt.pipeline.job import EVENTS, PREPARED, STATE, Job, TrainOptions, check_free, locked, preset
from dialectmt.pipeline.lessons import Lessons
from dialectmt.pipeline.material import Material, gather
from dialectmt.pipeline.model import Model
from dialectmt.pipeline.model_files import load_model, save_model
from dialectmt.pipeline.run_folder import MODEL, model_folder, read_manifest
from dialectmt.rescoring.second_opinion import is_sparse, learn_phrases

log = logging.getLogger(__name__)

EXTENDING_RATE, EXTENDING_BATCH = 0.4, 400  # with `init`: many small steps, at a share of the learning rate


def train(corpus: str | Path, run: str | Path, model: str | ModelSettings = "default", **keys: Any) -> Path:
    """Trains as `dialectmt train` does, with the same keys, and returns the run folder."""
    settings = preset(model) if isinstance(model, str) else model
    keys = {key: str(value) if isinstance(value, Path) else value for key, value in keys.items()}
    return run_job(TrainOptions(corpus=str(corpus), run=str(run), model=settings, **keys))


def run_job(options: TrainOptions) -> Path:
    folder = local(options.run)
    choose_device(options.device)
    check_free(folder, options)  # before the slow part
    parent = load_model(options.init, "cpu") if options.init else None
    if parent and folder.resolve() == local(str(options.init)).resolve():
        raise UserError(f"run={options.run} is also init=. Name a new folder, so that the earlier run stays whole.")
    log.info("Preparing %s", options.corpus)
    material = gather(options)
    log.info("%s", summary(material.prepared))
    contents = material.contents()
    contents["init run"] = options.init and read_manifest(model_folder(options.init))["checksums"]

    with locked(folder):
        check_free(folder, options)
        job = Job(folder, options, contents)
        if not job.begin():
            log.info("%s has finished already", options.run)
            return folder
        write_prepared(material.prepared, folder / PREPARED)
        model = _learn(material, _continuing(options, parent) if parent else options, parent, folder)
        save_model(model, folder / MODEL)
        job.finish()
    log.info("The model is in %s", folder / MODEL)
    return folder


def _continuing(options: TrainOptions, parent: Model) -> TrainOptions:
    """The earlier run decides the network, and keeps the directions that it has."""
    own = options.model
    model = replace(own, **{name: getattr(parent.engine.settings, name) for name in ARCHITECTURE})
    model = replace(model, epochs=own.epochs or 1, learning_rate=EXTENDING_RATE * own.learning_rate)
    if model.network == "context":
        model.batch_size = own.batch_size or EXTENDING_BATCH
    return replace(
        options, model=model, direction=options.direction if options.direction == parent.direction else "both"
    )


def _learn(material: Material, options: TrainOptions, parent: Model | None, folder: Path) -> Model:
    prepared, lessons = material.prepared, Lessons(material, options)
    vocabulary, practice = Vocabulary.learn(lessons.known, options.model), lessons.practice()
    if parent:
        vocabulary = parent.engine.vocabulary.extended(vocabulary)
    settings = options.model.suited_to(sum(len(chunk) + 1 for sentence in practice for chunk in sentence.chunks))
    lexicon = Lexicon(count_rows(lessons.known), vocabulary.labels, settings.has_labels, lessons.pairs)
    engine = Engine(settings, vocabulary, lexicon, options.device, options.seed)
    if parent:
        inherit_weights(engine, parent.engine)
    dev = lessons.validation()
    Trainer(engine, practice, dev, options.seed).run(folder / STATE, folder / EVENTS)
    if parent:
        draw_back(engine, parent.engine, dev)

    log.info("Learning word usage, spelling and chunk boundaries")
    parts = {
        "lexicon": lexicon.rows,
        "usage": text_models.learn_usage(lessons.known) if settings.rescore else {},
        "spelling": text_models.learn_spelling(material),
        "boundaries": text_models.learn_boundaries(prepared),
    }
    wants_phrases = is_sparse(lexicon.rows) if settings.phrases is None else settings.phrases
    if wants_phrases and settings.rescore and options.direction != "to_dialect":
        parts["phrases"] = learn_phrases(lexicon.rows)
    split = {"split_by": options.split_by, "split_seed": options.split_seed}
    labelled = [aligned for aligned in prepared.split("train") if aligned.pair.dialect in vocabulary.labels]
    identifier = text_models.learn_identifier(labelled, options.seed)
    model = Model(engine, options.direction, prepared.settings, lessons.alphabets, split, identifier, parts)
    model.tune(lessons.tuning())
    return model
