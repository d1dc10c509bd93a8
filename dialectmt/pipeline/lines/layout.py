"""A line as words for the network and the gaps between them, and the way back."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from operator import add

from dialectmt.corpus.alignment.pairs import EMPTY
from dialectmt.pipeline.lines.alphabet import Alphabet

LONGEST = {"chunk": 32, "sentence": 200}  # a longer run of letters is translated in parts
# What the encoder is shown of a gap. Any other gap is shown as "*".
_SEPARATORS = (
    {"": " "} | dict.fromkeys("。．.！!", ".") | dict.fromkeys("、，,", ",") | dict.fromkeys("？?", "?") | {"-": "-"}
)


class Layout:
    """`parts` holds, for each chunk, a gap, a word, a gap and so on."""

    __slots__ = ("parts", "separators", "words")

    def __init__(self, chunks: Sequence[str], alphabet: Alphabet, unit: str) -> None:
        self.parts = list(map(alphabet.split, chunks))
        if unit == "sentence":
            self.parts = [_join_words(self.parts)]
        self.words: list[str] = []
        # In most lines each chunk is one short word.
        if unit == "chunk" and set(map(len, self.parts)) == {3} and max(map(len, chunks)) <= LONGEST[unit]:
            before, self.words, after = map(list, zip(*self.parts, strict=True))
            gaps = ["", *map(add, after, [*before[1:], ""])]
        else:
            self.parts, gaps = [_cut_long_words(parts, LONGEST[unit]) for parts in self.parts], [""]
            for parts in self.parts:
                self.words += parts[1::2]
                gaps[-1] += parts[0]
                gaps += parts[2::2]
        separators = [_SEPARATORS.get(gap[:1], "*") for gap in gaps[1:]]
        if separators[-1:] == ["."]:
            separators[-1] = " "  # people leave the last full stop out as often as not
        self.separators = "".join(separators)

    def fill(self, words: Sequence[str]) -> list[str]:
        """The chunks with these words in place of their own."""
        remaining = iter(words)
        return [
            parts[0] + next(remaining) + parts[2]
            if len(parts) == 3
            else fill(parts, [next(remaining) for _ in parts[1::2]])
            for parts in self.parts
        ]

    def targets(self, chunks: Sequence[str], japanese: bool) -> list[str | None]:
        """What each word should become, given the chunks' translations; None where that cannot be told."""
        if len(chunks) != len(self.parts):
            chunks = [("" if japanese else " ").join(chunk for chunk in chunks if chunk != EMPTY)]
        pairs = zip(self.parts, chunks, strict=True)
        return [target for parts, chunk in pairs for target in _targets(parts, chunk, japanese)]


def fill(parts: Sequence[str], words: Sequence[str]) -> str:
    return parts[0] + "".join(word + gap for word, gap in zip(words, parts[2::2], strict=True))


def _join_words(chunks: Sequence[tuple[str, ...]]) -> tuple[str, ...]:
    """One chunk, in which words that have only a space between them are one."""
    joined = list(chunks[0]) if chunks else [""]
    for parts in chunks[1:]:
        if len(joined) > 1 and len(parts) > 1 and not joined[-1] + parts[0]:
            joined[-2:] = [f"{joined[-2]} {parts[1]}", *parts[2:]]
        else:
            joined[-1:] = [f"{joined[-1]} {parts[0]}", *parts[1:]]
    return tuple(joined)


def _cut_long_words(parts: tuple[str, ...], longest: int) -> tuple[str, ...]:
    if max(map(len, parts)) <= longest:
        return parts
    cut = [parts[0]]
    for word, gap in zip(parts[1::2], parts[2::2], strict=True):
        start = 0
        while len(word) - start > longest:
            space = word.rfind(" ", start + 1, start + longest)
            cut += [word[start:space], " "] if space > 0 else [word[start : start + longest // 2], ""]
            start = space + 1 if space > 0 else start + longest // 2
        cut += [word[start:], gap]
    return tuple(cut)


@lru_cache(maxsize=50_000)
def _targets(parts: tuple[str, ...], translation: str, japanese: bool) -> tuple[str | None, ...]:
    """The translation without the gaps, which pass through by themselves."""
    count = len(parts) // 2
    rest = "" if translation == EMPTY else translation
    targets = []
    for gap in parts[2:-1:2]:
        mark = gap.strip() or gap
        if not mark or mark not in rest:
            return (None,) * count
        target, _, rest = rest.partition(mark)
        targets.append(target)
    targets.append(rest)
    first, last = parts[0].strip(), parts[-1].strip()
    if japanese:
        first, last, *targets = map(_without_punctuation, [first, last, *targets])
    targets[0] = targets[0].removeprefix(first)
    targets[-1] = targets[-1].removesuffix(last)
    return tuple(target.strip() for target in targets[:count])


def _without_punctuation(text: str) -> str:
    if text.isalnum():
        return text
    return "".join(
        character for character in text if character in "'’_⸢⸣⸤⸥⌈⌉⌊⌋" or unicodedata.category(character)[0] != "P"
    )
