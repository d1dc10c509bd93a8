"""The second part of a compound: its voicing (腕どけい), and suffixes whose reading follows the first part."""

import re
import unicodedata

from dialectmt.text.kana import HIRAGANA, has_kanji, voiced
from dialectmt.text.readings.tables import pairs
from dialectmt.text.tagging.morphemes import PERSON_SUFFIXES, Morpheme, Role, text_from
from dialectmt.text.words import Word

# Nouns that are voiced after another noun, with the plain reading that is meant.
_VOICED = pairs("""
    作り:つくり 造り:つくり 時計:とけい 通り:とおり 不足:ふそく 気味:きみ 喧嘩:けんか 切り:きり 斬り:きり 切れ:きれ
    攻め:せめ 部屋:へや 会社:かいしゃ 袋:ふくろ 川:かわ 玉:たま 頃:ころ 畑:はたけ 沙汰:さた 狩り:かり 返し:かえし
    小屋:こや 書き:かき 貝:かい 立ち:たち 神:かみ 係:かかり 笛:ふえ 染め:そめ 染:そめ 払い:はらい 揃い:そろい
    豆腐:とうふ 詰め:つめ 漬け:つけ 箱:はこ 棚:たな 皿:さら 鉢:はち 靴:くつ 薬:くすり 声:こえ 心:こころ 暮らし:くらし
    帰り:かえり 使い:つかい 遣い:つかい 釜:かま 紙:かみ 口:くち 汁:しる 寿司:すし 菓子:かし 茶碗:ちゃわん 布団:ふとん
    包丁:ほうちょう 提灯:ちょうちん 風呂:ふろ 船:ふね 舟:ふね 骨:ほね 鳥:とり 底:そこ 空:そら 縞:しま 猿:さる 亀:かめ
    蟹:かに 蜂:はち 桜:さくら 酒:さけ 魚:さかな 拍子:ひょうし 勝手:かって 震い:ふるい 頼み:たのみ 便り:たより 掛け:かけ
    越し:こし 沿い:そい 添え:そえ 済み:すみ 盛り:さかり 咲き:さき 晴れ:はれ 干し:ほし 堀:ほり 掘り:ほり 引き:ひき
    吹き:ふき 太り:ふとり 疲れ:つかれ 話:はなし 顔:かお 事:こと 雲:くも 砂糖:さとう 知恵:ちえ 鮨:すし 醤油:しょうゆ
    狐:きつね 狸:たぬき 鮫:さめ 鯛:たい 蛙:かえる 鷹:たか 竿:さお 針:はり 鋏:はさみ 樽:たる 壺:つぼ 俵:たわら 畳:たたみ
    坂:さか 谷:たに 沢:さわ 蔵:くら 寺:てら 好み:このみ 止まり:とまり 泊まり:とまり 仕込み:しこみ 仕立て:したて
    付き合い:つきあい 離れ:はなれ 建て:たて 倒れ:たおれ 伝い:つたい 金:かね 傘:かさ 櫛:くし 柱:はしら 橋:はし 林:はやし
    花:はな 日:ひ 蓋:ふた 筆:ふで 縁:ふち 好き:すき 嫌い:きらい 深い:ふかい 深く:ふかく 強い:つよい 強く:つよく
    相撲:すもう 稽古:けいこ 太鼓:たいこ 支度:したく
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
# After a name: 山田家, 石垣島.
_AFTER_NAME = {"家": "け", "島": "じま"}
_BEFORE_A_WORD = (Role.EDGE, Role.PUNCTUATION, Role.OPENER, Role.PARTICLE, Role.AUXILIARY, Role.MODIFIER)
_ALL_HIRAGANA = re.compile(f"[{HIRAGANA}]+")
_NAMES_A_KIND = re.compile("(?:好き|嫌い)(?:[のなにはがもを]|で(?!す))")
_SECOND_PARTS = _VOICED.keys() | _SUFFIXES.keys() | _AFTER_NAME.keys()


def may_be_second_part(morpheme: Morpheme) -> bool:
    return morpheme.surface in _SECOND_PARTS and morpheme.role is not Role.VERB


def read_second_part(morphemes: list[Morpheme], index: int) -> bool:
    first, second, following = morphemes[index - 1 : index + 2]
    surface, kana, function = second.word
    is_name = "固有名詞" in first.pos or (first.role is Role.NOUN and not first.lemma)
    if surface in _AFTER_NAME and is_name and not second.spaced:
        foreign_island = surface == "島" and not has_kanji(first.surface)
        morphemes[index] = second.read_as("とう" if foreign_island else _AFTER_NAME[surface])
        return True
    # Before a verb with no particle between, as in 先生話長い, the first noun has dropped its particle too.
    is_predicate = following.role in (Role.VERB, Role.ADJECTIVE) and following.lemma != "為る"
    if is_predicate or following.lemma in ("はる", "ます") or second.spaced or not _can_begin_compound(first, surface):
        return False
    if reading := _SUFFIXES.get(surface, (None, None))[not (first.native or first.role is Role.VERB)]:
        morphemes[index] = second.read_as(reading)
        return True
    # 猫好きやねん has merely dropped its particle.
    is_predicate = surface in ("好き", "嫌い") and not _NAMES_A_KIND.match(text_from(morphemes, index, 2))
    if kana != _VOICED.get(surface) or is_predicate:
        return False
    morphemes[index] = second.with_word(Word(surface, voiced(kana), function))
    return True


def unvoice_if_alone(morphemes: list[Morpheme], index: int) -> bool:
    """UniDic may choose the voiced form where no compound is: 海が深い as ぶかい."""
    surface, kana, function = morphemes[index].word
    if morphemes[index - 1].role not in _BEFORE_A_WORD or not has_kanji(surface[:1]):
        return False
    plain = unicodedata.normalize("NFD", kana[0])[0]
    morphemes[index] = morphemes[index].with_word(Word(surface, plain + kana[1:], function))
    return True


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
    if first.role is Role.VERB:
        return first.form == "連用形-一般" and has_kanji(first.surface)
    if first.role is Role.SUFFIX:
        return (
            first.pos.startswith("接尾辞,名詞的") and "助数詞" not in first.pos and first.lemma not in PERSON_SUFFIXES
        )
    return first.role is Role.NOUN and not ("人名" in first.pos and has_kanji(first.surface))
