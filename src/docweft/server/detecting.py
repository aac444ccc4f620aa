"""Tells a text's language."""

from collections.abc import Collection
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier
from pydantic import BaseModel

_SAMPLE = 5000
_EXPECTED_ODDS, _ENGLISH_ODDS = 3, 5


class Detection(BaseModel):
    confidence: float
    """From 0 to 100."""
    language: str


def detect(text: str, expected: Collection[str]) -> Detection:
    """A few words fit many languages, so the expected ones, and English above all, get better odds."""
    odds = {code: _ENGLISH_ODDS if code == "en" else _EXPECTED_ODDS for code in expected}
    weights = {code: share * odds.get(code, 1) for code, share in _identifier().rank(text[:_SAMPLE])}
    best = max(weights, key=weights.__getitem__)
    return Detection(language=best, confidence=round(100 * weights[best] / sum(weights.values()), 1))


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
