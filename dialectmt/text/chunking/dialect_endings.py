"""Dialect auxiliaries and particles, which the tagger takes for content words: やけん, ばってん, てけろ."""

import re

from dialectmt.text.tagging.morphemes import FUNCTION_ROLES, NOMINALS, PREDICATES, Morpheme, Role, text_from
from dialectmt.text.words import Word

_HOSTS = PREDICATES | NOMINALS | {Role.PARTICLE, Role.PRONOUN, Role.ADJECTIVAL_NOUN}
# The last character of the word that an ending leans on, and the endings.
_ENDINGS = {
    # A finished predicate or copula.
    "[うくぐすつづぬぶむるいたただんやゃなねかとのぇ]": """
        けん けえ けぇ けー きに さかい さけ はんで はんて すけ ばってん ばって ばい たい ったい っちゃん っちゃ ちゃ べ べえ
        べさ べし べが べか べや べな っぺ ぺ ずら だら だに だがや がや がね がや がな なも げな げん がいね ねん やん やんけ やんか
        やろ のう のん なや おん んず ぜよ わい かい かいな ごたる ごたっ ごつ ごわす どす でかん だでよ もんで やけん じゃけん
        じゃけえ じゃん っしょ んだ んや んじゃ けど けんど っけ すべ はん ど え
    """,
    # A noun.
    ".": "どす どした どすえ やねん やけん やさかい じゃけん じゃけえ だべ だっぺ だっちゃ だがや だなも ばい だはんで でっせ でっか でんねん",
    # A verb or adjective stem.
    "[かがさたなばまらわきぎしちにびみりけげせてねべめれえいう来見寝出]": "へん ひん せん やへん やせん なんだ なあかん なかん ねばまいね ねば",
    "[かがさたなばまらわきぎしちにびみりけげせてねべめれえい来見寝出]": """
        んさい んさる んさっ んしゃい んしゃる んしゃっ はる はっ はら はり よる よっ よら よん よう なはれ なはる なっせ
        やす おす おへん おます おまっ おまへん まへん まっせ まっか まひょ
    """,
    # Progressive aspect.
    "[っいんしき来見寝出]": "ちょる ちょっ ちょら ちょん ちゅう ちゃる ちゃっ とる とっ とら とん とう どる どっ どら どん どう",
    # A helping verb.
    "[てで]": """
        けろ けれ けね けねが けらい けさい けで ける け しもた しもて しもうた しもうて もた もうた もうて まった まう まって
        つかあさい つかさい ちょうだい ちょ おくれ おくれやす みい みぃ みん はる はっ へん ら
    """,
}
_FINAL_PARTICLES = "(?:[なねよわかがさやでのえ][あぁえぇー]?){0,2}?"
_PATTERNS = [
    (re.compile(host), re.compile(f"(?:{'|'.join(endings.split())}){_FINAL_PARTICLES}"))
    for host, endings in _ENDINGS.items()
]
_ALL_ENDINGS = " ".join(_ENDINGS.values()).split()
_PIECES = {ending[start:end] for ending in _ALL_ENDINGS for end in range(len(ending) + 1) for start in range(end)}
_STARTS_WITH_ENDING = re.compile(f"(?:{'|'.join(_ALL_ENDINGS)}){_FINAL_PARTICLES}")
_MOST_PIECES = 3


def may_be_ending(morpheme: Morpheme) -> bool:
    surface = morpheme.surface
    return morpheme.role not in FUNCTION_ROLES and (surface in _PIECES or bool(_STARTS_WITH_ENDING.fullmatch(surface)))


def attach_ending(morphemes: list[Morpheme], index: int) -> None:
    """Makes particles of the morphemes of an ending that includes this one."""
    for start in range(index, max(index - _MOST_PIECES, 1), -1):
        host = morphemes[start - 1]
        if morphemes[start].spaced:
            return
        if host.role not in _HOSTS:
            continue
        patterns = [endings for last, endings in _PATTERNS if last.match(host.word.surface[-1:])]
        for end in range(min(start + _MOST_PIECES + 1, len(morphemes) - 1), index, -1):
            text = text_from(morphemes, start, end - start)
            if any(endings.fullmatch(text) for endings in patterns):
                for at in range(index, end):
                    surface, kana, _ = morphemes[at].word
                    morphemes[at] = morphemes[at].with_word(Word(surface, kana, True), Role.PARTICLE)
                return
