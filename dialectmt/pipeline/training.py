"""The training job: from a corpus to a run folder."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from dialectmt.corpus.overview import summary
from dialectmt.corpus.prepared_files import write_prepared
from dialectmt.errors import UserError
from dialectmt.files import local
from dialectmt.nmt.devices import batch_size_on, choose_device
from dialectmt.nmt.engine import Engine
from dialectmt.nmt.inheritance import draw_back, inherit_weights
from dialectmt.nmt.lexicon import Lexicon, count_rows
from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.settings import ARCHITECTURE
from dialectmt.nmt.team import Team
from dialectmt.nmt.trainer import Trainer
from dialectmt.nmt.vocabulary import Vocabulary
from dialectmt.pipeline import text_models
from dialectmt.pipeline.job import EVENTS, PREPARED, STATE, Job, TrainOptions, check_free, locked
from dialectmt.pipeline.lessons import Lessons
from dialectmt.pipeline.material import Material, gather
from dialectmt.pipeline.model import Model
from dialectmt.pipeline.model_files import load_model, save_model
from dialectmt.pipeline.run_folder import MODEL, model_folder, read_manifest
from dialectmt.rescoring.second_opinion import is_sparse, learn_phrases

log = logging.getLogger(__name__)

EXTENDING_RATE, EXTENDING_BATCH = 0.4, 400  # with `init`: many small steps, at a share of the learning rate


def run_job(options: TrainOptions) -> Path:
    """Under torchrun every process reads the corpus and trains, and only the first touches the folder."""
    folder, team = local(options.run), Team()
    device = team.each(lambda: team.device(options.device))
    team.writer(lambda: check_free(folder, options))  # before the slow part
    parent, material, job = team.each(lambda: _read(options, folder))
    with ExitStack() as held:

        def begin() -> bool:
            held.enter_context(locked(folder))
            check_free(folder, options)
            if is_due := job.begin():
                write_prepared(material.prepared, folder / PREPARED)
            return is_due

        def finish() -> None:
            if parent:
                draw_back(engine, parent.engine, dev)
            save_model(_model_around(engine, material, lessons, learning), folder / MODEL)
            job.finish()

        if not team.writer(begin):
            log.info("%s has finished already", options.run)
            return folder
        learning = replace(_continuing(options, parent) if parent else options, device=device)
        lessons = team.each(lambda: Lessons(material, learning))
        practice, dev = lessons.practice(), lessons.validation()
        engine = new_engine(lessons, practice, learning, parent)
        Trainer(engine, practice, dev, options.seed).run(folder / STATE, folder / EVENTS)
        team.writer(finish)
    log.info("The model is in %s", folder / MODEL)
    return folder


def _read(options: TrainOptions, folder: Path) -> tuple[Model | None, Material, Job]:
    parent = load_model(options.init, "cpu") if options.init else None
    if parent and folder.resolve() == local(str(options.init)).resolve():
        raise UserError(f"run={options.run} is also init=. Name a new folder, so that the earlier run stays whole.")
    log.info("Preparing %s", options.corpus)
    material = gather(options)
    log.info("%s", summary(material.prepared))
    contents = material.contents()
    contents["init run"] = options.init and read_manifest(model_folder(options.init))["checksums"]
    return parent, material, Job(folder, options, contents)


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


def new_engine(
    lessons: Lessons, practice: Sequence[Sentence], options: TrainOptions, parent: Model | None = None
) -> Engine:
    vocabulary = Vocabulary.learn(lessons.known, options.model)
    if parent:
        vocabulary = parent.engine.vocabulary.extended(vocabulary)
    characters = sum(len(chunk) + 1 for sentence in practice for chunk in sentence.chunks)
    settings = options.model.suited_to(characters)
    if options.model.batch_size is None:
        settings.batch_size = batch_size_on(choose_device(options.device), settings, characters)
    lexicon = Lexicon(count_rows(lessons.known), vocabulary.labels, settings.has_labels, lessons.pairs)
    engine = Engine(settings, vocabulary, lexicon, options.device, options.seed)
    if parent:
        inherit_weights(engine, parent.engine)
    return engine


def _model_around(engine: Engine, material: Material, lessons: Lessons, options: TrainOptions) -> Model:
    prepared, settings, lexicon, vocabulary = material.prepared, engine.settings, engine.lexicon, engine.vocabulary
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
