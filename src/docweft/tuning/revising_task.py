"""Tuning an engine that drafts whole sentences, which the pipeline then revises.

The engine runs once. What is tuned is which of the phenomena's candidates the search takes.
"""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from docweft.discourse.brief import Brief
from docweft.document import Document, LanguagePair, Project, Segment, Text
from docweft.engines.protocol import Engine
from docweft.errors import InputError
from docweft.pipeline.choosing import CHANCE, Choices
from docweft.pipeline.jobs.journal import journalled, within_unit
from docweft.pipeline.jobs.parts import packed, units_of
from docweft.pipeline.jobs.remote import EngineName, loaded_once
from docweft.pipeline.jobs.workers import spread
from docweft.pipeline.proposing import Work
from docweft.pipeline.segments.preparing import original
from docweft.pipeline.translating import Translator
from docweft.pipeline.weighing.chances import FOR_A_NOTE
from docweft.pipeline.weighing.weigher import Verdict
from docweft.runtime.progress import report
from docweft.search.problem import Problem, State
from docweft.tuning.sampling import Sampler
from docweft.tuning.settings import TuningSettings
from docweft.tuning.task import Task, Weights
from docweft.tuning.tuning_set import Example
from docweft.tuning.whole_documents import WholeDocuments

_FIXED = frozenset({CHANCE, "formality", "gender"})
"""The unit of the other weights; and address and gender, which one reference cannot speak to."""


class RevisedDocument:
    """Keeps the drafts' text and none of their annotation, so that it is small enough to send."""

    def __init__(self, choices: Choices, problem: Problem, line_of_sentence: Sequence[int]) -> None:
        slots = [
            [Verdict(replace(one.candidate, evidence=(), signs={}), {}, one.log_odds) for one in slot]
            for slot in choices.slots
        ]
        self._choices, self._line_of_sentence = Choices(choices.texts, slots), line_of_sentence
        self._problem = replace(problem, render=self._choices.render)
        self.lines: Sequence[int] = list(dict.fromkeys(line_of_sentence))
        self.weights = problem.weights

    def problem(self, weights: Weights) -> Problem:
        return replace(self._problem, weights={**self.weights, **weights})

    def draft(self, problem: Problem) -> State:
        return problem.start

    def keys(self, state: State) -> Sequence[Hashable]:
        sentences: dict[int, list[str]] = {line: [] for line in self.lines}
        for line, text in zip(self._line_of_sentence, self._choices.render(state), strict=True):
            sentences[line].append(text)
        return list(map(" ".join, sentences.values()))

    def text(self, line: int, key: Hashable) -> str:
        return str(key)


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
    start, sampler = documents[0][1].weights, Sampler(settings)
    fixed |= _FIXED
    listers = [
        WholeDocuments(document, examples[number].metric(settings.metric, languages.target), sampler, fixed)
        for number, document in documents
    ]
    return Task(listers, start, fixed, is_anchored=True)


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
        rounds = translator.rounds
        rounds.weigher.least = FOR_A_NOTE  # other weights may lift what the default bar leaves
        parts = [part for scope in translator.scopes(unit) for part in scope]
        for batch in packed((part, sum(len(source.text) for source in part)) for part in parts):
            for part, (drafts, pairs) in zip(batch, translator.drafted(batch), strict=True):
                translator.note_scores(part, drafts)
                work = Work(pairs, translator.phenomena())
                choices = Choices.among(
                    pairs, chain(*rounds.weighed([(work, each) for each in work.phenomena]))
                )
                numbers, lines = zip(
                    *(places[original(one.sentence.parts[0].segment)] for one in part), strict=True
                )
                prepared.append((numbers[0], RevisedDocument(choices, rounds.problem(work, choices), lines)))
    return prepared
