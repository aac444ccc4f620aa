"""Applies suggestions to the options, as Moses applies its XML markup."""

from collections.abc import Sequence
from math import exp, log

import numpy as np
from numpy.typing import NDArray

from docweft.engines.phrase.phrases import Addition, Phrases, unknown_words
from docweft.engines.phrase.table import LOWEST_SCORE
from docweft.engines.phrase.text import TextProcessor
from docweft.engines.phrase.tokenising import split_words
from docweft.engines.protocol import Choice, Suggestion


def completed(phrases: Phrases, suggestions: Sequence[Sequence[Suggestion]], text: TextProcessor) -> Phrases:
    """The table's options with each sentence's suggestions, and copies of the words that are left over.

    A required span loses every option that touches it (Moses's `exclusive`); a preferred choice competes
    with the table's (`inclusive`). Of two required spans that overlap, the first counts.
    """
    is_kept = np.ones(len(phrases), bool)
    required: list[Addition] = []
    preferred: list[Addition] = []
    for sentence, own in enumerate(suggestions):
        taken: set[int] = set()
        for suggestion in sorted(own, key=lambda one: one.strength != "require"):
            covered = [
                at
                for at, token in enumerate(phrases.tokens[sentence])
                if token.span.overlaps(suggestion.span)
            ]
            if not covered or not suggestion.choices or taken.intersection(covered):
                continue
            span = _Span(phrases, text, sentence, covered[0], covered[-1] + 1)
            if suggestion.strength == "forbid":
                is_kept[span.options_with(suggestion.choices)] = False
                continue
            additions = [one for choice in suggestion.choices for one in span.additions(choice)]
            if suggestion.strength == "require":
                is_kept[span.touching] = False
                taken.update(covered)
            (required if suggestion.strength == "require" else preferred).extend(additions)
    if not is_kept.all():
        phrases = phrases.only(np.flatnonzero(is_kept))
    return phrases.with_additions([*required, *preferred, *unknown_words(phrases, required)])


class _Span:
    def __init__(self, phrases: Phrases, text: TextProcessor, sentence: int, start: int, end: int) -> None:
        self._phrases, self._text, self._place = phrases, text, (sentence, start, end)
        own = phrases.options_within(sentence)
        starts, ends = phrases.options.start[own], phrases.options.end[own]
        self.touching: NDArray[np.intp] = own[(starts < end) & (ends > start)]
        self._exact: list[int] = own[(starts == start) & (ends == end)].tolist()

    def additions(self, choice: Choice) -> list[Addition]:
        """The choice's probability is split evenly over the table's scores.

        A lemma takes those of its forms that the table has for the span, in the table's proportions.
        """
        phrases, words = self._phrases, self._words(choice)
        score = log(max(choice.probability, exp(LOWEST_SCORE))) / phrases.scores.shape[1]
        forms = []
        if choice.is_lemma:
            lemmas = self._lemmas(words)
            forms = [option for option in self._exact if self._lemmas(phrases.target(option)) == lemmas]
        if not forms:
            return [Addition(*self._place, words, score)]
        merits = phrases.scores[forms].mean(axis=1)
        return [
            Addition(*self._place, phrases.target(option), score + merit)
            for option, merit in zip(forms, (merits - merits.max()).tolist(), strict=True)
        ]

    def options_with(self, choices: Sequence[Choice]) -> list[int]:
        def holds(option: int, choice: Choice) -> bool:
            wanted, written = self._words(choice), self._phrases.target(option)
            if choice.is_lemma:
                return f" {self._lemmas(wanted)} " in f" {self._lemmas(written)} "
            return f" {' '.join(wanted)} ".casefold() in f" {' '.join(written)} ".casefold()

        return [option for option in self.touching.tolist() if any(holds(option, one) for one in choices)]

    def _words(self, choice: Choice) -> list[str]:
        return (
            choice.text.split()
            if self._text.tokenised
            else split_words(choice.text, self._text.languages.target)
        )

    def _lemmas(self, words: Sequence[str]) -> str:
        from docweft.language.inflection import grammar_for

        return " ".join(map(grammar_for(self._text.languages.target).word_lemma, words)).casefold()
