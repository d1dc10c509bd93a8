"""Which parts of a chunk the network translates. The rest passes through, so it cannot be damaged."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

from dialectmt.corpus.alignment.pairs import EMPTY
from dialectmt.text.kana import KANA

_KANA = re.compile(f"[{KANA}]")
_ADDRESS = re.compile(r"://|www\.|@")
_KANA_MARKS = "ー゛゜ｎ"
_INNER_MARKS = "'’ʼ_"
_LEAST_EVIDENCE = 5

# Over character classes: L a letter of the script; N notation, part of any word that it touches; F a foreign letter;
# G a foreign letter that is notation when it stands alone; M a mark that belongs to a word only inside it.
_PART = "(?:[LN]|(?<![FG])G(?![FG]))"
_WORD = re.compile(f"{_PART}(?:{_PART}|M(?=[LN]))*")


@dataclass(frozen=True)
class Alphabet:
    japanese: bool
    scripts: str = ""  # of other text: LATIN, CYRILLIC ..., separated by spaces
    notation: str = ""  # characters outside the script that the corpus translates rather than carries over

    @classmethod
    def learn(cls, pairs: Iterable[tuple[str, str]], japanese: bool) -> "Alphabet":
        seen: Counter[str] = Counter()
        changed: Counter[str] = Counter()
        for source, target in pairs:
            characters = set(source)
            seen.update(characters)
            changed.update(characters.difference(target))
        scripts: Counter[str] = Counter()
        for character in filter(str.isalpha, seen):
            scripts[_script(character)] += seen[character]
        main = "" if japanese else " ".join(sorted(name for name in scripts if 100 * scripts[name] > scripts.total()))
        plain = cls(japanese, main)
        notation = (
            character
            for character, count in changed.items()
            if count >= _LEAST_EVIDENCE and 2 * count > seen[character] and plain._may_be_notation(character)
        )
        return cls(japanese, main, "".join(sorted(notation)))

    def __post_init__(self) -> None:
        object.__setattr__(self, "split", lru_cache(maxsize=50_000)(self.split))

    def split(self, chunk: str) -> tuple[str, ...]:
        """Gap, word, gap, word, ..., gap. Gaps may be empty, and the parts join to the chunk."""
        if not self.japanese and _ADDRESS.search(chunk):
            return (chunk,)
        if chunk == EMPTY:
            return "", chunk, ""
        classes = chunk.translate(self._classes)
        parts, cursor = [], 0
        for word in _WORD.finditer(classes):
            if "L" in word[0] or not self.japanese:
                parts += [chunk[cursor : word.start()], chunk[word.start() : word.end()]]
                cursor = word.end()
        return (*parts, chunk[cursor:])

    def _may_be_notation(self, character: str) -> bool:
        kind = unicodedata.category(character)
        if self._class_of(character) in "LN" or kind[0] == "Z":
            return False
        # In Japanese, punctuation, digits and kanji are never notation, however freely the translator treated them.
        return (
            not self.japanese or character in f"{_INNER_MARKS}⸢⸣⸤⸥⌈⌉⌊⌋" or kind in ("Ll", "Lu", "Lm", "Sk", "Sm", "Mn")
        )

    def _class_of(self, character: str) -> str:
        kind = unicodedata.category(character)
        if self.japanese:
            if _KANA.match(character):
                return "L"
            foreign = kind in ("Ll", "Lu")
            if character in _KANA_MARKS or character in self.notation:
                return "G" if foreign else "N"
            return "F" if foreign else "M" if character in _INNER_MARKS else " "
        if kind[0] == "L" and (kind == "Lm" or _script(character) in self.scripts.split()):
            return "L"
        is_accent = kind in ("Mn", "Mc") and "VARIATION" not in unicodedata.name(character, "")
        if is_accent or character == EMPTY or character in self.notation:
            return "N"
        return "M" if kind[0] == "P" or kind == "Sk" else " "

    @cached_property
    def _classes(self) -> dict[int, str]:
        classify = self._class_of

        class Classes(dict[int, str]):
            def __missing__(self, code: int) -> str:
                return self.setdefault(code, classify(chr(code)))

        return Classes()


def _script(letter: str) -> str:
    return unicodedata.name(letter, "?").split()[0]
