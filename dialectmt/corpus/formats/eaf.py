"""The tiers of an ELAN file, each annotation with its stretch of time."""

from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from dialectmt.errors import UserError
from dialectmt.files import limits
from dialectmt.files.markup import read_xml


class Annotation(NamedTuple):
    start: float  # milliseconds
    end: float
    id: str
    value: str


class Tier(NamedTuple):
    name: str
    speaker: str
    root: str  # the topmost tier that it depends on, or itself
    annotations: list[Annotation]


def read_tiers(file: Path, encoding: str | None) -> list[Tier]:
    document = read_xml(file, encoding)
    tiers = {tier.get("TIER_ID", ""): tier for tier in document.iter("TIER")}
    if not tiers:
        raise UserError(f"{file}: holds no ELAN tiers. Save it from ELAN as .eaf.")
    times = _times(document, file)
    nodes = {node.get("ANNOTATION_ID", ""): node for node in document.iterfind("TIER/ANNOTATION/*")}

    def annotation(node: Element) -> Annotation:
        own = node.get("ANNOTATION_ID", "")
        try:
            timed = _topmost(node, nodes, "ANNOTATION_REF")
            start, end = (times[timed.attrib[key]] for key in ("TIME_SLOT_REF1", "TIME_SLOT_REF2"))
        except KeyError:
            raise UserError(f"{file}: annotation {own} leads to no time slot. Save it again from ELAN.") from None
        return Annotation(start, end, own, " ".join((node.findtext("ANNOTATION_VALUE") or "").splitlines()))

    found = []
    for name, tier in tiers.items():
        root = _topmost(tier, tiers, "PARENT_REF")
        speaker = tier.get("PARTICIPANT") or root.get("PARTICIPANT") or name.partition("@")[2]
        annotations = [annotation(node) for node in tier.iterfind("ANNOTATION/*")]
        found.append(Tier(name, speaker, root.get("TIER_ID", ""), annotations))
    return found


def _topmost(node: Element, by_id: dict[str, Element], link: str) -> Element:
    for _ in range(limits.XML_DEPTH):  # bounded, since a damaged file may link in a circle
        if node.get(link) not in by_id:
            break
        node = by_id[node.attrib[link]]
    return node


def _times(document: Element, file: Path) -> dict[str, float]:
    """Milliseconds for each slot. One with no time of its own comes just after the one before it."""
    times, last = {}, 0.0
    for slot in document.iter("TIME_SLOT"):
        value = slot.get("TIME_VALUE", "").strip()
        if value and not (value.isdecimal() and len(value) < 15):
            raise UserError(f"{file}: the time {value!r} is no number of milliseconds. Save it again from ELAN.")
        last = times[slot.get("TIME_SLOT_ID", "")] = float(value) if value else last + 0.001
    return times
