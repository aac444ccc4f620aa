"""What a phrase-based engine is made of, however it was described."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from docweft.document import LanguagePair
from docweft.engines.phrase import features
from docweft.engines.phrase.beam.settings import BeamSettings
from docweft.engines.phrase.features import Recipe
from docweft.engines.phrase.folder import MANIFEST, is_model_folder, load_folder
from docweft.engines.phrase.table import PhraseTable
from docweft.engines.phrase.text import TextProcessor
from docweft.errors import ModelError
from docweft.search.settings import Settings

Start = Literal["beam", "random"] | Path
"""Where the document search begins. A file holds saved states, as traces."""


@dataclass(frozen=True)
class Configuration:
    files: tuple[Path, ...]
    """The one that the user named, and all that it refers to."""
    text: TextProcessor
    table: PhraseTable
    table_limit: int | None
    table_weights: tuple[float, ...]
    """Decide which entries are within the limit. Tuning leaves them alone, so that the options stay."""
    recipes: tuple[Recipe, ...]
    weights: Mapping[str, float]
    fixed: frozenset[str] = frozenset()
    """The weights that stand for rules, and are not to be tuned."""
    beam: BeamSettings = field(default_factory=BeamSettings)
    markup: Literal["exclusive", "inclusive"] = "exclusive"
    search: Settings | None = None
    """Only Docent's configurations say how to search the document, and with which features."""
    start: Start = "beam"
    seed: int = 0


def read_configuration(path: Path, languages: LanguagePair) -> Configuration:
    if is_model_folder(path):
        return _of_folder(path, languages)
    if path.is_dir():
        raise ModelError(f"{path} is not a model: it holds neither config.json nor {MANIFEST}")
    if path.suffix.lower() == ".xml":
        from docweft.engines.phrase.docent_xml import read_docent_xml

        return read_docent_xml(path, languages)
    from docweft.engines.phrase.moses_ini import read_moses_ini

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
