"""Section 5.4: the easy case of telling two language families apart, under each encoding."""

from dialectmt.clustering.options import ENCODINGS
from dialectmt.errors import UserError
from dialectmt.experiments.options import ExperimentOptions
from dialectmt.experiments.sato_confusion import compare
from dialectmt.experiments.sato_data import best_trial, prepare, read_labelled
from dialectmt.files import stem
from dialectmt.reports.tables import Result
from dialectmt.text.kana import is_japanese


def run(options: ExperimentOptions) -> Result:
    data = prepare(_families(options), options)
    results = {features: best_trial(data, options, features=features) for features in ENCODINGS}
    return compare(results, "encoding", f"Clustered by {options.clusterer}. {data.note}.")


def _families(options: ExperimentOptions) -> list[tuple[str, str]]:
    texts = [text for text, _ in read_labelled(options.corpus, options)]
    if options.other_corpus is None:
        labelled = [(text, "Japanese" if is_japanese(text) else "other") for text in texts]
        if len({label for _, label in labelled}) < 2:
            raise UserError(
                f"{options.corpus}: does not hold both Japanese and other text. Name a second with other_corpus=."
            )
        return labelled
    first, second = stem(options.corpus), stem(options.other_corpus)
    others = [
        (text, second if second != first else f"other {first}")
        for text, _ in read_labelled(options.other_corpus, options)
    ]
    return [(text, first) for text in texts] + others
