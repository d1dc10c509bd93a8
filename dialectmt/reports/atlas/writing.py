"""Writing an atlas into a folder."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from matplotlib.colors import to_hex
from matplotlib.figure import Figure

from dialectmt.dialectometry.atlas import Atlas
from dialectmt.dialectometry.matrices import write_matrix
from dialectmt.errors import UserError
from dialectmt.files import atomic_folder, read_json, write_json, write_lines, write_table
from dialectmt.files.paths import local
from dialectmt.reports.atlas import maps, plots
from dialectmt.reports.atlas.base_map import BaseMap
from dialectmt.reports.atlas.contents import atlas_summary, atlas_tables
from dialectmt.reports.atlas.dendrogram import STABLE, dendrogram
from dialectmt.reports.atlas.markers import NEAR_TO_FAR, group_style
from dialectmt.reports.figures import save_as, save_figure
from dialectmt.reports.pages import write_page

_OWN_FILE = re.compile(r"(figures|tables)/\w+\.(svg|png|pdf|tsv)")


def write_atlas(atlas: Atlas, output: str | Path, dpi: int, pdf: bool) -> None:
    """Files in `output` that no atlas wrote are left alone."""
    earlier = _earlier_files(local(output))
    tables = atlas_tables(atlas)
    with atomic_folder(output) as folder:
        write_matrix(folder / "distances.tsv", atlas.names, atlas.distances.matrix)
        for linkage, tree in atlas.trees.items():
            write_lines(folder / f"tree_{linkage}.nwk", [tree.newick(atlas.names)])
        for name, rows in tables.items():
            write_table(folder / "tables" / f"{name}.tsv", list(rows[0]), map(_rounded, rows))
        figures = {}
        for name, figure in draw_figures(atlas):
            figures[name] = save_figure(figure, folder / "figures" / name, dpi)
            if pdf:
                save_as(figure, folder / "figures" / f"{name}.pdf")
        files = sorted(file.relative_to(folder).as_posix() for file in folder.rglob("*.*"))
        summary = atlas_summary(atlas) | {"files": files}
        write_json(folder / "summary.json", summary)
        write_page(
            folder / "index.html",
            "atlas.html",
            title="Dialect atlas",
            atlas=atlas,
            summary=summary,
            figures=figures,
            tables=tables,
            data=_script_data(atlas),
            cluster_colours=[group_style(cluster)[0] for cluster in range(atlas.clusters.max() + 1)],
            by_region=plots.coloured_by_region(atlas),
            stable=STABLE,
            beams=maps.BEAMS_PER_SITE,
        )
    for name in earlier.difference(files):
        (local(output) / name).unlink(missing_ok=True)


def draw_figures(atlas: Atlas) -> Iterator[tuple[str, Figure]]:
    """Every figure that the data allow, with its name."""
    for linkage, tree in atlas.trees.items():
        yield f"tree_{linkage}", dendrogram(atlas, tree)
    for kind in atlas.projections:
        yield kind, plots.projection_plot(atlas, kind)
    if len(atlas.places) < 2:
        return
    base = BaseMap(atlas.places, atlas.located_names)
    yield "map_reference", maps.reference_map(atlas, base)
    yield "map_clusters", maps.cluster_map(atlas, base)
    yield "map_beams", maps.beam_map(atlas, base)
    if atlas.projections:
        yield "map_mds", maps.mds_map(atlas, base)
    if periphery := atlas.periphery:
        yield "geography", plots.geography_plot(atlas, periphery.trend)
        yield "centre", plots.centre_plot(atlas, periphery)
        yield "map_far_pairs", maps.far_pairs_map(atlas, base, periphery)
    for cluster in sorted({feature.cluster for feature in atlas.features}):
        own = [feature for feature in atlas.features if feature.cluster == cluster]
        yield f"features_{cluster + 1}", maps.feature_maps(atlas, base, own)


def _script_data(atlas: Atlas) -> dict[str, object]:
    return {
        "names": atlas.names,
        "regions": atlas.regions,
        "clusters": (atlas.clusters + 1).tolist(),
        "located": atlas.places.indices.tolist(),
        "reference": atlas.reference,
        "distances": [[float(f"{value:.5g}") for value in row] for row in atlas.distances.matrix],
        "colours": [to_hex(NEAR_TO_FAR(step)) for step in range(NEAR_TO_FAR.N)],
    }


def _rounded(row: dict[str, Any]) -> dict[str, Any]:
    return {key: float(f"{value:.7g}") if isinstance(value, float) else value for key, value in row.items()}


def _earlier_files(output: Path) -> set[str]:
    """The figures and tables of an atlas that is there already: those not drawn again would contradict the new one."""
    with contextlib.suppress(UserError, KeyError, TypeError):
        return {name for name in read_json(output / "summary.json")["files"] if _OWN_FILE.fullmatch(name)}
    return set()
