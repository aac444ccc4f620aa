import pytest

from docweft.document import Document, Segment, Text
from docweft.pipeline.segments.preparing import finished, prepare


def test_brackets_around_a_sentence_are_kept_from_the_engine():
    segment = Segment(Text("He lost it. (He often did.) It was late (again)."))
    sources = prepare(Document("story", [segment]), "en", lambda _: True)
    assert [source.text for source in sources] == ["He lost it.", "He often did.", "It was late (again)."]
    translated = finished(zip(sources, ["Un.", "Deux.", "Trois."], strict=True))
    assert translated[segment].plain == "Un. (Deux.) Trois."


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("It’s the water. O'Neill’s here.", "C’est l’eau qu’il a. O'Neill, l’ami."),
        ("It's the water. O'Neill is here.", "C'est l'eau qu'il a. O'Neill, l'ami."),
        ("The water. A friend.", "C'est l'eau qu'il a. O'Neill, l'ami."),
    ],
)
def test_a_document_has_one_kind_of_apostrophe(source, expected):
    segment = Segment(Text(source))
    sources = prepare(Document("story", [segment]), "en", lambda _: True)
    drafts = zip(sources, ["C'est l’eau qu'il a.", "O'Neill, l’ami."], strict=True)
    assert finished(drafts, as_document=True)[segment].plain == expected
