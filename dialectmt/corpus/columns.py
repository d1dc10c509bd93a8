"""Which column holds what, by its usual English and Japanese headers or by a key."""

import re
from collections import Counter
from collections.abc import Iterable

from dialectmt.corpus.options import ReadOptions
from dialectmt.errors import UserError, check_choice
from dialectmt.files import Table, fold
from dialectmt.files.table import count_known

# The first header that a table has wins.
_HEADERS = {
    "site": "dialect 地点 地点名 調査地点 調査地 方言名 dialect_name site variety location place locality village "
    "集落 集落名 村 村名 村落 地区 地区名 市町村 調査地名",
    "prefecture": "県 都道府県 県名 都道府県名 府県 prefecture pref",
    "area": "地域 方言",  # these name the dialect only where they play no other part
    "text": "text 方言テキスト 方言文 方言形 方言訳 dialect_text dialect_sentence 方言 transcription transcript "
    "utterance sentence src 発話 発話内容 書き起こし 書起し 文字起こし "
    "文字化 転記 転記テキスト テキスト 本文 原文 例文 文 語形 回答 回答語形 form source",
    "standard": "standard 標準語テキスト 標準語 共通語 共通語テキスト 標準語訳 共通語訳 標準語文 共通語文 標準語形 "
    "standard_text standard_japanese normalised normalized tgt target 対訳 和訳 日本語訳 訳 japanese 日本語",
    "split": "split 分割 partition",
    "speaker": "speaker 話者 話者ID 話者名 話者記号 発話者 speaker_id informant participant インフォーマント",
    "item": "item 項目 調査項目 concept 概念 gloss meaning 意味 見出し語 parameter_id",
    "name": "name 地名 名称",
    "latitude": "latitude lat 緯度",
    "longitude": "longitude lon long lng 経度",
    "region": "region 地方 方言区画 区画 地域 area group",
}
HEADERS = {role: names.split() for role, names in _HEADERS.items()}
_DEFAULTS = ReadOptions()
_REMARK = re.compile(r"(?<=.)[(\[【〔].*[)\]】〕]$")  # as in 方言（カタカナ） or latitude (deg)


def _named_by_key(role: str, options: ReadOptions) -> str | None:
    return getattr(options, f"{role}_column", None) or None


def known_headers(options: ReadOptions = _DEFAULTS) -> list[str]:
    """Every header that means something, for `open_table(headers=...)`."""
    named = [name for role in ("dialect", *HEADERS) if (name := _named_by_key(role, options))]
    return [*named, *(name for names in HEADERS.values() for name in names)]


def match_column(columns: Iterable[str], name: str, key: str) -> str:
    """The column that the user named with a key."""
    columns = list(columns)
    found = name if name in columns else next((column for column in columns if fold(column) == fold(name)), None)
    if found is None:
        raise UserError(f"{key}={name}: there is no such column. The columns are: {', '.join(columns)}.")
    return found


def _usual_headers(role: str, options: ReadOptions) -> list[str]:
    if role != "dialect":
        return HEADERS.get(role, [role])
    if options.group_by == "site":
        return HEADERS["site"] + HEADERS["prefecture"] + HEADERS["area"]
    check_choice("group_by", options.group_by, ["site", "prefecture"])
    return HEADERS["prefecture"]


def find_column(columns: Iterable[str], role: str, options: ReadOptions = _DEFAULTS) -> str | None:
    """The column that plays a role (dialect, text, standard, split, speaker, item, ...), if there is one."""
    if name := _named_by_key(role, options):
        return match_column(columns, name, f"{role}_column")
    claimed = {fold(name) for other in ("dialect", *HEADERS) if (name := _named_by_key(other, options))}
    columns = list(columns)
    by_name = {fold(column): column for column in reversed(columns)}
    if role == "dialect" and not options.text_column:
        claimed.add(fold(find_column(by_name.values(), "text") or ""))
    if "target" not in by_name:  # alone, it more often says where a sentence comes from
        claimed.add("source")
    usual = [fold(name) for name in _usual_headers(role, options)]
    free = {name: column for name, column in by_name.items() if name not in claimed}
    # Several columns like 方言(大阪) and 方言(博多) are no single role's.
    bare = Counter(_REMARK.sub("", name) for name in by_name)
    remarked = {_REMARK.sub("", name): column for name, column in free.items() if bare[_REMARK.sub("", name)] == 1}
    return next((found[name] for found in (free, remarked) for name in usual if name in found), None)


def has_column(columns: Iterable[str], role: str, options: ReadOptions) -> bool:
    """Unlike `find_column`, this takes it calmly when the column that a key names is not there."""
    if name := _named_by_key(role, options):
        return fold(name) in map(fold, columns)
    return find_column(columns, role, options) is not None


def missing_column(table: Table, role: str, options: ReadOptions = _DEFAULTS) -> UserError:
    if not table.columns:
        return UserError(f"{table.place}: the file is empty. A table needs a header and rows.")
    usual = " or ".join(_usual_headers(role, options)[:3])
    key = f", or name it with {role}_column=" if hasattr(options, f"{role}_column") else ""
    columns = ", ".join(column[:40] for column in table.columns[:40])
    headless = "" if count_known(table.columns, known_headers(options)) else " If those are data, add a header row."
    return UserError(f"{table.place}: no {role} column among: {columns}. Give it the header {usual}{key}.{headless}")


def require_column(table: Table, role: str, options: ReadOptions = _DEFAULTS) -> str:
    column = find_column(table.columns, role, options)
    if column is None:
        raise missing_column(table, role, options)
    return column
