"""A translation with the details that say which places to check."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from rapidfuzz.distance import Levenshtein


@dataclass
class Alternative:
    translation: str
    confidence: float


@dataclass
class ChunkTranslation:
    start: int  # `source` is line[start:end]
    end: int
    source: str
    translation: str
    confidence: float  # from 0 to 1
    alternatives: list[Alternative] = field(default_factory=list)  # the next best, best first


@dataclass
class Translation:
    text: str
    source: str  # the dialect that the line was taken to be in
    chunks: list[ChunkTranslation] = field(default_factory=list)

    @property
    def confidence(self) -> float:
        """That of the most doubtful chunk."""
        return min((chunk.confidence for chunk in self.chunks), default=1.0)


def find_spans(line: str, pieces: Sequence[str]) -> list[tuple[int, int]]:
    """Where each piece of the normalised line lies in the line as it was typed."""
    places = [index for index, character in enumerate(line) if not character.isspace()]
    pieces = ["".join(piece.split()) for piece in pieces]
    typed, joined = "".join(line.split()), "".join(pieces)
    cuts = list(accumulate(map(len, pieces), initial=0))
    if typed != joined:
        blocks = [block for block in Levenshtein.opcodes(joined, typed) if block.tag != "insert"]
        starts = [block.src_start for block in blocks]
        inner = ((cut, blocks[bisect_right(starts, cut) - 1]) for cut in cuts[1:-1])
        cuts = [0, *(min(block.dest_start + cut - block.src_start, block.dest_end) for cut, block in inner), len(typed)]
    places.append(len(line))
    return [(places[start], places[end - 1] + 1 if end > start else places[start]) for start, end in pairwise(cuts)]


def chain(line: str, first: Translation, second: Translation) -> Translation:
    """A translation of a translation, with the second one's chunks traced back to the original line."""
    filled = [chunk for chunk in first.chunks if chunk.translation]
    spans = find_spans(first.text, [chunk.translation for chunk in filled])
    starts, ends = [start for start, _ in spans], [end for _, end in spans]
    for chunk in second.chunks:
        origins = filled[bisect_right(ends, chunk.start) : bisect_left(starts, chunk.end)] or first.chunks
        chunk.start, chunk.end = origins[0].start, origins[-1].end
        chunk.source = line[chunk.start : chunk.end]
        earlier = min(origin.confidence for origin in origins)
        chunk.confidence = round(chunk.confidence * earlier, 3)
        for other in chunk.alternatives:
            other.confidence = round(other.confidence * earlier, 3)
    return Translation(second.text, first.source, second.chunks)
