"""Translates a project: the engine's drafts, then rounds of edits to each document as a whole."""

import hashlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from docweft.discourse import registry
from docweft.discourse.brief import Brief
from docweft.discourse.phenomenon import Fault, Phenomenon
from docweft.document import Project, Segment, Text
from docweft.engines.protocol import Engine
from docweft.language.pairs import Pair
from docweft.pipeline.drafting import Draft, Drafter
from docweft.pipeline.jobs.journal import within_unit
from docweft.pipeline.jobs.parts import divided, packed, units_of
from docweft.pipeline.jobs.prefetching import prefetched
from docweft.pipeline.screening import explained
from docweft.pipeline.segments.preparing import Source, finished, original, prepare
from docweft.runtime import progress

if TYPE_CHECKING:
    from docweft.pipeline.proposing import Work
    from docweft.pipeline.rounds import Rounds

Part = list[Source]
"""Sentences that are searched together: a document, a stretch of a long one, or a folder's short files."""


Drafted = list[tuple[list[Draft], list[Pair]]]
"""For each part, its drafts, and the same annotated."""


class Batch(NamedTuple):
    """Parts that go to the engine together. A batch sees no other's replies, wherever it is worked on."""

    name: str
    parts: list[Part]
    fresh: list[Part]
    """The parts without the sentences that an earlier part of the same text had."""


@dataclass
class Translated:
    texts: dict[Segment, Text] = field(default_factory=dict)
    remarks: list[tuple[Segment, str]] = field(default_factory=list)
    """What could not be translated or mended."""
    failed: int = 0
    succeeded: int = 0
    """Sentences that the engine could not translate, and those that it gave other words."""

    def add(self, other: "Translated") -> None:
        self.texts |= other.texts
        self.remarks += other.remarks
        self.failed += other.failed
        self.succeeded += other.succeeded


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
    def rounds(self) -> "Rounds":
        # Taggers take seconds to import and load, and sentence-level output may not need them.
        from docweft.language.annotation import Annotator
        from docweft.pipeline.choosing import default_weights
        from docweft.pipeline.rounds import Rounds
        from docweft.search.weights import with_weights

        with_weights(default_weights(self.phenomena()), self._weights or {})  # refuses unknown names
        return Rounds(Annotator(self._brief.languages), self._engine, is_draft=True, weights=self._weights)

    def phenomena(self) -> list[Phenomenon]:
        return registry.phenomena(self._brief)

    def note_scores(self, sources: Sequence[Source], drafts: Sequence[Draft]) -> None:
        """Spares the engine from scoring its drafts again."""
        scores = ((source, draft) for source, draft in zip(sources, drafts, strict=True))
        self.rounds.weigher.witnesses.scores |= {
            (one.text, draft.text): draft.score for one, draft in scores if draft.score
        }

    def by_sentence(self, project: Project) -> Translated:
        """Each sentence on its own: nothing is lost, and nothing is made to agree."""
        result, units = Translated(), self._units(project)
        with self._drafting(list(chain(*units))) as coming:
            for batch, drafts in self._with_repeats(units, coming):
                result.add(self._finish_sentences(batch, list(chain(*drafts))))
        return result

    def by_document(self, project: Project) -> Translated:
        result, units = Translated(), self._units(project)
        if not any(units):
            return result
        with self._drafting(list(chain(*units))) as coming:
            tasks = ((batch.parts, drafts) for batch, drafts in self._with_repeats(units, coming))
            annotated = self._each(Translator._annotated, tasks)
            for unit in units:
                for done in self._each(Translator._finish, self._ready_to_finish(unit, annotated)):
                    result.add(done)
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
        return self._annotated(parts, self._drafter.draft(parts))

    def draft(self, batch: Batch) -> list[list[Draft]]:
        with within_unit(batch.name):
            return self._drafter.draft(batch.fresh)

    def _drafting(self, batches: list[Batch]) -> AbstractContextManager[Iterator[list[list[Draft]]]]:
        """This and `_each` are where the work is done; on a cluster, they hand it to workers."""
        return prefetched(self.draft, batches)

    def _each(self, step: Callable[..., Any], tasks: Iterable[tuple[Any, ...]]) -> Iterator[Any]:
        from docweft.pipeline.annotating import load_models

        load_models(self._brief.languages)
        return (step(self, *task) for task in tasks)

    def _units(self, project: Project) -> list[list[Batch]]:
        """Short documents make one batch together; a long text makes one of each of its parts."""
        units = []
        for unit in units_of(project):
            scopes, batches, seen = self.scopes(unit), [], set[Hashable]()
            parts = list(chain(*scopes))
            for run in ([part] for part in parts) if len(scopes) == 1 or not parts else [parts]:
                name = hashlib.sha256(repr([one.text for one in chain(*run)]).encode()).hexdigest()
                fresh = [[one for one in part if self._identity(one) not in seen] for part in run]
                batches.append(Batch(name, run, fresh))
                seen.update(map(self._identity, chain(*fresh)))
            units.append(batches)
        return units

    def _identity(self, source: Source) -> Hashable:
        """Equal for sentences that get the same draft."""
        return id(source) if self._drafter.reads_context else source.request

    def _with_repeats(
        self, units: list[list[Batch]], coming: Iterator[list[list[Draft]]]
    ) -> Iterator[tuple[Batch, list[list[Draft]]]]:
        done, total = 0, sum(map(len, units))
        for unit in units:
            known: dict[Hashable, Draft] = {}
            for batch in unit:
                if total > 1:
                    progress.report("Whole job", done, total)
                known |= zip(map(self._identity, chain(*batch.fresh)), chain(*next(coming)), strict=True)
                yield batch, [[known[self._identity(one)] for one in part] for part in batch.parts]
                done += 1
        progress.report("Whole job", total, total)

    def _annotated(self, parts: Sequence[Part], drafts: list[list[Draft]]) -> Drafted:
        pairs = self._pairs(list(chain(*parts)), list(chain(*drafts)))
        return list(zip(drafts, divided(pairs, parts), strict=True))

    def _pairs(self, sources: Sequence[Source], drafts: Sequence[Draft]) -> list[Pair]:
        from docweft.pipeline.annotating import aligned

        return aligned(sources, [draft.text for draft in drafts], self.rounds.annotator)

    def _improved(self, parts: Sequence[tuple[Part, list[Pair], Sequence[Phenomenon]]]) -> "list[Work]":
        from docweft.discourse.terms.requirements import Markup
        from docweft.pipeline.proposing import Work
        from docweft.pipeline.reuse.setting import among_precedents, spares_fixed, without_precedents

        works = []
        settings = among_precedents([bitext for _, bitext, _ in parts], self.rounds.annotator)
        for (part, _, phenomena), bitext in zip(parts, settings, strict=True):
            own = (at for at, pair in enumerate(bitext) if not pair.fixed)
            markup = Markup(self._brief, {at: one.suggestions for at, one in zip(own, part, strict=True)})
            works.append(Work(bitext, [markup, *phenomena], spares_fixed(bitext)))
        sources = {source.text: source for part, *_ in parts for source in part}

        def in_pieces(pairs: Sequence[Pair]) -> list[str]:
            drafts = Drafter(self._engine, self._brief.languages).in_pieces(
                [sources[one.source.text] for one in pairs]
            )
            return ["" if any(draft.flaws) else draft.text for draft in drafts]

        self.rounds.run(works, in_pieces)
        self.rounds.weigher.witnesses.scores.clear()  # or a resumed job would ask the engine other questions
        return list(map(without_precedents, works))

    def _ready_to_finish(
        self, unit: list[Batch], annotated: Iterator[Drafted]
    ) -> Iterator[tuple[Batch, Drafted, list[list[Phenomenon]]]]:
        if len(unit) < 2:
            yield from ((one, next(annotated), [self.phenomena() for _ in one.parts]) for one in unit)
            return
        from docweft.pipeline.jobs.shelf import after_collecting

        phenomena, drafts = self.phenomena(), []

        def bitexts() -> Iterator[list[Pair]]:
            for [(drafted, bitext)] in islice(annotated, len(unit)):
                drafts.append(drafted)
                yield bitext

        for number, bitext in enumerate(after_collecting(bitexts(), phenomena)):
            yield unit[number], [(drafts[number], bitext)], [phenomena]
            progress.report("Revising", number + 1, len(unit))

    def _finish_sentences(self, batch: Batch, drafts: list[Draft]) -> Translated:
        sources = list(chain(*batch.parts))
        translations: list[Pair | str] = [draft.text for draft in drafts]
        if chosen := [index for index, one in enumerate(sources) if one.needs_alignment or one.suggestions]:
            some = [sources[index] for index in chosen]
            bitext = self._pairs(some, [drafts[index] for index in chosen])
            with within_unit(batch.name):
                [work] = self._improved([(some, bitext, [])])
            for index, pair in zip(chosen, work.bitext, strict=True):
                translations[index] = pair
        result = Translated(finished(zip(sources, translations, strict=True)))
        self._remark(result, sources, drafts, [])
        return result

    def _finish(
        self, batch: Batch, drafted: Drafted, phenomena: Sequence[Sequence[Phenomenon]]
    ) -> Translated:
        from docweft.pipeline.annotating import expect_the_judge

        expect_the_judge(sum(map(len, batch.parts)))
        result = Translated()
        for part, (drafts, _) in zip(batch.parts, drafted, strict=True):
            self.note_scores(part, drafts)
        with within_unit(batch.name):
            done = self._improved(
                list(zip(batch.parts, (pairs for _, pairs in drafted), phenomena, strict=True))
            )
        for part, (drafts, _), work in zip(batch.parts, drafted, done, strict=True):
            result.texts |= finished(zip(part, work.bitext, strict=True), as_document=True)
            self._remark(result, part, drafts, work.faults)
        return result

    def _remark(self, result: Translated, part: Part, drafts: list[Draft], faults: list[Fault]) -> None:
        result.failed += sum(draft.flaws.unusable for draft in drafts)
        result.succeeded += sum(one.text != draft.text for one, draft in zip(part, drafts, strict=True))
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
