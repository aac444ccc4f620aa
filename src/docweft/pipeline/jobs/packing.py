"""Pickles annotated text without the models behind it, for a file or another process."""

import io
import pickle
from typing import Any

from spacy.tokens import Doc

from docweft.language.inflection import Grammar, grammar_for
from docweft.language.tagging import tagger


def as_bytes(value: object) -> bytes:
    """What `pickle.loads` reads back."""
    _Packer(stream := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(value)
    return stream.getvalue()


class _Packer(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Doc):
            return _doc, (value.vocab.cfg["language"], value.to_dict(exclude=["tensor"]))
        return (grammar_for, (value.language,)) if isinstance(value, Grammar) else NotImplemented


def _doc(language: str, fields: Any) -> Doc:
    return Doc(tagger(language).vocab).from_dict(fields)
