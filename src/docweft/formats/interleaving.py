"""Texts for a file that shows both languages."""

from dataclasses import replace

from docweft.document import Span, Text

SEPARATOR = " / "


def without_marks(text: Text) -> Text:
    """Pictures, anchors and note calls are in the source already, and must not come twice."""
    codes = (code for code in text.codes if code.kind != "mark" or code.markup == "\n")
    return Text(text.plain, tuple(codes))


def joined(source: Text, translation: Text) -> Text:
    """Both on one line, where there is no room for two. A link around the source goes around both."""
    shift = len(source.plain) + len(SEPARATOR)
    end, codes = shift + len(translation.plain), list(source.codes)
    starts = {code.id for code in codes if code.kind == "open" and code.span.start == 0}
    around = next(
        (
            at
            for at, code in enumerate(codes)
            if code.kind == "close" and code.id in starts and code.span.start == len(source.plain)
        ),
        len(codes),
    )
    atoms = [
        replace(code, span=code.span.shifted(shift)) for code in translation.codes if code.kind == "atom"
    ]
    after = [replace(code, span=Span(end, end)) for code in codes[around:]]
    return Text(source.plain + SEPARATOR + translation.plain, (*codes[:around], *atoms, *after))
