import pytest

from docweft.document import LanguagePair, Place, Segment, Sentence, Span, Text
from docweft.language.annotation import Annotator
from docweft.pipeline.segments.cues import deal


@pytest.mark.parametrize(
    ("cues", "expected"),
    [
        (["When I came home,", "the door was open."], ["Als ich nach Hause kam,", "war die Tür offen."]),
        (
            ["I have bought a house", "near the old bridge."],
            ["Ich habe ein Haus", "bei der alten Brücke gekauft."],
        ),
        (
            ["We waited,", "we called,", "and then we left."],
            ["Wir warteten,", "wir riefen an,", "und dann gingen wir."],
        ),
    ],
)
def test_cuts_fall_where_the_source_has_them(cues, expected):
    assert dealt(cues, " ".join(expected)) == expected


def test_with_too_few_words_the_last_stays_on_screen():
    assert dealt(["Thank", "you very", "much."], "Vielen Dank.") == ["Vielen", "Dank.", "Dank."]


def dealt(cues, translation):
    sentence = Sentence(" ".join(cues), tuple(Place(Segment(Text(cue)), Span(0, len(cue))) for cue in cues))
    [pair] = Annotator(LanguagePair("en", "de")).pairs([sentence.text], [translation])
    return [span.of(translation) for span in deal(sentence, pair)]
