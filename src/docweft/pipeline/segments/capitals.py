"""Engines garble TEXT IN CAPITALS, so it is translated in ordinary case and raised again."""

from collections.abc import Iterable
from enum import Enum

import regex

from docweft.document import Code, Edit, Span, Text
from docweft.language.dictionary import is_word

_WORD = regex.compile(r"(?<![\w'’])\p{Lu}+(?:['’]\p{Lu}+)?(?!\w)")
_RUN = regex.compile(rf"{_WORD.pattern}(?:[ ,:;.!?&/-]+{_WORD.pattern})+|^\p{{Lu}}{{4,}}(?=[:!] )")
_ARTICLE = regex.compile(r"\bTHE$")  # what follows it is no pronoun: THE US, THE WHO
_SHORTEST_RUN = 7
_SHORTEST_HEADING = 4


class _Raised(Enum):
    """The markup of the codes that enclose what was in capitals."""

    WORDS = "words"
    ALL = "all"


class Capitals:
    """Serves the segments of one document."""

    def __init__(self, texts: Iterable[str], language: str) -> None:
        self._language = language
        # A word in capitals among ordinary words is an acronym, in headings too: US, IT, WHO.
        self._acronyms = {
            word for text in texts if not text.isupper() for word in _WORD.findall(_RUN.sub("", text))
        }

    def lowered(self, text: Text) -> Text:
        if text.plain.isupper():
            edits = self._edits(text, Span(0, len(text.plain)))
            if sum(edit.span.end - edit.span.start for edit in edits) < _SHORTEST_HEADING:
                return text
            text = text.edited(edits)
            return Text(text.plain, (Code("mark", Span(0, 0), -1, _Raised.ALL), *text.codes))
        for number, run in enumerate(reversed(list(_RUN.finditer(text.plain))), start=2):
            span = Span(*run.span())
            edits = self._edits(text, span)
            is_label = bool(edits) and run[0].isalpha() and is_word(run[0].lower(), self._language)
            is_prose = is_label or (
                len(edits) > 1 and sum(len(edit.replacement) for edit in edits) >= _SHORTEST_RUN
            )
            if is_prose and not any(code.span.overlaps(span) for code in text.codes):
                before = [code for code in text.codes if code.span.end <= span.start]
                opening = Code("open", Span(span.start, span.start), -number, _Raised.WORDS)
                closing = Code("close", Span(span.end, span.end), -number, _Raised.WORDS)
                text = Text(text.plain, (*before, opening, closing, *text.codes[len(before) :])).edited(edits)
        return text

    def _edits(self, text: Text, span: Span) -> list[Edit]:
        edits = []
        for match in _WORD.finditer(text.plain, *span):
            word, place = match[0], Span(*match.span())
            if word in self._acronyms or any(code.span.overlaps(place) for code in text.codes):
                continue
            stem = regex.split("['’]", word)[0]
            before = text.plain[: place.start].rstrip(" \"“'‘([")
            if word in ("US", "IT", "WHO") and _ARTICLE.search(before[-5:]):
                continue
            if is_word(stem.lower(), self._language) or stem != word:
                edits.append(Edit(place, word.capitalize() if before[-1:] in ".!?" else word.lower()))
            elif len(word) > _SHORTEST_HEADING or is_word(word.capitalize(), self._language):
                edits.append(Edit(place, word.capitalize()))
        return edits


def raised(text: Text) -> Text:
    """A translation with capitals where its source had them."""
    own = [code for code in text.codes if isinstance(code.markup, _Raised)]
    if not own:
        return text
    starts = {code.id: code.span.start for code in own if code.kind == "open"}
    spans = [Span(starts[code.id], code.span.start) for code in own if code.kind == "close"]
    if any(code.markup is _Raised.ALL for code in own):
        spans = [Span(0, len(text.plain))]
    edits = [
        Edit(Span(*letters.span()), letters[0].upper())
        for span in spans
        for letters in regex.finditer(r"\p{Ll}+", text.plain, pos=span.start, endpos=span.end)
    ]
    return Text(text.plain, tuple(code for code in text.codes if code not in own)).edited(edits)
