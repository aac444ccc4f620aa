# The tables keep one example a line.
# ruff: noqa: E501
from dataclasses import replace

import pytest

from docweft.discourse.agreement.phenomenon import Agreement
from docweft.discourse.brief import Brief
from docweft.document import LanguagePair, Span
from docweft.errors import InputError
from tests.shorthand import found, rows, surely_mended


def agreement(language, level="all"):
    return Agreement(Brief(LanguagePair("en", language), agreement=level))


def mended(pairs, language, level="all"):
    return surely_mended(pairs[0].target.text, found(agreement(language, level), pairs))


@pytest.mark.parametrize(
    ("language", "source", "target", "expected"),
    rows("""
    es | We saw the red house. | Vimos el casa rojo. | Vimos la casa roja.
    es | They closed the old door. | Cerraron el puerta viejo. | Cerraron la puerta vieja.
    es | The eagle is tired. | El águila está cansado. | El águila está cansada.
    es | We solved the problem. | Resolvimos la problema. | Resolvimos el problema.
    es | The window of the room is open. | La ventana del cuarto está abierto. | La ventana del cuarto está abierta.
    es | The children want milk. | Los niños quiere leche. | Los niños quieren leche.
    es | We bought the books. | Compramos los libro. | Compramos los libros.
    es | We bought the book. | Compramos los libro. | Compramos el libro.
    fr | He talks about the city. | Il parle du ville. | Il parle de la ville.
    fr | The letters were signed. | Les lettres ont été signé. | Les lettres ont été signées.
    fr | We read the reports. | Nous lisons le rapports. | Nous lisons les rapports.
    fr | We want the information. | Nous voulons les information. | Nous voulons les informations.
    fr | The children can come. | Les enfants peut venir. | Les enfants peuvent venir.
    fr | It has a good reputation. | Elle a une bon réputation. | Elle a une bonne réputation.
    de | We have a big problem. | Wir haben ein große Problem. | Wir haben ein großes Problem.
    de | She talks with the teacher. | Sie spricht mit die Lehrerin. | Sie spricht mit der Lehrerin.
    de | The door is open. | Der Tür ist offen. | Die Tür ist offen.
    de | The children play outside. | Die Kinder spielt draußen. | Die Kinder spielen draußen.
    """),
)
def test_faults_are_mended(bitext, language, source, target, expected):
    assert mended(bitext(language, f"{source} | {target}"), language) == expected


@pytest.mark.parametrize(
    ("language", "source", "target"),
    rows("""
    es | The new classroom is clean. | El aula nueva está limpia.
    es | The capital is in the capital. | El capital está en la capital.
    es | The journalist bought orange shirts. | La periodista compró camisas naranja.
    es | The chair and the desk are old. | La silla y el escritorio son viejos.
    es | Most voters are tired. | La mayoría de los votantes están cansados.
    es | I bought a new credit card. | Compré una tarjeta de crédito nueva.
    es | He counts them every day. | Él los cuenta cada día.
    es | The problem is the prices. | El problema son los precios.
    fr | My friend has dark green eyes. | Mon amie a des yeux vert foncé.
    fr | The French and German governments agree. | Les gouvernements français et allemand sont d'accord.
    fr | The government and the opposition have voted. | Le gouvernement et l'opposition ont voté.
    fr | They talked to each other. | Elles se sont parlé.
    fr | The minister has a secret access code. | La ministre a une clé d'accès secrète.
    fr | The nine judges have voted. | Les neuf juges ont voté.
    de | The child is cold. | Dem Kind ist kalt.
    de | The woman was helped. | Der Frau wurde geholfen.
    de | People who have money travel. | Leute, die großes Glück haben, reisen.
    de | The reform planned by the state failed. | Die vom Staat geplante Reform scheiterte.
    fr | The lease lasts three years. | Le bail dure trois ans.
    de | They have long sold good wines. | Sie verkaufen seit langem gute Weine.
    es | I buy glasses but I never throw them away. | Compro gafas pero nunca las tiro.
    es | Marta flew the plane alone. | Marta pilotó el avión sola.
    es | Every few minutes he got a message. | Cada pocos minutos recibía un mensaje.
    de | Open the file | Die Datei öffnen
    de | There are laws that forbid fraud. | Es gibt Gesetze, die Betrug verbieten.
    de | The one product is cheap. | Das eine Produkt ist billig.
    de | The respondents named discrimination. | Oft nannten die Befragten Diskriminierung.
    es | The workers are worse off today. | Los obreros están peor hoy.
    es | I see them and I greet them. | Los veo y los saludo.
    fr | It is his “ambition”. | C’est son « ambition ».
    fr | It is quite another story. | C’est une tout autre histoire.
    es | It opens at nine. | Abre a las nueve.
    de | A street is closed. | Eine Strasse ist gesperrt.
    de | The defence office is closed. | Das Verteidigungsamt ist geschlossen.
    de | We wait a few days. | Wir warten ein paar Tage.
    """),
)
def test_correct_text_is_left_alone(bitext, language, source, target):
    faults = found(agreement(language), bitext(language, f"{source} | {target}"))
    assert [fault.message for fault in faults if fault.severity != "note"] == []


@pytest.mark.parametrize(
    ("language", "source", "target"),
    rows("""
    es | The president of the board spoke. | Habló la presidente del consejo.
    es | The girls came home from the party tired. | Las chicas volvieron de la fiesta cansadas.
    es | His Majesty is tired. | Su Majestad está cansado.
    es | He is a coward. | Es un gallina.
    es | Are you hurt? | ¿Estas herido?
    es | Every woman's dream is to be crowned. | El sueño de toda mujer es ser coronada.
    es | A trio of retired generals began a mutiny. | Un trío de generales retirados iniciaron un motín.
    fr | The foreign and trade policies have changed. | Les politiques étrangère et commerciale ont changé.
    fr | We are at the mercy of the weather. | Nous sommes à la merci du temps.
    fr | They built a small robot car. | Ils ont construit une mini voiture robot.
    fr | What actions can we take? | Quelles actions peut-on mettre en place ?
    fr | Those jobs are of course essential. | Ces emplois sont bien sûr essentiels.
    fr | Nobody was injured. | Personne n'a été blessé.
    fr | Something has happened. | Quelque chose est arrivé.
    fr | They were arrested by Pakistani law enforcement. | Ils ont été arrêtés par les forces de l'ordre pakistanaises.
    fr | They press the grapes. | Ils pressent le raisin.
    de | Is that real gold? | Ist das echtes Gold?
    de | They gave her flowers. | Sie schenkten ihr Blumen.
    de | That gives one personal freedom. | Das gibt einem persönliche Freiheit.
    de | I will not wash your car. | Ich werde deinen Wagen nicht waschen.
    de | It is nobody's fault. | Das ist niemandes Schuld.
    de | The company is gradually running out of partners. | Der Firma gehen nach und nach die Partner aus.
    de | A study commissioned by the maker says so. | Eine vom Hersteller in Auftrag gegebene Studie sagt das.
    de | How did my team at MIT build this camera? | Wie hat mein Team am MIT diese Kamera gebaut?
    """),
)
def test_a_mismatch_with_an_innocent_reading_is_not_edited(bitext, language, source, target):
    assert not any(
        fault.sure for fault in found(agreement(language), bitext(language, f"{source} | {target}"))
    )


def test_of_two_mendings_the_judge_picks_the_case_that_the_verb_takes(bitext):
    pairs = bitext("de", "He accuses the former governor. | Er wirft dem ehemalige Gouverneur Betrug vor.")
    [fault] = found(agreement("de"), pairs)
    assert fault.severity != "note"
    assert [change.edit.replacement for change in fault.changes] == ["ehemaligen"]


@pytest.mark.parametrize("level", ["determiners", "adjectives"])
def test_the_papers_levels_never_change_a_noun(bitext, level):
    pairs = bitext("es", "We bought the books. | Compramos los libro.")
    proposed = [one for each in agreement("es", level).candidates(pairs, {}) for one in each.changes]
    assert all(one.edit.span.end <= len("Compramos los ") for one in proposed)
    assert mended(pairs, "es", level) == "Compramos los libro."


@pytest.mark.parametrize(
    ("level", "expected"),
    [
        ("determiners", "La casa rojo está cerrado."),
        ("adjectives", "La casa roja está cerrado."),
        ("all", "La casa roja está cerrada."),
    ],
)
def test_levels(bitext, level, expected):
    assert (
        mended(bitext("es", "The red house is closed. | El casa rojo está cerrado."), "es", level) == expected
    )


def test_a_fault_points_at_the_word_and_names_the_noun(bitext):
    pairs = bitext("es", "Hello. | Hola.", "We saw the house. | Vimos el casa.")
    [fault] = found(agreement("es"), pairs)
    assert (fault.sentence, fault.span, fault.source_span) == (1, Span(6, 8), Span(11, 16))
    assert fault.message == "“el” does not agree with “casa” (feminine singular)"
    assert {change.sentence for change in fault.changes} == {1}


def test_code_is_not_checked(bitext):
    [pair] = bitext("es", "We saw the house. | Vimos el casa.")
    assert not list(found(agreement("es"), [replace(pair, target_atoms=(Span(9, 13),))]))


def test_a_person_of_unknown_sex_is_reported_and_left(bitext):
    pairs = bitext("fr", "We saw an Italian pianist. | Nous avons vu une pianiste italien.")
    assert not any(fault.sure for fault in found(agreement("fr"), pairs))
    assert all(one.changes for one in agreement("fr").candidates(pairs, {}))
    assert found(agreement("fr"), pairs)


def test_measure_counts_faults_per_thousand_words(bitext):
    [measure] = agreement("es").measures()
    pairs = bitext("es", "We saw the house yesterday. | Ayer vimos el casa.")
    assert measure.formula(measure.statistics(pairs, None)) == 250


def test_other_languages_are_said_to_be_unchecked():
    assert agreement("fr").unchecked() is None
    assert "French, German, Italian" in agreement("sv").unchecked()
    with pytest.raises(InputError, match="determiners"):
        agreement("fr", "verbs")
