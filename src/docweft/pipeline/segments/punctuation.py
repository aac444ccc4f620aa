"""Mends the punctuation that an engine gets wrong because it sees one sentence, not the segment."""

from collections import Counter
from collections.abc import Iterable, Iterator

import regex

from docweft.document import Edit, Span, Text
from docweft.language.typography import APOSTROPHE

_CLOSERS = {'"': '"', "“": "”", "„": "“", "«": "»", "»": "«"}
_OPENERS = {closer: opener for opener, closer in _CLOSERS.items()}
# With the space that French puts inside guillemets.
_QUOTE = regex.compile(r'«\s?(?=\w)|(?<=[\w\p{P}])\s»(?!\w)|["“”„«»]')
_GUILLEMETS = regex.compile(r"«(\s?)[^«»]*?[^\s«»](\s?)»")
_OPENS_WITH_GUILLEMET = regex.compile(r"[^»]*«")  # as in French; German writes »so«
_CLOSED = regex.compile(r'["“”«»][.,]?$')
_ADDED_STOP = regex.compile(r"(?<![\w.])(\w+)\.$")
_DOTS = regex.compile(r"\s?(?:\.\.\.|…)$")
_LONGEST_ABBREVIATION = 4


def punctuated_like(source: str, translation: Text) -> Text:
    for mend in (_ending, _quotes, _guillemets):
        if translation.plain != source and (edits := list(mend(source, translation.plain))):
            translation = translation.edited(edits)
    return translation


def usual_apostrophe(*writings: Iterable[str]) -> str:
    """Engines mix ' and ’. The first of the writings that shows a habit decides."""
    habits = [Counter(mark for text in one for _, mark, _ in APOSTROPHE.findall(text)) for one in writings]
    return max("'’", key=lambda mark: [habit[mark] for habit in habits])


def with_apostrophe(mark: str, source: str, translation: Text) -> Text:
    """A word that is copied from the source, such as a name, keeps its own."""
    words = APOSTROPHE.finditer(translation.plain)
    return translation.edited(
        Edit(Span(*word.span(2)), mark)
        for word in words
        if word[2] != mark and word[0] + word[3] not in source
    )


def _ending(source: str, target: str) -> Iterator[Edit]:
    """A heading or a button gains no full stop, and the ellipsis of `Save as…` stays one character."""
    if source[-1:].isalnum() and "." not in source and (stop := _ADDED_STOP.search(target)):
        if len(stop[1]) > _LONGEST_ABBREVIATION or source.endswith(stop[1]):
            yield Edit(Span(stop.end(1), stop.end()), "")
    elif (own := _DOTS.search(source)) and own[0] == "…" and (dots := _DOTS.search(target)):
        yield Edit(Span(*dots.span()), own[0])


def _quotes(source: str, target: str) -> Iterator[Edit]:
    """A quotation of several sentences is opened in one request and closed in another, or not at all."""
    own, found = [match[0].strip() for match in _QUOTE.finditer(source)], list(_QUOTE.finditer(target))
    if not found or [_CLOSERS.get(opener) for opener in own[::2]] != own[1::2]:
        return
    if len(found) == len(own):
        for opener, closer in zip(found[::2], found[1::2], strict=True):
            if closer[0] == '"' != opener[0] and (mate := _mate(opener[0], _CLOSERS)):
                yield Edit(Span(*closer.span()), mate)
            elif opener[0] == '"' != closer[0] and (mate := _mate(closer[0], _OPENERS)):
                yield Edit(Span(*opener.span()), mate)
    elif len(found) == len(own) - 1:
        if _CLOSED.search(source) and not _CLOSED.search(target):
            yield Edit(Span(len(target), len(target)), _mate(found[-1][0], _CLOSERS))
        elif _QUOTE.match(source) and not _QUOTE.match(target):
            yield Edit(Span(0, 0), _mate(found[0][0], _OPENERS))


def _guillemets(source: str, target: str) -> Iterator[Edit]:
    """A space inside one guillemet calls for the same inside the other."""
    for pair in _GUILLEMETS.finditer(target) if _OPENS_WITH_GUILLEMET.match(target) else ():
        if bool(pair[1]) != bool(pair[2]) and pair[0] not in source:
            yield Edit(Span(*pair.span(2 if pair[1] else 1)), pair[1] or pair[2])


def _mate(quote: str, mates: dict[str, str]) -> str:
    """The other mark of the pair, with the same space inside; nothing if it has none in that role."""
    mate = mates.get(quote.strip())
    return quote[::-1].replace(quote.strip(), mate) if mate else ""
