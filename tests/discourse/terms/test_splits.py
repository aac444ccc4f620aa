from pathlib import Path

import pytest

from docweft.discourse.brief import Brief
from docweft.discourse.terms.phenomenon import Terms
from docweft.discourse.terms.renderings import related
from docweft.document import LanguagePair
from tests.shorthand import changed, found


def faults(pairs, language="fr", phenomenon=None):
    return list(found((phenomenon or Terms(Brief(LanguagePair("en", language)))), pairs))


def mended(pairs, fault):
    return changed(pairs[fault.sentence].target.text, fault.changes)


def test_a_slip_is_found_at_the_minority_and_mended_with_its_grammar(bitext):
    pairs = bitext(
        "fr",
        "The bicycle is in the garage. | Le vélo est dans le garage.",
        "I repaired the bicycle. | J'ai réparé le vélo.",
        "This bicycle is old. | Cette bicyclette est vieille.",
        "She sold the bicycle. | Elle a vendu le vélo.",
    )
    [fault] = faults(pairs)
    assert (fault.severity, fault.sentence, fault.sure) == ("error", 2, True)
    assert fault.span.of(pairs[2].target.text) == "bicyclette"
    assert mended(pairs, fault) == "Ce vélo est vieux."
    assert sorted(one.label for one in fault.evidence) == ["bicyclette", "vélo", "vélo", "vélo"]


def test_a_tie_is_not_mended_unasked(bitext):
    pairs = bitext("es", "The car is red. | El coche es rojo.", "We washed the car. | Lavamos el auto.")
    assert [fault.sure for fault in faults(pairs, "es")] == [False]


def test_a_name_that_is_described_on_purpose_is_not_put_back(bitext):
    pairs = bitext(
        "fr",
        "Japan exports cars. | Le Japon exporte des voitures.",
        "We visited Japan. | Nous avons visité le Japon.",
        "Japan is rich. | Le Japon est riche.",
        "She lives in Japan. | Elle vit au Japon.",
        "They love Japan. | Ils aiment ce pays.",
    )
    assert not any(fault.sure for fault in faults(pairs))


def test_a_name_that_was_taken_for_a_noun(bitext):
    pairs = bitext(
        "fr",
        "We met Carpenter at noon. | Nous avons rencontré Carpenter à midi.",
        "Then Carpenter left. | Puis le charpentier est parti.",
    )
    [fault] = faults(pairs)
    assert fault.sure
    assert mended(pairs, fault) == "Puis Carpenter est parti."


def test_inflections_compounds_and_general_nouns_are_no_splits(bitext):
    german = bitext(
        "de",
        "The house is old. | Das Haus ist alt.",
        "Two houses burned. | Zwei Häuser brannten.",
        "The house door is open. | Die Haustür ist offen.",
    )
    french = bitext(
        "fr", "She is ten years old. | Elle a dix ans.", "The year was hard. | L'année a été dure."
    )
    assert faults(german, "de") == faults(french) == []


def test_two_parties_that_became_one(bitext):
    pairs = bitext(
        "fr",
        "The tenant signs first. | Le locataire signe en premier.",
        "The subtenant signs later. | Le locataire signe plus tard.",
        "The tenant informs the subtenant. | Le locataire informe le locataire.",
    )
    [fault] = [fault for fault in faults(pairs) if fault.severity != "note"]
    assert "are both “locataire”" in fault.message


def test_a_part_follows_the_whole_text(bitext):
    first = bitext("es", *["The car is red. | El coche es rojo."] * 3)
    second = bitext("es", "We washed the car. | Lavamos el auto.")
    terms = Terms(Brief(LanguagePair("en", "es")))
    for part in (first, second):
        terms.collect(part)
    assert faults(first, phenomenon=terms) == []
    assert [mended(second, fault) for fault in faults(second, phenomenon=terms)] == ["Lavamos el coche."]


def test_changes_of_sense_are_never_edited_and_seldom_get_the_warning_that_most_slips_do(bitext):
    warned = {"sense": [], "slip": []}
    for row in Path(__file__).with_name("senses.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        label, language, _, usual, other = row.split("\t")
        each = faults(bitext(language, usual, usual, usual, other), language)
        warned[label].append(any(fault.severity != "note" for fault in each))
        assert label == "slip" or not any(fault.sure for fault in each)
    assert sum(warned["sense"]) <= 0.1 * len(warned["sense"])
    assert sum(warned["slip"]) >= 0.7 * len(warned["slip"])


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("région", "régional", True),
        ("vertrag", "kaufvertrag", True),
        ("état", "etat", True),
        ("contrat", "convention", False),
        ("póliza", "política", False),
    ],
)
def test_related(first, second, expected):
    assert related(first, second) is expected
