from pathlib import Path

import pytest

from docweft.engines.phrase import load_phrase_engine
from docweft.engines.phrase.derivations import state_of
from docweft.engines.protocol import Request
from docweft.errors import InputError
from docweft.pipeline.phrase.options import PhraseOptions
from docweft.pipeline.phrase.search import PhraseSearch
from docweft.search import evaluate
from tests.engines.phrase.toy import DOCENT_XML, LANGUAGES, write_toy

EXAMPLES = Path(__file__).parents[3] / "examples" / "features.py"
DESKS = ["my desk is big .", "one desk is big .", "my desk is big ."]


@pytest.fixture
def engine(tmp_path):
    return load_phrase_engine(write_toy(tmp_path), LANGUAGES)


def translated(engine, sentences, *features, **options):
    searcher = PhraseSearch(engine, PhraseOptions(feature=features, **options))
    return [candidate.text for candidate in searcher.translate([list(map(Request, sentences))])[0]]


def values(engine, sentences, traces, *features):
    engine = PhraseSearch(engine, PhraseOptions(feature=features)).engine
    phrases = engine.phrases(list(map(Request, sentences)))
    state = state_of(phrases, traces)
    return evaluate(engine.problem(phrases, state), state).values


def test_a_repeated_noun_gets_one_rendering(engine):
    assert [text.split()[1] for text in translated(engine, DESKS, "consistency=0")] == [
        "escritorio",
        "mesa",
        "escritorio",
    ]
    assert [text.split()[1] for text in translated(engine, DESKS)] == ["mesa"] * 3


def test_desk_is_more_ambiguous_than_house_only_in_the_weighted_form(engine):
    def ambiguity(noun, renderings):
        traces = [f"mi |0-0| {rendering} |1-1| es |2-2| grande |3-3|" for rendering in renderings]
        found = values(engine, [f"my {noun} is big"] * len(traces), traces, "f_amb", "f_amb_weighted")
        return -found["f_amb"], -found["f_amb_weighted"]

    assert ambiguity("house", ["cámara"] * 5 + ["casa"] * 3) == pytest.approx((8 / 32, 3.75 / 32))
    assert ambiguity("desk", ["mesa"] * 3 + ["escritorio"] * 3) == pytest.approx((6 / 24, 3 / 24))
    assert ambiguity("desk", ["mesa"] * 3) == (0, 0)


def test_inflections_of_one_lemma_are_one_rendering(engine):
    traces = ["mi |0-0| casa |1-1| es |2-2| grande |3-3|", "la |0-0| casas |1-1|"]
    assert values(engine, ["my house is big", "the houses"], traces)["consistency"] == 0


@pytest.mark.parametrize(
    ("trace", "neighbours", "linked"),
    [
        ("la |0-0| casa |1-1| es |2-2| muy |3-3| roja |4-4|", 0, 0),
        ("el |0-0| casa |1-1| es |2-2| muy |3-3| roja |4-4|", -1, -1),
        ("la |0-0| casa |1-1| es |2-2| muy |3-3| rojo |4-4|", 0, -1),
    ],
)
def test_agreement_counts_clashes_nearby_and_at_a_distance(engine, trace, neighbours, linked):
    found = values(engine, ["the house is very red"], [trace])
    assert (found["agreement"], found["linked_agreement"]) == pytest.approx((neighbours, linked), abs=1e-5)


@pytest.mark.parametrize("sentences", [[], [""], ["", "Zürich", ""]])
def test_every_built_in_feature_takes_a_document_with_next_to_nothing_in_it(engine, sentences):
    names = "f_amb f_amb_weighted cohesion type_token ovix q_word q_phrase parity sentence_length"
    assert translated(engine, sentences, *names.split(), "long_words") == sentences


def test_a_docent_configuration_gets_no_features_but_its_own(tmp_path):
    engine = load_phrase_engine(write_toy(tmp_path, DOCENT_XML), LANGUAGES)
    assert PhraseSearch(engine).engine.weights == engine.weights
    assert translated(engine, ["the red house is big ."]) == ["la casa roja es grande ."]


def test_a_weight_switches_a_feature_on_and_other_weights_are_handed_back(engine):
    searcher = PhraseSearch(
        engine, PhraseOptions(feature=("parity=2",)), {"ovix": 3, "parity": 5, "LM": 1, "x": 2}
    )
    assert [searcher.engine.weights[name] for name in ("ovix", "parity", "LM")] == [3, 2, 1]
    assert searcher.other_weights == {"x": 2}
    assert "ovix" not in PhraseSearch(engine, None, {"ovix": 3}, sentence_level=True).engine.weights


def test_a_user_feature_of_each_kind_steers_the_translation(engine):
    def short(phrase):
        return -10 * ("escritorio" in phrase.target)

    def second_is_long(sentence):
        return 10 * (sentence.number == 1) * sum(len(sentence.target[j]) for i, j in sentence.links if i == 1)

    def varied(document):
        return 10 * len({word for sentence in document for word in sentence.target})

    assert translated(engine, ["desk"], short) == ["mesa"]
    assert "escritorio" in translated(engine, DESKS, second_is_long, effort=0)[1]
    assert sorted(translated(engine, ["desk", "desk"], varied, effort=0)) == ["escritorio", "mesa"]


def test_the_example_features_load_by_name(engine):
    features = [f"{EXAMPLES}:{name}" for name in ("commas=0.5", "stutters", "openings")]
    found = values(engine, ["the the", "my"], ["la |0-0| la |1-1|", "mi |0-0|"], *features)
    assert (found["commas"], found["stutters"], found["openings"]) == (0, -1, 2)


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("def mine(sentence):\n    return 1 / 0", r"'mine' failed: ZeroDivisionError.*mine.py, line 2"),
        ("def mine(sentence): return float('nan')", "must give a finite number"),
        ("def mine(phrase): pass", "'mine' failed: TypeError"),
        ("def mine(words): return 0", "must be called phrase, sentence or document"),
        ("def other(phrase): return 0", "has no function 'mine'"),
        ("def mine(", "cannot load the feature .*SyntaxError"),
    ],
)
def test_a_faulty_user_feature_gets_one_clear_line(engine, tmp_path, code, message):
    (tmp_path / "mine.py").write_text(code)
    with pytest.raises(InputError, match=message):
        translated(engine, ["desk"], f"{tmp_path / 'mine.py'}:mine")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"feature": ("oxiv",)}, "no feature is called 'oxiv'"),
        ({"feature": ("ovix=much",)}, "not a number"),
        ({"feature": ("ovix", "ovix")}, "already has a feature called 'ovix'"),
        ({"beam": 0}, "width of 1 or more"),
        ({"effort": 2, "schedule": "local-beam"}, "--effort goes with"),
    ],
)
def test_bad_options_are_refused(engine, options, message):
    with pytest.raises(InputError, match=message):
        PhraseSearch(engine, PhraseOptions(**options))
