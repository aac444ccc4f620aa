"""Word knowledge that comes from the word itself rather than from the tagger, and the reinflector."""

from functools import cache

from docweft.language.inflection.cells import Features, Gender, Number
from docweft.language.inflection.grammar import Grammar, Substitution
from docweft.language.inflection.reinflector import InflectingGrammar
from docweft.language.locales import locale_module

__all__ = [
    "Features",
    "Gender",
    "Grammar",
    "InflectingGrammar",
    "Number",
    "Substitution",
    "grammar_for",
]


@cache
def grammar_for(language: str) -> Grammar:
    """The grammar of any language; `inflects` tells whether it is more than a list of lemmas."""
    own = locale_module(language, "grammar")
    return own.load() if own else Grammar(language)
