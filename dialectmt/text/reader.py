"""Read ordinary Japanese spelling as kana and cut it into bunsetsu."""

from collections.abc import Mapping

import fugashi
import unidic_lite

from dialectmt.text.kana import has_kanji, to_hiragana
from dialectmt.text.words import Word


class Reader:
    def __init__(self, readings: Mapping[str, str] | None = None) -> None:
        self._readings = dict(readings or {})
        self._tagger = fugashi.Tagger(f'-d "{unidic_lite.DICDIR}" -r "{unidic_lite.DICDIR}/mecabrc"')

    def bunsetsu(self, line: str) -> list[list[Word]]:
        chunks: list[list[Word]] = []
        for piece in line.split():
            previous = None
            for node in self._tagger(piece):
                pos, surface = node.feature.pos1, node.surface
                kana = to_hiragana(node.feature.kana or surface) if has_kanji(surface) else surface
                function = pos in ("助詞", "助動詞", "接尾辞", "補助記号")
                if previous is None or not (function or previous == "接頭辞" or previous == pos == "名詞"):
                    chunks.append([])
                chunks[-1].append(Word(surface, self._readings.get(surface, kana), function))
                previous = pos
        return chunks
