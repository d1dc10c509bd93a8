import warnings
from xml.etree import ElementTree

import matplotlib
from PIL import Image

from dialectmt.reports.figures import new_figure, save_figure
from dialectmt.reports.pages import render_page


def labelled(label):
    figure = new_figure(3, 2)
    axes = figure.subplots()
    axes.bar([label, "b"], [1, 2], label=label)
    axes.set_title(label)
    axes.legend()
    return figure


def test_japanese_ipa_and_dollars_are_drawn_literally(tmp_path):
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # a missing glyph warns
        inline = save_figure(labelled("鳩間 ʃɴ $\\frac$"), tmp_path / "a.b")
    assert Image.open(tmp_path / "a.b.png").size == (450, 300)
    assert (tmp_path / "a.b.svg").read_text(encoding="utf-8").rstrip().endswith(inline.rstrip())


def test_equal_figures_give_equal_svg_in_which_labels_stay_text(tmp_path):
    label = "--><b>bold</b>"
    svg = save_figure(labelled(label), tmp_path / "f")
    assert svg == save_figure(labelled(label), tmp_path / "f")
    assert "<b>" not in svg
    assert ElementTree.fromstring(svg).tag.endswith("svg")


def test_global_settings_are_left_alone(tmp_path):
    save_figure(labelled("a"), tmp_path / "f")
    assert matplotlib.rcParams["font.family"] == matplotlib.rcParamsDefault["font.family"]
    assert matplotlib.rcParams["text.parse_math"]


def test_pages_escape_values():
    assert "<h1>&lt;i&gt;</h1>" in render_page("base.html", title="<i>")
