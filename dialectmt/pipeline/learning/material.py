"""Everything that a job learns from: the corpus, and a glossary, standard text or earlier run beside it."""

from dataclasses import dataclass, replace
from importlib.util import find_spec
from itertools import cycle

from dialectmt.corpus.chunking import Chunked, Chunker
from dialectmt.corpus.glossary import read_glossary
from dialectmt.corpus.inputs import open_input
from dialectmt.corpus.names import STANDARD, matching_labels
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.pairs import Corpus
from dialectmt.corpus.prepare import AlignedPair, Prepared, prepare_corpus
from dialectmt.corpus.prepared_files import load_prepared, read_pairs, read_settings
from dialectmt.errors import UserError
from dialectmt.files import expand_inputs, local, read_lines
from dialectmt.pipeline.learning.job import PREPARED, TrainOptions
from dialectmt.resources import EVERYDAY
from dialectmt.text.normalise import normalise


@dataclass
class Material:
    prepared: Prepared  # with `init`, the earlier run's corpus too
    new: list[AlignedPair]  # those of its pairs that the earlier run did not have; without one, all
    glossary: list[AlignedPair]
    standard: list[Chunked]
    everyday: list[Chunked]  # standard interjections and polite phrases, which a small corpus seldom has

    def contents(self) -> dict[str, object]:
        """What must be the same for a run to be resumed, by the name that the user knows it by."""

        def rows(pairs: list[AlignedPair]) -> object:
            return [
                (one.pair.dialect, one.pair.split, one.pair.standard, one.text.kana, one.standard.kana) for one in pairs
            ]

        return {
            "readings table": self.prepared.settings.readings,
            "corpus": rows(self.prepared.pairs),
            "glossary": rows(self.glossary),
            "standard_text": [line.kana for line in self.standard],
        }


def gather(options: TrainOptions) -> Material:
    prepared, new = _extended(options) if options.init else (load_prepared(options.corpus, options), None)
    new = prepared.pairs if new is None else new
    if not any(aligned.pair.split == "train" for aligned in new):
        raise UserError(f"{options.corpus}: no pair is left to train on. Check its split column and its text.")
    return Material(
        prepared, new, _glossary(options, prepared), _standard_text(options, prepared), _everyday(options, prepared)
    )


def _extended(options: TrainOptions) -> tuple[Prepared, list[AlignedPair]]:
    folder = local(str(options.init)) / PREPARED
    if not folder.is_dir():
        raise UserError(
            f"init={options.init}: has no {PREPARED} folder, from which its dialects are rehearsed. "
            "Give the whole run folder, not just its model."
        )
    old = load_prepared(folder)
    corpus, analyses = read_pairs(options.corpus, options), read_settings(options.corpus)[1]
    for pair in corpus.pairs:  # 大阪 may well be the osaka of the earlier run
        known = matching_labels(pair.dialect, old.dialects)
        pair.dialect = known[0] if len(known) == 1 else pair.dialect
    added = prepare_corpus(corpus, options, old.settings, analyses)
    given = {(one.pair.dialect, one.pair.text, one.pair.standard) for one in added.pairs}
    kept = [one for one in old.pairs if (one.pair.dialect, one.pair.text, one.pair.standard) not in given]
    return replace(added, pairs=kept + added.pairs), added.pairs


def _glossary(options: TrainOptions, prepared: Prepared) -> list[AlignedPair]:
    if options.glossary is None:
        return []
    dialects = sorted({aligned.pair.dialect for aligned in prepared.split("train")})
    # The dialects share one lexicon, so an entry for all of them need only be taught under one.
    entries = zip(read_glossary(options.glossary, dialects, options.encoding), cycle(dialects))
    pairs = [replace(entry, dialect=entry.dialect or dialect) for entry, dialect in entries]
    return prepare_corpus(Corpus(pairs), stored=prepared.settings, split=False).pairs


def _standard_text(options: TrainOptions, prepared: Prepared) -> list[Chunked]:
    if options.standard_text is None:
        return []
    settings, reading = prepared.settings, ReadOptions(encoding=options.encoding)
    chunker = Chunker(settings.readings)
    records = (
        record
        for file in expand_inputs(options.standard_text)
        for record in open_input(file, reading, "standard").records
    )
    lines = (normalise(record.text, settings.keep_accents) for record in records)
    return [chunker(line, settings.styles[STANDARD]) for line in lines if line]


def _everyday(options: TrainOptions, prepared: Prepared) -> list[Chunked]:
    """A speaker of a dialect in ordinary spelling says these too. A machine without the tagger does without."""
    styles = prepared.settings.styles
    if not (options.model.standard_copies and styles[STANDARD].japanese and find_spec("fugashi")):
        return []
    if options.direction == "to_dialect" or not any(styles[dialect].is_ordinary for dialect in prepared.dialects):
        return []
    chunker = Chunker(prepared.settings.readings)
    return [chunker(line, replace(styles[STANDARD], phonetic=False)) for line in read_lines(EVERYDAY)]
