"""New sentences take a person's word, unless it was a slip, a turn of phrase or another sense."""

import pytest

from docweft.discourse.brief import Brief
from docweft.discourse.terms.following import HumanTerms
from docweft.document import LanguagePair, Precedent, Segment, Surroundings, Text
from docweft.language.annotation import Annotator
from docweft.pipeline.reuse.setting import among_precedents
from tests.pipeline.scripted import ScriptedEngine
from tests.shorthand import improved

LANGUAGES = LanguagePair("en", "fr")
FREE = (
    "Nobody had expected that things would go quite so badly wrong as they did in the end, and it showed."
    " | Quelle déconvenue, et à la vue de tous !",
    "He made it very clear to all of those who were there that he was not going to put up with it any longer."
    " | Sa patience était à bout, a-t-il prévenu.",
    "It is not as if they had not been told about it over and over again by everyone that they met."
    " | Les avertissements n'avaient pourtant pas manqué.",
)


def followed(*lines):
    """The last line is a draft, and the others are a person's."""
    source, target = lines[-1].split(" | ")
    [draft] = Annotator(LANGUAGES).pairs([source], [target])
    before = tuple(Precedent(*line.split(" | "), is_human=True) for line in lines[:-1])
    draft.segment = Segment(Text(source), surroundings=Surroundings(before))
    [pairs] = among_precedents([[draft]], Annotator(LANGUAGES))
    return improved(pairs, [HumanTerms(Brief(LANGUAGES))], ScriptedEngine({})).bitext[-1].target.text


@pytest.mark.parametrize("others", [(), FREE])
@pytest.mark.parametrize(
    "theirs",
    [
        "The shop opens at nine. | L'échoppe ouvre à neuf heures.",
        "My aunt runs a small shop near the harbour, where she sells rope and paint to the fishermen. | Ma"
        " tante tient une petite échoppe près du port, où elle vend des cordes et de la peinture aux marins.",
    ],
)
def test_one_use_of_a_rare_word_is_enough(theirs, others):
    draft = "Bring the key back to the shop. | Rapportez la clé au magasin."
    assert followed(*others, theirs, draft) == "Rapportez la clé à l'échoppe."


@pytest.mark.parametrize(
    ("theirs", "draft"),
    [
        (
            "The political cost would be high. | Le coût politique serait élevé.",
            "The bank must avoid that at all costs. | La banque doit éviter cela à tout prix.",
        ),
        (
            "The group has prepared a report. | Le group a préparé un rapport.",
            "The group provides services. | Le groupe fournit des services.",
        ),
        (
            "His lack of knowledge is clear. | Sa méconnaissance est claire.",
            "The lack of water is clear. | Le manque d'eau est clair.",
        ),
    ],
)
def test_another_sense_a_slip_and_a_word_that_says_more_are_not_followed(theirs, draft):
    assert followed(theirs, draft) == draft.partition(" | ")[2]


def test_a_name_misspelt_once_in_a_free_translation_is_not_followed():
    theirs = "The fossil was found by Sterling Nesbitt. | Le fossile a été trouvé par Sertling Nesbitt."
    draft = "It was a surprise for Sterling Nesbitt. | Ce fut une surprise pour Sterling Nesbitt."
    assert followed(*FREE, theirs, draft) == draft.partition(" | ")[2]


@pytest.mark.parametrize(
    ("theirs", "draft", "other_sex"),
    [
        ("L'instituteur a parlé.", "La professeure a fait un discours.", "instituteur"),
        ("L'institutrice a parlé.", "Le professeur a fait un discours.", "institutrice"),
    ],
)
def test_a_persons_word_changes_nobodys_sex(theirs, draft, other_sex):
    assert other_sex not in followed(
        f"The teacher spoke. | {theirs}", f"The teacher gave a speech. | {draft}"
    )


def test_a_thing_takes_a_word_of_another_gender():
    theirs = "The printer is old. | L'imprimante est vieille."
    draft = "Plug the printer into the socket. | Branchez l'imprimeur dans la prise."
    assert followed(theirs, draft) == "Branchez l'imprimante dans la prise."
