"""Word knowledge that comes from the word itself rather than from the tagger, and the reinflector."""

from functools import cache

from docweft.language.inflection.cells import Features, Gender, Number
from docweft.language.inflection.forms import FORMS
from docweft.language.inflection.grammar import Grammar, NounUse, Substitution
from docweft.language.inflection.judged import JudgedGrammar
from docweft.language.inflection.reinflector import InflectingGrammar
from docweft.language.locales import locale_has, locale_module

__all__ = [
    "Features",
    "Gender",
    "Grammar",
    "InflectingGrammar",
    "NounUse",
    "Number",
    "Substitution",
    "grammar_for",
]


@cache
def grammar_for(language: str) -> Grammar:
    """The grammar of any language; `inflects` tells whether it is more than a list of lemmas."""
    own = locale_module(language, "grammar")
    if own:
        return own.load()
    return JudgedGrammar(language) if locale_has(language, FORMS) else Grammar(language)
