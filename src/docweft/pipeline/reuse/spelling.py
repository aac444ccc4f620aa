"""Gives a kept sentence back the soft hyphens and characters without width that a person put in it."""

from dataclasses import replace

from docweft.document import Edit, Text
from docweft.formats import ParsedFile, segments_of
from docweft.pipeline.reuse.cutting import Cutter


class Spelling:
    def __init__(self, earlier: ParsedFile | None, cutter: Cutter) -> None:
        self._cutter = cutter
        self._insertions: dict[str, list[Edit]] = {}
        for segment in segments_of(earlier) if earlier else ():
            text = segment.translation if earlier and earlier.bilingual else segment.text
            if text and text.unseen:
                for span in cutter.spans(text.plain):
                    own = (one for one in text.unseen if span.start <= one.span.start <= span.end)
                    self._insertions[span.of(text.plain)] = _shifted(list(own), -span.start)

    def restored(self, text: Text) -> Text:
        edits = {
            edit
            for span in (self._cutter.spans(text.plain) if self._insertions else ())
            for edit in _shifted(self._insertions.get(span.of(text.plain), []), span.start)
        }
        return text.edited(edits) if edits else text


def _shifted(edits: list[Edit], by: int) -> list[Edit]:
    return [replace(one, span=one.span.shifted(by)) for one in edits]
