"""Translate, check, fix and score whole documents on top of any engine."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from docweft.api.translating import translate as translate

# Loaded on first use, so that a command pays only for the libraries that it needs.
_HOMES = {
    "translate": "api.translating",
    "translate_text": "api.translating",
    "check": "api.checking",
    "fix": "api.fixing",
    "terms": "api.listing_terms",
    "score": "api.scoring",
    "train": "api.training",
    "tune": "api.tuning",
    "contrast": "api.contrasting",
    "label": "api.labelling",
    "analyze_implicitation": "api.analysing.implicitation",
    "analyze_consistency": "api.analysing.consistency",
    "analyze_tightness": "api.analysing.tightness",
    "analyze_segmentation": "api.analysing.segmentation",
    "build_pmi": "api.analysing.pmi",
    "meaning_units": "api.units",
    "workers": "pipeline.workers",
    "DocweftError": "errors",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'docweft' has no attribute {name!r}")
    return getattr(import_module(f"docweft.{_HOMES[name]}"), name)
