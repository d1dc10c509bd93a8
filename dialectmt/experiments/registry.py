"""Every experiment by name. Each is the module of that name here, with `run(options) -> Result`, imported on use."""

import importlib
import os
from typing import TYPE_CHECKING

from dialectmt.errors import UserError, check_choice
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.files import local

if TYPE_CHECKING:
    from dialectmt.reports.tables import Result


EXPERIMENTS = {
    "corpus": "Sentences, lengths and changes of word order (section 3, Figure 2)",
    "systems": "Mono and multi-dialect NMT and SMT, lookup and the default model (Table 2)",
    "examples": "Sentences on which those systems differ (Table 3)",
    "label_order": "Where the dialect labels stand, in both directions (Table 1)",
    "difficulty": "Each dialect's BLEU with and without labels, by edit distance (Figure 3)",
    "neighbours": "Training without the nearest or the farthest sites (Table 4)",
    "sato_distances": "Mean distances between groups, with significance (Table 1)",
    "sato_reference": "Two language families under three encodings (section 5.4)",
    "sato_confusion": "Clusters against dialects, with precision and recall (Table 2)",
    "sato_ssr": "The same with and without the sequence sharing rate (Table 3)",
    "sato_scatter": "The sentences on their principal components (Figure 1)",
    "sato_sweep": "Accuracy by clusterer, kappa and number of components",
}


def run_experiment(options: ExperimentOptions) -> "Result":
    """Write `output`/`name` as .tsv, .md and .tex, and its figure as .svg and .png."""
    check_choice("name", options.name, EXPERIMENTS)
    if "TORCHELASTIC_RUN_ID" in os.environ:
        raise UserError(
            "torchrun is for `train`. Start an experiment without it: several that share runs= share its work."
        )
    folder = local(options.output)
    if options.output == "-" or folder.is_file():
        raise UserError(f"output={options.output} is not a folder. Name a folder for the table and the figure.")
    result: Result = importlib.import_module(f"{__package__}.{options.name}").run(options)
    result.save(folder / options.name)
    return result
