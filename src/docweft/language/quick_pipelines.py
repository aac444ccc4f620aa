"""Loads a spaCy pipeline so that it gives the same tags in about half the time."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from threading import Lock
from typing import Any

import spacy
from spacy.lang.char_classes import ALPHA, ALPHA_LOWER
from spacy.language import Language
from spacy.pipeline import Lemmatizer
from thinc.api import use_ops

_HUGE_PATTERN = 500_000
_patching = Lock()


def load_pipeline(name: str | Path, exclude: list[str]) -> Language:
    # BLIS falls back on plain C for a processor that it does not know; NumPy's BLAS does not.
    with _huge_patterns_shortened(), use_ops("numpy", use_blis=False):
        pipeline = spacy.load(name, exclude=exclude)
    for _, component in pipeline.pipeline:
        if isinstance(component, Lemmatizer) and "lemma_index" in component.lookups:
            index = component.lookups.get_table("lemma_index")
            # These lists of a whole dictionary are searched for every new word.
            index.update({part_of_speech: set(lemmas) for part_of_speech, lemmas in index.items()})
    return pipeline


@contextmanager
def _huge_patterns_shortened() -> Iterator[None]:
    """French lists every letter 300 times in one pattern, which takes two seconds to compile.

    spaCy does so as it imports the language, so `re.compile` is the only place to step in.
    """
    with _patching:
        original = re.compile
        re.compile = partial(_compiled, original)
        try:
            yield
        finally:
            re.compile = original


def _compiled(original: Any, pattern: Any, flags: int = 0) -> Any:
    if isinstance(pattern, str) and len(pattern) > _HUGE_PATTERN and pattern.startswith("(?iu)"):
        marked = pattern.replace(ALPHA, "\0").replace(ALPHA_LOWER, "\0").replace("[\0]", r"[^\W\d_]")
        pattern = re.sub(r"\[([^\[\]]*)\0([^\[\]]*)\]", r"(?:[\1\2]|[^\\W\\d_])", marked)
    return original(pattern, flags)
