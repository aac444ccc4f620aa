import json
from collections import Counter
from itertools import product

import pytest
from sklearn import metrics

import docweft
from docweft.api.inputs import brief_of
from docweft.discourse.connectives.senses import spelt_out
from docweft.discourse.reading import Reading
from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.language.annotation import Annotator
from docweft.training.confusion import Confusion
from tests.pipeline.scripted import ScriptedEngine

PEOPLE = ("He", "She", "Anna", "Tom")
# The reverse of what the shipped classifiers say, so that the tests can tell whose labels are followed.
PASTS = ["{} opened|Non-narrative the door.", "{} was|Narrative tall."]
SINCE = [
    "{} stayed at home since|Temporal-Asynchronous it was raining.",
    "{} has been ill since|Cause we moved here.",
]
ITS = ["{} bought a table. It|Pleonastic is heavy.", "{} says that it|Referential is raining."]


@pytest.fixture
def train(command, tmp_path):
    def run(kind, patterns, *options, name="labels.en"):
        lines = [pattern.format(one) for one, pattern in product(PEOPLE * 3, patterns)]
        (tmp_path / name).write_text("\n".join(lines) + "\n", "utf-8")
        return command("train", tmp_path / name, "--with", kind, "-o", tmp_path / "own", *options)

    return run


def values(text, classifier):
    return [one.value for one in docweft.label([text], classifier=classifier).segments[0].labels]


def test_narrativity_is_cross_validated_labelled_and_followed(train, tmp_path):
    status, out, _ = train("narrativity", PASTS, "--folds", "3", "--json")
    [figures] = json.loads(out)["evaluations"]
    assert (status, figures["accuracy"], figures["majority"], figures["kappa"]) == (0, 1, 0.5, 1)
    assert figures["confusion"]["Narrative"] == {"Narrative": 12, "Non-narrative": 0}
    assert values("We opened the door.", tmp_path / "own") == ["Non-narrative"]
    texts, options = (["She opened the door."], ["Elle a ouvert la porte."]), {"target_language": "fr"}
    assert not docweft.check(*texts, **options).findings
    [finding] = docweft.check(*texts, classifier=tmp_path / "own", **options).findings
    assert finding.rule == "past-tense"


def test_connectives_keep_their_labels_and_are_followed_as_senses(train, tmp_path):
    assert "Accuracy 1.000" in train("connectives", SINCE, "--folds", "2")[1]
    text = "We stayed at home since it was raining, but they left."
    assert values(text, tmp_path / "own") == ["Temporal-Asynchronous"]
    texts = ["We stayed at home since it was raining."], ["Nous sommes restés chez nous puisqu'il pleuvait."]
    assert not docweft.check(*texts, target_language="fr").findings
    [finding] = docweft.check(*texts, target_language="fr", classifier=tmp_path / "own").findings
    assert "an order in time" in finding.message


def test_complete_labels_also_teach_what_is_no_connective(train, tmp_path):
    patterns = [*SINCE, "{} sings since nobody else wants to."]
    assert "Uses, on 2-fold" in train("connectives", patterns, "--folds", "2", "--complete")[1]
    assert values("Tom sings since nobody else wants to.", tmp_path / "own") == []


def test_translate_follows_the_kinds_of_it(train, tmp_path):
    assert train("it", ITS, "--folds", "0")[:2] == (0, "")
    languages = LanguagePair("en", "fr")
    bitext = Annotator(languages).pairs(
        ["We bought a table.", "It is heavy."], ["Une table.", "Il est lourd."]
    )
    for classifier, kind in ((None, "referential"), (tmp_path / "own", "pleonastic")):
        [found] = Reading(bitext, brief_of(languages, classifier=classifier)).coreference.pronouns.values()
        assert found.kind == kind


def test_a_czech_draft_follows_ones_own_classes_unasked(train, tmp_path):
    train("it-cs", ["It|Null is a good idea of {}.", "{} sold it|To."], "--folds", "0")
    engine = ScriptedEngine({"It is a good idea.": "Je to dobrý nápad."})
    options = {"target_language": "cs", "engine": engine}
    assert docweft.translate_text("It is a good idea.", **options) == "Je to dobrý nápad."
    steered = docweft.translate_text("It is a good idea.", classifier=tmp_path / "own", **options)
    assert steered == "Je dobrý nápad."


def test_corrected_conllu_can_be_trained_and_tested_on(train, command, tmp_path):
    plain = [
        pattern.format(one).replace("|Non-narrative", "").replace("|Narrative", "")
        for one in PEOPLE
        for pattern in PASTS
    ]
    labelled = docweft.label(plain, "narrativity").text.replace("=Narrative", "=event")
    (tmp_path / "a.conllu").write_text(labelled, "utf-8")
    options = "--with", "narrativity", "--folds", "0", "-o", tmp_path / "own"
    assert (
        "on the test set"
        in command("train", tmp_path / "a.conllu", "--test", tmp_path / "a.conllu", *options)[1]
    )
    assert values("We opened the door.", tmp_path / "own") == ["event"]
    with pytest.raises(InputError, match="'event', which only `label` can use"):
        docweft.translate_text("Hello.", target_language="fr", classifier=tmp_path / "own")
    with pytest.raises(InputError, match="only from English into French and Spanish"):
        docweft.translate_text("Hello.", target_language="de", classifier=tmp_path / "own")


def test_a_label_in_the_wrong_place_is_named(train):
    status, _, messages = train("narrativity", [*PASTS, "{} sees|Narrative us."], "--folds", "0")
    assert status == 0
    assert "left out 12 label(s)" in messages and "“sees” in line 3" in messages


@pytest.mark.parametrize(
    ("patterns", "options", "cause"),
    [
        (["{} left."], [], "holds no label"),
        (PASTS[:1], [], "two different labels"),
        (PASTS, ["--folds", "99"], "too few for 99 folds"),
        (PASTS, ["--folds", "1"], "2 or more"),
        (PASTS, ["--moses"], "--moses does not go with --with"),
        (PASTS, ["--from", "fr"], "not in fr"),
    ],
)
def test_bad_input_gets_one_line_and_no_file(train, tmp_path, patterns, options, cause):
    status, out, error = train("narrativity", patterns, *options)
    assert (status, out, error.count("\n"), (tmp_path / "own").exists()) == (2, "", 1, False)
    assert cause in error


def test_a_file_that_is_no_classifier_is_refused(tmp_path):
    (tmp_path / "own").write_text("words")
    with pytest.raises(InputError, match="not a classifier"):
        docweft.label(["We left."], classifier=tmp_path / "own")


@pytest.mark.parametrize(
    ("label", "sense"),
    [
        ("CONTINGENCYPRAGMATICCAUSE", "Contingency.Cause"),
        ("Temporal.Synchrony", "Temporal.Synchronous"),
        ("temporal-asynchronous-precedence", "Temporal.Asynchronous"),
        ("Temporal", None),
    ],
)
def test_senses_may_be_spelt_as_either_treebank_does(label, sense):
    known = "Contingency.Cause Temporal.Synchronous Temporal.Asynchronous Expansion.Disjunction"
    assert spelt_out(label, f"{known} Expansion.Equivalence Expansion.Conjunction".split()) == sense


def test_the_figures_equal_scikit_learns():
    right, guessed = list("aaaabbbccd"), list("aabebbacca")
    confusion = Confusion(Counter(zip(right, guessed, strict=True)))
    theirs = metrics.precision_recall_fscore_support(right, guessed, average="macro", zero_division=0)
    assert confusion.mean[:3] == pytest.approx(theirs[:3])
    assert confusion.kappa == pytest.approx(metrics.cohen_kappa_score(right, guessed))
