"""The user's own table of words and their readings."""

import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from dialectmt.errors import UserError
from dialectmt.files import fold, open_table
from dialectmt.text.kana import KANA, has_kanji, to_hiragana
from dialectmt.text.normalise import normalise

_READING = re.compile(f"[{KANA}][{KANA}ー゛゜ｎ]*")
_WORD_HEADERS = ("word", "surface", "kanji", "text", "表記", "語", "単語", "漢字", "見出し", "見出し語")
_READING_HEADERS = ("reading", "kana", "yomi", "読み", "よみ", "ヨミ", "読み方", "ふりがな", "フリガナ", "かな", "カナ")


def read_readings(path: str | Path, encoding: str | None = None) -> dict[str, str]:
    """Each word with its reading in hiragana, from the columns `word` and `reading` or else the first two."""
    readings: dict[str, str] = {}
    for word, reading, origin in _entries(path, encoding):
        word, reading = normalise(word), to_hiragana(normalise(reading))
        if not has_kanji(word) or " " in word:
            raise UserError(f"{origin}: {word!r} is not one word with kanji. Only kanji are read, so remove the row.")
        if not _READING.fullmatch(reading):
            raise UserError(f"{origin}: the reading of {word} is {reading!r}. Write it in kana alone.")
        if readings.setdefault(word, reading) != reading:
            raise UserError(f"{origin}: {word} is read both {readings[word]} and {reading}. Keep one of the rows.")
    return readings


def _entries(path: str | Path, encoding: str | None) -> Iterator[tuple[str, str, str]]:
    table = open_table(path, encoding, headers=_WORD_HEADERS + _READING_HEADERS)
    if len(table.columns) < 2:
        raise UserError(f"{table.place}: a table of readings needs two columns, `word` and `reading`.")
    named = {fold(column): column for column in table.columns}
    reading = next((named[name] for name in _READING_HEADERS if name in named), None)
    others = [column for column in table.columns if column != reading]
    word = next((named[name] for name in _WORD_HEADERS if name in named), others[0])
    # A table without a header begins with an entry.
    first = []
    if reading is None:
        reading = next(column for column in others if column != word)
        if _READING.fullmatch(normalise(reading)):
            first = [(word, reading, f"{table.place}, first row")]
    return chain(first, ((cells[word], cells[reading], origin) for cells, origin in table.rows))
