"""Sort unlabelled sentences into dialects.

  dialectmt cluster input=posts.txt k=4 output=clusters
  dialectmt cluster input=talk.csv group=speaker output=clusters

input        A text file or a table; - is stdin. A `dialect` column is used only to score the result.
output       The folder for clusters.tsv (every row, with `cluster` and `too_short`), index.html and summary.json.
k            The number of clusters, or auto.
group        A column, such as a speaker or a document, whose rows are pooled and share a cluster.
min_letters  Shorter texts are marked too_short: by default 20, or 100 with method=paper.
method       default, or paper (Sato and Heffernan 2020), which has these keys:
  features         sgt, bigram or unigram; root=true takes the kappa-th root of SGT features
  kappa            one value or several, as in kappa=10,15,20; so too components, for PCA
  clusterer        ward, complete, kmeans, divisive or ssr (divisive with the sequence sharing rate)
  keep_diacritics  keep č, ä and the like apart from c and a
"""

from dataclasses import dataclass, field

from dialectmt.clustering.options import ClusterOptions
from dialectmt.corpus.options import ReadOptions


@dataclass
class Config(ReadOptions, ClusterOptions):
    input: str = "-"
    output: str = field(kw_only=True)
    group: str | None = None


def run(config: Config) -> None:
    config.check()

    from dialectmt.reports.cluster_files import cluster_file

    summary = cluster_file(config.input, config.output, config, config, config.group)
    print(*summary.describe(), f"Open {config.output.rstrip('/')}/index.html", sep="\n")
