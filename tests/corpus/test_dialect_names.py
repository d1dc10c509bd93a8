from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.corpus import places
from dialectmt.corpus.names import STANDARD, resolve_dialect, unify_labels
from dialectmt.corpus.sites import Site, find_sites
from dialectmt.errors import UserError
from dialectmt.files import open_table

PLACES = [row.cells for row in open_table(Path(places.__file__).with_suffix(".tsv")).rows]
PREFECTURES = [place["name"] for place in PLACES if place["kind"] == "prefecture"]
IN_KANA = """ほっかいどう あおもり いわて みやぎ あきた やまがた ふくしま いばらき とちぎ ぐんま さいたま ちば
とうきょう かながわ にいがた とやま いしかわ ふくい やまなし ながの ぎふ しずおか あいち みえ しが きょうと おおさか
ひょうご なら わかやま とっとり しまね おかやま ひろしま やまぐち とくしま かがわ えひめ こうち ふくおか さが ながさき
くまもと おおいた みやざき かごしま おきなわ"""


def test_every_listed_name_means_its_own_place():
    for place in PLACES:
        for name in [place["name"], *place["aliases"].split(",")]:
            for suffix in ["", "方言", "弁", "-ben", " dialect"]:
                assert places.find_place(name + suffix).name == place["name"], name + suffix


def test_all_prefectures_in_kana():
    assert len(PREFECTURES) == 47
    assert [resolve_dialect(name, PREFECTURES) for name in IN_KANA.split()] == PREFECTURES


@pytest.mark.parametrize(
    "names",
    [
        "osaka| OSAKA |Ōsaka|Oosaka|Ohsaka|ｏｓａｋａ|大阪|大阪府|大阪弁",
        "osaka|大阪市方言|オオサカ|ｵｵｻｶ|おおさかべん|大阪府大阪市",
        "kyoto|Kyōto|Kyouto|京都|京都府|京ことば",
        "tokyo|Toukyou|東京|東京都",
        "fukushima|Hukusima|福島県|Fukushima Prefecture|fukushima-ken",
        "gunma|Gumma|群馬",
        "hachijo|Hachijyo|Hatizyô|八丈島|八丈語",
        "tsugaru|Tugaru|津軽弁|つがる",
        "shuri|Syuri|首里方言",
        "猪苗代|猪苗代方言|猪苗代弁",
    ],
)
def test_spellings_of_one_dialect(names):
    names = names.split("|")
    for label in names:
        assert {resolve_dialect(name, ["hakata", label, "福岡"]) for name in names} == {label}


def test_an_exact_label_beats_an_alias_and_a_tie_lists_the_choices():
    labels = ["osaka", "大阪", "hakata"]
    assert [resolve_dialect(name, labels) for name in ["Osaka", "大阪"]] == ["osaka", "大阪"]
    with pytest.raises(UserError, match=r"ambiguous. Choose from: osaka, 大阪\."):
        resolve_dialect("大阪府", labels)
    with pytest.raises(UserError, match=r"Unknown dialect '福岡'.*osaka, 大阪, hakata"):
        resolve_dialect("福岡", labels)


@pytest.mark.parametrize("name", ["standard", " Standard", "標準語", "共通語"])
def test_names_of_the_standard(name):
    assert resolve_dialect(name, ["osaka"]) == resolve_dialect(name, ["osaka", STANDARD]) == STANDARD


def test_labels_are_spelt_as_the_corpus_mostly_does():
    spelling = unify_labels(["osaka", "Osaka ", " Osaka", "1-11", "11-1"])
    assert spelling == {"osaka": "Osaka", "Osaka ": "Osaka", " Osaka": "Osaka", "1-11": "1-11", "11-1": "11-1"}


@given(st.lists(st.text(min_size=1, max_size=6), min_size=1, max_size=4))
def test_any_label_resolves_to_itself(labels):
    assert [resolve_dialect(label, labels) for label in labels] == labels


def test_japanese_dialects_need_no_sites_table():
    sites = find_sites(["鳩間", "Tsugaru", "山梨県南部町", "Salla"])
    assert {name: site.region for name, site in sites.items()} == {
        "鳩間": "Southern Ryukyuan",
        "Tsugaru": "Tohoku",
        "山梨県南部町": "Eastern",
    }
    assert sites["鳩間"].latitude < sites["山梨県南部町"].latitude < sites["Tsugaru"].latitude


def test_a_sites_table_as_people_write_it(tmp_path):
    path = tmp_path / "sites.csv"
    path.write_text("地点;緯度;経度;地域\n大阪府;34,5;135°30′E;西\nno;12.5 S;-3;\nold;NA;;西\n", "cp932")
    assert find_sites(["osaka", "NO", "old", "hakata"], path) == {
        "osaka": Site(34.5, 135.5, "西"),
        "NO": Site(-12.5, -3, None),
        "old": Site(None, None, "西"),
    }


@pytest.mark.parametrize(
    ("rows", "cause"), [("a,135,34", "line 2.*swapped"), ("a,1,", "only one"), ("a,1,2\nA,3,4", "line 3.*twice")]
)
def test_a_wrong_site_is_refused(tmp_path, rows, cause):
    (tmp_path / "sites.csv").write_text(f"dialect,lat,lon\n{rows}\n")
    with pytest.raises(UserError, match=cause):
        find_sites(["a"], tmp_path / "sites.csv")
