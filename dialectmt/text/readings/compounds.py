"""The second part of a compound: its voicing (腕どけい), and suffixes whose reading follows the first part."""

import re

from dialectmt.text.kana import HIRAGANA, has_kanji, voiced
from dialectmt.text.readings.tables import pairs
from dialectmt.text.tagging.morphemes import Morpheme, Role, text_from
from dialectmt.text.words import Word

# Nouns that are voiced after another noun, with the plain reading that is meant.
VOICED = pairs("""
    作り:つくり 造り:つくり 時計:とけい 通り:とおり 不足:ふそく 気味:きみ 喧嘩:けんか 切り:きり 斬り:きり 切れ:きれ
    攻め:せめ 部屋:へや 会社:かいしゃ 袋:ふくろ 川:かわ 玉:たま 頃:ころ 畑:はたけ 沙汰:さた 狩り:かり 返し:かえし
    小屋:こや 書き:かき 貝:かい 立ち:たち 神:かみ 係:かかり 笛:ふえ 染め:そめ 染:そめ 払い:はらい 揃い:そろい
    豆腐:とうふ 詰め:つめ 漬け:つけ 箱:はこ 棚:たな 皿:さら 鉢:はち 靴:くつ 薬:くすり 声:こえ 心:こころ 暮らし:くらし
    帰り:かえり 使い:つかい 遣い:つかい 釜:かま 紙:かみ 口:くち 汁:しる 寿司:すし 菓子:かし 茶碗:ちゃわん 布団:ふとん
    包丁:ほうちょう 提灯:ちょうちん 風呂:ふろ 船:ふね 舟:ふね 骨:ほね 鳥:とり 底:そこ 空:そら 縞:しま 猿:さる 亀:かめ
    蟹:かに 蜂:はち 桜:さくら 酒:さけ 魚:さかな 拍子:ひょうし 勝手:かって 震い:ふるい 頼み:たのみ 便り:たより 掛け:かけ
    越し:こし 沿い:そい 添え:そえ 済み:すみ 盛り:さかり 咲き:さき 晴れ:はれ 干し:ほし 堀:ほり 掘り:ほり 引き:ひき
    吹き:ふき 太り:ふとり 疲れ:つかれ 話:はなし 顔:かお 金:かね 傘:かさ 櫛:くし 柱:はしら 橋:はし 林:はやし 花:はな
    日:ひ 蓋:ふた 筆:ふで 縁:ふち 好き:すき 嫌い:きらい 深い:ふかい 深く:ふかく 強い:つよい 強く:つよく 相撲:すもう
    稽古:けいこ 太鼓:たいこ 支度:したく
""")
# The reading after a native word, and that after any other. None leaves UniDic's.
_SUFFIXES: dict[str, tuple[str | None, str | None]] = {
    "者": ("もの", None),
    "物": ("もの", None),
    "人": ("びと", None),
    "色": ("いろ", None),
    "魚": ("ざかな", None),
    "船": ("ぶね", None),
    "油": ("あぶら", None),
    "所": ("どころ", None),
    "牛": (None, "ぎゅう"),
    "歩": (None, "ほ"),
}
_ALL_HIRAGANA = re.compile(f"[{HIRAGANA}]+")
_NAMES_A_KIND = re.compile("(?:好き|嫌い)(?:[のなにはがもを]|で(?!す))")
SECOND_PARTS = VOICED.keys() | _SUFFIXES.keys()


def read_second_part(morphemes: list[Morpheme], index: int) -> None:
    first, second = morphemes[index - 1], morphemes[index]
    surface = second.surface
    # Before a verb with no particle between, as in 先生話長い, the first noun has dropped its particle too.
    following = morphemes[index + 1]
    is_predicate = following.role in (Role.VERB, Role.ADJECTIVE) and following.lemma != "為る"
    if is_predicate or following.lemma in ("はる", "ます"):
        return
    if second.spaced or not _can_begin_compound(first, surface):
        return
    if reading := _SUFFIXES.get(surface, (None, None))[not first.native]:
        morphemes[index] = second.read_as(reading)
    # 猫好きやねん has merely dropped its particle.
    elif second.word.kana == VOICED.get(surface) and (
        surface not in ("好き", "嫌い") or _NAMES_A_KIND.match(text_from(morphemes, index, 2))
    ):
        morphemes[index] = second.with_word(Word(second.word.surface, voiced(second.word.kana), second.word.function))


def read_repeat_mark(morphemes: list[Morpheme], index: int) -> None:
    before, mark = morphemes[index - 1].word, morphemes[index]
    if len(before.surface) == 1 and has_kanji(before.surface):
        morphemes[index] = mark.read_as(before.kana * len(mark.surface))


def _can_begin_compound(first: Morpheme, second: str) -> bool:
    if _ALL_HIRAGANA.fullmatch(first.surface) and len(first.surface) < 3:
        return False
    if second == "玉" and first.role is Role.SUFFIX:
        return True
    if second == "頃":
        return first.role in (Role.NOUN, Role.ADVERBIAL_NOUN, Role.SUFFIX)
    if first.role is Role.SUFFIX:
        return first.pos.startswith("接尾辞,名詞的") and "助数詞" not in first.pos and not first.native
    return first.role is Role.NOUN and "人名" not in first.pos
