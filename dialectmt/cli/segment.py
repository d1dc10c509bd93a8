"""Cut text into bunsetsu and read its kanji: one line out for each line in.

echo 明日は学校に行かへん。 | dialectmt segment
dialectmt segment input=talk.xlsx output=talk.tsv script=original
"""

from dialectmt.api.segment import SegmentKeys, segment

Config = SegmentKeys


def run(config: Config) -> None:
    segment(**vars(config))
