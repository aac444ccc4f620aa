"""Word choice in a short sentence, which only the sentence before can settle: *Look at that bat.*"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from docweft.discourse.phenomenon import Bitext, Change, Phenomenon, Proposal, Slot
from docweft.document import Edit, Span
from docweft.language.pairs import Pair, Vectors

if TYPE_CHECKING:
    from spacy.tokens import Token

_LONGEST = 12
"""In tokens. A longer sentence has context enough of its own, and its other translations cost too much."""
_MISFIT = 0.15
"""How much less a rendering may resemble the sentence before than its source word does."""
_CONTENT = ("NOUN", "VERB", "ADJ", "PROPN")


class _Fit(NamedTuple):
    rendering: str
    sense: float
    """The rendering's cosine with the nearest other word of the sentence before."""
    echo: float
    """1 if the sentence before has the same word, and renders it in the same way; -1 if in another."""
    source_sense: float


class Sense(Phenomenon):
    name = "context"
    weights: ClassVar[Mapping[str, float]] = {"context_sense": 10.0, "context_echo": 2.5}
    reads_context = True

    def doubts(self, bitext: Bitext) -> Iterator[int]:
        for sentence in range(1, len(bitext)):
            if len(bitext[sentence].source) <= _LONGEST:
                fits = self._fits(bitext[sentence - 1], bitext[sentence]).values()
                if any(fit.echo < 0 or fit.source_sense - fit.sense > _MISFIT for fit in fits):
                    yield sentence

    def slots(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Slot]:
        for sentence in sorted(set(alternatives) - {0}):
            before, draft = bitext[sentence - 1], bitext[sentence]
            own, proposals = self._fits(before, draft), []
            for other in alternatives[sentence]:
                theirs = self._fits(before, other)
                changed = [
                    (own[i], fit)
                    for i, fit in theirs.items()
                    if i in own and own[i].rendering != fit.rendering
                ]
                scores = {
                    "context_sense": sum(new.sense - old.sense for old, new in changed),
                    "context_echo": sum(new.echo - old.echo for old, new in changed),
                }
                # The engine likes short sentences, so one that says less must not get the chance to win.
                says_as_much = len(other.links) >= len(draft.links) - 1
                if says_as_much and sum(self.weights[name] * value for name, value in scores.items()) > 0:
                    edit = _difference(draft.target.text, other.target.text)
                    proposals.append(Proposal((Change(sentence, edit),), scores=scores))
            if proposals:
                yield Slot(self.name, sentence, proposals[0].changes[0].edit.span, (Proposal(), *proposals))

    def _fits(self, before: Pair, pair: Pair) -> dict[int, _Fit]:
        """By the index of each aligned content word of the source."""
        from docweft.language.embedding import cosines
        from docweft.language.inflection import grammar_for

        if before.source_vectors is None or pair.source_vectors is None or pair.target_vectors is None:
            return {}
        lemma, context = (
            grammar_for(self.brief.languages.target).lemma,
            list(filter(_is_content, before.source)),
        )
        fits = {}
        for i, j in pair.links:
            word, rendering = pair.source[i], pair.target[j]
            if _is_content(word) and word.pos_ != "PROPN":
                others: Vectors = before.source_vectors[[one.i for one in context if one.lemma != word.lemma]]
                sense, source_sense = (
                    float(cosines(vector[None], others).max(initial=0))
                    for vector in (pair.target_vectors[j], pair.source_vectors[i])
                )
                earlier = {
                    lemma(target)
                    for one in context
                    if one.lemma == word.lemma
                    for target in before.targets_of(one)
                }
                echo = 1 if lemma(rendering) in earlier else -1 if earlier else 0
                fits[i] = _Fit(lemma(rendering), sense, echo, source_sense)
        return fits


def _is_content(token: Token) -> bool:
    return token.pos_ in _CONTENT and not token.is_stop


def _in_common(first: list[str], second: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))


def _difference(old: str, new: str) -> Edit:
    """One edit, of whole words."""
    old_words, new_words = old.split(" "), new.split(" ")
    shorter = min(len(old_words), len(new_words))
    head = min(_in_common(old_words, new_words), shorter - 1)
    tail = min(_in_common(old_words[::-1], new_words[::-1]), shorter - head - 1)
    start = sum(len(word) + 1 for word in old_words[:head])
    end = sum(len(word) + 1 for word in old_words[len(old_words) - tail :])
    return Edit(Span(start, len(old) - end), new[start : len(new) - end])
