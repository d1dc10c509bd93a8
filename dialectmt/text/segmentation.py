"""Cut a line into chunks in the way that its kind of spelling asks for."""

import re
from collections.abc import Iterable

from dialectmt.errors import check_choice
from dialectmt.text.kana import HIRAGANA, KANA, KATAKANA, has_kanji, is_japanese
from dialectmt.text.normalise import normalise
from dialectmt.text.reader import Reader
from dialectmt.text.romaji import to_romaji, words_to_romaji
from dialectmt.text.scripts import SPELLINGS
from dialectmt.text.tagging.tagger import strangeness

SCRIPTS = ("kana", "original", "romaji")

# Hatoma writes ふ inside katakana.
_HIRAGANA = re.compile(f"[{HIRAGANA}](?<!ふ)")
_KATAKANA = re.compile(f"[{KATAKANA}]")
_ALL_BUT_KANA = re.compile(f"[^{KANA}ー、。？！]+")
# A space between words, a long vowel inside a hiragana word, or a letter that only transcribers use.
_NOTATION = re.compile(f"[{KANA}ー] [{KANA}]|[{HIRAGANA}]ー[{HIRAGANA}]|[{KANA}][゜ｎ]")
# Standard sentences in hiragana mostly cost the tagger less than 2300, and Ryukyuan ones more than 2600.
_STRANGE = 2500


def is_phonetic(lines: Iterable[str]) -> bool:
    """Whether most of the Japanese among these normalised lines is a transcription, not ordinary spelling."""
    return sum(1 if _is_transcription(line) else -1 for line in lines if is_japanese(line)) > 0


def segment(line: str, reader: Reader, script: str = "kana", spelling: str = "auto", keep_accents: bool = False) -> str:
    """The chunks of a line, separated by a space."""
    check_options(script, spelling)
    line = normalise(line, keep_accents)
    if not is_japanese(line):
        return line
    if spelling == "phonetic" or (spelling == "auto" and _is_transcription(line)):
        return _transcription(line, reader, script)
    chunks = reader.bunsetsu(line)
    if script == "romaji":
        return " ".join(map(words_to_romaji, chunks))
    if script == "kana":
        return " ".join(["".join([word.kana for word in chunk]) for chunk in chunks])
    return " ".join(["".join([word.surface for word in chunk]) for chunk in chunks])


def check_options(script: str, spelling: str) -> None:
    check_choice("script", script, SCRIPTS)
    check_choice("spelling", spelling, SPELLINGS)


def _transcription(line: str, reader: Reader, script: str) -> str:
    """The transcriber's chunks. The tagger only reads stray kanji."""
    if script != "original" and has_kanji(line):
        line = " ".join(
            "".join(word.kana for part in reader.bunsetsu(chunk) for word in part) for chunk in line.split()
        )
    return to_romaji(line) if script == "romaji" else line


def _is_transcription(line: str) -> bool:
    if not _HIRAGANA.search(line):
        kana = len(_KATAKANA.findall(line)) + line.count("ふ")
        return kana > 5 * sum(map(has_kanji, line))
    if has_kanji(line):
        return False
    return bool(_NOTATION.search(line)) or strangeness(_ALL_BUT_KANA.sub("、", line)) > _STRANGE
