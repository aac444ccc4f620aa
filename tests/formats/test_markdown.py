from dataclasses import replace

import pytest

from docweft.document import Span, Text
from docweft.errors import InputError
from tests.formats.samples import read, replaced, segments, shown, texts, translated


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("---\nslug: Kept\n---\nText", ["Text"]),
        ("+++\nslug = 'Kept'\n+++\nText", ["Text"]),
        ("---\nA heading\n---\n", ["A heading"]),
        ("```\ncode\n```\n\n    code\n\n$$\nx\n$$\n\n[ref]: http://a.b\n", []),
        ("Run `ls -l` for $x^2$ or $5 at <http://a.b>.", ["Run ⟦ls -l⟧ for ⟦x^2⟧ or $5 at ⟦http://a.b⟧."]),
        ("***Both*** ~~gone~~ snake_case \\*x\\* &copy;", ["‹‹Both›› ‹gone› snake_case *x* ©"]),
        ('[Link](u "Title") ![Alt *text*](v)[^1]\n\n[^1]: Note', ["‹Link›¦¦", "Title", "Alt ‹text›", "Note"]),
        ("- [x] Done\n  - Inner\n    item\n\n> [!NOTE]\n> Mind", ["Done", "Inner item", "Mind"]),
        ("| a | a |\n|---|---|\n| b \\| c | `d` |", ["a", "a", "b | c"]),
        ("One  \nTwo\\\nThree<br>Four", ["One¦ Two¦ Three¦ Four"]),
        ("Press <kbd>Esc</kbd> <b>now</b>", ["Press ⟦Esc⟧ ‹now›"]),
        ('<p align="center">\n<img alt="Logo"> Hello\n</p>\n\n<!-- no -->', ["¦Hello", "Logo"]),
        (
            '## Title {#id}\n\n:::tip\nText\n:::\n\n!!! note "Head"\n    Body',
            ["Title", "Text", "Head", "Body"],
        ),
    ],
)
def test_what_is_read(source, expected):
    assert [shown(segment.text) for segment in segments(read("markdown", source))] == expected


@pytest.mark.parametrize(
    ("source", "words", "expected"),
    [
        ("Text", "1. Mai", "1\\. Mai"),
        ("Text", "- oui", "\\- oui"),
        ("Text", "# un", "\\# un"),
        ("## Text", "1. Le loyer", "## 1. Le loyer"),
        ("Text\n---", "1. Le loyer", "1\\. Le loyer\n---"),
        ("# Text", "touche #", "# touche \\#"),
        ("Text", "a *b* <i>", "a \\*b\\* &lt;i>"),
        ("Text", "on_<a_b>", "on\\_&lt;a_b>"),
        ("Text", "2 * 3 [x] a_b {{< ref a_ >}}", "2 * 3 [x] a_b {{< ref a_ >}}"),
        ("| Text |\n|---|", "a | b", "| a \\| b |\n|---|"),
    ],
)
def test_words_are_escaped_only_where_they_would_be_markup(source, words, expected):
    assert translated(read("markdown", source), lambda _: Text(words)).decode() == expected


def test_emphasis_that_asterisks_cannot_express_becomes_a_tag():
    def moved(text):
        codes = (replace(code, span=Span(at, at)) for code, at in zip(text.codes, (3, 5, 8, 10), strict=True))
        return Text("Je l'ai vu.", tuple(codes))

    assert translated(read("markdown", "**Him** I *saw*."), moved) == b"Je <strong>l'</strong>ai *vu*."


def test_links_named_by_their_text_keep_their_target():
    file = read("markdown", "[guide], [guide][] and ![map].\n\n[guide]: g\n[map]: m\n")
    assert translated(file).startswith(b"[GUIDE][guide], [GUIDE][guide] AND ![MAP][map].\n")
    assert replaced(file, "guide", "book").startswith(b"[book][guide], [guide][] and")


def test_links_to_headings_and_the_declared_language_follow():
    file = read("markdown", "---\nlang: en-GB\n---\n# Set up\n\n[See](#set-up)\n")
    assert file.language == "en-GB"
    output = file.translated({segments(file)[0]: Text("Mise en route")}, "fr")
    assert output == b"---\nlang: fr\n---\n# Mise en route\n\n[See](#mise-en-route)\n"


def test_deep_nesting_is_refused():
    with pytest.raises(InputError, match="nested"):
        read("markdown", "> " * 500 + "text")


def test_a_definition_list_keeps_its_lines():
    file = read("markdown", "Roll\n: The paper that\n  is printed on.\n: A bun.\n")
    assert texts(file) == ["Roll", "The paper that is printed on.", "A bun."]
    assert translated(file).decode() == "rOLL\n: tHE PAPER THAT IS PRINTED ON.\n: a BUN.\n"
