"""Word choice in a short sentence, which only the sentence before can settle: *Look at that bat.*"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from docweft.discourse.phenomenon import Bitext, Candidate, Change, Phenomenon
from docweft.edits import edits_between
from docweft.language.pairs import Pair, Vectors, span_of

if TYPE_CHECKING:
    from spacy.tokens import Token

    from docweft.language.inflection import Grammar

_LONGEST = 12
"""In tokens. A longer sentence has context enough of its own, and its other translations cost too much."""
_MISFIT = 0.15
"""How much less a rendering may resemble the sentence before than its source word does."""
_CONTENT = ("NOUN", "VERB", "ADJ", "PROPN")


class _Fit(NamedTuple):
    word: Token
    lemma: str
    sense: float
    """The rendering's cosine with the nearest other word of the sentence before."""
    echo: float
    """1 if the sentence before has the same word, and renders it in the same way; -1 if in another."""
    source_sense: float

    @property
    def is_poor(self) -> bool:
        return self.echo < 0 or self.source_sense - self.sense > _MISFIT


class Sense(Phenomenon):
    name = "context"
    weights: ClassVar[Mapping[str, float]] = {"context_sense": 0.0, "context_echo": 0.0}

    def doubts(self, bitext: Bitext) -> Iterator[int]:
        counts = _lemma_counts(bitext)
        short = (sentence for sentence in range(1, len(bitext)) if len(bitext[sentence].source) <= _LONGEST)
        return (
            sentence
            for sentence in short
            if any(fit.is_poor for fit in self._open(bitext, sentence, counts).values())
        )

    def candidates(self, bitext: Bitext, alternatives: Mapping[int, Sequence[Pair]]) -> Iterator[Candidate]:
        counts = _lemma_counts(bitext) if alternatives else Counter()
        for sentence in sorted(set(alternatives) - {0}):
            own = self._open(bitext, sentence, counts)
            others = alternatives[sentence] if own else ()
            yield from filter(None, (self._candidate(bitext, sentence, own, other) for other in others))

    def _open(self, bitext: Bitext, sentence: int, counts: Counter[int]) -> dict[int, _Fit]:
        """A word that recurs farther away is a term, which the whole document decides."""
        near, source = _lemma_counts(bitext[sentence - 1 : sentence + 1]), bitext[sentence].source
        fits = self._fits(bitext[sentence - 1], bitext[sentence])
        return {i: fit for i, fit in fits.items() if near[source[i].lemma] == counts[source[i].lemma]}

    def _candidate(
        self, bitext: Bitext, sentence: int, own: dict[int, _Fit], other: Pair
    ) -> Candidate | None:
        """Only where the other translation has another word in one place, and the context speaks for it."""
        from docweft.discourse.terms.renderings import bare

        theirs, draft = self._fits(bitext[sentence - 1], other), bitext[sentence].target
        changed = [(own[i], fit) for i, fit in theirs.items() if i in own and own[i].lemma != fit.lemma]
        if len(changed) != 1:
            return None
        [(old, new)] = changed
        signs = {"context_sense": new.sense - old.sense, "context_echo": new.echo - old.echo}
        is_better = new.echo > old.echo or (new.echo == old.echo == 0 and new.sense - old.sense > _MISFIT / 2)
        is_like = new.word.pos_ == old.word.pos_ and bare(new.lemma)[:2] != bare(old.lemma)[:2]
        rests = [
            [
                word.lower_
                for word in one.word.doc
                if word != one.word and not word.is_stop and not word.is_punct
            ]
            for one in (old, new)
        ]
        if not (is_better and is_like and rests[0] == rests[1] and self._grammar.is_word(new.word.text)):
            return None
        changes = tuple(Change(sentence, edit) for edit in edits_between(draft.text, other.target.text))
        return Candidate(
            "term",
            "word-sense",
            "",
            sentence,
            span_of(old.word),
            None,
            (),
            changes,
            signs,
            reads_context=True,
        )

    @cached_property
    def _grammar(self) -> Grammar:
        from docweft.language.inflection import grammar_for

        return grammar_for(self.brief.languages.target)

    def _fits(self, before: Pair, pair: Pair) -> dict[int, _Fit]:
        """By the index of each aligned content word of the source."""
        from docweft.language.embedding import cosines

        if before.source_vectors is None or pair.source_vectors is None or pair.target_vectors is None:
            return {}
        lemma, context = (
            self._grammar.lemma,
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
                fits[i] = _Fit(rendering, lemma(rendering), sense, echo, source_sense)
        return fits


def _lemma_counts(bitext: Bitext) -> Counter[int]:
    return Counter(token.lemma for pair in bitext for token in pair.source)


def _is_content(token: Token) -> bool:
    return token.pos_ in _CONTENT and not token.is_stop
