"""Notices a Japanese corpus whose dialect and standard sides seem to have changed places."""

import logging
from collections.abc import Sequence

from dialectmt.corpus.pairs import Pair
from dialectmt.text.kana import has_kanji
from dialectmt.text.normalise import normalise
from dialectmt.text.scripts import is_mostly_katakana

log = logging.getLogger(__name__)

_PAIRS_READ, _LEAST_VOTES, _MAJORITY = 200, 20, 0.8


def warn_if_swapped(pairs: Sequence[Pair], name: str) -> None:
    sample = [pair for pair in pairs[:: len(pairs) // _PAIRS_READ + 1] if pair.text != pair.standard]
    votes = [(pair, vote) for pair in sample if (vote := _looks_swapped(pair)) is not None]
    swapped = [pair for pair, vote in votes if vote]
    if len(swapped) >= max(_LEAST_VOTES, _MAJORITY * len(votes)):
        log.warning(
            "%s: the two sides look swapped. In %s, the dialect is %r and the standard is %r. If that is wrong, "
            "stop and exchange the headers, or name the columns with text_column= and standard_column=.",
            name, swapped[0].origin, swapped[0].text, swapped[0].standard,
        )  # fmt: skip


def _looks_swapped(pair: Pair) -> bool | None:
    """None if the pair tells nothing. The standard is the side with kanji, or else the one that the tagger knows."""
    if has_kanji(pair.text) != has_kanji(pair.standard):
        return has_kanji(pair.text)
    # The tagger takes a run of katakana for one cheap word.
    if not has_kanji(pair.text) or is_mostly_katakana(pair.text) or is_mostly_katakana(pair.standard):
        return None
    from dialectmt.text.tagging.tagger import strangeness

    text, standard = ("".join(side.split()) for side in (pair.text, pair.standard))
    return strangeness(normalise(standard)) > strangeness(normalise(text))
