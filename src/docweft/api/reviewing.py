"""Going through a translation finding by finding, as the review page does."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Unpack

from docweft.api.checking import Options, given_files, review_of
from docweft.api.inputs import PathName
from docweft.discourse.phenomenon import Fault
from docweft.discourse.terms.survey import survey
from docweft.document import Span, Text, apply_edits
from docweft.edits import inverse
from docweft.errors import InputError
from docweft.formats.po import PoFile
from docweft.formats.protocol import Request
from docweft.formats.resources.paired import PairedResources
from docweft.formats.tmx import TmxFile
from docweft.formats.xliff import XliffFile
from docweft.pipeline.review.dismissals import fingerprint
from docweft.pipeline.review.workbench import Decisions, Workbench


@dataclass(frozen=True)
class Row:
    """A sentence. `changed` are the spans of `target` that the reviewer's decisions wrote."""

    source: str
    target: str
    changed: list[Span]


@dataclass(frozen=True)
class OpenFinding:
    id: str
    kind: str
    severity: str
    message: str
    sentence: int
    span: Span
    source_span: Span | None
    proposal: str | None
    """The sentence after accepting; None if there is nothing to accept."""
    rule: str


@dataclass
class TermUse:
    source: str
    chosen: str | None
    renderings: dict[str, int] = field(default_factory=dict)
    places: list[tuple[int, Span, Span | None]] = field(default_factory=list)
    """The sentence, and the spans in its source and its translation."""


class Revision:
    """Takes the arguments of `check`, for one file. No file is changed: `data` gives the result."""

    def __init__(self, source: PathName, target: PathName | None = None, **options: Unpack[Options]) -> None:
        review = review_of(source, target, options, given_files())
        self.unchecked = review.empty_result().unchecked
        self._bench = Workbench(review)
        self.languages, self._file = self._bench.languages, review.files.files[0]
        self._terms: list[TermUse] | None = None

    @property
    def decisions(self) -> Decisions:
        """Set it to an earlier value to undo."""
        return self._bench.decisions

    @decisions.setter
    def decisions(self, decisions: Decisions) -> None:
        self._bench.written(decisions)  # what the format cannot hold is refused now, and not at the end
        if replace(decisions, dismissed=self.decisions.dismissed) != self.decisions:
            self._terms = None
        self._bench.adopt(decisions)

    def rows(self) -> list[Row]:
        edits = self.decisions.edits
        return [
            Row(
                pair.source.text,
                pair.target.text,
                [one.span for one in inverse(given.target.text, edits.get(at, []))],
            )
            for at, (given, pair) in enumerate(zip(self._bench.sentences, self._bench.bitext, strict=True))
        ]

    def findings(self) -> list[OpenFinding]:
        findings = []
        for name, first, fault in self._open_faults():
            at = first + fault.sentence
            own = {change.edit for change in fault.changes if change.sentence == fault.sentence}
            proposal = apply_edits(self._bench.bitext[at].target.text, own) if fault.changes else None
            findings.append(
                OpenFinding(
                    name,
                    fault.kind,
                    fault.severity,
                    fault.message,
                    at,
                    fault.span,
                    fault.source_span,
                    proposal,
                    fault.rule or fault.kind,
                )
            )
        return findings

    def terms(self) -> list[TermUse]:
        """The repeated nouns and names; those with the most renderings first."""
        if self._terms is None:
            self._terms = self._surveyed()
        return self._terms

    def _surveyed(self) -> list[TermUse]:
        uses: dict[str, TermUse] = {}
        for first, bitext in self._bench.scopes():
            for term in survey(bitext, self.languages):
                if term.word_class in ("noun", "name") and term.renderings:
                    name = term.source_form
                    use = uses.setdefault(name, TermUse(name, self.decisions.renderings.get(name)))
                    for one in term.renderings:
                        use.renderings[one.label] = use.renderings.get(one.label, 0) + one.count
                    use.places += (
                        (first + one.sentence, one.source_span, one.target_span) for one in term.occurrences
                    )
        return sorted(uses.values(), key=lambda use: (-len(use.renderings), -len(use.places)))

    def accept(self, finding: str) -> None:
        self.decisions = self._bench.accepting(*self._fault(finding))

    def dismiss(self, finding: str) -> None:
        self._fault(finding)
        self.decisions = replace(self.decisions, dismissed=(*self.decisions.dismissed, finding))

    def choose(self, term: str, rendering: str) -> None:
        """`rendering` is in its dictionary form."""
        if not term.strip() or not rendering.strip():
            raise InputError("give a term and its rendering")
        self.decisions = self._bench.choosing(_as_typed(term), _as_typed(rendering))

    def reword(self, sentence: int, text: str) -> None:
        if not 0 <= sentence < len(self._bench.bitext):
            raise InputError(f"there is no sentence {sentence}")
        self.decisions = self._bench.rewording(sentence, _as_typed(text))

    def data(self) -> bytes:
        data, file = self._bench.written(self.decisions), self._file.target
        if not isinstance(file, XliffFile | PoFile | TmxFile | PairedResources):
            return data
        # An edit needs words to lie in, so what was typed into an empty unit goes in as its translation.
        typed: dict[object, list[str]] = {}
        for at, edits in sorted(self.decisions.edits.items()):
            sentence = self._bench.sentences[at].target
            if edits and not (segment := sentence.parts[0].segment).text.plain:
                typed.setdefault(segment.locator, []).append(apply_edits(sentence.text, edits))
        if not typed:
            return data
        request = Request(*self.languages.locales)
        edited = (
            file.reopened(data)
            if isinstance(file, PairedResources)
            else file.parse(data, file.content.name, request)
        )
        both = zip(file.segments, edited.segments, strict=False)  # an emptied surplus key is gone
        texts = {new: Text(" ".join(typed[old])) for old, new in both if old in typed}
        return edited.translated(texts, self.languages.target_locale)

    def _open_faults(self) -> Iterator[tuple[str, int, Fault]]:
        dismissed = set(self.decisions.dismissed)
        for first, fault in self._bench.faults():
            at = first + fault.sentence
            if (name := f"{at}-{fingerprint(fault, self._bench.bitext[at])}") not in dismissed:
                yield name, first, fault

    def _fault(self, finding: str) -> tuple[int, Fault]:
        for name, first, fault in self._open_faults():
            if name == finding:
                return first, fault
        raise InputError("that finding is no longer open")


def _as_typed(text: str) -> str:
    """As a segment holds text: composed, and on one line."""
    line = unicodedata.normalize("NFC", " ".join(text.splitlines())).strip()
    return "".join(character for character in line if unicodedata.category(character) not in ("Cc", "Cs"))
