"""Keeps a translation annotated while a person mends it, so that each step costs only what it changes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby

from docweft.discourse.phenomenon import Bitext, Fault
from docweft.discourse.terms.phenomenon import Terms
from docweft.document import Edit, Segment, apply_edits
from docweft.edits import composed, edits_between
from docweft.errors import InputError
from docweft.formats.glossary import GlossaryEntry
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.pipeline.proposing import Work
from docweft.pipeline.review.checking import Review
from docweft.pipeline.review.fixing import in_segments
from docweft.pipeline.rounds import Rounds
from docweft.pipeline.weighing.faults import faults_in

Edits = Mapping[int, list[Edit]]
"""By sentence, counted through the whole file."""


@dataclass(frozen=True)
class Decisions:
    """All that a reviewer has done so far."""

    edits: Edits = field(default_factory=dict)
    """Of the sentences as the file has them."""
    dismissed: tuple[str, ...] = ()
    renderings: Mapping[str, str] = field(default_factory=dict)
    """By source term. They count as glossary entries."""


class Workbench:
    """For one file. Its methods give new decisions, which take effect once they are `adopt`ed."""

    def __init__(self, review: Review) -> None:
        self._review, self._annotator = review, Annotator(review.brief.languages)
        self.languages, self.decisions = review.brief.languages, Decisions()
        self._rounds = Rounds(self._annotator)
        parts = list(review.parts())
        self.sentences = [sentence for part in parts for sentence in part.sentences]
        self._given = [pair for part in parts for pair in part.bitext]
        self.bitext = list(self._given)
        self._scopes: list[slice] = []
        for _, scope in groupby(parts, key=lambda part: id(part.phenomena)):
            start = self._scopes[-1].stop if self._scopes else 0
            self._scopes.append(slice(start, start + sum(len(part.bitext) for part in scope)))
        self._faults: dict[int, list[Fault]] = {}

    def scopes(self) -> Iterator[tuple[int, Bitext]]:
        """Each document, after the number of its first sentence."""
        return ((scope.start, self.bitext[scope]) for scope in self._scopes)

    def faults(self) -> Iterator[tuple[int, Fault]]:
        """Each after its document's first sentence, from which the fault's own numbers count."""
        chosen = {
            term.lower(): GlossaryEntry(term, (form,)) for term, form in self.decisions.renderings.items()
        }
        kept = (entry for entry in self._review.brief.glossary if entry.source.lower() not in chosen)
        review = replace(self._review, brief=replace(self._review.brief, glossary=(*kept, *chosen.values())))
        for first, bitext in self.scopes():
            if first not in self._faults:
                found = review.wanted(faults_in(bitext, review.phenomena(), self._rounds.weigher))
                self._faults[first] = sorted(found, key=lambda fault: (fault.sentence, fault.span))
            yield from ((first, fault) for fault in self._faults[first])

    def adopt(self, decisions: Decisions) -> None:
        old, new = self.decisions.edits, decisions.edits
        changed = [index for index in old.keys() | new.keys() if old.get(index) != new.get(index)]
        given = [self._given[index] for index in changed]
        texts = [
            apply_edits(pair.target.text, new.get(at, ())) for at, pair in zip(changed, given, strict=True)
        ]
        for index, pair in zip(changed, self._annotator.retargeted(given, texts), strict=True):
            self.bitext[index] = pair if new.get(index) else self._given[index]
        for scope in self._scopes:
            is_touched = any(scope.start <= index < scope.stop for index in changed)
            if is_touched or decisions.renderings != self.decisions.renderings:
                self._faults.pop(scope.start, None)
        self.decisions = decisions

    def accepting(self, first: int, fault: Fault) -> Decisions:
        edits = defaultdict(list)
        for change in dict.fromkeys(fault.changes):
            edits[first + change.sentence].append(change.edit)
        return self._with(edits)

    def rewording(self, index: int, text: str) -> Decisions:
        pair = self.bitext[index]
        edits = edits_between(pair.target.text, text)
        given = self.sentences[index].target
        codes = {atom.of(given.text) for atom in given.atoms()}
        atoms = [atom for atom in pair.target_atoms if atom.of(pair.target.text) in codes]
        if any(edit.span.overlaps(atom) for edit in edits for atom in atoms):
            raise InputError("that would change code or a placeholder, which must stay as it is")
        return self._with({index: edits})

    def choosing(self, term: str, form: str) -> Decisions:
        """Every occurrence takes the form, inflected, and the words that agree with it follow."""
        brief = replace(self._review.brief, glossary=(GlossaryEntry(term, (form,)),))
        works = {first: Work(bitext, [Terms(brief)], _is_required) for first, bitext in self.scopes()}
        self._rounds.run(list(works.values()))
        edits = {first + index: own for first, work in works.items() for index, own in work.edits.items()}
        return replace(self._with(edits), renderings={**self.decisions.renderings, term: form})

    def written(self, decisions: Decisions) -> bytes:
        """The translation's file with the edits, and every other byte as it was."""
        edits: dict[Segment, list[Edit]] = defaultdict(list)
        for index, own in sorted(decisions.edits.items()):
            for segment, edit in in_segments(self.sentences[index].target, own):
                edits[segment].append(edit)
        return self._review.files.files[0].edited(edits)

    def _with(self, edits: Edits) -> Decisions:
        merged = dict(self.decisions.edits)
        for index, own in edits.items():
            if not self.sentences[index].target.parts:
                raise InputError("the translation's file has no place for this sentence")
            merged[index] = composed(self._given[index].target.text, merged.get(index, []), own)
        return replace(self.decisions, edits=merged)


def _is_required(fault: Fault, pair: Pair) -> bool:
    return fault.rule == "glossary"
