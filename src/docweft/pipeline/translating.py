"""Translates a project: the engine's drafts, then revision and mending of each document as a whole."""

import hashlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from docweft import progress
from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Fault, Phenomenon
from docweft.document import Project, Segment, Text
from docweft.engines.protocol import Engine
from docweft.language.pairs import Pair
from docweft.pipeline.drafting import Draft, Drafter
from docweft.pipeline.journal import within_unit
from docweft.pipeline.parts import divided, packed, units_of
from docweft.pipeline.prefetching import prefetched
from docweft.pipeline.segments.preparing import Source, finished, original, prepare
from docweft.pipeline.verifying import explained

if TYPE_CHECKING:
    from docweft.pipeline.finishing import Finisher

Part = list[Source]
"""Sentences that are searched together: a document, a stretch of a long one, or a folder's short files."""


Drafted = list[tuple[list[Draft], list[Pair]]]
"""For each part, its drafts, and the same annotated."""


class _Batch(NamedTuple):
    """Parts that go to the engine together, and the name of the unit of work that they belong to."""

    unit: str
    parts: list[Part]


@dataclass
class Translated:
    texts: dict[Segment, Text] = field(default_factory=dict)
    remarks: list[tuple[Segment, str]] = field(default_factory=list)
    """What could not be translated or mended."""


class Translator:
    def __init__(
        self,
        engine: Engine,
        brief: Brief,
        weights: Mapping[str, float] | None = None,
        drafter: Drafter | None = None,
    ) -> None:
        self._engine, self._brief, self._weights = engine, brief, weights
        self._drafter = drafter or Drafter(engine, brief.languages)

    @cached_property
    def finisher(self) -> "Finisher":
        # Taggers take seconds to import and load, and sentence-level output may not need them.
        from docweft.pipeline.finishing import Finisher

        return Finisher(self._engine, self._brief, self._weights)

    def by_sentence(self, project: Project) -> Translated:
        """Each sentence on its own: nothing is lost, and nothing is made to agree."""
        result = Translated()
        for batch in _reported([batch for unit in self._units(project) for batch in unit]):
            sources = [source for part in batch.parts for source in part]
            drafts = [draft for part in self._draft(batch) for draft in part]
            translations: list[Pair | str] = [draft.text for draft in drafts]
            if chosen := [
                index for index, one in enumerate(sources) if one.needs_alignment or one.suggestions
            ]:
                some = [sources[index] for index in chosen]
                bitext = self.finisher.annotated(some, [drafts[index] for index in chosen])
                with within_unit(batch.unit):
                    [(pairs, _)] = self.finisher.finish([(some, bitext, [])])
                for index, pair in zip(chosen, pairs, strict=True):
                    translations[index] = pair
            result.texts |= finished(zip(sources, translations, strict=True))
            self._remark(result, sources, drafts, [])
        return result

    def by_document(self, project: Project) -> Translated:
        result = Translated()
        units = self._units(project)
        batches = [batch for unit in units for batch in unit]
        with prefetched(self._draft, batches) as drafts:
            annotated = (self._annotated(batch.parts, drafts) for batch in _reported(batches))
            for unit in units:
                if len(unit) > 1:
                    self._long_text(unit, annotated, result)
                elif unit:
                    self._finish(
                        unit[0], next(annotated), [self.finisher.phenomena() for _ in unit[0].parts], result
                    )
        progress.report("Whole job", 1, 1)
        return result

    def scopes(self, project: Project) -> list[list[Part]]:
        """The stretches of the project within which terms must agree, each in parts."""
        language = self._brief.languages.source
        documents = [prepare(document, language, self._engine.can_copy) for document in project.documents]
        if project.shares_terms:
            documents = [[source for document in documents for source in document]]
        return [list(_parts(sources)) for sources in documents]

    def drafted(self, parts: Sequence[Part]) -> Drafted:
        return self._annotated(parts, map(self._drafter.draft, [parts]))

    def _units(self, project: Project) -> list[list[_Batch]]:
        """Short documents make one batch together; a long text makes one of each of its parts."""
        units = []
        for unit in units_of(project):
            scopes = self.scopes(unit)
            parts = [part for scope in scopes for part in scope]
            name = hashlib.sha256(repr([one.text for part in parts for one in part]).encode()).hexdigest()
            is_one_text = len(scopes) == 1 or not parts
            units.append([_Batch(name, [part]) for part in parts] if is_one_text else [_Batch(name, parts)])
        return units

    def _draft(self, batch: _Batch) -> list[list[Draft]]:
        with within_unit(batch.unit):
            return self._drafter.draft(batch.parts)

    def _annotated(self, parts: Sequence[Part], coming: Iterator[list[list[Draft]]]) -> Drafted:
        self.finisher.load()  # while the engine is at work on the first batch
        drafts = next(coming)
        pairs = self.finisher.annotated(
            [one for part in parts for one in part], [one for part in drafts for one in part]
        )
        return list(zip(drafts, divided(pairs, parts), strict=True))

    def _long_text(self, batches: list[_Batch], annotated: Iterator[Drafted], result: Translated) -> None:
        """Every part is seen before any is finished, so that the first can follow the last."""
        from docweft.pipeline.shelf import shelf

        phenomena, drafts = self.finisher.phenomena(), []
        with shelf() as waiting:
            for [(drafted, bitext)] in islice(annotated, len(batches)):
                for phenomenon in phenomena:
                    phenomenon.collect(bitext)
                drafts.append(drafted)
                waiting.put(bitext)
            for number, (batch, drafted, bitext) in enumerate(zip(batches, drafts, waiting, strict=True), 1):
                self._finish(batch, [(drafted, bitext)], [phenomena], result)
                progress.report("Revising", number, len(batches))

    def _finish(
        self, batch: _Batch, drafted: Drafted, phenomena: Sequence[Sequence[Phenomenon]], result: Translated
    ) -> None:
        for part, (drafts, _) in zip(batch.parts, drafted, strict=True):
            self.finisher.note_scores(part, drafts)
        with within_unit(batch.unit):
            done = self.finisher.finish(
                list(zip(batch.parts, (pairs for _, pairs in drafted), phenomena, strict=True))
            )
        for part, (drafts, _), (bitext, faults) in zip(batch.parts, drafted, done, strict=True):
            result.texts |= finished(zip(part, bitext, strict=True))
            self._remark(result, part, drafts, faults)

    def _remark(self, result: Translated, part: Part, drafts: list[Draft], faults: list[Fault]) -> None:
        remarks = [
            (index, message)
            for index, draft in enumerate(drafts)
            if any(draft.flaws)
            for message in explained(part[index].text, draft.text, draft.flaws, self._brief.languages)
        ]
        told = {index for index, _ in remarks}
        remarks += [
            (fault.sentence, fault.message)
            for fault in faults
            if _is_worth_a_remark(fault) and not (fault.kind == "omission" and fault.sentence in told)
        ]
        for index, message in sorted(set(remarks)):
            source = part[index]
            result.remarks.append(
                (original(source.sentence.parts[0].segment), source.in_the_users_words(message))
            )


def _is_worth_a_remark(fault: Fault) -> bool:
    """Lost content, and the user's own demands; `check` has the rest."""
    is_glossarys = fault.kind == "term" and not fault.evidence
    return fault.severity == "error" or (
        fault.severity == "warning" and (fault.kind == "omission" or is_glossarys)
    )


def _reported(batches: list[_Batch]) -> Iterator[_Batch]:
    for number, batch in enumerate(batches):
        if len(batches) > 1:
            progress.report("Whole job", number, len(batches))
        yield batch
    progress.report("Whole job", len(batches), len(batches))


def _length(part: Part) -> int:
    return sum(len(source.text) for source in part)


def _parts(sources: list[Source]) -> Iterator[Part]:
    """Cut only between segments, since a segment's sentences are put back together."""
    blocks: list[Part] = []
    for source in sources:
        if not blocks or source.sentence.parts[0].segment is not blocks[-1][-1].sentence.parts[-1].segment:
            blocks.append([])
        blocks[-1].append(source)
    for run in packed((block, _length(block)) for block in blocks):
        yield [source for block in run for source in block]
