"""The phrase-based engine: its models, its beam decoder, and its problems for the document search."""

from pathlib import Path
from typing import TYPE_CHECKING

from docweft.document import LanguagePair

if TYPE_CHECKING:
    from docweft.engines.phrase.engine import PhraseEngine


def load_phrase_engine(path: Path | str, languages: LanguagePair) -> "PhraseEngine":
    """From a model folder, a `moses.ini` or a Docent configuration."""
    from docweft.engines.phrase.engine import PhraseEngine
    from docweft.engines.phrase.loading import read_configuration

    return PhraseEngine(read_configuration(Path(path), languages))
