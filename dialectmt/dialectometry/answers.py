"""What each dialect says for each item: the common shape of word lists, parallel corpora and a model's lexicon."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

from dialectmt.corpus.names import STANDARD
from dialectmt.dialectometry.distances import check_dialect_count
from dialectmt.ragged import Floats
from dialectmt.text.kana import to_hiragana

Tally = Mapping[tuple[str, str, str], int]  # (dialect, item, form) -> count

MAX_FORM_CHARACTERS = 300
# Free speech has a long tail of chunks and forms that only one or two dialects happen to use.
MAX_CHUNKS = 3000
MAX_FORMS_OF_A_CHUNK = 200
# A chunk heard this many times in a dialect counts half as much as one heard very often.
_HALF_TRUST = 2


@dataclass(frozen=True)
class Item:
    name: str
    forms: list[str]  # commonest first
    counts: Floats  # [dialect, form]

    @property
    def answered(self) -> Floats:
        return np.asarray(self.counts.any(axis=1), dtype=float)

    @property
    def shares(self) -> Floats:
        """Each dialect's distribution over the forms; all zero where it has no answer."""
        totals = self.counts.sum(axis=1, keepdims=True)
        shares: Floats = self.counts / np.where(totals > 0, totals, 1)
        return shares


@dataclass(frozen=True)
class Answers:
    names: list[str]
    items: list[Item]
    from_speech: bool  # items are standard chunks and counts are tokens, rather than concepts and elicited answers

    def trust(self, item: Item) -> Floats:
        """How far each dialect's shares of an item can be believed, from 0 (no answer) to 1."""
        tokens = item.counts.sum(axis=1)
        return tokens / (tokens + _HALF_TRUST) if self.from_speech else item.answered

    def with_standard(self) -> "Answers":
        """With the standard as a last dialect, which says every chunk as it is."""
        items = []
        for item in self.items:
            forms = list(dict.fromkeys([*item.forms, item.name]))
            counts = np.pad(item.counts, ((0, 1), (0, len(forms) - len(item.forms))))
            counts[-1, forms.index(item.name)] = item.counts.sum()
            items.append(Item(item.name, forms, counts))
        return Answers([*self.names, STANDARD], items, self.from_speech)

    def of_dialects(self, names: list[str]) -> "Answers":
        if names == self.names:
            return self
        rows = [self.names.index(name) for name in names]
        items = [Item(item.name, item.forms, item.counts[rows]) for item in self.items if item.counts[rows].any()]
        return Answers(names, items, self.from_speech)


def from_word_list(tally: Tally, source: str) -> Answers:
    return _answers(tally, source, (), from_speech=False)


def from_chunks(
    chunks: Iterable[tuple[tuple[str, str, str], int]], source: str, dialects: Iterable[str] = ()
) -> Answers:
    """From counted (dialect, standard chunk, dialect chunk) triples. `dialects` get a row even without any."""
    bare = cache(bare_chunk)
    tally: Counter[tuple[str, str, str]] = Counter()
    for (dialect, standard, text), count in chunks:
        if 0 < len(bare(standard)) <= MAX_FORM_CHARACTERS and 0 < len(bare(text)) <= MAX_FORM_CHARACTERS:
            tally[dialect, bare(standard), bare(text)] += count
    return _answers(tally, source, dialects, from_speech=True)


def bare_chunk(chunk: str) -> str:
    """Without the punctuation around it, and in one kana script: neither tells dialects apart."""
    marks = "".join(mark for mark in chunk if unicodedata.category(mark)[0] in "PZ" and mark not in "'’")
    return to_hiragana(chunk.strip(marks).replace("_", " "))


def _answers(tally: Tally, source: str, dialects: Iterable[str], from_speech: bool) -> Answers:
    names = sorted({dialect for dialect, _, _ in tally}.union(dialects))
    check_dialect_count(len(names), source)
    row = {name: index for index, name in enumerate(names)}
    cells: defaultdict[str, list[tuple[int, str, int]]] = defaultdict(list)
    for (dialect, item, form), count in tally.items():
        cells[item].append((row[dialect], form, count))
    spread = {item: len({cell[0] for cell in found}) for item, found in cells.items()}
    shared = sorted((item for item in cells if spread[item] > 1), key=lambda item: (-spread[item], item))
    max_items, max_forms = (MAX_CHUNKS, MAX_FORMS_OF_A_CHUNK) if from_speech else (None, None)
    return Answers(names, [_item(item, cells[item], len(names), max_forms) for item in shared[:max_items]], from_speech)


def _item(name: str, cells: list[tuple[int, str, int]], dialects: int, max_forms: int | None) -> Item:
    users = Counter(form for _, form, _ in cells)
    forms = sorted(users, key=lambda form: (-users[form], form))[:max_forms]
    column = {form: index for index, form in enumerate(forms)}
    counts = np.zeros((dialects, len(forms)))
    for dialect, form, count in cells:
        if form in column:
            counts[dialect, column[form]] = count
    return Item(name, forms, counts)
