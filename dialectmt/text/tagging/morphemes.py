"""A morpheme: what UniDic says about a word, and the role that the rules give it."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cache

from dialectmt.text.kana import KANJI, VARIATION_SELECTORS
from dialectmt.text.words import Word


class Role(StrEnum):
    NOUN = auto()
    ADVERBIAL_NOUN = auto()  # 今日, ため: also stands alone, without a particle.
    NUMBER = auto()
    PRONOUN = auto()
    ADJECTIVAL_NOUN = auto()
    VERB = auto()
    ADJECTIVE = auto()
    MODIFIER = auto()  # Adverbs, adnominals, conjunctions and interjections.
    PREFIX = auto()
    SUFFIX = auto()
    PARTICLE = auto()
    AUXILIARY = auto()
    OPENER = auto()  # 「, (
    CONNECTOR = auto()  # ・, /
    PUNCTUATION = auto()
    EDGE = auto()  # Stands before and after a line, so that rules can always look at a neighbour.


NOMINALS = frozenset({Role.NOUN, Role.ADVERBIAL_NOUN, Role.NUMBER, Role.SUFFIX})
PREDICATES = frozenset({Role.VERB, Role.ADJECTIVE, Role.AUXILIARY})
FUNCTION_ROLES = frozenset({Role.SUFFIX, Role.PARTICLE, Role.AUXILIARY, Role.OPENER, Role.CONNECTOR, Role.PUNCTUATION})
PERSON_SUFFIXES = frozenset({"さん", "ちゃん", "君", "様", "達", "等"})  # Lemmas.

# By the first levels of UniDic's part of speech; the first that fits.
_ROLES = {
    "名詞,数詞": Role.NUMBER,
    "名詞,普通名詞,副詞可能": Role.ADVERBIAL_NOUN,
    "名詞,助動詞語幹": Role.AUXILIARY,
    "名詞": Role.NOUN,
    "記号": Role.NOUN,
    "代名詞": Role.PRONOUN,
    "形状詞,助動詞語幹": Role.AUXILIARY,
    "形状詞": Role.ADJECTIVAL_NOUN,
    "動詞": Role.VERB,
    "形容詞": Role.ADJECTIVE,
    "接頭辞": Role.PREFIX,
    "接尾辞": Role.SUFFIX,
    "助詞": Role.PARTICLE,
    "助動詞": Role.AUXILIARY,
    "補助記号,括弧開": Role.OPENER,
    "補助記号": Role.PUNCTUATION,
    "空白": Role.PUNCTUATION,
}
_CONNECTORS = frozenset("・･=＝/／-‐−－–—&＆+＋×@＠_:：")
_FIRST_KANJI = re.compile(f"[ヶヵ]?[{KANJI}][{KANJI}{VARIATION_SELECTORS}]*")
# A word that seems to start with one of these is the shredded end of the word before.
_CANNOT_BEGIN = frozenset("ぁぃぅぇぉゃゅょゎー")
_OPENERS = frozenset("([{“‘¥￥$＄€£#＃")


@dataclass(slots=True, eq=False)
class Morpheme:
    """Shared between lines through a cache: rules replace a morpheme and never change it."""

    surface: str  # As the tagger saw it, masks included.
    word: Word
    role: Role
    pos: str = ""  # 名詞,普通名詞,サ変可能
    form: str = ""  # 連用形-一般
    lemma: str = ""
    native: bool = False  # Neither Sino-Japanese, nor a loanword, nor a name.
    voiced: bool = False  # UniDic chose the form that it has inside a compound: ばこ for 箱.
    spaced: bool = False  # The user typed a space before it.
    rule: "Rule | None" = None  # Mends it, given its neighbours.

    def with_word(self, word: Word, role: Role | None = None) -> "Morpheme":
        traits = self.pos, self.form, self.lemma, self.native, self.voiced, self.spaced, self.rule
        return Morpheme(self.surface, word, role or self.role, *traits)

    def read_as(self, reading: str) -> "Morpheme":
        """With another reading of its first run of kanji, which must be its only one."""
        surface, kana, function = self.word
        kanji = _FIRST_KANJI.search(surface)
        new = surface[: kanji.start()] + reading + surface[kanji.end() :] if kanji else kana
        return self if new == kana else self.with_word(Word(surface, new, function))


# A rule replaces the morpheme at an index, and perhaps its neighbours; the list keeps its length.
# It returns True to keep later rules off.
Rule = Callable[[list[Morpheme], int], bool | None]
EDGE = Morpheme("", Word("", "", True), Role.EDGE)
# Holds the place of a morpheme that a rule has merged into the next one.
MERGED = Morpheme("", Word("", "", False), Role.NOUN)


def role_of(surface: str, pos: str) -> Role:
    if not (surface.isalnum() or any(map(str.isalnum, surface))):
        if surface in _CONNECTORS:
            return Role.CONNECTOR
        return Role.OPENER if surface[-1] in _OPENERS or "括弧開" in pos else Role.PUNCTUATION
    if surface.isascii():  # The stand-in for a number or a Latin word.
        return Role.NUMBER if surface.isdigit() else Role.NOUN
    if surface[0] in _CANNOT_BEGIN or (pos.startswith("感動詞") and surface in ("あ", "え", "ん")):
        return Role.PARTICLE
    return _role_of_pos(pos)


@cache
def _role_of_pos(pos: str) -> Role:
    return next((role for start, role in _ROLES.items() if pos.startswith(start)), Role.MODIFIER)


def text_before(morphemes: list[Morpheme], index: int, count: int = 4) -> str:
    return "".join([morpheme.word.surface for morpheme in morphemes[max(index - count, 0) : index]])


def text_from(morphemes: list[Morpheme], index: int, count: int = 5) -> str:
    return "".join([morpheme.word.surface for morpheme in morphemes[index : index + count]])
