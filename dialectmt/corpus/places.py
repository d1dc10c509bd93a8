"""Japan's prefectures and well-known varieties, under the many ways to write their names.

places.tsv is model-labelled. A prefecture lies at its capital, and a wider variety near its middle.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from dialectmt.files import fold, open_table
from dialectmt.text.romaji import to_romaji

DIALECT_SUFFIX = re.compile("(?<=.)(の?(方言|ことば|言葉)|弁|語|dialect)$")
_SUFFIX = re.compile("(?<=.)([県府市町村]|地方|ken|prefecture|pref|si|city|zima|island|ben|hogen)$")
# Hepburn, Kunrei and the mixtures that people type all end as one spelling, with no long vowels.
_RESPELLINGS = [
    ("sh|sy", "sy"),
    ("ch|ty", "ty"),
    ("jy?|dy", "zy"),
    ("(?<=[stz])yi", "i"),
    ("tsu", "tu"),
    ("fu", "hu"),
    ("dz?u", "zu"),
    ("m(?=[bmp])", "n"),
    ("o(?:[ou]|h(?![aiueoy]))+", "o"),
    (r"([aiu])\1+", r"\1"),
]


class Place(NamedTuple):
    name: str
    region: str
    latitude: float
    longitude: float


def _key(name: str) -> str:
    letters = unicodedata.normalize("NFKD", to_romaji(fold(name)))
    key = "".join(letter for letter in letters if letter.isalnum())
    for pattern, replacement in _RESPELLINGS:
        key = re.sub(pattern, replacement, key)
    return key


@cache
def places_by_key() -> dict[str, Place]:
    places: dict[str, Place] = {}
    for cells, _ in open_table(Path(__file__).with_suffix(".tsv"), "utf-8").rows:
        position = float(cells["latitude"]), float(cells["longitude"])
        place = Place(cells["name"], cells["region"], *position)
        places |= {_key(name): place for name in [place.name, *cells["aliases"].split(",")]}
    return places


def _shortened(name: str) -> Iterator[str]:
    """A name's keys with ever fewer suffixes: 大阪市方言, 大阪市, 大阪."""
    yield _key(name)
    key = _key(DIALECT_SUFFIX.sub("", fold(name)))
    for _ in range(3):
        yield key
        key = _SUFFIX.sub("", key)


def _split_address(name: str) -> tuple[Place, str] | None:
    """青森県弘前市 as its prefecture and the rest."""
    address = re.fullmatch("(北海道|東京都|京都府|大阪府|..県|...県)(.+)", fold(name))
    prefecture = address and find_place(address[1])
    return (prefecture, address[2]) if address and prefecture else None


def find_place(name: str) -> Place | None:
    """The place that a name means, in romaji, kanji or kana."""
    if len(name) > 100:
        return None
    places = places_by_key()
    if key := next((key for key in _shortened(name) if key in places), None):
        return places[key]
    if address := _split_address(name):
        place = find_place(address[1])
        # Towns share names across the country: 山梨県南部町 is not the Nanbu of the north.
        if place and place.region.split()[-1] == address[0].region.split()[-1]:
            return place
    return None


def locate(name: str) -> Place | None:
    """Where a name lies: its own place, or failing that the prefecture that it starts with."""
    place = find_place(name)
    address = None if place else _split_address(name)
    return address[0] if address else place
