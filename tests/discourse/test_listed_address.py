# ruff: noqa: E501

import pytest

from docweft.discourse.address import Address
from docweft.discourse.brief import Brief
from docweft.document import LanguagePair, apply_edits
from docweft.language.annotation import Annotator
from docweft.pipeline.weighing.faults import faults_in

TWINS = """
it | You can change your password. | Puoi cambiare la tua password. | Può cambiare la sua password.
it | Please enter your name. | Per favore, inserisci il tuo nome. | Per favore, inserisca il suo nome.
it | If you want, I will help you. | Se vuoi, ti aiuterò. | Se vuole, la aiuterò.
it | Do not close the window! | Non chiudere la finestra! | Non chiuda la finestra!
it | You must register first. | Devi prima registrarti. | Deve prima registrarsi.
pt | You know that she is right. | Tu sabes que ela tem razão. | Você sabe que ela tem razão.
pt | Tell me what you want. | Diz-me o que queres. | Diga-me o que quer.
nl | Can you change your password? | Kun je je wachtwoord wijzigen? | Kunt u uw wachtwoord wijzigen?
nl | Do you work here, or must you leave? | Werk je hier, of moet je weg? | Werkt u hier, of moet u weg?
nl | That is the town where you live. | Dat is de stad waar je woont. | Dat is de stad waar u woont.
ru | If you speak, call me. | Если ты говоришь, позвони мне. | Если вы говорите, позвоните мне.
cs | Open the file and enter a name. | Otevři soubor a zadej jméno. | Otevřete soubor a zadejte jméno.
cs | I will give you those books. | Dám ti ty knihy. | Dám vám ty knihy.
"""


def found(locale, source, *targets, formality=None):
    languages = LanguagePair("en", locale)
    bitext = Annotator(languages).pairs([source] * len(targets), targets)
    return faults_in(bitext, [Address(Brief(languages, formality=formality))])


def set_to(formality, locale, source, target):
    faults = found(locale, source, target, formality=formality)
    return apply_edits(target, [change.edit for one in faults if one.sure for change in one.changes])


@pytest.mark.parametrize("row", TWINS.strip().split("\n"))
def test_either_form_becomes_the_other(row):
    language, source, informal, formal = row.split(" | ")
    assert set_to("formal", language, source, informal) == formal
    assert set_to("informal", language, source, formal) == informal
    assert not found(language, source, informal, informal) + found(language, source, formal, formal)


def test_a_russian_past_becomes_formal_but_gets_no_gender():
    source, formal = "You said that you were ready.", "Вы сказали, что готовы."
    assert set_to("formal", "ru", source, "Ты сказала, что готова.") == formal
    [fault] = found("ru", source, formal, formality="informal")
    assert not fault.changes


def test_an_impersonal_verb_and_a_label_are_no_address():
    assert not found("it", "You can save the file.", "Si può salvare il file.", formality="informal")
    assert not found("it", "Save the file", "Salva il file", formality="formal")


def test_two_forms_in_one_sentence_are_reported_and_not_mended():
    source = "If you forget your password, you can reset it."
    [fault] = found("nl", source, "Als u uw wachtwoord vergeet, kun je het herstellen.")
    assert (fault.severity, fault.sure) == ("warning", False)


def test_brazilians_say_voce_to_friends():
    line = "You can go.", "Você pode ir."
    assert set_to("informal", "pt-BR", *line) == "Você pode ir."
    assert set_to("informal", "pt-PT", *line) == "Tu podes ir."


def test_a_czech_plural_keeps_its_form():
    source, target = "You did not pay on time!", "Nezaplatili jste včas!"
    assert set_to("informal", "cs", source, target) == target


@pytest.mark.parametrize(
    "row",
    [
        "ru | Your Honor, my client is here. | Ваша честь, мой клиент здесь. | Ваша честь, мой клиент здесь.",
        "ru | Forgot the password? Enter your name. | Забыли пароль? Введите имя. | Забыли пароль? Введите имя.",
        "cs | Are you ready? | Jste připraveni? | Jste připraveni?",
        "cs | Are you new here? | Jste tady nový? | Jsi tady nový?",
        "pt | I will go with you. | Eu vou com você. | Eu vou com você.",
        "it | You must specify a name. | Deve essere specificato un nome. | Deve essere specificato un nome.",
        "pt | You know that you can talk. | Você sabe que podem conversar. | Tu sabes que podem conversar.",
        "nl | It is done. You can go on and sign in. | Klaar. U kunt verdergaan en zich aanmelden. | Klaar. Je kunt verdergaan en je aanmelden.",
    ],
)
def test_no_word_is_left_behind_and_no_other_is_changed(row):
    language, source, formal, informal = row.split(" | ")
    assert set_to("informal", language, source, formal) == informal


def test_a_verb_may_end_the_text():
    assert set_to("informal", "it", "As you wish", "Come desidera") == "Come desideri"
