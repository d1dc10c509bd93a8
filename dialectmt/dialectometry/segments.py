"""Cutting a transcription into segments: a letter with its diacritics, or a mora of kana."""

import unicodedata

_TIE_BARS = "\u0361\u035c"
_JOINING_KANA = "ぁぃぅぇぉゃゅょゎァィゥェォャュョヮ゛゜"
# Unicode calls these modifier letters, but they do not modify the letter before them.
_FREE_MODIFIERS = "ˈˌーゝゞヽヾ々"
_FIRST_CODE = 0xF0000  # a private-use plane


def split_segments(form: str) -> list[str]:
    """`t͡ʃʰaːn` gives t͡ʃʰ, aː, n. Letter case is kept; spaces are dropped."""
    segments: list[str] = []
    for word in unicodedata.normalize("NFC", form).split():
        segments.append(word[0])
        for character in word[1:]:
            if _modifies(character) or segments[-1][-1] in _TIE_BARS:
                segments[-1] += character
            else:
                segments.append(character)
    return segments


def _modifies(character: str) -> bool:
    if character in _FREE_MODIFIERS:
        return False
    return character in _JOINING_KANA or unicodedata.category(character) in {"Mn", "Mc", "Me", "Lm", "Sk"}


class Alphabet:
    """Numbers segments as it meets them, and writes each as one character, so that string algorithms see segments."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def numbers(self, form: str) -> list[int]:
        return [self._numbers.setdefault(segment, len(self._numbers)) for segment in split_segments(form)]

    def encode(self, form: str) -> str:
        return "".join(chr(_FIRST_CODE + number) for number in self.numbers(form))
