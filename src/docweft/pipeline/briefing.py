"""Tells an engine that reads context what surrounds each sentence, and what the user asks of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import regex

from docweft.discourse.brief import Brief
from docweft.engines.protocol import Candidate, Context, Engine, Request
from docweft.formats.cast import EVERYONE, Member
from docweft.formats.glossary import GlossaryEntry
from docweft.pipeline.jobs.parts import divided
from docweft.runtime import progress

_BEFORE, _AFTER = 3, 1
_BATCH = 32
"""A journal keeps a call whole or not at all, so this is the most that an interrupted job asks twice."""
_GENDERS = {"f": "is female", "m": "is male", "x": "is non-binary: use no masculine or feminine form"}
_ROLES = {"i": "The writer (“I”)", "you": "The reader (“you”)"}


def context_of(sentences: Sequence[str], index: int, notes: Sequence[str] = ()) -> Context:
    before, after = sentences[max(index - _BEFORE, 0) : index], sentences[index + 1 : index + 1 + _AFTER]
    return Context(tuple(before), tuple(after), tuple(notes))


class BriefedEngine:
    """Adds the brief to each request. It goes around the journal, so that a new brief gets new replies."""

    def __init__(self, engine: Engine, brief: Brief) -> None:
        self.name, self.abilities, self.fingerprint = engine.name, engine.abilities, engine.fingerprint
        self._engine, self._brief = engine, brief
        self._glossary = [(entry.source.lower(), entry) for entry in brief.glossary]

    def can_copy(self, text: str) -> bool:
        return self._engine.can_copy(text)

    def translate(self, requests: Sequence[Request], n_best: int = 1) -> list[list[Candidate]]:
        replies: list[list[Candidate]] = []
        for start in range(0, len(requests), _BATCH):
            progress.report("Translating", start, len(requests))
            batch = [
                replace(one, context=replace(one.context, notes=(*self._notes(one), *one.context.notes)))
                for one in requests[start : start + _BATCH]
            ]
            replies += self._engine.translate(batch, n_best)
            progress.report("Translating", len(replies), len(requests))
        return replies

    def with_neighbours(self, documents: list[list[Request]]) -> list[list[Candidate]]:
        """A first pass for the drafter."""
        requests: list[Request] = []
        for document in documents:
            texts = [request.text for request in document]
            requests += (replace(one, context=context_of(texts, at)) for at, one in enumerate(document))
        worded = [request for request in requests if regex.search(r"\p{L}(?!\d)", request.text)]
        best = {one: reply[0] for one, reply in zip(worded, self.translate(worded), strict=True)}
        return divided((best.get(request, Candidate(request.text)) for request in requests), documents)

    def _notes(self, request: Request) -> Iterator[str]:
        if self._brief.formality:
            yield f"Use the {self._brief.formality} form of address."
        passage = " ".join((*request.context.before, request.text, *request.context.after)).lower()
        for member in self._brief.cast:
            if any(name in _ROLES or name in passage for name in map(str.lower, member.names)):
                yield from _about(member)
        text = request.text.lower()
        for term, entry in self._glossary:
            if term in text and regex.search(rf"(?<!\p{{Latin}}){regex.escape(term)}", text):
                yield from _demands(entry)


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
