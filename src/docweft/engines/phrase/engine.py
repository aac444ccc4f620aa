"""The phrase-based engine."""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import islice
from typing import Any, TypeVar

import numpy as np

from docweft.engines.phrase.beam.decoder import BeamDecoder, with_promise
from docweft.engines.phrase.configuration import Configuration
from docweft.engines.phrase.derivations import Derivation
from docweft.engines.phrase.features import Recipe
from docweft.engines.phrase.phrases import Phrases, table_phrases
from docweft.engines.phrase.suggestions import completed
from docweft.engines.protocol import Ability, Candidate, Request, Suggestion
from docweft.errors import InputError
from docweft.runtime.hardware import core_count
from docweft.runtime.progress import report
from docweft.search.breakdown import sentence_values
from docweft.search.problem import Problem, State
from docweft.search.weights import with_weights

Reply = TypeVar("Reply")
_BATCH_CHARACTERS = 8_000
_PATHS_A_TRANSLATION = 20
"""How far to look for distinct translations; most paths differ only in where they cut the sentence."""


class PhraseEngine:
    def __init__(self, configuration: Configuration) -> None:
        self.configuration = configuration
        self.name = str(configuration.files[0])
        self.weights = configuration.weights
        self.abilities = frozenset(
            {Ability.N_BEST, Ability.SUGGESTIONS, Ability.PHRASES}
            | ({Ability.FACTORS} if configuration.text.labels else set())
        )
        files = [
            (str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns)
            for path in configuration.files
        ]
        settings = (sorted(self.weights.items()), configuration.beam, configuration.markup, self.is_tokenised)
        self.fingerprint = hashlib.sha256(repr((files, settings)).encode()).hexdigest()

    @property
    def is_tokenised(self) -> bool:
        """Whether text comes and goes as tokens between spaces."""
        return self.configuration.text.tokenised

    def changed(self, **changes: Any) -> "PhraseEngine":
        """An engine with the same models, and other fields of the configuration."""
        return PhraseEngine(replace(self.configuration, **changes))

    def with_weights(self, weights: Mapping[str, float]) -> "PhraseEngine":
        return self.changed(weights=with_weights(self.weights, weights))

    def with_feature(self, recipe: Recipe, weight: float) -> "PhraseEngine":
        if taken := self.weights.keys() & recipe.names:
            raise InputError(f"the engine already has a feature called '{min(taken)}'")
        weights = {**self.weights, **dict.fromkeys(recipe.names, weight)}
        return self.changed(recipes=(*self.configuration.recipes, recipe), weights=weights)

    def can_copy(self, text: str) -> bool:
        return True

    def translate(self, requests: Sequence[Request], n_best: int = 1) -> list[list[Candidate]]:
        def candidates(batch: Sequence[Request]) -> list[list[Candidate]]:
            phrases = self.phrases(batch)
            paths = self.best_paths(phrases, self._local_problem(phrases), n_best, distinct=True)
            return [[Candidate(self.text(phrases, at, row)) for row in rows] for at, rows in enumerate(paths)]

        return _in_batches(candidates, requests)

    def decode(
        self, requests: Sequence[Request], n_best: int = 1, *, distinct: bool = True
    ) -> list[list[Derivation]]:
        """Each sentence's best translations, with their feature values and alignments."""

        def derivations(batch: Sequence[Request]) -> list[list[Derivation]]:
            phrases = self.phrases(batch)
            problem = self._local_problem(phrases)
            return self.derivations(phrases, problem, self.best_paths(phrases, problem, n_best, distinct))

        return _in_batches(derivations, requests)

    def phrases(self, requests: Sequence[Request]) -> Phrases:
        settings, texts = self.configuration, [request.text for request in requests]
        tokens = [
            settings.text.tokenise(
                request.text, [one.span for one in request.suggestions if one.strength != "forbid"]
            )
            for request in requests
        ]
        found = table_phrases(settings.table, texts, tokens, settings.table_limit, settings.table_weights)
        return completed(
            found, [list(map(self._as_configured, one.suggestions)) for one in requests], settings.text
        )

    def problem(self, phrases: Phrases, start: State | None = None) -> Problem:
        """One document with all features. By default it starts from the beam decoder's translation."""
        problem = self._problem(phrases, self.configuration.recipes)
        if start is None:
            start = [rows[0] for rows in self.best_paths(phrases, problem, 1, distinct=False)]
        return replace(problem, start=start)

    def text(self, phrases: Phrases, sentence: int, row: Sequence[int]) -> str:
        return self.configuration.text.finish(phrases.translation(row), phrases.texts[sentence])

    def derivations(
        self, phrases: Phrases, problem: Problem, paths: Sequence[Sequence[list[int]]]
    ) -> list[list[Derivation]]:
        """For each sentence, its given sequences of options."""
        sentences = [sentence for sentence, rows in enumerate(paths) for _ in rows]
        values = sentence_values(problem, sentences, [row for rows in paths for row in rows])
        table = np.column_stack(list(values.values()))
        scores = table @ [problem.weights[name] for name in values]
        scored = zip(
            scores.tolist(), (dict(zip(values, row, strict=True)) for row in table.tolist()), strict=True
        )
        return [
            [
                Derivation(self.text(phrases, sentence, row), *next(scored), phrases, sentence, row)
                for row in rows
            ]
            for sentence, rows in enumerate(paths)
        ]

    def _as_configured(self, suggestion: Suggestion) -> Suggestion:
        is_loosened = self.configuration.markup == "inclusive" and suggestion.strength == "require"
        return replace(suggestion, strength="prefer") if is_loosened else suggestion

    def _local_problem(self, phrases: Phrases) -> Problem:
        return self._problem(phrases, (recipe for recipe in self.configuration.recipes if recipe.is_local))

    def _problem(self, phrases: Phrases, recipes: Iterable[Recipe]) -> Problem:
        def render(state: State) -> list[str]:
            return [self.text(phrases, sentence, row) for sentence, row in enumerate(state)]

        features = [feature for recipe in recipes for feature in recipe.make(phrases)]
        return with_promise(Problem(phrases.options, features, self.weights, [], render))

    def best_paths(
        self, phrases: Phrases, problem: Problem, n_best: int, distinct: bool
    ) -> list[list[list[int]]]:
        decoder = BeamDecoder(problem, self.configuration.beam, keeps_alternatives=n_best > 1)
        found = []
        for sentence in range(len(phrases.tokens)):
            paths = islice(decoder.translations(sentence), n_best * _PATHS_A_TRANSLATION)
            found.append(
                list(islice(_distinct(phrases, paths) if distinct and n_best > 1 else paths, n_best))
            )
        return found


def _distinct(phrases: Phrases, paths: Iterable[list[int]]) -> Iterator[list[int]]:
    seen, written = set(), _Written(phrases)
    for path in paths:
        if (words := b"".join(map(written.__getitem__, path))) not in seen:
            seen.add(words)
            yield path


class _Written(dict[int, bytes]):
    def __init__(self, phrases: Phrases) -> None:
        self._words, self._offsets = phrases.words, phrases.word_offsets

    def __missing__(self, option: int) -> bytes:
        self[option] = self._words[self._offsets[option] : self._offsets[option + 1]].tobytes()
        return self[option]


def _in_batches(work: Callable[[Sequence[Request]], list[Reply]], requests: Sequence[Request]) -> list[Reply]:
    """On all cores. A sentence's translation does not depend on its batch."""
    batches: list[list[Request]] = []
    size = _BATCH_CHARACTERS
    for request in requests:
        if size >= _BATCH_CHARACTERS:
            batches.append([])
            size = 0
        batches[-1].append(request)
        size += len(request.text) + 1
    replies: list[Reply] = []
    with ThreadPoolExecutor(core_count()) as threads:
        for batch in threads.map(work, batches):
            replies += batch
            report("Translating", len(replies), len(requests))
    return replies
