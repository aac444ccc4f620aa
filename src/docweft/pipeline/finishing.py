"""Everything that follows the drafts: annotate, make up omissions, revise, mend."""

from collections.abc import Mapping, Sequence

from docweft.discourse.brief import Brief
from docweft.discourse.omission.phenomenon import Omission
from docweft.discourse.phenomenon import Bitext, Fault, Phenomenon
from docweft.discourse.registry import phenomena
from docweft.engines.protocol import Ability, Engine
from docweft.language.annotation import Annotator
from docweft.language.embedding import embedder
from docweft.language.inflection import grammar_for
from docweft.language.pairs import Pair
from docweft.language.tagging import tagger
from docweft.pipeline.annotating import aligned
from docweft.pipeline.asking_again import ask_again
from docweft.pipeline.drafting import Draft, Drafter
from docweft.pipeline.mending import mend
from docweft.pipeline.revising import Reviser, Work
from docweft.pipeline.segments.preparing import Source


class Finisher:
    def __init__(self, engine: Engine, brief: Brief, weights: Mapping[str, float] | None = None) -> None:
        self._engine, self._brief = engine, brief
        self._annotator = Annotator(brief.languages)
        self._drafter = Drafter(engine, brief.languages)
        self.reviser = Reviser(engine, self._annotator, weights)

    def load(self) -> None:
        for language in self._brief.languages:
            tagger(language)
        embedder()
        grammar_for(self._brief.languages.target)

    def phenomena(self) -> list[Phenomenon]:
        return phenomena(self._brief)

    def annotated(self, sources: Sequence[Source], drafts: Sequence[Draft]) -> list[Pair]:
        return aligned(sources, [draft.text for draft in drafts], self._annotator)

    def note_scores(self, sources: Sequence[Source], drafts: Sequence[Draft]) -> None:
        """Spares the next `finish` from scoring drafts again."""
        for source, draft in zip(sources, drafts, strict=True):
            if draft.score:
                self.reviser.known_scores[source.text, draft.text] = draft.score.log_probability

    def finish(
        self, parts: Sequence[tuple[Sequence[Source], Bitext, Sequence[Phenomenon]]]
    ) -> list[tuple[Bitext, list[Fault]]]:
        """For each part: its final translation, and the faults that are left in it."""
        works = [
            Work(
                bitext,
                chosen,
                {index: one.suggestions for index, one in enumerate(sources) if one.suggestions},
            )
            for sources, bitext, chosen in parts
        ]
        self._make_up_omissions([(part[0], work) for part, work in zip(parts, works, strict=True)])
        self.reviser.revise(works)
        results: list[tuple[Bitext, list[Fault]]] = []
        for work in works:
            if Ability.CONTEXT in self._engine.abilities:
                ask_again(work, self._engine, self._annotator)
            mended = mend(work.bitext, work.phenomena, self._annotator, accept=self._is_for_mending)
            results.append((mended.bitext, mended.faults))
        return results

    def _is_for_mending(self, fault: Fault) -> bool:
        """A variation that the search kept, having heard the engine, stays."""
        return not (self.reviser.can_score and fault.kind == "term" and fault.severity != "error")

    def _make_up_omissions(self, works: Sequence[tuple[Sequence[Source], Work]]) -> None:
        """Where the alignment shows that a clause was dropped, translate clause by clause."""
        # The work's own instance remembers what it finds, and mending will ask it again.
        places = [
            (sources[index], work, index)
            for sources, work in works
            for omission in work.phenomena
            if isinstance(omission, Omission)
            for index in sorted(_gaps(omission, work.bitext))
        ]
        if not places:
            return
        sources = [source for source, _, _ in places]
        drafts = self._drafter.in_pieces(sources)
        pairs = aligned(sources, [draft.text for draft in drafts], self._annotator)
        alone = Omission(self._brief)
        for (_, work, index), draft, pair in zip(places, drafts, pairs, strict=True):
            is_whole = not any(draft.flaws) and not _gaps(alone, [pair])
            if is_whole and len(pair.links) >= len(work.bitext[index].links):
                work.bitext[index] = pair


def _gaps(omission: Omission, bitext: Bitext) -> set[int]:
    return {fault.sentence for fault in omission.faults(bitext) if _is_worth_a_retry(fault)}


def _is_worth_a_retry(fault: Fault) -> bool:
    """A retry that gains nothing is not taken, so a doubt about several words is reason enough."""
    return fault.severity != "note" or bool(
        fault.source_span and fault.source_span.end - fault.source_span.start > 15
    )
