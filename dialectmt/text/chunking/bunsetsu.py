"""Where a bunsetsu starts: at a content word, unless it continues a compound or a fixed phrase."""

from collections.abc import Callable

from dialectmt.text.chunking import phrases
from dialectmt.text.tagging.morphemes import NOMINALS, PREDICATES, Morpheme, Role
from dialectmt.text.words import Word

_PAUSES = frozenset("、，,。．.！？!?…‥")
_LIGHT_VERBS = frozenset({"為る", "出来る", "致す", "為さる", "下さる", "頂く"})
# 設置可能 is one word, but ご飯好き has merely dropped its particle.
_COMPOUNDING_ADJECTIVES = frozenset("可能 不能 不要 困難 特有 独自 固有 自在 豊か 不明 次第 同様 同然".split())
# 同年9月, 毎朝7時.
_TIME_WORDS = tuple("年月日朝晩週前後")


def group(morphemes: list[Morpheme]) -> list[list[Word]]:
    """The morphemes between the two edges, as bunsetsu."""
    chunks: list[list[Word]] = []
    chunk: list[Word] = []
    previous = morphemes[0].role
    for index in range(1, len(morphemes) - 1):
        morpheme = morphemes[index]
        role = morpheme.role
        joins = _JOINS[role][previous]
        if morpheme.spaced or joins is False or not (joins is True or joins(morphemes, index)):
            chunk = [morpheme.word]
            chunks.append(chunk)
        else:
            chunk.append(morpheme.word)
        previous = role
    return chunks


def _noun_after_noun(morphemes: list[Morpheme], index: int) -> bool:
    first, second = morphemes[index - 1], morphemes[index]
    if first.role is Role.ADVERBIAL_NOUN or "副詞可能" in first.pos:
        if second.role is Role.NUMBER:
            return first.surface.endswith(_TIME_WORDS) and first.role is not Role.SUFFIX
        return _is_compounding_adverbial(morphemes, index - 1)
    if first.role is Role.SUFFIX and not first.pos.startswith("接尾辞,名詞的"):
        return first.pos.startswith("接尾辞,形状詞的") and not first.native
    if "助数詞" in first.pos and morphemes[index - 2].role is Role.NUMBER:
        # In 6回プレーした the quantity is an adverb.
        return morphemes[index + 1].lemma not in _LIGHT_VERBS
    if first.role is Role.SUFFIX and first.native and second.role is not Role.ADVERBIAL_NOUN:
        return first.lemma not in ("さん", "ちゃん", "君", "達", "等", "様")
    # Each part of an address stands alone.
    return not (first.surface in ("県", "州", "府", "都", "郡") and "地名" in second.pos)


def _is_compounding_adverbial(morphemes: list[Morpheme], index: int) -> bool:
    """Whether a noun that may be an adverb (一部, 実際) is here the first part of a compound."""
    adverbial, following = morphemes[index], morphemes[index + 1]
    if morphemes[index - 1].role in PREDICATES or adverbial.native or following.native:
        return False
    if morphemes[index - 1].role in NOMINALS:
        return (
            len(adverbial.surface) == 1 and adverbial.surface not in "後前時中" or following.role is Role.ADVERBIAL_NOUN
        )
    return adverbial.surface in (
        "一部",
        "直接",
        "絶対",
        "最大",
        "午前",
        "午後",
        "長期",
        "一時",
        "将来",
        "全体",
        "現代",
        "早期",
        "同時",
    )


def _adjectival_after_noun(morphemes: list[Morpheme], index: int) -> bool:
    morpheme = morphemes[index]
    if morphemes[index - 1].role is Role.ADVERBIAL_NOUN:
        return False
    if morpheme.word.kana in ("ずき", "ぎらい") or morpheme.surface in _COMPOUNDING_ADJECTIVES:
        return True
    return not morpheme.native and morphemes[index + 1].role in (Role.NOUN, Role.SUFFIX)


def _verb(morphemes: list[Morpheme], index: int) -> bool:
    previous, verb = morphemes[index - 1], morphemes[index]
    if verb.lemma in _LIGHT_VERBS and _takes_light_verb(morphemes, index - 1):
        return True
    if previous.role is Role.VERB and previous.form.startswith("連用形"):
        return verb.lemma not in ("為る", "成る") and ("非自立" in verb.pos or previous.form == "連用形-一般")
    if verb.lemma in ("過ぎる", "始める", "続ける") and previous.role not in (
        Role.PARTICLE,
        Role.MODIFIER,
        Role.ADVERBIAL_NOUN,
    ):
        return True
    return _in_phrase(morphemes, index)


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


def _in_phrase(morphemes: list[Morpheme], index: int) -> bool:
    return morphemes[index].lemma in phrases.LEMMAS and phrases.continues_phrase(morphemes, index)


def _after_punctuation(morphemes: list[Morpheme], index: int) -> bool:
    """A closing bracket does not end a compound (「事件」以来), nor does the dash of a range."""
    mark = morphemes[index - 1].surface
    if mark in _PAUSES or morphemes[index - 2].role not in NOMINALS:
        return False
    if mark in "~〜～":
        return True
    return mark in "」』”)）" and morphemes[index].role is Role.ADVERBIAL_NOUN


def _affix_after_punctuation(morphemes: list[Morpheme], index: int) -> bool:
    """After a full stop, what looks like a particle starts something new: 。せやけど"""
    return morphemes[index - 1].surface not in _PAUSES or morphemes[index].lemma in ("と", "って")


def _rule(role: Role, previous: Role) -> bool | Callable[[list[Morpheme], int], bool]:
    """Whether a morpheme joins the one before it, or the test that tells."""
    if previous is Role.EDGE:
        return False
    if previous in (Role.OPENER, Role.PREFIX) or role in (Role.PUNCTUATION, Role.CONNECTOR):
        return True
    if role is Role.OPENER:
        return previous is Role.CONNECTOR
    if role in (Role.PARTICLE, Role.AUXILIARY, Role.SUFFIX):
        return _affix_after_punctuation if previous is Role.PUNCTUATION else True
    if previous is Role.CONNECTOR:
        return _after_connector
    if role in (Role.VERB, Role.ADJECTIVE):
        return previous is not Role.PUNCTUATION and (
            _verb if role is Role.VERB and previous is not Role.PARTICLE else _in_phrase
        )
    if role in (Role.NOUN, Role.ADVERBIAL_NOUN, Role.NUMBER, Role.PREFIX):
        if previous is Role.NUMBER:
            return True
        if previous in NOMINALS:
            return _prefix_after_noun if role is Role.PREFIX else _noun_after_noun
        if previous is Role.ADJECTIVAL_NOUN:
            return role is Role.NOUN
        return _after_punctuation if previous is Role.PUNCTUATION else _in_phrase
    return role is Role.ADJECTIVAL_NOUN and previous in NOMINALS and _adjectival_after_noun


def _prefix_after_noun(morphemes: list[Morpheme], index: int) -> bool:
    return morphemes[index].lemma != "御" and _noun_after_noun(morphemes, index)


def _after_connector(morphemes: list[Morpheme], index: int) -> bool:
    return morphemes[index - 2].role not in (Role.PARTICLE, Role.AUXILIARY, Role.CONNECTOR)


_JOINS = {role: {previous: _rule(role, previous) for previous in Role} for role in Role}
