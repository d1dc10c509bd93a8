"""What an experiment is about to cost."""

from collections.abc import Sequence

from dialectmt.experiments.lineup import Learner
from dialectmt.experiments.study import Study

# Seconds of one AVX2 core: for each model, for each character read, and for each character and parameter.
PER_MODEL, PER_CHARACTER, PER_PARAMETER = 1.0, 1.8e-5, 6e-11
SMT_PER_CHARACTER = 1.5e-5
USUAL_EPOCHS = 8  # where the trainer will choose the number
SMALL_BATCH = 40  # a batch of this many chunks spends as much on overhead as on arithmetic


def describe_cost(waiting: Sequence[Learner], needed: int, study: Study) -> str:
    if not waiting:
        return f"All {needed} models are done already."
    minutes = sum(_seconds(learner, study) for learner in waiting) / 60
    time = f"{minutes / 60:.0f} hours" if minutes > 150 else f"{max(minutes, 1):.0f} min"
    return (
        f"Cost: {len(waiting)} of {needed} models are still to do, in roughly {time} of one CPU core. "
        "sentences= and model.epochs= lower that. After an interruption, the same command goes on."
    )


def _seconds(learner: Learner, study: Study) -> float:
    pairs = study.part(learner.taught).split("train")
    characters = sum(len(chunk) + 1 for aligned in pairs for chunk in aligned.standard.kana)
    settings = learner.settings
    if settings is None:
        return SMT_PER_CHARACTER * characters * (learner.method == "smt")
    size, hidden = settings.suited_to(characters).sizes
    parameters = hidden * ((16 * settings.layers - 1) * hidden + 8 * size)
    rate = settings.members * (PER_CHARACTER + PER_PARAMETER * parameters)
    if settings.network == "paper" and settings.batch_size:
        rate *= 1 + SMALL_BATCH / settings.batch_size
    return PER_MODEL + rate * characters * (settings.epochs or USUAL_EPOCHS)
