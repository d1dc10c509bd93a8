"""Kanji whose reading depends on the words around them."""

import re
from functools import cached_property

from dialectmt.text.kana import KANJI
from dialectmt.text.readings.tables import pairs
from dialectmt.text.tagging.morphemes import Morpheme, Role, text_before, text_from

_K = f"[{KANJI}]"
_FREE = f"(?<![{KANJI}ァ-ヶー0-9０-９A-Za-z])"
_ALONE = f"{_FREE} _ (?!{_K})"
_THROUGHOUT = "世界|日本|国|町|街|村|家|部屋|体|学校|島|顔|そこら|一日|一晩|[一今]?年|今日|今週|明日"
_PEOPLES = (
    "日本|国|[ァ-ヶー]{2}|関西|関東|大阪|京都|東京|沖縄|現代|社会|有名|著名|芸能|知識|宇宙|一般|民間|日系|[西東]洋"
)
_FOODS = "カレー|料理|味|汁|スープ|キムチ|唐辛子|塩|わさび|ラーメン|ソース|漬物"
_FEELINGS = "[感念心望夢]|疑問|不安|興味|期待|思い|想い|疑い|印象|イメージ"
_TITLED = "_ さ[んま]|様|ちゃ[んま]|しゃん|はん|やん(?![かけな])"
# Alone, these are everyday nouns, though the tagger may take them for affixes.
_NOUNS = pairs("""
    米:こめ 仏:ほとけ 油:あぶら 酒:さけ 塩:しお 魚:さかな 鳥:とり 馬:うま 牛:うし 花:はな 山:やま 川:かわ 海:うみ
    島:しま 道:みち 町:まち 村:むら 車:くるま 店:みせ 体:からだ 頭:あたま 顔:かお 口:くち 足:あし 水:みず 火:ひ 雨:あめ
    雪:ゆき 朝:あさ 草:くさ 木:き 石:いし 船:ふね 薬:くすり 畑:はたけ 皿:さら 箱:はこ 鉢:はち 神:かみ 色:いろ 声:こえ
    橋:はし 紙:かみ 湯:ゆ 年:とし 歯:は 羽:はね 血:ち 鼻:はな 首:くび 腹:はら 肩:かた 虫:むし 犬:いぬ 竹:たけ
    池:いけ 民:たみ 妃:きさき 尼:あま 梁:はり 露:つゆ
""")

# Each case is `before _ after = reading`, with regular expressions for the text on either side of the kanji.
# The first that fits wins.
_WORDS = {
    "何": [
        "_ [のだてでぼ]|と[言い思かなも]|な[のんら]|じゃ|や(?!っ[てと]|[らるり])|ねん|べん|メートル|グラム = なん",
        f"_ (?!{_K})|{_K}[ぁ-ん] = なに",
    ],
    "他": [f"(?<!その){_ALONE} = ほか"],
    "方": ["先生|皆様|あなた|奥様|お客様 _ = がた", "な _ です|でし = かた", "[あこ]の _ [はが]?(?:どなた|誰) = かた"],
    "間": [
        "この _ (?![にの]) = あいだ",
        "瞬く|またたく|あっという|いつの|束の|つかの|知らぬ|寝る _ [にもを] = ま",
        f"{_FREE} _ に合|もなく = ま",
    ],
    "後": ["その _ (?!ろ) = ご", f"{_ALONE} = あと"],
    "下": ["(?<![名指導理監督件配護力意制法])の _ = した"],
    "中": [f"(?<!{_K})(?:{_THROUGHOUT}) _ (?!{_K}) = じゅう", f"{_ALONE} = なか"],
    "人": [f"{_PEOPLES} _ = じん", f"{_ALONE} = ひと"],
    "家": [f"(?<![おが]){_ALONE} = いえ"],
    "夜": ["_ [がも](?:明け|更け|ふけ)|を[明徹] = よ"],
    "実": ["の _ [をがもと] = み"],
    "額": ["_ [のにをがから]+(?:汗|しわ|皺|手|ぶつ|広|狭) = ひたい"],
    "角": [f"{_FREE} _ [をで](?:曲|まが|右|左) = かど"],
    "表": [f"{_FREE} _ [にへで](?:出|遊)|と裏 = おもて"],
    "金": [f"{_FREE} _ [がのもを]?(?:な[いかく]|無|ある|貸|借|払|稼|かか|貯|使) = かね"],
    "風": [f"(?<![なうたの]){_ALONE} = かぜ", f"{_FREE} _ [がのも]?(?:吹|強|冷|涼) = かぜ"],
    "十分": [
        "あと|約|[一二三四五六七八九時] _ = じゅっぷん",
        "_ [間後前]|ほど|[くぐ]らい|[もで]?(?:待|歩|遅|かか) = じゅっぷん",
    ],
    "一日": ["(?<![ヶかカヵ])月の? _ = ついたち", "_ = いちにち"],
    "日": ["曜|記念|定休|給料|締切|最終|予定 _ = び"],
    "強い": ["(?<!無理) _ = つよ"],
    "組": ["[人枚本個] _ = ぐみ"],
    "好": ["_ い[とち] = す"],
    "来": [
        "_ [えぇ]へん = け",
        "_ んねん|っ(?:から|けど|と) = く",
        "_ [いぃー]?ひん|やへん|ぃ|ん(?:さ|しゃ|ちゃ) = き",
        "_ [おー]?へん|ん(?!の(?!う)|だ(?!っ))|ね|させ|なんだ|なあ?かん|にゃ|まい = こ",
        "_ [たてだで]|と[るっらんう]|よ[るっ]|は[るっら]|ちょ = き",
    ],
    **{kanji: [f"{_TITLED} = {reading}"] for kanji, reading in pairs("父:とう 母:かあ 兄:にい 姉:ねえ").items()},
    **{kanji: [f"{_ALONE} = {reading}"] for kanji, reading in _NOUNS.items()},
}
# The same for the kanji of a verb or adjective, whatever its okurigana.
_STEMS = {
    "来": _WORDS["来"],
    "好": _WORDS["好"],
    "得": ["を _ る = え", "あり|有り|でき|し _ る = う"],
    "行": ["[にへさ]|どこ|から _ っ = い", "(?<![道先上下路間中前])を _ っ = おこな"],
    "通": ["(?:学校|大学|病院|塾|教室|ジム)[にへ] _ [っう] = かよ", "[道前横]を _ っ = とお"],
    "止": [
        "(?:の|こと|酒|煙草|タバコ|たばこ)[をは] _ め = や",
        "お _ めなさい = や",
        "[雨雪][がはも]? _ [んむみ] = や",
    ],
    "降": ["_ り(?:[てたるれろ]|ない|と[るっ]) = お", "[雨雪].{0,3} _ り = ふ"],
    "開": ["(?:[戸窓店蓋穴鍵口扉]|ドア)[がはのも]? _ [かきくい] = あ", "_ げ = あ"],
    "抱": [f"(?:{_FEELINGS})を _ [かきくい](?!え) = いだ"],
    "弾": ["(?:ピアノ|ギター|琴|三味線|三線|バイオリン|楽器|曲)[をがはも]? _ [かきくけい] = ひ"],
    "吐": ["(?:嘘|うそ|ため息|溜息|溜め息)を _ = つ"],
    "空": ["(?:腹|なか)[がをもの]? _ [かきくい] = す"],
    "辛": [f"(?:{_FOODS}).{{0,4}} _ [いくかす] = から", f"_ い(?:{_FOODS}|もの|物) = から"],
    "強": ["_ か(?:けん|ばい|たい|ばって|[ねよ]) = つよ", "(?<!無理) _ い(?![らるてた]) = つよ"],
    "速": ["_ か(?![なに]) = はや"],
}


class Homograph:
    """The rule for one kanji. Its patterns are compiled when it is first met."""

    def __init__(self, cases: list[str], length: int) -> None:
        self._cases, self._length = cases, length

    @cached_property
    def _patterns(self) -> list[tuple[re.Pattern[str], re.Pattern[str], str]]:
        parts = ([part.strip() for part in re.split("_| = ", case)] for case in self._cases)
        return [(re.compile(f"(?:{before})$"), re.compile(after), reading) for before, after, reading in parts]

    def __call__(self, morphemes: list[Morpheme], index: int) -> bool:
        following = text_from(morphemes, index)
        for before, after, reading in self._patterns:
            if after.match(following, self._length) and before.search(text_before(morphemes, index)):
                morphemes[index] = morphemes[index].read_as(reading)
                return True
        return False


_WORD_RULES = {word: Homograph(cases, len(word)) for word, cases in _WORDS.items()}
_STEM_RULES = {kanji: Homograph(cases, 1) for kanji, cases in _STEMS.items()}
_ONE_KANJI_STEM = re.compile(f"({_K})[ぁ-ん]*")


def homograph_rule(morpheme: Morpheme) -> Homograph | None:
    if morpheme.role in (Role.VERB, Role.ADJECTIVE, Role.ADJECTIVAL_NOUN):
        stem = _ONE_KANJI_STEM.fullmatch(morpheme.surface)
        if stem and stem[1] in _STEM_RULES:
            return _STEM_RULES[stem[1]]
    return _WORD_RULES.get(morpheme.surface)
