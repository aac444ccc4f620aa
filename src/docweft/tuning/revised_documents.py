"""A tuning set for engines that draft whole sentences, which the pipeline then revises.

The engine runs once. What is tuned is which of the phenomena's proposals the search takes.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace

from docweft.discourse.brief import Brief
from docweft.document import Document, Project, Segment, Text
from docweft.engines.protocol import Engine
from docweft.pipeline.choices import ENGINE_FEATURE
from docweft.pipeline.parts import packed
from docweft.pipeline.revising import Work
from docweft.pipeline.segments.preparing import original
from docweft.pipeline.translating import Translator
from docweft.search.problem import Problem, State
from docweft.tuning.task import Weights

_RULE_WEIGHT = 30
"""A weight this large enforces what the user asked for, which a reference cannot speak to."""


class RevisedDocument:
    def __init__(self, problem: Problem, line_of_sentence: Sequence[int]) -> None:
        self._problem, self._line_of_sentence = problem, line_of_sentence
        self.lines: Sequence[int] = list(dict.fromkeys(line_of_sentence))
        self.weights = problem.weights

    def problem(self, weights: Weights) -> Problem:
        return replace(self._problem, weights=weights)

    def draft(self, problem: Problem) -> State:
        return problem.start

    def keys(self, state: State) -> Sequence[Hashable]:
        sentences: dict[int, list[str]] = {line: [] for line in self.lines}
        for line, text in zip(self._line_of_sentence, self._problem.render(state), strict=True):
            sentences[line].append(text)
        return list(map(" ".join, sentences.values()))

    def text(self, line: int, key: Hashable) -> str:
        return str(key)


def fixed_weights(weights: Weights) -> frozenset[str]:
    """The engine's own weight is the unit of the others."""
    return frozenset({ENGINE_FEATURE, *(name for name, weight in weights.items() if weight >= _RULE_WEIGHT)})


def revised_documents(
    engine: Engine,
    brief: Brief,
    weights: Weights,
    sources: Sequence[str],
    documents: Sequence[range],
) -> Iterator[RevisedDocument]:
    translator = Translator(engine, brief, weights)
    line_of = {Segment(Text(text)): line for line, text in enumerate(sources)}
    segments = list(line_of)
    project = Project([Document(str(lines.start), segments[lines.start : lines.stop]) for lines in documents])
    parts = [part for scope in translator.scopes(project) for part in scope]
    for batch in packed((part, sum(len(source.text) for source in part)) for part in parts):
        works = [Work(pairs, translator.finisher.phenomena()) for _, pairs in translator.drafted(batch)]
        for part, (_, problem) in zip(batch, translator.finisher.reviser.problems(works), strict=True):
            yield RevisedDocument(problem, [line_of[original(one.sentence.parts[0].segment)] for one in part])
