"""Lookup and SMT on whole sentences, which are cut and put together as they are for a network."""

from collections.abc import Sequence
from itertools import groupby, islice

from dialectmt.baselines.lookup import Lookup
from dialectmt.baselines.smt.system import PhraseBased
from dialectmt.corpus.alignment.pairs import EMPTY
from dialectmt.corpus.chunking import Chunker
from dialectmt.corpus.names import STANDARD
from dialectmt.corpus.pairs import Pair
from dialectmt.corpus.prepare import Prepared
from dialectmt.nmt.sentences import Sentence
from dialectmt.pipeline.learning.examples import Examples, learn_alphabets
from dialectmt.pipeline.learning.lessons import thinned
from dialectmt.pipeline.learning.text_models import learn_boundaries
from dialectmt.pipeline.lines.layout import Layout
from dialectmt.text.boundaries import BoundaryModel
from dialectmt.text.normalise import normalise

TUNING_CHUNKS = 5000


def translate_by_counting(method: str, prepared: Prepared, pairs: Sequence[Pair]) -> list[str]:
    """Learns `lookup` or `smt` from the corpus, and translates the pairs into the standard."""
    settings, training = prepared.settings, prepared.split("train")
    examples = Examples(settings.styles, learn_alphabets(training, settings.styles), "chunk")
    train, dev = (examples.of(prepared.split(name), "to_standard") for name in ("train", "dev"))
    system = Lookup(train) if method == "lookup" else PhraseBased(train, thinned(dev, TUNING_CHUNKS))

    chunker = Chunker(settings.readings)
    splitters = {label: BoundaryModel.from_json(stored).split for label, stored in learn_boundaries(prepared).items()}

    def lay_out(pair: Pair) -> Layout:
        text = normalise(pair.text, settings.keep_accents)
        chunked = chunker(text, settings.styles[pair.dialect], splitters.get(pair.dialect))
        return Layout(chunked.for_network(), examples.alphabets[pair.dialect], "chunk")

    lines = []
    for dialect, own in groupby(pairs, lambda pair: pair.dialect):
        # Neither system looks beyond a chunk, and SMT is quickest on many at once.
        layouts = [lay_out(pair) for pair in own]
        chunks = [word for layout in layouts for word in layout.words]
        words = iter(system.translate(Sentence(dialect, STANDARD, chunks, " " * len(chunks))))
        filled = (" ".join(layout.fill(list(islice(words, len(layout.words))))) for layout in layouts)
        lines += [" ".join(line.replace(EMPTY, " ").split()) for line in filled]
    return lines
