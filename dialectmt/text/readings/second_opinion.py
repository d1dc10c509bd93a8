"""Compounds that UniDic knows only in pieces (電磁・石, 真・骨頂), but pykakasi knows whole."""

from dialectmt.text.kana import has_kanji, to_hiragana
from dialectmt.text.readings.lexicon import merge
from dialectmt.text.tagging.kakasi import listed_readings
from dialectmt.text.tagging.morphemes import NOMINALS, Morpheme, Role

_ENDS = (NOMINALS - {Role.NUMBER}) | {Role.ADJECTIVAL_NOUN}
_PIECES = NOMINALS | {Role.ADJECTIVAL_NOUN, Role.PREFIX, Role.VERB}
_MOST_PIECES = 4


def may_end_compound(morpheme: Morpheme) -> bool:
    return morpheme.role in _ENDS and has_kanji(morpheme.surface[0]) and not morpheme.spaced


def read_compound(morphemes: list[Morpheme], last: int) -> None:
    """Reads the longest listed word that ends here, unless its pieces already give one of its readings."""
    if morphemes[last - 1].role not in _PIECES:
        return
    word, kana = morphemes[last].word[:2]
    found = None
    for start in range(last - 1, max(last - _MOST_PIECES, 0), -1):
        piece = morphemes[start]
        if piece.role not in _PIECES or (piece.role is Role.VERB and not piece.form.startswith("連用形")):
            break
        word, kana = piece.word.surface + word, piece.word.kana + kana
        counts = piece.role is Role.NUMBER or "助数詞" in piece.pos
        inside_number = counts and morphemes[start - 1].role is Role.NUMBER
        if piece.surface and has_kanji(word[0]) and not inside_number and (readings := listed_readings(word)):
            found = None if to_hiragana(kana) in readings else (start, readings[0])
        if piece.spaced:
            break
    if found:
        merge(morphemes, found[0], last, found[1])
