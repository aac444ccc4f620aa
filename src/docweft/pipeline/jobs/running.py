"""Runs a project through the flow that suits its engine, with a journal."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, cast

from docweft.discourse.brief import Brief
from docweft.document import Project
from docweft.engines.protocol import Ability, Engine
from docweft.errors import InputError
from docweft.pipeline.briefing import BriefedEngine
from docweft.pipeline.drafting import Drafter, FirstPass
from docweft.pipeline.jobs.journal import Journal, JournalledEngine, open_journal
from docweft.pipeline.phrase.options import PhraseOptions
from docweft.pipeline.translating import Translated, Translator

if TYPE_CHECKING:
    from docweft.engines.phrase.engine import PhraseEngine
    from docweft.pipeline.phrase.search import PhraseSearch


@dataclass(frozen=True)
class Method:
    """How to translate, as against what is wanted of the translation."""

    sentence_level: bool = False
    weights: Mapping[str, float] = field(default_factory=dict)
    phrase: PhraseOptions = field(default_factory=PhraseOptions)


class Job:
    def __init__(self, engine: Engine, method: Method) -> None:
        self._engine, self._method, self._weights = engine, method, method.weights
        self._searcher: PhraseSearch | None = None
        self.side_files: Mapping[Path, bytes] = {}
        """After a run: the n-best lists, traces and the like that were asked for."""
        if Ability.PHRASES in engine.abilities:
            from docweft.pipeline.phrase import search as phrase_search

            self._searcher = phrase_search.PhraseSearch(
                cast("PhraseEngine", engine),
                method.phrase,
                method.weights,
                sentence_level=method.sentence_level,
            )
            self._engine, self._weights = self._searcher.engine, self._searcher.other_weights
        elif given := method.phrase.given():
            raise InputError(f"{given[0]} is for phrase-based engines, and {engine.name} is not one")

    @property
    def takes_segments_whole(self) -> bool:
        return self._searcher is not None and self._searcher.takes_segments_whole

    def run(self, project: Project, brief: Brief, journal_path: Path | None) -> Translated:
        if brief.style and Ability.CONTEXT not in self._engine.abilities:
            raise InputError(f"--style is for chat models; {self._engine.name} follows no instructions")
        if self._searcher and self.takes_segments_whole:
            from docweft.pipeline.phrase.decoding import decode_project

            if brief != Brief(brief.languages):
                raise InputError(
                    "a glossary, cast, classifier or form of address needs untokenised text and no traces"
                )
            decoded = decode_project(self._searcher, project)
            self.side_files = decoded.files
            return Translated(decoded.texts)
        with open_journal(journal_path) as journal:
            translated = self.translate(self.translator(brief, journal), project)
            journal.complete()
        return translated

    def translator(
        self, brief: Brief, journal: Journal, kind: Callable[..., Translator] = Translator
    ) -> Translator:
        drafting: Engine
        revising: Engine
        drafting, revising = (
            JournalledEngine(self._engine, brief.languages, journal, role)
            for role in ("drafting", "revising")
        )
        first_pass: FirstPass | None = self._searcher.translate if self._searcher else None
        reads_neighbours = self._engine.abilities & {Ability.CONTEXT, Ability.NEIGHBOURS}
        if reads_neighbours or Ability.HINTS in self._engine.abilities:
            drafting, revising = BriefedEngine(drafting, brief), BriefedEngine(revising, brief)
            first_pass = drafting.with_neighbours if reads_neighbours else first_pass
        drafter = Drafter(drafting, brief.languages, None if self._method.sentence_level else first_pass)
        return kind(revising, brief, self._weights, drafter)

    def translate(self, translator: Translator, project: Project) -> Translated:
        return (translator.by_sentence if self._method.sentence_level else translator.by_document)(project)
