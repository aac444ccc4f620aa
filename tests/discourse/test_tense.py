import pytest

from docweft.discourse.brief import Brief
from docweft.discourse.labels import SourceText
from docweft.discourse.tense.classifier import label_french_tense, label_narrativity
from docweft.discourse.tense.english import simple_pasts, verb_phrases
from docweft.discourse.tense.phenomenon import Tense
from docweft.discourse.tense.recasting import recast
from docweft.discourse.tense.target import target_verb
from docweft.document import LanguagePair, apply_edits
from docweft.language.tagging import tag
from tests.shorthand import found, improved


def tense(language):
    return Tense(Brief(LanguagePair("en", language)))


def labels(labeller, *texts):
    docs = tag(texts, "en")
    found = labeller(SourceText(docs))
    return [(" ".join(docs[one.sentence][i].text for i in one.tokens), one.value) for one in found]


def first_verb(pair, language):
    return target_verb(pair, next(verb_phrases(0, pair.source)), language)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("He was born in Lyon.", [["was", "born"]]),
        ("She did not know that it was late.", [["did", "know"], ["was"]]),
        ("They had left, and he was sleeping.", []),
        ("We have seen it and could go.", []),
    ],
)
def test_a_simple_past_is_a_whole_verb_phrase(text, expected):
    [doc] = tag([text], "en")
    assert [[verb.text for verb in phrase.verbs] for phrase in simple_pasts(0, doc)] == expected


def test_events_are_narrative_and_states_are_not():
    texts = "Mandela was born in 1918.", "There were no bins in the street.", "Then I found the right place."
    assert labels(label_narrativity, *texts) == [
        ("was born", "Narrative"),
        ("were", "Non-narrative"),
        ("found", "Narrative"),
    ]


def test_every_finite_verb_gets_a_french_tense():
    assert labels(label_french_tense, "She said that she was tired.", "We will see what he wants.") == [
        ("said", "perfect"),
        ("was", "imperfect"),
        ("will see", "future"),
        ("wants", "present"),
    ]


@pytest.mark.parametrize(
    ("language", "line", "expected"),
    [
        ("fr", "She opened the door. | Elle a ouvert la porte.", "perfect"),
        ("fr", "She opened the door. | Elle ouvrit la porte.", "preterite"),
        ("fr", "She arrived late. | Elle est arrivée en retard.", "perfect"),
        ("fr", "She had left early. | Elle était partie tôt.", "pluperfect"),
        ("fr", "The house was sold. | La maison a été vendue.", "perfect"),
        ("fr", "The house was sold. | La maison était vendue.", "imperfect"),
        ("fr", "The house was sold. | La maison est vendue.", "present"),
        ("fr", "They met in Rome. | Ils se sont rencontrés à Rome.", "perfect"),
        ("es", "We talked for hours. | Hablamos durante horas.", "preterite"),
        ("es", "The house was big. | La casa era grande.", "imperfect"),
    ],
)
def test_reads_the_tense_of_the_translation(bitext, language, line, expected):
    assert first_verb(*bitext(language, line), language).tense == expected


@pytest.mark.parametrize(
    ("language", "source", "perfective", "imperfect"),
    [
        ("fr", "She did not want it.", "Elle n'a pas voulu cela.", "Elle ne voulait pas cela."),
        ("fr", "I knew the answer.", "J'ai connu la réponse.", "Je connaissais la réponse."),
        ("fr", "They arrived late.", "Elles sont arrivées en retard.", "Elles arrivaient en retard."),
        ("fr", "The house was already sold.", "La maison a déjà été vendue.", "La maison était déjà vendue."),
        ("fr", "He got up early.", "Il s'est levé tôt.", "Il se levait tôt."),
        ("es", "I had a dog.", "Tuve un perro.", "Tenía un perro."),
        ("es", "He went to the market.", "Él fue al mercado.", "Él iba al mercado."),
        ("es", "The party was fun.", "La fiesta fue divertida.", "La fiesta era divertida."),
    ],
)
def test_recasts_both_ways(bitext, language, source, perfective, imperfect):
    for given, wanted in ((perfective, imperfect), (imperfect, perfective)):
        [pair] = bitext(language, f"{source} | {given}")
        assert (
            apply_edits(given, recast(first_verb(pair, language), language, perfective=wanted == perfective))
            == wanted
        )


@pytest.mark.parametrize(
    "line",
    [
        "She wore them. | Elle les portait.",
        "He founded a firm. | Il fondait une société.",
        "It was late. | C'était tard.",
        "He opened the door and lit the lamp. | Il a ouvert la porte et allumé la lampe.",
    ],
)
def test_declines_where_more_would_have_to_change(bitext, line):
    verb = first_verb(*bitext("fr", line), "fr")
    assert recast(verb, "fr", perfective=not verb.is_perfective) == ()


def test_a_past_event_in_the_present_is_offered_its_past_but_reported_speech_is_not(bitext):
    pairs = bitext(
        "fr",
        "The police arrested two men on Monday. | La police arrête deux hommes lundi.",
        "She said that the plan was important. | Elle a dit que le plan est important.",
    )
    [candidate] = tense("fr").candidates(pairs, {})
    edits = [change.edit for change in candidate.changes]
    assert apply_edits(pairs[0].target.text, edits) == "La police a arrêté deux hommes lundi."


def test_a_confident_mismatch_is_only_a_note(bitext):
    wrong, right = bitext(
        "fr",
        "The minister announced his resignation on Monday. | Le ministre annonçait sa démission lundi.",
        "The minister announced his resignation on Monday. | Le ministre a annoncé sa démission lundi.",
    )
    [fault] = found(tense("fr"), [right, wrong])
    assert (fault.kind, fault.severity, fault.sure, fault.sentence) == ("tense", "note", False, 1)
    assert apply_edits(wrong.target.text, [one.edit for one in fault.changes]) == right.target.text


def test_the_imperfect_of_a_condition_is_left_alone(bitext):
    line = "If he resigned on Monday, they would leave. | S'il démissionnait lundi, ils partiraient."
    assert not list(tense("fr").candidates(bitext("fr", line), {}))


def test_a_text_in_the_passe_simple_keeps_to_it(bitext):
    pairs = bitext(
        "fr",
        "The king entered the town. | Le roi entra dans la ville.",
        "He announced his decision on Monday. | Il annonçait sa décision lundi.",
    )
    [fault] = found(tense("fr"), pairs)
    assert [change.edit.replacement for change in fault.changes] == ["annonça"]


def test_a_neural_engine_is_steered_if_the_weights_say_so(bitext, t5):
    pairs = bitext("fr", "She said that the room was empty. | Elle a dit que la salle a été vide.")
    work = improved(pairs, [tense("fr")], t5("fr"), {"tense_narrativity": 3.0})
    assert work.bitext[0].target.text == "Elle a dit que la salle était vide."


def test_agreement_with_the_reference_takes_both_perfectives_as_one(bitext):
    sources = "She opened the door.", "The room was empty.", "She is sad."
    reference, ours = (
        bitext("fr", *map(" | ".join, zip(sources, targets, strict=True)))
        for targets in (
            ("Elle ouvrit la porte.", "La salle était vide.", "Elle est triste."),
            ("Elle a ouvert la porte.", "La salle a été vide.", "Elle est triste."),
        )
    )
    statistics = {one.name: one.statistics(ours, reference) for one in tense("fr").measures()}
    assert statistics == {"past_tense": (1, 2), "tense": (2, 3)}
