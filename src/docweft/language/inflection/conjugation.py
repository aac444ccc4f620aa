"""French and Spanish verb forms, by the slots of `language.inflection.verbs`."""

from __future__ import annotations

from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from spacy.tokens import Token

    from docweft.language.inflection.romance.vocabulary import Vocabulary

_FINITE = "PIJFCST"


@cache
def _vocabulary(language: str) -> Vocabulary:
    from docweft.language.inflection.romance.loading import romance_rules

    return romance_rules(language).vocabulary


def readings(token: Token, language: str) -> list[tuple[str, str]]:
    """Each verb that the word may be a form of, with the slot; the tagger's lemma first."""
    return sorted(_vocabulary(language).entry(token.lower_).verbs, key=lambda one: one[0] != token.lemma_)


def finite_readings(token: Token, language: str) -> list[tuple[str, str]]:
    return [(lemma, slot) for lemma, slot in readings(token, language) if slot[0] in _FINITE]


def participle_of(token: Token, language: str) -> str | None:
    return next((lemma for lemma, slot in readings(token, language) if slot[0] == "K"), None)


@lru_cache(maxsize=1 << 12)
def conjugated(language: str, lemma: str, slot: str) -> str | None:
    from docweft.language.inflection.verbs import verb_form

    return verb_form(_vocabulary(language).lexicon, lemma, slot)
