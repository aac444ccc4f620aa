"""What the paragraphs of a Word file refer to: other parts, styles, lists, notes and comments."""

import posixpath
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote

from docweft.formats.archive import Archive
from docweft.formats.content import Content
from docweft.formats.tree import Element
from docweft.formats.xml import parse_xml

TYPES = "[Content_Types].xml"
STYLE_REFERENCES = ("pStyle", "rStyle", "tblStyle", "basedOn", "next", "link", "styleLink", "numStyleLink")
COMMENT_MARKS = ("commentRangeStart", "commentRangeEnd", "commentReference")
NOTE_CALLS = {"footnoteReference": "footnotes", "endnoteReference": "endnotes"}


class Relation(NamedTuple):
    type: str
    target: str
    """A member's name, unless it is external."""
    is_external: bool = False

    @property
    def kind(self) -> str:
        return self.type.rpartition("/")[2]


def value_of(element: Element | None, name: str = "val") -> str:
    return element.get(element.prefix + name) if element else ""


def relations_member(member: str) -> str:
    folder, name = posixpath.split(member)
    return posixpath.join(folder, "_rels", f"{name}.rels")


def is_relation(attribute: str) -> bool:
    return attribute.startswith("r:") or attribute == "o:relid"


class Package:
    def __init__(self, archive: Archive, main: str) -> None:
        self.archive, self.main = archive, main
        self._trees: dict[str, tuple[Content, Element]] = {}
        self._relations: dict[str, dict[str, Relation]] = {}
        self._definitions: dict[str, dict[str, Element]] = {}

    def tree(self, member: str) -> tuple[Content, Element]:
        if member not in self._trees:
            content = self.archive.content(member)
            self._trees[member] = content, parse_xml(content)
        return self._trees[member]

    def relations(self, member: str) -> dict[str, Relation]:
        if member not in self._relations:
            listing, found = relations_member(member), {}
            for one in self.tree(listing)[1].elements() if listing in self.archive.members else ():
                target, is_external = one.get("Target"), one.get("TargetMode") == "External"
                inside = posixpath.normpath(posixpath.join(posixpath.dirname(member), unquote(target)))
                found[one.get("Id")] = Relation(
                    one.get("Type"), target if is_external else inside.lstrip("/"), is_external
                )
            self._relations[member] = found
        return self._relations[member]

    def relation_to(self, kind: str) -> Relation | None:
        """The main part's, to its `styles`, `footnotes` or the like."""
        found = (one for one in self.relations(self.main).values() if one.kind == kind)
        return next((one for one in found if one.target in self.archive.members), None)

    def member(self, kind: str) -> str:
        return relation.target if (relation := self.relation_to(kind)) else ""

    def definitions(self, kind: str, name: str, attribute: str) -> dict[str, Element]:
        """The elements of one name in the part of this kind, by their ids."""
        if name not in self._definitions:
            elements = self.tree(self.member(kind))[1].elements(name) if self.member(kind) else []
            self._definitions[name] = {value_of(one, attribute): one for one in elements}
        return self._definitions[name]

    @cached_property
    def style_names(self) -> dict[str, str]:
        """By id. Programs give a style an id of their own, in their user's language."""
        styles = self.definitions("styles", "style", "styleId")
        return {id: value_of(one.first("name")).lower() or id for id, one in styles.items()}

    def list_of(self, number: str) -> Element | None:
        instance = self.definitions("numbering", "num", "numId").get(number)
        lists = self.definitions("numbering", "abstractNum", "abstractNumId")
        return lists.get(value_of(instance.first("abstractNumId"))) if instance else None

    def comment(self, id: str) -> str:
        found = self.definitions("comments", "comment", "id").get(id)
        texts = (one.text(self.tree(self.member("comments"))[0]) for one in found.find("t")) if found else ()
        return "".join(texts)

    def content_type(self, member: str) -> str:
        root = self.tree(TYPES)[1]
        named = (one for one in root.elements("Override") if one.get("PartName").lstrip("/") == member)
        usual = (
            one
            for one in root.elements("Default")
            if member.lower().endswith(f".{one.get('Extension').lower()}")
        )
        return next((one.get("ContentType") for one in (*named, *usual)), "application/octet-stream")
