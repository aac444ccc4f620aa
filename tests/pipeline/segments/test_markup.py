import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from docweft.document import LanguagePair, Place, Segment, Sentence, Span
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.pipeline.segments.markup import sentence_bounds, translated_segments
from tests.formats.samples import read, segments, shown

TOKENISER = spacy.blank("xx")


def translated_text(text, sentences):
    segment = Segment(text)
    return translated_segments((Sentence.over([Place(segment, span)]), pair) for span, pair in sentences)[
        segment
    ]


def text_of(html):
    return segments(read("html", html))[0].text


def linked(source, target, links, **atoms):
    pairs = [tuple(map(int, link.split("-"))) for link in links.split()]
    return Pair(TOKENISER(source), TOKENISER(target), pairs, **atoms)


@pytest.mark.parametrize(
    ("html", "target", "links", "expected"),
    [
        ("a <b>red</b> car", "une auto rouge", "0-0 1-2 2-1", "une auto ‹rouge›"),
        ("a <i><b>red</b> <u>car</u></i>", "une auto rouge", "0-0 1-2 2-1", "une ‹‹auto› ‹rouge››"),
        ("<b>a red car</b><img>", "donc une auto rouge", "0-1 1-3 2-2", "‹donc une auto rouge›¦"),
        ("a red car<sup>1</sup> goes", "une auto rouge va", "0-0 1-2 2-1 3-3", "une auto rouge¦ va"),
        ("<b>T</b>he car", "La voiture", "0-0 1-1", "‹L›a voiture"),
        ("pure H<sub>2</sub>O", "H2O pure", "0-1 1-0", "H‹2›O pure"),
        ("the 3<sup>rd</sup> day", "le 3e jour", "0-0 1-1 2-2", "le 3‹e› jour"),
    ],
)
def test_codes_follow_the_alignment(html, target, links, expected):
    text = text_of(html)
    assert (
        shown(translated_text(text, [(Span(0, len(text.plain)), linked(text.plain, target, links))]))
        == expected
    )


def test_a_pair_may_span_sentences_and_hold_an_atom():
    text = text_of("Go <b>now. Run <code>ls</code></b> twice.")
    first = linked("Go now.", "Va vite.", "0-0 1-1 2-2")
    atoms = {"source_atoms": (Span(4, 6),), "target_atoms": (Span(6, 8),)}
    second = linked("Run ls twice.", "Lance ls deux fois.", "0-0 2-2 2-3 3-4", **atoms)
    result = translated_text(text, [(Span(0, 7), first), (Span(8, 21), second)])
    assert shown(result) == "Va ‹vite. Lance ⟦ls⟧› deux fois."


def test_a_sentence_is_dealt_to_its_cues_with_their_codes():
    cues = "1\n00:00:01,000 --> 00:00:02,000\nI saw a <i>red</i> car\n\n"
    cues += "2\n00:00:02,000 --> 00:00:03,000\nin town.\n"
    parts = tuple(Place(each, Span(0, len(each.text.plain))) for each in segments(read("srt", cues)))
    sentence = Sentence("I saw a red car in town.", parts)
    pair = linked(sentence.text, "Je vis une auto rouge en ville.", "0-0 1-1 2-2 3-4 4-3 5-5 6-6 7-7")
    assert list(map(shown, translated_segments([(sentence, pair)]).values())) == [
        "Je vis une auto ‹rouge›",
        "en ville.",
    ]


def test_a_line_break_ends_a_sentence_unless_it_plainly_goes_on():
    text = text_of("Dear Ann<br>We came<br>by train.<br>love")
    assert [span.of(text.plain) for span in sentence_bounds(text)] == [
        "Dear Ann",
        "We came by train.",
        "love",
    ]


def test_with_the_real_aligner():
    text = text_of("Open the <b>network</b> settings of the <i>old</i> computer.")
    [pair] = Annotator(LanguagePair("en", "de")).pairs(
        [text.plain], ["Öffnen Sie die Netzwerkeinstellungen des alten Rechners."]
    )
    result = translated_text(text, [(Span(0, len(text.plain)), pair)])
    assert shown(result) == "Öffnen Sie die ‹Netzwerkeinstellungen› des ‹alten› Rechners."


markup = st.recursive(
    st.sampled_from(["word ", "x", ". ", "<img>", "<br>", "<code>c</code> "]),
    lambda inner: st.lists(inner, min_size=1, max_size=4).flatmap(
        lambda parts: st.sampled_from(["{}", "<b>{}</b>"]).map(lambda form: form.format("".join(parts)))
    ),
)


@given(html=markup, data=st.data())
def test_any_alignment_gives_every_code_once_and_well_nested(html, data):
    text = text_of(f"{html} end")
    atoms = tuple(code.span for code in text.codes if code.kind == "atom")
    words = data.draw(st.permutations(["c"] * len(atoms) + ["m"] * data.draw(st.integers(0, 6))))
    places = data.draw(
        st.permutations([Span(2 * n, 2 * n + 1) for n, word in enumerate(words) if word == "c"])
    )
    pair = linked(text.plain, " ".join(words), "", source_atoms=atoms, target_atoms=tuple(places))
    if words:
        pair.links = data.draw(
            st.lists(st.tuples(st.integers(0, len(pair.source) - 1), st.integers(0, len(words) - 1)))
        )
    result = translated_text(text, [(Span(0, len(text.plain)), pair)])
    assert sorted((code.kind, code.id) for code in result.codes) == sorted(
        (code.kind, code.id) for code in text.codes
    )
    position, opened = 0, []
    for code in result.codes:
        assert position <= code.span.start <= code.span.end <= len(result.plain)
        position = code.span.end
        if code.kind == "open":
            opened.append(code.id)
        assert code.kind != "close" or opened.pop() == code.id
