import pytest

import docweft
from docweft.engines.protocol import Ability, Score
from tests.pipeline.scripted import ScriptedEngine


class ScoringEngine(ScriptedEngine):
    """Finds a rewording less likely by `loss`, and by far more if it adds a `hated` word."""

    abilities = frozenset({Ability.SCORE})

    def __init__(self, replies, loss, hated):
        super().__init__(replies)
        self.loss, self.hated = loss, hated

    def score(self, requests, translations):
        drafts = (self.replies.get(request.text) for request in requests)
        return [
            Score(-1.0 - (text != draft) * (50 if self.hated in text else self.loss), 8)
            for draft, text in zip(drafts, translations, strict=True)
        ]


def translated(drafts, language, loss=0.1, hated="\0", **options):
    engine = ScoringEngine(drafts, loss, hated)
    text = docweft.translate_text(
        "\n".join(drafts), target_language=language, format="lines", engine=engine, **options
    )
    return text.splitlines()


COMPANY = {
    "The company makes shoes.": "L'entreprise fabrique des chaussures.",
    "The company sells boots.": "La société vend des bottes.",
}


@pytest.mark.parametrize(
    ("loss", "weights", "is_unified"),
    [(0.5, {}, True), (16.0, {}, False), (16.0, {"term_consistency": 30.0}, True)],
)
def test_the_engine_may_object_to_a_change(loss, weights, is_unified):
    assert (translated(COMPANY, "fr", loss, weights=weights) != list(COMPANY.values())) == is_unified


def test_a_clear_majority_is_not_overturned():
    drafts = {
        "Download the driver.": "Laden Sie den Treiber herunter.",
        "Update the driver.": "Aktualisieren Sie den Treiber.",
        "Remove the driver.": "Entfernen Sie den Treiber.",
        "Install the driver.": "Installieren Sie den Fahrer.",
    }
    assert translated(drafts, "de", hated="Installieren Sie den Treiber")[:3] == list(drafts.values())[:3]


def test_an_untranslated_defined_term_does_not_spread():
    drafts = {
        "The Customer pays the Fee in May.": "Der Kunde zahlt die Gebühr im Mai.",
        "The Customer owes the Fee in June.": "Der Kunde schuldet die Fee im Juni.",
    }
    assert all("Gebühr" in line for line in translated(drafts, "de"))


def test_a_misspelt_name_does_not_spread():
    drafts = {
        "We met Zorbin in May.": "Nous avons rencontré Sorbyn en mai.",
        "Then Zorbin left.": "Puis Sorbyn est parti.",
        "Nobody saw Zorbin again.": "Personne n'a revu Zorbin.",
    }
    assert translated(drafts, "fr", hated="rencontré Zorbin en")[2] == "Personne n'a revu Zorbin."


def test_a_compound_that_holds_a_name_is_not_the_name_translated():
    drafts = {
        "Cromwell ruled England.": "Cromwell regierte England.",
        "Many people hated Cromwell.": "Viele Menschen hassten Cromwell.",
        "Cromwell died in London.": "Cromwell starb in London.",
        "The statue of Cromwell stays.": "Die Cromwell-Statue bleibt.",
    }
    assert translated(drafts, "de") == list(drafts.values())
