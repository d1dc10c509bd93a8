"""Puts the user's own spelling back on a translation, which the model wrote in hiragana."""

from dialectmt.text.kana import to_hiragana
from dialectmt.text.speller import Speller
from dialectmt.text.spelling.kept_words import find_kept
from dialectmt.text.spelling.stems import Spelling, apply_spellings
from dialectmt.text.words import Word


def restore(source: list[list[Word]], outputs: list[str], speller: Speller | None) -> list[str]:
    """Each chunk's translation in ordinary spelling.

    What is unchanged is written as in `source`. The rest is spelt by `speller`, or stays hiragana without one.
    """
    unchanged = [
        to_hiragana("".join(word.kana for word in words)) == output
        for words, output in zip(source, outputs, strict=True)
    ]
    proposals = speller.find_spellings(outputs) if speller and not all(unchanged) else [[] for _ in outputs]
    return [
        "".join(word.surface for word in words) if same else _restore_chunk(words, output, proposed)
        for words, output, same, proposed in zip(source, outputs, unchanged, proposals, strict=True)
    ]


def _restore_chunk(words: list[Word], output: str, proposals: list[Spelling]) -> str:
    written: list[Spelling | None] = [None] * len(output)  # None where the model wrote something new
    for spelling in find_kept(words, to_hiragana(output)):
        start, end, _ = spelling
        written[start:end] = [spelling] * (end - start)
    for proposal in proposals:
        start, end, _ = proposal
        covered = set(written[start:end])
        if None in covered and all(_gives_way(old, proposal) for old in covered if old):
            written[start:end] = [proposal] * (end - start)
    return apply_spellings(output, [one for one in dict.fromkeys(written) if one and one[2]])


def _gives_way(old: Spelling, new: Spelling) -> bool:
    """Whether the user's spelling is only a piece of a new word, as 子 is of 子供, or matched it by chance."""
    start, end, stem = old
    return not stem or (new[0] <= start and end <= new[1] and (stem in new[2] or end - start == 1))
