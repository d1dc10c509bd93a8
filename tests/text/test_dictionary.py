from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.text import dictionary
from dialectmt.text.dictionary import look_up, reading_cost
from dialectmt.text.indexing import build as dictionary_build


@pytest.mark.parametrize(
    ("standard", "other"),
    [
        ("がっこうに", "がっこに"),
        ("いかない", "いかへん"),
        ("はたらく", "はたらちゅん"),
        ("たべました", "たべるました"),
        ("よんで", "よんて"),
        ("およいだ", "およいた"),
    ],
)
def test_standard_forms_cost_less_than_dialect_and_bad_inflections(standard, other):
    assert reading_cost(standard) + 2 < reading_cost(other)


def test_reading_cost_is_the_same_in_either_kana_and_goes_on_after_a_nul():
    assert reading_cost("ガッコウニ") == reading_cost("がっこうに")
    assert reading_cost("みず\0ぬぽぺ") > reading_cost("みず") + 5
    assert reading_cost("") == reading_cost("。") == 0


@given(st.text())
def test_any_text_has_a_cost(text):
    assert -1 < reading_cost(text) < 30 * len(text) + 1


def test_look_up_tells_words_from_beginnings_of_words():
    assert look_up("ほんとう")[0].surface == "本当"
    assert look_up("がっこう")[0].surface == "学校"
    assert look_up("ぷろぐらみ") == []
    assert look_up("ぬぽぺぺぬ") is None


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """The folders that were built, with a cache under tmp_path and a build that only makes empty files."""
    folders = []

    def build(folder):
        folders.append(folder)
        for name in dictionary._FILES:
            (folder / name).touch()

    monkeypatch.setattr(dictionary_build, "build", build)
    monkeypatch.setattr(dictionary.platformdirs, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return folders


def open_index(_=None):
    return dictionary.index_folder.__wrapped__()


def test_simultaneous_users_share_one_build(builds):
    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(open_index, range(4)))) == 1
    assert len(builds) == 1


def test_an_index_that_lost_a_file_is_built_again(builds):
    (open_index() / "sys.dic").unlink()
    assert (open_index() / "sys.dic").exists()
    assert len(builds) == 2


def test_an_interrupted_build_leaves_no_index(builds, tmp_path, monkeypatch):
    def interrupted(folder):
        (folder / "sys.dic").touch()
        raise KeyboardInterrupt

    monkeypatch.setattr(dictionary_build, "build", interrupted)
    with pytest.raises(KeyboardInterrupt):
        open_index()
    assert not list(tmp_path.rglob("sys.dic"))


def test_an_unusable_cache_folder_is_no_obstacle(builds, tmp_path, caplog):
    (tmp_path / "cache").touch()
    assert (open_index() / "sys.dic").exists()
    assert "Cannot keep the dictionary index" in caplog.text
