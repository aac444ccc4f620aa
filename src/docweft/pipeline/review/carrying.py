"""Carries a reviser's decisions from one cutting of a file into sentences to another."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import accumulate

from docweft.document import Edit, Span, apply_edits
from docweft.formats.passage import INVISIBLE
from docweft.pipeline.pairing.sentences import PairedSentence
from docweft.pipeline.review.decisions import Decisions

Cut = Sequence[tuple[str, str, int | None]]
"""Each sentence's source and translation as the file has them, and the line where its segment starts."""


def cut_of(sentences: Iterable[PairedSentence]) -> Cut:
    return [
        (one.source.text, one.target.text, one.target.parts[0].segment.line if one.target.text else None)
        for one in sentences
    ]


def carried_over(decisions: Decisions, old: Cut, new: Cut) -> tuple[Decisions, dict[int, list[str]]]:
    """With the wordings that have no place now, each by the sentence nearest to where it stood."""
    stretches = {at: stretch for stretch in _stretches(old, new) for at in stretch.old}
    edits: dict[int, list[Edit]] = defaultdict(list)
    strays: dict[int, list[str]] = defaultdict(list)
    for at, own in sorted(decisions.edits.items()):
        places = [stretches[at].place(at, edit.span) for edit in own]
        for edit, place in zip(own, places, strict=True):
            if place:
                row, span = place
                # Sentences that were missing one by one may now be missing as one.
                before = f"{edits[row].pop().replacement} " if edits[row] and not new[row][1] else ""
                edits[row].append(Edit(span, before + INVISIBLE.sub("", edit.replacement)))
        if not all(places):
            strays[stretches[at].home(at)].append(apply_edits(old[at][1], own))

    def home(at: int) -> int:
        return stretches[at].home(at)

    def is_same(at: int) -> bool:
        return old[at][1] == new[home(at)][1]

    notes: dict[int, str] = {}
    for at, note in sorted(decisions.notes.items()):
        notes[home(at)] = f"{notes.get(home(at), '')} {note}".strip()
    names = (name.partition("-") for name in decisions.dismissed)
    return Decisions(
        dict(edits),
        {home(at): tags for at, tags in decisions.tags.items() if is_same(at)},
        {home(at): state for at, state in decisions.states.items() if is_same(at) or state == "draft"},
        notes,
        {f"{home(int(at))}-{rest}": True for at, _, rest in names if int(at) in stretches},
        decisions.renderings,
    ), dict(strays)


class _Stretch:
    """Sentences of the old cut, and those of the new that hold the same part of the file."""

    def __init__(self, old: range, new: range, cuts: tuple[Cut, Cut]) -> None:
        self.old, self._new, self._cuts = old, new, cuts

    def home(self, at: int) -> int:
        words = re.finditer(r"\w+|^$", self._cuts[0][at][1])
        places = filter(None, (self.place(at, Span(*word.span())) for word in words))
        return next(places, (min(self._new.start, len(self._cuts[1]) - 1),))[0]

    def place(self, at: int, span: Span) -> tuple[int, Span] | None:
        """The sentence and the span that hold these very characters now."""
        (source, target, _), new = self._cuts[0][at], self._cuts[1]
        if not target:
            missing = [row for row in self._new if not new[row][1]]
            fitting = (row for row in missing if _letters(source) in _letters(new[row][0]))
            row = next(fitting, missing[0] if len(missing) == len(self.old) == 1 else None)
            return None if row is None else (row, span)
        starts = self._starts(0)
        start, end = (starts[at - self.old.start] + len(INVISIBLE.sub("", target[:one])) for one in span)
        for kept, shift in self._kept:
            if kept.start <= start and end <= kept.end:
                starts = self._starts(1)
                number = bisect_right(starts, start + shift) - 1
                placed = Span(start, end).shifted(shift - starts[number])
                row = self._new.start + number
                if row in self._new and new[row][1] and placed.end <= len(new[row][1]):
                    return row, placed
        return None

    @cached_property
    def _texts(self) -> tuple[list[str], list[str]]:
        old, new = self._cuts
        return [INVISIBLE.sub("", old[at][1]) for at in self.old], [new[at][1] for at in self._new]

    def _starts(self, side: int) -> list[int]:
        return [0, *accumulate(len(text) + 1 for text in self._texts[side])]

    @cached_property
    def _kept(self) -> list[tuple[Span, int]]:
        """Each run of the old text that is in the new, with how far it has moved."""
        old, new = (re.findall(r"\w+|\W", " ".join(texts)) for texts in self._texts)
        before, after = ([0, *accumulate(map(len, words))] for words in (old, new))
        runs = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()[:-1]
        return [(Span(before[a], before[a + size]), after[b] - before[a]) for a, b, size in runs]


def _stretches(old: Cut, new: Cut) -> Iterator[_Stretch]:
    before, after = (
        [(line, _letters(target or source)) for source, target, line in cut] for cut in (old, new)
    )
    for kind, first, last, start, end in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        if kind == "equal":
            for one, other in zip(range(first, last), range(start, end), strict=True):
                yield _Stretch(range(one, one + 1), range(other, other + 1), (old, new))
        else:
            yield _Stretch(range(first, last), range(start, end), (old, new))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)
