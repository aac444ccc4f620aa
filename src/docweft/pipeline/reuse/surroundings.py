"""Chooses the finished sentences that new ones are to follow. An update reads only these."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from docweft.document import Precedent, Segment, Surroundings
from docweft.formats.memory import Memory, words_in
from docweft.formats.records import text_digest
from docweft.language.locales import locale_words
from docweft.pipeline.reuse.earlier import Reader
from docweft.pipeline.reuse.planning import Piece

_BEFORE, _AFTER = 3, 1
_WITNESSES = {True: 5, False: 1}
"""How many sentences are to show each word: of a person's, and of an engine's."""
_SAMPLES = 20
"""Of a person's sentences, whatever their words, to show how the reader is addressed and the text is set."""
_SHORTEST_WORD = {True: 1, False: 5}
_LONGEST_PRECEDENT = 1500
_LONGEST_ENDING, _SHORTEST_STEM = 2, 3


def surround(scope: Sequence[Piece], reader: Reader, memory: Memory | None) -> list[tuple[Segment, str]]:
    """Gives its `surroundings` to each piece that awaits translation. The remarks are on near matches."""
    waiting = [one for one in scope if not one.translation and one.segment.awaits_translation]
    if not waiting or (len(waiting) == len(scope) and not memory and not any(one.hints for one in waiting)):
        return []
    line: list[Precedent | Piece] = []
    for piece in scope:
        is_waiting = not piece.translation and piece.segment.awaits_translation
        line += [piece] if is_waiting else _precedents(piece, len(line), reader)
    finished = [one for one in line if isinstance(one, Precedent)]
    witnesses, remarks = [_Witnesses(finished, is_human=is_human) for is_human in (True, False)], []
    theirs = [one for one in finished if one.is_human]
    addressing = " ".join(locale_words(reader.languages.source, "address", "second_person"))
    samples = *witnesses[0].of(addressing, 0), *theirs[:: len(theirs) // _SAMPLES + 1]
    for place, piece in ((at, one) for at, one in enumerate(line) if isinstance(one, Piece)):
        segment = piece.segment
        sentences = reader.sources.sentences(segment.text.plain) if memory else ()
        near = list(filter(None, map(memory.nearest, sentences))) if memory else []
        remarks += [
            (segment, f"review it: it follows a {one.likeness:.0%} match in {one.memory}, “{one.source}”")
            for one in near
        ]
        segment.surroundings = Surroundings(
            _finished(line[max(place - _BEFORE, 0) : place][::-1])[::-1],
            _finished(line[place + 1 : place + 1 + _AFTER]),
            (
                *piece.hints,
                *(Precedent(one.source, one.target, True, context=segment.context) for one in near),
                *dict.fromkeys(one for each in witnesses for one in each.of(segment.text.plain, place)),
                *samples,
            ),
        )
    return remarks


def _finished(some: Sequence[Precedent | Piece]) -> tuple[Precedent, ...]:
    run = takewhile(lambda one: isinstance(one, Precedent), some)
    return tuple(one for one in run if isinstance(one, Precedent))


def _precedents(piece: Piece, place: int, reader: Reader) -> list[Precedent]:
    segment = piece.segment
    translation = piece.translation or (segment.translation if segment.doubt is None else None)
    if not translation or translation.plain in ("", segment.text.plain):
        return []
    sources, targets = (
        reader.sources.sentences(segment.text.plain),
        reader.targets.sentences(translation.plain),
    )
    may_be_human = bool(piece.translation) or segment.has_human_translation
    human = [may_be_human and text_digest(one) not in piece.machine for one in targets]
    if len(sources) != len(targets):
        sources, targets, human = [segment.text.plain], [translation.plain], [any(human)]
    fitting = (one for one in zip(sources, targets, human, strict=True) if len(one[0]) <= _LONGEST_PRECEDENT)
    return [Precedent(*one, place + at, segment.speaker, segment.context) for at, one in enumerate(fitting)]


class _Witnesses:
    """A word keeps the witnesses that it got first, and those that are chosen anyway serve first."""

    def __init__(self, finished: Sequence[Precedent], *, is_human: bool) -> None:
        self._most, self._shortest = _WITNESSES[is_human], _SHORTEST_WORD[is_human]
        self._having: dict[str, list[Precedent]] = defaultdict(list)
        self._longer: dict[str, set[str]] = defaultdict(set)
        self._chosen: dict[str, list[Precedent]] = defaultdict(list)
        self._taken: set[Precedent] = set()
        for one in finished:
            for word in set(words_in(one.source)) if one.is_human == is_human else ():
                self._having[word].append(one)
        for word in self._having:
            for stem in _stems(word):
                self._longer[stem].add(word)

    def of(self, source: str, place: int) -> Iterator[Precedent]:
        forms = {
            form
            for word in words_in(source)
            if len(word) >= self._shortest
            for form in (word, *_stems(word), *self._longer.get(word, ()))
            if form in self._having
        }
        for word in sorted(forms, key=lambda word: (len(self._having[word]), word)):
            having, chosen = self._having[word], self._chosen[word]
            at = bisect_left(having, place, key=lambda one: one.place)
            near = having[max(at - self._most, 0) : at + self._most]
            for one in sorted(near, key=lambda one: abs(one.place - place)):
                if len(chosen) < self._most and one not in self._taken:
                    self._taken.add(one)
                    for own in set(words_in(one.source)):
                        self._chosen[own].append(one)
            yield from chosen[: self._most]


def _stems(word: str) -> list[str]:
    """Enough to bring *shops* to *shop*; the tagger decides later."""
    return [word[:-cut] for cut in range(1, _LONGEST_ENDING + 1) if len(word) - cut >= _SHORTEST_STEM]
