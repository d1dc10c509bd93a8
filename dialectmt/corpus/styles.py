"""How each dialect, and the standard, is written in a corpus."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from dialectmt.corpus.names import STANDARD, resolve_dialect
from dialectmt.corpus.pairs import Pair
from dialectmt.errors import check_choice
from dialectmt.text.kana import is_japanese
from dialectmt.text.scripts import SPELLINGS, is_mostly_katakana

SAMPLE_LINES = 2000


@dataclass(frozen=True)
class Style:
    japanese: bool
    phonetic: bool = False  # a transcription in kana, as opposed to ordinary spelling
    katakana: bool = False
    spaced: bool = True  # chunks are typed with spaces between them

    @property
    def is_ordinary(self) -> bool:
        """Whether this is Japanese in ordinary spelling."""
        return self.japanese and not self.phonetic


def detect_styles(pairs: Sequence[Pair], spelling: str, stored: Mapping[str, Style]) -> dict[str, Style]:
    """Of each dialect and of the standard. A stored one stays, unless `spelling` says otherwise."""
    lines = defaultdict(list)
    for pair in pairs:
        lines[pair.dialect].append(pair.text)
    dialects = sorted(lines)
    lines[STANDARD] = [pair.standard for pair in pairs]
    chosen = parse_spelling(spelling, dialects, list(lines))
    return dict(stored) | {
        label: detect_style(lines[label], chosen.get(label, "auto"))
        for label in [*dialects, STANDARD]
        if label not in stored or chosen.get(label, "auto") != "auto"
    }


def detect_style(lines: Sequence[str], spelling: str = "auto") -> Style:
    lines = lines[:: len(lines) // SAMPLE_LINES + 1]
    if 2 * sum(map(is_japanese, lines)) < len(lines):
        return Style(japanese=False)
    from dialectmt.text.segmentation import is_phonetic  # loads the tagger

    text = "".join(lines)
    phonetic = is_phonetic(lines) if spelling == "auto" else spelling == "phonetic"
    # Bunsetsu average five characters, so a writer who spaces them leaves far more spaces than one who seldom does.
    spaced = 20 * text.count(" ") > len(text) - 5 * len(lines) and " " in text
    return Style(True, phonetic, phonetic and is_mostly_katakana(text), spaced)


def parse_spelling(value: str, dialects: Sequence[str], labels: Sequence[str]) -> Mapping[str, str]:
    """`phonetic` speaks of every dialect; `hatoma:phonetic,standard:ordinary` of those that it names."""
    chosen: dict[str, str] = {}
    for item in value.split(","):
        name, _, spelling = item.strip().rpartition(":")
        check_choice("spelling", spelling, SPELLINGS)
        chosen |= dict.fromkeys([resolve_dialect(name, labels)] if name else dialects, spelling)
    return chosen
