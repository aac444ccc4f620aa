"""What every format must do."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from docweft.document import Edit, Span, Text
from docweft.errors import InputError
from docweft.formats import FORMATS, format_of, read_file
from tests.formats.samples import (
    FIRST,
    LAST,
    SAMPLES,
    editable,
    read,
    replaced,
    segments,
    shown,
    swapped,
    translated,
    unzipped,
)

every_format = pytest.mark.parametrize("format", SAMPLES)
text_formats = pytest.mark.parametrize("format", [name for name in SAMPLES if isinstance(SAMPLES[name], str)])
MARKUP = [
    "&", "&amp;", "<", "]]>", '"', "'", "\\", "*", "**", "_", "`", "[", "](", ")", "#", "1.", "-", "|",
    "$", "~~", "!", "é", "語", "😀", "word", " ",
]  # fmt: skip
hostile_words = st.lists(st.sampled_from(MARKUP), max_size=8).map(
    lambda parts: " ".join(f"so {''.join(parts)} on".split())
)


def as_bytes(format):
    return SAMPLES[format].encode() if isinstance(SAMPLES[format], str) else SAMPLES[format]


def readings(file):
    return [shown(editable(file, segment)) for segment in segments(file)]


def test_every_format_has_a_sample():
    assert {name.split()[0] for name in SAMPLES} == set(FORMATS)


@every_format
def test_the_text_is_read(format):
    file = read(format, SAMPLES[format])
    assert [editable(file, segment).plain for segment in segments(file)][-2:] == [FIRST, LAST]


@every_format
def test_no_edit_changes_no_byte(format):
    assert read(format, SAMPLES[format]).edited({}) == as_bytes(format)


@every_format
def test_an_edit_changes_only_its_word(format):
    data = replaced(read(format, SAMPLES[format]), "disk", "plate")
    if isinstance(SAMPLES[format], str):
        assert data.decode() == SAMPLES[format].replace("disk", "plate")
    else:
        assert unzipped(data) == {
            name: text.replace("disk", "plate") for name, text in unzipped(SAMPLES[format]).items()
        }


@every_format
def test_an_edit_across_codes_and_lines_keeps_them_between_the_same_words(format):
    file = read(format, SAMPLES[format])
    data = replaced(file, "a red driver on", "two blue pilots in")
    expected = (
        readings(file)[-2].replace(" a ", " two ").replace("red", "blue").replace("driver on", "pilots in")
    )
    assert readings(read(format, data))[-2] == expected
    assert not isinstance(SAMPLES[format], str) or data.count(b"\n") == SAMPLES[format].count("\n")


@every_format
def test_a_translation_reads_back_with_its_codes(format):
    file = read(format, SAMPLES[format])
    expected = [shown(swapped(segment.text)) for segment in segments(file)]
    assert readings(read(format, translated(file), side="translation")) == expected


@every_format
def test_segments_left_out_stay_as_they_are(format):
    file = read(format, SAMPLES[format])
    data = file.translated({segments(file)[-1]: Text("Gone.")}, "fr")
    assert readings(read(format, data, side="translation")) == [*readings(file)[:-1], "Gone."]


@every_format
@settings(max_examples=25)
@given(words=hostile_words)
def test_words_never_turn_into_markup(format, words):
    file = read(format, SAMPLES[format])
    last = segments(file)[-1]
    for data in (
        file.translated({last: Text(words)}, "fr"),
        file.edited({last: [Edit(Span(0, len(LAST)), words)]}),
    ):
        assert readings(read(format, data, side="translation")) == [*readings(file)[:-1], words]


SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("UTF-8", "UTF-16").encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "windows-1252": lambda text: (
        text.replace("UTF-8", "windows-1252").replace("utf-8", "cp1252").encode("cp1252")
    ),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip("\n").encode(),
    "decomposed": lambda text: unicodedata.normalize("NFD", text).encode(),
}


@text_formats
@pytest.mark.parametrize("habit", SAVED_AS)
def test_files_as_people_save_them(format, habit):
    save, clean = SAVED_AS[habit], read(format, SAMPLES[format])
    file = read(format, save(SAMPLES[format]))
    assert readings(file) == readings(clean)
    assert [segment.line for segment in segments(file)] == [segment.line for segment in segments(clean)]
    assert replaced(file, "disk", "plate") == save(SAMPLES[format].replace("disk", "plate"))
    reread = read(format, translated(file).decode(), side="translation")
    assert readings(reread) == readings(read(format, translated(clean), side="translation"))


@text_formats
def test_a_letter_that_the_encoding_lacks_is_not_lost(format):
    data = replaced(read(format, SAVED_AS["windows-1252"](SAMPLES[format])), "disk", "Łódź")
    file = read(format, data)
    assert editable(file, segments(file)[-2]).plain == FIRST.replace("disk", "Łódź")


@text_formats
def test_an_offset_finds_its_line(format):
    file = read(format, SAMPLES[format])
    line = file.line_of(segments(file)[-2], FIRST.index("disk"))
    assert "disk" in SAMPLES[format].split("\n")[line - 1]


@pytest.mark.parametrize("format", [name for name in SAMPLES if name != "docx"])
def test_only_docx_tracks_changes(format):
    with pytest.raises(InputError, match="only DOCX"):
        replaced(read(format, SAMPLES[format]), "disk", "plate", tracked=True)


def test_public_samples(shared):
    paths = [path for path in (shared / "data/formats").glob("*/*") if format_of(path.name)]
    assert len(paths) > 30
    for path in (path for path in paths if path.stat().st_size < 10**6):
        file = read_file(path)
        assert file.edited({}) == path.read_bytes()
        language = file.translation_language or "fr"
        again = read(format_of(path.name), translated(file, lambda text: text, language))
        assert [each.text.plain for each in segments(again)] == [
            each.text.plain for each in segments(file)
        ], path
