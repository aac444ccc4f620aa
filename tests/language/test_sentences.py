import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.language.sentences import LONGEST_SENTENCE, split_sentences


@pytest.mark.parametrize(
    ("language", "sentences"),
    [
        ("en", ["Prof. Lind left at 6 p.m.", "She was late.", "Why?"]),
        ("en", ['"Are you sure?" he asked.', '"I am.', 'Go on."']),
        ("en", ["It weighs approx. 5 kg."]),
        ("en", ["1. Open the lid.", "2. Pour."]),
        ("en", ["Type `a. B` here.", "Then wait."]),
        ("de", ["Er kam am 3. Oktober.", "Sie blieb."]),
        ("fr", ["Selon M. Dupont, tout va bien.", "« Vraiment ? »", "Oui."]),
    ],
)
def test_boundaries(language, sentences):
    text = " ".join(sentences)
    assert [span.of(text) for span in split_sentences(text, language)] == sentences


def test_chinese_needs_no_spaces():
    assert len(split_sentences("他来了。她走了！", "zh")) == 2


@given(
    st.lists(st.sampled_from(["Word", "a", ". ", "? ", '"', " ", "\u00a0", "。", "x" * 700, "😀", "1", ", "]))
)
def test_nothing_is_lost_and_nothing_is_too_long(pieces):
    text = "".join(pieces)
    sentences = [span.of(text) for span in split_sentences(text, "en")]
    assert "".join("".join(sentences).split()) == "".join(text.split())
    assert all(0 < len(sentence) <= LONGEST_SENTENCE + 10 for sentence in sentences)


def test_only_a_long_stretch_without_punctuation_is_parsed(monkeypatch):
    clause = "the farmers walked slowly to the edge of the river because they wanted to count all the animals"
    text = " and ".join([clause] * 12)
    _, second = split_sentences(text, "en")
    assert second.of(text).startswith(("because they", "and the farmers"))
    monkeypatch.setattr("docweft.language.tagging.tag", None)
    assert len(split_sentences(text.replace(" and ", ", and "), "en")) == 2


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "It is for Ms. Okoye."),
        ("fr", "Voici le Dr. Roux et Mme. Roy."),
        ("de", "Das kostet 5 € inkl. Porto."),
    ],
)
def test_a_title_ends_no_sentence(language, text):
    assert len(split_sentences(text, language)) == 1
