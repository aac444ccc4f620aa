"""The merge of Word files, whose parts refer to each other by ids that every program chooses anew."""

import re
from collections.abc import Iterator, Sequence
from typing import cast

from docweft.document import Segment
from docweft.formats.content import Content
from docweft.formats.docx_borrowing import LENT, Borrower
from docweft.formats.docx_direction import PARAGRAPH_PROPERTIES
from docweft.formats.docx_package import NOTE_CALLS, relations_member, value_of
from docweft.formats.splicing import Change, splice
from docweft.formats.tree import Element, descendants, filling
from docweft.formats.xml import parse_xml
from docweft.pipeline.reuse.layout.matching import Matching
from docweft.pipeline.reuse.layout.merging import TreeMerge
from docweft.pipeline.reuse.layout.outline import Node
from docweft.pipeline.reuse.layout.word import Word
from docweft.pipeline.reuse.planning import Plan

_SECTION_PROPERTIES = re.findall(
    r"\w+",
    """headerReference footerReference footnotePr endnotePr type pgSz pgMar paperSrc pgBorders lnNumType
    pgNumType cols formProt vAlign noEndnote titlePg textDirection bidi rtlGutter docGrid""",
)
_NEVER_EMPTY = ("hdr", "ftr", "footnote", "endnote", "tc")
_ORDERS = {"pPr": PARAGRAPH_PROPERTIES, "sectPr": _SECTION_PROPERTIES}


class WordMerge(TreeMerge):
    def __init__(self, plan: Plan, matching: Matching, barred: set[Segment]) -> None:
        super().__init__(plan, matching, barred)
        self._words_of_ours, self._words_of_theirs = (
            cast(Word, one.dialect) for one in (self._ours, self._theirs)
        )
        self._lender, self._package = self._words_of_ours.package, self._words_of_theirs.package
        self._borrower, self._into = Borrower(self._lender, self._package), ""
        self._notes = {
            kind: (self._notes_of(kind, True), self._notes_of(kind, False)) for kind in NOTE_CALLS.values()
        }

    def _notes_of(self, kind: str, are_ours: bool) -> dict[str, Node]:
        package, outline = (self._lender, self._ours) if are_ours else (self._package, self._theirs)
        root = outline.roots.get(package.member(kind))
        return {
            value_of(one.elements[0], "id"): one for one in (root.children if root else ()) if one.elements
        }

    def data(self) -> bytes:
        ours, theirs, members = self._ours.roots, self._theirs.roots, self._borrower.members
        self._matching.pair(ours[self._lender.main], theirs[self._package.main])
        if (styles := self._lender.member("styles")) in ours and self._package.member("styles") in theirs:
            self._matching.pair(ours[styles], theirs[self._package.member("styles")])
        self._match_references()
        texts, notes = {}, set(map(self._package.member, self._notes))
        for self._into, root in theirs.items():
            if self._into not in notes and (root in self._pairs or root.segments):
                texts[self._into] = self._merged(self._pairs.get(root), root)
        texts[self._package.main] = self._with_notes(texts[self._package.main])
        members |= {member: self._saved(theirs[member], text) for member, text in texts.items()}
        self._omit_what_they_dropped()
        changed: dict[str, bytes | None] = {**self._borrower.finished()}
        changed |= {
            name: data
            for name, data in self._members().items()
            if name in self._package.archive.members and data
        }
        return self._package.archive.replacing(changed | dict(self._twins(changed)))

    def _match_references(self) -> None:
        """Notes and lists are the same where the same paragraphs refer to them."""
        ids = self._borrower.ids
        blocks = (one for root in self._ours.roots.values() for one in root.walk() if one.tag == "p")
        for ours, theirs in ((one, self._pairs[one]) for one in blocks if one in self._pairs):
            for name, kind in NOTE_CALLS.items():
                calls = (
                    [value_of(one, "id") for one in side.elements[0].find(name)] for side in (ours, theirs)
                )
                new, old = (
                    [notes[id] for id in some if id in notes]
                    for notes, some in zip(self._notes[kind], calls, strict=True)
                )
                new, old = ([one for one in some if one not in self._pairs] for some in (new, old))
                for here, there in zip(new, old, strict=False):
                    if self._own.isdisjoint(there.segments):
                        self._matching.pair(here, there)
            number, other = (value_of(next(side.elements[0].find("numId"), None)) for side in (ours, theirs))
            if number and self._words_of_ours.list_style(number) == self._words_of_theirs.list_style(other):
                ids.setdefault(("num", number), other)
        for kind, (notes, _) in self._notes.items():
            paired = ((id, self._pairs[one]) for id, one in notes.items() if one in self._pairs)
            ids |= {(kind, id): value_of(one.elements[0], "id") for id, one in paired}
        comments = {
            self._package.comment(id): id for id in self._package.definitions("comments", "comment", "id")
        }
        for id in self._lender.definitions("comments", "comment", "id"):
            ids |= {("comment", id): comments[said]} if (said := self._lender.comment(id)) in comments else {}

    def _with_notes(self, main: str) -> str:
        """Writes the notes that are still called. LibreOffice needs them numbered in that order."""
        for name, kind in NOTE_CALLS.items():
            call = re.compile(rf'(<\w+:{name}\b[^<>]*?:id=")([^"]*)')
            ours, theirs = self._notes[kind]
            notes = theirs | {LENT + id: one for id, one in ours.items()}
            called = [id for id in dict.fromkeys(one[2] for one in call.finditer(main)) if id in notes]
            used = {node for id in called for node in (notes[id], self._pairs.get(notes[id]))}
            self._omitted.update(one for note in ours.values() if note not in used for one in note.segments)
            if not called and not any(one.segments for one in theirs.values()):
                continue
            self._into = self._borrower.part_for(kind)
            separators = {
                id: one
                for id, one in (theirs or ours).items()
                if value_of(one.elements[0], "type") not in ("", "normal")
            }
            first = max((int(id) for id in separators if id.isdecimal()), default=0) + 1
            numbers = {id: str(number) for number, id in enumerate(called, first)}
            texts = [one.raw if theirs else self._borrowed(one) for one in separators.values()]
            for id, number in numbers.items():
                note = notes[id]
                text = (
                    self._new(note)
                    if id.startswith(LENT)
                    else self._merged(self._pairs.get(note), note)
                    if note.segments
                    else note.raw
                )
                texts.append(re.sub(r'(:id=")[^"]*', rf"\g<1>{number}", text, count=1))
            main = call.sub(lambda one: one[1] + numbers.get(one[2], one[2]), main)  # noqa: B023
            content = Content(
                self._borrower.members.get(self._into) or self._package.archive.read(self._into), kind
            )
            filled = filling(parse_xml(content), [*texts])
            self._borrower.members[self._into] = content.encode(
                splice(content.text, [filled]), "xmlcharrefreplace"
            )
        return main

    def _omit_what_they_dropped(self) -> None:
        """A header that they have deleted, or that their program has, as no page shows it."""
        recorded = {one.source for one in self._plan.record}
        for root in self._ours.roots.values():
            if root.tag in ("hdr", "ftr") and root not in self._pairs:
                sources = (self._plan.identities[self._matching.sources[one]] for one in root.segments)
                self._omitted.update(root.segments if recorded.issuperset(sources) else ())

    def _twins(self, changed: dict[str, bytes | None]) -> Iterator[tuple[str, bytes | None]]:
        """LibreOffice stores a header once for each kind of page."""
        headers = [one for one in self._theirs.roots.values() if one.tag in ("hdr", "ftr")]
        models = {_wording(one): one.member for one in headers if one in self._pairs}
        for one in headers:
            if one not in self._pairs and (model := models.get(_wording(one))):
                for name, other in (
                    (one.member, model),
                    (relations_member(one.member), relations_member(model)),
                ):
                    is_there = other in self._package.archive.members
                    yield (
                        name,
                        changed.get(other) or (self._package.archive.read(other) if is_there else None),
                    )
                self._matching.additions -= set(one.segments)

    def _merged(self, ours: Node | None, theirs: Node | None) -> str:
        """Their links and pictures mean nothing in another part."""
        return super()._merged(ours, theirs if theirs and theirs.member == self._into else None)

    def _borrowed(self, ours: Node, changes: Sequence[Change] = ()) -> str:
        if ours.tag == "style":
            self._borrower.ids.setdefault(("style", id := value_of(ours.elements[0], "styleId")), id)
        replaced = {one.span for one in changes}

        def own(elements: Sequence[Element]) -> Iterator[Element]:
            return (
                one for one in descendants(elements) if not any(span.contains(one.span) for span in replaced)
            )

        fitting = self._borrower.changes(ours.member, ours.part.content, own(ours.elements), self._into)
        return super()._borrowed(ours, [*changes, *fitting])

    def _in_order(self, parent: Node, children: list[tuple[Node, str]]) -> list[tuple[Node, str]]:
        """The schema fixes the order of properties. A style stays, as their paragraphs may have it."""
        if parent.tag == "styles":
            written = {node.name for node, _ in children}
            return [*children, *((one, one.raw) for one in parent.children if one.name not in written)]
        if parent.tag in _NEVER_EMPTY and all(node.key for node, _ in children):
            return [*children, (parent, f"<{parent.elements[0].prefix}p/>")]
        order = _ORDERS.get(parent.tag)
        if not order or all(node.parent is parent for node, _ in children):
            return children
        return sorted(
            children, key=lambda one: order.index(one[0].tag) if one[0].tag in order else len(order)
        )


def _wording(root: Node) -> tuple[str, ...]:
    return root.tag, *(one.text.plain for one in root.segments)
