"""Readings of verb and adjective stems before dialect okurigana."""

import re

from dialectmt.text.kana import has_kanji, with_last_vowel
from dialectmt.text.readings.tables import pairs
from dialectmt.text.tagging.morphemes import NOMINALS, PREDICATES, Morpheme, Role, text_from
from dialectmt.text.words import Word

# These kanji are hardly ever a word alone. If one seems to be, okurigana follow that the tagger does not know.
_STEMS = pairs("""
    帰:かえ 守:まも 降:ふ 知:し 始:はじ 招:まね 思:おも 干:ほ 聞:き 集:あつ 行:い 書:か 働:はたら 動:うご 飲:の 読:よ
    走:はし 泳:およ 怒:おこ 乾:かわ 届:とど 効:き 負:ま 焼:や 建:た 立:た 持:も 待:ま 見:み 寝:ね 起:お 使:つか
    買:か 売:う 食:く 取:と 座:すわ 忘:わす 覚:おぼ 教:おし 遊:あそ 休:やす 押:お 晴:は 好:す 言:い 泣:な
    歩:ある 貸:か 借:か 捨:す 向:む 呼:よ 軽:かる 悪:わる 寒:さむ 暑:あつ 暗:くら 速:はや 早:はや 遅:おそ 涼:すず
    忙:いそが 難:むずか 新:あたら 久:ひさ 重:おも 狭:せま 広:ひろ 高:たか 安:やす 若:わか 甘:あま 強:つよ 弱:よわ
    痛:いた 危:あぶ 静:しず 少:すこ 嬉:うれ 怖:こわ 短:みじか
""")
_OKURIGANA = re.compile(
    "(?![のをはもにとへや]|で(?![るらね])|する|から|まで|より|だ[。けっ]|が[ぁ-ん]?[^ぁ-ん])[ぁ-ん]|[にと][ゃょ]"
)
_A_ROW_AND_U = tuple(f"{kana}う" for kana in "あかがさたなまらわ")
_AFTER_U_FORM = re.compile(
    "た(?![びいめちくま])|て|と(?:る|っ[たて]|ら[んへ]|ん|いて|く(?!に))|ちょ[るら]|ちょっ[たて]"
)


def is_bare_stem(morpheme: Morpheme) -> bool:
    return morpheme.surface in _STEMS and morpheme.role not in PREDICATES


def read_bare_stem(morphemes: list[Morpheme], index: int) -> bool:
    before, stem, after = morphemes[index - 1 : index + 2]
    in_compound = before.role in (Role.NUMBER, Role.PREFIX) or (stem.role is Role.SUFFIX and before.role in NOMINALS)
    if in_compound or after.spaced or not _OKURIGANA.match(text_from(morphemes, index + 1, 2)):
        return False
    morphemes[index] = stem.read_as(_STEMS[stem.surface])
    return True


def has_u_form(morpheme: Morpheme) -> bool:
    surface, kana, _ = morpheme.word
    return morpheme.role is Role.VERB and kana.endswith(_A_ROW_AND_U) and has_kanji(surface[-2:-1])


def read_u_form(morphemes: list[Morpheme], index: int) -> None:
    """Before た, て and とる, a western 買う is こう."""
    surface, kana, function = morphemes[index].word
    if surface.endswith("う") and _AFTER_U_FORM.match(text_from(morphemes, index + 1, 2)):
        morphemes[index] = morphemes[index].with_word(Word(surface, with_last_vowel(kana[:-1], "お") + "う", function))
