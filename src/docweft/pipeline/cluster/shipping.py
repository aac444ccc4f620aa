"""Sends documents to another process without their files, and brings the translations back."""

from dataclasses import replace

from docweft.document import Code, Document, Segment, Span, Text

Plain = tuple[str, list[tuple[str, int, int, int]]]
"""A translation as JSON can hold it: the text, and each code's kind, id, start and end."""


def stripped(document: Document) -> Document:
    """Without locators and markup, which only the file's format understands, but for line breaks and tabs."""

    def segment(given: Segment) -> Segment:
        codes = (
            replace(code, markup=code.markup if code.markup in ("\n", "\t") else None)
            for code in given.text.codes
        )
        text = Text(given.text.plain, tuple(codes))
        return replace(
            given, text=text, translation=None, locked=not given.awaits_translation, line=None, locator=None
        )

    return Document(document.id, list(map(segment, document.segments)))


def as_plain(text: Text) -> Plain:
    return text.plain, [(code.kind, code.id, *code.span) for code in text.codes]


def restored(plain: Plain, source: Segment) -> Text:
    """Codes that share a kind and an id keep their order."""
    waiting: dict[tuple[str, int], list[Code]] = {}
    for code in source.text.codes:
        waiting.setdefault((code.kind, code.id), []).append(code)
    codes = (
        replace(waiting[kind, number].pop(0), span=Span(start, end)) for kind, number, start, end in plain[1]
    )
    return Text(plain[0], tuple(codes))
