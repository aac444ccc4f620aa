"""Translates a project on workers, a unit of whole documents at a time."""

from dataclasses import dataclass
from functools import cache
from importlib.metadata import version
from typing import Any

from docweft import progress
from docweft.discourse.brief import Brief
from docweft.document import LanguagePair, Project, Segment
from docweft.engines.loading import load_engine
from docweft.engines.protocol import Engine
from docweft.pipeline.cluster.shipping import as_plain, restored, stripped
from docweft.pipeline.cluster.workers import spread
from docweft.pipeline.job import Job, Method
from docweft.pipeline.journal import Journal
from docweft.pipeline.parts import units_of
from docweft.pipeline.translating import Translated


@dataclass(frozen=True)
class EngineName:
    """What a worker needs to load the engine for itself."""

    name: str
    device: str
    model: str | None


@dataclass(frozen=True)
class _Unit:
    project: Project
    brief: Brief
    method: Method
    engine: EngineName


def translate_remotely(
    project: Project, brief: Brief, method: Method, engine: EngineName, fingerprint: str, journal: Journal
) -> Translated:
    """The journal keeps whole units here, so a rerun repeats each unit in which anything changed."""
    originals = units_of(project)
    units = [
        _Unit(Project(list(map(stripped, one.documents)), one.shares_terms), brief, method, engine)
        for one in originals
    ]
    questions = [["unit", version("docweft"), fingerprint, repr(unit)] for unit in units]
    known = list(map(journal.knows, questions))
    replies = spread(_translated, (unit for unit, is_known in zip(units, known, strict=True) if not is_known))
    result = Translated()
    for number, (original, question, is_known) in enumerate(zip(originals, questions, known, strict=True), 1):
        reply = None if is_known else next(replies)
        [(texts, remarks)] = journal.recalled([question], lambda _: [reply])  # noqa: B023
        segments = _segments(original)
        result.texts |= {segments[index]: restored(text, segments[index]) for index, text in texts}
        result.remarks += [(segments[index], message) for index, message in remarks]
        progress.report("Whole job", number, len(units))
    return result


def _translated(unit: _Unit) -> Any:
    result = Job(_engine(unit.engine, unit.brief.languages), unit.method).run(unit.project, unit.brief, None)
    numbers = {segment: number for number, segment in enumerate(_segments(unit.project))}
    texts = [(numbers[segment], as_plain(text)) for segment, text in result.texts.items()]
    return texts, [(numbers[segment], message) for segment, message in result.remarks]


@cache
def _engine(engine: EngineName, languages: LanguagePair) -> Engine:
    return load_engine(engine.name, languages, engine.device, engine.model)


def _segments(project: Project) -> list[Segment]:
    return [segment for document in project.documents for segment in document.segments]
