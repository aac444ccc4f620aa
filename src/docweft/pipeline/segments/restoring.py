"""Puts back what was hidden from the engine, so that the program can read the translation as its source."""

from bisect import bisect_right
from collections.abc import Iterator

import regex

from docweft.document import Edit, Segment, Span, Text
from docweft.formats.accelerators import accelerated, accelerator_in
from docweft.language.placeholders import parse
from docweft.language.placeholders.ordering import numbering
from docweft.language.placeholders.printf import DIALECTS
from docweft.pipeline.segments.message_syntax import syntaxes_for
from docweft.pipeline.segments.shielding import Hidden, revealed

_APOSTROPHE = regex.compile(r"' ?\Z")


def restored(translation: Text, segment: Segment) -> Text:
    """`translation` is of the shielded copy of `segment`."""
    syntaxes = syntaxes_for(segment)
    hidden = [code.markup for code in translation.codes if isinstance(code.markup, Hidden)]
    codes = (
        code for code in translation.codes if not (isinstance(code.markup, Hidden) and code.markup.is_escape)
    )
    text = Text(translation.plain, tuple(codes))
    text = revealed(text.edited(_escapes(text, syntaxes)) if syntaxes else text)
    if names := [name for each in hidden for name in each.arguments]:
        text = text.edited(_numbering(text, names, syntaxes, segment.protected))
    if accelerator := accelerator_in(segment.text.plain, segment.accelerator):
        text = text.edited(accelerated(text.plain, segment.text.plain, accelerator))
    return text


def _escapes(text: Text, syntaxes: tuple[str, ...]) -> Iterator[Edit]:
    """Doubles the signs that the engine wrote and the program would take for syntax."""
    signs = "%" * any(syntax in DIALECTS for syntax in syntaxes) + "'" * ("java" in syntaxes)
    signs += "{}" * ("python-brace" in syntaxes)
    places = [at for at, sign in enumerate(text.plain) if sign in signs]
    if "icu" in syntaxes:  # there an apostrophe is special only before syntax, as in l'{name}
        starts = (
            code.span.start
            for code in text.codes
            if isinstance(code.markup, Hidden) and code.markup.text.plain[:1] in ("{", "}", "#", "<")
        )
        before = (_APOSTROPHE.search(text.plain, max(start - 2, 0), start) for start in starts)
        places += {match.start() for match in before if match}
    atoms = [code.span for code in text.codes if code.kind == "atom"]
    for at in places:
        if not any(map(Span(at, at + 1).overlaps, atoms)):
            yield Edit(Span(at, at + 1), text.plain[at] * 2)


def _numbering(
    text: Text, names: list[str], syntaxes: tuple[str, ...], protected: tuple[str, ...]
) -> Iterator[Edit]:
    """`%s has %s`, turned round, would be filled in the wrong way round."""
    found = [each for each in parse(text.plain, syntaxes, protected) if each.is_unnamed]
    ends = [each.span.end for each in found]
    nearest = ((code.span, bisect_right(ends, code.span.start)) for code in text.codes)
    if len(found) != len(names) or any(
        at < len(found) and span.overlaps(found[at].span) for span, at in nearest
    ):
        return
    for syntax in {each.syntax for each in found}:
        own = {at: each for at, each in enumerate(found) if each.syntax == syntax}
        if any(each.name != names[at] for at, each in own.items()):
            yield from numbering(text.plain, list(own.values()), [names[at] for at in own])
