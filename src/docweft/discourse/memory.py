"""Finds translations that depart from the user's memory."""

from collections.abc import Iterator
from itertools import groupby

from docweft.discourse.phenomenon import Bitext, Fault, Phenomenon
from docweft.document import Span
from docweft.formats.memory import context_of, words_in


class Remembered(Phenomenon):
    name = "memory"

    def faults(self, bitext: Bitext) -> Iterator[Fault]:
        """A memory's unit may be a whole segment, or a sentence."""
        for _, run in groupby(range(len(bitext)) if self.brief.memory else (), lambda at: bitext[at].segment):
            sentences = list(run)
            whole = self._compared(bitext, sentences) if len(sentences) > 1 else None
            if whole is None:
                yield from (fault for at in sentences for fault in self._compared(bitext, [at]) or ())
            else:
                yield from whole

    def _compared(self, bitext: Bitext, sentences: list[int]) -> list[Fault] | None:
        """None if the memory lacks them. Capitals and punctuation make no departure."""
        assert self.brief.memory
        first = bitext[sentences[0]]
        source = " ".join(bitext[at].source.text for at in sentences)
        target = " ".join(bitext[at].target.text for at in sentences)
        matches = self.brief.memory.exact(source, context_of(first.segment) if first.segment else "")
        if not matches or not target.strip():
            return None
        if any(words_in(one.target) == words_in(target) for one in matches):
            return []
        message = f"{matches[0].memory} translates this as “{matches[0].target}”"
        return [
            Fault("term", "warning", message, sentences[0], Span(0, len(first.target.text)), rule="memory")
        ]
