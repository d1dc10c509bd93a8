"""Draw maps and trees of how dialects relate, as one page that needs no network.

  dialectmt atlas run=runs/demo output=atlas
  dialectmt atlas corpus=words.xlsx sites=sites.tsv output=atlas

Give one of:
  run         a trained run; vectors=derived (how each dialect renders the standard) or labels (the paper's)
  corpus      a parallel corpus or a word list; costs=plain or pmi (learned segment costs);
              layout=auto, parallel, long (dialect, item, text), site_rows (Gabmap) or item_rows
  distances   a square matrix, names in the header and the first column

  output      the folder for index.html, distances.tsv, summary.json, figures/ and tables/
  sites       a table of dialect, latitude, longitude and region; Japanese places are built in
  clusters    how many to map and explain, from the tree that linkage=ward or average names
  centre      for centre against periphery: by default Kyoto, or else the most central site
  reference   the site that the map of distances starts from
  resamples   how many trees judge the stability of clusters
"""

from dataclasses import dataclass, field

from dialectmt.corpus.options import ReadOptions
from dialectmt.dialectometry.options import AtlasOptions


@dataclass
class Config(ReadOptions, AtlasOptions):
    output: str = field(kw_only=True)
    # How a parallel corpus is read, as in `prepare`.
    spelling: str = "auto"
    keep_accents: bool = False
    readings: str | None = None


def run(config: Config) -> None:
    from dialectmt.reports.atlas.writing import make_atlas

    atlas = make_atlas(config.output, config, config)
    print(f"{len(atlas.names)} dialects. {atlas.distances.method}", *atlas.agreement.describe(), sep="\n")
    print(f"Open {config.output.rstrip('/')}/index.html")
