"""Tells a text's language."""

from collections.abc import Collection
from functools import cache

from py3langid.langid import MODEL_FILE, LanguageIdentifier
from pydantic import BaseModel

_SAMPLE = 5000
_SURE = 0.8


class Detection(BaseModel):
    confidence: float
    """From 0 to 100."""
    language: str


def detect(text: str, expected: Collection[str]) -> Detection:
    """A few words fit many languages, so where the text leaves doubt, the answer is an expected one."""
    ranked = _identifier().rank(text[:_SAMPLE])
    if ranked[0][1] < _SURE:
        ranked = [one for one in ranked if one[0] in expected] or ranked
    return Detection(language=ranked[0][0], confidence=round(100 * float(ranked[0][1]), 1))


@cache
def _identifier() -> LanguageIdentifier:
    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)
