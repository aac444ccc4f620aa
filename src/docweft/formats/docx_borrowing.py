"""Copies paragraphs from one Word file into another, with all that they refer to."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import count
from urllib.parse import quote

from docweft.document import Span
from docweft.formats.content import Content
from docweft.formats.docx_package import (
    COMMENT_MARKS,
    NOTE_CALLS,
    STYLE_REFERENCES,
    TYPES,
    Package,
    Relation,
    is_relation,
    relations_member,
    value_of,
)
from docweft.formats.splicing import Change, insertion, splice, spliced
from docweft.formats.tree import Element, descendants, escape_markup, filling, setting_attributes
from docweft.formats.xml import parse_xml

_NO_RELATIONS = b'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"/>'
_NUMBERED = ("bookmarkStart", "bookmarkEnd", "docPr", "ins", "del", "moveFrom", "moveTo")
_DEFINITIONS = {"num": "numId", "abstractNum": "abstractNumId", "comment": "id", "style": "styleId"}
_PARAGRAPH_ID = re.compile(r'\s\w+:(?:paraId|textId)="\w*"')
LENT = "lent"
"""Before the id of a note that the borrower lacks. Whoever writes the notes' part numbers them all anew."""


class Borrower:
    def __init__(self, lender: Package, own: Package) -> None:
        self._lender, self._own = lender, own
        self.ids: dict[tuple[str, str], str] = {}
        """For a kind of definition and the lender's id, the borrower's."""
        self.members: dict[str, bytes] = {}
        """Those that are new or changed."""
        self._copies: dict[str, str] = {}
        self._appended: dict[str, list[str]] = defaultdict(list)
        self._namespaces: dict[str, dict[str, str]] = defaultdict(dict)
        self._links: dict[tuple[str, Relation], str] = {}
        named = {name: id for id, name in own.style_names.items()}
        self.ids |= {("style", id): named[one] for id, one in lender.style_names.items() if one in named}
        texts = (own.tree(one)[0].text for one in own.archive.members if re.fullmatch(r"word/\w+\.xml", one))
        used = (int(one) for text in texts for one in re.findall(r'[iI]d="(\d{1,6})"', text))
        self._numbers = count(max(used, default=0) + 1)

    def changes(self, member: str, content: Content, elements: Iterable[Element], into: str) -> list[Change]:
        """Those that make the tags of these elements, in the lender's `member`, fit for the part `into`."""
        declared = self._lender.tree(member)[1].attributes
        self._namespaces[into] |= {name: one for name, one in declared.items() if name.startswith("xmlns:")}
        changes: list[Change] = []
        for one in elements:
            changes += setting_attributes(content, one, dict(self._references(member, one, into)))
            for found in _PARAGRAPH_ID.finditer(content.text, *one.opening):
                changes.append(Change(Span(*found.span()), []))
        return changes

    def _references(self, member: str, element: Element, into: str) -> Iterator[tuple[str, str]]:
        w, name, relations = element.prefix, element.name, self._lender.relations(member)
        for attribute, id in element.attributes.items():
            if is_relation(attribute) and id in relations:
                yield attribute, self._linked(into, self._imported(relations[id]))
        if name in STYLE_REFERENCES:
            yield f"{w}val", self._defined("styles", "style", value_of(element))
        elif name in ("numId", "abstractNumId"):
            yield f"{w}val", self._defined("numbering", name.removesuffix("Id"), value_of(element))
        elif name in COMMENT_MARKS:
            yield f"{w}id", self._defined("comments", "comment", value_of(element, "id"))
        elif name in NOTE_CALLS:
            id = value_of(element, "id")
            yield f"{w}id", self.ids.get((NOTE_CALLS[name], id), LENT + id)
        elif name in _DEFINITIONS:
            id = value_of(element, _DEFINITIONS[name])
            yield w + _DEFINITIONS[name], self.ids.get((name, id), id)
        elif name in _NUMBERED and (key := "id" if name == "docPr" else f"{w}id") in element.attributes:
            yield key, self.ids.setdefault((name[:8], element.get(key)), str(next(self._numbers)))

    def _defined(self, kind: str, name: str, id: str) -> str:
        definition = self._lender.definitions(kind, name, _DEFINITIONS[name]).get(id)
        if definition and (name, id) not in self.ids:
            is_free = name == "style" and id not in self._own.style_names
            self.ids[name, id] = id if is_free else str(next(self._numbers))
            member, into = self._lender.member(kind), self.part_for(kind)
            content = self._lender.tree(member)[0]
            changes = self.changes(member, content, descendants([definition]), into)
            self._appended[into].append(spliced(content.text, definition.span, changes))
        return self.ids.get((name, id), id)

    def part_for(self, kind: str) -> str:
        """The borrower's part of this kind. If it has none, it gets the lender's without its definitions."""
        if (member := self._own.member(kind)) or not (relation := self._lender.relation_to(kind)):
            return member
        if relation.target not in self._copies:
            name = self._new_member(relation.target)
            content, root = self._lender.tree(relation.target)
            self.members[name] = content.encode(splice(content.text, [filling(root, [])]))
            self._linked(self._own.main, relation._replace(target=name))
        return self._copies[relation.target]

    def _imported(self, relation: Relation) -> Relation:
        member, archive = relation.target, self._lender.archive
        if relation.is_external or member not in archive.members:
            return relation
        if member not in self._copies and relation.kind == "image":
            size, own = archive.members[member].file_size, self._own.archive
            alike = (name for name, one in own.members.items() if one.file_size == size)
            if twin := next((name for name in alike if own.read(name) == archive.read(member)), None):
                self._copies[member] = twin
        if member not in self._copies:
            name = self._new_member(member)
            if relation.kind in ("header", "footer"):
                content, root = self._lender.tree(member)
                self.members[name] = content.encode(
                    splice(content.text, self.changes(member, content, descendants([root]), name))
                )
            else:
                self.members[name] = archive.read(member)
                for id, one in self._lender.relations(member).items():
                    self._link(name, id, self._imported(one))
        return relation._replace(target=self._copies[member])

    def _new_member(self, model: str) -> str:
        stem, suffix = posixpath.splitext(model)
        names = (f"{stem}{f'_{number}' if number else ''}{suffix}" for number in count())
        taken = {*self._own.archive.members, *self._copies.values()}
        name = self._copies[model] = next(one for one in names if one not in taken)
        self._appended[TYPES].append(
            _tag("Override", PartName=f"/{name}", ContentType=self._lender.content_type(model))
        )
        return name

    def _linked(self, member: str, relation: Relation) -> str:
        if (member, relation) not in self._links:
            there = (id for id, one in self._own.relations(member).items() if one == relation)
            if not (id := next(there, "")):
                id = next(f"rId{n}" for n in self._numbers if f"rId{n}" not in self._own.relations(member))
                self._link(member, id, relation)
            self._links[member, relation] = id
        return self._links[member, relation]

    def _link(self, member: str, id: str, relation: Relation) -> None:
        mode, target = {"TargetMode": "External"}, relation.target
        if not relation.is_external:
            mode, target = {}, quote(posixpath.relpath(target, posixpath.dirname(member)))
        self._appended[relations_member(member)].append(
            _tag("Relationship", Id=id, Type=relation.type, Target=target, **mode)
        )

    def finished(self) -> dict[str, bytes]:
        """`members`, with the definitions, relations and namespaces that they have come to need."""
        archive, done = self._own.archive, dict(self.members)
        for member in {*self._appended, *self._namespaces} - {""}:
            data = done.get(member) or (archive.read(member) if member in archive.members else _NO_RELATIONS)
            content = Content(data, member)
            root = parse_xml(content)
            lacking = {
                name: one
                for name, one in self._namespaces[member].items()
                if name not in root.attributes
                and any(
                    name.removeprefix("xmlns:") in text for text in (content.text, *self._appended[member])
                )
            }
            changes = [*setting_attributes(content, root, lacking), *_adding(root, self._appended[member])]
            done[member] = content.encode(splice(content.text, changes), "xmlcharrefreplace")
        return done


def _adding(root: Element, texts: list[str]) -> Iterator[Change]:
    """The definitions of lists must come before their instances."""
    early = [one for one in texts if re.match(r"<\w*:?abstractNum\b", one)]
    late = [one for one in texts if one not in early]
    if texts and not root.children:
        yield filling(root, [*early, *late])
    elif texts:
        instances, cleanup = root.first("num", "numIdMacAtCleanup"), root.first("numIdMacAtCleanup")
        yield insertion(instances.span.start if instances else root.inner.end, *early)
        yield insertion(cleanup.span.start if cleanup else root.inner.end, *late)


def _tag(name: str, **values: str) -> str:
    quoted = (f'{key}="{escape_markup(value, chr(34))}"' for key, value in values.items())
    return f"<{name} {' '.join(quoted)}/>"
