import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.discourse.placeholders import placeholder_faults
from docweft.document import Span
from tests.shorthand import surely_mended


def mended(source, target):
    return surely_mended(target, placeholder_faults(source, target))


@pytest.mark.parametrize(
    ("source", "target", "expected"),
    [
        ("%1$s sent it.", "% 1 $ s l'a envoyé.", "%1$s l'a envoyé."),
        ("Hi {{user.name}}.", "Salut {{user.name}.", "Salut {{user.name}}."),
        ("Hi {name}!", "¡Hola {nombre}!", "¡Hola {name}!"),
        ("Hi {name}!", "Hallo { Name }!", "Hallo {name}!"),
        ("See https://a.org/b.", "Siehe https: / / a.org / b.", "Siehe https://a.org/b."),
        ("<b>Stop</b>", "< b >Halt</ b>", "<b>Halt</b>"),
    ],
)
def test_damage_is_mended(source, target, expected):
    assert mended(source, target) == expected


@pytest.mark.parametrize(
    ("source", "target", "message"),
    [
        ("Hi {name}!", "¡Hola!", "{name} is missing"),
        ("Ha 😂😂😂", "Ja", "😂 is missing"),
        ("Hi!", "¡Hola {name}!", "{name} is not in the source"),
        ("%s is 50% full", "ist zu 50 % sicher voll", "%s is missing"),
        ("%d files", "%s Dateien", "%d became %s"),
        ("{0} of {1}", "{0} von {2}", "{1} became {2}"),
        ("%s has %d files", "%d Dateien hat %s", "%d stands where the program fills in %s"),
        ("%s left", "%s %s ging", "%s occurs more often than in the source"),
        ("<b>Stop</b>", "</b>Halt<b>", "</b> is out of order"),
        ("See https://a.org/en.", "Siehe https://a.org/de.", "https://a.org/en became https://a.org/de"),
    ],
)
def test_other_faults_are_left_to_the_user(source, target, message):
    [fault] = placeholder_faults(source, target)
    assert (fault.message, fault.sure) == (message, False)


def test_two_translated_names_are_not_guessed_at():
    assert mended("{user} sent {count}", "{anzahl} von {nutzer}") == "{anzahl} von {nutzer}"


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("%s has %d files", "%2$d Dateien hat %1$s"),
        ("{a} and {b}", "{b} und {a}"),
        ('<img src="a.png" alt="A cat">', '<img src="a.png" alt="Eine Katze">'),
        ("🎉 We won 🏆", "Gewonnen 🎉🏆"),
        ("down by 6%", "um 6 %zu senken"),
        ("Open notes.txt now", "Öffnen Sie die notes.txt-Datei"),
        ("{name} left", "{name} ging, {name}"),
    ],
)
def test_sound_translations_pass(source, target):
    assert placeholder_faults(source, target) == []


def test_words_in_a_usage_line_are_only_noted():
    assert {fault.severity for fault in placeholder_faults("cp <file> <folder>", "cp <Datei> <Ordner>")} == {
        "note"
    }


def test_a_formats_code_is_never_rewritten_as_text():
    [fault] = placeholder_faults("Set max now", "Max setzen", source_atoms=[Span(4, 7)])
    assert not fault.sure


@given(
    st.lists(
        st.sampled_from(["{a}", "%s", "%2$d", "<b>", "</b>", "`x`", "a.txt", "🙂", " ", "so", "{"]),
        max_size=8,
    )
)
def test_a_copy_has_no_faults(pieces):
    assert placeholder_faults("".join(pieces), "".join(pieces)) == []
