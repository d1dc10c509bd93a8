"""Cuts sentences down to the chunks that the network is needed for."""

from collections.abc import Sequence

import numpy as np

from dialectmt.nmt.lookup.candidates import SENTENCES_AT_ONCE, Candidates
from dialectmt.nmt.lookup.lexicon import Lexicon, fold_of
from dialectmt.nmt.sentences import Sentence
from dialectmt.ragged import Mask

# Characters shown of the next chunk, whose first sound colours a word's last. Wider context is the job of the
# shortcut and of rescoring, which do it as well for less.
AHEAD = 1
LEAST_PRACTICE, PRACTICE_PER_DOUBT = 0.05, 3.0  # make up the chance that a chunk is practised


def excerpts(candidates: Candidates, wanted: Mask, with_targets: bool = False) -> list[Sentence]:
    """A sentence for each run of wanted chunks, in order. Only those have a target, which may be a blank one."""
    chunks, owners = np.flatnonzero(wanted), candidates.sentence_of[wanted]
    opens = (np.diff(chunks, prepend=-3) > 2) | (np.diff(owners, prepend=-1) > 0)  # a gap of one chunk is read too
    places = chunks - candidates.starts[owners]
    runs = owners[opens].tolist(), places[opens].tolist(), places[np.roll(opens, -1)].tolist()
    flags, starts, cut = wanted.tolist(), candidates.starts.tolist(), []
    for number, first, last in zip(*runs, strict=True):
        source, target, words, separators, targets, *_, fold = candidates.sentences[number]
        start, shown = starts[number], list(words[first : last + 2])
        if last + 1 < len(words):
            shown[-1] = shown[-1][:AHEAD]
        own = [
            (targets[at] if with_targets else "") if flags[start + at] else None
            for at in range(first, first + len(shown))
        ]
        cut.append(Sentence(source, target, shown, separators[first : last + 2], own, fold=fold))
    return cut


def worth_practising(sentences: Sequence[Sentence], lexicon: Lexicon, seed: int) -> list[Sentence]:
    """Excerpts with all the rare and ambiguous chunks, and few of those that the shortcut will settle."""
    sentences = [sentence._replace(fold=fold_of(sentence)) for sentence in sentences]
    random, chosen = np.random.default_rng(seed), []
    for start in range(0, len(sentences), SENTENCES_AT_ONCE):
        candidates = Candidates(sentences[start : start + SENTENCES_AT_ONCE], lexicon, held_out=True)
        chances = LEAST_PRACTICE + PRACTICE_PER_DOUBT * (1 - candidates.priors()[:, :-1].max(1))
        chances[~candidates.into_standard] = 1
        has_target = np.array([target is not None for one in candidates.sentences for target in one.targets])
        chosen += excerpts(candidates, has_target & (random.random(len(chances)) < chances), with_targets=True)
    return chosen or sentences
