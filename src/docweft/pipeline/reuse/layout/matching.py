"""Tells which node of a corrected file stands for which node of the new translation."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from docweft.document import Segment
from docweft.formats import segments_of
from docweft.formats.records import SHORT, Entry, short
from docweft.pipeline.reuse.entries import identities, markup_digest
from docweft.pipeline.reuse.layout.outline import Node, Outline, Trace, depth_of
from docweft.pipeline.reuse.planning import Plan
from docweft.pipeline.reuse.tracing import Wording


class Matching:
    """`ours` is the translation as it is made from the new source, and `theirs` the corrected file."""

    def __init__(self, plan: Plan, ours: Outline, theirs: Outline, language: str) -> None:
        self.ours, self.theirs = ours, theirs
        written = [one for one in segments_of(ours.dialect.file) if one.text.plain]
        self.sources = dict(zip(written, plan.segments, strict=True))
        self.segments: dict[Segment, Segment] = {}
        """Ours to theirs."""
        self.pieces: dict[Segment, list[Segment]] = {}
        """Their paragraphs for each of ours, where they have split or merged some that stay as they are."""
        self.entries: dict[Segment, Entry] = {}
        """What the record has for each of theirs."""
        self.additions: set[Segment] = set()
        if plan.file.bilingual:
            self._by_source(plan, language)
        self._by_wording(plan)
        self._by_place()
        self.nodes: dict[Node, Node] = {}
        """In both directions."""
        self.pinned: set[Segment] = set()
        """Of both sides, those that a person has put into or taken out of a table, a list or a box."""
        self._by_votes()

    def traces(self, segments: Sequence[Segment], place: str) -> Iterator[Trace]:
        frames = (self.entries[one].frame for one in segments if one in self.entries)
        return (Trace.of(one) for frame in frames for one in frame if one.startswith(place))

    def pair(self, ours: Node, theirs: Node) -> None:
        if ours not in self.nodes and theirs not in self.nodes and ours.kind == theirs.kind:
            self.nodes |= {ours: theirs, theirs: ours}

    def _by_source(self, plan: Plan, language: str) -> None:
        """A bilingual file has units without a translation too, of which there are no wordings."""
        recorded, waiting = defaultdict(list), defaultdict(list)
        for entry in reversed(plan.record):
            recorded[entry.source].append(entry)
        own = list(self.theirs.hosts)
        for segment, identity in zip(own, identities(own, language), strict=True):
            if recorded[identity]:
                self.entries[segment] = recorded[identity].pop()
            if not segment.translation:
                waiting[identity].append(segment)
        for segment, source in self.sources.items():
            if source not in plan.forerunners and (alike := waiting[plan.identities[source]]):
                self.segments[segment] = alike.pop(0)

    def _by_wording(self, plan: Plan) -> None:
        order = {one: at for at, one in enumerate(segments_of(self.theirs.dialect.file))}
        own = [one for one in plan.wordings if one.segment in order]
        if not plan.file.bilingual:
            self.additions = {one.segment for one in own if not one.entry}
            for one in reversed(own):
                self.entries |= {min(one.segments, key=order.__getitem__): one.entry} if one.entry else {}
        sharers, taken = Counter(one.segment for one in own), set(self.segments.values())
        found = [(one, plan.forerunners.get(source)) for one, source in self.sources.items()]
        runs = [
            [(segment, one) for segment, one in run if one]
            for home, run in groupby(found, lambda both: both[1] and both[1].segment)
            if home in order
        ]
        # What is unchanged has the first claim to its paragraph.
        for run in sorted(runs, key=lambda run: not _is_kept(run[0])):
            (segment, wording), pieces = run[0], sorted(run[0][1].segments, key=order.__getitem__)
            if pieces[0] in taken or not self._may_stand_for(segment, pieces[0], _is_kept(run[0])):
                continue
            self.segments[segment] = pieces[0]
            taken.add(pieces[0])
            is_whole = len(run) == sharers[wording.segment] == len({one for _, one in run})
            if is_whole and all(map(_is_kept, run)) and (len(pieces) > 1) != (len(run) > 1):
                self.pieces |= {one: [] for one, _ in run} | {segment: pieces}

    def _may_stand_for(self, ours: Segment, theirs: Segment, is_kept: bool) -> bool:
        """A few words in common make no new note of an old paragraph."""
        depths = self._depths(theirs)
        return is_kept or not depths or short(depth_of(self.ours.hosts[ours])) in depths

    def _depths(self, theirs: Segment) -> list[str]:
        """Where docweft wrote it."""
        return [one.name for one in self.traces(self.theirs.hosts[theirs].segments, short("words"))]

    def _by_place(self) -> None:
        """A paragraph that was rewritten beyond recognition, in the same place and the same layout."""
        frames, theirs = self.ours.frames(), segments_of(self.theirs.dialect.file)
        taken = {*self.segments.values(), *(one for some in self.pieces.values() for one in some)}
        gone: dict[Segment | None, list[Segment]] = defaultdict(list)
        last: Segment | None = None
        for one in theirs:
            if one in taken:
                last = one
            elif one in self.entries:
                gone[last].append(one)
        last = None
        for one in self.sources:
            if one in self.segments:
                last = self.segments[one]
            elif (
                gone[last] and one not in self.pieces and self.entries[gone[last][0]].frame == frames.get(one)
            ):
                self.segments[one] = gone[last].pop(0)

    def _by_votes(self) -> None:
        votes: Counter[tuple[Node, Node]] = Counter()
        for segment, other in self.segments.items():
            ours, theirs = self.ours.hosts[segment], self.theirs.hosts[other]
            lines = list(zip(ours.lineage(), theirs.lineage(), strict=False))
            if depth_of(ours) != depth_of(theirs):
                lines = lines[: 1 + (ours.kind == "words")]
                was = self._depths(other)
                if was and short(depth_of(theirs)) not in was:
                    self.pinned |= {segment, other}
            votes.update(lines)
        for (ours, theirs), _ in votes.most_common():
            self.pair(ours, theirs)

    def is_redone(self, unit: Node) -> bool:
        """Whether anything is new about a bilingual unit's sources or translations."""
        ours, theirs = (
            [
                (one.text.plain, markup_digest(one.text), one.translation and one.translation.plain)
                for one in some
            ]
            for some in (unit.segments, self.nodes[unit].segments)
        )
        return ours != theirs


def _is_kept(both: tuple[Segment, Wording]) -> bool:
    segment, wording = both
    return (segment.translation or segment.text).plain == wording.text.plain


def aligned(base: Sequence[Trace], nodes: Sequence[Node]) -> Mapping[int, Node]:
    """The node that each trace has become: the same, or else the next one of its kind in its place."""
    found: dict[int, Node] = {}
    old, new = ([(one.name, one.value[:SHORT]) for one in side] for side in (base, nodes))
    exact = set(old) & set(new)
    before, after = ([one if one in exact else (one[0], "") for one in side] for side in (old, new))
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    for _, start, end, first, last in matcher.get_opcodes():
        free = list(nodes[first:last])
        for at in range(start, end):
            if node := next((one for one in free if base[at].value.endswith(short(one.tag))), None):
                found[at], free = node, free[free.index(node) + 1 :]
    return found
