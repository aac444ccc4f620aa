"""Finds out what each segment of a corrected output is a translation of."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from docweft.document import Segment, Text
from docweft.formats.records import ADDED, Entry, text_digest
from docweft.pipeline.reuse.cutting import Cutter, joined
from docweft.pipeline.reuse.entries import (
    buckets,
    likeliest,
    likeness,
    markup_digest,
    numbers_in,
    share_in,
    sketch,
)

_ALIKE = 0.45
_MOSTLY = 0.7
_LENGTH_FACTOR, _LENGTH_SLACK = 3, 12


@dataclass(eq=False)
class Wording:
    """A translation that the output holds. Without an `entry`, nothing tells what it translates."""

    text: Text
    segment: Segment
    entry: Entry | None = None
    is_doubtful: bool = False
    """It is more like the translation of an earlier wording of its source."""
    used: set[int] = field(default_factory=set)
    """The sentences that the new version keeps."""
    rest: list[Segment] = field(default_factory=list)
    """The other paragraphs that a person has split it into."""

    @property
    def segments(self) -> list[Segment]:
        return [self.segment, *self.rest]

    @property
    def is_edited(self) -> bool:
        return not self.entry or text_digest(self.text.plain) != self.entry.written

    @property
    def has_own_markup(self) -> bool:
        return not self.entry or markup_digest(self.text) != self.entry.markup

    @property
    def has_human_work(self) -> bool:
        if not self.entry or self.is_edited or self.has_own_markup:
            return True
        return self.entry.state == "made" and len(self.entry.sentences) < len(self.entry.source_sentences)

    def is_human(self, sentence: str) -> bool:
        return not self.entry or text_digest(sentence) not in self.entry.sentences


def traced(segments: Sequence[Segment], record: Sequence[Entry], cutter: Cutter) -> list[Wording]:
    """People reword, add, delete, move, split and merge paragraphs."""
    wordings = [Wording(one.text, one) for one in segments if one.text.plain]
    entries = [one for one in record if one.state != "former"]
    if any(one.segment.key for one in wordings):
        by_key: dict[str, list[Entry]] = defaultdict(list)
        for entry in entries:
            by_key[entry.key].append(entry)
        for one in wordings:  # a lock that was merged may have a key twice
            rivals, own = by_key[text_digest(one.segment.key or "")], sketch(one.text.plain)
            one.entry = max(rivals, key=lambda entry: likeness(own, entry.words), default=None)
    else:
        notes = {name[1:] for entry in record for name in entry.frame if name.startswith(ADDED)}
        notes -= {entry.written for entry in entries}
        added = [one for one in wordings if text_digest(one.text.plain) in notes]
        wordings = _Tracer([one for one in wordings if one not in added], entries, cutter).traced() + added
    _recognise_former(wordings, [one for one in record if one.state == "former"])
    return wordings


class _Tracer:
    def __init__(self, wordings: list[Wording], entries: Sequence[Entry], cutter: Cutter) -> None:
        self._wordings, self._entries, self._cutter = wordings, entries, cutter
        self._digests = [text_digest(one.text.plain) for one in wordings]
        self._entry_of: dict[int, int] = {}
        self._wording_of: dict[int, int] = {}

    def traced(self) -> list[Wording]:
        self._match_unique()
        for ours, theirs in list(self._gaps()):
            # Of repeated paragraphs, only the place tells which is which.
            for order in (1, -1):
                for at, number in zip(ours[::order], theirs[::order], strict=False):
                    if self._digests[at] == self._entries[number].written:
                        self._match(at, number)
                    elif len(ours) != len(theirs):
                        break
        self._match_equal()
        self._match_alike()
        self._join_split()
        parted = list(self._part_merged())
        for ours, theirs in list(self._gaps()):
            if len(ours) == len(theirs) and self._may_be_rewritten(ours, theirs):
                for at, number in zip(ours, theirs, strict=True):
                    self._match(at, number)
        return [one for one in (*self._wordings, *parted) if one.text.plain]

    def _match(self, at: int, number: int) -> None:
        if at not in self._entry_of and number not in self._wording_of:
            self._entry_of[at], self._wording_of[number] = number, at
            self._wordings[at].entry = self._entries[number]

    def _open(self) -> tuple[list[int], list[int]]:
        return (
            [at for at in range(len(self._wordings)) if at not in self._entry_of],
            [number for number in range(len(self._entries)) if number not in self._wording_of],
        )

    def _gaps(self) -> Iterator[tuple[list[int], list[int]]]:
        """Each run of open wordings, with the open entries between those of its neighbours."""
        for is_matched, run in groupby(range(len(self._wordings)), self._entry_of.__contains__):
            if not is_matched:
                ours = list(run)
                first = self._entry_of.get(ours[0] - 1, -1) + 1
                end = self._entry_of.get(ours[-1] + 1, len(self._entries))
                yield ours, [number for number in range(first, end) if number not in self._wording_of]

    def _match_unique(self) -> None:
        ours, theirs = Counter(self._digests), Counter(one.written for one in self._entries)
        numbers = {one.written: number for number, one in enumerate(self._entries)}
        for at, digest in enumerate(self._digests):
            if ours[digest] == theirs[digest] == 1:
                self._match(at, numbers[digest])

    def _match_equal(self) -> None:
        ours, theirs = self._open()
        waiting: dict[str, list[int]] = defaultdict(list)
        for number in reversed(theirs):
            waiting[self._entries[number].written].append(number)
        for at in ours:
            if waiting[self._digests[at]]:
                self._match(at, waiting[self._digests[at]].pop())

    def _match_alike(self) -> None:
        """Those that are each other's best, until there are no more."""
        while True:
            ours, theirs = self._open()
            texts = [sketch(self._wordings[at].text.plain) for at in ours]
            written = [self._entries[number].words for number in theirs]
            back = likeliest(written, texts)
            found = [
                (ours[own], theirs[other])
                for own, (other, dice) in enumerate(likeliest(texts, written))
                if dice >= _ALIKE and back[other][0] == own
            ]
            if not found:
                return
            for at, number in found:
                self._match(at, number)

    def _join_split(self) -> None:
        """A paragraph that has the words which its neighbour lost is the rest of it."""
        for ours, _ in list(self._gaps()):
            for order, home in ((1, ours[0] - 1), (-1, ours[-1] + 1)):
                for at in ours[::order] if home in self._entry_of else ():
                    rest, whole = self._wordings[at], self._wordings[home]
                    written = self._entries[self._entry_of[home]].words
                    is_lost = likeness(sketch(f"{whole.text.plain} {rest.text.plain}"), written) > likeness(
                        sketch(whole.text.plain), written
                    )
                    if not is_lost or share_in(rest.text.plain, written) < _MOSTLY:
                        break
                    whole.text = joined([whole.text, rest.text][::order], renumbered=True)
                    whole.rest.append(rest.segment)
                    rest.text, self._entry_of[at] = Text(""), self._entry_of[home]

    def _part_merged(self) -> Iterator[Wording]:
        """An entry without a wording may lie at the edge of its neighbour's."""
        for order in (1, -1):
            for number in self._open()[1][::order][::-1]:
                home = number - order
                while 0 <= home < len(self._entries) and home not in self._wording_of:
                    home -= order
                if home not in self._wording_of:
                    continue
                whole, entry = self._wordings[self._wording_of[home]], self._entries[number]
                sentences, taken = self._cutter.cut(whole.text)[::order], []
                while whole.entry and whole.is_edited and len(sentences) > 1:
                    own, theirs = (share_in(sentences[-1].plain, one.words) for one in (whole.entry, entry))
                    if theirs < _MOSTLY or theirs <= own:
                        break
                    taken.append(sentences.pop())
                if taken:
                    whole.text = joined(sentences[::order])
                    self._wording_of[number] = self._wording_of[home]
                    yield Wording(joined(taken[::-order]), whole.segment, entry)

    def _may_be_rewritten(self, ours: list[int], theirs: list[int]) -> bool:
        """Where no words are left to go by, lengths and numbers must at least not speak against it."""
        known = [buckets(self._entries[number].source_words) for number in theirs]
        anywhere = set[str]().union(*known)
        for at, number, own in zip(ours, theirs, known, strict=True):
            plain = self._wordings[at].text.plain
            shorter, longer = sorted((len(sketch(plain)) // 2, len(self._entries[number].words) // 2))
            if longer > _LENGTH_FACTOR * shorter + _LENGTH_SLACK or numbers_in(plain) & (anywhere - own):
                return False
        return True


def _recognise_former(wordings: Sequence[Wording], former: Sequence[Entry]) -> None:
    """An older output may have come back, from a reviser or from version control.

    But someone may also have put their old wording back and brought it up to date, so that stays.
    """
    edited = [one for one in wordings if one.is_edited] if former else []
    sketches = [sketch(one.text.plain) for one in edited]
    exact = {one.written: one for one in former}
    for one, own, (best, dice) in zip(
        edited, sketches, likeliest(sketches, [entry.words for entry in former]), strict=True
    ):
        old, current = exact.get(text_digest(one.text.plain), former[best]), one.entry
        if dice < _ALIKE or (
            current and (old.source == current.source or dice < likeness(own, current.words))
        ):
            continue
        dropped = buckets(old.source_words) - buckets(current.source_words if current else "")
        is_the_engines = text_digest(one.text.plain) == old.written and old.sentences
        if not current or is_the_engines or numbers_in(one.text.plain) & dropped:
            one.entry = old
        else:
            one.is_doubtful = not numbers_in(one.text.plain) & (
                buckets(current.source_words) - buckets(old.source_words)
            )
