"""Decide once for each distinct morpheme which rules can apply to it, so that most cost nothing in a line."""

from dialectmt.text.kana import has_kanji
from dialectmt.text.readings import compounds, dialect_stems, everyday, numerals, second_opinion
from dialectmt.text.readings.homographs import homograph_rule
from dialectmt.text.readings.lexicon import Lexicon
from dialectmt.text.readings.usual import USUAL_READINGS
from dialectmt.text.tagging.morphemes import Morpheme, Role, Rule
from dialectmt.text.words import Word

_COMPOUNDS = Lexicon(everyday.COMPOUNDS)
_INFLECTED = Role.VERB, Role.ADJECTIVE


def refine(morpheme: Morpheme) -> Morpheme:
    """The morpheme with its everyday reading, and with the rule that reads it in context."""
    morpheme = _with_everyday_reading(morpheme)
    surface = morpheme.surface
    rules: list[Rule | None] = [
        _COMPOUNDS.read if surface in _COMPOUNDS.beginnings and has_kanji(surface) else None,
        numerals.read_number if numerals.is_numeral(morpheme) else None,
        homograph_rule(morpheme),
        dialect_stems.read_bare_stem if dialect_stems.is_bare_stem(morpheme) else None,
        dialect_stems.read_u_form if dialect_stems.has_u_form(morpheme) else None,
        compounds.unvoice_if_alone if morpheme.voiced else None,
        compounds.read_second_part if compounds.may_be_second_part(morpheme) else None,
        compounds.read_repeat_mark if surface in ("々", "々々") else None,
        second_opinion.read_compound if second_opinion.may_end_compound(morpheme) else None,
    ]
    morpheme.rule = _first_that_applies([*filter(None, rules)])
    return morpheme


def _with_everyday_reading(morpheme: Morpheme) -> Morpheme:
    surface, kana, function = morpheme.word
    if usual := USUAL_READINGS.get(surface):
        return morpheme.with_word(Word(surface, usual, function))
    if morpheme.role in _INFLECTED:
        stem = kana.removesuffix(surface[1:])
        for start in (surface[:2], surface[0]):
            if usual := everyday.USUAL_STEMS.get(f"{start}/{stem}"):
                return morpheme.read_as(usual)
    return morpheme


def _first_that_applies(rules: list[Rule]) -> Rule | None:
    if len(rules) < 2:
        return rules[0] if rules else None

    def apply(morphemes: list[Morpheme], index: int) -> None:
        for rule in rules:
            if rule(morphemes, index):
                return

    return apply
