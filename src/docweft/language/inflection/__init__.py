"""Word knowledge that comes from the word itself rather than from the tagger, and the reinflector."""

from functools import cache

from docweft.language.inflection.cells import Features, Gender, Number
from docweft.language.inflection.grammar import Grammar, Substitution
from docweft.language.inflection.reinflector import InflectingGrammar

__all__ = [
    "INFLECTED_LANGUAGES",
    "Features",
    "Gender",
    "Grammar",
    "InflectingGrammar",
    "Number",
    "Substitution",
    "grammar_for",
]

INFLECTED_LANGUAGES = ("de", "es", "fr")


@cache
def grammar_for(language: str) -> Grammar:
    """The grammar of any language; `inflects` tells whether it is more than a list of lemmas."""
    if language == "de":
        from docweft.language.inflection.german.grammar import GermanGrammar

        return GermanGrammar()
    if language in INFLECTED_LANGUAGES:
        from docweft.language.inflection.romance import french, spanish
        from docweft.language.inflection.romance.rules import RomanceRules

        return InflectingGrammar(
            language, RomanceRules(french.French() if language == "fr" else spanish.Spanish())
        )
    return Grammar(language)
