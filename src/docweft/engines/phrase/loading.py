"""Reads a phrase-based engine's configuration from a model folder, a `moses.ini` or a Docent file."""

from pathlib import Path

from docweft.document import LanguagePair
from docweft.engines.phrase import features
from docweft.engines.phrase.configuration import Configuration
from docweft.engines.phrase.docent_xml import read_docent_xml
from docweft.engines.phrase.folder import MANIFEST, is_model_folder, load_folder
from docweft.engines.phrase.moses_ini import read_moses_ini
from docweft.errors import ModelError


def read_configuration(path: Path, languages: LanguagePair) -> Configuration:
    if is_model_folder(path):
        return _of_folder(path, languages)
    if path.is_dir():
        raise ModelError(f"{path} is not a model: it holds neither config.json nor {MANIFEST}")
    if path.suffix.lower() == ".xml":
        return read_docent_xml(path, languages)
    return read_moses_ini(path, languages)


def _of_folder(path: Path, languages: LanguagePair) -> Configuration:
    """With Moses's default weights and limits."""
    model = load_folder(path)
    if tuple(model.languages) != tuple(languages):
        raise ModelError(f"{path} translates {' to '.join(model.languages)}, not {' to '.join(languages)}")
    table = model.table
    weighted = [
        (features.table_scores("table", table.score_count), 0.2),
        (features.language_model("language_model", model.language_model), 0.5),
        (features.word_penalty("word_penalty"), -1.0),
        (features.phrase_penalty("phrase_penalty"), 0.2),
        (features.unknown_word_penalty("unknown_words"), 100.0),
        (features.distortion("distortion", limit=6), 0.3),
        *([(features.reordering("reordering"), 0.3)] if table.has_reordering else []),
    ]
    return Configuration(
        files=(path, path / MANIFEST),
        text=model.text,
        table=table,
        table_limit=20,
        table_weights=(1.0,) * table.score_count,
        recipes=tuple(recipe for recipe, _ in weighted),
        weights={name: weight for recipe, weight in weighted for name in recipe.names},
        fixed=frozenset({"unknown_words"}),
    )
