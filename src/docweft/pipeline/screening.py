"""Screens an engine's replies: tells, from the text alone, whether one has lost or invented something."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import regex

from docweft.discourse.omission.text import text_faults
from docweft.document import LanguagePair, Span
from docweft.engines.protocol import Candidate
from docweft.language.locales import facts, trait
from docweft.language.numbers import find_numbers
from docweft.language.typography import quotations
from docweft.pipeline.segments.masks import find_mask

_LOOP = regex.compile(r"(\S.{0,80}?)(?:[\s,;-]*\1){2,}", regex.IGNORECASE)
_WORD = regex.compile(r"\w+")
_QUOTATION_MARK = regex.compile(r"[\"“”„«»‹›「『《]|(?<!\w)['‘‚]")
_DASH = regex.compile(r"[—–―]|^-")
_SPEECH = regex.compile(r"\W+\p{Lu}\S*\s+\w")
_CLOSE_ENOUGH, _CLOSENESS_MARGIN = 0.65, 0.03
_LONGEST_RATIO = 3
_SHORT, _LONG = 30, 110
_SHORT_SHARE = 0.78


class Flaws(NamedTuple):
    """The gravest first, so that the smaller of two is the better. All zero for a sound translation."""

    unusable: bool
    masks_astray: int
    omissions: int
    invention: bool
    incomplete: bool
    short: bool
    """Much shorter than is usual. It may still be whole, so this is worth a retry but no message."""


def flaws_of(source: str, masks: list[str], candidate: Candidate, languages: LanguagePair) -> Flaws:
    target = candidate.text
    astray = sum(len(find_mask(mask, target)) != 1 for mask in masks)
    omissions = sum(fault.severity != "note" for fault in text_faults(source, target, languages))
    omissions += _loses_speech(source, target)
    ratio = _LONGEST_RATIO * (3 if trait(languages.source, "dense") else 1)
    runs_on = len(target) > ratio * len(source) + 30
    unusable = not any(map(str.isalnum, target)) or runs_on or _loops(source, target)
    invention, short = _has_new_figures(source, target, languages), _is_short(source, target, languages)
    return Flaws(unusable, astray, omissions, invention, not candidate.complete, short)


def explained(source: str, target: str, flaws: Flaws, languages: LanguagePair) -> list[str]:
    """What the user should know of a translation whose flaws no retry removed."""
    if flaws.unusable:
        return ["the engine could not translate a sentence, which is kept as it was"]
    messages = [fault.message for fault in text_faults(source, target, languages) if fault.severity != "note"]
    if _loses_speech(source, target):
        messages.append("a quotation is missing from the translation, or has lost its marks")
    if flaws.masks_astray:
        messages.append("the engine lost a placeholder; it was put back, so check its place")
    if flaws.invention:
        messages.append("the translation has a number, and its source has none")
    if flaws.incomplete:
        messages.append("the engine could not write part of a sentence")
    return messages


def strays(source: str, retry: str, first: str) -> bool:
    """Whether a retry means less of the source than the first attempt: pressed, engines invent text."""
    from docweft.language.embedding import cosines, embedder

    given, *attempts = embedder().embed([_WORD.findall(text) or [text] for text in (source, retry, first)])
    new, old = (
        min(closeness.max(axis=0).mean(), closeness.max(axis=1).mean())
        for closeness in (cosines(given, attempt) for attempt in attempts)
    )
    # A copy of the source is closer to it than any translation.
    return bool(new < min(old, _CLOSE_ENOUGH) - _CLOSENESS_MARGIN)


def quoted_speech(text: str) -> list[Span]:
    """Quotations of several words that open with a capital, and have other words beside them."""
    if not _QUOTATION_MARK.search(text):
        return []
    whole = (
        Span(one.opening.start, one.closing.end) for one in quotations(text) if one.opening and one.closing
    )
    return [
        span
        for span in whole
        if _SPEECH.match(span.of(text)) and _WORD.search(text[: span.start] + text[span.end :])
    ]


def _loses_speech(source: str, target: str) -> bool:
    """A dash may stand for the marks."""
    return not _QUOTATION_MARK.search(target) and not _DASH.search(target) and bool(quoted_speech(source))


def _is_short(source: str, target: str, languages: LanguagePair) -> bool:
    given, usual = (facts(language).get("length", 0) for language in languages)
    return len(source) > _LONG and bool(given) and len(target) * given < _SHORT_SHARE * len(source) * usual


def _has_new_figures(source: str, target: str, languages: LanguagePair) -> bool:
    """Given very little, as in "No.", an engine makes up the rest."""
    has_figures = regex.search(r"(?<!\p{L})\d", target) and not regex.search(r"\d", source)
    return bool(has_figures) and len(source) < _SHORT and not find_numbers(source, languages.source)


def _loops(source: str, target: str) -> bool:
    """Whether the target says something three times running, and more often than the source says anything."""
    words = _WORD.findall(target.lower())
    if len(words) - len(set(words)) < 2 and max(map(len, words), default=0) < 30:
        return False
    most = max(Counter(_WORD.findall(source.lower())).values(), default=1)
    longest = max((times for times, length in _runs(target) if length > 9), default=0)
    # A word that is drawn out, as *nooooo* is, seldom keeps its exact length.
    return longest > most and all(longest > 2 * times for times, _ in _runs(source) if times > most)


def _runs(text: str) -> Iterator[tuple[int, int]]:
    """Of each repetition of words or letters, its count and its length."""
    for match in _LOOP.finditer(text):
        if any(map(str.isalpha, match[1])):
            yield match[0].lower().count(match[1].lower()), len(match[0])
