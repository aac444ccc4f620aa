"""The rules of French or Spanish, for code that knows which language it has."""

from typing import cast

from docweft.language.inflection import InflectingGrammar, grammar_for
from docweft.language.inflection.romance.rules import RomanceRules


def romance_rules(language: str) -> RomanceRules:
    return cast(RomanceRules, cast(InflectingGrammar, grammar_for(language)).rules)
