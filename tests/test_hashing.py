import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialectmt.hashing import HashTable, ngram_keys
from dialectmt.ragged import code_points

keys = st.integers(0, 2**64 - 1) | st.integers(0, 20)


@given(st.dictionaries(keys, st.integers(1, 99)), st.lists(keys))
def test_a_hash_table_answers_as_a_dictionary_does(known, others):
    table = HashTable(np.array(list(known), np.uint64), np.array(list(known.values()), int))
    asked = [*known, *others]
    assert table.get(np.array(asked, np.uint64)).tolist() == [known.get(key, 0) for key in asked]


@pytest.mark.parametrize("step", [1, 2**32, 2**32 + 1])
def test_a_hash_table_takes_many_regular_keys(step):
    numbers = np.arange(100_000, dtype=np.uint64)
    assert (HashTable(numbers * np.uint64(step), numbers).get(numbers * np.uint64(step)) == numbers).all()


@given(st.text("\0ab字", min_size=3, max_size=30))
def test_ngrams_share_a_key_only_if_they_are_the_same(text):
    found = ngram_keys(code_points(text), np.arange(2, len(text)), 3).ravel().tolist()
    ngrams = [text[end - size : end] for size in (1, 2, 3) for end in range(3, len(text) + 1)]
    assert len(set(found)) == len(set(ngrams)) == len(set(zip(found, ngrams, strict=True)))
