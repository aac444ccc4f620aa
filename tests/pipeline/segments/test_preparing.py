from docweft.document import Document, Segment, Text
from docweft.pipeline.segments.preparing import finished, prepare


def test_brackets_around_a_sentence_are_kept_from_the_engine():
    segment = Segment(Text("He lost it. (He often did.) It was late (again)."))
    sources = prepare(Document("story", [segment]), "en", lambda _: True)
    assert [source.text for source in sources] == ["He lost it.", "He often did.", "It was late (again)."]
    translated = finished(zip(sources, ["Un.", "Deux.", "Trois."], strict=True))
    assert translated[segment].plain == "Un. (Deux.) Trois."
