"""Sends documents to another process without their files, and brings the translations back."""

from dataclasses import replace
from itertools import count

from docweft.document import Code, Document, Project, Segment, Span, Text

Plain = tuple[str, list[tuple[str, int, int, int]]]
"""A translation as JSON can hold it: the text, and each code's kind, id, start and end."""


def bare(segment: Segment) -> Segment:
    """Without locator and markup, which only the file's format understands, but for line breaks and tabs."""

    def text(given: Text) -> Text:
        codes = (
            replace(one, markup=one.markup if one.markup in ("\n", "\t") else None) for one in given.codes
        )
        return replace(given, codes=tuple(codes))

    translation = segment.translation and text(segment.translation)
    return replace(segment, text=text(segment.text), translation=translation, line=None, locator=None)


def numbered(project: Project) -> Project:
    """Of bare segments, each with its place in the project as its locator."""
    places = count()
    documents = [
        Document(document.id, [replace(bare(one), locator=next(places)) for one in document.segments])
        for document in project.documents
    ]
    return Project(documents, project.shares_terms)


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
