"""How a numeral and its counter change each other's sound: いっぽん, さんぼん, よじ, ふつか."""

from dialectmt.text.kana import voiced
from dialectmt.text.readings import counters
from dialectmt.text.readings.tables import pairs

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
    "四": pairs("月:し 時:よ 時間:よ 年:よ 年間:よ 年生:よ 円:よ 人:よ 人前:よ"),
    "七": pairs("月:しち 時:しち"),
    "九": pairs("月:く 時:く 時間:く"),
}
_DAYS = pairs("二:ふつ 三:みっ 四:よっ 五:いつ 六:むい 七:なの 八:よう 九:ここの 十:とお 二十:はつ")
_THINGS = pairs("一:ひと 二:ふた 三:みっ 四:よっ 五:いつ 六:むっ 七:なな 八:やっ 九:ここの")
_NATIVE = {"一": "ひと", "二": "ふた"}


def count(number: str, sounds: list[str], counter: str, before: str) -> str:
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
        sounds[-1], reading = assimilate(last, _IRREGULAR.get(last, {}).get(counter, sounds[-1]), counter, reading)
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


def assimilate(numeral: str, sound: str, counter: str, reading: str) -> tuple[str, str]:
    """The sounds of a numeral and of the counter or power of ten after it."""
    consonant = _CONSONANT_OF.get(counter[0]) or _CONSONANT_OF.get(reading[0], "-")
    doubles = consonant in _BEFORE_DOUBLING.get(numeral, "")
    if doubles and not (numeral in "一八" and counter in counters.NO_DOUBLING_AFTER_ONE):
        return sound[:-1] + "っ", reading[0].translate(_H_TO_P) + reading[1:]
    if sound.endswith("ん") and numeral != "四" and counter in counters.VOICED_AFTER_N:
        return sound, voiced(reading)
    if sound.endswith("ん") and counter in counters.P_AFTER_N:
        return sound, reading[0].translate(_H_TO_P) + reading[1:]
    return sound, reading
