from types import SimpleNamespace

import pytest
from hypothesis import given, settings

from docweft.discourse.brief import Brief
from docweft.discourse.placeholders import Placeholders, placeholder_faults
from docweft.discourse.segment_pairs import SegmentPair, Side
from docweft.document import LanguagePair, PluralForm, Segment, Span, Text
from docweft.language.pairs import Pair
from tests.language.test_string_syntaxes import STRINGS
from tests.shorthand import changed, rows, surely_mended


def faults(source, target, language="de", **facts):
    both = SegmentPair(Side(source), Side(target), Segment(Text(source), **facts))
    return placeholder_faults(both, LanguagePair("en", language))


def alarms(*arguments, **facts):
    return [
        (fault.severity, fault.message) for fault in faults(*arguments, **facts) if fault.severity != "note"
    ]


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    rows("""
    %1$s sent it. | % 1 $ s l'a envoyé. | %1$s l'a envoyé.
    Hi {{user.name}}. | Salut {{user.name}. | Salut {{user.name}}.
    Hi {name}! | ¡Hola {nombre}! | ¡Hola {name}!
    Hi %(name)s! | ¡Hola %(nombre)s! | ¡Hola %(name)s!
    Hi {name}! | Hallo { Name }! | Hallo {name}!
    See https://a.org/b. | Siehe https: / / a.org / b. | Siehe https://a.org/b.
    <b>Stop</b> | < b >Halt</ b> | <b>Halt</b>
    %d%% done | %d% terminé | %d%% terminé
    %s is below 10%%. | %s est sous 10 %. | %s est sous 10 %%.
    Call :func:`open` first. | Appelez : func : `open`. | Appelez :func:`open`.
    """),
)
def test_damage_is_mended(source, target, expected):
    assert surely_mended(target, faults(source, target)) == expected


@pytest.mark.parametrize(
    ("source", "target", "message"),
    rows("""
    Hi {name}! | ¡Hola! | {name} is missing
    Ha 😂😂😂 | Ja | 😂 is missing
    Hi! | ¡Hola {name}! | {name} is not in the source
    %s is 50% full | ist zu 50 % sicher voll | %s is missing
    %d files | %s Dateien | %d became %s
    {0} of {1} | {0} von {2} | {1} became {2}
    %s has %d files | %d Dateien hat %s | %d stands where the program fills in %s
    %s has %d files | %2$d Dateien hat %s | either all arguments have a number or a name, or none
    %s left | %s %s ging | %s occurs more often than in the source
    <b>Stop</b> | </b>Halt<b> | </b> is out of order
    [b]Stop[/b] now | Halt jetzt | [b]…[/b] is missing around “Stop”
    See https://a.org/help. | Siehe https://a.org/hilfe. | https://a.org/help became https://a.org/hilfe
    See the :term:`cache` page. | Voir :terme:`cache`. | :term:`cache` became :terme:`cache`
    Read the **notes**. | Lisez les notes**. | one ** of the pair around “notes” is missing
    See [help](a.md). | Siehe [Hilfe](b.md). | […](a.md) became […](b.md)
    Use --all. | Nimm --alle. | --all became --alle
    Open README.txt | Readme.txt und Max öffnen {a} | {a} is not in the source
    Can''t open {0} | Impossible d'ouvrir {0} | {0} is read as text here
    {n, plural, other {#}} | {n, pluriel, autre {#}} | “pluriel” is no keyword; ICU's, such as plural, are not translated
    {n, plural, other {#}} | {n, plural, eins {#} other {#}} | “eins” is none of zero, one, two, few, many, other
    {n, plural, other {#}} | {n, plural, one {#}} | the plural has no “other” branch
    {g, select, male {He} other {It}} | {g, select, Mann {Er} other {Es}} | the source has no branch “Mann”; such names are not translated
    """),  # noqa: E501
)
def test_other_faults_are_left_to_the_user(source, target, message):
    [fault] = [each for each in faults(source, target) if each.severity != "note"]
    assert (fault.message, fault.sure) == (message, False)


@pytest.mark.parametrize(
    ("source", "target"),
    rows("""
    {user} sent {count} | {anzahl} von {nutzer}
    cp <file> <folder> | cp <Datei> <Ordner>
    --colour=COLOUR paints INPUT_FILE | --colour=COULEUR peint FICHIER_LU
    Usage: go [OPTION] {file} | Aufruf: go [OPTION] {Datei}
    Open max_depth | Max_depth öffnen
    """),
)
def test_nothing_is_restored_on_a_guess(source, target):
    assert surely_mended(target, faults(source, target)) == target


@pytest.mark.parametrize(
    ("language", "source", "target"),
    rows("""
    de | %s has %d files | %2$d Dateien hat %1$s
    de | {a} and {b} | {b} und {a}
    de | <img src="a.png" alt="A cat"><br> | <img alt='Eine Katze' src='a.png'><br/>
    de | 🎉 We won 🏆 | Gewonnen 🎉🏆
    de | down by 6% | um 6 %zu senken
    de | Open notes.txt now | Öffnen Sie die notes.txt-Datei
    de | {name} left | {name} ging, {name}
    de | cp <file> <folder> | cp <Datei> <Ordner>
    de | Name a file | Gib <Datei> an
    de | %B %d, %Y | %e. %B %Y
    de | Run `make` | Starte „make“
    de | {n, plural, one {Photo} other {Photos}} | {n, plural, one {Foto} other {Fotos}}
    zh | {n, plural, one {# file} other {# files}} | {n} 个文件
    fr | --colour=COLOUR | --colour=COULEUR
    fr | https://a.org/en/b and <a href="/en-US/c">c</a> | https://a.org/fr/b et <a href="/fr/c">c</a>
    fr | Read the `guide <https://a.org>`_ | Lisez le `manuel <https://a.org>`_
    fr | The :term:`cache` | La :term:`réserve <cache>`
    tr | Up by 8% | %8 arttı
    ja | Wrote report.txt to https://a.org/b | report.txtファイルをhttps://a.org/bに書いた
    """),
)
def test_sound_translations_pass(language, source, target):
    assert faults(source, target, language) == []


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    rows("""
    Hi {name}! | ¡Hola! | ¡Hola {name}!
    %s has %d | hat %d | %s hat %d
    %s has %d | %d hat %s | %2$d hat %1$s
    <b>Stop now</b> | Halt jetzt | <b>Halt jetzt</b>
    Hi %(name)s, go | Hallo %(name), los | Hallo %(name)s, los
    <b>Stop</b> | <b>Halt | <b>Halt</b>
    """),
)
def test_what_is_lost_gets_a_proposal(source, target, expected):
    [fault] = faults(source, target)
    assert changed(target, fault.changes) == expected


def test_a_proposal_follows_the_alignment(bitext):
    pairs = bitext("fr", "Read the **notes** today. | Lisez les notes aujourd'hui.")
    [fault] = Placeholders(Brief(LanguagePair("en", "fr"))).faults(pairs)
    assert changed(pairs[0].target.text, fault.changes) == "Lisez les **notes** aujourd'hui."


def test_a_plural_form_needs_the_count_if_it_serves_many():
    def form(target, *, needs_count, general="%d files"):
        plural = PluralForm(1, needs_count, general)
        return alarms(
            general[:-1], target, plural=plural, syntaxes=("python", "gettext") if "(" in general else ()
        )

    assert form("Eine Datei", needs_count=False) == []
    assert form("Один файл", needs_count=True) == [("error", "%d is missing")]
    assert form("Eine Datei", needs_count=False, general="%(who)s has %(n)d files")[0][0] == "warning"


def test_a_plural_has_the_branches_of_its_language():
    source, target = "{n, plural, one {A file} other {# files}}", "{n, plural, one {Файл} other {# файла}}"
    assert [message for _, message in alarms(source, target, "ru")] == [
        "the branch “one” serves many counts, but does not show the count",
        "the language needs a branch “few”, as for 2",
        "the language needs a branch “many”, as for 5",
    ]


def test_the_users_patterns_are_protected():
    assert alarms("Open @@HOME@@ now", "Jetzt @@HEIM@@", protected=("@@\\w+@@",)) == [
        ("error", "@@HOME@@ became @@HEIM@@")
    ]


def test_a_string_is_checked_whole_and_the_fault_goes_to_its_sentence():
    segment = Segment(Text("%s left. It had %d files and {x}."))
    texts = ("%s left.", "Es hatte %2$d Dateien."), ("It had %d files and {x}.", "%1$s ging.")
    bitext = [Pair(*(SimpleNamespace(text=text) for text in pair), [], segment=segment) for pair in texts]
    [fault] = Placeholders(Brief(LanguagePair("en", "de"))).faults(bitext)
    assert (fault.sentence, fault.source_span.of(texts[1][0])) == (1, "{x}")


def test_a_formats_code_is_never_rewritten_as_text():
    both = SegmentPair(Side("Set max now", atoms=[Span(4, 7)]), Side("Max setzen"))
    [fault] = placeholder_faults(both, LanguagePair("en", "de"))
    assert not fault.sure


@settings(derandomize=True, deadline=None, max_examples=200)
@given(STRINGS, STRINGS)
def test_a_copy_has_no_error_and_any_proposal_can_be_made(source, target):
    assert [fault for fault in faults(source, source) if fault.severity == "error"] == []
    for fault in faults(source, target):
        assert isinstance(changed(target, fault.changes), str) and fault.span.end <= len(target)
