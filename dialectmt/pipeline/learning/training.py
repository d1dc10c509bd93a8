"""The training job: from a corpus to a run folder."""

import logging
import shlex
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from dialectmt.corpus.overview import summary
from dialectmt.corpus.prepared_files import write_prepared
from dialectmt.errors import UserError
from dialectmt.files import local
from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.settings import ARCHITECTURE
from dialectmt.nmt.training.inheritance import draw_back
from dialectmt.nmt.training.team import Team
from dialectmt.nmt.training.trainer import Trainer
from dialectmt.nmt.training.validation import compare
from dialectmt.pipeline.learning.assembly import model_around, new_engine
from dialectmt.pipeline.learning.job import EVENTS, PREPARED, STATE, Job, TrainOptions, check_free, locked
from dialectmt.pipeline.learning.lessons import Lessons
from dialectmt.pipeline.learning.material import Material, gather
from dialectmt.pipeline.model import Model
from dialectmt.pipeline.model_files import load_model, load_weights, save_model
from dialectmt.pipeline.run_folder import MODEL, model_folder, read_manifest
from dialectmt.text.kana import to_hiragana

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
                draw_back(engine, load_weights(str(options.init)), dev)
            weights = engine.weights()
            model = model_around(engine, weights, material, lessons, learning)
            save_model(model, weights, folder / MODEL)
            job.finish()
            if material.prepared.split("dev"):
                _report(model, dev)

        if not team.writer(begin):
            log.info("%s has finished already", options.run)
            return folder
        learning = replace(_continuing(options, parent) if parent else options, device=device)
        lessons = team.each(lambda: Lessons(material, learning))
        (engine, practice), dev = new_engine(lessons, learning, parent), lessons.validation()
        Trainer(engine, practice, dev, options.seed).run(folder / STATE, folder / EVENTS)
        team.writer(finish)
    log.info(
        "The model is in %s. Next: dialectmt translate run=%s input=FILE", folder / MODEL, shlex.quote(options.run)
    )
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


def _report(model: Model, dev: Sequence[Sentence]) -> None:
    copied = [to_hiragana(chunk) for sentence in dev for chunk in sentence.chunks]
    ours, copying = (compare(dev, chunks).scores["cer"] for chunks in (model.translate(dev).best, copied))
    log.info("On dev it makes %.1f errors in 100 letters. Leaving the text as it is makes %.1f.", ours, copying)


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
