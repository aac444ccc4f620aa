"""Makes the source's changes in a corrected file, and leaves every other byte of it.

There are three versions: the *base*, which docweft wrote and the record has digests of; *theirs*, which a
person made of it; and *ours*, made from the new source with the kept words. Only where ours differs from the
base is theirs touched, so it does not matter how another program has respelt the rest.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from docweft.document import Segment, Span
from docweft.edits import edits_between
from docweft.formats import ParsedFile
from docweft.formats.container import ContainerFile
from docweft.formats.records import SHORT, short
from docweft.formats.splicing import Change
from docweft.formats.tree import Element, descendants, retagged
from docweft.pipeline.reuse.layout.matching import Matching, aligned
from docweft.pipeline.reuse.layout.outline import (
    ATTACHMENTS,
    BLANK,
    MEMBERS,
    Node,
    Outline,
    Role,
    Trace,
)
from docweft.pipeline.reuse.planning import Plan

_SHOWN = 60


class ConflictError(Exception):
    """The source's changes cannot be made without undoing a person's."""


class _Versions(NamedTuple):
    base: Trace | None
    ours: Node | None
    theirs: Node | None


class TreeMerge:
    def __init__(self, plan: Plan, matching: Matching, barred: set[Segment]) -> None:
        """`barred` are paragraphs that a person added, and that may be out of date."""
        self._plan, self._matching, self._pairs = plan, matching, matching.nodes
        self._ours, self._theirs = matching.ours, matching.theirs
        rests = {one for pieces in matching.pieces.values() for one in pieces[1:]}
        self._own = (matching.additions - {one for one in barred if self._is_a_plain_paragraph(one)}) | rests
        self._omitted = {one for one, pieces in matching.pieces.items() if not pieces}
        """Segments of ours that the result rightly lacks."""
        self._whole = [Trace.of(one) for entry in plan.record for one in entry.frame]
        self._attachments = {one.name for one in self._whole if one.place == ATTACHMENTS}
        self.remarks: list[tuple[Segment | None, str]] = [
            (None, f"kept, but it may be out of date; review “{one.text.plain}”")
            for one in self._theirs.hosts
            if one in barred and one in self._own
        ]

    def _is_a_plain_paragraph(self, addition: Segment) -> bool:
        """Only that may be one of docweft's, rewritten. A note, a table or a picture is all their own."""
        node, dialect = self._theirs.hosts[addition], self._theirs.dialect
        holder = node.parent and node.parent.parent
        return (
            len(node.segments) == 1
            and any(one in self._matching.entries for one in (holder.segments if holder else ()))
            and not any(dialect.attachment(node.member, one) for one in descendants(node.elements))
        )

    def data(self) -> bytes:
        file, ours, theirs = self._theirs.dialect.file, self._ours.roots, self._theirs.roots
        for member in ours.keys() & theirs.keys():
            self._matching.pair(ours[member], theirs[member])
        if not isinstance(file, ContainerFile):
            return self._saved(theirs[""], self._merged(ours[""], theirs[""]))
        changed, base = self._members(), {one.name for one in self._whole if one.place == MEMBERS}
        for member, root in ours.items():
            other = self._pairs.get(root)
            name = other.member if other and short(other.member) not in base else member
            changed[name] = self._saved(other or root, self._merged(root, other))
        return file.archive.replacing(changed)

    def _members(self) -> dict[str, bytes | None]:
        """The files in the archive that the source has changed, added or dropped."""
        base = {one.name: one.value for one in self._whole if one.place == MEMBERS}
        new, old = (dict(side.dialect.members()) for side in (self._ours, self._theirs))
        changed: dict[str, bytes | None] = {}
        for name in dict.fromkeys([*old, *new]):
            was, here, there = (
                base.get(short(name)),
                *(name in one and short(one[name]) for one in (new, old)),
            )
            if (was or False) == there != here:
                changed[name] = new.get(name)
            elif here != there and here != (was or False):
                self.remarks.append(
                    (None, f"{name} has changed on both sides; the translation keeps its own")
                )
        return changed

    def check(self, result: ParsedFile, outline: Outline) -> None:
        """Reads the result as the next update will. It must have all the new words, and no old ones."""
        pieces, found = self._matching.pieces, [_words_of(one) for one in outline.hosts]
        wanted = {
            one: [_words_of(piece) for piece in pieces.get(one, [one])]
            for one in self._ours.hosts
            if one not in self._omitted
        }
        present = set(found)
        due = {text for some in wanted.values() for text in some}
        allowed = due.union(map(_words_of, (*self._own, *self._ours.hosts)))
        if amiss := (due - present) or (present - allowed):
            raise ConflictError(f"its layout and the source's differ too much around “{min(amiss)[:_SHOWN]}”")
        rest = iter(found)
        main = next(iter(self._ours.roots))
        for one, texts in wanted.items() if self._matching.pinned else ():
            is_in_line = self._ours.hosts[one].member == main and self._ours.hosts[one].segments[0] is one
            if (is_in_line or not isinstance(result, ContainerFile)) and texts[0] not in rest:
                raise ConflictError(f"“{texts[0][:_SHOWN]}” has no clear place in its layout")
        accounted = self._attachments | outline.attachments().keys()
        for name, label in self._theirs.attachments().items():
            if name not in accounted:
                raise ConflictError(f"{label} stands in a part that the source has changed or dropped")
        self.remarks += [
            (None, f"left out, as it has no place in the new source: “{one.text.plain}”")
            for one in self._theirs.hosts
            if one in self._matching.additions and one.text.plain not in present
        ]

    def _saved(self, root: Node, text: str) -> bytes:
        return root.part.saved_with([Change(root.span, [text])])

    def _merged(self, ours: Node | None, theirs: Node | None) -> str:
        if not theirs:
            return self._new(ours) if ours else ""
        if theirs.kind == "words":
            return self._words(ours, theirs)
        if ours and ours.tag in self._ours.dialect.units and self._matching.is_redone(ours):
            return self._redone(ours, theirs)
        [element], text = theirs.elements, theirs.part.content.text
        children = "".join(
            node.indent + written
            for node, written in self._in_order(theirs, list(self._children(ours, theirs)))
        )
        end = theirs.children[-1].span.end if theirs.children else element.inner.start
        values = dict(self._attributes(ours, theirs)) if ours else {}
        inner = children + text[end : element.inner.end]
        return retagged(theirs.part.content, element, values.pop("", None) or element.tag, values, inner)

    def _in_order(self, parent: Node, children: list[tuple[Node, str]]) -> list[tuple[Node, str]]:
        return children

    def _new(self, ours: Node) -> str:
        """Ours, in which a paragraph that has only moved is theirs."""
        if ours.segments and all(
            one in self._omitted or one in self._matching.pinned for one in ours.segments
        ):
            return ""
        changes = []
        for child in (one for one in ours.children if one.segments):
            is_moved = child in self._pairs and self._matching.pinned.isdisjoint(child.segments)
            changes.append(
                Change(child.span, [self._merged(child, self._pairs[child] if is_moved else None)])
            )
        return self._borrowed(ours, changes)

    def _borrowed(self, ours: Node, changes: Sequence[Change] = ()) -> str:
        """Its text with these changes, as their file has to spell it."""
        return ours.with_changes(changes)

    def _base(self, ours: Node | None, theirs: Node, role: Role) -> list[Trace]:
        """Whichever side has moved it elsewhere, the other still has it in its old place."""
        holder = next((one for one in theirs.lineage() if one.segments), None)
        found = (
            list(self._matching.traces(holder.segments, place))
            if holder
            else [one for one in self._whole if one.place == place]
            for place in dict.fromkeys(side.place(role) for side in (theirs, ours) if side)
        )
        return next(filter(None, found), [])

    def _attributes(self, ours: Node, theirs: Node) -> Iterator[tuple[str, str | None]]:
        """Those that the source has changed; None for one that it has dropped."""
        base = {one.name: one.value for one in self._base(ours, theirs, "attribute")}
        new, old = self._ours.attributes(ours), self._theirs.attributes(theirs)
        for name in dict.fromkeys([*new, *old]):
            was, here, there = (
                base.get(short(name)),
                *(one[name].value if name in one else None for one in (new, old)),
            )
            if here in (was, there):
                continue
            if there == was or self._ours.dialect.is_the_sources(name):
                yield name, ours.elements[0].attributes.get(name) if name else ours.elements[0].tag
            else:
                self._note_clash(ours)

    def _children(self, ours: Node | None, theirs: Node) -> Iterator[tuple[Node, str]]:
        """In our order. What only they have stays after the child that it follows."""
        versions = list(self._keyed(ours, theirs))
        versions += self._unkeyed(ours, theirs, {node for one in versions for node in one[1:]})
        known = {node: one for one in versions for node in (one.ours, one.theirs) if node}
        following: dict[Node | None, list[tuple[Node, str]]] = defaultdict(list)
        last = None
        for child in theirs.children:
            other = known[child].ours if child in known else self._pairs.get(child)
            if other and other.parent is ours:
                last = other
            else:
                text = self._resolved(known[child]) if child in known else self._theirs_alone(child)
                following[last] += [(child, text)] if text else []
        yield from following[None]
        for child in ours.children if ours else ():
            other = known[child].theirs if child in known else self._pairs.get(child)
            if child in known:
                text = self._resolved(known[child])
            elif (
                other and other.parent is not theirs and not self._matching.pinned.isdisjoint(child.segments)
            ):
                text = ""
            else:
                text = self._merged(child, other)
            yield from [(other if other and other.parent is theirs else child, text)] if text else []
            yield from following[child]

    def _theirs_alone(self, node: Node) -> str:
        """A node with words whose counterpart, if it has one, lies elsewhere."""
        if not self._matching.pinned.isdisjoint(node.segments):
            return self._merged(self._pairs.get(node), node)
        if node in self._pairs:
            return ""
        if self._own.issuperset(node.segments):
            return node.raw
        runs = [one for one in node.children or [node] if one.kind == "words" and one not in self._pairs]
        if any(self._attached(one) for one in runs):
            return self._merged(None, node)
        for one in node.walk():
            if one.tag in ("note", "tuv"):
                self._note_loss(one)
        return ""

    def _keyed(self, ours: Node | None, theirs: Node) -> Iterator[_Versions]:
        new, old = (
            {
                one.name: one
                for one in reversed(side.children if side else ())
                if one.key and one not in self._pairs
            }
            for side in (ours, theirs)
        )
        base = {one.name: one for one in self._base(ours, theirs, "keyed")} if new or old else {}
        for name in dict.fromkeys([*new, *old]):
            here, there = new.get(name), old.get(name)
            if here and there and (here.segments or there.segments):
                self._matching.pair(here, there)
            if not any(one and one.segments for one in (here, there)) or here in self._pairs:
                yield _Versions(base.get(name), here, there)

    def _unkeyed(self, ours: Node | None, theirs: Node, taken: set[Node | None]) -> list[_Versions]:
        """What has no words is compared between the same two paragraphs."""
        new, old = (dict(self._gaps(side, other, taken)) for side, other in ((ours, theirs), (theirs, ours)))
        base: dict[Node | None, list[Trace]] = defaultdict(list)
        base[None], last = list(self._base(ours, theirs, "leading")), None
        for child in (one for one in theirs.children if one.segments):
            last = other if (other := self._pairs.get(child)) and other.parent is ours else last
            base[last] += self._matching.traces(child.segments, theirs.place("trailing"))
        old = {self._pairs[anchor] if anchor else None: some for anchor, some in old.items()}
        versions = []
        for anchor in dict.fromkeys([*new, *old]):
            sides = new.get(anchor, []), old.get(anchor, [])
            here, there = (aligned(base[anchor], side) for side in sides)
            versions += [_Versions(one, here.get(at), there.get(at)) for at, one in enumerate(base[anchor])]
            versions += [_Versions(None, one, None) for one in sides[0] if one not in here.values()]
            versions += [_Versions(None, None, one) for one in sides[1] if one not in there.values()]
        return _with_moves_joined(versions)

    def _gaps(
        self, node: Node | None, other: Node | None, taken: set[Node | None]
    ) -> Iterator[tuple[Node | None, list[Node]]]:
        last, run = None, list[Node]()
        for child in node.children if node else ():
            if child.segments and child in self._pairs and self._pairs[child].parent is other:
                yield last, run
                last, run = child, []
            elif not child.segments and child not in taken:
                run.append(child)
        yield last, run

    def _resolved(self, versions: _Versions) -> str:
        base, ours, theirs = versions
        if not theirs:  # They may have deleted it. But what the source has since changed is no longer that.
            is_new = ours and (not base or base.name != ours.name or (ours.key and not _is_as(ours, base)))
            return self._borrowed(ours) if ours and is_new and ours.value != BLANK else ""
        if theirs.kind == "open" and (not ours or ours.kind == "open"):
            return self._merged(ours, theirs) if ours or base else theirs.raw
        if (not base and not ours) or (ours and (ours.value == theirs.value or _is_as(ours, base))):
            return theirs.raw
        is_replaced = base and base.name == theirs.name and (not ours or base.name != ours.name)
        is_reworded = base and base.name != theirs.name and (not ours or base.name != ours.name)
        if _is_as(theirs, base) or is_replaced or self._theirs.dialect.is_the_sources(theirs.tag):
            pass
        elif is_reworded and self._theirs.dialect.text(theirs.member, theirs.span):
            self._note_loss(theirs)
        else:
            self._note_clash(ours or theirs)
            return theirs.raw
        return self._borrowed(ours) if ours else ""

    def _redone(self, ours: Node, theirs: Node) -> str:
        """Their states vouch for the old words, so only their notes stay."""
        known = {one.name for one in self._base(ours, theirs, "leading")} | {
            one.name for one in ours.children
        }
        notes = [one for one in theirs.children if one.tag == "note" and one.name not in known]
        for one in theirs.children:
            self._note_loss(one) if one.tag == "tuv" else None
        if not notes:
            return ours.raw
        # TMX has its notes first, and XLIFF after the target.
        before = [one for one in ours.children if one.tag in ("source", "seg-source", "target", "note")]
        at = before[-1].span.end if before else ours.elements[0].inner.start
        return ours.with_changes([Change(Span(at, at), [one.indent + one.raw for one in notes])])

    def _words(self, ours: Node | None, theirs: Node) -> str:
        if not ours:
            return "".join(one.span.of(theirs.part.content.text) for one in self._attached(theirs))
        base = {one.name for one in self._matching.traces(theirs.segments, short("inline"))}
        new, old = self._ours.markup(ours), self._theirs.markup(theirs)
        changes = self._rewording(ours, theirs)
        # Ours lacks the codes that they took out of a kept sentence, and may then have mistaken the others.
        is_full = all(
            len(one.text.codes) >= len(self._matching.sources[one].text.codes) for one in ours.segments
        )
        is_marked_anew = new - base - old or (is_full and (base & old) - new)
        if changes is not None and not is_marked_anew and (not changes or old != base):
            return theirs.with_changes(changes)
        attached = self._attached(theirs)
        if old - base - new - self._theirs.markup(theirs, attached) - self._pair_counts(theirs):
            words = max((one.text.plain for one in theirs.segments), key=len)
            raise ConflictError(f"both it and the source have new markup in “{words[:_SHOWN]}”")
        return self._borrowed(ours) + "".join(one.span.of(theirs.part.content.text) for one in attached)

    def _pair_counts(self, node: Node) -> set[str]:
        """Programs cut runs differently, so a pair more is no sign of a person's work."""
        return self._theirs.markup(node) - self._theirs.markup(node, node.elements)

    def _rewording(self, ours: Node, theirs: Node) -> list[Change] | None:
        """The edits that give their markup our words; None if it has no place for them."""
        changes: list[Change] = []
        others = [self._matching.segments.get(one) for one in ours.segments]
        if set(others) != set(theirs.segments) - self._own:
            return None
        for segment, other in zip(ours.segments, others, strict=True):
            if other and segment not in self._matching.pieces and segment.text.plain != other.text.plain:
                edits = edits_between(other.text.plain, segment.text.plain)
                atoms = [code.span for code in other.text.codes if code.kind == "atom"]
                if any(edit.span.overlaps(atom) for edit in edits for atom in atoms):
                    return None
                changes += theirs.part.editing(other, edits)
        return changes

    def _attached(self, theirs: Node) -> list[Element]:
        """The pictures and comments that they have put among its words."""
        known, dialect = self._attachments, self._theirs.dialect
        extents = [theirs.part.editable(one).extent for one in theirs.segments if one not in self._own]

        def is_theirs(element: Element) -> bool:
            found = [
                one for each in descendants([element]) if (one := dialect.attachment(theirs.member, each))
            ]
            is_bare = not any(map(element.span.contains, extents)) and dialect.is_bare(theirs.member, element)
            return is_bare and any(short(one.identity) not in known for one in found)

        return list(filter(is_theirs, theirs.elements))

    def _note_clash(self, node: Node) -> None:
        if node.tag in self._ours.dialect.units or (
            node.parent and node.parent.tag in self._ours.dialect.units
        ):
            return  # ours only restates their review
        near = next((one.segments[0] for one in node.lineage() if one.segments), None)
        before = node.parent.children[: node.parent.children.index(node)] if node.parent else []
        near = next(
            (one.segments[-1] for one in reversed(before) if one.segments and not node.segments), near
        )
        where = f"near “{_words_of(near)[:_SHOWN]}”" if near else f"in {node.member}"
        remark = (
            None,
            f"the source's layout has changed {where}; the translation keeps its own, so compare them",
        )
        self.remarks += [remark] * (remark not in self.remarks)

    def _note_loss(self, theirs: Node) -> None:
        """Of text that they wrote and no segment holds: a figure, a note, a variant in a third language."""
        file, dialect = self._theirs.dialect.file, self._theirs.dialect
        known = {(one.name, one.value[:SHORT]) for one in self._whole}
        said = dialect.text(theirs.member, theirs.span)
        if theirs.tag == "tuv" and theirs.key in (f"tuv {file.language}", f"tuv {file.translation_language}"):
            notes = (dialect.text(theirs.member, one.span) for one in theirs.elements[0].find("note"))
            said = " ".join(one for one in notes if one not in self._ours.roots[""].raw)
        if said and (theirs.name, theirs.value) not in known:
            self.remarks.append((None, f"left out, as its source has changed or is gone: “{said}”"))


def _words_of(segment: Segment) -> str:
    """A writer may move a space from one side of a code to the other."""
    return " ".join((segment.translation or segment.text).plain.split())


def _is_as(node: Node, base: Trace | None) -> bool:
    return base.value.startswith(node.value) and base.name == node.name if base else node.value == BLANK


def _with_moves_joined(versions: list[_Versions]) -> list[_Versions]:
    """What the source has moved, or what both sides have added, is there once."""
    waiting: dict[str, list[_Versions]] = defaultdict(list)
    for one in versions:
        if one.theirs and not one.ours:
            waiting[one.theirs.name].append(one)
    joined: Mapping[_Versions, _Versions] = {
        one: waiting[one.ours.name].pop(0)
        for one in versions
        if one.ours and not one.base and not one.theirs and waiting[one.ours.name]
    }
    used = set(joined.values())
    return [
        _Versions(joined[one].base or _trace_of(one.ours), one.ours, joined[one].theirs)
        if one in joined
        else one
        for one in versions
        if one not in used
    ]


def _trace_of(node: Node | None) -> Trace | None:
    return Trace("", node.name, node.value) if node else None
