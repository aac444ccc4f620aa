"""Which words a genre holds to one rendering, after Guillou's (2013) conclusion."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from docweft.errors import InputError
from docweft.language.verb_frequency import verb_bands

if TYPE_CHECKING:
    from spacy.tokens import Token

Genre = Literal["instructions", "public-information", "news", "fiction"]

GENRES: dict[str, frozenset[str]] = {
    "instructions": frozenset({"name", "noun", "adjective", "verb"}),
    "public-information": frozenset({"name", "noun", "adjective"}),
    "news": frozenset({"name", "noun"}),
    "fiction": frozenset({"name", "noun"}),
}
"""`verb` means the rare ones. No genre holds the others."""

# Without a genre, adjectives count for a part of a noun: a *major* role, road and company may rightly differ.
_UNKNOWN = {"name": 1.0, "noun": 1.0, "adjective": 0.2}


def check_genre(genre: str | None) -> None:
    if genre is not None and genre not in GENRES:
        raise InputError(f"unknown genre {genre!r}; choose from {', '.join(GENRES)}")


def steadiness(genre: str | None, word_class: str) -> float:
    """How firmly a word class is held, from 0 (free to vary) to 1."""
    return _UNKNOWN.get(word_class, 0.0) if genre is None else float(word_class in GENRES[genre])


def is_rare_verb(token: Token) -> bool:
    """Never in a language without a table of verb frequencies."""
    bands = verb_bands(token.lang_) if token.pos_ == "VERB" else None
    return bands is not None and bands.band(token.lemma_) == "rare"
