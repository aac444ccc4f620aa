"""Turns a document's segments into the sentences that an engine gets, and their translations back."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from docweft.document import Code, Document, Edit, Place, Segment, Sentence, Span, Text, apply_edits
from docweft.engines.markup import parse_markup
from docweft.engines.protocol import Suggestion
from docweft.language.pairs import Pair
from docweft.pipeline.segments.capitals import Capitals, raised
from docweft.pipeline.segments.markup import translated_segments
from docweft.pipeline.segments.masks import find_mask
from docweft.pipeline.segments.message_syntax import to_translate
from docweft.pipeline.segments.punctuation import punctuated_like, usual_apostrophe, with_apostrophe
from docweft.pipeline.segments.restoring import restored
from docweft.pipeline.segments.segmenting import sentences_of
from docweft.pipeline.segments.shielding import Hidden, Shield

_FIRST_SUGGESTION_ID = 1_000_000
_IN_BRACKETS = re.compile(r"\(\w[^()]*[.!?]\)")


@dataclass(frozen=True, slots=True)
class Source:
    """A sentence as the engine sees it. Its segments are shielded copies, whose locator is the original."""

    sentence: Sentence
    masks: tuple[Span, ...] = ()
    suggestions: tuple[Suggestion, ...] = ()

    @property
    def text(self) -> str:
        return self.sentence.text

    @property
    def request(self) -> tuple[str, tuple[Span, ...], tuple[Suggestion, ...]]:
        """All that an engine is told of it."""
        return self.text, self.masks, self.suggestions

    def in_the_users_words(self, message: str) -> str:
        """A message about this sentence, with what its masks stand for."""
        for segment, _ in self.sentence.parts:
            for code in segment.text.codes:
                if code.kind == "atom" and isinstance(code.markup, Hidden):
                    places = find_mask(code.span.of(segment.text.plain), message)
                    message = apply_edits(message, [Edit(place, code.markup.text.plain) for place in places])
        return message.replace("\N{OBJECT REPLACEMENT CHARACTER}", "")

    @property
    def needs_alignment(self) -> bool:
        """Whether codes must be placed in its translation, or that must be dealt to several segments."""
        return len(self.sentence.parts) > 1 or bool(self.sentence.parts[0].segment.text.codes)


def prepare(document: Document, language: str, can_copy: Callable[[str], bool]) -> list[Source]:
    """The sentences to translate. Locked segments, and those that have a translation, are left out."""
    segments = [segment for segment in document.segments if segment.awaits_translation]
    texts = [segment.text.plain for segment in segments]
    shield, capitals = Shield(texts, can_copy), Capitals(texts, language)
    copies: list[Segment] = []
    suggestions: dict[Segment, list[Suggestion]] = {}
    # A sentence cannot run on across a segment that is left out.
    cut_off = {one for one, following in pairwise(document.segments) if not following.awaits_translation}
    for segment in segments:
        continued = bool(copies) and copies[-1].runs_on
        hidden = shield.hide(_lifted_suggestions(to_translate(segment)), segment, continued=continued)
        text, found = _taken_suggestions(hidden)
        text = text if found else capitals.lowered(text)
        copies.append(replace(segment, text=text, locator=segment, syntaxes=("literal",), plural=None))
        copies[-1].runs_on &= segment not in cut_off
        suggestions[copies[-1]] = found
    return [_source(_without_brackets(sentence), suggestions) for sentence in sentences_of(copies, language)]


def finished(
    translations: Iterable[tuple[Source, Pair | str]], *, as_document: bool = False
) -> dict[Segment, Text]:
    """Each original segment's translation, from those of all its sentences."""
    texts = translated_segments((source.sentence, translation) for source, translation in translations)
    if as_document:
        precedents = {one for copy in texts for some in copy.surroundings or () for one in some}
        mark = usual_apostrophe(
            (one.target for one in precedents),
            (copy.text.plain for copy in texts),
            (text.plain for text in texts.values()),
        )
        texts = {copy: with_apostrophe(mark, copy.text.plain, text) for copy, text in texts.items()}
    return {
        original(copy): restored(raised(punctuated_like(copy.text.plain, text)), original(copy))
        for copy, text in texts.items()
    }


def original(copy: Segment) -> Segment:
    assert isinstance(copy.locator, Segment)
    return copy.locator


def _without_brackets(sentence: Sentence) -> Sentence:
    """Engines lose one of the two brackets around a whole sentence, so those stay outside it."""
    if len(sentence.parts) > 1 or not _IN_BRACKETS.fullmatch(sentence.text):
        return sentence
    [(segment, span)] = sentence.parts
    return Sentence.over([Place(segment, Span(span.start + 1, span.end - 1))])


def _source(sentence: Sentence, suggestions: dict[Segment, list[Suggestion]]) -> Source:
    suggested: list[Suggestion] = []
    for (segment, part), filled in sentence.offsets():
        shift = filled.start - part.start
        suggested += (
            replace(one, span=one.span.shifted(shift))
            for one in suggestions[segment]
            if part.contains(one.span)
        )
    return Source(sentence, sentence.atoms(), tuple(suggested))


def _lifted_suggestions(text: Text) -> Text:
    """Translation markup as a pair of marks, which stay with their words while the shield works."""
    marked = parse_markup(text.plain)
    if not marked.suggestions:
        return text
    marks = [
        Code("mark", Span(offset, offset), _FIRST_SUGGESTION_ID + number, suggestion)
        for number, suggestion in enumerate(marked.suggestions)
        for offset in suggestion.span
    ]
    codes = [*text.edited(marked.removals).codes, *marks]
    return Text(marked.text, tuple(sorted(codes, key=lambda code: code.span)))


def _taken_suggestions(text: Text) -> tuple[Text, list[Suggestion]]:
    starts: dict[int, int] = {}
    suggestions, others = [], []
    for code in text.codes:
        if not isinstance(code.markup, Suggestion):
            others.append(code)
        elif code.id in starts:
            suggestions.append(replace(code.markup, span=Span(starts[code.id], code.span.start)))
        else:
            starts[code.id] = code.span.start
    return Text(text.plain, tuple(others)), suggestions
