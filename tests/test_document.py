import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.document import Code, Edit, Place, Segment, Sentence, Span, Text, apply_edits


def test_edits_apply_in_any_order():
    edits = [Edit(Span(3, 8), "magasin"), Edit(Span(0, 2), "Le")]
    assert apply_edits("La salle ferme.", edits) == "Le magasin ferme."


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlap"):
        apply_edits("abcdef", [Edit(Span(0, 3), ""), Edit(Span(2, 4), "")])


@given(st.lists(st.tuples(st.text("ab", min_size=1), st.text("xy", min_size=1)), min_size=1), st.data())
def test_codes_keep_enclosing_their_word(words, data):
    chosen = data.draw(st.integers(0, len(words) - 1))
    starts = [sum(len(old) + 1 for old, _ in words[:index]) for index in range(len(words))]
    spans = [Span(start, start + len(old)) for start, (old, _) in zip(starts, words, strict=True)]
    start, end = spans[chosen]
    codes = (Code("open", Span(start, start), 1), Code("close", Span(end, end), 1))
    text = Text(" ".join(old for old, _ in words), codes)
    edited = text.edited(Edit(span, new) for span, (_, new) in zip(spans, words, strict=True))
    assert edited.plain[edited.codes[0].span.start : edited.codes[1].span.start] == words[chosen][1]


def test_a_span_is_located_across_segments():
    first, second = Segment(Text("Hi. We came")), Segment(Text("back home."))
    sentence = Sentence("We came back home.", (Place(first, Span(4, 11)), Place(second, Span(0, 10))))
    assert sentence.locate(Span(3, 12)) == [Place(first, Span(7, 11)), Place(second, Span(0, 4))]
