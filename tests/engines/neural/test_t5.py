import pytest

from docweft.document import LanguagePair
from docweft.engines.loading import load_engine
from docweft.engines.neural.conversion import converted
from docweft.engines.neural.shortlists import shortlist_path
from docweft.engines.protocol import Request
from docweft.errors import ModelError


@pytest.mark.parametrize(
    ("language", "source", "word"),
    [
        ("fr", "The surgeon examined her heart.", "cœur"),
        ("fr", "The hen laid two eggs.", "œufs"),
        ("fr", "We met Zoë Dvořák in Łódź.", "Zoë Dvořák à Łódź"),
        ("de", "Egypt is a large country.", "Ägypten"),
        ("de", "The price of oil has risen.", "Ölpreis"),
    ],
)
def test_letters_that_the_model_cannot_write(t5, language, source, word):
    [[candidate]] = t5(language).translate([Request(source)])
    assert word in candidate.text
    assert candidate.complete


def test_a_drafts_score_is_the_score_of_its_text(t5):
    request = Request("The committee approved the budget on Tuesday.")
    [[candidate]] = t5("de").translate([request])
    [score] = t5("de").score([request], [candidate.text])
    assert candidate.score.log_probability == pytest.approx(score.log_probability, abs=0.2)


@pytest.mark.parametrize(
    ("language", "kept", "left_out"),
    [
        ("fr", "▁toujours ▁beaucoup ▁maison", "▁Wohnung ▁because"),
        ("de", "▁Wohnung ▁immer", "▁toujours ▁beaucoup"),
    ],
)
def test_a_shortlist_has_its_language_even_where_the_word_list_has_not(language, kept, left_out):
    lines = shortlist_path(converted("google-t5/t5-small")[1], language).read_text("utf-8").split("\n")[:-1]
    allowed = {piece: others.split(" ") for piece, _, others in (line.partition("\t") for line in lines)}
    assert set(allowed[""]) & {*kept.split(), *left_out.split()} == set(kept.split())
    assert all(piece in allowed[piece] for piece in left_out.split())  # it may be copied from the source


def test_a_pair_that_it_lacks():
    with pytest.raises(ModelError, match="does not translate en to es; it has en-de, en-fr, en-ro"):
        load_engine("google-t5/t5-small", LanguagePair("en", "es"))


def test_prefixes_are_kept_whatever_was_translated_before(t5):
    requests = [
        Request("Quarterback Wycliffe signed the contract.", prefix="Le joueur Wycliffe"),
        Request("The workshop in Shrewsbury is closed.", prefix="Le magasin de Shrewsbury"),
        Request("Gwyneth bought a smartphone yesterday.", prefix="Hier, Gwyneth"),
    ]
    for request in requests * 2:
        [[candidate]] = t5("fr").translate([request])
        assert candidate.text.startswith(request.prefix)
