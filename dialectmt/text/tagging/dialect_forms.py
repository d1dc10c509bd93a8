"""Standard stand-ins for dialect inflections that UniDic lacks: without one, 行ぐ is the noun ぎょう and a stray ぐ."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from dialectmt.text.kana import HIRAGANA, KANJI, with_last_vowel
from dialectmt.text.tagging.morphemes import Morpheme, Role
from dialectmt.text.tagging.tagger import Tagger

_K = f"[{KANJI}]"
_END = f"(?![{HIRAGANA}ー])"
_KYUSHU_END = f"(?=ばい|たい|けん|ばって|もん|[とねよぞなー]|っ[たちと]|{_END})"

# Okurigana, with their stand-ins and the role that the stem must then have. The dictionary confirms each case.
_INFLECTIONS = [
    # Tohoku voices k and t between vowels: 行ぐ, 起ぎる, 分がる, 待づ, 聞いで, 見だ.
    (f"が(?<={_K}.)(?=[ねんれっるりら]|さ[ねれ])", "か", None),
    (f"ぎ(?<={_K}.)", "き", None),
    (f"ぐ(?:(?<={_K}.)|(?<={_K}[しるさきなた].))(?!らい)", "く", None),
    (f"げ(?<={_K}.)", "け", None),
    (f"ご(?<={_K}.)(?=う)", "こ", Role.VERB),
    (f"ぢ(?<={_K}.)", "ち", Role.VERB),
    (f"づ(?<={_K}.)", "つ", Role.VERB),
    (f"だ(?<={_K}.)(?=ね)(?<=[待持立勝打育].)", "た", Role.VERB),
    (f"で(?:(?<=[見来寝出着似煮].)(?<!{_K}..)|(?<={_K}い.)(?=[るねらけ]))", "て", Role.VERB),
    (f"だ(?<=[見来寝出着似煮].)(?<!{_K}..)(?!し)", "た", Role.VERB),
    # Kyushu adjectives: 寒か, 新しか.
    (f"か(?:(?<={_K}.)|(?<={_K}[しるさきなた].))(?![らっ])", "い", Role.ADJECTIVE),
    # Fused vowels: 高ぇ, 寒ぃ.
    (f"[ぇぃ](?<={_K}.)", "い", Role.ADJECTIVE),
    (f"え(?<=[高早速暗痛長甘辛旨凄遅強弱無].)(?=[なねよべぞ]|{_END})", "い", Role.ADJECTIVE),
    # Western -u forms: 早よ, 強ぉ, 高おます, and shortened: 高なる, 思て, 笑た, 払ろた.
    ("よ(?<=[早強].)(?![うりかるっ])", "う", Role.ADJECTIVE),
    (f"ぉ(?<={_K}.)", "う", Role.ADJECTIVE),
    (f"お(?<={_K}.)(?=ま[すっへ]|す|へん)", "う", Role.ADJECTIVE),
    (f"な(?<={_K}.)(?=[るっ]|りま)(?<![大多正近].)", "うな", Role.ADJECTIVE),
    ("ろ(?<=[払笑貰洗習].)(?=[たて])", "う", Role.VERB),
    ("て(?<=[思笑歌使払貰違習洗食].)", "うて", Role.VERB),
    ("た(?<=[思笑歌使払貰違習洗食].)(?![ちくべのっい])", "うた", Role.VERB),
]
# Words in kana that the tagger shreds, with a standard word of the same kind and length.
_WORDS = [
    ("[えぇいぃやおー](?<=[来見寝出着居せけきこしみ].)(?:へん|ひん)", "へん"),
    ("ひん(?<=[来見寝出着居きしみりび]..)", "へん"),
    ("[こそあど]げん(?<![きさた]...)(?!き)", "そんな"),
    ("[こそあど]ぎゃん", "そういう"),
    (f"よか(?![っろれら]){_KYUSHU_END}", "よい"),
    (f"なか(?<![おせいよまかの]..)(?=ばい|たい|けん|ばって|もん|と[。？よねやか]|[ねよ]?[。！？]|$)", "ない"),
    (f"か(?:(?<=うま.)|(?<=すご.)|(?<=きつ.)|(?<=おいし.)|(?<=うれし.)|(?<=おもしろ.)){_KYUSHU_END}", "い"),
]
_FORMS = [*_INFLECTIONS, *((pattern, plain, Role.EDGE) for pattern, plain in _WORDS)]
_ANY_FORM = re.compile("|".join(f"{pattern}()" for pattern, _, _ in _FORMS))
_STEM = re.compile(f"{_K}+[{HIRAGANA}]?$")
_LONGEST_STEM = 5


def standard_forms(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, end and stand-in of each dialect form."""
    for match in _ANY_FORM.finditer(text):
        start, end = match.span()
        _, plain, role = _FORMS[(match.lastindex or 0) - 1]
        if role is not Role.EDGE:
            before = text[max(start - _LONGEST_STEM, 0) : start]
            stem = _STEM.search(before)
            if not stem or not _is_inflection(stem[0], match[0], plain, text[end : end + 1], role):
                continue
        yield start, end, plain


def dialect_reading(morpheme: Morpheme, typed_ending: str) -> str:
    """The reading of a stand-in, with its stem changed to suit the ending that the user typed."""
    stem, ending = morpheme.word.kana[:-1], morpheme.word.kana[-1:]
    if not stem or morpheme.role not in (Role.VERB, Role.ADJECTIVE):
        return morpheme.word.kana
    if ending == "い" and typed_ending in ("ぇ", "え", "ぃ"):
        stem = with_last_vowel(stem, "い" if typed_ending == "ぃ" else "え")
    # In 早よ the okurigana repeats the end of the stem.
    return (stem[:-1] if ending == "う" and stem[-1] == typed_ending else stem) + ending


@lru_cache(maxsize=50_000)
def _is_inflection(stem: str, typed: str, plain: str, after: str, role: Role | None) -> bool:
    """Whether the stand-in makes a verb or adjective of the stem, and the typed form is no word already."""
    end, _ = _word_with_last_kanji(stem, typed + after)
    if end > len(stem):
        return False
    end, found = _word_with_last_kanji(stem, plain + after)
    return end >= len(stem) and (found is role or (role is None and found in (Role.VERB, Role.ADJECTIVE)))


def _word_with_last_kanji(stem: str, ending: str) -> tuple[int, Role]:
    kanji = len(re.sub(f"[{HIRAGANA}]", "", stem))
    end = 0
    for morpheme in _tagger().tag(stem + ending):
        end += len(morpheme.surface)
        if end >= kanji:
            break
    return end, morpheme.role


@cache
def _tagger() -> Tagger:
    return Tagger()
