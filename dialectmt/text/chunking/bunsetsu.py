"""Where a bunsetsu starts: at a content word, unless it continues a compound or a fixed phrase."""

from collections.abc import Callable

from dialectmt.text.chunking import compound_words
from dialectmt.text.chunking.phrases import continues_phrase
from dialectmt.text.tagging.morphemes import NOMINALS, Morpheme, Role
from dialectmt.text.words import Word

_PAUSES = frozenset("、，,。．.！？!?…‥")


def group(morphemes: list[Morpheme]) -> list[list[Word]]:
    """The morphemes between the two edges, as bunsetsu."""
    chunks: list[list[Word]] = []
    chunk: list[Word] = []
    previous = morphemes[0].role
    for index in range(1, len(morphemes) - 1):
        morpheme = morphemes[index]
        role = morpheme.role
        joins = _JOINS[role][previous]
        if morpheme.spaced or joins is False or not (joins is True or joins(morphemes, index)):
            chunk = [morpheme.word]
            chunks.append(chunk)
        else:
            chunk.append(morpheme.word)
        previous = role
    return chunks


def _after_punctuation(morphemes: list[Morpheme], index: int) -> bool:
    """A closing bracket does not end a compound (「事件」以来), nor does the dash of a range."""
    mark = morphemes[index - 1].surface
    if mark in _PAUSES or morphemes[index - 2].role not in NOMINALS:
        return False
    if mark in "~〜～":
        return True
    return mark in "」』”)）" and morphemes[index].role is Role.ADVERBIAL_NOUN


def _affix_after_punctuation(morphemes: list[Morpheme], index: int) -> bool:
    """After a full stop, what looks like a particle starts something new: 。せやけど"""
    return morphemes[index - 1].surface not in _PAUSES or morphemes[index].lemma in ("と", "って")


def _rule(role: Role, previous: Role) -> bool | Callable[[list[Morpheme], int], bool]:
    """Whether a morpheme joins the one before it, or the test that tells."""
    if previous is Role.EDGE:
        return False
    if previous in (Role.OPENER, Role.PREFIX) or role in (Role.PUNCTUATION, Role.CONNECTOR):
        return True
    if role is Role.OPENER:
        return previous is Role.CONNECTOR
    if role is Role.AUXILIARY and previous is Role.PARTICLE:
        return _auxiliary_after_particle
    if role in (Role.PARTICLE, Role.AUXILIARY, Role.SUFFIX):
        return _affix_after_punctuation if previous is Role.PUNCTUATION else True
    if previous is Role.CONNECTOR:
        return _after_connector
    if role in (Role.VERB, Role.ADJECTIVE):
        return previous is not Role.PUNCTUATION and (
            compound_words.verb_after_word if role is Role.VERB and previous is not Role.PARTICLE else continues_phrase
        )
    if role in (Role.NOUN, Role.ADVERBIAL_NOUN, Role.NUMBER, Role.PREFIX):
        if previous is Role.NUMBER:
            return True
        if previous in NOMINALS:
            return compound_words.prefix_after_noun if role is Role.PREFIX else compound_words.noun_after_noun
        if previous is Role.ADJECTIVAL_NOUN:
            return role is Role.NOUN
        if previous in (Role.VERB, Role.ADJECTIVE, Role.MODIFIER):
            return compound_words.noun_after_stem
        return _after_punctuation if previous is Role.PUNCTUATION else continues_phrase
    return role is Role.ADJECTIVAL_NOUN and previous in NOMINALS and compound_words.adjectival_after_noun


def _auxiliary_after_particle(morphemes: list[Morpheme], index: int) -> bool:
    """よう is a noun in 以下のような."""
    return morphemes[index].lemma != "様" or morphemes[index - 1].lemma != "の"


def _after_connector(morphemes: list[Morpheme], index: int) -> bool:
    return morphemes[index - 2].role not in (Role.PARTICLE, Role.AUXILIARY, Role.CONNECTOR)


_JOINS = {role: {previous: _rule(role, previous) for previous in Role} for role in Role}
