"""Pronouns against a reference.

APT is Miculicich Werlen and Popescu-Belis's (2017); precision and recall are Hardmeier and Federico's (2010).
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from docweft.discourse.coverage import covers
from docweft.discourse.phenomenon import Bitext, Measure
from docweft.discourse.rates import percentage
from docweft.document import LanguagePair
from docweft.language.locales import locale_has, locale_table, trait
from docweft.language.pairs import Pair

if TYPE_CHECKING:
    from spacy.tokens import Token

_STUDIED = frozenset({"it", "they"})


def pronoun_measures(languages: LanguagePair) -> list[Measure]:
    return [
        Measure("apt", partial(_apt, languages), percentage, higher_is_better=True, needs_reference=True),
        *(
            Measure(
                name,
                partial(_clipped, languages, side),
                percentage,
                higher_is_better=True,
                needs_reference=True,
            )
            for side, name in enumerate(("pronoun_precision", "pronoun_recall"))
        ),
    ]


def _apt(languages: LanguagePair, bitext: Bitext, reference: Bitext | None) -> Sequence[float]:
    """The same pronoun counts 1 and an equivalent one a half, as does none on either side."""
    equivalents = list(map(set, locale_table(languages.target, "pronouns").get("equivalents", ())))
    credits = [
        float(bool(ours & theirs)) or 0.5 * (not (ours or theirs) or {*ours, *theirs} in equivalents)
        for ours, theirs in _renderings(languages, bitext, reference)
    ]
    return sum(credits), len(credits)


def _clipped(languages: LanguagePair, side: int, bitext: Bitext, reference: Bitext | None) -> Sequence[float]:
    both = list(_renderings(languages, bitext, reference))
    return sum((ours & theirs).total() for ours, theirs in both), sum(pair[side].total() for pair in both)


def _renderings(
    languages: LanguagePair, bitext: Bitext, reference: Bitext | None
) -> Iterator[tuple[Counter[str], Counter[str]]]:
    is_analysed = trait(languages.source, "analysed")
    for ours, theirs in zip(bitext, reference or (), strict=False):
        for token in ours.source:
            is_studied = token.lower_ in _STUDIED if is_analysed else _is_third_person(token)
            if is_studied:
                yield _words(ours, token, languages), _words(theirs, theirs.source[token.i], languages)


def _is_third_person(token: Token) -> bool:
    return token.pos_ == "PRON" and "3" in token.morph.get("Person", [])


def _words(pair: Pair, pronoun: Token, languages: LanguagePair) -> Counter[str]:
    """As in APT, a link to a word that is no pronoun is repaired from the words around it."""
    from docweft.discourse.pronouns.anaphors import anaphor_of

    tokens = [token for token in pair.targets_of(pronoun) if token.pos_ in ("PRON", "DET", "")]
    if not tokens and covers(languages, "pronouns.toml") and locale_has(languages.target, "grammar.py"):
        anaphor = anaphor_of(pair, pronoun, languages.target)
        tokens = [anaphor.token] if anaphor and anaphor.token.pos_ in ("PRON", "DET") else []
    words = (token.lower_.replace("’", "'").rpartition("-")[2] for token in tokens)
    spellings = locale_table(languages.target, "pronouns").get("spellings", {})
    return Counter(spellings.get(word, word) for word in words)
