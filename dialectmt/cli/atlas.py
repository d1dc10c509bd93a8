"""Draw maps and trees of how dialects relate, as one page that needs no network.

dialectmt atlas run=runs/demo output=atlas
dialectmt atlas corpus=words.xlsx sites=sites.tsv output=atlas pdf=true dpi=600
"""

from pathlib import Path

from dialectmt.api.atlas import AtlasKeys, atlas

Config = AtlasKeys


def run(config: Config) -> None:
    result = atlas(**vars(config))
    print(f"{len(result.names)} dialects. {result.distances.method}", *result.agreement.describe(), sep="\n")
    print(f"Open {Path(config.output, 'index.html')}")
