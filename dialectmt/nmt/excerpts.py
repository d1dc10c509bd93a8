"""Cuts sentences down to the chunks that the network is needed for, with a little of what surrounds them."""

import os
from collections.abc import Sequence

import numpy as np

from dialectmt.nmt.candidates import Candidates
from dialectmt.nmt.lexicon import Lexicon
from dialectmt.nmt.sentences import Sentence
from dialectmt.ragged import Ints

BEFORE, AFTER = int(os.environ.get("BEFORE", 0)), int(os.environ.get("AFTER", 3))  # characters of context
PRACTICE_PER_DOUBT, LEAST_PRACTICE = float(os.environ.get("PPD", 3)), float(os.environ.get("LEAST", 0.05))


def excerpts(candidates: Candidates, wanted: Ints, with_targets: bool = False) -> list[Sentence]:
    """A sentence for each run of wanted chunks, in order. Only those have a target, which may be a blank one."""
    chunks, owners = np.flatnonzero(wanted), candidates.sentence_of[wanted]
    # One chunk between two wanted ones would be the context of both.
    opens = (np.diff(chunks, prepend=-9) > 1 + bool(BEFORE + AFTER)) | (np.diff(owners, prepend=-1) > 0)
    places = chunks - candidates.starts[owners]
    runs = owners[opens].tolist(), places[opens].tolist(), places[np.roll(opens, -1)].tolist()
    flags, starts, cut = wanted.tolist(), candidates.starts.tolist(), []
    for number, first, last in zip(*runs, strict=True):
        sentence, start = candidates.sentences[number], starts[number]
        span = slice(max(first - bool(BEFORE), 0), min(last + 1 + bool(AFTER), len(sentence.chunks)))
        words, asked = list(sentence.chunks[span]), flags[start + span.start : start + span.stop]
        if not asked[0]:
            words[0] = words[0][-BEFORE:]
        if not asked[-1]:
            words[-1] = words[-1][:AFTER]
        targets = sentence.targets[span] if with_targets else [""] * len(words)
        targets = [target if is_asked else None for target, is_asked in zip(targets, asked, strict=True)]
        labels = sentence.source_label, sentence.target_label
        cut.append(Sentence(*labels, words, sentence.separators[span], targets, fold=sentence.fold))
    return cut


def worth_practising(sentences: Sequence[Sentence], lexicon: Lexicon, seed: int) -> list[Sentence]:
    """Excerpts with all the rare and ambiguous chunks, and few of those that the shortcut will settle."""
    from dialectmt.nmt.lexicon import fold_of

    sentences = [one._replace(fold=fold_of(one)) for one in sentences]
    candidates = Candidates(sentences, lexicon, held_out=True)
    doubt = 1 - candidates.priors()[:, :-1].max(1)
    chosen = np.random.default_rng(seed).random(len(doubt)) < LEAST_PRACTICE + PRACTICE_PER_DOUBT * doubt
    has_target = np.array([target is not None for sentence in sentences for target in sentence.targets])
    return excerpts(candidates, chosen & has_target, with_targets=True)
