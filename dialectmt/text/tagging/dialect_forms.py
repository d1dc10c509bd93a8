"""Standard stand-ins for dialect okurigana. Without one, UniDic takes 行ぐ for the noun ぎょう and a stray ぐ."""

import re
from functools import lru_cache

from dialectmt.text.kana import HIRAGANA, KANJI, with_last_vowel
from dialectmt.text.tagging.morphemes import Morpheme, Role
from dialectmt.text.tagging.tagger import word_at

_K = f"[{KANJI}]"
_SHORTENED = "[思笑歌使払貰違習洗食]"
_ONE_MORA = "[見来寝出着似煮]"
_VERB, _ADJECTIVE = (Role.VERB,), (Role.ADJECTIVE,)
_ANY = (Role.VERB, Role.ADJECTIVE, Role.ADJECTIVAL_NOUN)

# What is typed after a kanji; its stand-in; endings, one of which must make a word of the stand-in; that word's roles.
# Each pattern starts with a plain kana and looks behind from there, which lets the search skip all else quickly.
_FORMS = [
    # Tohoku voices k and t between vowels, and merges し with す: 行ぐ, 起ぎる, 分がる, 待づ, 見だ, 新すい.
    (f"が(?<={_K}.)(?:(?=[ねんれっるりら]|さ[ねれ]|い[ねで])|(?<=静.))", "か", ("ない", "る", "だ"), _ANY),
    (f"ぎ(?<={_K}.)", "き", ("ます", "だ"), _ANY),
    (f"ぐ(?:(?<={_K}.)|(?<={_K}[しるさきなた].))(?!らい)", "く", ("。",), _ANY),
    (f"げ(?<={_K}.)", "け", ("ます",), _VERB),
    (f"ご(?<={_K}.)(?=う)", "こ", ("う",), _VERB),
    (f"ぢ(?<={_K}.)", "ち", ("ます",), _VERB),
    (f"づ(?<={_K}.)", "つ", ("。",), _VERB),
    ("だ(?<=[待持立勝打育].)(?=[ねん])", "た", ("ない",), _VERB),
    (f"だ(?<={_ONE_MORA}.)(?<!{_K}..)(?!し)", "た", ("。",), _VERB),
    (f"で(?:(?<={_ONE_MORA}.)(?<!{_K}..)|(?<=[待持立建捨].)(?=[るんねば]))", "て", ("る",), _VERB),
    ("す(?<=[新忙涼難楽悲嬉珍優詳正欲].)(?=[いくぐかが])", "し", ("い",), _ADJECTIVE),
    # る before a consonant: 来っから.
    (f"っ(?<={_ONE_MORA}.)(?=から|けど|[とぺ])", "る", ("。",), _VERB),
    # Kyushu adjectives: 寒か, 新しか.
    (f"か(?:(?<={_K}.)|(?<={_K}[しるさきなた].))(?![らっ])", "い", ("。",), _ADJECTIVE),
    # Fused vowels: 高ぇ, 寒ぃ, 高ゃあ, 危ね.
    (f"ぇ(?<={_K}.)", "い", ("。",), _ADJECTIVE),
    (f"ぃ(?<={_K}.)", "い", ("。",), _ADJECTIVE),
    ("え(?<=[高早速暗痛長甘辛旨凄遅強弱無若狭広太重固硬深浅短近].)(?![きんら])", "い", ("。",), _ADJECTIVE),
    (f"ゃ(?<={_K}.)あ?", "い", ("。",), _ANY),
    ("ね(?<=[危少汚].)[えぇ]?", "ない", ("。",), _ADJECTIVE),
    ("に(?<=[危少汚].)ゃあ?", "ない", ("。",), _ADJECTIVE),
    # Western forms in う, often shortened: 早よ, 強ぉ, 高おます, 高なる, 思て, 笑た, 払ろた.
    ("よ(?<=[早強].)(?![うりかるっ])", "う", ("て",), _ADJECTIVE),
    (f"ぉ(?<={_K}.)", "う", ("て",), _ADJECTIVE),
    (f"お(?<={_K}.)(?=ま[すっへ]|す|へん)", "う", ("て",), _ADJECTIVE),
    (f"な(?<={_K}.)(?=[るっ]|りま)(?<![大多正近].)", "うな", ("る",), _ADJECTIVE),
    ("ろ(?<=[払笑貰洗習].)(?=[たて])", "う", ("て",), _VERB),
    (f"て(?<={_SHORTENED}.)", "うて", ("。",), _VERB),
    (f"た(?<={_SHORTENED}.)(?![ちくべのっい])", "うた", ("。",), _VERB),
    ("と(?<=[思笑].)(?=[るっらん])", "うと", ("る",), _VERB),
    # The lengthened stem in 来えへん and 見いひん.
    *((f"{vowel}(?<={_ONE_MORA}.)[へひ]ん", "へん", ("。",), _VERB) for vowel in "えぇいぃおー"),
]
_ANY_FORM = re.compile("|".join(f"{pattern}()" for pattern, *_ in _FORMS))
_STEM = re.compile(f"({_K}+)[{HIRAGANA}]?$")
_LONGEST_STEM = 5
_FUSED_VOWELS = {"ぇ": "え", "え": "え", "ぃ": "い", "ゃ": "い", "ゃあ": "い"}


def standard_forms(text: str) -> list[tuple[int, int, str]]:
    """The start, end and stand-in of each dialect form."""
    found = []
    for match in _ANY_FORM.finditer(text):
        start, end = match.span()
        form = (match.lastindex or 0) - 1
        if _is_okurigana(text[max(start - _LONGEST_STEM, 0) : start], text[start : end + 1], form):
            found.append((start, end, _FORMS[form][1]))
    return found


def dialect_reading(morpheme: Morpheme, typed_ending: str) -> str:
    """The reading of a stand-in, with its stem changed to suit the ending that the user typed."""
    stem, ending = morpheme.word.kana[:-1], morpheme.word.kana[-1:]
    if not stem or morpheme.role not in _ANY:
        return morpheme.word.kana
    if ending == "い" and typed_ending in _FUSED_VOWELS and stem[-1] + typed_ending[0] not in ("やゃ", "わゃ"):
        stem = with_last_vowel(stem, _FUSED_VOWELS[typed_ending])
    # In 早よ the okurigana repeats the end of the stem.
    return (stem[:-1] if ending == "う" and stem[-1] == typed_ending else stem) + ending


@lru_cache(maxsize=50_000)
def _is_okurigana(before: str, typed: str, form: int) -> bool:
    """Whether the dictionary knows the stem with the stand-in, but not with what was typed."""
    _, plain, endings, roles = _FORMS[form]
    stem = _STEM.search(before)
    if not stem:
        return False
    length, kanji = len(stem[0]), len(stem[1])
    as_typed = [word_at(stem[0] + tail, kanji) for tail in (typed, *(typed[0] + ending for ending in endings))]
    if any(end > length for _, end, _ in as_typed):
        return False
    # Nor may the stand-in break up a word: 何故か is not 何 and 故い.
    words = (word_at(stem[0] + plain + ending, kanji) for ending in endings)
    return any(start <= as_typed[0][0] and end >= length and role in roles for start, end, role in words)
