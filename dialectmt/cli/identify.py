"""Name the dialect of each line, `standard` included, with a calibrated probability.

echo ほんまに知らんかったわ。 | dialectmt identify run=runs/demo
dialectmt identify run=runs/demo input=posts.txt output=posts.tsv
"""

from dialectmt.api.identify import IdentifyKeys, identify

Config = IdentifyKeys


def run(config: Config) -> None:
    identify(**vars(config))
