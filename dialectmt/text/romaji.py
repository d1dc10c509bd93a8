"""Hepburn romanisation of kana, the spellings of dialect transcription included."""

import re

from dialectmt.text.kana import KANA, to_hiragana, voiced
from dialectmt.text.words import Word

_ROWS = {
    "あいうえお": "a i u e o",
    "かきくけこ": "ka ki ku ke ko",
    "がぎぐげご": "ga gi gu ge go",
    "さしすせそ": "sa shi su se so",
    "ざじずぜぞ": "za ji zu ze zo",
    "たちつてと": "ta chi tsu te to",
    "だぢづでど": "da ji zu de do",
    "なにぬねの": "na ni nu ne no",
    "はひふへほ": "ha hi fu he ho",
    "ばびぶべぼ": "ba bi bu be bo",
    "ぱぴぷぺぽ": "pa pi pu pe po",
    "まみむめも": "ma mi mu me mo",
    "やゆよ": "ya yu yo",
    "らりるれろ": "ra ri ru re ro",
    "わゐゑをゔ": "wa wi we o vu",
    "ヷヸヹヺ": "va vi ve vo",
    "ぁぃぅぇぉゃゅょゎゕゖ": "a i u e o ya yu yo wa ka ke",
    "ㇰㇱㇲㇳㇴㇵㇶㇷㇸㇹㇺㇻㇼㇽㇾㇿ": "k sh s t n h h f h h m r r r r r",
}
_SOUNDS = {kana: sound for row, sounds in _ROWS.items() for kana, sound in zip(row, sounds.split(), strict=True)}
_SOUNDS |= {f"{kana}゜": f"ng{vowel}" for kana, vowel in zip("かきくけこ", "aiueo", strict=True)}
_PARTICLES = {"は": "わ", "へ": "え"}
_GREETINGS = {"こんにちは": "こんにちわ", "こんばんは": "こんばんわ"}
_VOWELS = "aiueo"
_KANA_RUN = re.compile(f"[{KANA}][{KANA}ー゜]*")
_MORA = re.compile("[かきくけこ]゜[ぁぃぅぇぉゃゅょゎ]?|[^っんーゝゞ゜][ぁぃぅぇぉゃゅょゎ]?|.")


def to_romaji(kana_text: str) -> str:
    """Long vowels are doubled, as the kana spells them. Characters other than kana pass unchanged."""
    return _KANA_RUN.sub(lambda run: _romanise(to_hiragana(run[0])), kana_text)


def words_to_romaji(words: list[Word]) -> str:
    """Romaji of a bunsetsu. Knowing its words, this can write the particles は and へ as wa and e."""
    return to_romaji("".join((_PARTICLES if word.function else _GREETINGS).get(word.kana, word.kana) for word in words))


def _romanise(kana: str) -> str:
    morae = _MORA.findall(kana)
    sounds = [_sound(mora) for mora in morae]
    for index, mora in enumerate(morae):
        before = sounds[index - 1] if index else ""
        after = sounds[index + 1][:1] if index + 1 < len(morae) else ""
        if mora == "ん":
            sounds[index] = "n'" if after and after in "aiueoy" else "n"
        elif mora == "っ":
            # With no consonant to double, it is a glottal stop.
            sounds[index] = after.replace("c", "t") if after.isascii() and after not in _VOWELS else "'"
        elif mora == "ー":
            sounds[index] = before[-1:]
        elif mora == "ゝ":
            sounds[index] = before
        elif mora == "ゞ":
            sounds[index] = _SOUNDS.get(voiced(morae[index - 1]), before) if index else ""
    return "".join(sounds)


def _sound(mora: str) -> str:
    if mora in _SOUNDS or len(mora) == 1:
        return _SOUNDS.get(mora, mora)
    base, glide = _SOUNDS[mora[:-1]], _SOUNDS[mora[-1]]
    if base[-1] == glide or base[-1] not in _VOWELS:  # かぁ is a long vowel.
        return base + glide
    stem = {"i": "y", "u": "w", "ku": "kw", "gu": "gw"}.get(base, base[:-1])
    if not stem or (base[-1] in "ao" and glide in _VOWELS and glide != "u"):
        return base + glide
    if stem.endswith(("sh", "ch", "j", "y")):
        return stem + glide.removeprefix("y")
    if stem.endswith("w") and len(glide) == 2:
        return stem[:-1] + glide
    return stem + ("y" if base[-1] == "i" and glide in _VOWELS else "") + glide
