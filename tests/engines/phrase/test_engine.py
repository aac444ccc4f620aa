from math import log

import pytest

from docweft.document import Span
from docweft.engines.phrase import load_phrase_engine
from docweft.engines.phrase.derivations import state_of
from docweft.engines.protocol import Choice, Request, Suggestion
from docweft.errors import InputError
from tests.engines.phrase.toy import LANGUAGES, MOSES_INI, write_toy

SENTENCE = "the red house is big ."
HOUSE = Span(8, 13)


@pytest.fixture
def engine(tmp_path):
    return load_phrase_engine(write_toy(tmp_path), LANGUAGES)


def translated(engine, text, *suggestions):
    return engine.translate([Request(text, suggestions)])[0][0].text


def test_the_language_model_reorders_and_the_alignment_follows(engine):
    [[best]] = engine.decode([Request(SENTENCE)])
    assert best.trace == "la |0-0| casa |2-2| roja |1-1| es |3-3| grande |4-4| . |5-5|"
    assert best.alignment == [(0, 0), (1, 2), (2, 1), (3, 3), (4, 4), (5, 5)]
    assert best.values["Distortion0"] == -4
    assert best.values["LM"] == pytest.approx(-7 * 0.6 * log(10))
    assert state_of(best.phrases, [best.trace]) == [best.options]


def test_a_distortion_limit_of_0_keeps_the_source_order(tmp_path):
    engine = load_phrase_engine(write_toy(tmp_path, MOSES_INI, ("limit]\n3", "limit]\n0")), LANGUAGES)
    assert translated(engine, SENTENCE).split()[2] == "casa"


def test_lexicalised_reordering_can_overrule_the_language_model(tmp_path):
    feature = "LexicalReordering name=LR type=wbe-msd-bidirectional-fe-allff num-features=6 path=reordering"
    changes = ("[weight]", f"{feature}\n[weight]\nLR= 1 1 1 1 1 1")
    [[best]] = load_phrase_engine(write_toy(tmp_path, MOSES_INI, changes), LANGUAGES).decode(
        [Request(SENTENCE)]
    )
    assert best.words[2] == "casa"
    assert [best.values[f"LR_{n}"] for n in range(6)] == pytest.approx(
        [6 * log(0.9), 0, 0, 5 * log(0.8), 0, 0]
    )


def test_unknown_words_are_copied_and_empty_sentences_stay_empty(engine):
    replies = engine.decode([Request(""), Request("Zürich is big"), Request(" ")])
    assert [best.text for [best] in replies] == ["", "Zürich es grande", ""]
    assert replies[1][0].values["UnknownWordPenalty0"] == -100
    assert engine.translate([]) == []
    assert translated(engine, "") == ""


def test_n_best_lists_are_ordered_and_distinct_unless_asked_otherwise(engine):
    [distinct] = engine.decode([Request("the house")], 5)
    assert len({one.text for one in distinct}) == 5
    assert [one.score for one in distinct] == sorted((one.score for one in distinct), reverse=True)
    [paths] = engine.decode([Request("the house")], 2, distinct=False)
    assert [one.text for one in paths] == ["la casa"] * 2
    assert distinct[0].n_best_line(3).startswith("3 ||| la casa ||| UnknownWordPenalty0= 0 WordPenalty0= -2 ")


def test_a_translation_does_not_depend_on_its_batch(engine):
    requests = [Request(" ".join(["the red desk is very big", "my house"][: n % 3] * n)) for n in range(40)]
    assert engine.translate(requests) == [engine.translate([request])[0] for request in requests]


def test_a_required_choice_replaces_the_table_and_a_preferred_one_competes(engine):
    unlikely = (Choice("choza", 1e-6),)
    assert "choza" in translated(engine, SENTENCE, Suggestion(HOUSE, unlikely))
    assert "casa" in translated(engine, SENTENCE, Suggestion(HOUSE, unlikely, "prefer"))
    assert "casa" in translated(engine.changed(markup="inclusive"), SENTENCE, Suggestion(HOUSE, unlikely))


def test_a_forbidden_choice_goes_from_longer_phrases_too(engine):
    assert translated(engine, "the house", Suggestion(Span(4, 9), (Choice("casa"),), "forbid")) == "la cámara"


def test_a_lemma_takes_the_form_that_the_table_has(engine):
    assert (
        translated(engine, "houses", Suggestion(Span(0, 6), (Choice("cámara", is_lemma=True),))) == "cámaras"
    )


def test_of_two_required_spans_that_overlap_the_first_counts(engine):
    suggestions = Suggestion(Span(0, 7), (Choice("A"),)), Suggestion(Span(4, 13), (Choice("B"),))
    assert sorted(translated(engine, "the red house", *suggestions).split()) == ["A", "casa"]


def test_a_choice_for_part_of_a_token_leaves_the_rest_to_be_translated(engine):
    assert sorted(translated(engine, "big/house", Suggestion(Span(3, 9), (Choice("A"),))).split()) == [
        "A",
        "grande",
    ]


def test_other_weights_make_another_engine(engine):
    other = engine.with_weights({"LM": 0})
    assert translated(other, "the red") == "el rojo"
    assert other.fingerprint != engine.fingerprint
    with pytest.raises(InputError, match="no feature is named lm"):
        engine.with_weights({"lm": 0})
