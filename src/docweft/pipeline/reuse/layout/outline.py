"""A file as a tree of blocks, and the digests by which a record remembers that tree without its content."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from docweft.document import Segment, Span
from docweft.formats.records import SHORT, short
from docweft.formats.splicing import Change, SplicedFile, spliced
from docweft.formats.tree import Element, descendants
from docweft.pipeline.reuse.layout.dialect import Dialect

BLANK = short(None)
"""The value of what says no more than its absence would."""


class Trace(NamedTuple):
    """Three digests of something that docweft wrote."""

    place: str
    name: str
    value: str = ""

    def __str__(self) -> str:
        return "".join(self)

    @classmethod
    def of(cls, text: str) -> "Trace":
        return cls(text[:SHORT], text[SHORT : 2 * SHORT], text[2 * SHORT :])


Role = Literal["attribute", "keyed", "leading", "trailing", "inline", "words"]
MEMBERS, ATTACHMENTS = short("members"), short("attachments")
"""The places of what belongs to the whole file."""


@dataclass(eq=False)
class Node:
    kind: Literal["open", "closed", "words"]
    """Merged child by child; taken whole from one side; the text of a block with its inline markup."""
    member: str
    part: SplicedFile
    span: Span
    elements: Sequence[Element]
    """One, but for a run of inline content."""
    parent: "Node | None"
    segments: Sequence[Segment]
    path: str
    """What its ancestors are."""
    indent: str = ""
    key: str | None = None
    """What names it among its siblings. The others are known by their content and order."""
    name: str = ""
    value: str = ""
    children: list["Node"] = field(default_factory=list)

    @property
    def tag(self) -> str:
        return self.elements[0].name if self.kind != "words" and self.elements else ""

    @property
    def raw(self) -> str:
        return self.span.of(self.part.content.text)

    def with_changes(self, changes: Iterable[Change]) -> str:
        return spliced(self.part.content.text, self.span, changes)

    @property
    def inside(self) -> str:
        """Its children's path."""
        return f"{self.path}/{self.tag if self.segments else self.key}"

    def place(self, role: Role) -> str:
        """A block's own tag is left out, as a heading may become a paragraph."""
        is_block = any(one.kind == "words" for one in self.children)
        return short(f"{self.path}/*" if is_block else self.inside, role)

    def lineage(self) -> Iterator["Node"]:
        node: Node | None = self
        while node:
            yield node
            node = node.parent

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


class Outline:
    def __init__(self, dialect: Dialect) -> None:
        self.dialect = dialect
        self.hosts: dict[Segment, Node] = {}
        """The lowest node that holds each."""
        self.roots: dict[str, Node] = {}
        for member, (part, root) in dialect.parts.items():
            self._member, self._part = member, part
            self._segments = sorted((one for one in part.segments if one.text.plain), key=self._start)
            self._starts = list(map(self._start, self._segments))
            self.roots[member] = self._node([root], root.span, None)

    def _start(self, segment: Segment) -> int:
        return self._part.editable(segment).extent.start

    def _node(self, elements: list[Element], span: Span, parent: Node | None, is_run: bool = False) -> Node:
        dialect, member = self.dialect, self._member
        segments = self._segments[bisect_left(self._starts, span.start) : bisect_left(self._starts, span.end)]
        if parent and parent.tag in dialect.units:
            segments = []
        path = parent.inside if parent else "" if segments else member
        node = Node("closed", member, self._part, span, elements, parent, segments, path)
        self.hosts |= dict.fromkeys(segments, node)
        node.key = None if is_run else dialect.key(member, elements[0])
        if is_run and segments:
            node.kind = "words"
        elif not is_run and (segments or not parent or elements[0].name in dialect.opened):
            node.kind, node.children = "open", list(self._children(node))
        else:
            node.value = short(dialect.content(member, elements, span))
        node.name = short(node.key or (node.kind == "closed" and dialect.gist(member, elements, span)))
        return node

    def _children(self, node: Node) -> Iterator[Node]:
        text, [element] = self._part.content.text, node.elements
        done = element.opening.end
        for is_inline, group in groupby(
            element.children, lambda one: isinstance(one, Span) or self.dialect.is_inline(one)
        ):
            run = list(group)
            elements = [one for one in run if isinstance(one, Element)]
            spans = [one if isinstance(one, Span) else one.span for one in run]
            whole = Span(spans[0].start, spans[-1].end)
            is_worded = bisect_left(self._starts, whole.start) < bisect_left(self._starts, whole.end)
            is_run = is_inline and (
                is_worded or any(isinstance(one, Span) and one.of(text).strip() for one in run)
            )
            for some, span in [(elements, whole)] if is_run else (([one], one.span) for one in elements):
                child = self._node(some, span, node, is_run)
                child.indent, done = text[done : span.start], span.end
                yield child

    def attributes(self, node: Node) -> dict[str, Trace]:
        """With its tag, under an empty name."""
        place, [element] = node.place("attribute"), node.elements
        values = self.dialect.attributes(element) | (
            {"": element.tag} if self.dialect.tags_vary and node.segments else {}
        )
        return {name: Trace(place, short(name), short(value)) for name, value in values.items()}

    def markup(self, node: Node, elements: Iterable[Element] | None = None) -> set[str]:
        """Digests of the inline markup in a node of words, or in some of its elements."""
        found = Counter(self.dialect.markup(node.member, node.elements if elements is None else elements))
        if elements is None:
            found["pair"] = sum(code.kind == "open" for one in node.segments for code in one.text.codes)
        return {short(name, number) for name, count in found.items() for number in range(count)}

    def attachments(self) -> dict[str, str]:
        """How to name each of the pictures and comments, by its digest."""
        found = (
            self.dialect.attachment(member, element)
            for member, root in self.roots.items()
            for element in descendants(root.elements)
        )
        return {short(one.identity): one.label for one in found if one}

    def frames(self) -> dict[Segment, tuple[str, ...]]:
        """Each segment's share of the traces. Those of the whole file go with the first."""
        shares: dict[Segment, list[Trace]] = defaultdict(list)
        if first := next(iter(self.hosts), None):
            for root in self.roots.values():
                self._trace(root, first, shares)
            shares[first] += (Trace(MEMBERS, short(name), short(one)) for name, one in self.dialect.members())
            shares[first] += (Trace(ATTACHMENTS, one) for one in self.attachments())
        return {segment: tuple(map(str, traces)) for segment, traces in shares.items()}

    def _trace(self, node: Node, anchor: Segment, shares: dict[Segment, list[Trace]]) -> None:
        anchor = previous = node.segments[0] if node.segments else anchor
        if node.kind == "words":
            shares[anchor].append(Trace(short("words"), short(depth_of(node))))
            shares[anchor] += (Trace(short("inline"), one) for one in sorted(self.markup(node)))
            return
        shares[anchor] += self.attributes(node).values()
        role: Role = "leading"
        for child in node.children:
            if child.segments:
                previous, role = child.segments[0], "trailing"
            elif child.key:
                shares[anchor].append(Trace(node.place("keyed"), child.name, child.value))
            else:
                shares[previous].append(Trace(node.place(role), child.name, child.value + short(child.tag)))
            if child.kind != "closed":
                self._trace(child, anchor, shares)


def depth_of(node: Node) -> str:
    """What the block that holds some words lies in."""
    return node.parent.path if node.kind == "words" and node.parent else node.path
