"""Translates one line and reports the network's attention (Figure 4 of Abe et al.)."""

from pathlib import Path
from typing import NamedTuple

from dialectmt.corpus.chunking import Chunker
from dialectmt.corpus.names import STANDARD
from dialectmt.errors import UserError
from dialectmt.nmt.attention import ChunkAttention, attention_of
from dialectmt.pipeline.lines.line import Line
from dialectmt.pipeline.routes import AUTO
from dialectmt.pipeline.translator import Translator

MOST_CHARACTERS = 300  # more cannot be read in one figure


class Attention(NamedTuple):
    text: str
    translation: str
    source: str
    chunks: list[ChunkAttention]


def attention(
    run: str | Path, text: str, source: str = AUTO, target: str = STANDARD, device: str = "auto"
) -> Attention:
    """The attention behind the very translation that `translate` gives."""
    if len(text) > MOST_CHARACTERS:
        raise UserError(f"text= has {len(text)} characters, and one figure holds {MOST_CHARACTERS}. Give a part of it.")
    translator = Translator.load(run, device)
    model, target = translator.model, translator.route(source, target)[1]
    [translation] = translator.translate_in_detail([text], source, target, alternatives=0)
    source = translation.source
    if (source == STANDARD) == (target == STANDARD):
        raise UserError(
            f"From {source} to {target} is not one pass through the network, so there is no attention to show. "
            "Name a dialect as source= or as target=, and the standard as the other."
        )
    sentence = Line(text, source, target, model, Chunker(model.text.readings), translator.spelling).sentence
    if not sentence.chunks:
        raise UserError(f"text={text} has no letters that this model translates. Give a word or a sentence.")
    chosen = model.translate([sentence]).best
    return Attention(text, translation.text, source, attention_of(model.engine, sentence._replace(targets=chosen)))
