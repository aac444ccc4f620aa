"""What is known of how each language uses and translates its words."""

import tomllib
from importlib.resources import files

from docweft.discourse.terms.survey import Term

_USAGE = tomllib.loads((files(__package__) / "usage.toml").read_text(encoding="utf-8"))
_GENERAL_NOUNS = {language: frozenset(words.split()) for language, words in _USAGE["general_nouns"].items()}


def is_general(term: Term, language: str) -> bool:
    """Whether the word has no rendering of its own to keep to: *year* is *an* or *année* by its phrase."""
    return term.word_class == "noun" and term.key in _GENERAL_NOUNS.get(language, ())


def usual_closeness(language: str) -> float:
    return float(_USAGE["usual_closeness"].get(language, 0.72))
