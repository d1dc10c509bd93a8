"""How the doubtful places of a translation are shown in a table."""

from dialectmt.files import Marked
from dialectmt.pipeline.lines.results import ChunkTranslation, Translation


def doubtful_chunks(translation: Translation, below: float) -> list[ChunkTranslation]:
    return [chunk for chunk in translation.chunks if chunk.confidence < below]


def marked(translation: Translation, below: float) -> Marked:
    """The text, with its doubtful chunks marked. One that came out empty marks the character beside its place."""
    text, end, spans = translation.text, 0, []
    for chunk in translation.chunks:
        start = max(text.find(chunk.translation, end), end)
        end = start + len(chunk.translation)
        if chunk.confidence < below:
            spans.append((start, end) if end > start else (max(start - 1, 0), max(start, 1)))
    return Marked.of(text, spans)


def describe(chunk: ChunkTranslation) -> str:
    options = [chunk.translation, *(other.translation for other in chunk.alternatives)]
    return f"{chunk.source} → {' / '.join(option or '∅' for option in options)}"
