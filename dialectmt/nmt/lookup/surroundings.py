"""What the shortcut knows about a translation and the words around it. Stored weights depend on all of this."""

from collections.abc import Sequence

import numpy as np

from dialectmt.nmt.lookup.candidates import LISTED, Candidates
from dialectmt.nmt.lookup.fingerprints import MIXER, Hashes, mixed
from dialectmt.ragged import Floats, Ints

RIVAL = 0.1  # how likely a neighbour's second translation must be to count
_SALTS = np.arange(1, 65, dtype=np.uint64) * MIXER  # set the features apart


def features_of(candidates: Candidates, priors: Floats, chunks: Ints, ranks: Ints) -> Hashes:
    """[features, options]. Each pairs something about the option with something about the chunk's surroundings."""
    source, targets, dialect = candidates.prints, candidates.lexicon.target_prints, candidates.dialects
    # A neighbour is known by its likeliest translations, or else by its ending.
    rows, others = np.arange(len(priors)), priors[:, :-1].copy()
    likeliest = candidates.entries[rows, first := others.argmax(1)]
    others[rows, first] = 0
    rival = targets.whole[candidates.entries[rows, second := others.argmax(1)]] * (others[rows, second] > RIVAL)
    guess = np.where(likeliest >= 0, targets.whole[likeliest], source.ending)
    guess_ending = np.where(likeliest >= 0, targets.ending[likeliest], source.ending)
    places = rows - candidates.starts[candidates.sentence_of]
    remaining = candidates.sizes[candidates.sentence_of] - places

    def at(offset: int, values: Hashes) -> Hashes:
        return values.take(rows + offset, mode="clip") * ((places >= -offset) & (remaining > offset))

    before, after, next_letter = at(-1, guess), at(1, guess), at(1, source.first)
    of_word = [
        *(before, after, at(-2, guess), at(2, guess), at(-1, guess_ending), at(1, guess_ending)),
        *(mixed(before, after), mixed(at(-2, guess), before), mixed(after, at(2, guess))),
        *(at(-1, source.whole), at(1, source.whole), at(-1, rival), at(1, rival), next_letter, dialect),
    ]
    of_entry = [np.zeros_like(dialect), dialect, before, after]
    of_ending = [before, after, mixed(source.last, next_letter), mixed(source.ending, dialect)]

    listed = ranks < LISTED
    entries, is_other = candidates.entries[chunks, ranks * listed], ~listed
    word = np.where(listed, targets.whole[entries], ~source.whole[chunks])
    count, own = (
        _magnitude(counts[chunks, ranks * listed] * listed) for counts in (candidates.anywhere, candidates.own)
    )
    total, kinds = _magnitude(candidates.total), np.bincount(chunks, minlength=len(priors))
    groups: list[tuple[Hashes, Sequence[Ints]]] = [
        (word, of_word),
        (mixed(word, source.whole[chunks]), of_entry),
        (mixed(targets.ending[entries] * listed, is_other), of_ending),
        (mixed(count, kinds[chunks] * is_other), [total]),
        (mixed(own, is_other), [_magnitude(candidates.own_total)]),
        (mixed(word == source.whole[chunks], is_other), [mixed(source.lengths.clip(max=10), total.clip(max=4))]),
    ]
    surroundings = np.stack([one.astype(np.uint64, copy=False) for _, paired in groups for one in paired])
    surroundings += _SALTS[: len(surroundings), None]
    surroundings *= MIXER
    surroundings ^= surroundings >> np.uint64(29)
    features, row = surroundings.take(chunks, axis=1), 0
    for option, paired in groups:
        features[row : row + len(paired)] += mixed(option, candidates.into_standard[chunks])
        row += len(paired)
    return features


def _magnitude(counts: Floats) -> Ints:
    return np.frexp(counts)[1]
