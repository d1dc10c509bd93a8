"""Sort unlabelled sentences into dialects.

dialectmt cluster input=posts.txt k=4 output=clusters
dialectmt cluster input=talk.csv group=speaker output=clusters
"""

from pathlib import Path

from dialectmt.api.cluster import ClusterKeys, cluster

Config = ClusterKeys


def run(config: Config) -> None:
    print(*cluster(**vars(config)).summary.describe(), f"Open {Path(config.output, 'index.html')}", sep="\n")
