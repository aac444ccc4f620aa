"""Tells an engine that reads context what surrounds each sentence, and what the user asks of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING

import regex

from docweft.discourse.brief import Brief
from docweft.document import Segment, Surroundings
from docweft.engines.passages import PASSAGE_BYTES, passages, weight
from docweft.engines.protocol import Ability, Candidate, Context, Engine, Request
from docweft.formats.cast import EVERYONE, Member
from docweft.formats.glossary import GlossaryEntry
from docweft.runtime import progress

if TYPE_CHECKING:
    from docweft.pipeline.precedents import Precedents

_BEFORE, _AFTER = 3, 1
_WAVE_BYTES = 4 * PASSAGE_BYTES
"""A journal keeps a call whole or not at all, so this is the most that an interrupted job asks twice."""
_LONGEST_COMMENT = 500
_EXAMPLES = 2
_GENDERS = {"f": "is female", "m": "is male", "x": "is non-binary: use no masculine or feminine form"}
_ROLES = {"i": "The writer (“I”)", "you": "The reader (“you”)"}


def context_of(sentences: Sequence[str], index: int, notes: Sequence[str] = ()) -> Context:
    before, after = sentences[max(index - _BEFORE, 0) : index], sentences[index + 1 : index + 1 + _AFTER]
    return Context(tuple(before), tuple(after), tuple(notes))


def unit_notes(segment: Segment) -> Iterator[str]:
    """What the file says of a unit, and how people have put what is like it."""
    if segment.key:
        yield f"Its key is “{segment.key}”."
    if segment.context and segment.context != segment.key:
        yield f"Its context is “{segment.context}”."
    if segment.comment:
        yield f"Its author comments: “{' '.join(segment.comment.split())[:_LONGEST_COMMENT]}”"
    if segment.speaker:
        yield f"It is said by {segment.speaker}."
    if segment.max_length:
        yield f"Its string may have {segment.max_length} characters at most."
    around = segment.surroundings or Surroundings()
    for last in around.before[-1:]:
        yield f"It comes after “{last.source}”, which is translated as “{last.target}”."
    for example in islice((one for one in around.elsewhere if one.is_human), _EXAMPLES):
        yield f"A person translated “{example.source}” as “{example.target}”; keep to their terms."


class BriefedEngine:
    """Adds the brief to each request. It goes around the journal, so that a new brief gets new replies."""

    def __init__(self, engine: Engine, brief: Brief) -> None:
        self.name, self.abilities, self.fingerprint = engine.name, engine.abilities, engine.fingerprint
        self._engine, self._brief = engine, brief
        self._glossary = [(entry.source.lower(), entry) for entry in brief.glossary]
        self._takes_notes = Ability.CONTEXT in engine.abilities

    def can_copy(self, text: str) -> bool:
        return self._engine.can_copy(text)

    def translate(self, requests: Sequence[Request], n_best: int = 1) -> list[list[Candidate]]:
        waves = _waves(list(map(self._briefed, requests)))
        return [reply for wave in waves for reply in self._engine.translate(wave, n_best)]

    def with_neighbours(self, documents: list[list[Request]]) -> list[list[Candidate]]:
        """A first pass for the drafter. The first passage goes alone, and the rest can follow its wording."""
        places, requests = [], []
        for home, document in enumerate(documents):
            worded = [at for at, one in enumerate(document) if regex.search(r"\p{L}(?!\d)", one.text)]
            texts = [document[at].text for at in worded]
            for number, at in enumerate(worded):
                context = context_of(texts, number, document[at].context.notes)
                places.append((home, at))
                requests.append(self._briefed(replace(document[at], context=context)))

        @cache
        def precedents(home: int) -> "Precedents":
            from docweft.pipeline.precedents import Precedents

            return Precedents(documents[home], self._brief.languages)

        drafts = [[Candidate(request.text) for request in document] for document in documents]
        done, begun = 0, None
        for wave in _waves(requests, first_alone=self._takes_notes):
            own = places[done : done + len(wave)]
            told = [
                replace(one, context=replace(one.context, precedents=precedents(home).of(one)))
                if home == begun
                else one
                for (home, _), one in zip(own, wave, strict=True)
            ]
            for (home, at), [best, *_] in zip(own, self._engine.translate(told), strict=True):
                drafts[home][at] = best
            done += len(wave)
            if self._takes_notes and wave[-1].context.after:  # the wave ended inside a document
                begun = own[-1][0]
                sound = [at for home, at in own if home == begun and drafts[home][at].complete]
                precedents(begun).learn(
                    [documents[begun][at].text for at in sound], [drafts[begun][at].text for at in sound]
                )
        return drafts

    def _briefed(self, request: Request) -> Request:
        text = request.text.lower()
        entries = [
            entry
            for term, entry in self._glossary
            if term in text and regex.search(rf"(?<!\p{{Latin}}){regex.escape(term)}", text)
        ]
        notes = (*self._notes(request, entries), *request.context.notes) if self._takes_notes else ()
        context = replace(
            request.context,
            notes=notes,
            terms=tuple((entry.source, entry.accepted[0]) for entry in entries if entry.accepted),
            formality=self._brief.formality,
            style=self._brief.style,
        )
        return replace(request, context=context)

    def _notes(self, request: Request, entries: Sequence[GlossaryEntry]) -> Iterator[str]:
        if self._brief.formality:
            yield f"Use the {self._brief.formality} form of address."
        passage = " ".join((*request.context.before, request.text, *request.context.after)).lower()
        for member in self._brief.cast:
            if any(name in _ROLES or name in passage for name in map(str.lower, member.names)):
                yield from _about(member)
        for entry in entries:
            yield from _demands(entry)


def _waves(requests: Sequence[Request], *, first_alone: bool = False) -> Iterator[list[Request]]:
    """Whole passages, as many as are asked for at once. Reports the progress."""
    wave: list[Request] = []
    done, room = 0, 0 if first_alone else _WAVE_BYTES
    for passage in passages(requests):
        size = sum(map(weight, passage))
        if wave and size > room:
            yield wave
            done, wave, room = done + len(wave), [], _WAVE_BYTES
        if not wave:
            progress.report("Translating", done, len(requests))
        wave += passage
        room -= size
    if wave:
        yield wave
        progress.report("Translating", len(requests), len(requests))


def _about(member: Member) -> Iterator[str]:
    who = " / ".join(_ROLES.get(name.lower(), name) for name in member.names)
    if member.gender:
        yield f"{who} {_GENDERS[member.gender]}."
    for manner, names in (("informally", member.informal_with), ("formally", member.formal_with)):
        if names:
            others = ", ".join("anyone else" if name == EVERYONE else name for name in names)
            yield f"{who} addresses {others} {manner}."


def _demands(entry: GlossaryEntry) -> Iterator[str]:
    if entry.do_not_translate:
        yield f"Leave “{entry.source}” as it is."
    elif entry.accepted:
        yield f"The term “{entry.source}” is “{'” or “'.join(entry.accepted)}”."
    if entry.forbidden:
        yield f"The term “{entry.source}” is never “{'” or “'.join(entry.forbidden)}”."
