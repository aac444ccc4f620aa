import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.document import Span, apply_edits
from docweft.engines.markup import markup_around, parse_markup
from docweft.engines.protocol import Choice, Suggestion
from docweft.errors import InputError


def test_reads_the_papers_examples():
    marked = parse_markup(
        'An <n translation="aumento">increase</n> at the '
        '<n translation="mesa||escritorio" prob="0.5||0.5"> desk </n>.'
    )
    assert marked.text == "An increase at the  desk ."
    assert marked.suggestions == (
        Suggestion(Span(3, 11), (Choice("aumento"),)),
        Suggestion(Span(20, 24), (Choice("mesa", 0.5), Choice("escritorio", 0.5))),
    )


def test_other_tags_are_text():
    text = 'If a < b &amp; <a href="x">c</a> or <p data-translation="y">d</p>'
    assert parse_markup(text) == (text, (), ())


@pytest.mark.parametrize(
    "text",
    [
        '<n translation="a">word',
        "<n translation=a>word</n>",
        '<n translation="a"></n>',
        '<n translation="">word</n>',
        '<n translation="a||b" prob="1">word</n>',
        '<n translation="a" prob="high">word</n>',
        '<n translation="a" prob="nan">word</n>',
        '<n translation="a"><n translation="b">word</n></n>',
    ],
)
def test_broken_markup_is_refused(text):
    with pytest.raises(InputError):
        parse_markup(text)


@given(st.lists(st.text("ab|<>&\"';é", min_size=1), min_size=1, max_size=3))
def test_what_is_written_is_read_back(texts):
    choices = tuple(Choice(text, 0.25) for text in texts)
    marked = parse_markup(apply_edits("a word here", markup_around(Span(2, 6), choices, probabilities=True)))
    assert marked.text == "a word here"
    assert marked.suggestions == (Suggestion(Span(2, 6), choices),)
