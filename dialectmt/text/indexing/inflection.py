"""Which inflected form each ending attaches to.

UniDic's costs let 行か take て and 食べる take ます, since no real text ever asks a tagger to rule them out.
"""

from enum import IntEnum, auto

from dialectmt.text.indexing.unidic import UnidicWord


class Joint(IntEnum):
    FREE = 0
    IRREALIS = auto()  # 行か|ない
    CONTINUATIVE = auto()  # 行き|ます
    TE = auto()  # 行っ|て
    DE = auto()  # 読ん|で
    CONDITIONAL = auto()  # 行け|ば


_ENDINGS = {
    **dict.fromkeys(("ない", "ず", "む", "れる", "られる", "せる", "させる", "しめる", "へん"), Joint.IRREALIS),
    **dict.fromkeys(("ます", "たい", "たがる", "やがる", "つつ"), Joint.CONTINUATIVE),
    **dict.fromkeys(("た", "たり", "て", "てる", "てく", "とく", "とる", "ちゃう", "ちまう"), Joint.TE),
    "ば": Joint.CONDITIONAL,
}


def joint_before(word: UnidicWord) -> Joint:
    """What the word needs of the one before it."""
    is_ending = word.part_of_speech == "助動詞" or word.subtype in ("接続助詞", "副助詞")
    joint = _ENDINGS.get(word.lemma, Joint.FREE) if is_ending else Joint.FREE
    return Joint.DE if joint == Joint.TE and word.surface.startswith(("だ", "で", "ど", "じ")) else joint


def joints_after(word: UnidicWord) -> tuple[Joint, ...]:
    """What the word offers to the next one."""
    form, kind = word.form, word.conjugation
    if form.startswith("未然形"):
        return (Joint.IRREALIS, Joint.CONDITIONAL) if kind.startswith("文語") else (Joint.IRREALIS,)
    if form in ("仮定形-一般", "已然形-一般"):
        stands_alone = word.lemma in ("た", "だ") or kind.startswith("文語")  # たら, なら
        return (Joint.CONDITIONAL, Joint.FREE) if stands_alone else (Joint.CONDITIONAL,)
    if form == "連用形-イ音便" and kind == "五段-ラ行":  # ください, なさい
        return Joint.CONTINUATIVE, Joint.FREE
    if form in ("連用形-促音便", "連用形-イ音便", "連用形-撥音便"):
        return (Joint.DE,) if kind in ("五段-ガ行", "五段-ナ行", "五段-バ行", "五段-マ行") else (Joint.TE,)
    if form == "連用形-一般" and kind.startswith("五段") and kind != "五段-サ行":
        return Joint.CONTINUATIVE, Joint.FREE
    if form.startswith("連用形"):
        return Joint.CONTINUATIVE, Joint.TE, Joint.FREE
    return (Joint.DE, Joint.FREE) if kind == "助動詞-ナイ" else (Joint.FREE,)
