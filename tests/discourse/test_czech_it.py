# The tables keep one example a line.
import pytest

from docweft.discourse.brief import Brief
from docweft.discourse.it.phenomenon import It
from docweft.discourse.it.renderings import Rendering
from docweft.document import LanguagePair, apply_edits
from docweft.language.locales.cs import it as rules
from tests.pipeline.scripted import ScriptedEngine
from tests.shorthand import found, improved, rows

BRIEF = Brief(LanguagePair("en", "cs"))


@pytest.mark.parametrize(
    ("source", "target", "wanted", "expected"),
    rows("""
    We sold it yesterday. | Včera jsme to prodali. | PersPron f | Včera jsme ji prodali.
    We talked about it yesterday. | Včera jsme o tom mluvili. | PersPron m | Včera jsme o něm mluvili.
    Nobody works with it today. | Dnes s ním nikdo nepracuje. | To n | Dnes s tím nikdo nepracuje.
    It was expensive. | To bylo drahé. | PersPron f | Byla drahá.
    It was expensive. | Byl drahý. | To n | Bylo to drahé.
    It was a good idea. | Byl dobrý nápad. | To n | Byl to dobrý nápad.
    It is difficult to find work. | Je to těžké najít práci. | Null n | Je těžké najít práci.
    It was closed. | Byl uzavřen. | PersPron f | Byla uzavřena.
    It happened yesterday. | To se stalo včera. | Null n | To se stalo včera.
    """),
)
def test_a_class_is_written_as_the_paper_generates_it(bitext, source, target, wanted, expected):
    [pair] = bitext("cs", f"{source} | {target}")
    [it] = (token for token in pair.source if token.lower_ == "it")
    assert apply_edits(target, Rendering(pair, it, rules).edits(*wanted.split())) == expected


def test_a_nouns_gender_comes_from_its_forms(bitext):
    [pair] = bitext("cs", "words | stůl knihu auta věc soudce společnost knihách")
    assert ["".join(sorted(rules.noun_genders(word))) for word in pair.target] == [
        "m",
        "f",
        "n",
        "",
        "m",
        "f",
        "",
    ]


def test_check_only_notes_and_a_draft_follows_only_on_request(bitext):
    pairs = bitext("cs", "It is a good idea. | Je dobrý nápad.", "It is a new book. | Je to nová kniha.")
    [fault] = found(It(BRIEF), pairs)
    assert (fault.sentence, fault.severity, fault.rule, fault.sure) == (0, "note", "it-class", False)

    def first(**options):
        return improved(pairs, [It(BRIEF)], **options).bitext[0].target.text

    assert first() == first(weights={"it_class": 5}) == first(engine=ScriptedEngine({})) == "Je dobrý nápad."
    assert first(engine=ScriptedEngine({}), weights={"it_class": 1}) == "Je to dobrý nápad."
