"""Weighs every way to spell a run of kana, by the forward-backward algorithm with a beam."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from operator import itemgetter

from dialectmt.text.dictionary import UNKNOWN
from dialectmt.text.spelling.stems import Spelling

_BEAM_WIDTH = 5
_BEAM_RATIO = 0.01
_NEGLIGIBLE = 1e-3
_TINY = 1e-100


@dataclass(slots=True)
class Candidate:
    """A word of one class, with all that the search asks about it."""

    word: int  # its number in the corpus, or -1
    word_class: int
    probability: float
    class_share: float  # how much of the word's use falls to this class
    followers: Mapping[int, float]  # P(next word | this word), as far as the corpus shows it
    backoff: float  # the probability that is left for other followers
    affinity: Sequence[float]  # by the next word's class
    stem: str = ""  # the spelling without its hiragana ending
    stem_length: int = 0  # how many kana the stem replaces


_Node = tuple[float, int, Candidate]  # the probability of all paths up to and including a word, its start, the word


def weigh_spellings(
    chunks: Sequence[str],
    candidates: Callable[[str], Sequence[Candidate] | None],
    before: Candidate,
    after: Candidate | None,
) -> tuple[dict[Spelling, float], list[float]]:
    """The probability of each stem at each place in the joined chunks, and that of each kana being in no word.

    No word crosses from one chunk to the next.
    `candidates` gives the words of a reading, at least one for any single kana, or None if no word starts so.
    """
    beams = _forward(chunks, candidates, before)
    posteriors = [[0.0] * len(beam) for beam in beams]
    posteriors[-1] = _shares(beams[-1], after)
    spellings: dict[Spelling, float] = defaultdict(float)
    garbled = [0.0] * (len(beams) - 1)
    for end in range(len(beams) - 1, 0, -1):
        for (_, start, candidate), posterior in zip(beams[end], posteriors[end], strict=True):
            if posterior > _NEGLIGIBLE:
                if candidate.stem:
                    spellings[start, start + candidate.stem_length, candidate.stem] += posterior
                elif candidate.word_class == UNKNOWN:
                    garbled[start] = posterior
                earlier = posteriors[start]
                if len(earlier) == 1:
                    earlier[0] += posterior
                else:
                    for index, share in enumerate(_shares(beams[start], candidate)):
                        earlier[index] += posterior * share
    return spellings, garbled


def _forward(
    chunks: Sequence[str], candidates: Callable[[str], Sequence[Candidate] | None], before: Candidate
) -> list[list[_Node]]:
    """The likeliest words that end at each position."""
    text = "".join(chunks)
    beams: list[list[_Node]] = [[] for _ in range(len(text) + 1)]
    beams[0].append((1.0, 0, before))
    chunk_end = furthest = 0
    for chunk in chunks:
        chunk_end += len(chunk)
        for start in range(chunk_end - len(chunk), chunk_end):
            beam = beams[start] = _prune(beams[start])
            if beam[0][0] < _TINY:  # only ratios matter, so the open paths are scaled up before they underflow
                for nodes in beams[start : furthest + 1]:
                    nodes[:] = [(node[0] / _TINY, node[1], node[2]) for node in nodes]
            by_class, by_word = [], []
            for forward, _, previous in beam:
                by_class.append((forward * previous.backoff, previous.affinity))
                if previous.followers:
                    by_word.append((forward, previous.followers))
            for end in range(start + 1, chunk_end + 1):
                found = candidates(text[start:end])
                if found is None:
                    break
                # A word that is far behind the first at its end would be pruned, unless it ends the text.
                nodes, ratio = beams[end], _BEAM_RATIO * (end < len(text))
                least = nodes[0][0] * ratio if nodes else 0.0
                for candidate in found:
                    # This is the sum of `_shares` before it is normalised, unrolled: most of the time is spent here.
                    word, word_class, total = candidate.word, candidate.word_class, 0.0
                    for forward, affinity in by_class:
                        total += forward * affinity[word_class]
                    total *= candidate.probability
                    if word >= 0:
                        for forward, followers in by_word:
                            if word in followers:
                                total += forward * followers[word] * candidate.class_share
                    if total >= least:
                        nodes.append((total, start, candidate))
            furthest = max(furthest, end)
    return beams


def _prune(nodes: list[_Node]) -> list[_Node]:
    nodes.sort(key=itemgetter(0), reverse=True)
    least = nodes[0][0] * _BEAM_RATIO
    del nodes[_BEAM_WIDTH:]
    while nodes[-1][0] < least:
        nodes.pop()
    return nodes


def _shares(beam: list[_Node], following: Candidate | None) -> list[float]:
    """How likely each word of a beam is, given the word that follows."""
    if following is None:
        weights = [forward for forward, _, _ in beam]
    else:
        word, word_class, probability = following.word, following.word_class, following.probability
        class_share = following.class_share
        weights = [
            forward
            * (last.backoff * last.affinity[word_class] * probability + last.followers.get(word, 0) * class_share)
            for forward, _, last in beam
        ]
    total = sum(weights)
    return [weight / total for weight in weights]
