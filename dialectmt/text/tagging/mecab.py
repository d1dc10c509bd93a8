"""Start MeCab with UniDic and the dialect words."""

import shlex
import tempfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import fugashi
import unidic_lite

from dialectmt.text.tagging.dialect_words import DIALECT_WORDS
from dialectmt.text.tagging.extra_dictionary import SYSTEM_HEADER, Entry, compile_dictionary

# Named outright, as an installed but empty `unidic` would hide unidic-lite.
_UNIDIC = Path(unidic_lite.DICDIR)
# By length: a dialect word must lose to a standard one that fits as well, and a short word fits by chance more often.
_EXTRA_COST = {1: 4000, 2: 2500}
_LEAST_EXTRA_COST = 1000

Parse = Callable[[str], str]


def unidic_parser(morpheme_format: str, end_format: str = "", *options: str) -> Parse:
    """A function from text to its analysis, in the given MeCab output formats."""
    formats = ["-O", "", "-F", morpheme_format, "-U", morpheme_format, "-E", end_format]
    arguments = ["-d", str(_UNIDIC), "-r", str(_UNIDIC / "mecabrc"), *formats, *options]
    parse: Parse = fugashi.GenericTagger(shlex.join(arguments)).parse
    return parse


@cache
def dialect_parser(morpheme_format: str, *options: str) -> Parse:
    with (_UNIDIC / "sys.dic").open("rb") as file:
        dictionary = compile_dictionary(_dialect_entries(), file.read(SYSTEM_HEADER.size))
    # MeCab maps the file into memory, and needs its name no longer.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        path = Path(folder, "dialect.dic")
        path.write_bytes(dictionary)
        return unidic_parser(morpheme_format, "", "-u", str(path), *options)


def _dialect_entries() -> Iterator[Entry]:
    parse = unidic_parser(r"%ps\t%m\t%phl\t%phr\t%c\t%H\n")
    for phrase, words in DIALECT_WORDS.items():
        before, model, after = phrase.replace("]", "[").split("[")
        rows = [row.split("\t") for row in parse(before + model + after).split("\n")]
        left, right, cost, features = next(row[2:] for row in rows if row[:2] == [str(len(before.encode())), model])
        for word in words.split():
            extra = _EXTRA_COST.get(len(word), _LEAST_EXTRA_COST)
            yield Entry(word, int(left), int(right), int(cost) + extra, features)
