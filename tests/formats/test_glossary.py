import io

import pytest
from openpyxl import Workbook, load_workbook

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.formats.glossary import (
    GlossaryEntry,
    glossary_bytes,
    parse_glossary,
    read_glossary,
)

LANGUAGES = LanguagePair("en", "fr")
PLAIN = (GlossaryEntry("driver", ("pilote",)), GlossaryEntry("key", ("clé",)))


def parsed(text, name="terms.csv", encoding="utf-8"):
    return parse_glossary(text.encode(encoding), name, LANGUAGES)


@pytest.mark.parametrize(
    "text",
    [
        "driver\tpilote\nkey\tclé",
        "driver;pilote;a note, with a comma\r\n\r\n;;\r\n key ; cle\u0301 ;\r\n",
        'sep=,\n"driver", "pilote"\nkey,clé\n',
        "SOURCE,Target\ndriver,pilote\nkey,clé\nempty,\n",
        "Our terms;;\nUpdated:;May;\n\nId;Français;English\n1;pilote;driver\n2;clé;key\n",
        "en-US\tde-DE\tfr_FR\ndriver\tTreiber\tpilote\nkey\tTaste\tclé\n",
        "Source term (EN),Comment (FR),Target term (FR)\ndriver,x,pilote\nkey,y,clé\n",
        "# a comment\tx\n\tdriver\tpilote\n\tkey\tclé\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_layouts(text, encoding):
    assert parsed(text, encoding=encoding) == PLAIN


@pytest.mark.parametrize("row", ["source\tsource", "term\tterme", "English\tanglais", '"big" deal\tcontrat'])
def test_a_first_entry_is_not_taken_for_a_header(row):
    source, target = row.split("\t")
    assert parsed(f"{row}\ndriver\tpilote\n") == (GlossaryEntry(source, (target,)), PLAIN[0])


@pytest.mark.parametrize(
    "text",
    [
        "key\tclé | clef | !touche\nBlue\tBlue\n",
        "key\tclé\nkey\tclef\nkey\t!touche\nBlue\tDNT\n",
        "source,target,forbidden,do not translate\nkey,clé|clef,touche,\nBlue,,,yes\n",
        "en,fr,status\nkey,clé,preferred\nkey,clef,\nkey,touche,Deprecated\nBlue,,do not translate\n",
    ],
)
def test_alternatives_forbidden_renderings_and_names(text):
    assert parsed(text) == (
        GlossaryEntry("key", ("clé", "clef"), ("touche",)),
        GlossaryEntry("Blue", ("Blue",)),
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("driver pilote\n", "line 1: no tab, semicolon or comma"),
        ("English,German\ndriver,Treiber\n", "line 1: no column for fr, only for de, en"),
        ('a,b\nc,"d\ne,f\n', "line 2: cannot split the row"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        parsed(text)


@pytest.mark.parametrize("suffix", ["tsv", "csv", "XLSX", "tbx"])
def test_what_is_written_reads_back(suffix, tmp_path):
    entries = (
        *PLAIN,
        GlossaryEntry("=1+1", ("<a> & 'b'", 'c, "d"; e'), ("-f",)),
        GlossaryEntry("bad", (), ("mal",)),
    )
    columns = {"count": [1, 2, 3, 4, 5], "example": ["@a", "", "b\tc", "", ""]}
    path = tmp_path / f"terms.{suffix}"
    path.write_bytes(glossary_bytes([*entries, GlossaryEntry("open")], path.name, LANGUAGES, columns))
    assert read_glossary(path, LANGUAGES) == entries


def test_text_never_becomes_a_formula():
    entries = [GlossaryEntry("=1+1", ("@x",))]
    assert glossary_bytes(entries, columns={"count": [-1]}).endswith(b"'=1+1\t'@x\t-1\n")
    assert load_workbook(io.BytesIO(glossary_bytes(entries, "terms.xlsx"))).active["A2"].data_type == "s"


def test_a_workbook_with_a_cover_sheet():
    book, out = Workbook(), io.BytesIO()
    book.active.append(["Our terms"])
    sheet = book.create_sheet()
    for row in (["Glossary"], [], ["English", "French"], ["driver", "pilote"], ["key", "clé"]):
        sheet.append(row)
    book.save(out)
    assert parse_glossary(out.getvalue(), "terms.xlsx", LANGUAGES) == PLAIN


def test_both_styles_of_tbx_agree(shared):
    styles = [
        shared / f"data/formats/tbx/ltac.Example_Astronomy_{style}_VALID.tbx" for style in ("DCA", "DCT")
    ]
    first, second = (read_glossary(path, LanguagePair("en", "es")) for path in styles)
    assert first == second
    assert any(entry.source == "open cluster" and entry.accepted for entry in first)
    with pytest.raises(InputError, match="no terms in fi"):
        read_glossary(styles[0], LanguagePair("en", "fi"))
