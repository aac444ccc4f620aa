import io

import pytest
from openpyxl import Workbook

from docweft.errors import InputError
from docweft.formats.cast import Member, parse_cast
from docweft.formats.spreadsheet import write_workbook

CAST = (Member(("Inés Roca", "the captain"), "f", ("Tom",), ("*",)), Member(("Tom",), "m"))
TYPED = "Inés Roca | the captain\tf\tTom\t*\nTom\tm\n"


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("cast.tsv", TYPED.encode()),
        ("cast.tsv", f"The people of Act 1\t\n\nName\tGender\tInformal\tFormal\n{TYPED}".encode()),
        ("cast.txt", f"# Act 1\r\n\r\n{TYPED}".encode("utf-16")),
        (
            "cast.csv",
            b'Gender,Name,Formal with,Informal with\nFemale,"Ine\xcc\x81s Roca, the captain",*,Tom\nM,Tom,,',
        ),
        ("cast.csv", "Character;Sex;Informal;Formal\nInés Roca|the captain;F;Tom;*\nTom;M;#N/A;-".encode()),
        ("cast.xlsx", write_workbook([line.split("\t") for line in TYPED.splitlines()])),
    ],
    ids=["tsv", "titled", "utf-16", "csv", "other words", "xlsx"],
)
def test_reads_a_cast_however_it_was_saved(name, data):
    assert parse_cast(data, name) == CAST


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "names nobody"),
        ("Anna f", "put a tab"),
        ("Anna\tqueen", "line 1: the gender is 'queen'"),
        ("Anna\tf\nanna\tm", "line 2: anna is in the cast twice"),
        ("Anna\tf\tTom\ttom", "both formally and informally"),
        ("Anna\tf\t\t\tTom", "more than 4 cells"),
        ("name\tage\nAnna\t30", "none of the columns"),
        ("name\tgender\n\tf", "the name is missing"),
        ("name\tkön\tformal\nAnna\tf\t*", "cannot tell what “kön” is; title it gender"),
        ("name\tgender\ttutoie\nAnna\tf\tTom\nTom\tm", "cannot tell what “tutoie” is"),
    ],
)
def test_names_the_cause_of_a_refusal(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_cast(text.encode(), "cast.tsv")


def test_the_cast_is_found_among_other_sheets():
    book, out = Workbook(), io.BytesIO()
    book.active.append(["Episode", "12"])
    sheet = book.create_sheet("People")
    for line in f"name\tgender\tinformal\tformal\n{TYPED}".splitlines():
        sheet.append(line.split("\t"))
    book.save(out)
    assert parse_cast(out.getvalue(), "cast.xlsx") == CAST
    book.copy_worksheet(sheet)
    book.save(out := io.BytesIO())
    with pytest.raises(InputError, match="both “People” and “People Copy” may be the cast"):
        parse_cast(out.getvalue(), "cast.xlsx")
