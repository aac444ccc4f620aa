"""One segment a line, blank lines included, so that line-aligned files pair up."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from docweft.document import Document, Segment, Span, Text
from docweft.errors import InputError
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.protocol import Request
from docweft.formats.splicing import SplicedFile


def line_spans(text: str) -> Iterator[Span]:
    """Each line without its end. Only LF and CRLF end a line."""
    for match in re.finditer(r"[^\n]*\n|[^\n]+", text):
        yield Span(match.start(), match.start() + len(match[0].removesuffix("\n").removesuffix("\r")))


class LinesFile(SplicedFile):
    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        for line in line_spans(content.text):
            builder = PassageBuilder(content)
            builder.text(*line)
            self.segments.append(builder.segment(at=line.start))

    def divide(self, docids: Sequence[str], name: str) -> None:
        """Make a document of each run of lines with the same id."""
        segments = self.segments
        ids = [docid.strip() for docid in docids]
        while len(ids) > len(segments) and not ids[-1]:
            ids.pop()
        ids += ids[-1:] * (len(segments) - len(ids)) * all(not s.text.plain for s in segments[len(ids) :])
        if len(ids) != len(segments):
            raise InputError(f"{name} has {len(ids)} lines, but {self.content.name} has {len(segments)}")
        runs = groupby(zip(ids, segments, strict=True), key=lambda line: line[0])
        self.documents = [Document(docid, [segment for _, segment in run]) for docid, run in runs]

    def translated(self, translations: Mapping[Segment, Text], language: str) -> bytes:
        data = super().translated(translations, language)
        unfinished = self.content.text and not self.content.text.endswith("\n")
        return data + self.content.newline.encode() if unfinished else data
