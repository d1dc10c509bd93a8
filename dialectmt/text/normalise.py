"""Repair the ways in which the same text gets typed, and leave notation alone.

NFKC would do too much: it rewrites ～, …, ｎ and rare kanji, and turns a loose ゜ into a space and a mark.
"""

import re
import unicodedata

from dialectmt.text.kana import KANA, has_kanji

_SUSPECT = re.compile("[\u3099-\u309c｡-ﾟ⸢-⸥⌈-⌋˥-˩↑↓ꜛꜜ]")
_HALF_WIDTH = re.compile("[｡-ﾟ]+")
_KANA = re.compile(f"[{KANA}]")
_ACCENT_BRACKETS = re.compile("[⸢-⸥⌈-⌋]")
_ACCENT_ARROWS = re.compile("[↑↓]")
# After a letter these are IPA.
_TONE_LETTERS = re.compile(f"(?<=[{KANA}ーｎ\u3099-\u309c])[˥-˩ꜛꜜ]+")
_LOOSE_MARK = re.compile(f"[{KANA}][゛゜]")
_COMBINING_MARKS = str.maketrans("゛゜", "\u3099\u309a")
_SPACING_MARKS = str.maketrans("\u3099\u309a", "゛゜")
# NFC would swap compatibility kanji and a few punctuation marks for their look-alikes.
_COMPOSABLE = re.compile("[^\uf900-\ufaff\U0002f800-\U0002fa1f\u2329\u232a\u037e\u0387]+")


def normalise(text: str, keep_accents: bool = False) -> str:
    """Full-width kana, composed letters and single spaces; a mark that no kana takes (カ゜) stays a character."""
    if _SUSPECT.search(text):
        text = _HALF_WIDTH.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
        if not keep_accents and _KANA.search(text):
            text = _strip_accents(text)
        text = _LOOSE_MARK.sub(_compose_mark, text.translate(_SPACING_MARKS))
    if not unicodedata.is_normalized("NFC", text):
        text = _COMPOSABLE.sub(lambda run: unicodedata.normalize("NFC", run[0]), text)
    return " ".join(text.split())


def _strip_accents(text: str) -> str:
    text = _ACCENT_BRACKETS.sub("", text)
    # In ordinary spelling an arrow means "up" or "down".
    if not has_kanji(text):
        text = _ACCENT_ARROWS.sub("", text)
    return _TONE_LETTERS.sub("", text)


def _compose_mark(pair: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", pair[0].translate(_COMBINING_MARKS)).translate(_SPACING_MARKS)
