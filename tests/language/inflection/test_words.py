import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.language.inflection import grammar_for
from docweft.language.inflection.cells import FEMININE, MASCULINE, PLURAL, SINGULAR
from docweft.language.locales.es.grammar import takes_el
from docweft.language.locales.fr.elision import elides
from docweft.language.tagging import tag, tagger


@pytest.mark.parametrize(
    ("language", "forms", "lemma"),
    [
        ("de", "Vertrag Vertrags Vertrages Verträge Verträgen", "Vertrag"),
        ("de", "Beschäftigte Beschäftigten Beschäftigter", "Beschäftigte"),
        ("de", "Benutzerkonten Benutzerkontos", "Benutzerkonto"),
        ("de", "teure teuren teuer", "teuer"),
        ("fr", "locaux locale local", "local"),
        ("fr", "nouvelle nouveaux nouvel", "nouveau"),
        ("es", "luces luz", "luz"),
        ("es", "alemana alemanes", "alemán"),
        ("en", "children child", "child"),
    ],
)
def test_inflections_share_a_lemma(language, forms, lemma):
    assert {grammar_for(language).word_lemma(form) for form in forms.split()} == {lemma}


def test_a_lemma_does_not_depend_on_the_tagger():
    [doc] = tag(["Vimos el casa rojo y las casas."], "es")
    assert grammar_for("es").lemma(doc[2]) == grammar_for("es").lemma(doc[6]) == "casa"


@pytest.mark.parametrize(
    ("language", "text", "term", "found"),
    [
        ("fr", "Les cartes mémoire et une carte.", "carte mémoire", ["cartes mémoire"]),
        ("fr", "Saisissez vos codes d’accès.", "code d'accès", ["codes d’accès"]),
        ("fr", "Le cartable est là.", "carte", []),
        ("es", "Las Luces Rojas y la luz roja.", "luz roja", ["Luces Rojas", "luz roja"]),
        ("de", "Er hilft juristischen Personen.", "juristische Person", ["juristischen Personen"]),
        ("de", "Die Datei wurde geteilt.", "teilen", ["geteilt"]),
        ("de", "Wir legen ein neues Konto an.", "anlegen", ["legen"]),
        ("en", "Two memory cards.", "memory card", ["memory cards"]),
    ],
)
def test_find(language, text, term, found):
    assert [span.text for span in grammar_for(language).find(term, tag([text], language)[0])] == found


@pytest.mark.parametrize(
    ("language", "text", "start", "end", "citation"),
    [
        ("fr", "Les cartes mémoire sont là.", 1, 3, "carte mémoire"),
        ("es", "Vemos las luces rojas.", 2, 4, "luz roja"),
        ("de", "Er hilft den juristischen Personen.", 3, 5, "juristische Person"),
    ],
)
def test_citation_form(language, text, start, end, citation):
    assert grammar_for(language).citation_form(tag([text], language)[0][start:end]) == citation


@pytest.mark.parametrize(
    ("language", "nouns", "others"),
    [
        ("fr", ["livre", "code d’accès"], ["partager", "par défaut"]),
        ("es", ["cuota", "tarjeta de memoria"], ["restablecer", "por defecto"]),
        ("de", ["Rechner", "juristische Person"], ["teilen", "auf Anfrage"]),
    ],
)
def test_is_noun(language, nouns, others):
    assert [term for term in nouns + others if grammar_for(language).is_noun(term)] == nouns


def test_compounds():
    german = grammar_for("de")
    assert german.parts("Vertragsnummern") == ["Vertrag", "Nummer"]
    assert german.parts("Regierung") == ["Regierung"]
    assert german.compound(["Kunde", "Konto"]) == "Kundenkonto"
    assert german.compound(["PDF", "Datei"]) == "PDF-Datei"
    assert german.replace_part("Vereinbarungsnummer", "Vereinbarung", "Vertrag") == "Vertragsnummer"
    assert german.replace_part("Mietvereinbarungen", "Vereinbarung", "Vertrag") == "Mietvertrag"
    assert german.replace_part("Mietvertrag", "Nummer", "Zahl") is None


@pytest.mark.parametrize(
    ("singular", "plural"),
    [("ist", "sind"), ("hat", "haben"), ("liest", "lesen"), ("hält", "halten"), ("ging", "gingen")],
)
def test_german_third_person(singular, plural):
    verbs = grammar_for("de").rules.vocabulary.verbs
    assert [form for _, form in verbs.third_person(singular)] == [singular, plural]
    assert verbs.third_person(plural) == verbs.third_person(singular)


def test_sounds_that_change_the_article():
    assert [elides(word) for word in ("ami", "hôtel", "héroïne", "yeux")] == [True] * 4
    assert [elides(word) for word in ("héros", "hausse", "onze", "yaourt")] == [False] * 4
    assert [takes_el(word) for word in ("agua", "águila", "hacha", "aula")] == [True] * 4
    assert [takes_el(word) for word in ("amiga", "arena", "harina", "hache")] == [False] * 4


def test_word_cells_allow_for_el_agua():
    spanish = grammar_for("es")
    assert spanish.word_cells("El").determiner & spanish.word_cells("agua").noun
    assert not spanish.word_cells("el").determiner & spanish.word_cells("casa").noun
    assert grammar_for("sv").word_cells("huset") == (0, 0, 0)


@given(st.sampled_from(["de", "es", "fr", "en", "tlh"]), st.text(max_size=12))
def test_any_text_can_be_looked_up(language, word):
    grammar = grammar_for(language)
    assert isinstance(grammar.word_lemma(word), str)
    assert {type(grammar.is_word(word)), type(grammar.is_noun(word))} == {bool}
    assert len(grammar.word_cells(word)) == 3
    assert grammar.parts(word)


@pytest.mark.parametrize("language", ["es", "fr"])
def test_endings_give_the_gender_of_most_nouns(shared, language):
    with gzip.open(shared / f"data/inflection/{language}.nom.gz", "rt", encoding="utf-8") as file:
        rows = [
            row for row in map(str.split, file) if len(row) == 3 and row[2][2] in "MF" and row[2][3] in "SP"
        ]
    cells = {"M": MASCULINE, "F": FEMININE, "S": SINGULAR, "P": PLURAL}
    guess = grammar_for(language).rules.vocabulary.guessed_noun
    right = [
        bool(guess(form) & cells[tag[2]] & cells[tag[3]])
        for form, _, tag in random.Random(1).sample(rows, 2000)
    ]
    assert sum(right) / len(right) > 0.8


@pytest.mark.parametrize("word", ["compagnie", "téléphone", "ressource", "kilo"])
def test_a_french_noun_is_not_exchanged_for_its_abbreviation(word):
    grammar = grammar_for("fr")
    own, other = tag([tagger("fr").make_doc(f"Nous voyons les {one}s.") for one in (word, "maison")], "fr")
    assert grammar.citation_form(own[3:4]) == word
    assert [edit.replacement for edit in grammar.substitute(other[3:4], word).edits] == [f"{word}s"]
