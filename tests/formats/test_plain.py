import textwrap

import pytest

from docweft.document import Text
from docweft.errors import InputError
from docweft.formats import limits, parse_bytes, read_file, read_lines
from tests.formats.samples import read, segments, shown, texts, translated

PROSE = (
    "The harbour was empty when Ann came down the hill. She looked for the ferry, but it had left an hour "
    "before. Nobody in the office could say when the next one would come, so she sat down on the wall and "
    "waited for the evening."
)


@pytest.mark.parametrize("width", [32, 50, 66, 72, 80, 100])
def test_wrapped_paragraphs_are_joined_and_wrapped_again(width):
    file = read("text", f"Title\n=====\n\n{textwrap.fill(PROSE, width)}\n")
    assert texts(file) == ["Title", PROSE]
    output = translated(file, lambda text: Text(text.plain.replace("ferry", "very large boat"))).decode()
    assert max(map(len, output.splitlines())) <= width
    assert texts(read("text", output))[1] == PROSE.replace("ferry", "very large boat")


@pytest.mark.parametrize(
    "lines",
    [
        ["The ferry left the harbour an hour ago.", "Nobody could say when it would be back.", "Ann waited."],
        ["Ferry service is cut back again", "The company blamed the price of fuel.", "iPhones are banned."],
        ["apples", "pears", "a bottle of wine."],
        [
            "how long have you had these symptoms",
            "and do you have a fever as well",
            "please sit down over there",
        ],
        ["Open the file in a new window", "Close all the other windows", "Save a copy to the desktop"],
        [PROSE, PROSE.removesuffix("."), PROSE],
    ],
)
def test_lines_that_stand_alone_are_not_run_together(lines):
    assert texts(read("text", "\n".join(lines))) == lines


def test_list_markers_and_quotation_marks_stay_outside():
    source = "1. Open the cover of the printer and take out the\n   old cartridge.\n"
    source += "2. Close it.\n\n> Is it\n> Done?\n"
    file = read("text", source)
    assert texts(file) == [
        "Open the cover of the printer and take out the old cartridge.",
        "Close it.",
        "Is it",
        "Done?",
    ]
    assert translated(file, lambda text: Text("Oui.")) == b"1. Oui.\n2. Oui.\n\n> Oui.\n> Oui.\n"


def test_a_date_at_the_start_of_a_wrapped_line_is_no_list_item():
    lines = [
        "Die Sitzung des Ausschusses, die zuerst auf",
        "den Freitag gelegt war, findet nun erst am",
        "3. Mai statt.",
    ]
    assert texts(read("text", "\n".join(lines))) == [" ".join(lines)]


def test_columns_are_kept_apart():
    [segment] = segments(read("text", "Name\tAnn Reed      Tel\n"))
    assert shown(segment.text) == "Name¦ Ann Reed¦ Tel"


def test_only_line_feeds_end_a_line(tmp_path):
    path = tmp_path / "lines"
    path.write_bytes("a\u2028b\x0cc\rd\r\n\n\te\tf".encode())
    file = read_file(path, "lines")
    assert texts(file) == ["a b c d", "", "e\tf"]
    assert len(read_lines(path)) == 3
    assert translated(file, lambda text: Text("x\ny")) == b"x y\r\nx y\n\tx y\r\n"


def test_docids_divide_the_lines(tmp_path):
    (tmp_path / "text").write_text("a\nb\n\nc\n")
    (tmp_path / "ids").write_text("one\none \ntwo\ntwo\n\n")
    file = read_file(tmp_path / "text", docids=tmp_path / "ids")
    assert [(document.id, len(document.segments)) for document in file.documents] == [("one", 2), ("two", 2)]
    (tmp_path / "ids").write_text("one\n")
    with pytest.raises(InputError, match=r"ids has 1 lines, but .*text has 4"):
        read_file(tmp_path / "text", docids=tmp_path / "ids")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("là", "utf-8"),
        ("Ã©", "utf-8"),
        ("It costs £5, it’s said.", "cp1252"),
        ("Příliš žluťoučký kůň utekl.", "cp1250"),
    ],
)
def test_encodings(text, encoding):
    assert texts(read("lines", text.encode(encoding))) == [text]


@pytest.mark.parametrize(
    ("data", "name", "format", "message"),
    [
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff", "a.txt", None, "a.txt, line 1"),
        (b"%PDF-1.7", "a.PDF", None, "not supported; save it as DOCX"),
        (b"\\begin{table}", "a.tex", None, "does not know .tex files"),
        (b"text", "a.txt", "word", "unknown format 'word'"),
        (b"text", "a.docx", None, "not a zip container"),
        (b"ok\n" + b"a" * (limits.SEGMENT_CHARACTERS + 1), "a.txt", None, "line 2: a paragraph is longer"),
    ],
    ids=["binary", "unsupported", "not prose", "unknown", "no zip", "too long"],
)
def test_refusals_name_their_cause(data, name, format, message):
    with pytest.raises(InputError, match=message):
        parse_bytes(data, name, format)


def test_missing_and_oversized_files(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="cannot read"):
        read_file(tmp_path / "absent.txt")
    (tmp_path / "A.MD").write_text("# Title")
    assert texts(read_file(tmp_path / "A.MD")) == ["Title"]
    monkeypatch.setattr(limits, "FILE_BYTES", 3)
    with pytest.raises(InputError, match="larger than the limit"):
        read_file(tmp_path / "A.MD")


def test_a_short_paragraph_of_a_wrapped_file_is_wrapped_once_it_grows():
    file = read("text", f"{textwrap.fill(PROSE, 50)}\n\nThe ferry came at last, and she went aboard.\n")
    output = translated(file, lambda text: Text(text.plain.replace("ferry", "very large boat"))).decode()
    assert output.endswith("\n\nThe very large boat came at last, and she went\naboard.\n")
