import pytest

import docweft
from docweft.discourse.agreement.phenomenon import Agreement
from docweft.discourse.brief import Brief
from docweft.discourse.terms.phenomenon import Terms
from docweft.document import LanguagePair, apply_edits
from docweft.formats.glossary import GlossaryEntry
from docweft.language.annotation import Annotator
from docweft.pipeline.weighing.faults import faults_in


def proposals(source, target, *lines, **brief):
    """Each sentence as its warnings would make it."""
    languages = LanguagePair(source, target)
    bitext = Annotator(languages).pairs(*zip(*(line.split(" | ") for line in lines), strict=True))
    faults = [
        one for one in faults_in(bitext, [Agreement(Brief(languages, **brief))]) if one.severity != "note"
    ]
    assert not any(one.sure or one.severity == "error" for one in faults)
    return [
        apply_edits(
            pair.target.text, [change.edit for one in faults if one.sentence == at for change in one.changes]
        )
        for at, pair in enumerate(bitext)
    ]


@pytest.mark.parametrize(
    ("source", "target", "given", "wrong", "right"),
    [
        (
            "en",
            "it",
            "We have seen the house of my parents. | Abbiamo visto {} casa dei miei genitori.",
            "il",
            "la",
        ),
        ("en", "ru", "We live in this city now. | Теперь мы живём в {} городе.", "этой", "этом"),
        (
            "en",
            "nl",
            "We have sold the house to a friend. | We hebben {} huis aan een vriend verkocht.",
            "de",
            "het",
        ),
        ("en", "cs", "We live in a big house in Prague. | Bydlíme ve {} domě v Praze.", "velkou", "velkém"),
        (
            "en",
            "it",
            "We bought a red car yesterday. | Ieri abbiamo comprato una macchina {}.",
            "rosso",
            "rossa",
        ),
        ("fr", "en", "Les factures sont prêtes. | The invoices {} ready.", "is", "are"),
        ("fr", "en", "Une erreur est survenue. | {} error occurred.", "A", "An"),
    ],
)
def test_a_wrong_form_is_reported_with_the_right_one(source, target, given, wrong, right):
    sound = given.format(right)
    assert proposals(source, target, given.format(wrong), sound) == [sound.split(" | ")[1]] * 2


def test_the_judge_does_not_choose_a_persons_gender_or_a_names():
    lines = [
        "She was the chief engineer. | Она была главным инженером.",
        "I was a soldier. | Я была солдатом.",
    ]
    assert proposals("en", "ru", *lines) == [line.split(" | ")[1] for line in lines]


def test_a_german_phrase_in_another_case_is_reported():
    line = "We called the doctor at once. | Wir haben sofort {} Arzt angerufen."
    assert proposals("en", "de", line.format("der")) == ["Wir haben sofort den Arzt angerufen."]


def test_verbs_are_left_out_on_request():
    line = "Les factures sont prêtes. | The invoices is ready."
    assert proposals("fr", "en", line, agreement="adjectives") == ["The invoices is ready."]


def test_fix_edits_no_language_whose_damage_is_unmeasured(tmp_path):
    (source := tmp_path / "en.txt").write_text("We have seen the house of my parents.\n", encoding="utf-8")
    (target := tmp_path / "it.txt").write_text("Abbiamo visto il casa dei miei genitori.\n", encoding="utf-8")
    languages = {"source_language": "en", "target_language": "it"}
    assert [one.rule for one in docweft.check(source, target, **languages).findings] == ["chosen-form"]
    assert not docweft.fix(source, target, **languages).corrections


@pytest.mark.parametrize(
    ("language", "line", "term", "expected"),
    [
        (
            "ru",
            "Work with this file. | Работайте с этим документом.",
            "file папка",
            "Работайте с этой папкой.",
        ),
        (
            "es",
            "Install three drivers. | Instalar tres motor.",
            "driver controlador",
            "Instalar tres controladores.",
        ),
        ("fr", "All customers sign. | Chaque client signe.", "customer acheteur", "Chaque acheteur signe."),
        (
            "fr",
            "We inform the BUYER. | Nous informons le client.",
            "buyer acheteur",
            "Nous informons l'ACHETEUR.",
        ),
    ],
)
def test_a_glossary_term_takes_its_case_number_and_capitals(language, line, term, expected):
    languages, (word, rendering) = LanguagePair("en", language), term.split()
    [pair] = Annotator(languages).pairs(*zip(line.split(" | "), strict=True))
    [fault] = faults_in([pair], [Terms(Brief(languages, (GlossaryEntry(word, (rendering,)),)))])
    assert fault.sure
    assert apply_edits(pair.target.text, [change.edit for change in fault.changes]) == expected


def test_a_draft_keeps_the_capitals_of_a_defined_term():
    languages = LanguagePair("en", "fr")
    bitext = Annotator(languages).pairs(
        ["The BUYER pays the price.", "The BUYER signs.", "The President and the President sign."],
        ["L'acheteur paie le prix.", "L'ACHETEUR signe.", "Le président et le président signent."],
    )
    [candidate] = Terms(Brief(languages)).candidates(bitext, {})
    assert ([one.edit.replacement for one in candidate.changes], candidate.message) == (["ACHETEUR"], "")
