"""Puts a model together: the engine before the network trains, and the rest after."""

import logging

from dialectmt.nmt.devices import batch_size_on, choose_device
from dialectmt.nmt.encoding.vocabulary import Vocabulary
from dialectmt.nmt.engine import Engine, engine_on
from dialectmt.nmt.lookup.excerpts import worth_practising
from dialectmt.nmt.lookup.lexicon import Lexicon
from dialectmt.nmt.lookup.shortcut import Shortcut
from dialectmt.nmt.sentences import Sentence
from dialectmt.nmt.torch_engine import TorchEngine
from dialectmt.nmt.training.inheritance import inherit_weights
from dialectmt.pipeline.learning import text_models
from dialectmt.pipeline.learning.job import TrainOptions
from dialectmt.pipeline.learning.lessons import Lessons
from dialectmt.pipeline.learning.material import Material
from dialectmt.pipeline.model import Model
from dialectmt.pipeline.model_files import load_weights
from dialectmt.ragged import Arrays
from dialectmt.rescoring.second_opinion import is_sparse, learn_phrases

log = logging.getLogger(__name__)


def new_engine(
    lessons: Lessons, options: TrainOptions, parent: Model | None = None
) -> tuple[TorchEngine, list[Sentence]]:
    """Also what its network should practise on."""
    vocabulary, practice = Vocabulary.learn(lessons.known, options.model), lessons.practice()
    if parent:
        vocabulary = parent.engine.vocabulary.extended(vocabulary)
    lexicon = Lexicon.learn(lessons.rows, vocabulary.labels, options.model.has_labels, lessons.pairs)
    shortcut = None
    if options.model.has_shortcut:
        shortcut = Shortcut.learn(lessons.pairs, lexicon, options.seed)
        practice = worth_practising(practice, lexicon, options.seed)
    characters = sum(len(chunk) + 1 for sentence in practice for chunk in sentence.chunks)
    settings = options.model.suited_to(characters, options.direction != "to_standard")
    if options.model.batch_size is None:
        settings.batch_size = batch_size_on(choose_device(options.device), settings, characters)
    engine = TorchEngine(settings, vocabulary, lexicon, shortcut, options.device, options.seed)
    if options.init:
        inherit_weights(engine, load_weights(options.init))
    return engine, practice


def model_around(
    trained: Engine, weights: Arrays, material: Material, lessons: Lessons, options: TrainOptions
) -> Model:
    prepared, settings, vocabulary = material.prepared, trained.settings, trained.vocabulary
    log.info("Learning word usage, spelling and chunk boundaries")
    parts = {
        "pairs": lessons.rows,
        "spelling": text_models.learn_spelling(material),
        "boundaries": text_models.learn_boundaries(prepared),
    }
    if settings.rescore:
        parts["usage"] = text_models.learn_usage(lessons.known)
        wants_phrases = is_sparse(lessons.rows) if settings.phrases is None else settings.phrases
        if wants_phrases and options.direction != "to_dialect":
            parts["phrases"] = learn_phrases(lessons.rows)
    split = {"split_by": options.split_by, "split_seed": options.split_seed}
    labelled = [aligned for aligned in prepared.split("train") if aligned.pair.dialect in vocabulary.labels]
    identifier = text_models.learn_identifier(labelled, options.seed)
    engine = engine_on(options.device, settings, vocabulary, trained.lexicon, trained.shortcut, weights)
    model = Model(engine, options.direction, prepared.settings, lessons.alphabets, split, identifier, parts)
    model.tune(lessons.tuning())
    return model
