"""Lookup and SMT on whole sentences, which are cut and put together as they are for a network."""

from collections.abc import Sequence

from dialectmt.baselines.lookup import Lookup
from dialectmt.baselines.smt.system import PhraseBased
from dialectmt.corpus.alignment.pairs import EMPTY
from dialectmt.corpus.chunking import Chunker
from dialectmt.corpus.names import STANDARD
from dialectmt.corpus.pairs import Pair
from dialectmt.corpus.prepare import Prepared
from dialectmt.nmt.sentences import Sentence
from dialectmt.pipeline.examples import Examples, learn_alphabets
from dialectmt.pipeline.layout import Layout
from dialectmt.pipeline.lessons import thinned
from dialectmt.pipeline.text_models import learn_boundaries
from dialectmt.text.boundaries import BoundaryModel
from dialectmt.text.normalise import normalise

TUNING_CHUNKS = 5000


def translate_by_counting(method: str, prepared: Prepared, pairs: Sequence[Pair]) -> list[str]:
    """Learns `lookup` or `smt` from the corpus, and translates the pairs into the standard."""
    settings, training = prepared.settings, prepared.split("train")
    examples = Examples(settings.styles, learn_alphabets(training, settings.styles), "chunk")
    train, dev = (examples.of(prepared.split(name), "to_standard") for name in ("train", "dev"))
    system = Lookup(train) if method == "lookup" else PhraseBased(train, thinned(dev, TUNING_CHUNKS))

    chunker, lines = Chunker(settings.readings), []
    splitters = {label: BoundaryModel.from_json(stored).split for label, stored in learn_boundaries(prepared).items()}
    for pair in pairs:
        text = normalise(pair.text, settings.keep_accents)
        chunked = chunker(text, settings.styles[pair.dialect], splitters.get(pair.dialect))
        layout = Layout(chunked.for_network(), examples.alphabets[pair.dialect], "chunk")
        words = system.translate(Sentence(pair.dialect, STANDARD, layout.words, layout.separators))
        lines.append(" ".join(" ".join(layout.fill(words)).replace(EMPTY, " ").split()))
    return lines
