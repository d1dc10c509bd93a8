"""Numerals and counters, which change each other's sound: いっぽん, さんぼん, よじ, ふつか. Digits stay digits."""

import re
import unicodedata

from dialectmt.text.kana import voiced
from dialectmt.text.readings import counters
from dialectmt.text.tagging.morphemes import Morpheme, Role, text_before, text_from

NUMERALS = dict(
    zip(
        "〇一二三四五六七八九十百千万億兆何数幾",
        "れい いち に さん よん ご ろく なな はち きゅう じゅう ひゃく せん まん おく ちょう なん すう いく".split(),
        strict=True,
    )
)
_POWERS = "十百千万億兆"
_BEFORE_DOUBLING = {"一": "kstph", "八": "kstph", "十": "kstph", "六": "kph", "百": "kph"}
_CONSONANTS = {
    "k": "かきくけこカキクケコ",
    "s": "さしすせそサシスセソ",
    "t": "たちつてとタチツテト",
    "p": "ぱぴぷぺぽパピプペポ",
    "h": "はひふへほ",
}
_CONSONANT_OF = {kana: consonant for consonant, row in _CONSONANTS.items() for kana in row}
_H_TO_P = str.maketrans("はひふへほ", "ぱぴぷぺぽ")
_IRREGULAR = {
    "四": {
        "月": "し",
        "時": "よ",
        "時間": "よ",
        "年": "よ",
        "年間": "よ",
        "年生": "よ",
        "円": "よ",
        "人": "よ",
        "人前": "よ",
    },
    "七": {"月": "しち", "時": "しち"},
    "九": {"月": "く", "時": "く", "時間": "く"},
}
_DAYS = dict(
    zip(
        "二 三 四 五 六 七 八 九 十 二十".split(),
        "ふつ みっ よっ いつ むい なの よう ここの とお はつ".split(),
        strict=True,
    )
)
_THINGS = dict(zip("一二三四五六七八九", "ひと ふた みっ よっ いつ むっ なな やっ ここの".split(), strict=True))
_NATIVE = {"一": "ひと", "二": "ふた"}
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
        reading = _count(number, sounds, counter, text_before(morphemes, index, 1))
        morphemes[end] = _as_counter(morphemes[end].read_as(reading))
    for at, part in enumerate(parts, index):
        numeral = morphemes[at]
        morphemes[at] = numeral.with_word(numeral.read_as("".join(sounds[: len(part)])).word, Role.NUMBER)
        del sounds[: len(part)]
    return True


def _sounds(number: str) -> list[str]:
    """The sound of each numeral."""
    sounds = [NUMERALS[numeral] for numeral in number]
    for at, numeral in enumerate(number[1:], 1):
        if numeral in _POWERS and (number[at - 1] != "十" or numeral == "兆"):
            sounds[at - 1], sounds[at] = _assimilate(number[at - 1], sounds[at - 1], numeral, sounds[at])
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


def _count(number: str, sounds: list[str], counter: str, before: str) -> str:
    """Changes the sounds of the number, and returns the reading of the counter."""
    last = number[-1]
    if counter == "分の":
        return "ぶん"
    reading = counters.READINGS[counter]
    if counter == "つ":
        sounds[-1] = _THINGS.get(last, sounds[-1])
    elif counter in ("日", "日間") and (day := _day(number, sounds, before)):
        return day + reading.removeprefix("にち")
    elif counter in ("歳", "才") and number == "二十":
        sounds[:] = "は", "た"
        return "ち"
    elif number in _NATIVE and (counter in counters.NATIVE or (counter == "人" and before != "第")):
        sounds[0] = _NATIVE[number]
        return "り" if counter == "人" else reading
    else:
        sounds[-1], reading = _assimilate(last, _IRREGULAR.get(last, {}).get(counter, sounds[-1]), counter, reading)
    return reading


def _day(number: str, sounds: list[str], before: str) -> str:
    if number == "一" and before.endswith("月") and not before.endswith(("ヶ月", "か月", "カ月", "ヵ月")):
        sounds[0] = "つい"
        return "たち"
    if number in _DAYS:
        sounds[:] = ["は", "つ"] if number == "二十" else [_DAYS[number]]
        return "か"
    if number[-1] == "四":
        sounds[-1] = "よっ"
        return "か"
    sounds[-1] = {"七": "しち", "九": "く"}.get(number[-1], sounds[-1])
    return ""


def _assimilate(numeral: str, sound: str, counter: str, reading: str) -> tuple[str, str]:
    consonant = _CONSONANT_OF.get(reading[0], "-")
    doubles = consonant in _BEFORE_DOUBLING.get(numeral, "")
    if doubles and not (numeral in "一八" and counter in counters.NO_DOUBLING_AFTER_ONE):
        return sound[:-1] + "っ", reading[0].translate(_H_TO_P) + reading[1:]
    if sound.endswith("ん") and numeral != "四" and counter in counters.VOICED_AFTER_N:
        return sound, voiced(reading)
    if sound.endswith("ん") and counter in counters.P_AFTER_N:
        return sound, reading[0].translate(_H_TO_P) + reading[1:]
    return sound, reading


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
