import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.language.inflection.romance.loading import romance_rules
from docweft.language.locales.de.inflection.conjugation import conjugation, readings
from docweft.language.locales.es.enclitics import split_clitics, with_clitics


@pytest.mark.parametrize(
    "row",
    [
        "arbeiten arbeitest arbeitet arbeitetest arbeite",
        "öffnen öffnest öffnet öffnetest öffne",
        "sammeln sammelst sammelt sammeltest sammle",
        "reisen reist reist reistest reise",
        "lesen liest lest lasest lies",
        "teilnehmen teilnimmst teilnehmt teilnahmst teilnimm",
        "erhalten erhältst erhaltet erhieltest erhalte",
        "bereiten bereitest bereitet bereitetest bereite",
        "sein bist seid warst sei",
    ],
)
def test_german_verbs_both_ways(row):
    infinitive, *forms = row.split()
    for slot, form in zip(("P2s", "P2p", "I2s", "Y2s"), forms, strict=True):
        assert conjugation(infinitive)[slot] == form
        assert (infinitive, slot) in readings(form)


@pytest.mark.parametrize(
    "row", ["fírmelo firme lo", "dámelo da me lo", "deme dé me", "comerla comer la", "síguenos sigue nos"]
)
def test_spanish_enclitics_keep_the_stress(row):
    word, verb, *clitics = row.split()
    assert with_clitics(verb, clitics) == word
    assert split_clitics(word, romance_rules("es").vocabulary)[1] == clitics


@given(
    st.sampled_from(["compra", "escriba", "haz", "leer", "dando", "cuida", "envía", "oír", "averigüe"]),
    st.sampled_from([[], ["me"], ["te"], ["se"]]),
    st.sampled_from(["lo", "la", "los", "las"]),
)
def test_enclitics_come_off_as_they_went_on(verb, first, last):
    word = with_clitics(verb, [*first, last])
    assert sum(letter in "áéíóú" for letter in word) <= 1
    assert split_clitics(word, romance_rules("es").vocabulary) == (verb, [*first, last])
