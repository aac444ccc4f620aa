import json
from itertools import combinations
from math import log2

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.errors import InputError
from docweft.language.pmi import PmiStore, counting
from docweft.language.pmi.words import ContentWords, function_words, words_in

WORDS = ["aa", "bb", "cc", "dd", "ee", "ff"]
UNTAGGED = ContentWords("en", frozenset())


@given(
    st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=6), max_size=12),
    st.sampled_from([1, 7, 999]),
)
def test_pmi_is_the_definitions_however_the_work_is_divided(tmp_path_factory, paragraphs, at_once):
    paragraphs, folder = [*paragraphs, WORDS[:2]], tmp_path_factory.mktemp("pmi")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(counting, "_PAIRS_AT_ONCE", at_once)
        counting.write_store(paragraphs, UNTAGGED, folder)
    store = PmiStore(folder)

    def chance(*words):
        return sum(set(words) <= set(paragraph) for paragraph in paragraphs) / len(paragraphs)

    for first, second in combinations(WORDS, 2):
        both = chance(first, second)
        expected = pytest.approx(log2(both / chance(first) / chance(second))) if both else None
        assert store.pmi(first, second) == store.pmi(second, first) == expected


def test_a_long_paragraph_is_cut(tmp_path):
    counting.write_store([[f"w{number}" for number in range(300)]], UNTAGGED, tmp_path)
    store = PmiStore(tmp_path)
    assert (store.paragraphs, store.pmi("w0", "w149"), store.pmi("w149", "w150")) == (2, 1, None)


def test_content_words():
    text = "The hard-hitting rookie isn't playing in 2013."
    assert words_in(text) == ["the", "hard", "hitting", "rookie", "playing", "in"]
    listed = ContentWords("en", function_words([text], "en"))
    expected = [["hard", "hitting", "rookie", "playing"]]
    assert listed.of([text]) == ContentWords("en", None).of([text]) == expected
    assert listed.of(["They saw a baseman"]) == [["saw", "baseman"]]


def test_damaged_and_newer_stores_are_refused(tmp_path):
    with pytest.raises(InputError, match="not a PMI store"):
        PmiStore(tmp_path)
    counting.write_store([WORDS], UNTAGGED, tmp_path)
    (tmp_path / "counts.bin").write_bytes(b"1234")
    with pytest.raises(InputError, match="damaged"):
        PmiStore(tmp_path)
    (tmp_path / "pmi.json").write_text(json.dumps({"version": 99}))
    with pytest.raises(InputError, match="format 99"):
        PmiStore(tmp_path)
