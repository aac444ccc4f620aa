import pytest

from docweft.document import Code, Span, Text
from docweft.pipeline.segments.punctuation import punctuated_like


@pytest.mark.parametrize(
    ("source", "draft", "mended"),
    [
        ("OK", "OK.", "OK"),
        ("‘Go. Now,’ he said. ‘Yes.’", "« Va. Vite», dit-il. «Oui. »", "« Va. Vite », dit-il. « Oui. »"),
        ("Delete the folder", "Supprimer le dossier.", "Supprimer le dossier"),
        ("Save as…", "Enregistrer sous ...", "Enregistrer sous…"),
        ('"Go. It is late."', "« Va. Il est tard.", "« Va. Il est tard. »"),
        ('"Go. It is late," she said.', "Geh. Es ist spät“, sagte sie.", "„Geh. Es ist spät“, sagte sie."),
        ("“Go. It is late.”", '« Va. Il est tard."', "« Va. Il est tard. »"),
        ('He said: "Go. Now."', 'Il dit : "Va. Vite. »', "Il dit : « Va. Vite. »"),
    ],
)
def test_mended(source, draft, mended):
    assert punctuated_like(source, Text(draft)).plain == mended


@pytest.mark.parametrize(
    ("source", "draft"),
    [
        ("Order number", "Bestell-Nr."),
        ("Go on.", "Continuez."),
        ("Made in the USA", "Fabriqué aux É.-U."),
        ('"It goes on in the next paragraph.', "« Cela continue."),
        ('"Go," she said.', "Va, dit-elle."),
        ('A 12" disc', 'Un disque de 12"'),
        ('«Il a dit "non" hier»', '«Dijo "no" ayer»'),
        ('"Go," she said. "Now."', "»Geh«, sagte sie. »Jetzt.«"),
    ],
)
def test_left_alone(source, draft):
    assert punctuated_like(source, Text(draft)).plain == draft


def test_markup_stays_on_its_words():
    bold = Code("open", Span(0, 0), 1), Code("close", Span(10, 10), 1)
    mended = punctuated_like("Go on", Text("Continuez.", bold))
    assert [code.span.start for code in mended.codes] == [0, 9]
