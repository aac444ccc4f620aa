"""Translate, check, fix and score whole documents on top of any engine."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from docweft.api.aligning import align as align
    from docweft.api.analysing.consistency import analyze_consistency as analyze_consistency
    from docweft.api.analysing.implicitation import analyze_implicitation as analyze_implicitation
    from docweft.api.analysing.pmi import build_pmi as build_pmi
    from docweft.api.analysing.segmentation import analyze_segmentation as analyze_segmentation
    from docweft.api.analysing.tightness import analyze_tightness as analyze_tightness
    from docweft.api.checking import check as check
    from docweft.api.contrasting import contrast as contrast
    from docweft.api.engines import default_models as default_models
    from docweft.api.fixing import fix as fix
    from docweft.api.labelling import label as label
    from docweft.api.listing_terms import terms as terms
    from docweft.api.models import fetch_models as fetch_models
    from docweft.api.models import list_models as list_models
    from docweft.api.models import remove_models as remove_models
    from docweft.api.projects import allow as allow
    from docweft.api.projects import check_project as check_project
    from docweft.api.projects import fix_project as fix_project
    from docweft.api.projects import translate_project as translate_project
    from docweft.api.scoring import System as System
    from docweft.api.scoring import score as score
    from docweft.api.several import translate_into as translate_into
    from docweft.api.starting import init as init
    from docweft.api.training import train as train
    from docweft.api.training_classifiers import train_classifier as train_classifier
    from docweft.api.translating import translate as translate
    from docweft.api.translating import translate_text as translate_text
    from docweft.api.tuning import tune as tune
    from docweft.api.units import meaning_units as meaning_units
    from docweft.document import LanguagePair as LanguagePair
    from docweft.document import Text as Text
    from docweft.document import apply_edits as apply_edits
    from docweft.engines.loading import load_engine as load_engine
    from docweft.engines.phrase import load_phrase_engine as load_phrase_engine
    from docweft.engines.phrase.features import Recipe as Recipe
    from docweft.engines.phrase.vocabulary import ids_of as ids_of
    from docweft.engines.protocol import Ability as Ability
    from docweft.engines.protocol import Candidate as Candidate
    from docweft.engines.protocol import Engine as Engine
    from docweft.engines.protocol import Request as Request
    from docweft.engines.protocol import Score as Score
    from docweft.errors import DocweftError as DocweftError
    from docweft.formats.registry import parse_bytes as parse_bytes
    from docweft.formats.registry import read_file as read_file
    from docweft.formats.registry import segments_of as segments_of
    from docweft.formats.resources.paired import PairedResources as PairedResources
    from docweft.language.inflection import grammar_for as grammar_for
    from docweft.language.tagging import tag as tag
    from docweft.pipeline.jobs.workers import workers as workers
    from docweft.pipeline.phrase.options import PhraseOptions as PhraseOptions
    from docweft.pipeline.phrase.search import PhraseSearch as PhraseSearch

__version__ = "0.2.0"

# Loaded on first use, so that a command pays only for the libraries that it needs.
_HOMES = {
    "translate": "api.translating",
    "translate_text": "api.translating",
    "check": "api.checking",
    "fix": "api.fixing",
    "terms": "api.listing_terms",
    "align": "api.aligning",
    "translate_into": "api.several",
    "init": "api.starting",
    "allow": "api.projects",
    "translate_project": "api.projects",
    "check_project": "api.projects",
    "fix_project": "api.projects",
    "score": "api.scoring",
    "train": "api.training",
    "train_classifier": "api.training_classifiers",
    "tune": "api.tuning",
    "contrast": "api.contrasting",
    "label": "api.labelling",
    "analyze_implicitation": "api.analysing.implicitation",
    "analyze_consistency": "api.analysing.consistency",
    "analyze_tightness": "api.analysing.tightness",
    "analyze_segmentation": "api.analysing.segmentation",
    "build_pmi": "api.analysing.pmi",
    "meaning_units": "api.units",
    "workers": "pipeline.jobs.workers",
    "default_models": "api.engines",
    "fetch_models": "api.models",
    "list_models": "api.models",
    "remove_models": "api.models",
    "DocweftError": "errors",
    "System": "api.scoring",
    "LanguagePair": "document",
    "Text": "document",
    "apply_edits": "document",
    "read_file": "formats.registry",
    "parse_bytes": "formats.registry",
    "segments_of": "formats.registry",
    "PairedResources": "formats.resources.paired",
    "grammar_for": "language.inflection",
    "tag": "language.tagging",
    "load_engine": "engines.loading",
    "Engine": "engines.protocol",
    "Ability": "engines.protocol",
    "Request": "engines.protocol",
    "Candidate": "engines.protocol",
    "Score": "engines.protocol",
    "load_phrase_engine": "engines.phrase",
    "Recipe": "engines.phrase.features",
    "ids_of": "engines.phrase.vocabulary",
    "PhraseOptions": "pipeline.phrase.options",
    "PhraseSearch": "pipeline.phrase.search",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'docweft' has no attribute {name!r}")
    return getattr(import_module(f"docweft.{_HOMES[name]}"), name)
