"""Cuts text into sentences."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

import regex
import sentencex

from docweft.document import Span
from docweft.language.locales import trait
from docweft.language.placeholders import find_placeholders
from docweft.language.units import strongest_pause

LONGEST_SENTENCE = 1000
"""In characters. A longer one is cut at a clause or a space, so that no later step grows with its square."""

_GAP = regex.compile(
    r"""(?:[.!?…؟।](?:\s?»|["”“’'«)\]])*\K\s+(?=[«"“„‘'»(\[¿¡—–-]*\s?(?P<next>[^\s\p{Ll}\p{P}]|[{%]))"""
    r"""|[。！？][”」』）]*\K\s*(?=(?P<next>[^\s”」』）。！？])))"""
)
# sentencex never cuts inside quotation marks, but engines drop sentences when given several.
_HIDDEN_QUOTES = str.maketrans(dict.fromkeys('"“”„«»「」『』', " "))
_INITIAL = regex.compile(r"(?:^|[\s(\[.'’\"«“])\p{Lu}\.$")
# Abbreviations that end no sentence, and that sentencex lacks. Names keep their titles in any language.
_LEADING = regex.compile(
    r"(?<![\w.])(?:Mr|Mrs|Ms|Mx|Dr|Dra|Prof|Mmes?|Mlles?|Mgr|Pr|Ste|Sra?|Srta|Dña|Dipl"
    r"|approx|incl|excl|inkl|exkl|zzgl|abzgl)\.$"
)
_NUMBER = regex.compile(r"(?:^|[\s(])\d{1,2}\.$")
_ITEM = regex.compile(r"\d{1,2}[.)]\s")
_PAUSES = [regex.compile(pause) for pause in (r"[.!?;:；]\s+|\s[–—-]+\s", r",\s+|[，、]", r"\s+")]


def split_sentences(text: str, language: str, unbroken: Sequence[Span] = ()) -> list[Span]:
    """The sentences of `text`, without the space around them. No cut falls inside `unbroken` or code."""
    gaps = list(_GAP.finditer(text))
    if gaps or len(text) > LONGEST_SENTENCE:
        unbroken = [*unbroken, *(placeholder.span for placeholder in find_placeholders(text))]
    inside = {offset for span in unbroken for offset in range(span.start + 1, span.end)}
    found = sentencex.get_sentence_boundaries(language, text.translate(_HIDDEN_QUOTES)) if gaps else []
    starts = [sentence["start_index"] for sentence in found] + [len(text) + 1]
    cuts = [0]
    for gap in gaps:
        before = text[max(gap.start() - 8, 0) : gap.start()]
        is_item_number = gap.start() - cuts[-1] <= 3
        # sentencex runs on after a whole sentence in brackets.
        ends_aside = text[cuts[-1]] == "(" and before[-1] == ")" and gap["next"].isupper()
        is_boundary = ends_aside or starts[bisect_left(starts, gap.start())] <= gap.start("next")
        is_ordinal = (is_item_number or trait(language, "ordinals_with_a_stop")) and _NUMBER.search(before)
        is_abbreviation = _LEADING.search(before) or (
            not trait(language, "letters_end_sentences") and _INITIAL.search(before)
        )
        # A stop before a figure mostly ends an abbreviation: approx. 5, art. 12.
        is_before_figure = before[-1] == "." and gap["next"].isdigit() and not _ITEM.match(text, gap.end())
        if is_boundary and not (is_ordinal or is_abbreviation or is_before_figure or gap.start() in inside):
            cuts.append(gap.end())
    spans = map(Span, cuts, [*cuts[1:], len(text)])
    return [
        piece for span in spans for piece in cut_to_length(text, span, LONGEST_SENTENCE, inside, language)
    ]


def cut_to_length(
    text: str,
    span: Span,
    longest: int,
    inside: set[int] | frozenset[int] = frozenset(),
    language: str | None = None,
) -> Iterator[Span]:
    """Pieces of at most `longest` characters, cut at the strongest pause, and not at the offsets `inside`.

    With a `language`, a stretch without punctuation is parsed, and cut between meaning units.
    """
    start, end = span
    while end - start > longest:
        # Aim at equal pieces, so that the last is not a stub.
        ideal = start + (end - start) // -((start - end) // longest)
        for pause in _PAUSES:
            pauses = pause.finditer(text, (start + ideal) // 2, start + longest)
            if offsets := [match.end() for match in pauses if match.end() not in inside]:
                if language and pause is _PAUSES[-1]:
                    cut = strongest_pause(text, language, offsets, ideal)
                else:
                    cut = min(offsets, key=lambda offset: abs(offset - ideal))
                break
        else:
            cut = next(offset for offset in range(start + longest, end + 1) if offset not in inside)
        yield from _stripped(text, start, cut)
        start = cut
    yield from _stripped(text, start, end)


def halves(text: str, inside: set[int]) -> list[Span]:
    """`text` cut at the strongest punctuation near its middle; nothing if it has none."""
    for pause in _PAUSES[:-1]:
        offsets = [
            match.end()
            for match in pause.finditer(text)
            if match.end() not in inside
            and min(text.count(" ", 0, match.end()), text.count(" ", match.start())) > 2
        ]
        if offsets:
            cut = min(offsets, key=lambda offset: abs(2 * offset - len(text)))
            return [*_stripped(text, 0, cut), *_stripped(text, cut, len(text))]
    return []


def _stripped(text: str, start: int, end: int) -> Iterator[Span]:
    span = Span(start, end).trimmed(text)
    if span.start < span.end:
        yield span
