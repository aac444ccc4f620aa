# The tables keep one example a line.
# ruff: noqa: E501
import pytest
from hypothesis import given
from hypothesis import strategies as st

from docweft.document import apply_edits
from docweft.language.inflection import grammar_for
from docweft.language.tagging import tag
from tests.shorthand import rows


def marked_span(language, marked):
    start, end = marked.index("["), marked.index("]") - 1
    [doc] = tag([marked.replace("[", "").replace("]", "")], language)
    return doc.char_span(start, end)


def substituted(language, marked, term, **options):
    span = marked_span(language, marked)
    result = grammar_for(language).substitute(span, term, **options)
    return apply_edits(span.doc.text, result.edits), result.sure


SUBSTITUTIONS = """
fr | Cette [salle] a été repeinte hier. | bureau | Ce bureau a été repeint hier.
fr | Il pense à l'[offre]. | projet | Il pense au projet.
fr | Le prix du [logiciel] que j'ai acheté monte. | application | Le prix de l'application que j'ai achetée monte.
fr | Mon nouveau [téléphone] est cassé. | appareil | Mon nouvel appareil est cassé.
fr | Ma [voiture] est partie. | automobile | Mon automobile est partie.
fr | Tous les [mots de passe] oubliés sont effacés. | clé d'accès | Toutes les clés d'accès oubliées sont effacées.
fr | Il parle de [contrats] signés. | entente | Il parle d'ententes signées.
fr | La [salle] dans laquelle je travaille est fermée. | bureau | Le bureau dans lequel je travaille est fermé.
fr | C’est l’une des [villes] les plus connues. | port | C’est l’un des ports les plus connus.
fr | Il voit l’[augmentation]. | hausse | Il voit la hausse.
fr | Il voit la [hausse] , puis il part . | augmentation | Il voit l' augmentation , puis il part .
fr | Les [revues] sont arrivées. | journal local | Les journaux locaux sont arrivés.
fr | La [vendeuse] est partie. | marchand | La marchande est partie.
fr | Les règles [actuelles] sont claires. | officiel | Les règles officielles sont claires.
es | La [pantalla] nueva es muy cara. | monitor | El monitor nuevo es muy caro.
es | El color del [coche] puede cambiar. | furgoneta | El color de la furgoneta puede cambiar.
es | El [líquido] frío está en el vaso. | agua | El agua fría está en el vaso.
es | Vamos a la [zona] que fue cerrada. | sector | Vamos al sector que fue cerrado.
es | Es una de las mejores [lámparas]. | foco portátil | Es uno de los mejores focos portátiles.
es | La primera [casa] en la que viví era pequeña. | piso | El primer piso en el que viví era pequeño.
es | Hay padres y [niños]. | hijo | Hay padres e hijos.
es | LA [FACTURA] ESTÁ PAGADA | recibo | EL RECIBO ESTÁ PAGADO
de | Nach dem kurzen [Gespräch] gehen wir. | Pause | Nach der kurzen Pause gehen wir.
de | Wir wohnen in der [Wohnung]. | Haus | Wir wohnen im Haus.
de | Wir gehen zum [Treffen]. | Sitzung | Wir gehen zur Sitzung.
de | Wir lesen die [Vereinbarung], die er geschickt hat. | Vertrag | Wir lesen den Vertrag, den er geschickt hat.
de | Das Ende der [Vereinbarung] naht. | Vertrag | Das Ende des Vertrags naht.
de | Er spricht mit den neuen [Käufern]. | Kunde | Er spricht mit den neuen Kunden.
de | Ein neuer [Mitarbeiter] kommt. | Beschäftigte | Ein neuer Beschäftigter kommt.
de | Ich sehe eine [Firma]. | mittlerer Betrieb | Ich sehe einen mittleren Betrieb.
de | Das ist einer der [Verträge]. | Vereinbarung | Das ist eine der Vereinbarungen.
de | Wir haben einen [schnellen] Rechner. | teuer | Wir haben einen teuren Rechner.
"""


@pytest.mark.parametrize(("language", "marked", "term", "expected"), rows(SUBSTITUTIONS))
def test_the_sentence_follows_a_new_term(language, marked, term, expected):
    assert substituted(language, marked, term) == (expected, True)


@pytest.mark.parametrize(
    ("language", "marked", "gender", "expected"),
    rows("""
    fr | [Elle] est rédigée en français. | m | Il est rédigé en français.
    fr | Je demande s'[il] est prêt. | f | Je demande si elle est prête.
    fr | Ouvrez-[le] avec soin. | f | Ouvrez-la avec soin.
    fr | [Est-elle] prête ? | m | Est-il prêt ?
    fr | Le [directeur] est content. | f | La directrice est contente.
    fr | Un [artiste] est venu. | f | Une artiste est venue.
    es | El [profesor] está cansado. | f | La profesora está cansada.
    de | Das Auto des [Arztes] ist neu. | f | Das Auto der Ärztin ist neu.
    de | Ich habe [ihn] gesehen. | f | Ich habe sie gesehen.
    """),
)
def test_regender(language, marked, gender, expected):
    span = marked_span(language, marked)
    assert apply_edits(span.doc.text, grammar_for(language).regender(span[0], gender).edits) == expected


def test_a_thing_has_no_other_gender():
    assert grammar_for("fr").regender(marked_span("fr", "La [table] est là.")[0], "m") is None


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("fr", "Jürgens a [co-fondé] l'association."),
        ("fr", "Elle n'a jamais [employé] ce mot."),
        ("fr", "Martin avait aussi [délégué] ses pouvoirs."),
        ("es", "García ha [empleado] a dos personas."),
    ],
)
def test_the_participle_of_a_perfect_is_no_noun_for_a_person(language, marked):
    assert grammar_for(language).regender(marked_span(language, marked)[0], "f") is None


def test_a_new_number_reaches_the_verb():
    [word] = marked_span("fr", "Le [client] est content.")
    edits = grammar_for("fr").regender(word, "m", "pl").edits
    assert apply_edits(word.doc.text, edits) == "Les clients sont contents."


def test_a_name_drops_the_article():
    assert substituted("fr", "Le chien du [chasseur] dort.", "Anton", bare=True) == (
        "Le chien d'Anton dort.",
        True,
    )


def test_a_guess_is_unsure_only_where_it_shows():
    assert not substituted("fr", "La [page] est ouverte.", "widgex")[1]
    assert substituted("fr", "Chaque [page] compte.", "widgex") == ("Chaque widgex compte.", True)


def test_a_verb_keeps_its_form_but_is_never_sure():
    assert substituted("fr", "Nous [achetons] le pain.", "vendre") == ("Nous vendons le pain.", False)


def test_other_languages_take_the_term_as_it_is():
    assert not grammar_for("sv").inflects
    assert substituted("en", "[Cars] are fast.", "vehicle") == ("Vehicle are fast.", False)


@given(st.sampled_from(rows(SUBSTITUTIONS)), st.data())
def test_any_span_takes_any_term(row, data):
    language, marked, term, _ = row
    doc = marked_span(language, marked).doc
    start = data.draw(st.integers(0, len(doc) - 1))
    span = doc[start : start + data.draw(st.integers(1, 3))]
    term = data.draw(st.sampled_from([term, "X-1", "zz yy", "O'Neil"]))
    assert apply_edits(doc.text, grammar_for(language).substitute(span, term).edits)
