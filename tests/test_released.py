"""What users stored with 0.1.0 still opens. The server's tests have its reviews."""

from importlib import import_module

import pytest

import docweft


@pytest.fixture
def released(shared):
    return shared / "released/0.1.0"


def test_its_model_translates_with_its_weights(released):
    options = {"engine": str(released / "model"), "weights": released / "weights.toml"}
    text = docweft.translate_text("The government is new.", target_language="es", **options)
    assert "gobierno" in text.lower()


def test_its_pmi_store_is_read(released):
    from docweft.language.pmi import PmiStore

    store = PmiStore(released / "pmi")
    assert (store.language, store.paragraphs, store.pairs) == ("en", 200, 10542)


def test_its_dismissals_still_hold(released):
    checked = docweft.check(released / "text.en", released / "text.es", target_language="es")
    assert [finding.id for finding in checked.dismissed] == ["b12624f599"]


NAMES_IN_ITS_MANUAL = {
    "api.scoring": "System",
    "document": "LanguagePair Text apply_edits",
    "engines.loading": "load_engine",
    "engines.phrase": "load_phrase_engine",
    "engines.phrase.features": "Recipe",
    "engines.phrase.vocabulary": "ids_of",
    "engines.protocol": "Candidate Engine Request",
    "formats": "read_file",
    "language.inflection": "grammar_for",
    "language.tagging": "tag",
    "pipeline.phrase.options": "PhraseOptions",
    "pipeline.phrase.search": "PhraseSearch",
    "search": "Settings evaluate sample search",
    "search.problem": "CountTable",
    "search.settings": "HillClimbing",
}


@pytest.mark.parametrize(("module", "names"), NAMES_IN_ITS_MANUAL.items())
def test_what_its_manual_imports_is_where_it_was(module, names):
    assert set(names.split()) <= set(dir(import_module(f"docweft.{module}")))
