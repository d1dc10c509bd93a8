"""Translate one line and draw the network's attention: a heat map for each chunk, label tokens included.

dialectmt attention run=runs/demo text=ほんまに知らんかったわ。 source=osaka output=attention.png
"""

from dialectmt.api.attention import AttentionKeys, attention
from dialectmt.files import write_lines

Config = AttentionKeys


def run(config: Config) -> None:
    write_lines("-", [attention(**vars(config)).translation])
