"""Compile a MeCab user dictionary. MeCab's own compiler needs source files that unidic-lite does not ship."""

import struct
from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

_MAGIC = 0xEF718F77
_USER_DICTIONARY = 1
_BYTE_CODES = 257
SYSTEM_HEADER = struct.Struct("<10I32s")


class Entry(NamedTuple):
    surface: str
    left_class: int
    right_class: int
    cost: int
    features: str


def compile_dictionary(entries: Iterable[Entry], system_header: bytes) -> bytes:
    """The file's bytes: a header, a trie of the surfaces, a record for each entry, and the features."""
    by_surface = defaultdict(list)
    for entry in entries:
        by_surface[entry.surface.encode()].append(entry)
    records: list[bytes] = []
    features = bytearray()
    values = {}
    for surface, homographs in by_surface.items():
        values[surface] = len(records) << 8 | len(homographs)
        for entry in homographs:
            records.append(struct.pack("<3HhII", entry.left_class, entry.right_class, 0, entry.cost, len(features), 0))
            features += entry.features.encode() + b"\0"
    sections = [_double_array(values), b"".join(records), bytes(features)]
    _, version, _, _, left_classes, right_classes, *_, charset = SYSTEM_HEADER.unpack(system_header)
    sizes = [len(section) for section in sections]
    magic = (SYSTEM_HEADER.size + sum(sizes)) ^ _MAGIC
    header = SYSTEM_HEADER.pack(
        magic, version, _USER_DICTIONARY, len(records), left_classes, right_classes, *sizes, 0, charset
    )
    return b"".join([header, *sections])


def _double_array(values: dict[bytes, int]) -> bytes:
    """A trie in the layout of Darts: a node's child for a byte is at base + byte + 1, and its value at base."""
    cells: dict[int, tuple[int, int]] = {}
    bases = set()
    end = _BYTE_CODES

    def add_node(keys: list[bytes], depth: int) -> int:
        nonlocal end
        children = {
            code: list(group) for code, group in groupby(keys, lambda key: key[depth] + 1 if key[depth:] else 0)
        }
        base = end - min(children)
        while base in bases:
            base += 1
        bases.add(base)
        end = base + max(children) + 1
        for code, group in children.items():
            cells[base + code] = (add_node(group, depth + 1) if code else -values[group[0]] - 1), base
        return base

    cells[0] = add_node(sorted(values), 0), 0
    return b"".join(struct.pack("<iI", *cells.get(index, (0, 0))) for index in range(end + _BYTE_CODES))
