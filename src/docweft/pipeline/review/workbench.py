"""Keeps a translation annotated while a person mends it, so that each step costs only what it changes."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from docweft.discourse.phenomenon import Fault
from docweft.discourse.terms.phenomenon import RequiredTerms
from docweft.document import Edit, Place, Segment, Span, apply_edits
from docweft.edits import edits_between
from docweft.errors import InputError
from docweft.formats.glossary import GlossaryEntry
from docweft.formats.revising import State
from docweft.language.annotation import Annotator
from docweft.pipeline.proposing import Work
from docweft.pipeline.review.annotating import with_placeholders
from docweft.pipeline.review.bitexts import read_parts
from docweft.pipeline.review.checking import Review
from docweft.pipeline.review.decisions import Decisions
from docweft.pipeline.review.manuscript import Manuscript
from docweft.pipeline.review.rechecking import SHORT, Survey, recheck, surveyed
from docweft.pipeline.review.wordings import Wording, carried, placed, plain, tidied, worded
from docweft.pipeline.rounds import Rounds

Edits = Mapping[int, Sequence[Edit]]
"""By sentence, counted through the whole file."""


class Workbench:
    """For one file. Its methods give new decisions, which take effect once they are `adopt`ed."""

    def __init__(self, review: Review) -> None:
        self._review, self._annotator = review, Annotator(review.brief.languages)
        self.languages, self.decisions = review.brief.languages, Decisions()
        self._rounds = Rounds(self._annotator)
        parts = list(read_parts(review.files))
        self.sentences = [sentence for part in parts for sentence in part.sentences]
        self.manuscript = Manuscript(review.files.files[0], self.sentences)
        self._given = [pair for part in parts for pair in part.bitext]
        self.bitext = list(self._given)
        documents = groupby(range(len(self.sentences)), key=lambda at: self.sentences[at].document)
        self._scopes = [range(rows[0], rows[-1] + 1) for rows in (list(run) for _, run in documents)]
        self.wordings: dict[int, Wording] = {}
        """Of the sentences that were changed."""
        self._surveys: dict[range, Survey] = {}
        self.unsettled: set[range] = set()
        """The documents that were checked only near their latest edits."""

    def wording(self, index: int) -> Wording:
        return self.wordings.get(index, self.manuscript.given[index])

    def state(self, index: int) -> State:
        """Work on one sentence of a draft unit ends the doubt about all: the file has one mark."""
        if (state := self.decisions.states.get(index)) or index in self.wordings:
            return state or "translated"
        given, unit = self.manuscript.given_state(index), self.manuscript.unit_rows(index)
        is_revised = any(
            self.decisions.states.get(at, at in self.wordings) not in ("draft", False) for at in unit
        )
        return "translated" if given == "draft" and is_revised else given

    def surveys(self) -> list[Survey]:
        for scope in self._scopes:
            if scope not in self._surveys:
                self._surveys[scope] = self._surveying(scope)()
        return [self._surveys[scope] for scope in self._scopes]

    def _surveying(self, scope: range) -> Callable[[], Survey]:
        review, bitext = self._with_renderings(), self.bitext[scope.start : scope.stop]
        return lambda: surveyed(review, bitext, scope.start, self._rounds.weigher)

    def settling(self) -> Callable[[], Callable[[], None]]:
        """Slow work that may run beside other calls. What it returns takes its result in, if still true."""
        decisions, work = self.decisions, {scope: self._surveying(scope) for scope in self.unsettled}

        def run() -> Callable[[], None]:
            surveys = {scope: survey() for scope, survey in work.items()}

            def take() -> None:
                if not decisions.differences(self.decisions, "edits", "tags", "renderings"):
                    self._surveys |= surveys
                    self.unsettled.clear()

            return take

        return run

    def _with_renderings(self) -> Review:
        chosen = {
            term.lower(): GlossaryEntry(term, (form,)) for term, form in self.decisions.renderings.items()
        }
        kept = (entry for entry in self._review.brief.glossary if entry.source.lower() not in chosen)
        return replace(self._review, brief=replace(self._review.brief, glossary=(*kept, *chosen.values())))

    def adopt(self, decisions: Decisions) -> set[int]:
        """Gives the sentences that may look different now."""
        reworded = decisions.differences(self.decisions, "edits", "tags")
        touched = self.manuscript.neighbours(reworded | decisions.differences(self.decisions, "states"))
        has_new_terms = decisions.renderings != self.decisions.renderings
        wordings = {at: one for at, one in self.wordings.items() if at not in reworded}
        wordings |= {at: self._wording_in(decisions, at) for at in reworded}
        wordings = {at: one for at, one in wordings.items() if one != self.manuscript.given[at]}
        texts = {at: plain(wordings.get(at, self.manuscript.given[at])) for at in reworded}
        pairs = (
            self._annotator.retargeted([self._given[at] for at in texts], list(texts.values()))
            if texts
            else []
        )
        self.wordings, self.decisions = wordings, decisions
        for at, pair in zip(texts, pairs, strict=True):
            self.bitext[at] = pair if at in wordings else self._given[at]
        self._show_markup(touched)
        for scope, survey in list(self._surveys.items()):
            rows = {at for at in touched if at in scope}
            is_new = has_new_terms or not reworded.isdisjoint(rows)
            if len(scope) <= SHORT and is_new:
                del self._surveys[scope]
                continue
            if not is_new:  # a state bears only on whether a translation is stale
                rows = {at for at in rows if (segment := self._given[at].segment) and segment.doubt}
            recheck(self._with_renderings(), self.bitext, scope, rows, survey, self._rounds.weigher)
            self.unsettled |= {scope} if is_new else set()
        return touched

    def _wording_in(self, decisions: Decisions, index: int) -> Wording:
        given, edits = self.manuscript.given[index], decisions.edits.get(index, [])
        if not edits and index not in decisions.tags:
            return given
        tags, places = self.manuscript.tags(index), decisions.tags.get(index)
        if places is None or any(key not in tags for _, key in places):
            return tidied(carried(given, edits), given)
        return worded(apply_edits(plain(given), edits), ((at, tags[key]) for at, key in places))

    def _show_markup(self, rows: Iterable[int]) -> None:
        """The checks read tags from a sentence's segments, so they get copies that are as the page is."""
        copies: dict[Segment, Segment] = {}
        places: dict[int, list[Place]] = defaultdict(list)
        for home in dict.fromkeys(home for at in sorted(rows) for home in self.manuscript.homes(at)):
            wording, spans = self.manuscript.whole(home, self.wordings)
            copy = replace(home, text=self.manuscript.text(home, wording))
            for at, span in spans.items():
                places[at].append(Place(copy, span))
                if self.manuscript.file.target.bilingual and (source := self._given[at].segment):
                    doubt = source.doubt if self.state(at) == "draft" else None
                    copies[source] = replace(
                        source, translation=copy.text if copy.text.plain else None, doubt=doubt
                    )
        for at in rows:
            pair, source = self.bitext[at], self._given[at].segment
            atoms = (
                Span(start, start + len(tag.words)) for start, tag in placed(self.wording(at)) if tag.words
            )
            known = {span.of(pair.source.text) for span in pair.source_atoms}
            self.bitext[at] = replace(
                pair,
                segment=source and copies.get(source, source),
                target_parts=tuple(places[at]),
                target_atoms=with_placeholders(pair.target.text, tuple(atoms), known),
            )

    def accepting(self, fault: Fault) -> Decisions:
        edits = defaultdict(list)
        for change in dict.fromkeys(fault.changes):
            edits[change.sentence].append(change.edit)
        return self.editing(edits)

    def editing(self, edits: Edits) -> Decisions:
        return self.rewording({at: carried(self.wording(at), own) for at, own in edits.items()})

    def rewording(self, wordings: Mapping[int, Wording]) -> Decisions:
        """What the file cannot hold is refused now, and not at the end."""
        given = self.manuscript.given
        new = {at: one if one == given[at] else tidied(one, given[at]) for at, one in wordings.items()}
        new = {at: one for at, one in new.items() if one != self.wording(at)}
        everything = self.wordings | new
        for at in new:
            if new[at] and not self.manuscript.has_room(at):
                raise InputError("the translation's file has no place for this; add it there, and start anew")
            self.manuscript.check(at, everything)
        return self.decisions.with_values(
            edits={at: edits_between(plain(given[at]), plain(one)) or None for at, one in new.items()},
            tags={
                at: None if one == given[at] else [(offset, tag.key) for offset, tag in placed(one)]
                for at, one in new.items()
            },
            states=dict.fromkeys(new),
        )

    def choosing(self, term: str, form: str) -> tuple[Edits, set[int]]:
        """The edits by which occurrences take the form, and the sentences in which that would be unsound."""
        brief = replace(self._review.brief, glossary=(GlossaryEntry(term, (form,)),))
        works = {
            one.start: Work(self.bitext[one.start : one.stop], [RequiredTerms(brief)]) for one in self._scopes
        }
        self._rounds.run(list(works.values()))
        edits = {first + at: own for first, work in works.items() for at, own in work.edits.items() if own}
        return edits, {first + fault.sentence for first, work in works.items() for fault in work.faults}

    def written(self) -> bytes:
        """The translation's file with the decisions, and every other byte as it was."""
        states: dict[int, State] = {}
        for at in {*self.wordings, *self.decisions.states}:
            unit = set(map(self.state, self.manuscript.unit_rows(at)))
            state: State = "draft" if "draft" in unit else "translated" if len(unit) > 1 else unit.pop()
            states |= dict.fromkeys(self.manuscript.unit_rows(at), state)
        return self.manuscript.written(
            self.wordings, states, self.decisions.notes, self.languages.target_locale
        )
