"""Tuning an engine that drafts whole sentences, which the pipeline then revises.

The engine runs once. What is tuned is which of the phenomena's proposals the search takes.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Proposal
from docweft.discourse.registry import phenomena
from docweft.document import Document, LanguagePair, Project, Segment, Text, apply_edits
from docweft.engines.protocol import Engine
from docweft.errors import InputError
from docweft.pipeline.choices import ENGINE_FEATURE, Choices, edits_by_sentence
from docweft.pipeline.jobs.journal import journalled, within_unit
from docweft.pipeline.jobs.parts import packed, units_of
from docweft.pipeline.jobs.remote import EngineName, loaded_once
from docweft.pipeline.jobs.workers import spread
from docweft.pipeline.revising import Work
from docweft.pipeline.segments.preparing import original
from docweft.pipeline.translating import Translator
from docweft.runtime.progress import report
from docweft.search.problem import Problem, State
from docweft.tuning.sampling import Sampler
from docweft.tuning.settings import TuningSettings
from docweft.tuning.task import Task, Weights
from docweft.tuning.tuning_set import Example
from docweft.tuning.whole_documents import WholeDocuments

_RULE_WEIGHT = 30
"""A weight this large enforces what the user asked for, which a reference cannot speak to."""


class RevisedDocument:
    """Keeps the drafts' text and none of their annotation, so that it is small enough to send."""

    def __init__(self, choices: Choices, problem: Problem, line_of_sentence: Sequence[int]) -> None:
        slots = [
            replace(slot, proposals=tuple(Proposal(one.changes, one.suggestion) for one in slot.proposals))
            for slot in choices.slots
        ]
        self._choices = Choices([], slots)
        self._drafts = list(zip(line_of_sentence, (pair.target.text for pair in choices.bitext), strict=True))
        self._problem = replace(problem, render=self._choices.render)
        self.lines: Sequence[int] = list(dict.fromkeys(line_of_sentence))
        self.weights = problem.weights

    def problem(self, weights: Weights) -> Problem:
        return replace(self._problem, weights={**self.weights, **weights})

    def draft(self, problem: Problem) -> State:
        return problem.start

    def keys(self, state: State) -> Sequence[Hashable]:
        edits = edits_by_sentence(proposal for _, proposal in self._choices.chosen(state))
        sentences: dict[int, list[str]] = {line: [] for line in self.lines}
        for number, (line, draft) in enumerate(self._drafts):
            sentences[line].append(apply_edits(draft, edits[number]) if number in edits else draft)
        return list(map(" ".join, sentences.values()))

    def text(self, line: int, key: Hashable) -> str:
        return str(key)


def fixed_weights(weights: Weights) -> frozenset[str]:
    """The engine's own weight is the unit of the others."""
    return frozenset({ENGINE_FEATURE, *(name for name, weight in weights.items() if weight >= _RULE_WEIGHT)})


def revising_task(
    engine: Engine | EngineName,
    languages: LanguagePair,
    examples: Sequence[Example],
    weights: Weights,
    fixed: frozenset[str],
    settings: TuningSettings,
    journal: Path | None,
) -> Task:
    """The engine comes by name if workers are to load it; they keep no journal."""
    project = Project(
        [
            Document(str(number), [Segment(Text(text)) for text in example.sources])
            for number, example in enumerate(examples)
        ]
    )
    units, documents = units_of(project), list[tuple[int, RevisedDocument]]()
    prepare = partial(_prepared, engine, languages, weights, journal)
    for done, prepared in enumerate(spread(prepare, units), 1):
        documents += prepared
        report("Drafting the tuning set", done, len(units))
    if not documents:
        raise InputError("there is nothing to tune on: the source has no sentence to translate")
    idle = _idle_weights(languages, weights)
    start = {name: weight for name, weight in documents[0][1].weights.items() if name not in idle}
    fixed, sampler = fixed | fixed_weights(start), Sampler(settings)
    listers = [
        WholeDocuments(document, examples[number].metric(settings.metric, languages.target), sampler, fixed)
        for number, document in documents
    ]
    return Task(listers, start, fixed, is_anchored=True)


def _idle_weights(languages: LanguagePair, given: Weights) -> set[str]:
    """Those of the phenomena that steer only when a weight asks for it. Naming them would switch them on."""
    return {
        name
        for one in phenomena(Brief(languages))
        if not one.steers_scoring_engines and given.keys().isdisjoint(one.weights)
        for name in one.weights
    }


def _prepared(
    engine: Engine | EngineName,
    languages: LanguagePair,
    weights: Weights,
    journal: Path | None,
    unit: Project,
) -> list[tuple[int, RevisedDocument]]:
    """With the number of the example that each is, or is a part of."""
    places = {
        segment: (int(document.id), line)
        for document in unit.documents
        for line, segment in enumerate(document.segments)
    }
    if isinstance(engine, EngineName):
        engine, journal = loaded_once(engine, languages), None
    prepared = []
    with journalled(engine, languages, journal) as remembering, within_unit(unit.documents[0].id):
        translator = Translator(remembering, Brief(languages), weights)
        finisher = translator.finisher
        parts = [part for scope in translator.scopes(unit) for part in scope]
        for batch in packed((part, sum(len(source.text) for source in part)) for part in parts):
            works = []
            for part, (drafts, pairs) in zip(batch, translator.drafted(batch), strict=True):
                finisher.note_scores(part, drafts)
                works.append(Work(pairs, finisher.phenomena()))
            for part, (choices, problem) in zip(batch, finisher.reviser.problems(works), strict=True):
                numbers, lines = zip(
                    *(places[original(one.sentence.parts[0].segment)] for one in part), strict=True
                )
                prepared.append((numbers[0], RevisedDocument(choices, problem, lines)))
    return prepared
