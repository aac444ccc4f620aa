import pytest

from docweft.language.placeholders import find_placeholders

PROTECTED = [
    *("{0}", "{count:.2f}", "{{ page.title }}", "${HOME}", "%(name)s", "%2$d", "%s", "%.1f", "%APPDATA%"),
    *("https://example.org/a_(b)?c=1&d=2", "www.example.org", "ana.li+x@example.org", "`ls -l`"),
    *(
        r"D:\My Files\notes.txt",
        "/etc/ssh/config",
        "~/.bashrc",
        "setup.py",
        "max_depth",
        "close()",
        "--dry-run",
    ),
    *('<a href="x">', "<br/>", "&nbsp;", "👩‍👩‍👧", "🇫🇷"),
]


@pytest.mark.parametrize("code", PROTECTED)
def test_found_whole_and_without_the_punctuation_after_it(code):
    text = f"Look at {code}, or at {code}."
    assert [found.span.of(text) for found in find_placeholders(text)] == [code, code]


@pytest.mark.parametrize(
    "text",
    ["Up 5% since May, 100% sure.", "and/or, 3/4, 12/05/2020", "a < b > c", "$5 or $10", "R&D; AT&T", "© Me"],
)
def test_prose_has_none(text):
    assert find_placeholders(text) == []


def test_an_emoji_may_be_written_as_its_name():
    assert [found.kind for found in find_placeholders("Done :white_check_mark: at 10:30:15, a:b:c")] == [
        "emoji"
    ]
