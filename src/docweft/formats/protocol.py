"""What every file format offers."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from docweft.document import Document, Edit, Segment, Text

Side = Literal["source", "translation", "reference"]


class Request(NamedTuple):
    """Which text to read from a file that holds several: a TMX's locales, a test set's side."""

    source: str | None = None
    target: str | None = None
    side: Side = "source"


class ParsedFile(Protocol):
    """A file that was read, and can be written again with other words in it."""

    documents: list[Document]
    language: str | None
    """The locale of the segments' text, such as `en` or `pt-BR`, if the file declares one."""
    bilingual: bool
    translation_language: str | None

    def line_of(self, segment: Segment, offset: int) -> int | None:
        """The file's line that holds this offset of a segment (of its `translation`, in a bilingual file)."""
        ...

    def translated(self, translations: Mapping[Segment, Text], language: str) -> bytes:
        """The file with these segments translated into `language`, a BCP 47 tag; the others stay."""
        ...

    def interleaved(self, translations: Mapping[Segment, Text], language: str) -> bytes:
        """The file with each translation after its source. Formats that are not for reading refuse."""
        ...

    def edited(self, edits: Mapping[Segment, Sequence[Edit]], *, tracked: bool = False) -> bytes:
        """The file with these edits, and every other byte as it was.

        Spans are offsets into a segment's `translation` in a bilingual file, else into its `text`.
        `tracked` writes them as tracked changes, which only DOCX has.
        """
        ...
