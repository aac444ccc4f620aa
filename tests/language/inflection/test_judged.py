import pytest
import spacy

from docweft.document import apply_edits
from docweft.language.inflection import NounUse, grammar_for
from docweft.language.inflection.forms import FORMS, Cell, forms_of
from docweft.language.locales import languages_with, locale_table


def replaced(language, text, term, *use, required=True):
    """The noun in brackets. No tagger is needed."""
    before, old, after = text.replace("]", "[").split("[")
    doc = spacy.blank(language)(before + old + after)
    span = doc.char_span(len(before), len(before + old))
    result = grammar_for(language).substitute_noun(span, term, NounUse(*use), required=required)
    return apply_edits(doc.text, result.edits)


@pytest.mark.parametrize(
    ("language", "text", "term", "use", "expected"),
    [
        ("ru", "Работайте с новым [файлом].", "папка", ["sg", "other"], "Работайте с новой папкой."),
        ("ru", "Этот [файл] был здесь.", "папка", ["sg", "subject"], "Эта папка была здесь."),
        ("ru", "Откройте [файл].", "учётная запись", ["sg", "other"], "Откройте учётную запись."),
        ("ru", "Список [файлов] готов.", "папка", ["pl", "other"], "Список папок готов."),
        ("ru", "Мы говорим о [файле].", "Docker", ["sg", "other"], "Мы говорим о Docker."),
        ("cs", "Otevřete tento [soubor].", "složka", ["sg", "other"], "Otevřete tuto složku."),
        ("it", "Apri la nuova [cartella].", "archivio", ["sg", "other"], "Apri il nuovo archivio."),
        (
            "it",
            "Il nome della [cartella] è lungo.",
            "archivio",
            ["sg", "other"],
            "Il nome dell'archivio è lungo.",
        ),
        ("it", "Chiudi l’[archivio].", "cartella", ["sg", "other"], "Chiudi la cartella."),
        ("it", "Installa tre [motore].", "modulo", ["pl", "object", True], "Installa tre moduli."),
        ("it", "Ogni [cliente] firma.", "compratore", ["pl", "subject"], "Ogni compratore firma."),
        ("pt", "Os [arquivos] foram apagados.", "pasta", ["pl", "subject"], "As pastas foram apagadas."),
        ("pt", "Abra a nova [pasta].", "sistema", ["sg", "object"], "Abra o novo sistema."),
        ("pl", "Plik jest w nowym [katalogu].", "teczka", ["sg", "other"], "Plik jest w nowej teczce."),
        ("nl", "Wij sluiten de [map] nu.", "bestand", ["sg", "other"], "Wij sluiten het bestand nu."),
        (
            "nl",
            "De 32-jarige [map] staat hier.",
            "bestand",
            ["sg", "subject"],
            "Het 32-jarige bestand staat hier.",
        ),
        ("ru", "Нажмите на [кнопку].", "каталог", ["sg", "other"], "Нажмите на каталог."),
        ("pl", "Nie ma [szans] na kompromis.", "katalog", ["pl", "object"], "Nie ma katalogów na kompromis."),
        ("cs", "To je pěkná [složka].", "soubor", ["sg"], "To je pěkný soubor."),
        ("nl", "Dat is de on-Nederlandse [stad].", "map", ["sg"], "Dat is de on-Nederlandse map."),
        ("en", "Send a [bill] now.", "invoice", ["sg", "other"], "Send an invoice now."),
        ("en", "Two [bills] are due.", "tax entry", ["pl", "subject"], "Two tax entries are due."),
    ],
)
def test_a_required_term_is_inflected_and_its_neighbours_follow(language, text, term, use, expected):
    assert replaced(language, text, term, *use) == expected


def test_a_preferred_term_is_put_in_only_where_nothing_else_must_change():
    assert replaced("ru", "с новым [файлом]", "документ", "sg", required=False) == "с новым документом"
    assert replaced("ru", "с новым [файлом]", "папка", "sg", required=False) == "с новым файлом"


def test_forms_come_from_rows_that_the_word_list_bears_out():
    italian, russian = forms_of("it"), forms_of("ru")
    assert set(italian.inflection("rosse").forms) == {"rosso", "rossa", "rossi", "rosse"}
    assert russian.inflection("новой").forms["новые"] == {"pl"}
    assert russian.inflection("файлом") is None
    assert russian.cells_of("папке") == {Cell("sg", 2), Cell("sg", 5)}


def test_a_lemma_that_begins_another_has_its_own_paradigm():
    russian, genitives = forms_of("ru"), Cell("pl", 1)
    assert [russian.declension(lemma)[genitives] for lemma in ("стол", "столица")] == [
        ("столов",),
        ("столиц",),
    ]


@pytest.mark.parametrize("language", languages_with(FORMS))
def test_every_declension_has_every_case(language):
    table = locale_table(language, "forms")
    for row in (*table["nouns"], *table.get("agreeing", {}).values()):
        halves = row.rpartition(":")[2].split("|")
        assert [len(half.split()) for half in halves] == [len(table.get("cases", "-"))] * 2, row
