"""Aligned pairs as the sentences that the network learns from."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate

from dialectmt.corpus.alignment.pairs import EMPTY
from dialectmt.corpus.chunking import Chunked
from dialectmt.corpus.names import STANDARD
from dialectmt.corpus.prepare import AlignedPair
from dialectmt.corpus.styles import Style
from dialectmt.nmt.sentences import Sentence, longest_output
from dialectmt.pipeline.lines.alphabet import Alphabet
from dialectmt.pipeline.lines.layout import Layout
from dialectmt.pipeline.routes import DIRECTIONS
from dialectmt.text.kana import to_hiragana


def learn_alphabets(pairs: Sequence[AlignedPair], styles: Mapping[str, Style]) -> dict[str, Alphabet]:
    """For each label. Dialects in one kind of script share theirs, so that a small one loses nothing."""
    sides = defaultdict(list)
    for aligned in pairs:
        sides[styles[aligned.pair.dialect].japanese].append((aligned.pair.text, aligned.pair.standard))
    shared = {japanese: Alphabet.learn(lines, japanese) for japanese, lines in sides.items()}
    reverse = ((aligned.pair.standard, aligned.pair.text) for aligned in pairs)
    dialects = sorted({aligned.pair.dialect for aligned in pairs})
    alphabets = {dialect: shared[styles[dialect].japanese] for dialect in dialects}
    return alphabets | {STANDARD: Alphabet.learn(reverse, styles[STANDARD].japanese)}


class Examples:
    def __init__(self, styles: Mapping[str, Style], alphabets: Mapping[str, Alphabet], unit: str) -> None:
        self.styles, self.alphabets, self.unit = styles, alphabets, unit

    def of(self, pairs: Sequence[AlignedPair], direction: str) -> list[Sentence]:
        makers = [getattr(self, name) for name in DIRECTIONS[direction]]
        known = [aligned for aligned in pairs if aligned.pair.dialect in self.alphabets]
        return _usable(make(aligned) for make in makers for aligned in known)

    def to_standard(self, aligned: AlignedPair) -> Sentence:
        targets = (
            [to_hiragana(chunk) for chunk in aligned.standard.kana]
            if self.styles[STANDARD].japanese
            else aligned.standard.kana
        )
        sentence = self._sentence(aligned.pair.dialect, STANDARD, aligned.text.for_network(), targets)
        return sentence._replace(written=aligned.pair.text)

    def to_dialect(self, aligned: AlignedPair) -> Sentence:
        dialect = aligned.pair.dialect
        targets: Sequence[str] = aligned.text.for_network()
        if aligned.text.words:
            targets = [to_hiragana(chunk) for chunk in targets]
        standard, targets = _by_bunsetsu(aligned.standard, targets, EMPTY if self.styles[dialect].spaced else "")
        return self._sentence(STANDARD, dialect, standard.for_network(), targets)

    def unchanged(self, standard: Chunked, label: str) -> Sentence:
        """Standard text that is its own translation."""
        chunks = [part for chunk in in_bunsetsu(standard).for_network() for part in chunk.split(EMPTY) if part]
        layout = Layout(chunks, self.alphabets[label], self.unit)
        return Sentence(label, STANDARD, layout.words, layout.separators, [to_hiragana(word) for word in layout.words])

    def _sentence(self, source: str, target: str, chunks: Sequence[str], translations: Sequence[str]) -> Sentence:
        layout = Layout(chunks, self.alphabets[source], self.unit)
        targets = layout.targets(translations, self.styles[target].japanese)
        reachable = [
            None if text is None or len(text) > longest_output(len(word)) else text
            for word, text in zip(layout.words, targets, strict=True)
        ]
        return Sentence(source, target, layout.words, layout.separators, reachable)


def in_bunsetsu(side: Chunked) -> Chunked:
    """The side as the tagger cuts it, which is how a user's standard text arrives."""
    if side.words is None:
        return side
    return Chunked(["".join(word.kana for word in words) for words in side.words], side.words)


def _by_bunsetsu(standard: Chunked, dialect: Sequence[str], joiner: str) -> tuple[Chunked, Sequence[str]]:
    """Hands each dialect chunk to the bunsetsu in which its stretch of the standard starts."""
    tagged = in_bunsetsu(standard)
    stretches = ["" if chunk == EMPTY else chunk for chunk in standard.kana]
    if standard.words is None or "".join(tagged.kana) != "".join(stretches):
        return standard, dialect
    starts = list(accumulate(map(len, tagged.kana[:-1]), initial=0))
    groups: list[list[str]] = [[] for _ in starts]
    for chunk, stretch, start in zip(dialect, stretches, accumulate(map(len, stretches), initial=0), strict=False):
        groups[bisect_right(starts, start if stretch else max(start - 1, 0)) - 1].append(chunk)
    return tagged, [joiner.join(group) for group in groups]


def _usable(sentences: Iterable[Sentence]) -> list[Sentence]:
    return [sentence for sentence in sentences if any(target is not None for target in sentence.targets)]
