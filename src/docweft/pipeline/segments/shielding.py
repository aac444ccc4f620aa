"""Hides from the engine what it must not change or cannot copy, and puts it back afterwards.

    Press <b>`q`</b> to quit 🙂   becomes   Press X1 to quit   with four inline codes.

What reads as a word gets a mask. Tags, bullets and emoji become codes, placed by the word alignment.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

import regex

from docweft.document import Code, Segment, Span, Text
from docweft.language.placeholders import Placeholder, find_placeholders, parse
from docweft.language.placeholders.markup import paired
from docweft.language.placeholders.ordering import is_count
from docweft.pipeline.segments.message_syntax import dividers, example_counts, syntaxes_for

_MASK_LETTERS = ("X", "Q", "Z", "XQ", "XQZ")
_BULLET = regex.compile(
    r"(?:[•·▪◦‣●■►→*+>#–—-]+|\(?\d{1,2}(?:\.\d{1,2})*\)|\(?(?:[a-z]|[ivx]{2,4})\))\s+(?=\S)"
)
_VERBATIM_TAGS = frozenset({"code", "kbd", "samp", "tt", "var"})
_TRADEMARK = regex.compile(r"(?<=\w)[™℠]")
_PLURAL = regex.compile(r" (?:\p{Ll}+ )?(?!(?:was|has|does)\b)\p{Ll}{2,}(?<!s)s\b")
_BLANK = regex.compile(r"_{3,}(?:[/.-]_+)*|\.{5,}")  # to be filled in by hand
_UNUSUAL = regex.compile(r"[^A-Za-z0-9\s.,]")
_LETTER_RUN = regex.compile(r"(?r)[\p{L}\p{M}\p{N}]*\Z"), regex.compile(r"[\p{L}\p{M}\p{N}]*")
_LONGEST_AFFIX = 3  # as in %dpx or {n}th


@dataclass(frozen=True)
class Hidden:
    """The markup of a code that the shield made: what it stands for, and where it touched a word."""

    text: Text
    touches_before: bool = False
    touches_after: bool = False
    divides: bool = False
    """Whether it stands between sentences, and in none."""
    is_escape: bool = False
    """Whether it is the first half of a doubled sign."""
    arguments: tuple[str, ...] = ()
    """The positions in the source of the unnamed arguments that it holds."""


class _Findings(NamedTuple):
    dividers: list[Span]
    escapes: list[Span]
    examples: dict[Span, str]
    unnamed: list[Placeholder]


class Shield:
    """Serves the segments of one document."""

    def __init__(self, texts: Sequence[str], can_copy: Callable[[str], bool]) -> None:
        taken = {match[1] for text in texts for match in regex.finditer(r"(?i)(\p{L}+)\d", text.upper())}
        self._letter = next((letter for letter in _MASK_LETTERS if letter not in taken), "QZXQ")
        figures = {match[0] for text in texts for match in regex.finditer(r"\d+", text)}
        self._figures = [
            str(number) for number in range(122, 400) if str(number) not in figures and number % 10 > 1
        ]
        self._can_copy = can_copy
        self._numbers, self._has_used_one = count(1), False

    def hide(self, text: Text, segment: Segment | None = None, *, continued: bool = False) -> Text:
        """`segment` says how the text is read.

        `continued` says that a sentence may run into this text, so its masks must differ from the last.
        """
        if not continued:
            self._numbers, self._has_used_one = count(1), False
        segment = segment or Segment(text)
        reading = syntaxes_for(segment), segment.protected
        ids = count(max((code.id for code in text.codes), default=0) + 1)
        placeholders = [
            found
            for found in find_placeholders(text.plain, *reading)
            if not any(_cuts(code, found.span) for code in text.codes)
        ]
        syntax = [
            span
            for span in dividers(text.plain, placeholders)
            if not any(code.span.overlaps(span) for code in text.codes)
        ]
        examples = example_counts(text.plain, placeholders, segment)
        # The engine sees 90% for 90%%; every sign that it writes is doubled afterwards.
        doubled = [found for found in placeholders if found.kind == "escape" and found.name]
        escapes = [Span(found.span.start, found.span.start + 1) for found in doubled]
        placeholders = [
            found
            for found in placeholders
            if found not in doubled and not any(map(found.span.overlaps, syntax))
        ]
        lifted, masked = _tag_pairs(text, placeholders, ids)
        escapes = [span for span in escapes if not any(map(span.overlaps, masked))]
        lifted += [Code("mark", span, next(ids)) for span in (*_decorations(text, placeholders), *escapes)]
        lifted_spans = [code.span for code in lifted]
        masked += [code.span for code in text.codes if code.kind == "atom"]
        masked += [found.span for found in placeholders] + list(self._uncopyable(text.plain))
        masked += [Span(*blank.span()) for blank in _BLANK.finditer(text.plain)]
        masked = [span for span in masked + syntax if not any(map(span.overlaps, lifted_spans))]
        if not lifted and not masked:
            return text
        atoms = [Code("atom", span, next(ids)) for span in _joined(masked, text, lifted_spans + syntax)]
        unnamed = [each for each in parse(text.plain, *reading) if each.is_unnamed]
        stretches = sorted([*lifted, *atoms], key=lambda code: code.span)
        return self._replaced(text, stretches, _Findings(syntax, escapes, examples, unnamed))

    def _uncopyable(self, plain: str) -> Iterator[Span]:
        for match in _UNUSUAL.finditer(plain):
            if not self._can_copy(match[0]):
                before, after = _neighbours(plain, Span(*match.span())) if match[0].isalnum() else ("", "")
                yield Span(match.start() - len(before), match.end() + len(after))

    def _mask(self, plain: str, span: Span) -> str:
        """A count gets a figure, since an engine would read *X1 files* as files of the make X1."""
        number = next(self._numbers)
        if is_count(span.of(plain)):
            if _PLURAL.match(plain, span.end):
                if number < len(self._figures):
                    return self._figures[number]
            elif _is_singular_count(plain, span) and not self._has_used_one and "1" not in plain:
                self._has_used_one = True
                return "1"
        return f"{self._letter}{number}"

    def _replaced(self, text: Text, stretches: list[Code], found: _Findings) -> Text:
        plain, codes, position, waiting = "", [], 0, list(text.codes)

        masks = {stretch.span.start for stretch in stretches if stretch.kind == "atom"}

        def copy_up_to(end: int) -> None:
            nonlocal plain
            while waiting and waiting[0].span.end <= end and waiting[0].kind != "atom":
                code = waiting.pop(0)
                codes.append(replace(code, span=code.span.shifted(len(plain) - position)))
            plain += text.plain[position:end]

        for stretch in stretches:
            start, end = stretch.span
            copy_up_to(start)
            inner = []
            while waiting and (waiting[0].span.start < end or (waiting[0].kind == "atom" and start == end)):
                inner.append(waiting.pop(0))
            moved = tuple(replace(code, span=code.span.shifted(-start)) for code in inner)
            hidden = Hidden(
                Text(text.plain[start:end], moved),
                is_escape=stretch.span in found.escapes,
                arguments=tuple(each.name for each in found.unnamed if stretch.span.contains(each.span)),
            )
            mask = ""
            if stretch.kind == "atom":
                mask = found.examples.get(stretch.span) or self._mask(text.plain, stretch.span)
                self._has_used_one |= mask == "1"
                divides = any(map(stretch.span.overlaps, found.dividers))
                # A divider stays in place while its neighbours move, so the space between them is its own.
                touches_after = text.plain[end : end + 1].isalnum() or (divides and end in masks)
                hidden = replace(
                    hidden, touches_before=plain[-1:].isalnum(), touches_after=touches_after, divides=divides
                )
            plain += " " * hidden.touches_before
            codes.append(Code(stretch.kind, Span(len(plain), len(plain) + len(mask)), stretch.id, hidden))
            plain += mask + " " * hidden.touches_after
            position = end
        copy_up_to(len(text.plain))
        return Text(plain, tuple(codes))


def revealed(text: Text) -> Text:
    """A translation with what was hidden from its source put back."""
    plain, codes, position = "", [], 0
    for code in text.codes:
        plain += text.plain[position : code.span.start]
        position = max(position, code.span.end)
        if not isinstance(hidden := code.markup, Hidden):
            codes.append(replace(code, span=code.span.shifted(len(plain) - code.span.start)))
            plain += code.span.of(text.plain)
            continue
        if hidden.touches_before and not (codes and codes[-1].span.end == len(plain)):
            plain = plain.removesuffix(" ")
        codes += (replace(inner, span=inner.span.shifted(len(plain))) for inner in hidden.text.codes)
        plain += hidden.text.plain
        position += hidden.touches_after and text.plain[position : position + 1] == " "
    return Text(plain + text.plain[position:], tuple(codes))


def _is_singular_count(plain: str, span: Span) -> bool:
    """As in `%d file`; in `line %d is empty`, the number is a name."""
    return span.of(plain) == "#" or (span.start == 0 and plain[span.end : span.end + 2].islower())


def _cuts(code: Code, span: Span) -> bool:
    return code.span.overlaps(span) and not (code.kind == "atom" and span.contains(code.span))


def _neighbours(plain: str, span: Span) -> tuple[str, str]:
    """The letters and digits that touch a span."""
    before = _LETTER_RUN[0].search(plain, max(span.start - 100, 0), span.start)
    after = _LETTER_RUN[1].match(plain, span.end, span.end + 100)
    return before[0] if before else "", after[0] if after else ""


def _tag_pairs(
    text: Text, placeholders: list[Placeholder], ids: Iterator[int]
) -> tuple[list[Code], list[Span]]:
    """Literal tags that enclose words, as codes; and elements such as `<code>`, to be masked whole."""
    codes: list[Code] = []
    verbatim: list[Span] = []
    for opening, closing in paired(placeholders):
        whole = Span(opening.span.start, closing.span.end)
        if any(code.kind in ("open", "close") and code.span.overlaps(whole) for code in text.codes):
            continue
        if opening.name in _VERBATIM_TAGS and opening.syntax != "sphinx":
            verbatim.append(whole)
            codes = [code for code in codes if not whole.contains(code.span)]
        elif opening.span.end < closing.span.start:
            pair = next(ids)
            codes += [Code("open", opening.span, pair), Code("close", closing.span, pair)]
    return codes, verbatim


def _decorations(text: Text, placeholders: list[Placeholder]) -> Iterator[Span]:
    """A leading bullet, and emoji that stand beside a sentence and not within it, each with its space."""
    plain = text.plain
    spans = [Span(*bullet.span())] if (bullet := _BULLET.match(plain)) else []
    for (start, end), kind, *_ in placeholders:
        end_of_last = spans[-1].end if spans else 0
        before, after = plain[end_of_last:start], plain[end : end + 40]
        if kind != "emoji" or start < end_of_last:
            continue
        if not before.strip() and (not spans or spans[0].start == 0):
            spans.append(Span(end_of_last, end + len(after) - len(after.lstrip())))
        elif not after[:1].isalnum() and not after.lstrip()[:1].islower():
            spans.append(Span(end_of_last + len(before.rstrip()), end))
    spans += [
        Span(*sign.span())
        for sign in _TRADEMARK.finditer(plain)
        if not any(one.span.overlaps(Span(*sign.span())) for one in placeholders)
    ]
    if sum(span.end - span.start for span in spans) < len(plain):
        yield from (span for span in spans if not any(code.span.overlaps(span) for code in text.codes))


def _joined(spans: list[Span], text: Text, lifted: list[Span]) -> list[Span]:
    """Spans that touch become one, with any short affix, unless a tag stands in the way."""
    walls = {code.span.start for code in text.codes if code.kind != "atom"}
    walls.update(offset for span in lifted for offset in span)
    joined: list[Span] = []
    for start, end in sorted(spans):
        before, after = _neighbours(text.plain, Span(start, end))
        is_escape = text.plain[start : start + 1] == "\\"
        if (
            _is_affix(before)
            and not is_escape
            and walls.isdisjoint(range(start - len(before) + 1, start + 1))
        ):
            start -= len(before)
        if _is_affix(after) and not is_escape and walls.isdisjoint(range(end, end + len(after))):
            end += len(after)
        if joined and (start < joined[-1].end or (start == joined[-1].end and start not in walls)):
            joined[-1] = Span(min(start, joined[-1].start), max(end, joined[-1].end))
        else:
            joined.append(Span(start, end))
    return joined


def _is_affix(letters: str) -> bool:
    return letters.isdecimal() or (letters.isascii() and len(letters) <= _LONGEST_AFFIX)
