import pytest

from docweft.discourse.brief import Brief
from docweft.discourse.terms.glossary import Glossary
from docweft.document import LanguagePair
from docweft.formats.glossary import GlossaryEntry as Entry

ENTRIES = (
    Entry("drive", ("Laufwerk",)),
    Entry("hard drive", ("Festplatte",)),
    Entry("book", ("Buch", "Band")),
    Entry("user", (), ("User",)),
    Entry("type", ("Typ",)),
    Entry("Apple", ("Apple",)),
    Entry("IT", ("EDV",)),
)


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Both drives are full. | Beide Laufwerke sind voll.", [("drive", True)]),
        ("The hard drive is full. | Das Laufwerk ist voll.", [("hard drive", False)]),
        ("The driver overdrives it. | Der Treiber übersteuert es.", []),
        ("I read the books. | Ich las die Bände.", [("book", True)]),
        ("We book a table. | Wir reservieren einen Tisch.", []),
        ("The user waits. | Der User wartet.", [("user", False)]),
        ("The user waits. | Der Benutzer wartet.", [("user", True)]),
        ("Choose the shipping type. | Wählen Sie den Versandtyp.", [("type", True)]),
        ("She ate an apple and liked it. | Sie aß einen Apfel und mochte ihn.", []),
        ("She works at Apple in IT. | Sie arbeitet bei Apfel in der EDV.", [("Apple", False), ("IT", True)]),
        (
            "One drive feeds the other drive. | Ein Laufwerk speist den anderen Antrieb.",
            [("drive", True), ("drive", False)],
        ),
    ],
)
def test_matches(bitext, line, expected):
    matches = Glossary(Brief(LanguagePair("en", "de"), ENTRIES)).matches(*bitext("de", line))
    assert [(match.entry.source, match.satisfied) for match in matches] == expected


def test_a_glossary_typed_with_capitals(bitext):
    brief = Brief(LanguagePair("en", "fr"), (Entry("Folder", ("Dossier",)),))
    [match] = Glossary(brief).matches(*bitext("fr", "Open the folder. | Ouvrez le répertoire."))
    assert (match.entry.accepted, match.satisfied) == (("dossier",), False)


@pytest.mark.parametrize("ending", ["modifiés chaque mois", "changés tous les mois"])
def test_a_rendering_of_several_words_is_found_whole(bitext, ending):
    brief = Brief(LanguagePair("en", "fr"), (Entry("password", ("code secret",)),))
    line = f"Passwords must be changed every month. | Les mots de passe doivent être {ending}."
    [match] = Glossary(brief).matches(*bitext("fr", line))
    assert match.occurrence.target.text == "mots de passe"
