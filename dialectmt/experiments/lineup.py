"""The systems that the experiments compare, and the models that each needs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from dialectmt.experiments.study import Study
from dialectmt.nmt.settings import ModelSettings
from dialectmt.pipeline.learning.job import preset

# Where the number of updates is fixed beforehand, a small training set gets small batches, or it would hardly get any.
LEAST_UPDATES, LEAST_BATCH = 200, 16
PAPER_ORDERS = {"to_standard": "d", "to_dialect": "c"}


class System(NamedTuple):
    name: str
    method: str = "nmt"  # or default, copy, lookup, smt
    direction: str = "to_standard"
    mono: bool = False  # one model for each dialect
    label_order: str | None = None  # None: that of the `model` key
    unit: str | None = None
    without: Sequence[str] = ()  # dialects that it is not taught
    only: str | None = None  # the one dialect that it is scored on


COPY = System("No translation", "copy")
MONO_NMT = System("Mono NMT", mono=True, label_order="none")
UNLABELLED = System("Multi NMT, no labels", label_order="none")
BY_SENTENCE = System("Multi NMT, by sentence", unit="sentence")
LABELLED = System("Multi NMT, labels")
MONO_SMT = System("Mono SMT", "smt", mono=True)
MULTI_SMT = System("Multi SMT", "smt")
TO_DIALECT = System("Multi NMT, labels", direction="to_dialect")
LOOKUP = System("Lookup", "lookup")
DEFAULT = System("dialectmt default", "default")
SYSTEMS = (COPY, MONO_NMT, UNLABELLED, BY_SENTENCE, LABELLED, MONO_SMT, MULTI_SMT, TO_DIALECT, LOOKUP, DEFAULT)


class Learner(NamedTuple):
    """One model. Systems whose learners are equal share it."""

    method: str
    direction: str
    taught: Sequence[str]
    settings: ModelSettings | None  # of a network
    seed: int


class Task(NamedTuple):
    learner: Learner
    scored: Sequence[str]


def tasks(system: System, study: Study) -> list[list[Task]]:
    """For each seed, the models that between them translate the system's dialects. Counting needs one seed only."""
    scored = [system.only] if system.only else list(study.test)
    taught = [dialect for dialect in study.taught if dialect not in system.without]
    shares = [([dialect], [dialect]) for dialect in scored] if system.mono else [(taught, scored)]
    if system.method not in ("nmt", "default"):
        return [[Task(Learner(system.method, system.direction, own, None, 0), asked) for own, asked in shares]]
    sized = [(own, _settings(system, study, own), asked) for own, asked in shares]
    return [
        [Task(Learner("nmt", system.direction, own, settings, seed), asked) for own, settings, asked in sized]
        for seed in study.options.seeds
    ]


def _settings(system: System, study: Study, taught: Sequence[str]) -> ModelSettings:
    if system.method == "default":
        return preset()
    model = study.options.model
    order = system.label_order or model.label_order
    order = PAPER_ORDERS[system.direction] if order == "auto" else order
    model = replace(model, label_order=order, unit=system.unit or model.unit)
    if model.network != "paper" or model.schedule != "linear" or model.batch_size is None:
        return model
    pairs = study.part(taught).split("train")
    examples = len(pairs) if model.unit == "sentence" else sum(len(aligned.text.kana) for aligned in pairs)
    return replace(model, batch_size=min(model.batch_size, max(LEAST_BATCH, examples // LEAST_UPDATES)))


def describe_model(study: Study) -> str:
    model, seeds = study.options.model, study.options.seeds
    epochs = f"{model.epochs} epochs of" if model.epochs else "trained with"
    units = f"× {model.hidden_size} units" if model.hidden_size else "layers that suit the corpus"
    embeddings = f", embeddings of {model.embedding_size}" if model.embedding_size else ""
    network = "the paper's network" if model.network == "paper" else "the context network"
    return (
        f"NMT is {network}: {model.layers} {units}{embeddings}, "
        f"{epochs} {model.optimizer}, {'mean of seeds' if seeds[1:] else 'seed'} {', '.join(map(str, seeds))}"
    )
