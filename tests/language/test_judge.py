import subprocess
import sys

import pytest

from docweft.language.judge.margins import Wordings, opinions


def margin(language, before, after, context=""):
    return opinions([Wordings(before, after, context)], language)[0].margin


@pytest.mark.parametrize(
    ("language", "wrong", "right"),
    [
        ("es", "Vimos el casa desde la carretera.", "Vimos la casa desde la carretera."),
        ("fr", "C'est une bon idée pour la suite.", "C'est une bonne idée pour la suite."),
        ("de", "Wir fahren mit das Auto nach Hause.", "Wir fahren mit dem Auto nach Hause."),
        ("de", "Nachen Sie oben bewegen", "Nach oben bewegen"),
    ],
)
def test_the_margin_favours_the_sound_wording_from_either_side(language, wrong, right):
    assert margin(language, wrong, right) > 3
    assert margin(language, right, wrong) < -3


def test_the_sentence_before_bears_on_a_pronoun():
    texts = "Il est dans le garage.", "Elle est dans le garage."
    assert margin("fr", *texts, "Où est la voiture ?") > 0 > margin("fr", *texts, "Où est le vélo ?")


@pytest.mark.parametrize("after", ["", "…", "🙂 " * 300, "x" * 5000, "palabra " * 2000])
def test_any_wording_gets_a_finite_margin(after):
    assert abs(margin("es", "La casa es roja.", after)) < 1e6


def test_the_judge_is_not_loaded_where_there_is_nothing_to_judge():
    program = (
        "import sys, docweft; from docweft.language.judge.model import masked_model;"
        "docweft.check(['The house is red.'], ['La casa es roja.'], target_language='es');"
        "sys.exit(masked_model.loaded is not None)"
    )
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0
