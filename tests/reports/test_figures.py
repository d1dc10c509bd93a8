import warnings
from xml.etree import ElementTree

import matplotlib
from PIL import Image

from dialectmt.reports.figures import inline_svg, new_figure, save_figure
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
    assert (tmp_path / "a.b.svg").read_text(encoding="utf-8").endswith(inline)


def test_equal_figures_give_equal_svg_in_which_labels_stay_text():
    label = "--><b>bold</b>"
    svg = inline_svg(labelled(label))
    assert svg == inline_svg(labelled(label))
    assert "<b>" not in svg
    assert ElementTree.fromstring(svg).tag.endswith("svg")


def test_global_settings_are_left_alone():
    inline_svg(labelled("a"))
    assert matplotlib.rcParams["font.family"] == matplotlib.rcParamsDefault["font.family"]
    assert matplotlib.rcParams["text.parse_math"]


def test_pages_escape_values():
    assert "<h1>&lt;i&gt;</h1>" in render_page("base.html", title="<i>")
