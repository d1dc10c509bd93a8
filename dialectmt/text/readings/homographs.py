"""Kanji whose reading depends on the words around them."""

import re
from typing import NamedTuple

from dialectmt.text.kana import KANJI, with_last_vowel
from dialectmt.text.readings.tables import pairs
from dialectmt.text.tagging.morphemes import Morpheme, text_before, text_from
from dialectmt.text.words import Word


class Case(NamedTuple):
    before: re.Pattern[str]
    after: re.Pattern[str]
    reading: str


def _cases(*cases: str) -> list[Case]:
    """Each case is `before _ after = reading`, with regular expressions for the text on either side."""
    parts = ([part.strip() for part in re.split("_| = ", case)] for case in cases)
    return [Case(re.compile(f"(?:{before})$"), re.compile(after), reading) for before, after, reading in parts]


# Neither part of a compound, nor after an honorific.
_FREE = f"(?<![{KANJI}ァ-ヶー0-9０-９A-Za-z])"
_ALONE = f"{_FREE} _ (?![{KANJI}])"
_PLACES = "世界|日本|国|町|街|村|家|部屋|体|身体|学校|島|顔|そこら|一日|一晩|一年|年|今日|今年|今月|今週|明日"
_PEOPLES = "日本|外国|国|[ァ-ヶー]{2}|関西|関東|大阪|京都|東京|沖縄|現代|社会|有名|著名|芸能|知識|宇宙|一般|民間|日系|地球|西洋|東洋"

# The first case that fits gives the reading of the kanji.
CASES = {
    "何": _cases(
        "_ [のだ]|です|でし|でも|で[。？、]?$|と[言い思かなも]|て|なの|なん|なら|じゃ|や(?!っ[てと]|ら|る|り)|ねん|ぼ|べん|で = なん",
        f"_ (?![{KANJI}]) = なに",
        f"_ [{KANJI}][ぁ-ん] = なに",
    ),
    "来": _cases(
        "_ [えぇ]へん = け",
        "_ [いぃー]?ひん|やへん|ぃ|ん(?:さ|しゃ|ちゃ) = き",
        "_ [おー]?へん|ん(?!の|だ[。よ])|ね|なんだ|なあ?かん|にゃ|まい = こ",
        "_ [たてだで]|と[るっらんう]|よ[るっ]|は[るっら]|ちょ = き",
    ),
    "好": _cases("_ い[とち] = す"),
    "好い": _cases("_ と[うるっらん]|ちょ = す"),
    "他": _cases(f"(?<!その){_ALONE} = ほか"),
    "方": _cases("な _ です|でし = かた", "あの|この _ [はがもに]?(?:どなた|誰) = かた"),
    "間": _cases("瞬く|またたく|あっという|いつの|束の|つかの|知らぬ|寝る _ [にもを] = ま", "_ に合|もなく = ま"),
    "後": _cases("その _ = ご", f"{_ALONE} = あと"),
    "下": _cases("(?<![名指導理監督件配護力意制法])の _ = した"),
    "中": _cases(f"{_PLACES} _ = じゅう", f"{_ALONE} = なか"),
    "人": _cases(f"{_PEOPLES} _ = じん", f"{_ALONE} = ひと"),
    "家": _cases(f"(?<![おがのん]){_ALONE} = いえ", f"の _ (?![{KANJI}]) = いえ"),
    "夜": _cases("_ [がも](?:明け|更け|ふけ)|を[明徹] = よ"),
    "実": _cases("の _ [をがもと] = み"),
    "得る": _cases("を _ = え", "あり|有り|でき|し _ = う"),
    "止め": _cases("(?:の|こと|酒|煙草|タバコ|たばこ)[をは] _ = や", "_ なさい|とけ|とき = や"),
    "降り": _cases("[雨雪][がのもは]? _ = ふ"),
    "辛": _cases("[^いきぎしちみびりけげせてべめれ] _ すぎ = から"),
    "十分": _cases(
        "あと|約|[0-9一二三四五六七八九]|時 _ = じゅっぷん",
        "_ 間|[後前]|ほど|[くぐ]らい|[もで]?(?:待|歩|遅|かか) = じゅっぷん",
    ),
    "一日": _cases("(?<![ヶかカヵ])月の? _ = ついたち", "_ = いちにち"),
}
# Alone, these are everyday nouns, though the tagger may take them for affixes.
_NOUNS = pairs("""
    米:こめ 仏:ほとけ 油:あぶら 酒:さけ 塩:しお 魚:さかな 鳥:とり 馬:うま 牛:うし 花:はな 山:やま 川:かわ 海:うみ 島:しま 道:みち
    町:まち 村:むら 車:くるま 店:みせ 体:からだ 頭:あたま 顔:かお 口:くち 足:あし 水:みず 火:ひ 雨:あめ 雪:ゆき 朝:あさ 草:くさ
    木:き 石:いし 船:ふね 薬:くすり 畑:はたけ 皿:さら 箱:はこ 鉢:はち 神:かみ 色:いろ 声:こえ 橋:はし 紙:かみ 湯:ゆ 年:とし 歯:は
""")
CASES |= {kanji: _cases(f"{_ALONE} = {reading}") for kanji, reading in _NOUNS.items()}
_U_FORM_ENDING = re.compile(
    "た(?![びいめちくま])|て|と(?:る|っ[たて]|ら[んへ]|ん|いて|く(?!に))|ちょ[るら]|ちょっ[たて]"
)


def read_homograph(morphemes: list[Morpheme], index: int) -> bool:
    morpheme = morphemes[index]
    before, after = text_before(morphemes, index, 3), text_from(morphemes, index + 1, 4)
    if morpheme.spaced:
        before += " "
    for case in CASES[morpheme.surface]:
        if case.after.match(after) and case.before.search(before):
            morphemes[index] = morpheme.read_as(case.reading)
            return True
    return False


def read_u_form(morphemes: list[Morpheme], index: int) -> None:
    """Before た, て and とる, a western 買う is こう."""
    verb = morphemes[index]
    surface, kana, function = verb.word
    if surface.endswith("う") and _U_FORM_ENDING.match(text_from(morphemes, index + 1, 2)):
        morphemes[index] = verb.with_word(Word(surface, with_last_vowel(kana[:-1], "お") + kana[-1], function))
