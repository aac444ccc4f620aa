"""What shows in one segment: its ends, doubled words and spaces, brackets and quotes without a mate."""

from collections.abc import Iterator

import regex

from docweft.discourse.phenomenon import Change, Fault, Severity
from docweft.discourse.segment_pairs import SegmentPair
from docweft.document import Edit, Span
from docweft.language.typography import conventions, quotations

_ENDINGS = {
    "an ellipsis": r"\.\.\.|…|⋯",
    "a question mark": r"[?？؟\u037e՞][!！]?|(?<=\p{Greek});",
    "a colon": "[:：]",
    "an exclamation mark": "[!！]",
    "a full stop": "[.。．।۔։።]",
}
_ENDING = regex.compile(
    rf"""(?:{"|".join(f"({marks})" for marks in _ENDINGS.values())})"""
    r"""(?P<closers>[\s"'“”‘’«»)\]）」』\ufffc]*+)\Z"""
)
_MEANINGFUL_ENDINGS = ("an ellipsis", "a question mark", "a colon")
_LABEL = regex.compile(r"(?=.*\p{L})(?:[^\s.]++ ?){1,8}")
_DOUBLED = regex.compile(r"(?<![\w'’/.=-])(?P<word>\p{L}{2,})(?P<again>\s(?i:(?P=word)))(?![\w'’/=-]|\.\w)")
_DOUBLED_SPACE = regex.compile(r"(?<=[^\s.!?:]) ( )(?=\S)")
_BRACKET = regex.compile(r"(?<!\S)[:;]-?[()](?![\w\ufffc-])(*SKIP)(*FAIL)|[()\[\]（）［］【】]")
_BRACKET_KINDS = ("(（", ")）", "[［【", "]］】")
_ITEM = regex.compile(r"(?<=(?:^|\s)(?:\p{L}|\d\d?\.?|[ivx]{2,4})|[:;]-?)\)")


def slip_faults(both: SegmentPair, locale: str) -> Iterator[Fault]:
    source, target = both.words(both.source), both.words(both.target)
    yield from _margin_faults(both)
    yield from _doubling_faults(source, target, locale)
    # A sentence may go on in the next subtitle, and another language may cut it elsewhere.
    if not both.segment.runs_on:
        yield from _ending_faults(both, source, target)
        yield from _unpaired_faults(both, source, target)


def _fault(rule: str, severity: Severity, message: str, span: Span, replacement: str | None = None) -> Fault:
    changes = () if replacement is None else (Change(0, Edit(span, replacement)),)
    return Fault("typography", severity, message, 0, span, changes=changes, rule=rule)


def _margin_faults(both: SegmentPair) -> Iterator[Fault]:
    """A program may join two strings. Line breaks at the ends are mostly the file's own layout."""
    if not both.segment.translation:
        return
    target = both.target.text
    places = ("start", Span(0, 1)), ("end", Span(len(target) - 1, len(target)))
    for (edge, span), own, found in zip(
        places, both.segment.text.margins, both.segment.translation.margins, strict=True
    ):
        is_wide = regex.match(r"[\p{Han}\p{Hira}\p{Kana}\u3000-\u303f\uff00-\uffef]", span.of(target))
        if bool(own) == bool(found) or "\n" in own + found or (own and is_wide):
            continue
        message = f"the space at the {edge} is missing" if own else f"the source has no space at the {edge}"
        is_joining = own == " " and not all(both.segment.text.margins)  # more is mere padding
        yield _fault("end-space", "warning" if is_joining else "note", message, span)


def _ending_of(text: str) -> tuple[str | None, Span]:
    match = _ENDING.search(text, max(len(text) - 40, 0))
    if not match:
        return None, Span(len(text), len(text))
    name = next(name for name, marks in zip(_ENDINGS, match.groups(), strict=False) if marks)
    return name, Span(match.start(), match.start("closers"))


def _ending_faults(both: SegmentPair, source: str, target: str) -> Iterator[Fault]:
    """In an interface, an ending says what a control does. In prose, translators are free to choose."""
    (wanted, own), (found, span) = _ending_of(source), _ending_of(target)
    if (
        wanted == found
        or "\ufffc" in source[own.end - 1 :][-1:] + target[-1:]
        or {wanted, found} == {"an exclamation mark", "a full stop"}
    ):
        return
    is_string = bool(both.segment.translation)
    if not is_string and not wanted:
        return
    # Where the mark is still there, the words were only put in another order.
    is_lost = wanted in _MEANINGFUL_ENDINGS and not regex.search(_ENDINGS[wanted], target)
    is_grave = is_string and is_lost and own.end == len(source) and _LABEL.fullmatch(source, 0, own.start)
    is_grave = is_grave and span.of(target) != "。"  # a Japanese question may end so
    message = f"the source ends with {wanted or 'no mark'}, the translation with {found or 'none'}"
    yield _fault("end-punctuation", "warning" if is_grave else "note", message, span, own.of(source))


def _doubling_faults(source: str, target: str, locale: str) -> Iterator[Fault]:
    allowed = conventions(locale).get("doubled")
    for match in () if _DOUBLED.search(source) else _DOUBLED.finditer(target):
        word, again = match["word"], match["again"][1:]
        # Bora Bora is a name, "Sie sie" two words, and FILE file a stand-in and a word.
        if again.islower() and not word.isupper() and word.lower() not in (allowed or "").split():
            is_clear = allowed and word.islower() and not regex.search(r"(?i)\b(\w+)\W+\1\b", source)
            following = target[match.end() :].split(maxsplit=1)[:1]
            is_clear = is_clear and " ".join([again, *following]).rstrip(".,") not in source  # de de Gaulle
            message = f"“{again}” is written twice"
            yield _fault(
                "doubled-word", "warning" if is_clear else "note", message, Span(*match.span("again")), ""
            )
    if "  " not in source and "\n" not in source and (match := _DOUBLED_SPACE.search(target)):
        yield _fault("doubled-space", "note", "two spaces in a row", Span(*match.span()), " ")


def _unpaired_faults(both: SegmentPair, source: str, target: str) -> Iterator[Fault]:
    if (bracket := _unpaired_bracket(target)) and not _unpaired_bracket(source):
        yield _fault("unpaired-bracket", "warning", f"the bracket {bracket.of(target)} has no mate", bracket)
    if any(map(str.isalpha, source)) and (quote := _unpaired_quote(target)) and not _unpaired_quote(source):
        # In prose, a quotation may be opened in one paragraph and closed in another.
        is_clear = both.segment.translation or source.count('"') + source.count("“")
        message = f"the quotation mark {quote.of(target).strip()} has no mate"
        yield _fault("unpaired-quote", "warning" if is_clear else "note", message, quote)


def _unpaired_bracket(text: str) -> Span | None:
    opened: tuple[list[Span], list[Span]] = [], []
    for match in _BRACKET.finditer(text):
        kind, closes = divmod(next(at for at, marks in enumerate(_BRACKET_KINDS) if match[0] in marks), 2)
        if not closes:
            opened[kind].append(Span(*match.span()))
        elif opened[kind]:
            opened[kind].pop()
        elif not _ITEM.match(text, match.start()):
            return Span(*match.span())
    return min((*opened[0], *opened[1]), default=None)


def _unpaired_quote(text: str) -> Span | None:
    return next(
        (each.opening or each.closing for each in quotations(text) if not (each.opening and each.closing)),
        None,
    )
