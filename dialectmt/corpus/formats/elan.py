"""ELAN .eaf files: a dialect tier and a standard tier for each speaker."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path

from dialectmt.corpus.columns import HEADERS
from dialectmt.corpus.formats.eaf import Annotation, Tier, read_tiers
from dialectmt.corpus.formats.source import Source
from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.pairs import Pair
from dialectmt.errors import UserError
from dialectmt.files import extension, fold, stem

_USUAL_TIERS = ([*HEADERS["text"], "dialect", "tx"], [*HEADERS["standard"], "translation", "ft"])


def read_elan(files: list[Path], options: ReadOptions) -> Iterator[Source]:
    for file in files:
        if extension(file) == ".eaf":
            yield Source([file], _pairs(file, options), name=stem(file))


def _pairs(file: Path, options: ReadOptions) -> Iterator[Pair]:
    tiers = read_tiers(file, options.encoding)
    spoken, written = _choose_tiers(tiers, options.tiers)
    if not spoken or not written:
        raise UserError(
            f"{file}: no {'standard' if spoken else 'dialect'} tier among: {', '.join(tier.name for tier in tiers)}. "
            "Name the two with tiers=DIALECT,STANDARD (* stands for any text)."
        )
    utterances = []
    for tier in spoken:
        translations = _translations(tier, spoken, written, file)
        utterances += [(texts, standards, tier) for texts, standards in _overlapping(tier.annotations, translations)]
    for texts, standards, tier in sorted(utterances, key=lambda found: (found[0] or found[1])[0].start):
        timed = texts or standards
        start, end = timed[0].start / 1000, max(each.end for each in timed) / 1000
        extra = {"speaker": tier.speaker, "id": timed[0].id, "start": f"{start:.3f}", "end": f"{end:.3f}"}
        text, standard = (" ".join(each.value for each in side) for side in (texts, standards))
        if text.strip() or standard.strip():
            yield Pair(stem(file), text, standard, "", extra, f"{file}, annotation {timed[0].id}")


def _choose_tiers(tiers: list[Tier], names: str | None) -> tuple[list[Tier], list[Tier]]:
    wanted = [[name.strip(" []")] for name in re.split("[,、，]", names)] if names else _USUAL_TIERS
    if len(wanted) != 2:
        raise UserError(f"tiers={names} must name two tiers: tiers=DIALECT,STANDARD.")
    written = _named(tiers, wanted[1])
    return _named([tier for tier in tiers if tier not in written], wanted[0]), written


def _named(tiers: list[Tier], names: list[str]) -> list[Tier]:
    """The tiers with the first name that any has, alone or with a speaker's mark (方言@A, A_方言)."""
    for name in map(fold, names):
        if found := [tier for tier in tiers if fold(tier.name) == name or fnmatchcase(fold(tier.name), name)]:
            return found
        if found := [tier for tier in tiers if name in map(fold, re.split(r"[@_\-\s（）()]", tier.name))]:
            return found
    return []


def _translations(tier: Tier, spoken: list[Tier], written: list[Tier], file: Path) -> list[Annotation]:
    """The annotations of the standard tier that goes with a dialect tier."""
    marks = set(re.split(r"[@_\-\s]", tier.name))
    for related in (
        [other for other in written if other.root == tier.root],
        [other for other in written if other.speaker == tier.speaker != ""],
        [other for other in written if marks & set(re.split(r"[@_\-\s]", other.name))],
        written if len(spoken) == 1 else [],
    ):
        if len(related) == 1:
            return related[0].annotations
        if related:
            names = " or ".join(other.name for other in related)
            raise UserError(f"{file}: {tier.name} could go with {names}. Name one with tiers=DIALECT,STANDARD.")
    return []


def _overlapping(texts: list[Annotation], standards: list[Annotation]) -> Iterator[tuple[list[Annotation], ...]]:
    """Utterances: the annotations of both tiers, grouped where they share most of their time."""
    sided = [(each, side) for side, tier in enumerate((texts, standards)) for each in tier]
    group: tuple[list[Annotation], ...] = ([], [])
    start = end = -1.0
    for each, side in sorted(sided, key=lambda entry: entry[0].start):
        shared, shorter = min(end, each.end) - each.start, min(end - start, each.end - each.start)
        if any(group) and shared <= shorter / 2 and (each.start, each.end) != (start, end):
            yield group
            group, end = ([], []), -1.0
        group[side].append(each)
        if each.end > end:
            start, end = each.start, each.end
    if any(group):
        yield group
