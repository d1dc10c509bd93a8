import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dialectmt.text.kana import has_kanji
from dialectmt.text.normalise import normalise
from dialectmt.text.reader import Reader
from dialectmt.text.tagging.dialect_words import DIALECT_WORDS
from dialectmt.text.tagging.mecab import dialect_parser
from dialectmt.text.tagging.tagger import WINDOW

READER = Reader()
PIECES = [
    *"一二四十百何012１,.:本人日月分つ来行思高早笑払見好父てたかぐぇえうよな、。「」・ ー゜カｎaX♪😀\u200d髙𠮷\0々@/_",
    *("さん", "へん", "けん", "こと", "https://a.jp/", "ヶ月"),
]
LINES = (st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text()).map(normalise)


def kana(line, reader=READER):
    return "".join(word.kana for chunk in reader.bunsetsu(line) for word in chunk)


def chunks(line):
    return ["".join(word.surface for word in chunk) for chunk in READER.bunsetsu(line)]


def table(text):
    return [entry.split("=") for entry in text.split()]


@pytest.mark.parametrize(
    ("line", "reading"),
    table("""
        私は駅へ行こう=わたしはえきへいこう 何を言うの=なにをいうの 何の本=なんのほん 日本人=にほんじん
        お母さんと母=おかあさんとはは お兄ちゃん=おにいちゃん 日曜日=にちようび 世界中=せかいじゅう 一本=いっぽん
        三本=さんぼん 六匹=ろっぴき 十分待った=じゅっぷんまった 三分の一=さんぶんのいち 三階=さんがい
        三百八十円=さんびゃくはちじゅうえん 八千=はっせん 四月一日=しがつついたち 二十日=はつか 十四日=じゅうよっか
        四時=よじ 九月=くがつ 二人=ふたり 十一人=じゅういちにん 何人=なんにん 三十一日=さんじゅういちにち 四人=よにん
        八つ=やっつ 二十歳=はたち 一晩=ひとばん 二〇二四年=にせんにじゅうよねん 3本=3ぼん １０分=１０ぷん
        1,000本=1,000ぼん 3ヶ月=3かげつ 六か月=ろっかげつ 上品な人=じょうひんなひと 丸い=まるい 海が深い=うみがふかい
        入道雲=にゅうどうぐも 不格好=ぶかっこう 山田家=やまだけ 十センチ=じゅっセンチ 貿易会社=ぼうえきがいしゃ
        映画好きの人=えいがずきのひと 映画好きやねん=えいがすきやねん ピアノを弾いた=ピアノをひいた
        会議を行った=かいぎをおこなった 髙橋=たかはし 𠮷田=よしだ 消しゴム=けしゴム こーと思う=こーとおもう
        山のカ゜ラス=やまのカ゜ラス
    """),
)
def test_readings(line, reading):
    assert kana(line) == reading


@pytest.mark.parametrize(
    ("line", "reading"),
    table("""
        行かへん=いかへん 来えへん=けえへん 来いひん=きいひん 来ん=こん 買うた=こうた 買うとる=こうとる
        買うとき=かうとき 言うとった=いうとった 思て=おもて 笑た=わろた 早よ=はよ 寒なった=さむなった 寒かね=さむかね
        行ぐべ=いぐべ 起ぎねば=おぎねば 乾がね=かわがね 高ぇ=たけぇ 高ゃあ=たきゃあ 危ね=あぶね 帰ねば=かえねば
        好いとう=すいとう 泳ぐ=およぐ 銀行がね=ぎんこうがね 何故か=なぜか
    """),
)
def test_readings_before_dialect_okurigana(line, reading):
    assert kana(line) == reading


@pytest.mark.parametrize(
    "spaced",
    [
        "明日は 学校に 行かない。",
        "今日 学校 休んだの？",
        "この 問題について 話し合っている。",
        "来週の 日曜日は 勉強しなければならない。",
        "彼は 「もう 帰る」と 言った。",
        "読んだことがある 本を 借りてしまったかもしれない。",
        "大切な ことが ある。",
        "国立国語研究所の 待ち時間は 約10分です。",
        "ほんまに 知らんかったわ。",
        "あんたが 好きやねん。",
        "昨日は 雨やったさかい 行かへんかった。",
        "それで よかばい。",
        "雨やけん 行かんばってん、 そげん こと 言わんで。",
        "学校さ 行ぐべ。",
        "寒いがら 窓ば 閉めでけろ。",
        "早く 帰らなあかん。",
    ],
)
def test_bunsetsu(spaced):
    assert chunks(spaced.replace(" ", "")) == spaced.split()


@pytest.mark.parametrize(
    "span",
    [
        "https://example.com/a-b?x=1,2&y=(3)#top",
        "https://example.com/wiki/方言",
        "first.last+tag@example.co.jp",
        "don't",
        "Ｗｉ－Ｆｉ",
        "naïve",
        "12,345.67",
        "x" * 1000,
        "👨\u200d👩\u200d👧🇯🇵",
    ],
)
def test_foreign_spans_are_neither_cut_nor_read(span):
    assert any(span in chunk for chunk in chunks(f"これは{span}だと思う"))
    assert span in kana(f"これは{span}だと思う")


def test_function_words_are_marked():
    (chunk,) = READER.bunsetsu("行くけん。")
    assert chunk == [("行く", "いく", False), ("けん", "けん", True), ("。", "。", True)]


def test_kanji_that_unidic_lacks_are_guessed_or_kept():
    assert not has_kanji(kana("穫"))
    assert kana("\U0002a6a5が好き") == "\U0002a6a5がすき"


def test_own_readings_win_and_match_whole_words():
    reader = Reader({"私": "わたくし", "東風平": "こちんだ", "京都": "みやこ", "三本": "みもと"})
    assert kana("私は東風平の三本です", reader) == "わたくしはこちんだのみもとです"
    assert kana("東京都と京都", reader) == "とうきょうととみやこ"
    assert kana("私") == "わたし"


@settings(max_examples=600)
@given(LINES)
def test_no_character_is_lost_and_typed_spaces_are_boundaries(line):
    found = chunks(line)
    assert all(found)
    for piece in line.split():
        while piece:
            assert piece.startswith(found[0])
            piece = piece.removeprefix(found.pop(0))
    assert not found


@settings(max_examples=600)
@given(LINES)
def test_only_kanji_are_replaced(line):
    remaining = iter(kana(line))
    part_of_kanji = " ヶヵケ\ufe00\ufe0f"
    assert all(
        character in remaining for character in line if not has_kanji(character) and character not in part_of_kanji
    )


@pytest.mark.parametrize("unit", ["明日は学校に行かへん。", "ア", "一", "漢字", "あ 1", "a.", "\0字"])
def test_a_long_line_is_read_to_its_end(unit):
    line = unit * (30_000 // len(unit)) + "終"
    assert "".join(chunks(line)) == line.replace(" ", "")


def test_windows_do_not_change_the_sentences_of_a_long_line():
    sentence = "明日は三人で学校に行かへん。"
    assert chunks(sentence * WINDOW) == chunks(sentence) * WINDOW


def test_earlier_results_outlive_later_calls():
    first = READER.bunsetsu("三本の木")
    READER.bunsetsu("一本の鉛筆と本")
    assert [word.kana for chunk in first for word in chunk] == ["さん", "ぼん", "の", "き"]


def test_mecab_finds_every_dialect_word():
    all_candidates = dialect_parser(r"%m\n", "--all-morphs")
    for word in " ".join(DIALECT_WORDS.values()).split():
        assert word in all_candidates(word).split()


def test_an_empty_unidic_package_does_not_hide_the_dictionary(tmp_path):
    (tmp_path / "unidic.py").write_text(f"DICDIR = {str(tmp_path)!r}")
    code = "from dialectmt.text.reader import Reader; assert Reader().bunsetsu('山')[0][0].kana == 'やま'"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
