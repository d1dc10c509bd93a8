"""From a corpus as people hold it to chunk-aligned kana pairs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from dialectmt.corpus.alignment.posing import TOO_LONG, Problem, pose, solve
from dialectmt.corpus.chunking import Bunsetsu, Chunked, Chunker
from dialectmt.corpus.names import STANDARD
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.pairs import Corpus, LeftOut, Pair
from dialectmt.corpus.splits import with_splits
from dialectmt.corpus.styles import Style, detect_styles
from dialectmt.errors import check_choice
from dialectmt.text.normalise import normalise
from dialectmt.text.user_readings import read_readings

# The columns of a prepared corpus that keep the sentences as they were written.
ORIGINAL_TEXT, ORIGINAL_STANDARD = "text_original", "standard_original"


@dataclass
class SplitOptions(ReadOptions):
    split_by: str = "sentence"  # or "speaker", which keeps each speaker in one split
    split_seed: int = 0


@dataclass
class PrepareOptions(SplitOptions):
    spelling: str = "auto"
    keep_accents: bool = False
    readings: str | None = None  # a table of the user's own readings


@dataclass
class TextSettings:
    """How text is read. A prepared corpus and a model keep theirs."""

    keep_accents: bool = False
    readings: dict[str, str] = field(default_factory=dict)
    styles: dict[str, Style] = field(default_factory=dict)  # of each dialect and of the standard


@dataclass(slots=True)
class AlignedPair:
    pair: Pair  # as written, but normalised
    text: Chunked
    standard: Chunked  # as many chunks as `text`
    by_user: bool = True


@dataclass
class Prepared:
    pairs: list[AlignedPair]
    left_out: list[LeftOut]
    stripped: Counter[str]
    settings: TextSettings

    @property
    def dialects(self) -> list[str]:
        return sorted({aligned.pair.dialect for aligned in self.pairs})

    def split(self, name: str) -> list[AlignedPair]:
        return [aligned for aligned in self.pairs if aligned.pair.split == name]


def prepare_corpus(
    corpus: Corpus,
    options: PrepareOptions | None = None,
    stored: TextSettings | None = None,
    analyses: Mapping[str, Bunsetsu] | None = None,
    split: bool = True,
) -> Prepared:
    """`stored` and `analyses` come with a corpus that was prepared before, or with a model that is to be extended."""
    options, stored = options or PrepareOptions(), stored or TextSettings()
    keep_accents = options.keep_accents or stored.keep_accents
    pairs = split_pairs(corpus.pairs, options) if split else corpus.pairs
    written = [as_written(pair, keep_accents) for pair in pairs]
    readings = stored.readings | (read_readings(options.readings) if options.readings else {})
    settings = TextSettings(keep_accents, readings, detect_styles(written, options.spelling, stored.styles))
    chunker = Chunker(readings, analyses)

    prepared = Prepared([], list(corpus.left_out), corpus.stripped, settings)
    unaligned: list[tuple[AlignedPair, Problem]] = []
    for given, pair in zip(pairs, written, strict=True):
        style = settings.styles[pair.dialect]
        aligned = AlignedPair(pair, chunker(pair.text, style), chunker(pair.standard, settings.styles[STANDARD]))
        if given.extra.get(ORIGINAL_TEXT):
            reason = _take_spaces(aligned, normalise(given.text, True), normalise(given.standard, True))
        elif not (pair.text and pair.standard):
            reason = "one side is empty without its accent marks"
        elif " " in pair.text and pair.text.count(" ") == pair.standard.count(" "):
            _take_typed_chunks(aligned, chunker, settings)
            reason = None
        elif problem := _pose(aligned, style, chunker):
            aligned.by_user, reason = problem.is_trivial, None
            unaligned.append((aligned, problem))
        else:
            reason = TOO_LONG
        if reason:
            prepared.left_out.append(LeftOut(given, reason))
        else:
            prepared.pairs.append(aligned)
    _align(unaligned, prepared)
    return prepared


def split_pairs(pairs: Sequence[Pair], options: SplitOptions) -> list[Pair]:
    check_choice("split_by", options.split_by, ("sentence", "speaker"))
    return with_splits(pairs, options.split_by, options.split_seed, options)


def as_written(pair: Pair, keep_accents: bool) -> Pair:
    """The normalised sentences; of a prepared pair, those that it was made from."""
    extra = dict(pair.extra)
    text, standard = extra.pop(ORIGINAL_TEXT, ""), extra.pop(ORIGINAL_STANDARD, "")
    text, standard = normalise(text or pair.text, keep_accents), normalise(standard or pair.standard, keep_accents)
    return Pair(pair.dialect, text, standard, pair.split, extra, pair.origin)


def _take_spaces(aligned: AlignedPair, text: str, standard: str) -> str | None:
    aligned.text = aligned.text._replace(kana=text.split())
    aligned.standard = aligned.standard._replace(kana=standard.split())
    counts = len(aligned.text.kana), len(aligned.standard.kana)
    if counts[0] != counts[1]:
        return f"the prepared sides have {counts[0]} and {counts[1]} chunks: even them out with _"
    return None


def _take_typed_chunks(aligned: AlignedPair, chunker: Chunker, settings: TextSettings) -> None:
    pair = aligned.pair
    if aligned.text.words:
        aligned.text = chunker(pair.text, replace(settings.styles[pair.dialect], spaced=True))
    if aligned.standard.words:
        spaced = chunker(pair.standard, replace(settings.styles[STANDARD], spaced=True))
        aligned.standard = Chunked(spaced.kana, chunker.bunsetsu(pair.standard))


def _pose(aligned: AlignedPair, style: Style, chunker: Chunker) -> Problem | None:
    if aligned.standard.words:
        aligned.standard = aligned.standard._replace(words=chunker.bunsetsu(aligned.pair.standard))
    return pose(aligned.text, aligned.standard, style, aligned.pair.split == "train")


def _align(unaligned: Sequence[tuple[AlignedPair, Problem]], prepared: Prepared) -> None:
    if not all(aligned.by_user for aligned, _ in unaligned):
        taught = [(aligned.text, aligned.standard) for aligned in prepared.split("train") if aligned.by_user]
        for (aligned, _), sides in zip(unaligned, solve([problem for _, problem in unaligned], taught), strict=True):
            aligned.text, aligned.standard = sides
