"""Content words that work as part of a particle or auxiliary (について, ている, かもしれない), and start no bunsetsu.

The set follows the long-unit words of the Balanced Corpus of Contemporary Written Japanese.
"""

import re

from dialectmt.text.readings.tables import word_set
from dialectmt.text.tagging.morphemes import PREDICATES, Morpheme, Role, text_before, text_from

_HELPING_VERBS = word_set("""
    居る 有る 行く 来る 仕舞う 見る 置く 貰う 頂く 呉れる 下さる 遣る 上げる 欲しい いらっしゃる 参る 見せる 差し上げる
""")
_NO = "(?:な[いくかけ]|無[いくか]|ありま|ござい|あらへ|ね[えぇ])"
_CONDITION = "なければ|なくては|なくちゃ|なきゃ|ないと|ねば|[てで]は|ちゃ|じゃ|んと|にゃ|な|たら"
# By lemma: the text before the word, and the text from the word on.
_PHRASES = {
    "有る": [("で|でも|つつ", ""), ("では|じゃ", "ありま|あらへ|あるまい")],
    "無い": [("で|では|でも|じゃ|や|しか|までも|に違い", "")],
    "御座る": [("で|では", "")],
    "言う": [
        ("と|って", "(?:いう|いった)(?![。、,.！？!?かと」]|$|が|ので)"),
        ("とは", "いえ[、,]?"),
        ("からと", "いって"),
    ],
    "為る": [
        ("と", "して(?!い|おり|おら|き|く|しま|み|る)|した(?:ら|って)|すれば"),
        ("に", "しても|しろ|せよ|しては"),
    ],
    "因る": [("に", "")],
    "つく": [("に", "ついて(?!い[くっきか]|く|き|こ|行|来)|つき[、,ま]")],
    "付く": [("に", "ついて(?!い[くっきか]|く|き|こ|行|来)|つき[、,ま]")],
    "就く": [("に", "ついて|つき")],
    "於く": [("に", "")],
    "置く": [("に", "おいて(?!い|お|あ|く|き)|おける")],
    "対する": [("に", "")],
    "関する": [("に", "")],
    "際する": [("に", "")],
    "取る": [("に", "とって")],
    "渡る": [("に", "わた(?:って|り|る)")],
    "当たる": [("に", "あた(?:って|り)")],
    "持つ": [("を", "もって(?!い|く|き|お|こ|行|来)")],
    "通ずる": [("を", "通じて?")],
    "通じる": [("を", "通じて?")],
    "過ぎる": [("に", "(?:過ぎ|すぎ)(?:な|ず|ま|ん)")],
    "違い": [("に", f"(?:違い|ちがい){_NO}")],
    "知れる": [("かも", "")],
    "関わる": [("にも", "(?:かかわ|関わ|拘わ?)らず")],
    "係わる": [("にも", "(?:かかわ|関わ|拘わ?)らず")],
    "得る": [("ざるを", "")],
    "成る": [(_CONDITION, "な(?:ら[なぬんずね]|りません)")],
    "行く": [(_CONDITION, "い(?:け[なんまへね]|か[んへ])"), ("わけに[はも]", "")],
    "行ける": [(_CONDITION, "いけ[なんまへね]")],
    "明く": [(_CONDITION, "あ(?:かん|かへん|きま)")],
    # The dialect words for "no good" are entered as 不味い.
    "不味い": [(_CONDITION, "[あい]かん|[いで]けん|まいね")],
    "良い": [("[てで]も", "いい|よ[いかく]|ええ")],
}
# Nouns that do so after a predicate.
_FORMAL_NOUNS = {
    "事": f"こと(?:[がはも](?:でき|出来)|[にと]な[るっりら]|に[しす]|[がも]あ[るっり]|[がはも]{_NO})",
    "為": "ため(?:に|の)",
    "訳": "わけに[はも]い",
    "上": "(?:上|うえ)で",
}
_COMPILED = {
    lemma: [(re.compile(f"(?:{before})$"), re.compile(after)) for before, after in cases]
    for lemma, cases in _PHRASES.items()
}
_COMPILED_NOUNS = {lemma: re.compile(pattern) for lemma, pattern in _FORMAL_NOUNS.items()}
_LEMMAS = _HELPING_VERBS | _PHRASES.keys() | _FORMAL_NOUNS.keys() | {"出来る"}


def continues_phrase(morphemes: list[Morpheme], index: int) -> bool:
    lemma = morphemes[index].lemma
    if lemma not in _LEMMAS:
        return False
    previous = morphemes[index - 1]
    if lemma in _COMPILED_NOUNS:
        after_verb = previous.role in PREDICATES and previous.surface != "な"
        return after_verb and bool(_COMPILED_NOUNS[lemma].match(text_from(morphemes, index)))
    if previous.role is Role.PARTICLE and previous.lemma == "て" and lemma in _HELPING_VERBS:
        return True
    # The rest of a phrase such as ことができる joins only where its noun did.
    if morphemes[index - 2].lemma == "事" and previous.role is Role.PARTICLE and continues_phrase(morphemes, index - 2):
        return True
    before = text_before(morphemes, index, 3)
    return any(
        left.search(before) and right.match(text_from(morphemes, index, 3)) for left, right in _COMPILED.get(lemma, ())
    )
