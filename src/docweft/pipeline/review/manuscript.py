"""A translation's file as rows of wordings, and the way from revised rows back into the file."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import cast

from docweft.document import Code, Edit, Place, Segment, Sentence, Span, Text
from docweft.edits import edits_between
from docweft.errors import InputError
from docweft.formats import ParsedFile
from docweft.formats.container import ContainerFile
from docweft.formats.revising import Revised, Room, State
from docweft.formats.splicing import SplicedFile
from docweft.pipeline.pairing.files import PairedFile
from docweft.pipeline.pairing.sentences import PairedSentence
from docweft.pipeline.review.wordings import Tag, Wording, joined, label, placed, plain, worded

Wordings = Mapping[int, Wording]
"""By row, for those that are no longer as the file has them."""


class Manuscript:
    def __init__(self, file: PairedFile, sentences: Sequence[PairedSentence]) -> None:
        self.file, self.sentences = file, sentences
        self.sources, self._loose = _wordings([one.source for one in sentences], "s")
        self.given, loose = _wordings([one.target for one in sentences], "t")
        self._loose |= loose
        self._rooms = self._missing_paragraphs()
        self._rows: dict[Segment, list[int]] = defaultdict(list)
        """Of each segment of the translation, and of each of the source whose paragraph is missing."""
        self._units: dict[object, list[int]] = defaultdict(list)
        for row in range(len(sentences)):
            for segment in self.homes(row):
                self._rows[segment].append(row)
            self._units[self._unit(row)].append(row)

    def homes(self, row: int) -> list[Segment]:
        sentence = self.sentences[row]
        sources = [part.segment for part in sentence.source.parts[:1] if part.segment in self._rooms]
        return sources or [part.segment for part in sentence.target.parts]

    def neighbours(self, rows: Iterable[int]) -> set[int]:
        """The rows that share a segment or a unit with these, which they include."""
        homes = {home for row in rows for near in self.unit_rows(row) for home in self.homes(near)}
        return {row for home in homes for row in self._rows[home]}

    def unit_rows(self, row: int) -> list[int]:
        """Those for which the file keeps one state."""
        return self._units[self._unit(row)]

    def _unit(self, row: int) -> object:
        if not self.file.target.bilingual:
            return row
        return cast(SplicedFile, self.file.target).unit_of(self._own(self.homes(row)[0]))

    def given_state(self, row: int) -> State:
        if not self.file.target.bilingual:
            return "translated"
        return cast(SplicedFile, self.file.target).state_of(self._own(self.homes(row)[0]))

    def has_room(self, row: int) -> bool:
        homes = self.homes(row)
        return bool(homes) and (homes[0] not in self._rooms or bool(self._rooms[homes[0]][1]))

    def _own(self, segment: Segment) -> Segment:
        return cast(Segment, segment.locator) if self.file.source is self.file.target else segment

    def _missing_paragraphs(self) -> dict[Segment, tuple[Segment | None, Room | None]]:
        """By the source's segment: the translation's segment that it goes beside, and its place."""
        rooms: dict[Segment, tuple[Segment | None, Room | None]] = {}
        rendered = {part.segment for one in self.sentences if one.target.text for part in one.source.parts}
        for row, one in enumerate(() if self.file.is_parallel else self.sentences):
            if one.target.text or not one.source.text or (model := one.source.parts[0].segment) in rendered:
                continue
            if model in rooms or (one.target.parts and not one.target.parts[0].segment.text.plain):
                continue
            previous, following = (
                self._nearest(range(row, -1, -1), -1),
                self._nearest(range(row, len(self.given)), 0),
            )
            room, anchor = None, previous or following
            if anchor and len(one.source.parts) == 1:
                source, target = _part(self.file.source, model), _part(self.file.target, anchor)
                following = following if following and _part(self.file.target, following) is target else None
                if type(source) is type(target):
                    room = target.room_for(source, model, previous, following)
            rooms[model] = anchor, room
        return rooms

    def _nearest(self, rows: range, end: int) -> Segment | None:
        targets = (self.sentences[row].target for row in rows)
        return next((one.parts[end].segment for one in targets if one.text), None)

    def tags(self, row: int) -> dict[str, Tag]:
        """What the row may hold: its own tags, and those of its source that it lacks."""
        own = [tag for _, tag in placed(self.given[row])]
        tags, rest = {tag.key: tag for tag in own}, list(own)
        homes = [home for home in self.homes(row) if home not in self._rooms]
        for _, tag in placed(self.sources[row]):
            if not (tag.code and tag.home):
                continue
            if self.file.target.bilingual:
                is_held = any(code.id == tag.code.id for home in homes for code in home.text.codes)
            elif twin := next((one for one in rest if _written(one) == _written(tag)), None):
                is_held = True
                rest.remove(twin)
            else:
                is_held = not self._lent(tag)
            if not is_held:
                halves = (code for code in tag.home.text.codes if code.id == tag.code.id)
                both = (_tag(tag.key.partition(".")[0], code, tag.home) for code in halves)
                tags |= {one.key: one for one in both}
        return tags

    def _lent(self, tag: Tag) -> str | None:
        file = self.file.source if tag.key.startswith("s") else self.file.target
        if not (tag.code and tag.home) or type(file) is not type(self.file.target):
            return None
        return _part(file, tag.home).lent(tag.home, tag.code)

    def check(self, row: int, wordings: Wordings) -> None:
        """Refuses a wording that would break the file."""
        tags = [tag for _, tag in placed(wordings.get(row, self.given[row]))]
        for _, tag in placed(self.given[row]):
            if tag.kind in ("mark", "boundary") and tag not in tags:
                raise InputError(f"{label(tag)} can be moved, but the file needs it; put it back")
        shares = self._shares(row, wordings)
        if len(shares) > 1 and not all(plain(share).strip() for share in shares):
            raise InputError("each side of a ¶ needs some words")
        for home in self.homes(row):
            opened: list[Tag] = []
            whole = [tag for _, tag in placed(self.whole(home, wordings)[0])]
            for tag in whole:
                if sum((one.pair, one.kind) == (tag.pair, tag.kind) for one in whole) > 1:
                    raise InputError(f"{label(tag)} is there twice")
                if tag.kind == "open":
                    opened.append(tag)
                elif tag.kind == "close" and (not opened or opened.pop().pair != tag.pair):
                    raise InputError(
                        f"{label(tag)} does not close the tag before it; pairs go in order, or not at all"
                    )
                if tag.home is not home and not self.file.target.bilingual and not self._lent(tag):
                    raise InputError(f"{label(tag)} cannot be moved to another paragraph")
            if opened:
                raise InputError(
                    f"{label(opened[-1])} is not closed; put its other half back, or remove both"
                )

    def _shares(self, row: int, wordings: Wordings) -> list[Wording]:
        """One for each of the row's segments."""
        shares: list[list[str | Tag]] = [[]]
        for one in wordings.get(row, self.given[row]):
            if isinstance(one, Tag) and one.kind == "boundary":
                shares.append([])
            else:
                is_first = isinstance(one, str) and len(shares) > 1 and not plain(shares[-1])
                shares[-1].append(str(one).removeprefix(" ") if is_first else one)
        return list(map(joined, shares))

    def whole(self, home: Segment, wordings: Wordings) -> tuple[Wording, dict[int, Span]]:
        """A segment made of its rows, and where each of them stands in it."""
        is_new = home in self._rooms or not home.text.plain
        pieces: list[str | Tag] = []
        waiting: list[str | Tag] = []
        spans, position, was_missing = {}, 0, False
        model = self.sentences[self._rows[home][0]].source.parts[0].segment if is_new else home
        loose = list(self._loose.get(model, ()))
        for row in self._rows[home]:
            number, sentence = self.homes(row).index(home), self.sentences[row]
            span = (sentence.source.parts[0] if is_new else sentence.target.parts[number]).span
            waiting += self._between(model, Span(position, max(span.start, position)), loose)
            share, position = self._shares(row, wordings)[number], max(span.end, position)
            is_missing = not sentence.target.text
            if share:
                is_apart = not plain(waiting) and not is_new and (is_missing or was_missing)
                pieces += _squeezed([*waiting, " " * is_apart]) if plain(pieces) else _bare(waiting, is_new)
                waiting, was_missing = [], is_missing
            spans[row] = Span(0, len(plain(share))).shifted(len(plain(pieces)))
            pieces += share
        if not is_new:
            rest = self._between(home, Span(position, len(home.text.plain) + 1), loose)
            pieces += [*_bare(waiting, is_new=True), *rest]
        return joined(pieces), spans

    def _between(self, model: Segment, span: Span, loose: list[tuple[int, Tag]]) -> Wording:
        """What stands before a row, with the `loose` tags up to there, which it uses up."""
        tags = [(at - span.start, tag) for at, tag in loose if at < span.end or not at]
        del loose[: len(tags)]
        is_own = self.file.target.bilingual or model not in self._rooms
        return worded(span.of(model.text.plain), (one for one in tags if is_own or self._lent(one[1])))

    def text(self, home: Segment, wording: Wording) -> Text:
        codes, lent_ids = [], count(-1, -1)
        text = plain(wording)
        for offset, tag in placed(wording):
            code = replace(cast(Code, tag.code), span=Span(offset, offset + len(tag.words)))
            if not self.file.target.bilingual and (tag.home is not home or home in self._rooms):
                span = Span(offset, offset + 1) if tag.kind == "break" else code.span
                code = Code(code.kind, span, next(lent_ids), self._lent(tag))
            codes.append(code)
        return Text(text, tuple(codes), home.text.margins)

    def written(
        self, wordings: Wordings, states: Mapping[int, State], notes: Mapping[int, str], language: str
    ) -> bytes:
        """`states` are those of whole units."""
        revisions: dict[Segment, Revised] = defaultdict(Revised)
        for home in dict.fromkeys(home for row in sorted(wordings) for home in self.homes(row)):
            text = self.text(home, self.whole(home, wordings)[0])
            if home not in self._rooms and text != home.text:
                own = self._own(home)
                revisions[own] = revisions[own]._replace(text=text, edits=_clear_edits(home.text, text))
            elif home in self._rooms and text.plain and (anchor := self._rooms[home][0]):
                # A review from before paragraphs had rooms joined them to their neighbour.
                end = _part(self.file.target, anchor).editable(anchor).extent.end
                added = (*revisions[anchor].added, (self._rooms[home][1] or Room(end, " "), text))
                revisions[anchor] = revisions[anchor]._replace(added=added)
        for row in sorted({*states, *notes}) if self.file.target.bilingual else ():
            own = self._own(self.homes(row)[0])
            note = " ".join(filter(None, (revisions[own].note, notes.get(row))))
            revisions[own] = revisions[own]._replace(state=states.get(row, self.given_state(row)), note=note)
        return cast(SplicedFile, self.file.target).revised(revisions, language)


def _part(file: ParsedFile, segment: Segment) -> SplicedFile:
    return file.part_of(segment) if isinstance(file, ContainerFile) else cast(SplicedFile, file)


def _clear_edits(old: Text, new: Text) -> list[Edit]:
    """None unless they keep clear of all markup. They leave line ends and entities as they are written."""
    edits = edits_between(old.plain, new.plain)
    touches = any(_disturbs(edit, code, old.plain) for edit in edits for code in old.codes)
    return edits if old.plain and new.plain and not touches and old.edited(edits) == new else []


def _disturbs(edit: Edit, code: Code, text: str) -> bool:
    """A word for a word may stand right beside markup. Anything else there can change how that is read."""
    start, end = edit.span
    if all(words[:1].isalnum() and words[-1:].isalnum() for words in (edit.span.of(text), edit.replacement)):
        return start < code.span.end and code.span.start < end
    return start <= code.span.end and code.span.start <= end


def _written(tag: Tag) -> list[object]:
    """A link is the same link only with the same address, which its other half may hold."""
    codes = tag.home.text.codes if tag.home else ()
    return [tag.kind, *(code.markup for code in codes if tag.code and code.id == tag.code.id)]


def _squeezed(between: list[str | Tag]) -> list[str | Tag]:
    """What stood around a row that is now empty is needed once."""
    kept: list[str | Tag] = []
    for one in joined(between):
        if isinstance(one, Tag):
            kept += [one] * (one.kind != "break" or not plain(kept))
        elif one.strip() or not plain(kept):
            kept.append(one if one.strip() or len(between) < 3 else one[0])
    return kept


def _bare(between: list[str | Tag], is_new: bool) -> list[str | Tag]:
    """At a segment's edge. A break stays only where the file had it there."""
    keeps_breaks = not is_new and not plain(between)
    return [one for one in between if isinstance(one, Tag) and (one.kind != "break" or keeps_breaks)]


def _tag(prefix: str, code: Code, home: Segment) -> Tag:
    kind = "break" if code.kind == "mark" and code.markup in ("\n", "\t") else code.kind
    return Tag(f"{prefix}.{code.id}{code.kind[0]}", kind, code.span.of(home.text.plain), code, home)


def _wordings(
    sentences: Sequence[Sentence], side: str
) -> tuple[list[Wording], dict[Segment, list[tuple[int, Tag]]]]:
    """Each sentence with its tags, and each segment's tags that lie between sentences."""
    spans: dict[Segment, list[Span]] = defaultdict(list)
    for segment, span in (part for one in sentences if one.text for part in one.parts):
        spans[segment].append(span)
    owned: dict[Place, list[Code]] = defaultdict(list)
    loose: dict[Segment, list[tuple[int, Tag]]] = defaultdict(list)
    for segment, own in spans.items():
        for code in segment.text.codes:
            tag, at = _tag(side, code, segment), code.span.start
            holders = [
                one
                for one in own
                if one.contains(code.span) and (tag.kind != "break" or one.start < at < one.end)
            ]
            if holders:
                owned[Place(segment, holders[-1 if code.kind == "open" else 0])].append(code)
            else:
                loose[segment].append((at, tag))
    wordings = []
    for sentence in sentences:
        tags = []
        for number, (part, filled) in enumerate(sentence.offsets() if sentence.text else ()):
            tags += [(filled.start - 1, Tag(f"b{number}", "boundary"))] * bool(number)
            shift = filled.start - part.span.start
            tags += (
                (code.span.start + shift, _tag(f"{side}{number}", code, part.segment)) for code in owned[part]
            )
        wordings.append(worded(sentence.text, tags))
    return wordings, loose
