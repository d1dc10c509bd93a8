import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.text.kana import has_kanji, to_hiragana
from dialectmt.text.reader import Reader
from dialectmt.text.restore import restore
from dialectmt.text.speller import Speller
from dialectmt.text.words import Word

SPELLER = Speller.learn([])
READER = Reader()
PIECES = [
    "学校",
    "行か",
    "へん",
    "髙橋",
    "𠮷",
    "コーヒー",
    "目",
    "来",
    "お",
    "や",
    "の",
    "3",
    "Wi-Fi",
    "。",
    "買うた",
    "😀",
]
LINES = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)


def chunk(text):
    """Words written as 行か:いか, or as へん."""
    return [Word(word.split(":")[0], word.split(":")[-1], False) for word in text.split()]


def readings(source):
    return [to_hiragana("".join(word.kana for word in words)) for words in source]


@pytest.mark.parametrize("speller", [SPELLER, None])
@pytest.mark.parametrize(
    ("source", "output", "written"),
    [
        ("行か:いか へん", "いかない", "行かない"),
        ("買う:こう た", "かった", "買った"),
        ("来:け えへん", "こない", "来ない"),
        ("高う:たこう て", "たかくて", "高くて"),
        ("髙橋:たかはし はん や", "たかはしさんだ", "髙橋さんだ"),
        ("𠮷野:よしの 家:や や で", "よしのやだよ", "𠮷野家だよ"),
        ("コーヒー や", "こーひーだ", "コーヒーだ"),
        ("サボら へん", "さぼらない", "サボらない"),
        ("がっこう や", "がっこうだ", "がっこうだ"),
        ("はたらか へん", "はたらかない", "はたらかない"),
        ("湯:ゆ っこ", "おゆが", "お湯が"),
        ("行く:いく よ", "いぐど", "行ぐど"),
        ("3 時:じ や", "3じだ", "3時だ"),
        ("学校:がっこう", "", ""),
    ],
)
def test_what_is_unchanged_keeps_the_users_spelling(source, output, written, speller):
    assert restore([chunk(source)], [output], speller) == [written]


@pytest.mark.parametrize(
    ("source", "output", "written"),
    [
        ("ほんま に", "ほんとうに", "本当に"),
        ("ホン マ に", "ほんとうに", "本当に"),
        ("行か:いか へん", "いらない", "いらない"),
        ("銭:ぜに が", "じかんが", "時間が"),
    ],
)
def test_what_changed_is_respelt_or_else_hiragana(source, output, written):
    assert restore([chunk(source)], [output], SPELLER) == [written]
    assert restore([chunk(source)], [output], None) == [output]


def test_a_kept_kanji_can_become_part_of_a_longer_word():
    speller = Speller.learn([chunk("子供:こども は")] * 3)
    assert restore([chunk("子:こ ぉ は")], ["こどもは"], speller) == ["子供は"]


def test_kana_words_give_kana_output_with_their_katakana():
    assert restore([chunk("あした テレビ み ひん")], ["あしたてれびみない"], None) == ["あしたテレビみない"]


def test_a_long_chunk_is_followed_to_its_end():
    source = chunk("髙橋:たかはし はん は 行か:いか へん 、 " * 1000)
    assert restore([source], ["たかはしさんはいかない、" * 1000], None) == ["髙橋さんは行かない、" * 1000]


@given(LINES)
def test_an_untranslated_line_comes_back_as_written(line):
    source = READER.bunsetsu(line)
    assert "".join(restore(source, readings(source), SPELLER)) == line


@given(LINES, st.text("あいおかがくこたっなのへめやんー。3", max_size=12))
def test_without_a_speller_every_kanji_is_the_users(line, output):
    (written,) = restore([[word for words in READER.bunsetsu(line) for word in words]], [output], None)
    assert set(filter(has_kanji, written)) <= set(line)
    assert bool(written) == bool(output)


@given(st.lists(st.text("あかんアカンー。", min_size=1, max_size=4), max_size=5), st.text("あかんー。", max_size=12))
def test_restoring_katakana_never_changes_the_reading(words, output):
    (written,) = restore([[Word(word, word, False) for word in words]], [output], None)
    assert to_hiragana(written) == output
