"""Translates a project: the engine's drafts, then revision and mending of each document as a whole."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Fault, Phenomenon
from docweft.document import Project, Segment, Text
from docweft.engines.protocol import Engine
from docweft.language.pairs import Pair
from docweft.pipeline.drafting import Draft, Drafter
from docweft.pipeline.parts import divided, packed
from docweft.pipeline.preparing import Source, finished, original, prepare
from docweft.pipeline.verifying import explained

if TYPE_CHECKING:
    from docweft.pipeline.finishing import Finisher

Part = list[Source]
"""Sentences that are searched together: a document, a stretch of a long one, or a folder's short files."""

_PARTS_KEPT = 4
"""A longer text is annotated twice, to count its terms and to finish it, rather than held in memory."""


@dataclass
class Translated:
    texts: dict[Segment, Text] = field(default_factory=dict)
    remarks: list[tuple[Segment, str]] = field(default_factory=list)
    """What could not be translated or mended."""


class Translator:
    def __init__(self, engine: Engine, brief: Brief, weights: Mapping[str, float] | None = None) -> None:
        self._engine, self._brief, self._weights = engine, brief, weights
        self._drafter = Drafter(engine, brief.languages)

    @cached_property
    def finisher(self) -> "Finisher":
        # Taggers take seconds to import and load, and sentence-level output may not need them.
        from docweft.pipeline.finishing import Finisher

        return Finisher(self._engine, self._brief, self._weights)

    def by_sentence(self, project: Project) -> Translated:
        """Each sentence on its own: nothing is lost, and nothing is made to agree."""
        result = Translated()
        sources = [source for scope in self.scopes(project) for part in scope for source in part]
        for part in _parts(sources):
            drafts = self._drafter.draft(part)
            chosen = [
                index for index, source in enumerate(part) if source.needs_alignment or source.suggestions
            ]
            pairs = {}
            if chosen:
                some = [part[index] for index in chosen]
                bitext = self.finisher.annotated(some, [drafts[index] for index in chosen])
                [(bitext, _)] = self.finisher.finish([(some, bitext, [])])
                pairs = dict(zip(chosen, bitext, strict=True))
            self._remark(result, part, drafts, [])
            result.texts |= finished((source, pairs.get(i, drafts[i].text)) for i, source in enumerate(part))
        return result

    def by_document(self, project: Project) -> Translated:
        result = Translated()
        scopes = self.scopes(project)
        for batch in packed((scope, sum(map(_length, scope))) for scope in scopes):
            if len(batch[0]) > 1:
                self._long_scope(batch[0], result)
            else:
                parts = [part for scope in batch for part in scope]
                self._finish(parts, self.drafted(parts), [self.finisher.phenomena() for _ in parts], result)
        return result

    def scopes(self, project: Project) -> list[list[Part]]:
        """The stretches of the project within which terms must agree, each in parts."""
        language = self._brief.languages.source
        documents = [prepare(document, language, self._engine.can_copy) for document in project.documents]
        if project.shares_terms:
            documents = [[source for document in documents for source in document]]
        return [list(_parts(sources)) for sources in documents]

    def drafted(self, parts: Sequence[Part]) -> list[tuple[list[Draft], list[Pair]]]:
        sources = [source for part in parts for source in part]
        with ThreadPoolExecutor(1) as thread:
            # The engine leaves the interpreter free, and loading the taggers needs nothing else.
            loading = thread.submit(copy_context().run, lambda: self.finisher.load()) if sources else None
            drafts = self._drafter.draft(sources)
            if loading:
                loading.result()
        pairs = self.finisher.annotated(sources, drafts) if sources else []
        return list(zip(divided(drafts, parts), divided(pairs, parts), strict=True))

    def _long_scope(self, parts: list[Part], result: Translated) -> None:
        """Every part is seen before any is finished, so that the first can follow the last."""
        phenomena = self.finisher.phenomena()
        kept = []
        for part in parts:
            drafted = self.drafted([part])
            for phenomenon in phenomena:
                phenomenon.collect(drafted[0][1])
            if len(parts) <= _PARTS_KEPT:
                kept.append(drafted)
        for part in parts:
            self._finish([part], kept.pop(0) if kept else self.drafted([part]), [phenomena], result)

    def _finish(
        self,
        parts: Sequence[Part],
        drafted: Sequence[tuple[list[Draft], list[Pair]]],
        phenomena: Sequence[Sequence[Phenomenon]],
        result: Translated,
    ) -> None:
        done = self.finisher.finish(list(zip(parts, (pairs for _, pairs in drafted), phenomena, strict=True)))
        for part, (drafts, _), (bitext, faults) in zip(parts, drafted, done, strict=True):
            result.texts |= finished(zip(part, bitext, strict=True))
            self._remark(result, part, drafts, faults)

    def _remark(self, result: Translated, part: Part, drafts: list[Draft], faults: list[Fault]) -> None:
        remarks = [
            (index, message)
            for index, draft in enumerate(drafts)
            if any(draft.flaws)
            for message in explained(part[index].text, draft.text, draft.flaws, self._brief.languages)
        ]
        remarks += [(fault.sentence, fault.message) for fault in faults if fault.severity == "error"]
        for index, message in sorted(set(remarks)):
            result.remarks.append((original(part[index].sentence.parts[0].segment), message))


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
