"""Train, dev and test splits that share no sentence (or no speaker) and have every dialect in each."""

import random
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from dialectmt.corpus.columns import find_column
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.pairs import Pair
from dialectmt.errors import UserError
from dialectmt.text.kana import to_hiragana
from dialectmt.text.normalise import normalise

SHARES = {"train": 8, "test": 1, "dev": 1}


def with_splits(pairs: Sequence[Pair], split_by: str, seed: int, options: ReadOptions) -> list[Pair]:
    """Given splits stay. Where only some rows have one the rest are train; without dev rows, train gives some up."""
    given = {pair.split for pair in pairs} - {""}
    pairs = [pair if pair.split else replace(pair, split="train") for pair in pairs]
    if "dev" in given:
        return pairs
    shares = {split: share for split, share in SHARES.items() if split != "test" or not given}
    groups = defaultdict(list)
    for index, pair in enumerate(pairs):
        if pair.split == "train":
            groups[_speaker(pair, options) if split_by == "speaker" else _sentence(pair)].append(index)
    # Sorting first makes the result independent of the order of the rows.
    members = [groups[key] for key in sorted(groups)]
    random.Random(seed).shuffle(members)
    sizes = [Counter(pairs[index].dialect for index in group) for group in members]
    for group, split in zip(members, _share_out(sizes, shares), strict=True):
        for index in group:
            pairs[index] = replace(pairs[index], split=split)
    return pairs


def _sentence(pair: Pair) -> str:
    return "".join(filter(str.isalnum, to_hiragana(normalise(pair.standard)).casefold()))


def _speaker(pair: Pair, options: ReadOptions) -> str:
    column = find_column(pair.extra, "speaker", options)
    if column is None:
        raise UserError(f"{pair.origin}: split_by=speaker needs a speaker column. Name it with speaker_column=.")
    return f"{pair.dialect}\t{pair.extra[column].strip()}"  # speaker A of one site is not speaker A of the next


def _share_out(groups: Sequence[Counter[str]], shares: Mapping[str, int]) -> list[str]:
    groups_of = defaultdict(list)
    for index, group in enumerate(groups):
        for dialect in group:
            groups_of[dialect].append(index)
    chosen: dict[int, str] = {}
    filled: dict[str, Counter[str]] = {split: Counter() for split in shares}

    def assign(index: int, split: str) -> None:
        chosen[index] = split
        filled[split].update(groups[index])

    # Every dialect gets a group in every split, the rarest dialects first: its largest in train, small ones elsewhere.
    for split in shares:
        for dialect in sorted(groups_of, key=lambda name: (len(groups_of[name]), name)):
            free = [index for index in groups_of[dialect] if index not in chosen]
            if free and not filled[split][dialect]:
                assign((max if split == "train" else min)(free, key=lambda index: groups[index].total()), split)
    for index, group in enumerate(groups):
        if index not in chosen:
            loads = {
                split: sum(filled[split][dialect] + size for dialect, size in group.items()) / share
                for split, share in shares.items()
            }
            assign(index, min(loads, key=loads.__getitem__))
    return [chosen[index] for index in range(len(groups))]
