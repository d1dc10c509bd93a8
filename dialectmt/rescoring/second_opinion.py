"""Phrase-based translations of the chunks that the network doubts.

Where most words are new, piecing a chunk together from parts of known ones is nearly as good as the network, and it
goes wrong in other places. It costs time, so it is asked only in doubt.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import groupby
from operator import itemgetter

import numpy as np

from dialectmt.baselines.smt.decoder import Decoder, estimate, learn_language
from dialectmt.baselines.smt.language_model import LanguageModel
from dialectmt.baselines.smt.phrases import USUAL, PhraseTable, count_pairs, extract
from dialectmt.corpus.names import STANDARD
from dialectmt.nmt.lookup.lexicon import Row
from dialectmt.nmt.sentences import Hypothesis
from dialectmt.ragged import Arrays, inside, under
from dialectmt.text.kana import to_hiragana

SPARSE = 0.3  # the share of chunk pairs seen only once, from which a corpus gains enough to be worth the time
DISTANT = 0.3  # a dialect is far from the rest if it shares less than this of its chunk pairs with them
SHARED = ""
DOUBT = math.log(0.7)
PROPOSALS, HANDICAP = 3, 2.0  # how many join the network's hypotheses, and how many nats behind its last
UNLISTED = -6.0  # the score, relative to the best, of a translation that the phrases do not give

Scores = dict[str, float]  # translations, best first, with their scores relative to the best
Opinion = tuple[float, bool, bool]  # a translation's score here, whether it has one, and whether the network lacks it
NO_OPINION = 0.0, False, False


def is_sparse(rows: Sequence[Row]) -> bool:
    pairs = count_pairs(row for row in rows if row[0] != STANDARD)
    return sum(count == 1 for count in pairs.values()) > SPARSE * pairs.total()


def learn_phrases(rows: Sequence[Row]) -> Arrays:
    """The character model as `language/FIELD`, and each phrase table as `table/NAME/FIELD`."""
    model = learn_language(row for row in rows if row[1] == STANDARD)
    arrays = under("language", model.arrays)
    for name, own in _tables([row for row in rows if row[0] != STANDARD]).items():
        table, features = extract(count_pairs(own))
        scores = {
            "gains": (features @ USUAL).astype(np.float16),
            "estimates": estimate(table, model).astype(np.float16),
        }
        arrays |= under(f"table/{name}", table._asdict() | scores)
    return arrays


def _tables(rows: Sequence[Row]) -> dict[str, list[Row]]:
    """Phrase tables know no labels. So a dialect that is far from the rest gets its own, and the rest share one."""
    everywhere, by_dialect = count_pairs(rows), defaultdict(list)
    for row in rows:
        by_dialect[row[0]].append(row)
    tables: dict[str, list[Row]] = defaultdict(list)
    for dialect, own_rows in by_dialect.items():
        own = count_pairs(own_rows)
        shared = sum(count for pair, count in own.items() if everywhere[pair] > count)
        tables[dialect if shared < DISTANT * own.total() else SHARED] += own_rows
    return tables


class SecondOpinion:
    def __init__(self, stored: Callable[[], Arrays]) -> None:
        """`stored` gives what `learn_phrases` made. It is called when the first doubt arises."""
        self._stored, self._decoder = cache(stored), cache(self._make_decoder)

    def translate(self, chunks: Sequence[tuple[str, str]]) -> list[Scores]:
        """Each chunk comes after its dialect."""
        keys = [(self._table_of(dialect), to_hiragana(chunk)) for dialect, chunk in chunks]
        found: dict[tuple[str, str], Scores] = {}
        for table, group in groupby(sorted(set(keys)), itemgetter(0)):
            own = list(group)
            found |= zip(own, self._decoder(table).scores([chunk for _, chunk in own]), strict=True)
        return [found[key] for key in keys]

    def _table_of(self, dialect: str) -> str:
        return dialect if f"table/{dialect}/text" in self._stored() else SHARED

    def _make_decoder(self, name: str) -> Decoder:
        fields = *PhraseTable._fields, "gains", "estimates"
        *table, gains, estimates = (self._stored()[f"table/{name}/{field}"] for field in fields)
        return Decoder(PhraseTable(*table), self._language, gains, estimates)

    @cached_property
    def _language(self) -> LanguageModel:
        return LanguageModel(**inside("language", self._stored()))


def compare(options: list[Hypothesis], scores: Scores) -> tuple[list[Hypothesis], list[Opinion]]:
    """The network's options with the best of the others added, and what the phrases think of each."""
    known, behind = {option.text for option in options}, options[-1].log_probability - HANDICAP
    options = options + [Hypothesis(text, behind) for text in list(scores)[:PROPOSALS] if text not in known]
    return options, [(scores.get(text, UNLISTED), text in scores, text not in known) for text, _ in options]
