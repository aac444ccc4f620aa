import io
from contextlib import suppress
from itertools import combinations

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
from docweft.formats.glossary.extending import extended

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
        "English term,Part of speech,French equivalent\ndriver,noun,pilote\nkey,noun,clé\n",
        "ID,UK English,Canadian French\nT1,driver,pilote\nT2,key,clé\n",
        "#,English (US),French (CA),French comment\n1,driver,pilote,x\n2,key,clé,y\n",
        "T1,driver,pilote\nT2,key,clé\n",
        "Client,ACME\nsource,target\ndriver,pilote\nsource,target\nkey,clé\n",
        "en,fr\ndriver,pilote\nkey,clé\na,#N/A\nb,n/a\nc,-\nd,TBD\ne,?\nf,0\n#REF!,x\n",
        "en,fr,status\ndriver,pilote,OK\nkey,clé,approved\ncar,char,not approved\nbus,car,pending\n",
        "source,target,approved\ndriver,pilote,yes\nkey,clé,x\ncar,char,no\nbus,car,\n",
        "sourceLang,targetLang,sourceString,targetString\nen,fr,driver,pilote\nen,de,key,Taste\nen,fr,key,clé\n",
        'en,fr,note\ndriver,pilote,"one, two\nthree"\nkey,clé,\n',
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
        "key,clé\nkey,clef\nkey,touche,obsolete\nBlue,Blue\n",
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
        ('"smart quote,guillemet\nshop,boutique\ndisk 5",disque\n', "line 1: a quotation mark here joins"),
        ("English,Wortart,Entsprechung\nshop,Nomen,boutique\n", "which of the columns “English”, “Wortart”"),
        ("Term,Definition\nshop,a place that sells\n", "which of the columns “Term”, “Definition” is in fr"),
        ("Lemma,Klasse,Wort\nshop,noun,boutique\n", "column 2 holds word classes"),
        ("en,fr-FR,fr-CA\nemail,e-mail,courriel\n", "“fr-FR” and “fr-CA” are both fr; choose one"),
        ("en,fr,status\nkey,clé,B2\n", "line 2: unknown status “B2”"),
        ("en,fr\nkey,clé, clef\n", "line 2: more cells than the header"),
        ('en,fr\nkey,"clé\nclef"\n', "line 2: the cell that starts “clé” has several lines"),
        ("en,fr\nkey,clé\n\nen,de\nkey,Taste\n", "line 4: a second table"),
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


def workbook(**sheets):
    book, out = Workbook(), io.BytesIO()
    for title, text in sheets.items():
        sheet = book.create_sheet(title.replace("_", "-"))
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(out)
    return out.getvalue()


FRENCH, GERMAN = "source,target\ndriver,pilote\nkey,clé", "source,target\ndriver,Treiber\nkey,Taste"


@pytest.mark.parametrize(
    "sheets",
    [
        {"German": GERMAN, "French": FRENCH},
        {"EN_DE": GERMAN, "EN_FR": FRENCH},
        {"Terms": FRENCH, "Edits": "Item,Comment\nkey,removed by Anna", "Who": "Anna,Tom"},
        {"Old": "en,fr\nkey,touche", "A": "en,fr\ndriver,pilote", "B": "en,de,fr\nkey,Taste,clé"},
    ],
)
def test_only_the_sheets_of_the_glossary_are_read(sheets, caplog):
    caplog.set_level("INFO", "docweft")
    assert parse_glossary(workbook(**sheets), "terms.xlsx", LANGUAGES) == PLAIN
    [line] = caplog.messages
    assert line.startswith("terms.xlsx: 2 entries from columns “")
    assert "; not read: “" in line


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ({"One": GERMAN, "Two": FRENCH}, "“One” and “Two” translate “driver” differently"),
        ({"German": GERMAN}, "no sheet for fr, only “German”"),
        ({"One": "driver,pilote", "Two": "Anna,Tom"}, "which of the sheets “One”, “Two”"),
    ],
)
def test_sheets_that_cannot_be_told_apart_are_refused(sheets, message):
    with pytest.raises(InputError, match=message):
        parse_glossary(workbook(**sheets), "terms.xlsx", LANGUAGES)


def test_the_region_picks_the_column():
    data = b"en,fr-FR,French (Canada)\nemail,e-mail,courriel\n"
    assert parse_glossary(data, "a.csv", LanguagePair("en", "fr-CA"))[0].accepted == ("courriel",)
    with pytest.raises(InputError, match="no column for fr-BE, only “fr-FR”"):
        parse_glossary(data, "a.csv", LanguagePair("en", "fr-BE"))


def test_a_stray_quote_in_a_typed_file_joins_no_rows():
    assert parsed('"smart\tchic\ndriver\tpilote\nkey\tclé\ndisk 5"\tdisque\n')[1:3] == PLAIN


def test_no_guessed_encoding_garbles_a_term():
    words = ["règle", "fenêtre", "très", "première", "après", "société", "collègue", "procès"]
    for pair in combinations(words, 2):
        with suppress(InputError):
            entries = parsed("one,{}\ntwo,{}\n".format(*pair), encoding="cp1252")
            assert tuple(entry.accepted[0] for entry in entries) == pair


@pytest.mark.parametrize("suffix", ["tsv", "csv", "xlsx", "tbx"])
def test_new_terms_are_added_to_what_was_filled_in(suffix):
    name = f"terms.{suffix}"
    filled_in = glossary_bytes([PLAIN[0], GlossaryEntry("open")], name, LANGUAGES, {"count": [1, 2]})
    listed = [GlossaryEntry("Driver", ("chauffeur",)), GlossaryEntry("open", ("ouvert",)), PLAIN[1]]
    data, added = extended(filled_in, name, LANGUAGES, listed, {"count": [3, 4, 5]})
    assert (parse_glossary(data, name, LANGUAGES), added) == (PLAIN, 1)


def test_added_rows_follow_the_files_own_layout():
    given = "Our terms\r\nNote;French;English\r\nAsk Anna;pilote;driver".encode("utf-16")
    data, _ = extended(given, "terms.csv", LANGUAGES, PLAIN, {})
    assert data == given + "\r\n;clé;key\r\n".encode("utf-16-le")


def test_both_styles_of_tbx_agree(shared):
    styles = [
        shared / f"data/formats/tbx/ltac.Example_Astronomy_{style}_VALID.tbx" for style in ("DCA", "DCT")
    ]
    first, second = (read_glossary(path, LanguagePair("en", "es")) for path in styles)
    assert first == second
    assert any(entry.source == "open cluster" and entry.accepted for entry in first)
    with pytest.raises(InputError, match="no terms in fi"):
        read_glossary(styles[0], LanguagePair("en", "fi"))
