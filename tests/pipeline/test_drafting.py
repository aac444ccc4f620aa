import pytest

import docweft
from docweft.api.destinations import InMemory
from tests.pipeline.scripted import ScriptedEngine

SOURCE = "The road was closed for repairs, so the buses took another route."
CLAUSES = {
    "The road was closed for repairs,": "La route était fermée pour travaux.",
    "so the buses took another route.": "Donc les bus ont pris un autre itinéraire.",
}


def translated(text, replies):
    result = docweft.translate(
        InMemory(text.encode()), target_language="fr", engine=ScriptedEngine(replies), sentence_level=True
    )
    return result.files[0].text, [remark.message for remark in result.remarks]


@pytest.mark.parametrize("failure", ["", "La route la route la route la route la route.", SOURCE])
def test_a_failed_sentence_is_translated_by_clause(failure):
    assert translated(SOURCE, {SOURCE: failure, **CLAUSES}) == (
        "La route était fermée pour travaux, donc les bus ont pris un autre itinéraire.",
        [],
    )


def test_what_cannot_be_translated_is_kept_and_reported():
    text, [remark] = translated("Close the door.", {"Close the door.": "de de de de de de"})
    assert text == "Close the door."
    assert "could not translate" in remark


def test_repetition_in_the_source_is_no_loop():
    assert translated("No, no, no, no!", {"No, no, no, no!": "Non, non, non, non !"}) == (
        "Non, non, non, non !",
        [],
    )


def test_a_changed_number_is_masked_and_localised():
    replies = {"It costs 1,400.5 euros.": "Il coûte 400 euros.", "It costs ZXA euros.": "Il coûte ZXA euros."}
    assert translated("It costs 1,400.5 euros.", replies) == ("Il coûte 1\u00a0400,5 euros.", [])


def test_a_retry_that_invents_text_is_not_taken():
    replies = {
        "The farm sold 250 cows.": "La ferme a vendu 350 vaches.",
        "The farm sold ZXA cows.": "Merci de remplir ce formulaire avant ZXA.",
    }
    text, [remark] = translated("The farm sold 250 cows.", replies)
    assert text == "La ferme a vendu 350 vaches."
    assert "250" in remark


def test_a_mask_that_is_always_lost_is_put_back_by_alignment():
    replies = dict.fromkeys(
        ["Open the file X1 now.", "Open the file ZXA now."], "Ouvrez le fichier maintenant."
    )
    text, [remark] = translated("Open the file {path} now.", replies)
    assert text == "Ouvrez le fichier {path} maintenant."
    assert "placeholder" in remark


def test_capitals_are_lowered_for_the_engine_and_raised_again():
    replies = {
        "Keep X1 dry": "Gardez X1 au sec",
        "Please never open the red box.": "Veuillez ne jamais ouvrir la boîte rouge.",
    }
    text, _ = translated("KEEP {ITEM} DRY\n\nPlease NEVER OPEN the red box.", replies)
    assert text.startswith("GARDEZ {ITEM} AU SEC\n\nVeuillez ")
    assert text.endswith("JAMAIS OUVRIR la boîte rouge.")


def test_the_branches_of_a_plural_are_translated_one_by_one():
    replies = {"1 file": "1 fichier", "13 files": "13 fichiers", "Retry?": "Réessayer ?"}
    text, _ = translated(r"{n, plural, one {# file} other {# files}}\nRetry?", replies)
    assert text == r"{n, plural, one {# fichier} other {# fichiers}}\nRéessayer ?"


def test_a_heading_that_the_engine_copies_is_tried_as_a_sentence():
    heading = "The road was closed for repairs"
    replies = {heading: heading, f"{heading}.": "La route était fermée pour travaux."}
    assert translated(heading, replies) == ("La route était fermée pour travaux", [])


def test_a_word_that_the_source_draws_out_is_no_loop():
    source, target = f"N{'o' * 28}, the car is gone!", f"N{'o' * 31}n, la voiture a disparu !"
    assert translated(source, {source: target}) == (target, [])
