"""Damaged files are read or refused with one clear line; whatever is read can be written and read again."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docweft.document import Edit, LanguagePair, Span
from docweft.errors import InputError
from docweft.formats.glossary import parse_glossary
from tests.formats.samples import SAMPLES, editable, read, segments, translated

SPLINTERS = [
    "\n", "\n\n", "\r", "\t", " ", "  \n", '"', "\\", "\\n", "&", "&#", "<", ">", "</", "<!--",
    "<![CDATA[", "-->", "<b>", "</b>", "<br/>", "*", "`", "[", "](x)", "|", "> ", "- ", "#", "#,", ":",
    "{", "}", "'", ",", ";", "=", "\\u", "&a ", "*a", "msgstr", "1", "\u0301", "\xa0", "\u2028", "é",
]  # fmt: skip


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(st.sampled_from(SPLINTERS)) + text[start + draw(st.integers(0, 4)) :]
    return text


def survives(format, source):
    try:
        file = read(format, source)
    except InputError as error:
        assert str(error).startswith("sample") and "\n" not in str(error)
        return
    assert file.edited({}) == (source.encode() if isinstance(source, str) else source)
    edits = {}
    for segment in segments(file):
        text = editable(file, segment)
        assert not re.search("[\n\r\u2028]", text.plain)
        assert all(0 <= code.span.start <= code.span.end <= len(text.plain) for code in text.codes)
        if (word := re.search("[a-z]{3,}", text.plain)) and not any(
            code.kind == "atom" for code in text.codes
        ):
            edits[segment] = [Edit(Span(*word.span()), "word")]
    try:
        outputs = file.edited(edits), translated(file)
    except InputError:  # a part of a container that is unpacked only now
        assert isinstance(source, bytes)
        return
    for data in outputs:
        assert segments(read(format, data)) or not segments(file)


@pytest.mark.parametrize("format", SAMPLES)
@settings(max_examples=80)
@given(data=st.data())
def test_damaged_files(format, data):
    sample = SAMPLES[format]
    if isinstance(sample, str):
        survives(format, data.draw(damaged(sample)))
    else:
        at = data.draw(st.integers(0, len(sample)))
        survives(format, sample[:at] + data.draw(st.binary(max_size=3)) + sample[at + 2 :])


@given(text=damaged('English;French;Status\ndriver;"pilote | !chauffeur";\ndisk;disque;deprecated\n'))
def test_damaged_glossaries(text):
    try:
        entries = parse_glossary(text.encode(), "terms.csv", LanguagePair("en", "fr"))
    except InputError as error:
        assert str(error).startswith("terms.csv, line ")
    else:
        assert all(entry.source and (entry.accepted or entry.forbidden) for entry in entries)
