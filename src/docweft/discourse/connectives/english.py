"""The English words that can be connectives."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import TYPE_CHECKING, Any, NamedTuple

from docweft.language.locales import locale_table
from docweft.language.phrase_lists import Phrases, listed

if TYPE_CHECKING:
    from spacy.tokens import Doc
    from spacy.tokens import Span as Tokens

AMBIGUOUS = frozenset({"as", "since", "though", "when", "while", "whilst", "yet"})
"""Those whose sense decides their translation (Meyer and Poláková 2013, section 7)."""


class Candidate(NamedTuple):
    sentence: int
    tokens: Tokens
    form: str
    """In lower case, as the lists have it."""


@cache
def _lists() -> dict[str, Any]:
    return locale_table("en", "source-connectives")


@cache
def possible_senses() -> dict[str, list[str]]:
    senses: dict[str, list[str]] = {}
    for sense, forms in _lists()["senses"].items():
        for form in listed(forms):
            senses.setdefault(form, []).append(sense)
    return senses


@cache
def majority_relations() -> dict[str, str]:
    """Meyer and Webber's 48 connectives, each with its most frequent relation in PDTB 2."""
    return {form: relation for relation, forms in _lists()["majority"].items() for form in listed(forms)}


@cache
def phrases() -> Phrases:
    return Phrases(possible_senses())


def candidates(sentence: int, doc: Doc) -> Iterator[Candidate]:
    for start, end, form in phrases().find([token.lower_ for token in doc]):
        yield Candidate(sentence, doc[start:end], form)
