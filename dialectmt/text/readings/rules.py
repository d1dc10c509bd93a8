"""Decide once for each distinct morpheme which rules can apply to it, so that most cost nothing in a line."""

from dialectmt.text.chunking.dialect_endings import attach_ending, may_be_ending
from dialectmt.text.kana import has_kanji
from dialectmt.text.readings import compounds, everyday, homographs, numerals
from dialectmt.text.readings.lexicon import Lexicon
from dialectmt.text.tagging.morphemes import Morpheme, Role, Rule
from dialectmt.text.words import Word

_COMPOUNDS = Lexicon(everyday.COMPOUNDS)
_A_ROW_AND_U = tuple(f"{kana}う" for kana in "あかがさたなまらわ")


def refine(morpheme: Morpheme) -> Morpheme:
    morpheme = _with_everyday_reading(morpheme)
    surface = morpheme.surface
    candidates: list[tuple[bool, Rule]] = [
        (surface in _COMPOUNDS.beginnings, _COMPOUNDS.read),
        (numerals.is_numeral(morpheme), numerals.read_number),
        (surface in homographs.CASES, homographs.read_homograph),
        (surface in compounds.SECOND_PARTS, compounds.read_second_part),
        (_has_u_form(morpheme), homographs.read_u_form),
        (may_be_ending(morpheme), attach_ending),
    ]
    morpheme.rule = _first_that_applies([step for applies, step in candidates if applies])
    return morpheme


def _with_everyday_reading(morpheme: Morpheme) -> Morpheme:
    surface, kana, function = morpheme.word
    if usual := everyday.PREFERRED.get(f"{surface}/{kana}"):
        return morpheme.with_word(Word(surface, usual, function))
    if morpheme.role in (Role.VERB, Role.ADJECTIVE):
        kanji = "".join(filter(has_kanji, surface))
        stem = kana.removesuffix(surface.removeprefix(kanji))
        if usual := everyday.PREFERRED_STEMS.get(f"{kanji}/{stem}"):
            return morpheme.read_as(usual)
    return morpheme


def _has_u_form(morpheme: Morpheme) -> bool:
    surface, kana, _ = morpheme.word
    return morpheme.role is Role.VERB and kana.endswith(_A_ROW_AND_U) and has_kanji(surface[-2:-1])


def _first_that_applies(steps: list[Rule]) -> Rule | None:
    if len(steps) < 2:
        return steps[0] if steps else None

    def rule(morphemes: list[Morpheme], index: int) -> None:
        for step in steps:
            if step(morphemes, index):
                return

    return rule
