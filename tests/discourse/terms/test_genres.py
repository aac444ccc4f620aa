import pytest

from docweft.api.inputs import brief_of
from docweft.discourse.terms.phenomenon import Terms
from docweft.document import LanguagePair
from docweft.errors import InputError
from tests.shorthand import found

LANGUAGES = LanguagePair("en", "es")
MANUAL = (
    "You must verify the password before you continue. | Debe verificar la contraseña antes de continuar.",
    "You must verify the address of the remote server. | Debe verificar la dirección del servidor remoto.",
    "You must verify the name of the remote printer. | Debe verificar el nombre de la impresora remota.",
    "You must verify the date on the remote screen. | Debe comprobar la fecha en la pantalla distante.",
    "Restart the remote computer. | Reinicie el ordenador remoto.",
)


@pytest.mark.parametrize(
    ("genre", "expected"),
    [
        (None, {"distante"}),
        ("instructions", {"distante", "comprobar"}),
        ("public-information", {"distante"}),
        ("news", set()),
        ("fiction", set()),
    ],
)
def test_what_each_genre_holds(bitext, genre, expected):
    pairs = bitext("es", *MANUAL)
    faults = found(Terms(brief_of(LANGUAGES, genre=genre)), pairs)
    assert {fault.span.of(pairs[fault.sentence].target.text) for fault in faults} == expected


def test_a_verb_is_never_changed_unasked(bitext):
    lines = [line.replace("You must v", "V").replace("Debe verificar", "Verifique") for line in MANUAL]
    pairs = bitext("es", *(line.replace("Debe comprobar", "Compruebe") for line in lines))
    faults = found(Terms(brief_of(LANGUAGES, genre="instructions")), pairs)
    assert [fault.sure for fault in faults if "verify" in fault.message] == [False]


def test_an_unknown_genre():
    with pytest.raises(InputError, match="choose from instructions"):
        brief_of(LANGUAGES, genre="poetry")
