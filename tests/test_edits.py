from hypothesis import given, settings
from hypothesis import strategies as st

from docweft.document import Edit, Span, apply_edits
from docweft.edits import composed, edits_between, span_before

texts = st.text("ab ,é", max_size=14)


@st.composite
def edits_of(draw, text):
    cuts = sorted(draw(st.lists(st.integers(0, len(text)), max_size=6)))
    spans = sorted(set(map(Span, cuts[::2], cuts[1::2])))
    return [Edit(span, draw(st.text("xy", max_size=3))) for span in spans]


@settings(max_examples=300)
@given(texts, st.data())
def test_composed_edits_do_both_steps(text, data):
    first = data.draw(edits_of(text))
    between = apply_edits(text, first)
    second = data.draw(edits_of(between))
    assert apply_edits(text, composed(text, first, second)) == apply_edits(between, second)


def test_edits_of_separate_words_stay_separate():
    edits = composed("la casa roja", [Edit(Span(3, 7), "piso")], [Edit(Span(0, 2), "el")])
    assert edits == [Edit(Span(0, 2), "el"), Edit(Span(3, 7), "piso")]


def test_a_span_is_traced_back():
    edits = [Edit(Span(0, 3), "de la")]
    assert span_before(Span(6, 11), "del cargo", edits) == Span(4, 9)
    assert span_before(Span(3, 5), "del cargo", edits) == Span(0, 3)


@given(texts, texts)
def test_edits_between_lead_from_one_text_to_the_other(old, new):
    assert apply_edits(old, edits_between(old, new)) == new


def test_edits_between_are_whole_words():
    assert edits_between("Abra el archivo ya.", "Abra el archivador ya.") == [Edit(Span(8, 15), "archivador")]
