import html
import itertools
import json
import random
import re
import shutil
import subprocess

import numpy as np
import pytest
from matplotlib.path import Path

from dialectmt.corpus.sites import Site
from dialectmt.dialectometry.geography import Places
from dialectmt.dialectometry.matrices import read_matrix
from dialectmt.files import write_table
from dialectmt.reports.atlas.map_layout import lay_out
from dialectmt.reports.figures import new_figure
from dialectmt.reports.labels import label_points

MARKUP = "</script><b id=x>$a$ & 'b'"
NORTH, SOUTH = ["Aomori", "Akita", "岩手"], ["Kyoto", "Osaka", "Kagoshima"]
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
# Acts at the places on the screen where a reader would, and leaves what it saw in the page.
READER = """<script>
const marker = (site) => document.querySelector(`#map_reference a[*|href="#site-${site}"] > *`);
const fill = (site) => getComputedStyle(marker(site).querySelector("use") ?? marker(site)).fill;
function act(site, type) {
  marker(site).scrollIntoView({block: "center"});
  const box = marker(site).getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
  document.elementFromPoint(x, y).dispatchEvent(new MouseEvent(type, {bubbles: true, clientX: x, clientY: y}));
}
const [kyoto, aomori, akita] = ["Kyoto", "Aomori", "Akita"].map((name) => atlas.names.indexOf(name));
const seen = {before: [kyoto, aomori, akita].map(fill)};
act(aomori, "mousemove");
seen.tip = byId("tip").checkVisibility() && byId("tip").textContent;
act(aomori, "click");
seen.after = [kyoto, aomori, akita].map(fill);
seen.nearest = [...byId("nearest").rows].map((row) => row.cells[0].textContent);
seen.injected = byId("x") !== null;
document.body.replaceChildren(element("pre", JSON.stringify(seen)));
</script>"""


@pytest.fixture(scope="module")
def atlas(tmp_path_factory, cli):
    """From a word list whose northern sites voice k, with no sites file."""
    folder, rng = tmp_path_factory.mktemp("atlas"), random.Random(0)
    words = ["".join(rng.choice("ktmn") + rng.choice("aiueo") for _ in range(3)) for _ in range(40)]
    rows = [
        {"dialect": site, "item": item, "text": word.replace("k", "g" if site in NORTH else "k") + "s" * (item < rank)}
        for rank, site in enumerate([*NORTH, *SOUTH, MARKUP])
        for item, word in enumerate(words)
    ]
    write_table(folder / "words.tsv", ["dialect", "item", "text"], rows)
    result = cli("atlas", corpus=folder / "words.tsv", output=folder / "out", clusters=2, resamples=20)
    assert result.status == 0, result.err
    return folder / "out"


def summary_of(folder):
    return json.loads((folder / "summary.json").read_text(encoding="utf-8"))


def test_the_atlas_finds_the_planted_border(atlas):
    summary = summary_of(atlas)
    assert {name for name, cluster in summary["clusters"].items() if cluster == summary["clusters"]["Akita"]} == {
        *NORTH
    }
    assert summary["mantel_r"] > 0.6
    assert 0 <= summary["local_incoherence"] < 0.3
    assert (summary["centre"], summary["located"]) == ("Kyoto", 6)
    assert sorted(read_matrix(str(atlas / "distances.tsv")).names) == sorted([*NORTH, *SOUTH, MARKUP])
    assert "\tk → g\t" in (atlas / "tables" / "features.tsv").read_text(encoding="utf-8")


def test_the_page_links_every_file_and_nothing_else(atlas):
    page = (atlas / "index.html").read_text(encoding="utf-8")
    links = set(re.findall(r'(?:href|src)="(?!#|data:)([^"]*)"', page))
    assert links == {file.relative_to(atlas).as_posix() for file in atlas.rglob("*.*")} - {"index.html"}
    assert page.count("<svg") == page.count("<figcaption") == len(list(atlas.glob("figures/*.png"))) == 14
    assert "<b id=x>" not in page


@pytest.mark.skipif(CHROMIUM is None, reason="needs Chromium on the PATH")
def test_hovering_names_a_site_and_clicking_recolours_the_map(atlas, tmp_path):
    page = tmp_path / "index.html"
    page.write_text((atlas / "index.html").read_text(encoding="utf-8") + READER, encoding="utf-8")
    offline = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    flags = ["--headless", "--no-sandbox", "--window-size=1300,1000", f"--user-data-dir={tmp_path}/profile", *offline]
    dom = subprocess.run([CHROMIUM, *flags, "--dump-dom", page.as_uri()], capture_output=True, check=True, timeout=300)
    seen = json.loads(html.unescape(re.search("<pre[^>]*>(.*)</pre>", dom.stdout.decode())[1]))
    white, yellow = "rgb(255, 255, 255)", "rgb(253, 231, 37)"
    assert seen["tip"].startswith("Aomori\n")
    assert seen["before"][0] == white
    assert yellow not in seen["before"]
    assert seen["after"][0] not in (white, yellow)
    assert seen["after"][1:] == [white, yellow]
    assert (seen["nearest"][0], seen["nearest"][-1], seen["injected"]) == ("Akita", MARKUP, False)


@pytest.mark.parametrize("matrix", ["\ta\tb\na\t0\t1\nb\t1\t0", "\ta\tb\tc\na\t0\t0\t0\nb\t0\t0\t0\nc\t0\t0\t0"])
def test_an_atlas_without_coordinates_replaces_the_old_one_but_not_other_files(atlas, cli, tmp_path, matrix):
    output = shutil.copytree(atlas, tmp_path / "out")
    (output / "figures" / "mine.png").write_text("mine")
    (tmp_path / "m.tsv").write_text(matrix)
    assert cli("atlas", distances=tmp_path / "m.tsv", output=output).status == 0
    assert summary_of(output)["mantel_r"] is None
    assert {"mine.png", "tree_ward.svg"} <= {file.name for file in output.glob("figures/*")}
    assert not list(output.glob("figures/map_*"))


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"corpus": "sample"}, "not corpus and distances"),
        ({"linkage": "wart"}, "Did you mean ward"),
        ({"clusters": 8}, "more than the 7 dialects"),
        ({"resamples": 0}, "out of range"),
        ({"centre": "Oslo"}, "Oslo"),
        ({"centre": MARKUP}, "no coordinates"),
        ({"reference": "standard"}, "standard"),
        ({"costs": "pmi"}, "word forms"),
    ],
)
def test_mistakes_are_named_and_nothing_is_written(atlas, cli, tmp_path, keys, message):
    result = cli("atlas", distances=atlas / "distances.tsv", output=tmp_path / "out", **keys)
    assert (result.status, message in result.err, (tmp_path / "out").exists()) == (2, True, False)


@pytest.mark.parametrize(
    ("coordinates", "panels"),
    [
        ([(35, 135.8), (26.2, 127.7), (24.34, 124.16), (24.33, 124.09), (24.33, 124.09)], 3),
        ([(-16.8, 179.9), (-16.9, -179.9), (-18, 178.4)], 1),
    ],
    ids=["Ryukyu", "the date line"],
)
def test_every_marker_lies_clear_of_the_others_inside_its_panel(coordinates, panels):
    names = list(map(str, range(len(coordinates))))
    layout = lay_out(Places.of(names, {name: Site(*at, None) for name, at in zip(names, coordinates, strict=True)}))
    assert len(layout.panels) == panels
    assert all(panel.land(1) and panel.scale > 20 for panel in layout.panels)
    for point, index in zip(layout.points, layout.panel_of, strict=True):
        assert (layout.panels[index].box[:2] < point).all() and (point < layout.panels[index].box[2:]).all()
    assert min(np.linalg.norm(a - b) for a, b in itertools.combinations(layout.points, 2)) >= 2 * layout.radius


@pytest.mark.parametrize("step", [0.8, 4])
def test_a_country_larger_than_the_map_fills_its_corner(step):
    sites = {"west": Site(60.5, 13, None), "north": Site(67.5, 21.5, None), "east": Site(59.8, 31, None)}
    (panel,) = lay_out(Places.of(list(sites), sites)).panels
    inland, at_sea = panel.project(np.array([[32, 59], [19.5, 61.5]]))
    rings = [Path(ring) for ring in panel.land(step)]
    assert [sum(ring.contains_point(point) for ring in rings) for point in (inland, at_sea)] == [1, 0]


def test_crowded_labels_never_overlap():
    points = np.random.default_rng(0).normal(size=(60, 2))
    figure = new_figure(7, 5)
    axes = figure.subplots()
    axes.scatter(*points.T)
    label_points(axes, points, [f"地点 site {number}" for number in range(60)], radius=3)
    figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in axes.texts]
    assert len(boxes) >= 54
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))
    assert not any(box.count_contains(axes.transData.transform(points)) for box in boxes)
