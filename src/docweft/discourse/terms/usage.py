"""What is known of how each language uses and translates its words."""

from docweft.discourse.terms.survey import Term
from docweft.language.locales import locale_words, trait


def is_general(term: Term, language: str) -> bool:
    """Whether the word has no rendering of its own to keep to: *year* is *an* or *année* by its phrase."""
    return term.word_class == "noun" and term.key in locale_words(language, "terms", "general_nouns")


def usual_closeness(language: str) -> float:
    return float(trait(language, "usual_closeness") or 0.72)
