"""The witnesses that every candidate shares: the engine, the word alignment and the judge."""

import re
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar

from docweft.discourse.phenomenon import Bitext, Candidate
from docweft.document import apply_edits
from docweft.engines.protocol import Request, Score, ScoringEngine
from docweft.language.embedding import cosines, embedder
from docweft.language.judge.margins import Opinion, Wordings, opinions

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")
Signs = dict[str, float]

_WORD = re.compile(r"\w+|\S")
_ENGINES_VIEW = 45
"""Tokens in two sentences. Engines that were trained on single sentences lose their way in more."""
_MOST_REMEMBERED = 20_000


class Trial(NamedTuple):
    """A candidate's own sentence before and after it."""

    bitext: Bitext
    candidate: Candidate
    before: str
    after: str

    @classmethod
    def of(cls, bitext: Bitext, candidate: Candidate) -> "Trial":
        text = bitext[candidate.sentence].target.text
        edits = {change.edit for change in candidate.changes if change.sentence == candidate.sentence}
        return cls(bitext, candidate, text, apply_edits(text, edits))


def in_context(bitext: Bitext, sentence: int, *translations: str) -> tuple[str, ...]:
    """The source and these translations of it, each after the sentence before, whose share cancels out."""
    source, before = bitext[sentence].source, bitext[sentence - 1]
    if not sentence or len(before.source) + len(source) > _ENGINES_VIEW:
        return source.text, *translations
    return f"{before.source.text} {source.text}", *(f"{before.target.text} {text}" for text in translations)


def context_for_the_judge(bitext: Bitext, sentence: int) -> str:
    return " ".join(pair.target.text for pair in bitext[max(sentence - 2, 0) : sentence])


class Witnesses:
    """Each is asked once about a wording, however often it is proposed."""

    def __init__(self, language: str, engine: ScoringEngine | None = None) -> None:
        self._language, self._engine = language, engine
        self.scores: dict[tuple[str, str], Score] = {}
        """By source and translation. A caller may add those of its drafts."""
        self.matches: dict[tuple[str, str], float] = {}
        self.opinions: dict[Wordings, Opinion] = {}

    def engine(self, trials: Sequence[Trial]) -> list[Signs]:
        if (engine := self._engine) is None:
            return [{} for _ in trials]
        texts = [
            in_context(bitext, one.sentence, *wordings)
            if one.reads_context
            else (bitext[one.sentence].source.text, *wordings)
            for bitext, one, *wordings in trials
        ]
        scores = _remembered(
            self.scores,
            [(source, text) for source, *wordings in texts for text in wordings],
            lambda new: engine.score([Request(source) for source, _ in new], [text for _, text in new]),
        )
        return [
            {
                "engine": new.log_probability - old.log_probability,
                "engine_fluency": new.log_probability / max(new.length, 1)
                - old.log_probability / max(old.length, 1),
            }
            for old, new in zip(scores[::2], scores[1::2], strict=True)
        ]

    def alignment(self, trials: Sequence[Trial]) -> list[Signs]:
        """How much better the source's words are matched, summed over them."""
        pairs = [bitext[one.sentence] for bitext, one, *_ in trials]
        vectors = {pair.source.text: pair.source_vectors for pair in pairs}

        def matches(new: list[tuple[str, str]]) -> list[float]:
            targets = embedder().embed([_WORD.findall(text) for _, text in new])
            return [
                0.0
                if (source := vectors[text]) is None
                else float(cosines(source, target).max(axis=1, initial=0).sum())
                for (text, _), target in zip(new, targets, strict=True)
            ]

        asked = [
            (pair.source.text, text) for pair, trial in zip(pairs, trials, strict=True) for text in trial[2:]
        ]
        found = _remembered(self.matches, asked, matches)
        return [{"alignment": new - old} for old, new in zip(found[::2], found[1::2], strict=True)]

    def judge(self, trials: Sequence[Trial]) -> list[Signs]:
        asked = [
            Wordings(before, after, context_for_the_judge(bitext, one.sentence) if one.reads_context else "")
            for bitext, one, before, after in trials
        ]
        found = _remembered(self.opinions, asked, lambda new: opinions(new, self._language))
        return [_judges_signs(trial.candidate, opinion) for trial, opinion in zip(trials, found, strict=True)]


def _judges_signs(candidate: Candidate, opinion: Opinion) -> Signs:
    signs = {"neighbours": opinion.neighbours}
    if candidate.required:
        return signs  # The user's word may be as rare as it likes.
    if candidate.rule == "rewording":
        return signs | {"fluency": opinion.per_word}  # A sum would favour the shorter sentence.
    return signs | {"margin": opinion.margin, "oddness": -opinion.before}


def _remembered(
    known: dict[Key, Value], keys: list[Key], find: Callable[[list[Key]], Sequence[Value]]
) -> list[Value]:
    if len(known) > _MOST_REMEMBERED:
        known.clear()
    if new := [key for key in dict.fromkeys(keys) if key not in known]:
        known.update(zip(new, find(new), strict=True))
    return [known[key] for key in keys]
