"""Recognising a table with one column per dialect beside a standard column."""

import logging
import re
from collections.abc import Mapping, Sequence

from dialectmt.corpus.columns import find_column, known_headers, match_column
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.places import locate
from dialectmt.files import StandIn, Table, fold
from dialectmt.text.kana import is_japanese

log = logging.getLogger(__name__)

_BOOKKEEPING = re.compile(
    r"(id|no\.?|num|number|index|#|notes?|comments?|remarks?|memo|english|en|category|topic|date|time|start|end|file"
    r"|url|type|pos|source|translation|reading|kana|romaji|注)\d*"
    "|.*(番号|備考|メモ|注記|注釈|英語|英訳|中国語|韓国語|分類|場面|品詞|出典|意味|読み).*"
)
Rows = Sequence[Mapping[str, str]]


def dialect_columns(table: Table, rows: Rows, standard: str, options: ReadOptions) -> dict[str, str]:
    """The columns that each hold one dialect's sentences, with its name. Empty for a table with a pair in each row."""
    if options.dialect_columns:
        named = [match_column(table.columns, name, "dialect_columns") for name in options.dialect_columns.split(",")]
        return {column: column for column in named}
    if options.text_column or options.dialect_column:
        return {}
    text, label = (find_column(table.columns, role, options) for role in ("text", "dialect"))
    if label:
        # Under `dialect` and `standard` alone, the first may be the sentence and not its label.
        is_text = not text and fold(label) == "dialect" and _are_sentences(label, rows, standard)
        return {label: ""} if is_text else {}
    known = set(map(fold, known_headers(options)))
    free = [column for column in table.columns if fold(column) not in known and not isinstance(column, StandIn)]
    free = [column for column in free if not _BOOKKEEPING.fullmatch(fold(column))]
    places = [column for column in free if locate(column) or fold(column).endswith(("方言", "弁", "dialect"))]
    found = [column for column in free if column in places or _are_sentences(column, rows, standard)]
    if len(places) < (2 if text else 1) and (text or len(found) < 2):
        return {}
    log.info("%s: the dialects are the columns %s (dialect_columns= names others)", table.place, ", ".join(found))
    return {column: column for column in found}


def _are_sentences(column: str, rows: Rows, standard: str) -> bool:
    """Whether a column is like the standard one: varied, about as long, in its script, and no names or codes."""
    pairs = [(row[column].strip(), row[standard].strip()) for row in rows if row[column].strip()]
    alike = {
        text
        for text, other in pairs
        if is_japanese(text) == is_japanese(other)
        and len(text) > len(other) / 2
        and sum(map(str.isalpha, text)) > 2 * sum(map(str.isdigit, text))
        and not locate(text)
    }
    return len(alike) > max(len(pairs) / 2, 1)
