import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.document import Code, Span, Text
from docweft.pipeline.segments.shielding import Shield, revealed
from tests.pipeline.scripted import ScriptedEngine


def hidden(text):
    text = Text(text) if isinstance(text, str) else text
    return Shield([text.plain], ScriptedEngine().can_copy).hide(text)


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("Hi {name}, see https://example.org.", "Hi X1, see X2."),
        ("Press <b>`q`</b> to quit 🙂", "Press X1 to quit"),
        ("Use <code>rm <i>file</i></code> with care.", "Use X1 with care."),
        ("It is %dpx wide, or {a}{b}.", "It is X1 wide, or X2."),
        ("First line\\nSecond line", "First line X1 Second line"),
        ("• I ❤️ the word Москва", "I X1 the word X2"),
        ("The X1 model costs {price}.", "The X1 model costs Q1."),
        ("{user} sent {count} new files.", "X1 sent 124 new files."),
        ("(iv) the lid, until :date", "the lid, until X1"),
        ("A 5→3 change", "A X1 change"),
    ],
)
def test_what_the_engine_sees(text, seen):
    assert hidden(text).plain == seen
    assert revealed(hidden(text)) == Text(text)


PIECES = [
    "{n, plural, one {",
    "} other {",
    "}}",
    "#",
    "™",
    "word",
    " ",
    " ",
    "{a}",
    "%s",
    "<b>",
    "</b>",
    "<br>",
    "😀",
    "`c d`",
    ".",
    "5",
    "→",
    "Ж",
    "- ",
    "\\n",
    "X1",
]


@given(st.lists(st.sampled_from([*PIECES, "mark", "atom", "pair"]), max_size=12))
def test_hiding_can_always_be_undone(pieces):
    plain, codes = "", []
    for number, piece in enumerate(pieces):
        here, after = Span(len(plain), len(plain)), Span(len(plain) + len(piece), len(plain) + len(piece))
        if piece == "mark":
            codes.append(Code("mark", here, number))
        elif piece == "atom":
            codes.append(Code("atom", Span(here.start, after.end), number))
        elif piece == "pair":
            codes += [Code("open", here, number), Code("close", after, number)]
        plain += piece
    text = Text(plain, tuple(codes))
    assert revealed(hidden(text)) == text


def test_a_count_before_a_singular_is_one_and_a_blank_is_masked():
    assert hidden("%d file was deleted.").plain == "1 file was deleted."
    assert hidden("Line %d is empty.").plain == "Line X1 is empty."
    assert hidden("Date: ___/___/_____").plain == "Date: X1"


def test_the_reason_after_a_variable_is_no_part_of_the_sentence():
    assert [code.markup.divides for code in hidden("Could not open %s: %s").codes] == [False, True]
    assert [code.markup.divides for code in hidden("Unknown option: %s").codes] == [False]
