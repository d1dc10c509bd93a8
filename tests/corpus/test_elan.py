from xml.sax.saxutils import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.corpus.options import ReadOptions
from dialectmt.corpus.reading import read_corpus
from dialectmt.errors import UserError


def timed(name, start, end, value):
    attributes = f'ANNOTATION_ID="{name}" TIME_SLOT_REF1="t{start}" TIME_SLOT_REF2="t{end}"'
    return annotation("ALIGNABLE_ANNOTATION", attributes, value)


def child(name, parent, value):
    return annotation("REF_ANNOTATION", f'ANNOTATION_ID="{name}" ANNOTATION_REF="{parent}"', value)


def annotation(tag, attributes, value):
    return f"<ANNOTATION><{tag} {attributes}><ANNOTATION_VALUE>{escape(value)}</ANNOTATION_VALUE></{tag}></ANNOTATION>"


def tier(name, *annotations, parent=""):
    return f'<TIER TIER_ID="{name}" PARENT_REF="{parent}">{"".join(annotations)}</TIER>'.replace(' PARENT_REF=""', "")


def read(folder, *tiers, names=None):
    slots = "".join(f'<TIME_SLOT TIME_SLOT_ID="t{n}" TIME_VALUE="{n * 100}"/>' for n in range(60))
    xml = f"<ANNOTATION_DOCUMENT><TIME_ORDER>{slots}</TIME_ORDER>{''.join(tiers)}</ANNOTATION_DOCUMENT>"
    (folder / "首里.eaf").write_text(xml, "utf-8")
    return read_corpus(folder / "首里.eaf", ReadOptions(tiers=names))


def test_overlapping_speakers_keep_their_own_translations(tmp_path):
    corpus = read(
        tmp_path,
        tier("ref@A", timed("a1", 5, 20, "001")),
        tier("tx@A", child("a2", "a1", "わん"), parent="ref@A"),
        tier("ft@A", child("a3", "a1", "私"), parent="ref@A"),
        tier("ft@B", child("b2", "b1", "はい"), parent="tx@B"),
        tier("tx@B", timed("b1", 0, 20, "うー"), timed("b3", 30, 40, "あい")),
    )
    assert [(pair.dialect, pair.text, pair.standard) for pair in corpus.pairs] == [
        ("首里", "うー", "はい"),
        ("首里", "わん", "私"),
    ]
    assert corpus.pairs[1].extra == {"speaker": "A", "id": "a2", "start": "0.500", "end": "2.000"}
    assert [entry.pair.text for entry in corpus.left_out] == ["あい"]


def test_independent_tiers_are_named_by_a_key_and_matched_by_time(tmp_path):
    tiers = (
        tier("one", timed("a1", 0, 10, "a"), timed("a2", 10, 20, "b"), timed("a3", 20, 30, "c")),
        tier("two", timed("b1", 1, 11, "A"), timed("b2", 11, 29, "BC"), timed("b3", 40, 50, "D")),
    )
    with pytest.raises(UserError, match=r"among: one, two.*tiers="):
        read(tmp_path, *tiers)
    corpus = read(tmp_path, *tiers, names="one,t*")
    assert [(pair.text, pair.standard) for pair in corpus.pairs] == [("a", "A"), ("b c", "BC")]
    assert [entry.pair.standard for entry in corpus.left_out] == ["D"]


SPANS = st.lists(st.tuples(st.integers(0, 40), st.integers(0, 15), st.text("あ<&\"'", min_size=1)), max_size=6)


@given(SPANS, SPANS)
def test_no_annotation_is_lost(tmp_path_factory, spoken, written):
    sides = {"方言": [*spoken, (58, 1, "x")], "標準語": [*written, (58, 1, "y")]}
    tiers = [
        tier(name, *(timed(f"{name}{n}", start, start + size, value) for n, (start, size, value) in enumerate(spans)))
        for name, spans in sides.items()
    ]
    corpus = read(tmp_path_factory.getbasetemp(), *tiers)
    pairs = corpus.pairs + [entry.pair for entry in corpus.left_out]
    for side, spans in zip(["text", "standard"], sides.values(), strict=True):
        assert sorted(word for pair in pairs for word in getattr(pair, side).split()) == sorted(s[2] for s in spans)


def test_a_circle_of_references_is_refused(tmp_path):
    with pytest.raises(UserError, match="no time slot"):
        read(tmp_path, tier("tx", child("a1", "a2", "x"), parent="ft"), tier("ft", child("a2", "a1", "y"), parent="tx"))
