"""Formats that are a zip file of XML parts."""

from collections.abc import Mapping, Sequence
from typing import Self, TypeVar

from docweft.document import Document, Edit, Segment, Text
from docweft.formats.archive import Archive
from docweft.formats.protocol import Request
from docweft.formats.revising import Revised
from docweft.formats.splicing import SplicedFile, refuse_tracking

_Value = TypeVar("_Value")


class ContainerFile:
    """One document made of its parts' segments. Parts without changes keep their bytes."""

    language: str | None = None
    bilingual = False
    translation_language: str | None = None

    def __init__(self, archive: Archive, request: Request) -> None:
        self.archive = archive
        self.documents = [Document(archive.name)]
        self.members: dict[str, SplicedFile] = {}
        self._member_of: dict[Segment, str] = {}

    @classmethod
    def parse(cls, data: bytes, name: str, request: Request) -> Self:
        return cls(Archive(data, name), request)

    def add(self, member: str, part: SplicedFile) -> None:
        self.members[member] = part
        self.documents[0].segments += part.segments
        for segment in part.segments:
            segment.line, self._member_of[segment] = None, member

    def line_of(self, segment: Segment, offset: int) -> int | None:
        return None

    def part_of(self, segment: Segment) -> SplicedFile:
        return self.members[self._member_of[segment]]

    def revised(self, revisions: Mapping[Segment, Revised], language: str) -> bytes:
        grouped = self.by_member(revisions)
        return self.archive.replacing(
            {member: self.members[member].revised(own, language) for member, own in grouped.items()}
        )

    def by_member(self, values: Mapping[Segment, _Value]) -> dict[str, dict[Segment, _Value]]:
        grouped: dict[str, dict[Segment, _Value]] = {}
        for segment, value in values.items():
            grouped.setdefault(self._member_of[segment], {})[segment] = value
        return grouped

    def translated(self, translations: Mapping[Segment, Text], language: str) -> bytes:
        grouped = self.by_member(translations)
        return self.archive.replacing(
            {
                member: part.translated(grouped.get(member, {}), language)
                for member, part in self.members.items()
            }
        )

    def interleaved(self, translations: Mapping[Segment, Text], language: str) -> bytes:
        grouped = self.by_member(translations)
        return self.archive.replacing(
            {
                member: part.interleaved(grouped.get(member, {}), language)
                for member, part in self.members.items()
            }
        )

    def edited(self, edits: Mapping[Segment, Sequence[Edit]], *, tracked: bool = False) -> bytes:
        refuse_tracking(self.archive.name, tracked)
        return self.archive.replacing(
            {member: self.members[member].edited(own) for member, own in self.by_member(edits).items()}
        )
