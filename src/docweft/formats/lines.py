"""One segment a line, blank lines included, so that line-aligned files pair up."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from docweft.document import Document, Segment, Text
from docweft.errors import InputError
from docweft.formats.builder import PassageBuilder
from docweft.formats.content import Content
from docweft.formats.protocol import Request
from docweft.formats.splicing import Change, SplicedFile, insertion


class LinesFile(SplicedFile):
    def __init__(self, content: Content, request: Request) -> None:
        super().__init__(content, request)
        for line in content.lines():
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

    def interleaving(self, translations: Mapping[Segment, Text], language: str) -> Iterator[Change]:
        """There is still one line out for each line in, so a tab divides the two."""
        for span, parts in self.translating(translations, language):
            yield insertion(span.end, "\t", *parts)

    def translated(self, translations: Mapping[Segment, Text], language: str) -> bytes:
        data = super().translated(translations, language)
        unfinished = self.content.text and not self.content.text.endswith(self.content.newline[-1])
        return data + self.content.newline.encode() if unfinished else data
