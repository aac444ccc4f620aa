"""Both languages in one file."""

# ruff: noqa: E501

import pytest

from docweft.errors import InputError
from tests.formats.samples import SAMPLES, ass, epub, read, segments, swapped, texts, unzipped

READABLE = ("text", "lines", "markdown", "mdx", "html", "xhtml", "epub", "srt", "vtt", "ass")
TIMES = "1\n00:00:01,000 --> 00:00:02,000\n"


def both(format, source, language="fr"):
    file = read(format, source)
    return file.interleaved({segment: swapped(segment.text) for segment in segments(file)}, language)


@pytest.mark.parametrize("format", SAMPLES)
def test_a_file_for_reading_holds_both_and_others_refuse(format):
    if format.split()[0] not in READABLE:
        with pytest.raises(InputError, match="--bilingual is for"):
            both(format, SAMPLES[format])
        return
    shown = " ".join(texts(read(format, both(format, SAMPLES[format]))))
    for text in texts(read(format, SAMPLES[format])):
        assert text in shown and text.replace("é", "É").swapcase() in shown


@pytest.mark.parametrize(
    ("format", "source", "expected"),
    [
        ("text", "Title\n\n- One\n- Two\n\n> Quoted.\n", "Title\n\ntITLE\n\n- One\n  oNE\n- Two\n  tWO\n\n> Quoted.\n>\n> qUOTED.\n"),
        ("lines", "One\n\nTwo\n", "One\toNE\n\nTwo\ttWO\n"),
        ("srt", f"{TIMES}- <i>Ready?</i>\n- No.\n", f"{TIMES}- <i>Ready?</i>\n- No.\n- <i>rEADY?</i>\n- nO.\n"),
        ("ass", ass("{\\an8}Yes."), ass("{\\an8}Yes.\\N{\\an8}yES.")),
        ("markdown", "## Top {#a}\n\nSee [it](#a)[^1] ![Map](m)\n\n- One\n\n| Cell |\n|---|\n",
         "## Top {#a}\n\n## tOP\n\nSee [it](#a)[^1] ![Map / mAP](m)\n\nsEE [IT](#a)\n\n- One  \n  oNE\n\n| Cell / cELL |\n|---|\n"),
        ("markdown", "---\ntitle: Top\n---\n> Quoted\n\nHead\n===\n", "---\ntitle: Top / tOP\n---\n> Quoted\n>\n> qUOTED\n\nHead\n===\n\n# hEAD\n"),
        ("html", '<title>Top</title><p id="a" class="b">See <a id="c" href="d">it</a><img src="e"><li>One',
         '<title>Top / tOP</title><p id="a" class="b">See <a id="c" href="d">it</a><img src="e">'
         '<p class="b" lang="fr" dir="ltr">sEE <a href="d">IT</a></p><li>One<br/><span lang="fr" dir="ltr">oNE</span>'),
    ],
)  # fmt: skip
def test_where_the_translation_goes(format, source, expected):
    assert both(format, source).decode() == expected


def test_a_book_declares_both_languages_and_keeps_its_contents_valid():
    members = unzipped(both("epub", epub('<nav><ol><li><a href="a">One</a></li></ol></nav><p>Two</p>'), "ar"))
    assert "<dc:language>en-GB</dc:language><dc:language>ar</dc:language>" in members["book/content.opf"]
    chapter = members["book/text/part 0.xhtml"]
    assert '<li><a href="a">One / oNE</a></li>' in chapter
    assert '<p>Two</p><p xml:lang="ar" dir="rtl">tWO</p>' in chapter
