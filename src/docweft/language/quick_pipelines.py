"""Loads a spaCy pipeline so that it gives the same tags in about half the time."""

from pathlib import Path

import spacy
from spacy.language import Language
from spacy.pipeline import Lemmatizer
from thinc.api import use_ops


def load_pipeline(name: str | Path, exclude: list[str]) -> Language:
    # BLIS falls back on plain C for a processor that it does not know; NumPy's BLAS does not.
    with use_ops("numpy", use_blis=False):
        pipeline = spacy.load(name, exclude=exclude)
    for _, component in pipeline.pipeline:
        if isinstance(component, Lemmatizer) and "lemma_index" in component.lookups:
            index = component.lookups.get_table("lemma_index")
            # These lists of a whole dictionary are searched for every new word.
            index.update({part_of_speech: set(lemmas) for part_of_speech, lemmas in index.items()})
    return pipeline
