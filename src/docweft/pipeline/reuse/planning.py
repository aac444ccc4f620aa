"""Decides, for each segment of a file, what is kept, what the memory gives, and what is left to translate."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from docweft.document import Precedent, Segment, Text
from docweft.formats import ParsedFile, segments_of
from docweft.formats.memory import Memory, context_of, words_in
from docweft.formats.records import Entry, text_digest
from docweft.pipeline.pairing.beads import is_odd
from docweft.pipeline.reuse.carrying import has_atoms_of, marked_up, with_codes_of
from docweft.pipeline.reuse.cutting import joined
from docweft.pipeline.reuse.earlier import Reader
from docweft.pipeline.reuse.entries import (
    bucket,
    buckets,
    identities,
    likeliest,
    markup_digest,
    numbers_in,
    share_in,
    sketch,
)
from docweft.pipeline.reuse.tracing import Wording
from docweft.pipeline.segments.accepting import breakage

Outcome = Literal["kept", "memory", "redone", "new"]
_REWORDED = 0.4
_COPIED, _LEAST_WORDS = 0.8, 4
_LONGER = 1.05
"""A translation's words are usually a little longer than those of its source."""


@dataclass(eq=False)
class Piece:
    """A segment or, where only a part of it is new, some of its sentences."""

    segment: Segment
    translation: Text | None = None
    machine: tuple[str, ...] = ()
    """The digests of the translation's sentences that no person wrote."""
    hints: tuple[Precedent, ...] = ()


class Plan:
    def __init__(
        self,
        file: ParsedFile,
        reader: Reader,
        wordings: Sequence[Wording] = (),
        record: Sequence[Entry] = (),
        memory: Memory | None = None,
        *,
        keeps_machine: bool = True,
    ) -> None:
        self.file, self.wordings, self._reader, self._memory = file, wordings, reader, memory
        self.record, self._keeps_machine = record, keeps_machine
        self.segments = [one for one in segments_of(file) if one.text.plain]
        self.identities = dict(
            zip(self.segments, identities(self.segments, reader.languages.source), strict=True)
        )
        present = set(self.identities.values())
        self.outdated = [one for one in record if one.source not in present]
        self.remarks: list[tuple[Segment | None, str]] = []
        self.markup_remarks: list[tuple[Segment | None, str]] = []
        """They hold only if the output is written from the source."""
        self.outcomes: dict[Segment, Outcome] = {}
        self.own_markup: dict[Segment, Text] = {}
        """Translations whose markup a person has changed."""
        self._unmarked: list[Piece] = []
        self._found = self._unchanged()
        self.forerunners = dict(self._found)
        """The translation that each segment had, also where its source has changed since."""
        self._gone = self._rest()
        self._loose = self._loose_sentences()
        neighbours = ["", *(one.text.plain for one in self.segments), ""]
        self.pieces = {
            segment: self._pieces(segment, neighbours[at], neighbours[at + 2])
            for at, segment in enumerate(self.segments)
        }
        plain = [(one.segment.text, one.translation.plain) for one in self._unmarked if one.translation]
        for piece, text in zip(self._unmarked, marked_up(plain, reader.languages), strict=True):
            piece.translation = text
        self._account_for_the_rest()

    @property
    def counts(self) -> Counter[Outcome]:
        return Counter(self.outcomes.values())

    @property
    def additions(self) -> list[Wording]:
        """What nothing in the source goes with, such as a translator's note."""
        return [one for one in self.wordings if not one.entry]

    @property
    def is_all_kept(self) -> bool:
        return self.counts.keys() <= {"kept"}

    def stays_put(self, segment: Segment) -> bool:
        """Whether the output has its translation already, under its key."""
        wording = self._found.get(segment) if self.outcomes[segment] == "kept" else None
        return bool(
            wording
            and wording.segment.key == segment.key
            and wording.entry
            and wording.entry.source_markup == markup_digest(segment.text)
        )

    def uses_any_of(self, wordings: Sequence[Wording]) -> bool:
        """Whether any translates a part of this file, or there is none at all."""
        found = set(self._found.values())
        return not wordings or any(one.used or one in found for one in wordings)

    def _unchanged(self) -> dict[Segment, Wording]:
        """A source that occurs several times goes by its key, and then by its neighbours."""
        known = [(one, one.entry) for one in self.wordings if one.entry]
        ours = _clues(
            [(self.identities[one], text_digest(one.key) if one.key else "") for one in self.segments]
        )
        theirs = _clues([(entry.source, entry.key) for _, entry in known])
        found: dict[Segment, Wording] = {}
        for rank in range(len(ours[0]) if ours and known else 0):
            taken = set(found.values())
            free: dict[Hashable, list[Wording]] = defaultdict(list)
            for (wording, _), clues in zip(reversed(known), reversed(theirs), strict=True):
                if clues[rank] and wording not in taken:
                    free[clues[rank]].append(wording)
            for segment, clues in zip(self.segments, ours, strict=True):
                if segment not in found and free[clues[rank]]:
                    found[segment] = free[clues[rank]].pop()
        return found

    def _rest(self) -> list[Wording]:
        taken = set(self._found.values())
        return [one for one in self.wordings if one not in taken]

    def _sentences(self, wording: Wording) -> list[str]:
        return self._reader.targets.sentences(wording.text.plain)

    def _human(self, wording: Wording) -> list[int]:
        """Which of its sentences someone wrote into the output."""
        if wording.entry and wording.entry.state in ("given", "todo") and not wording.is_edited:
            return []
        return [at for at, one in enumerate(self._sentences(wording)) if wording.is_human(one)]

    def _machine(self, wording: Wording) -> tuple[str, ...]:
        if wording.is_edited and not self._human(wording):  # someone has shortened or reordered it
            return ()
        return tuple(text_digest(one) for one in self._sentences(wording) if not wording.is_human(one))

    def _is_corrected(self, wording: Wording) -> bool:
        return wording.is_edited or wording.has_own_markup or bool(self._human(wording))

    def _is_worth_keeping(self, wording: Wording) -> bool:
        is_made = bool(wording.entry and wording.entry.state in ("made", "former"))
        return self._is_corrected(wording) or (self._keeps_machine and is_made)

    def _loose_sentences(self) -> dict[str, list[tuple[Wording, int, Text]]]:
        """The sentences of paragraphs that have changed, by the digests of their sources."""
        loose = defaultdict(list)
        for wording in filter(self._is_worth_keeping, self._gone):
            entry, sentences = wording.entry, self._reader.targets.cut(wording.text)
            if not entry or not len(sentences) == len(entry.source_sentences) == len(
                self._sentences(wording)
            ):
                continue
            digests = [text_digest(one.plain) for one in sentences]
            if len(entry.sentences) == len(digests) and any(
                own != was and own in entry.sentences
                for own, was in zip(digests, entry.sentences, strict=True)
            ):
                continue  # someone has reordered them
            for at, (source, text) in enumerate(zip(entry.source_sentences, sentences, strict=True)):
                if self._keeps_machine or wording.is_human(text.plain):
                    loose[source].append((wording, at, text))
        return loose

    def _pieces(self, segment: Segment, before: str, after: str) -> list[Piece]:
        wording = self._found.get(segment)
        if wording and not self._is_worth_keeping(wording):
            wording = None
        is_corrected = bool(wording and self._is_corrected(wording))
        if not segment.awaits_translation and (segment.locked or segment.approved or not is_corrected):
            return [Piece(segment)]
        if wording and (is_corrected or not self._memory):
            return [self._kept(segment, wording)]
        if whole := self._remembered(segment, before, after):
            return self._from_memory(segment, [whole])
        pieces = self._by_sentence(segment, before, after, wording)
        if wording and not any(one.translation for one in pieces):
            return [self._kept(segment, wording)]
        if all(one.translation and not one.machine for one in pieces) and not self._loose:
            return self._from_memory(segment, pieces)
        is_done = all(one.translation for one in pieces)
        self.outcomes[segment] = (
            ("memory" if wording else "kept") if is_done else "redone" if segment in self._found else "new"
        )
        return pieces

    def _from_memory(self, segment: Segment, pieces: list[Piece]) -> list[Piece]:
        self.outcomes[segment], segment.review = "memory", "done"
        return pieces

    def _kept(self, segment: Segment, wording: Wording) -> Piece:
        self.outcomes[segment], old = "kept", wording.segment
        wording.used.update(range(len(self._sentences(wording))))
        if self.file.bilingual and old.has_human_translation:
            segment.review = "signed" if old.approved else "done"
        piece = Piece(segment, with_codes_of(segment.text, wording.text), self._machine(wording))
        if wording.entry and wording.entry.source_markup != markup_digest(segment.text):
            self._fit_markup(piece)
            if wording.has_own_markup:
                self.markup_remarks.append(
                    (segment, "its markup has changed on both sides; it now has the source's")
                )
        elif wording.has_own_markup:
            self.own_markup[segment] = wording.text
        if wording.is_doubtful:
            self.remarks.append(
                (segment, "kept, but it is like the translation of an earlier source; review it")
            )
        for sentence in self._strays(wording):
            self.remarks.append((segment, f"kept, but the source of “{sentence}” has changed; review it"))
        return piece

    def _strays(self, wording: Wording) -> Iterator[str]:
        """Sentences that someone brought here from a paragraph whose source is gone."""
        if not wording.entry or not wording.is_edited:
            return
        changed = [one for one in self.outdated if one.state != "former"]
        for sentence in self._sentences(wording):
            least = max(_COPIED, share_in(sentence, wording.entry.words))
            is_telling = least < 1 and len(words_in(sentence)) >= _LEAST_WORDS
            if is_telling and any(share_in(sentence, one.words) > least for one in changed):
                yield sentence

    def _fit_markup(self, piece: Piece) -> None:
        """Where the source has codes that the translation lacks, the alignment places them all anew."""
        if piece.translation and markup_digest(piece.translation) != markup_digest(piece.segment.text):
            self._unmarked.append(piece)

    def _remembered(self, segment: Segment, before: str, after: str) -> Piece | None:
        source = segment.text
        for match in (
            self._memory.exact(source.plain, context_of(segment), before, after) if self._memory else ()
        ):
            text = Text(match.target)
            if has_atoms_of(source, text.plain) and not breakage(segment, text, self._reader.languages):
                piece = Piece(segment, text)
                self._unmarked += [piece] if source.codes else []
                return piece
        return None

    def _by_sentence(self, segment: Segment, before: str, after: str, kept: Wording | None) -> list[Piece]:
        """A string or a subtitle goes whole, as its parts make no sense alone."""
        is_prose = not (segment.syntaxes or segment.accelerator or segment.plural or segment.runs_on)
        if not is_prose or not (self._loose or self._memory):
            return [Piece(segment)]
        sources = self._reader.sources.cut(segment.text)
        around = [
            *(self._reader.sources.sentences(before) or [""])[-1:],
            *(one.plain for one in sources),
            *(self._reader.sources.sentences(after) or [""])[:1],
        ]
        olds = self._reader.targets.cut(kept.text) if kept else []
        if (kept and len(olds) != len(sources)) or any(sign in segment.text.plain for sign in "{<"):
            return [Piece(segment)]
        pieces = []
        for at, source in enumerate(sources):
            part = replace(segment, text=source, max_length=None)
            loose = self._from_loose(part, segment)
            piece = loose if loose and not loose.machine else None
            piece = piece or self._remembered(part, around[at], around[at + 2]) or loose
            pieces.append(piece or Piece(part))
        if not any(one.translation for one in pieces):
            return [Piece(segment)]
        for piece, old in zip(pieces, olds, strict=False):
            if not piece.translation:
                piece.translation, piece.machine = (
                    with_codes_of(piece.segment.text, old),
                    self._reader.digests(old),
                )
        return list(_with_open_runs_joined(pieces))

    def _from_loose(self, part: Segment, whole: Segment) -> Piece | None:
        source, waiting = part.text.plain, self._loose.get(text_digest(part.text.plain), [])
        for wording, at, text in waiting:
            assert wording.entry
            ratio = len(wording.entry.words) / max(len(wording.entry.source_words), 1)
            others = buckets(wording.entry.source_words) - numbers_in(source)
            is_astray = numbers_in(text.plain) & others or is_odd(source, text.plain, ratio * _LONGER)
            if at not in wording.used and not is_astray:
                wording.used.add(at)
                self.forerunners.setdefault(whole, wording)
                machine = () if wording.is_human(text.plain) else (text_digest(text.plain),)
                piece = Piece(part, with_codes_of(part.text, text), machine)
                self._fit_markup(piece)
                if wording.has_own_markup and text.codes:
                    self.markup_remarks.append((None, f"“{text.plain}” is kept, with the source's markup"))
                return piece
        return None

    def _account_for_the_rest(self) -> None:
        """Tells reworded segments from new ones, and shows each human sentence that has lost its place."""
        changed = [one for one, outcome in self.outcomes.items() if outcome == "new"]
        keyed = {text_digest(one.key): one for one in self.segments if one.key}
        holders = {wording: segment for segment, wording in self._found.items()}
        sketches = [one.entry.source_words if one.entry else "" for one in self._gone]
        alike = likeliest(sketches, [sketch(one.text.plain) for one in changed])
        for wording, (best, dice) in sorted(zip(self._gone, alike, strict=True), key=lambda one: -one[1][1]):
            same_key = keyed.get(wording.entry.key) if wording.entry else None
            if heir := same_key or (changed[best] if dice >= _REWORDED else None):
                holders[wording] = heir
                self.forerunners.setdefault(heir, wording)
                if self.outcomes.get(heir) == "new":
                    self.outcomes[heir] = "redone"
        for wording in self.wordings:
            sentences, heir = self._sentences(wording), holders.get(wording)
            lost = " ".join(sentences[at] for at in self._human(wording) if at not in wording.used)
            if not lost or (
                heir and heir.translation and heir.translation.plain == wording.text.plain and not heir.doubt
            ):
                continue
            if not heir:
                self.remarks += (
                    [(None, f"left out, as its source is gone: “{lost}”")] if wording.entry else []
                )
                continue
            self.remarks.append((heir, f"the source has changed; the corrected translation was “{lost}”"))
            for piece in self.pieces[heir]:
                if wording.entry and not piece.translation:
                    piece.hints += (
                        Precedent(_as_it_was(piece.segment.text.plain, wording.entry), lost, True),
                    )

    def assembled(self, texts: Mapping[Segment, Text]) -> Iterator[tuple[Segment, Text, tuple[str, ...]]]:
        """Each translation from its pieces, with the digests of the engine's sentences."""
        for segment, pieces in self.pieces.items():
            parts = [one.translation or texts.get(one.segment) for one in pieces]
            if len(pieces) == 1 and not parts[0]:
                continue
            done = [part or one.segment.text for one, part in zip(pieces, parts, strict=True)]
            machine = (
                digest
                for one, text in zip(pieces, done, strict=True)
                for digest in (one.machine if one.translation else self._reader.digests(text))
            )
            yield segment, joined(done) if len(done) > 1 else done[0], tuple(machine)


def _clues(segments: Sequence[tuple[str, str]]) -> list[tuple[Hashable, ...]]:
    """From each one's source and key: what may tell it from others, the best first."""
    around = ["", *(source for source, _ in segments), ""]
    return [
        (key and (own, key), (own, before, after), (own, before), (own, after), own)
        for (own, key), before, after in zip(segments, around, around[2:], strict=False)
    ]


def _with_open_runs_joined(pieces: Sequence[Piece]) -> Iterator[Piece]:
    for is_open, run in groupby(pieces, lambda one: not one.translation):
        some = list(run)
        text = joined([one.segment.text for one in some])
        yield from [Piece(replace(some[0].segment, text=text))] if is_open else some


def _as_it_was(source: str, entry: Entry) -> str:
    """Without the words that are new, so that the old wording teaches nothing about them."""
    known = buckets(entry.source_words)
    return " ".join(word if known.issuperset(map(bucket, words_in(word))) else "X" for word in source.split())
