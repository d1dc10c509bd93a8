"""Find a number and its counter among the morphemes, and read them. Digits stay digits."""

import re
import unicodedata

from dialectmt.text.readings import counters
from dialectmt.text.readings.counting import assimilate, count
from dialectmt.text.readings.tables import pairs
from dialectmt.text.tagging.morphemes import Morpheme, Role, text_before, text_from

NUMERALS = pairs("""
    〇:れい 一:いち 二:に 三:さん 四:よん 五:ご 六:ろく 七:なな 八:はち 九:きゅう 十:じゅう 百:ひゃく 千:せん 万:まん
    億:おく 兆:ちょう 何:なん 数:すう 幾:いく
""")
_POWERS = "十百千万億兆"
_NUMBER = re.compile(f"[{''.join(NUMERALS)}]+")
_YEAR = re.compile("[一二][〇一二三四五六七八九]{3}")
_LONGEST_NUMBER = 24


def is_numeral(morpheme: Morpheme) -> bool:
    surface = morpheme.surface
    if surface == "0" or morpheme.role is Role.NUMBER:
        return surface == "0" or _NUMBER.fullmatch(surface) is not None
    # The tagger takes a lone numeral for a name, and 何 for a pronoun.
    return surface in NUMERALS and surface not in "兆数"


def read_number(morphemes: list[Morpheme], index: int) -> bool:
    """Reads the number that starts here, and its counter."""
    if is_numeral(morphemes[index - 1]) and not morphemes[index].spaced:
        return True
    end = index + 1
    while is_numeral(morphemes[end]) and not morphemes[end].spaced and end - index < _LONGEST_NUMBER:
        end += 1
    parts = [_as_kanji(m.word.surface) if m.surface == "0" else m.surface for m in morphemes[index:end]]
    number, counter = "".join(parts), _counter(morphemes, end)
    if not counter and len(number) == 1:
        return False
    sounds = _year_sounds(number) if counter == "年" and _YEAR.fullmatch(number) else _sounds(number)
    if counter:
        reading = count(number, sounds, counter, text_before(morphemes, index, 1))
        morphemes[end] = _as_counter(morphemes[end].read_as(reading))
    for at, part in enumerate(parts, index):
        numeral = morphemes[at]
        morphemes[at] = numeral.with_word(numeral.read_as("".join(sounds[: len(part)])).word, Role.NUMBER)
        morphemes[at].rule = None
        del sounds[: len(part)]
    return True


def _sounds(number: str) -> list[str]:
    """The sound of each numeral."""
    sounds = [NUMERALS[numeral] for numeral in number]
    for at, numeral in enumerate(number[1:], 1):
        if numeral in _POWERS and (number[at - 1] != "十" or numeral == "兆"):
            sounds[at - 1], sounds[at] = assimilate(number[at - 1], sounds[at - 1], numeral, sounds[at])
    return sounds


def _year_sounds(digits: str) -> list[str]:
    """二〇二四 is read as 二千二十四."""
    places = zip(digits, ("千", "百", "十", ""), strict=True)
    spelt = ("" if digit == "〇" else power if digit == "一" and power else digit + power for digit, power in places)
    return ["".join(_sounds(place)) for place in spelt]


def _as_counter(morpheme: Morpheme) -> Morpheme:
    counter = morpheme.with_word(morpheme.word, Role.SUFFIX)
    counter.rule, counter.pos = None, "接尾辞,名詞的,助数詞"
    return counter


def _counter(morphemes: list[Morpheme], index: int) -> str:
    surface = morphemes[index].surface
    if surface not in counters.READINGS or morphemes[index].spaced:
        return ""
    # A fraction, not minutes.
    if surface == "分" and re.match("分の[0-9０-９一二三四五六七八九]", text_from(morphemes, index, 3)):
        return "分の"
    return surface


def _as_kanji(digits: str) -> str:
    """Enough of a number in kanji to tell how its counter sounds."""
    text = unicodedata.normalize("NFKC", digits[-_LONGEST_NUMBER:]).replace(",", "")
    kanji = "〇一二三四五六七八九"
    if not text.isdigit():
        return "〇" + kanji[int(text[-1])]
    value = int(text)
    if value in (10, 20) or value < 10:
        return {10: "十", 20: "二十"}.get(value) or kanji[value]
    zeros = len(text) - len(text.rstrip("0"))
    return "〇" + (_POWERS[min(zeros, 4) - 1] if zeros else kanji[value % 10])
