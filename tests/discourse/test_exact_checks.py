"""Typography, length, repeated strings and what a catalogue's format shows. None of them needs a tagger."""

import pytest

from benchmarks.exact_checks import exact_faults
from docweft.discourse.omission.text import text_faults
from docweft.document import LanguagePair, apply_edits
from docweft.formats.po_syntax import escape_string
from docweft.pipeline.pairing.files import Reading, open_files
from tests.formats.samples import po
from tests.shorthand import changed, rows


@pytest.fixture
def found(tmp_path):
    def find(text, name="a.po", language=None, source=None, *, notes=False):
        (path := tmp_path / name).write_text(text)
        paths = path, None
        if source:
            (tmp_path / f"en.{name}").write_text(source)
            paths = tmp_path / f"en.{name}", path
        faults = exact_faults(open_files(*paths, Reading("en", language)), with_numbers=False)
        return [fault for fault, _ in faults if notes or fault.severity != "note"]

    return find


def catalogue(*pairs, language="de"):
    entries = (
        f'msgctxt "{at}"\nmsgid "{escape_string(source)}"\nmsgstr "{escape_string(target)}"\n'
        for at, (source, target) in enumerate(pairs)
    )
    return po("\n".join(entries), language=language)


def xliff(*units, attributes=""):
    body = "".join(
        f'<trans-unit id="{at}" {attributes}><source>{source}</source><target>{target}</target></trans-unit>'
        for at, (source, target) in enumerate(units)
    )
    file = f'<file source-language="en" target-language="de"><body>{body}</body></file>'
    return f'<xliff version="1.2">{file}</xliff>'


@pytest.mark.parametrize(
    ("source", "target", "rule"),
    [
        ("Saved.\n", "Gespeichert.", "end-newline"),
        ("Options:", "\nOptionen:", "end-newline"),
        ("Name: ", "Name:", "end-space"),
        ("_Save file", "Datei speichern", "accelerator"),
        ("Delete the file?", "Die Datei löschen.", "end-punctuation"),
        ("Save as…", "Speichern unter", "end-punctuation"),
        ("Open and close", "Öffnen und und schließen", "doubled-word"),
        ("Size (bytes)", "Größe (Bytes", "unpaired-bracket"),
        ('Open "%s" now', "Jetzt „%s öffnen", "unpaired-quote"),
    ],
)
def test_slips(found, source, target, rule):
    assert [fault.rule for fault in found(catalogue((source, target)))] == [rule]


@pytest.mark.parametrize(
    ("language", "source", "target"),
    [
        ("de", "Those that the user has", "Die, die die Person hat"),
        ("de", "First, open it", "a) Öffnen :)"),
        ("de", 'A 12" disc', 'Eine 12"-Platte'),
        ("de", 'Say "yes" (now)', "Sag »ja« (jetzt)"),
        ("de", "Save as...", "Speichern unter …"),
        ("fr", "Making '%s'...", "Création de « %s »…"),
        ("de", "Round _Shape (all)", "Runde Form (a_lle)"),
        ("fr", 'Call "it" now?', "Nous nous disons « ça » ?"),
        ("ja", "_Edit (all): ", "すべて編集（全部）(_E)："),
        ("ja", 'Delete "%s"?', '"%s"を削除しますか。'),
    ],
)
def test_sound_strings_pass(found, language, source, target):
    assert found(catalogue((source, target), language=language)) == []


def test_a_house_style_is_respected_and_a_mixture_is_one_warning(found):
    house = [(f'Open "{word}"', f"»{word}x« öffnen") for word in ("one", "two", "three")]
    assert found(catalogue(*house), notes=True) == []
    others = ('Shut "one"', "„eins“ schließen"), ('Shut "two"', '"zwei" schließen')
    first, second = found(catalogue(*house, *others), notes=True)
    assert (first.rule, first.severity, second.severity) == ("quote-style", "warning", "note")
    assert changed(others[0][1], first.changes) == "»eins« schließen"


def test_french_spaces_and_apostrophes(found):
    pairs = ("Why?", "L’as-tu ?"), ("Who?", "Qu’est-ce\u00a0?"), ("When? At 10:30", "Jusqu'à quand? À 10:30")
    assert {fault.rule for fault in found(catalogue(*pairs, language="fr"))} == {
        "apostrophe-style",
        "punctuation-space",
    }


def test_one_source_with_two_translations_and_two_with_one(found):
    units = rows("""
        Save the changes first. | Speichern Sie erst.
        Turn the device on. | Gerät einschalten.
        Save the changes first. | Sichern Sie zuerst.
        Turn the device off. | Gerät einschalten.
        Open | Öffnen
        Open | Offen
        Lock it | Sperren
        Unlock it | Sperren
        Folder | Ordner
        Folders | Ordner
    """)
    faults = found(xliff(*units), "a.xlf", notes=True)
    assert [(fault.sentence, fault.rule[:6], fault.severity) for fault in faults] == [
        (2, "varied", "warning"),
        (3, "shared", "warning"),
        (5, "varied", "note"),
        (7, "shared", "warning"),
    ]
    assert [each.sentence for each in faults[0].evidence] == [2, 0]


def test_limits_of_length(found):
    [fault] = found(
        xliff(("Save", "Speichern"), ("Go", "Los"), attributes='maxwidth="8" size-unit="char"'), "a.xlf"
    )
    assert fault.message == "the translation has 9 characters, and the limit is 8"
    assert found(xliff(("Save", "Speichern"), attributes='maxwidth="8" size-unit="percent"'), "a.xlf") == []
    cue = "1\n00:00:01,000 --> 00:00:02,000\n{}\n".format
    [fault] = found(cue("Das ist mir völlig gleichgültig."), "a.srt", "de", cue("I don't care."))
    assert fault.rule == "reading-speed"
    assert found(cue("Mir egal."), "a.srt", "de", cue("I don't care.")) == []


def test_an_accelerator_in_xliff(found):
    [fault] = found(xliff(("&amp;Open", "Ö&amp;ffnen"), ("&amp;Save", "Sichern")), "a.xlf")
    assert changed("Sichern", fault.changes) == "&Sichern"


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ('msgid "a"\nmsgstr "b"\n\nmsgid "a"\nmsgstr "b"\n', "the same message is defined at line"),
        ('msgid "a"\nmsgstr "b\\q"\n', "\\q is no escape"),
        (
            'msgid "a"\nmsgid_plural "as"\nmsgstr[0] "b"\n',
            "the header has nplurals=2, but this entry has 1",
        ),
        ('#, fuzzy\n#| msgid "old"\nmsgid "a"\nmsgstr "b"\n', "the source has changed"),
    ],
)
def test_what_only_a_catalogue_shows(found, entries, message):
    [fault] = found(po(entries, plurals="nplurals=2; plural=(n > 1);"))
    assert fault.message.startswith(message)


def quantity_alarms(language, source, target):
    return [
        fault.rule
        for fault in text_faults(source, target, LanguagePair("en", language))
        if fault.severity != "note"
    ]


@pytest.mark.parametrize(
    ("language", "source", "target", "rule"),
    rows("""
    de | It is 3 miles away. | Es ist 3 km entfernt. | number-unit
    de | It is 40 feet high. | Es ist 40 Meter hoch. | number-unit
    de | a three-mile walk | ein Weg von drei Kilometern | number-unit
    fr | Take 5 mg. | Prenez 5 g. | number-unit
    fr | It costs $40. | Il coûte 40 €. | number-unit
    es | It costs 40 million pounds. | Cuesta 40 millones de euros. | number-unit
    es | Wait 3 days. | Espere 3 semanas. | number-unit
    ru | Drive at 60 mph. | Езжайте 60 км/ч. | number-unit
    ja | It weighs 5 pounds. | 重さは5キログラムです。 | number-unit
    de | Keep at -20 °C. | Bei 20 °C lagern. | number-sign
    de | It is 3 miles away. | Es ist 30 km entfernt. | changed-number
    de | It is 3 miles away. | Es ist 5 Meilen entfernt. | changed-number
    ja | It has 50,000 residents. | 人口は50万人です。 | changed-number
    ru | It has 50,000 residents. | В нём 50 миллионов жителей. | changed-number
    """),
)
def test_a_number_is_its_value_sign_and_unit(language, source, target, rule):
    assert quantity_alarms(language, source, target) == [rule]


@pytest.mark.parametrize(
    ("language", "source", "target"),
    rows("""
    de | It is 3 miles away. | Es ist 4,8 km entfernt.
    de | It is 3 miles away. | Es ist 3 Meilen (5 km) entfernt.
    fr | Heat to 350 °F. | Chauffez à 180 °C.
    fr | Wait 48 hours. | Attendez 2 jours.
    fr | It has 5 MB and costs £3. | Il fait 5 Mo et coûte 3 livres.
    es | a 100-yard run | una carrera de 100 metros
    de | It was -20 °C. | Es waren minus 20 Grad.
    de | pages 10-20, a 3 -1 win | Seiten 10 bis 20, ein 3:1
    ja | 50,000 and 120 million on 3 October | 10月3日に5万と1億2000万
    zh | 5 km, 35,000 people, 30% | 5千米，三万五千人，三成
    es | 18 billion, 582,835 and 2,600 million | 18 miles de millones, 582 mil 835 y 2 mil 600 millones
    ru | 50,000 and 2.5 million | 50 тыс. и 2,5 миллиона
    de | a date (e.g., 12/31/99) | ein Datum (z. B. 18.11.2005)
    """),
)
def test_right_quantities_pass(language, source, target):
    assert text_faults(source, target, LanguagePair("en", language)) == [] or "e.g." in source
    assert quantity_alarms(language, source, target) == []


@pytest.mark.parametrize(
    ("language", "source", "target", "mended"),
    rows("""
    fr | It weighs 650 pounds. | Il pèse 650 kilos. | Il pèse 650 livres.
    de | It costs 650 pounds. | Es kostet 650 Euro. | Es kostet 650 Pfund.
    es | It costs 40 dollars. | Cuesta 40 euros. | Cuesta 40 dólares.
    es | It costs 40 million pounds. | Cuesta 40 millones de euros. | Cuesta 40 millones de euros.
    fr | Wait 1 day. | Attendez 1 semaine. | Attendez 1 jour.
    fr | Take 5 mg. | Prenez 5 g. | Prenez 5 mg.
    """),
)
def test_a_unit_is_mended_in_the_translations_language_or_not_at_all(language, source, target, mended):
    [fault] = text_faults(source, target, LanguagePair("en", language))
    assert apply_edits(target, [one.edit for one in fault.changes]).split() == mended.split()
