"""Whether the content word at an index makes a compound with the word before it."""

import re

from dialectmt.text.chunking.phrases import continues_phrase
from dialectmt.text.kana import KATAKANA
from dialectmt.text.readings.tables import word_set
from dialectmt.text.tagging.morphemes import NOMINALS, PERSON_SUFFIXES, PREDICATES, Morpheme, Role

_KATAKANA = re.compile(f"[{KATAKANA}ー]+")
_LIGHT_VERBS = frozenset({"為る", "出来る", "致す", "為さる", "下さる", "頂く"})
# 設置可能 is one word, but ご飯好き has merely dropped its particle.
_COMPOUNDING_ADJECTIVES = word_set("可能 不能 不要 困難 特有 独自 固有 自在 豊か 不明 次第 同様 同然")
_COMPOUNDING_ADVERBIALS = word_set("一部 直接 絶対 最大 午前 午後 長期 一時 将来 全体 現代 早期 同時")
# 同年9月, 午後7時.
_TIME_WORDS = ("年", "月", "午前", "午後")


def noun_after_noun(morphemes: list[Morpheme], index: int) -> bool:
    first, second = morphemes[index - 1], morphemes[index]
    if first.role is Role.ADVERBIAL_NOUN or "副詞可能" in first.pos:
        if second.role is Role.NUMBER:
            return first.surface.endswith(_TIME_WORDS) and first.role is not Role.SUFFIX and first.surface[0] != "毎"
        return _is_compounding_adverbial(morphemes, index - 1)
    if first.role is Role.SUFFIX and not first.pos.startswith("接尾辞,名詞的"):
        return first.pos.startswith("接尾辞,形状詞的") and not first.native
    if "助数詞" in first.pos and morphemes[index - 2].role is Role.NUMBER:
        # In 6回プレーした the quantity is an adverb.
        return morphemes[index + 1].lemma not in _LIGHT_VERBS
    if first.role is Role.SUFFIX and first.native and second.role is not Role.ADVERBIAL_NOUN:
        return first.lemma not in PERSON_SUFFIXES
    # Each part of an address stands alone.
    return not (first.surface in ("県", "州", "府", "都", "郡") and "地名" in second.pos)


def _is_compounding_adverbial(morphemes: list[Morpheme], index: int) -> bool:
    """Whether a noun that may be an adverb (一部, 実際) is here the first part of a compound."""
    adverbial, following = morphemes[index], morphemes[index + 1]
    if adverbial.surface.endswith("曜") or following.surface in (
        "中",
        "末",
        "頃",
        "ごろ",
        "分",
        "以降",
        "以前",
        "以来",
    ):
        return True
    if morphemes[index - 1].role in PREDICATES or adverbial.native or following.native:
        return False
    if morphemes[index - 1].role in NOMINALS:
        is_affix = len(adverbial.surface) == 1 and adverbial.surface not in "後前時中"
        return is_affix or following.role is Role.ADVERBIAL_NOUN
    return adverbial.surface in _COMPOUNDING_ADVERBIALS


def prefix_after_noun(morphemes: list[Morpheme], index: int) -> bool:
    return morphemes[index].lemma != "御" and noun_after_noun(morphemes, index)


def noun_after_stem(morphemes: list[Morpheme], index: int) -> bool:
    """待ち時間, 薄茶色, and a katakana name whose start looks like an interjection."""
    first = morphemes[index - 1]
    if first.role is Role.MODIFIER:
        return (
            first.pos.startswith("感動詞") and _KATAKANA.fullmatch(first.surface + morphemes[index].surface) is not None
        )
    if first.form.startswith("語幹"):
        return len(first.surface) == 1
    if first.role is Role.VERB and first.form == "連用形-一般":
        # A verb that has an object ends a clause.
        before = morphemes[index - 2]
        return first.lemma != "為る" and (before.role is not Role.PARTICLE or before.lemma in ("の", "が", "は"))
    return continues_phrase(morphemes, index)


def adjectival_after_noun(morphemes: list[Morpheme], index: int) -> bool:
    morpheme = morphemes[index]
    if morphemes[index - 1].role is Role.ADVERBIAL_NOUN:
        return False
    if morpheme.word.kana in ("ずき", "ぎらい") or morpheme.surface in _COMPOUNDING_ADJECTIVES:
        return True
    return not morpheme.native and morphemes[index + 1].role in (Role.NOUN, Role.SUFFIX)


def verb_after_word(morphemes: list[Morpheme], index: int) -> bool:
    previous, verb = morphemes[index - 1], morphemes[index]
    if verb.lemma in _LIGHT_VERBS and _takes_light_verb(morphemes, index - 1):
        return True
    if verb.lemma == "致す" and previous.form.startswith("連用形"):
        return True
    if previous.role is Role.VERB and previous.form.startswith("連用形"):
        return verb.lemma not in ("為る", "成る") and ("非自立" in verb.pos or previous.form == "連用形-一般")
    if verb.lemma in ("過ぎる", "始める", "続ける") and previous.role not in (
        Role.PARTICLE,
        Role.MODIFIER,
        Role.ADVERBIAL_NOUN,
    ):
        return True
    return continues_phrase(morphemes, index)


def _takes_light_verb(morphemes: list[Morpheme], index: int) -> bool:
    word = morphemes[index]
    if "サ変" in word.pos or (morphemes[index - 1].role is Role.PREFIX and word.role in (Role.NOUN, Role.VERB)):
        return True
    if morphemes[index + 1].lemma != "為る":
        return False
    if word.role is Role.MODIFIER:
        # ゆっくりする, ドキドキする; not どうする.
        surface = word.surface
        return surface.endswith("り") or (len(surface) > 3 and surface[:2] == surface[2:4])
    return word.role is Role.NOUN or (word.role is Role.SUFFIX and not word.native and "助数詞" not in word.pos)
