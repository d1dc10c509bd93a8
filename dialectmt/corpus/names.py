"""Dialect names: which labels are one dialect, and which label a user means."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from dialectmt.corpus.places import DIALECT_SUFFIX, find_place
from dialectmt.errors import UserError, suggestion
from dialectmt.files import fold

STANDARD = "standard"
_STANDARD_NAMES = frozenset(
    "standard standardjapanese 標準語 共通語 標準 ひょうじゅんご きょうつうご "  # noqa: SIM905
    "hyojungo hyoujungo hyōjungo kyotsugo kyoutsuugo kyōtsūgo".split()
)


def is_standard(name: str) -> bool:
    return fold(name) in _STANDARD_NAMES


def label_key(label: str) -> str:
    """Equal for labels that differ only in case, character width or spaces."""
    folded = unicodedata.normalize("NFKC", label).casefold()
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


def unify_labels(labels: Iterable[str]) -> dict[str, str]:
    """For each label, the commonest spelling of its dialect."""
    counts = Counter(labels)
    tidy = {label: unicodedata.normalize("NFC", " ".join(label.split())) for label in counts}
    spellings: Counter[str] = Counter()
    for label, count in counts.items():
        spellings[tidy[label]] += count
    commonest = {label_key(spelling): spelling for spelling, _ in reversed(spellings.most_common())}
    return {label: commonest[label_key(label)] for label in counts}


@lru_cache(maxsize=16_384)
def _identities(name: str) -> tuple[object, ...]:
    """What a name can have in common with a label, the strictest first."""
    meaning = STANDARD if is_standard(name) else find_place(name)
    return name, label_key(name), DIALECT_SUFFIX.sub("", fold(name)), meaning


def matching_labels(name: str, labels: Sequence[str]) -> list[str]:
    """The labels that fit a name best. More than one means that it is ambiguous."""
    if name in labels:
        return [name]
    for level, identity in enumerate(_identities(name)):
        if identity and (found := [label for label in labels if _identities(label)[level] == identity]):
            return list(dict.fromkeys(found))
    return []


def resolve_dialect(name: str, labels: Sequence[str]) -> str:
    """The label that a user's name stands for, as the corpus spells it. 標準語 and the like give STANDARD."""
    found = matching_labels(name, labels)
    if len(found) == 1:
        return found[0]
    if found:
        raise UserError(f"The dialect {name!r} is ambiguous. Choose from: {', '.join(found)}.")
    if is_standard(name):
        return STANDARD
    raise UserError(f"Unknown dialect {name!r}.{suggestion(name, labels)} Choose from: {', '.join(labels)}.")
