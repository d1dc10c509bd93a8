from dataclasses import replace

import pytest

from dialectmt.corpus import swapped
from dialectmt.corpus.columns import find_column
from dialectmt.corpus.reading import read_corpus
from dialectmt.corpus.sites import find_sites
from dialectmt.errors import UserError
from dialectmt.text.kana import to_katakana
from dialectmt.text.reader import Reader
from dialectmt.text.segmentation import segment


@pytest.mark.parametrize("is_transcribed", [False, True])
def test_swapped_sides_are_noticed_and_right_ones_are_not(monkeypatch, is_transcribed):
    warnings = []
    monkeypatch.setattr(swapped.log, "warning", lambda *arguments: warnings.append(arguments))
    pairs, reader = read_corpus("sample").pairs[::20], Reader()
    if is_transcribed:
        pairs = [replace(pair, text=to_katakana(segment(pair.text, reader))) for pair in pairs]
    swapped.warn_if_swapped(pairs, "right")
    swapped.warn_if_swapped([replace(pair, text=pair.standard, standard=pair.text) for pair in pairs], "wrong")
    assert [arguments[1] for arguments in warnings] == ["wrong"]


def test_a_remark_in_a_header_does_not_hide_it():
    columns = ["村", "方言（カタカナ）", "共通語訳 [漢字]"]
    assert [find_column(columns, role) for role in ("dialect", "text", "standard")] == columns
    assert find_column(["方言(大阪)", "方言(博多)"], "text") is None


def test_a_table_without_a_header_is_told_so(cli, tmp_path):
    (tmp_path / "a.csv").write_text("osaka,ikahen,ikanai\nosaka,sehen,shinai\n")
    assert "add a header row" in cli("prepare", corpus=tmp_path / "a.csv", output=tmp_path / "out").err


def test_a_misspelt_site_is_named_and_a_wrong_sites_table_is_refused(cli, tmp_path):
    (sites := tmp_path / "sites.csv").write_text("site,lat,lon\nSala,66,28\nKitee,62,30\n")
    (tmp_path / "d.csv").write_text(",Salla,Kitee\nSalla,0,1\nKitee,1,0\n")
    result = cli("atlas", distances=tmp_path / "d.csv", sites=sites, output=tmp_path / "out", pdf=True)
    assert "no row for Salla. Did you mean Sala?" in result.err
    assert b"/FontFile2" in (tmp_path / "out/figures/tree_ward.pdf").read_bytes()
    with pytest.raises(UserError, match="names none"):
        find_sites(["osaka"], sites)
