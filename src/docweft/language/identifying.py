"""Tells when a text is clearly not in the language that it is taken for."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

import chardet

from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.language.locales import languages_with

_SAMPLE = 3000
_SHORTEST = 80
_FEWEST_WORDS = 6
_UNKNOWN_SHARE, _MOSTLY = 0.6, 0.75
_CLEAR_LEAD = 0.25
"""In the share of the words that each language's dictionary knows."""


def likeliest_language(texts: Iterable[str]) -> str | None:
    return chardet.detect(_sample(texts).encode())["language"]


def other_language(texts: Iterable[str], expected: str, suspect: str | None = None) -> str | None:
    """The language that `texts` are in, if it is clearly not `expected`. Given a `suspect`, only that."""
    sample = _sample(texts)[:_SAMPLE]
    guess = likeliest_language([sample]) if len(sample) >= _SHORTEST else None
    if not guess or guess == expected or suspect not in (None, guess):
        return None
    # Letter statistics alone take a list of English labels for Italian.
    needed = _known_share(sample, expected) + _CLEAR_LEAD
    # The guess's dictionary takes a second and up to 100 MB, so it is opened only if it could win.
    return guess if needed < 1 and _known_share(sample, guess) > needed else None


def language_by_words(texts: Sequence[str], usual: str) -> str:
    """Letter statistics fail on a line or two, so the languages with a grammar are tried as well."""
    sample = _sample(texts)[:_SAMPLE]
    needed = _known_share(sample, usual) + _CLEAR_LEAD
    if needed >= 1 or len(sample.split()) < _FEWEST_WORDS:
        return usual
    guesses = filter(None, [likeliest_language([sample]), *languages_with("grammar.py")])
    return next((one for one in guesses if _known_share(sample, one) > max(needed, _MOSTLY)), usual)


def leanings(phrases: Iterable[str], languages: LanguagePair) -> Counter[str]:
    """For each of the two languages, how many phrases its dictionary knows better than the other's does."""
    counts: Counter[str] = Counter()
    for phrase in phrases:
        shares = {language: _known_share(phrase, language) for language in languages}
        if max(shares.values()) == 1 > min(shares.values()) != _UNKNOWN_SHARE:
            counts[max(shares, key=shares.__getitem__)] += 1
    return counts


def refuse_swapped(sources: Iterable[str], targets: Iterable[str], languages: LanguagePair) -> None:
    source, target = languages
    if other_language(targets, target, suspect=source) and other_language(sources, source, suspect=target):
        raise InputError("the source and the translation seem to be swapped; give the source first")


def _sample(texts: Iterable[str]) -> str:
    return " ".join(islice(filter(None, texts), 500))


def known_share(texts: Iterable[str], language: str) -> float:
    """The share of their words that the language's dictionary has."""
    return _known_share(_sample(texts)[:_SAMPLE], language)


def _known_share(text: str, language: str) -> float:
    from simplemma import in_target_language

    try:
        return in_target_language(text, language)
    except ValueError:  # it has no dictionary for the language
        return _UNKNOWN_SHARE
