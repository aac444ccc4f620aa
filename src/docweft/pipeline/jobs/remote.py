"""Translates a project on workers: a unit of whole documents at a time, or one long text part by part."""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import astuple, dataclass
from functools import cache, partial
from importlib.metadata import version
from typing import Any

from docweft.discourse.brief import Brief
from docweft.document import LanguagePair, Project
from docweft.engines.loading import load_engine
from docweft.engines.protocol import Engine, Score
from docweft.pipeline.drafting import Draft
from docweft.pipeline.jobs import parts
from docweft.pipeline.jobs.journal import Journal, open_journal
from docweft.pipeline.jobs.running import Job, Method
from docweft.pipeline.jobs.shipping import as_plain, numbered, restored
from docweft.pipeline.jobs.workers import spread
from docweft.pipeline.screening import Flaws
from docweft.pipeline.translating import Batch, Translated, Translator
from docweft.runtime import progress


@dataclass(frozen=True)
class EngineName:
    """What a worker needs to load the engine for itself."""

    name: str
    device: str
    model: str | None


@cache
def loaded_once(engine: EngineName, languages: LanguagePair) -> Engine:
    return load_engine(engine.name, languages, engine.device, engine.model)


@dataclass(frozen=True)
class Order:
    """A job, as a worker is told of it. The engine's fingerprint keys the journal."""

    engine: EngineName
    fingerprint: str
    brief: Brief
    method: Method

    def job(self) -> Job:
        return Job(loaded_once(self.engine, self.brief.languages), self.method)


def translate_remotely(project: Project, job: Job, order: Order, journal: Journal) -> Translated:
    units, result = parts.units_of(project), Translated()
    sent = list(map(numbered, units))
    is_long_text = len(units) == 1 and sum(one.length for one in project.documents) > parts.PART_LENGTH
    if is_long_text and not job.takes_segments_whole:
        foreman = job.translator(order.brief, journal, partial(_Foreman, order, journal))
        replies = iter([_as_reply(job.translate(foreman, sent[0]))])
    else:
        replies = _recalled(journal, order, _translated, sent, repr)
    for number, (unit, (texts, remarks)) in enumerate(zip(units, replies, strict=True), 1):
        segments = [segment for document in unit.documents for segment in document.segments]
        result.texts |= {segments[place]: restored(text, segments[place]) for place, text in texts}
        result.remarks += [(segments[place], message) for place, message in remarks]
        progress.report("Whole job", number, len(units))
    return result


def _recalled(
    journal: Journal, order: Order, work: Callable[..., Any], tasks: Sequence[Any], key: Callable[[Any], str]
) -> Iterator[Any]:
    """The journal keeps a task's reply whole, so a rerun repeats each task in which anything changed."""
    common = f"{version('docweft')} {order!r}"
    questions = [[common, key(task)] for task in tasks]
    known = list(map(journal.knows, questions))
    replies = spread(
        partial(work, order), (one for one, is_known in zip(tasks, known, strict=True) if not is_known)
    )
    for question, is_known in zip(questions, known, strict=True):
        reply = None if is_known else next(replies)
        yield from journal.recalled([question], lambda _: [reply])  # noqa: B023


class _Foreman(Translator):
    """Has workers take each step, and only counts what must agree between the parts."""

    def __init__(self, order: Order, journal: Journal, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._order, self._journal = order, journal

    def _drafting(self, batches: list[Batch]) -> AbstractContextManager[Iterator[list[list[Draft]]]]:
        def key(batch: Batch) -> str:
            return repr([source.request for part in batch.fresh for source in part])

        return nullcontext(
            [
                [Draft(text, Flaws(*flaws), score and Score(*score)) for text, flaws, score in part]
                for part in reply
            ]
            for reply in _recalled(self._journal, self._order, _drafted, batches, key)
        )

    def _each(self, step: Callable[..., Any], tasks: Iterable[tuple[Any, ...]]) -> Iterator[Any]:
        from docweft.pipeline.jobs.packing import as_bytes

        return map(pickle.loads, spread(partial(_taken, self._order, step), map(as_bytes, tasks)))


def _translated(order: Order, unit: Project) -> Any:
    return _as_reply(order.job().run(unit, order.brief, None))


def _drafted(order: Order, batch: Batch) -> Any:
    return [list(map(astuple, part)) for part in _alone(order, Translator.draft, batch)]


def _taken(order: Order, step: Callable[..., Any], task: bytes) -> bytes:
    from docweft.pipeline.jobs.packing import as_bytes

    return as_bytes(_alone(order, step, *pickle.loads(task)))


def _alone(order: Order, step: Callable[..., Any], *arguments: Any) -> Any:
    with open_journal(None) as journal:
        return step(order.job().translator(order.brief, journal), *arguments)


def _as_reply(result: Translated) -> Any:
    texts = [(segment.locator, as_plain(text)) for segment, text in result.texts.items()]
    return texts, [(segment.locator, message) for segment, message in result.remarks]
