import pytest

from docweft.discourse.brief import Brief
from docweft.discourse.omission.phenomenon import Omission
from docweft.discourse.omission.text import text_faults
from docweft.document import LanguagePair, Segment, Text
from docweft.language.annotation import Annotator
from tests.shorthand import found


def alarms(language, source, target):
    languages = LanguagePair("en", language)
    faults = found(Omission(Brief(languages)), Annotator(languages).pairs([source], [target]))
    return [fault.message for fault in faults if fault.severity != "note"]


@pytest.mark.parametrize(
    ("language", "source", "target"),
    [
        ("de", "It costs 1,250.50 euros.", "Es kostet 1.250,50 Euro."),
        ("es", "They spent 1.5 billion.", "Gastaron 1.500 millones."),
        ("fr", "Wait 30 days.", "Attendez trente jours."),
        ("fr", "Come back in two weeks.", "Revenez dans quinze jours."),
        ("es", "two and a half billion years ago", "hace 2500 millones de años"),
        ("fr", "75% of them", "les trois quarts d'entre eux"),
        ("de", "a 3-year-old child", "ein dreijähriges Kind"),
        ("de", "Open from 6-8 p.m.", "Geöffnet von 18 bis 20 Uhr."),
        ("fr", "We leave at 5:30 pm.", "Nous partons à 17 h 30."),
        ("es", "in the 1980s", "en los años ochenta"),
        ("es", "in the 19th century", "en el siglo XIX"),
        ("de", "Signed on 03/15/2021.", "Unterzeichnet am 15.03.2021."),
        ("fr", "Signed on 03/15/2021.", "Signé le 15 mars 2021."),
        ("de", "It is 10 miles away.", "Es ist 16 Kilometer entfernt."),
        ("de", "from 3 million to 5 million", "von 3 auf 5 Millionen"),
        ("es", "a $20m deal", "un acuerdo de 20 millones de dólares"),
        ("fr", "2.6 billion two days later", "2,6 milliards deux jours après"),
        ("fr", "just .08%", "0,08 % seulement"),
        ("es", "Expect 1 to 4 inches of rain.", "Se esperan de 2 a 10 centímetros de lluvia."),
        ("de", "250 m2 of space", "250 m² Fläche"),
        ("zh", "30,000 people came.", "来了3万人。"),
        ("de", "Bank of England", "Bank of England"),
        ("fr", "OK", "OK"),
        ("es", "See you at 2:30.", "Nos vemos a las dos y media."),
        ("de", "six and a half billion", "6,5 Milliarden"),
        ("de", "twenty miles wide", "zweiunddreißig Kilometer breit"),
        ("fr", "an MP3 player", "un baladeur numérique"),
        (
            "fr",
            "{n, plural, one {# note} other {# notes}} saved",
            "{n, plural, one {# note} other {# notes}} ici",
        ),
        ("de", "Run `git pull --rebase origin main` now.", "Führen Sie `git pull --rebase origin main` aus."),
        ("es", 'She sang "I will always love you".', 'Cantó "I will always love you".'),
    ],
)
def test_sound_translations_need_no_tagging_to_pass(language, source, target):
    assert [
        f for f in text_faults(source, target, LanguagePair("en", language)) if f.severity != "note"
    ] == []


@pytest.mark.parametrize(
    ("language", "source", "target", "message"),
    [
        ("de", "Pay within 30 days.", "Zahlen Sie binnen 13 Tagen.", "“30” in the source became “13”"),
        ("de", "£1,250.50", "£1,250,50", "“1,250,50” has the same mark for thousands and for decimals"),
        ("es", "Wait three days.", "Espere cuatro días.", "“three” in the source became “cuatro”"),
        ("es", "It owes 2 billion.", "Debe 2 billones.", "“2 billion” in the source became “2 billones”"),
        ("de", "It owes 5 million euros.", "Es schuldet 5 Euro.", "“5 million” in the source became “5”"),
        ("fr", "Take 5 mg.", "Prenez 5,5 mg.", "“5” in the source became “5,5”"),
        ("fr", "Take 2.5 mg.", "Prenez 25 mg.", "“2.5” in the source became “25”"),
        ("de", "on 03/15/2021", "am 16.03.2021", "“03/15/2021” in the source became “16.03.2021”"),
        ("fr", "He left in 1982.", "Il est parti.", "the number “1982” is missing"),
        ("es", "Save your changes", "Save your changes", "not translated"),
        ("es", "Close it.", "", "“Close it.” has no translation"),
        ("es", "{name}", "", "“{name}” has no translation"),
        (
            "de",
            "Stop if the light turns red.",
            "Halten Sie if the light turns red.",
            "“if the light turns red” is not translated",
        ),
    ],
)
def test_faults_that_show_without_tagging(language, source, target, message):
    [fault] = text_faults(source, target, LanguagePair("en", language))
    assert (fault.message, fault.severity != "note", fault.sure) == (message, True, False)


@pytest.mark.parametrize(
    ("language", "source", "target", "message"),
    [
        (
            "de",
            "Call us if the light stays red.",
            "Rufen Sie uns an.",
            "“if the light stays red” seems to be left out",
        ),
        (
            "es",
            "The committee approved 40 new railway bridges.",
            "Mi abuela cocina sopa de lentejas los domingos.",
            "the translation does not seem to be of this sentence",
        ),
        ("es", "Do not open the cover.", "Abra la tapa.", "the negation “not” seems to be lost"),
        (
            "de",
            "We will not refund the fee.",
            "Wir werden die Gebühr erstatten.",
            "the negation “not” seems to be lost",
        ),
        ("es", "Open the door.", "No abra la puerta.", "the source has no negation for “No”"),
    ],
)
def test_faults_that_need_the_alignment(language, source, target, message):
    assert alarms(language, source, target) == [message]


@pytest.mark.parametrize(
    ("language", "source", "target"),
    [
        ("es", "It is not possible.", "Es imposible."),
        ("es", "Don't forget your keys.", "Recuerda tus llaves."),
        ("es", "They had two chances and took neither.", "Tuvieron dos ocasiones y no aprovecharon ninguna."),
        (
            "de",
            "I AM DRAWN TO THE OLD FOREST AND ITS WOLVES.",
            "MICH ZIEHT ES ZUM ALTEN WALD UND SEINEN WÖLFEN.",
        ),
        ("es", "No smoking.", "Prohibido fumar."),
        ("de", "You like it, don't you?", "Es gefällt dir, oder?"),
        ("de", "The shop does not open until nine.", "Der Laden öffnet erst um neun."),
        ("es", "Thank you very much indeed.", "Muchas gracias."),
    ],
)
def test_recast_sentences_pass(language, source, target):
    assert alarms(language, source, target) == []


def test_a_number_may_move_to_the_next_sentence_of_its_segment():
    languages = LanguagePair("en", "es")
    bitext = Annotator(languages).pairs(
        ["He left in 1982.", "It was cold."], ["Se fue.", "Hacía frío en 1982."]
    )
    assert any("1982" in fault.message for fault in Omission(Brief(languages)).faults(bitext))
    bitext[0].segment = bitext[1].segment = Segment(Text(""))
    assert not any("number" in fault.message for fault in Omission(Brief(languages)).faults(bitext))


def test_a_single_copied_word_is_a_note(bitext):
    [fault] = Omission(Brief(LanguagePair("en", "es"))).faults(
        bitext("es", "He is an embezzler. | Es un embezzler.")
    )
    assert (fault.severity, fault.message) == ("note", "“embezzler” may be untranslated")


def test_says_what_a_language_lacks():
    assert Omission(Brief(LanguagePair("en", "de"))).unchecked() is None
    assert "negation" in Omission(Brief(LanguagePair("en", "fi"))).unchecked()


def test_a_run_of_slipped_units_in_a_bilingual_file_is_called_so():
    units = {
        "The committee approved 40 new railway bridges.": "Mi abuela cocina sopa de lentejas los domingos.",
        "Twelve young violinists played sad music.": "El comité aprobó cuarenta puentes ferroviarios caros.",
    }
    languages = LanguagePair("en", "es")
    bitext = Annotator(languages).pairs(list(units), list(units.values()))
    for pair, (source, target) in zip(bitext, units.items(), strict=True):
        pair.segment = Segment(Text(source), translation=Text(target))
    rules = [
        [fault.rule for fault in found(Omission(Brief(languages)), some)] for some in (bitext, bitext[:1])
    ]
    assert rules[0] == ["unrelated", "unrelated"] and "unrelated" not in rules[1]
