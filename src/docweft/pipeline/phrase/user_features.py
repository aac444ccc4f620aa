"""Features that users write in Python. A function's parameter says what it scores."""

import inspect
import runpy
import traceback
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from docweft.engines.phrase.features import Recipe, option_score
from docweft.engines.phrase.phrases import Phrases
from docweft.errors import InputError
from docweft.search.problem import Tracked


@dataclass(frozen=True)
class Phrase:
    source: list[str]
    target: list[str]
    links: list[tuple[int, int]]
    """Positions in `source` and in `target`."""
    sentence: int
    start: int
    """Where in the document the source words are."""


@dataclass(frozen=True)
class Sentence:
    number: int
    source: list[str]
    phrases: list[Phrase]
    """In target order."""

    @cached_property
    def target(self) -> list[str]:
        return [word for phrase in self.phrases for word in phrase.target]

    @cached_property
    def links(self) -> list[tuple[int, int]]:
        links, written = [], 0
        for phrase in self.phrases:
            links += [(phrase.start + source, written + target) for source, target in phrase.links]
            written += len(phrase.target)
        return links


def load_function(reference: str) -> Callable[[Any], Any]:
    """From `file.py:function` or `package.module:function`."""
    home, _, name = reference.rpartition(":")
    if home.endswith(".py") and not Path(home).is_file():
        raise InputError(f"the feature file {home} does not exist")
    try:
        names = runpy.run_path(home) if home.endswith(".py") else vars(import_module(home))
    except Exception as error:
        raise InputError(f"cannot load the feature {reference}: {_described(error)}") from error
    if not callable(names.get(name)):
        raise InputError(f"{home} has no function '{name}'")
    return names[name]


def user_recipe(name: str, function: Callable[[Any], Any]) -> Recipe:
    def call(argument: Any) -> float:
        try:
            return float(function(argument))
        except Exception as error:
            raise InputError(f"the feature '{name}' failed: {_described(error)}") from error

    def each_phrase(phrases: Phrases) -> np.ndarray:
        return np.array([call(_phrase(phrases, option)) for option in range(len(phrases))])

    match list(inspect.signature(function).parameters)[:1]:
        case ["phrase"]:
            return option_score(name, each_phrase)
        case ["sentence"]:
            return Recipe((name,), lambda phrases: [Tracked(name, lambda: _BySentence(phrases, call))])
        case ["document"]:
            return Recipe((name,), lambda phrases: [Tracked(name, lambda: _ByDocument(phrases, call))])
    raise InputError(f"the parameter of '{name}' must be called phrase, sentence or document")


def _described(error: Exception) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename != __file__ and not frame.filename.startswith("<")]
    place = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"


def _phrase(phrases: Phrases, option: int) -> Phrase:
    place = phrases.options.sentence.item(option), phrases.options.start.item(option)
    return Phrase(phrases.source(option), phrases.target(option), phrases.links_of(option), *place)


class _Sentences:
    def __init__(self, phrases: Phrases, score: Callable[[Any], float]) -> None:
        self._phrases, self._score = phrases, score
        self._sources = [[token.text for token in tokens] for tokens in phrases.tokens]
        self._known: dict[int, Phrase] = {}

    def _sentence(self, number: int, row: Sequence[int]) -> Sentence:
        for option in row:
            if option not in self._known:
                self._known[option] = _phrase(self._phrases, option)
        return Sentence(number, self._sources[number], [self._known[option] for option in row])


class _BySentence(_Sentences):
    def __init__(self, phrases: Phrases, score: Callable[[Any], float]) -> None:
        super().__init__(phrases, score)
        self._values: dict[int, float] = {}

    def propose(self, changes: Mapping[int, list[int]]) -> float:
        self._proposed = {number: self._score(self._sentence(number, row)) for number, row in changes.items()}
        return sum(value - self._values.get(number, 0.0) for number, value in self._proposed.items())

    def commit(self) -> None:
        self._values.update(self._proposed)


class _ByDocument(_Sentences):
    def __init__(self, phrases: Phrases, score: Callable[[Any], float]) -> None:
        super().__init__(phrases, score)
        self._state = ([self._sentence(number, []) for number in range(len(self._sources))], 0.0)

    def propose(self, changes: Mapping[int, list[int]]) -> float:
        document = list(self._state[0])
        for number, row in changes.items():
            document[number] = self._sentence(number, row)
        self._proposed = (document, self._score(list(document)))
        return self._proposed[1] - self._state[1]

    def commit(self) -> None:
        self._state = self._proposed
