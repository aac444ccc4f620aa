"""What `check` reports: each fault at its place in the user's file."""

from collections import defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import get_args

from docweft.discourse.phenomenon import Evidence, Fault, Kind, Severity
from docweft.document import Edit, LanguagePair, Span, apply_edits
from docweft.edits import span_before
from docweft.pipeline.pairing.sentences import PairedSentence
from docweft.pipeline.review.dismissals import fingerprint_in

_EVIDENCE_FOR_A_LABEL = 5
"""A finding shows a few places for each rendering; `Checked.terms` has them all."""


@dataclass(frozen=True, slots=True)
class Location:
    """A place in the translation.

    `segment` counts from 1 in its document, and `line` from 1 in its file. `span` is in characters of the
    segment's text, without markup. `sentence` is an index into `Checked.sentences`.
    """

    file: str
    document: str
    segment: int
    line: int | None
    span: Span
    sentence: int

    def __str__(self) -> str:
        return f"{self.file}:{self.line}" if self.line else f"{self.file}, segment {self.segment}"


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A sentence, and the words in it that matter."""

    text: str
    span: Span | None

    @property
    def words(self) -> str:
        return self.span.of(self.text) if self.span else ""


@dataclass(frozen=True, slots=True)
class Sighting(Location):
    """Evidence for a finding, such as another occurrence of its term."""

    label: str
    source: Excerpt
    target: Excerpt


@dataclass(frozen=True, slots=True)
class Replacement(Location):
    old: str
    new: str


@dataclass(frozen=True, slots=True)
class Finding(Location):
    """`id` stays the same while the sentence does, wherever it moves.

    `edit` is made whole or not at all, and `proposal` is the sentence after it. `fix` makes it if `sure`.
    """

    id: str
    kind: Kind
    severity: Severity
    message: str
    source: Excerpt
    target: Excerpt
    evidence: tuple[Sighting, ...]
    edit: tuple[Replacement, ...]
    proposal: str | None
    sure: bool
    rule: str
    """The check that found it."""
    chance: float | None
    """That its edit is an improvement or, without one, that it is real. An exact check has none."""
    key: str | None = None
    """The string's name, in a resource file."""


@dataclass(frozen=True, slots=True)
class CheckedSentence(Location):
    source: str
    target: str


@dataclass
class Checked:
    languages: LanguagePair
    findings: list[Finding] = field(default_factory=list)
    dismissed: list[Finding] = field(default_factory=list)
    unchecked: list[str] = field(default_factory=list)
    """What was not checked, in sentences for the user."""
    sentences: list[CheckedSentence] = field(default_factory=list)
    terms: list[tuple[Sighting, ...]] = field(default_factory=list)
    """For each term that has a finding, all its occurrences, labelled with their renderings."""

    @property
    def passed(self) -> bool:
        return not self.has("warning")

    def has(self, least: Severity) -> bool:
        """Whether any finding is this grave, or graver."""
        order = get_args(Severity)
        return any(order.index(one.severity) <= order.index(least) for one in self.findings)

    @property
    def words(self) -> int:
        return sum(len(sentence.source.split()) for sentence in self.sentences)

    def count(self, severity: Severity) -> int:
        return sum(finding.severity == severity for finding in self.findings)


def together(results: Sequence[Checked]) -> Checked:
    """For a list of a project's findings. Several target languages are joined by commas."""
    if len(results) == 1:
        return results[0]
    targets = ",".join(dict.fromkeys(one.languages.target for one in results))
    return Checked(
        LanguagePair(results[0].languages.source, targets),
        [finding for one in results for finding in one.findings],
        [finding for one in results for finding in one.dismissed],
        list(dict.fromkeys(sentence for one in results for sentence in one.unchecked)),
        [sentence for one in results for sentence in one.sentences],
    )


def by_label(sightings: Iterable[Sighting]) -> dict[str, list[Sighting]]:
    """The largest group first."""
    groups = defaultdict(list)
    for sighting in sightings:
        groups[sighting.label].append(sighting)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


class Recorder:
    """Adds one part of a text to a result.

    If the part was mended, `edits` lead to it from the file's text. Excerpts then show the mended sentences,
    and locations are still those of the file.
    """

    def __init__(
        self,
        result: Checked,
        sentences: Sequence[PairedSentence],
        edits: Mapping[int, Sequence[Edit]] | None = None,
    ) -> None:
        self._result, self._sentences, self._edits = result, sentences, edits or {}
        self._first = len(result.sentences)
        self._texts = [
            apply_edits(each.target.text, self._edits.get(index, ())) for index, each in enumerate(sentences)
        ]
        self._evidence: dict[int, tuple[Sighting, ...]] = {}

    def record(self, faults: Iterable[Fault], dismissed: Container[str] = ()) -> None:
        self._result.sentences += [
            CheckedSentence(*self.locate(index, Span(0, len(text))), self._sentences[index].source.text, text)
            for index, text in enumerate(self._texts)
        ]
        for fault in sorted(faults, key=lambda fault: (fault.sentence, fault.span)):
            finding = self._finding(fault)
            (self._result.dismissed if finding.id in dismissed else self._result.findings).append(finding)

    def locate(self, index: int, span: Span) -> tuple[str, str, int, int | None, Span, int]:
        """The fields of a `Location`. A span that crosses segments is placed in the first."""
        paired = self._sentences[index]
        document, sentence = paired.document, paired.target
        if index in self._edits:
            span = span_before(span, sentence.text, self._edits[index])
        for segment, inside in (sentence.locate(span) or sentence.parts)[:1]:
            number, line = document.numbers[segment], document.file.line_of(segment, inside.start)
            return str(document.file.path), document.id, number, line, inside, self._first + index
        return str(document.file.path), document.id, 1, 1, span, self._first + index

    def _finding(self, fault: Fault) -> Finding:
        text = self._texts[fault.sentence]
        edit = tuple(
            Replacement(*self.locate(at, edit.span), edit.span.of(self._texts[at]), edit.replacement)
            for at, edit in dict.fromkeys((change.sentence, change.edit) for change in fault.changes)
        )
        own = {change.edit for change in fault.changes if change.sentence == fault.sentence}
        return Finding(
            *self.locate(fault.sentence, fault.span),
            id=fingerprint_in(fault, self._sentences[fault.sentence].source.text, text),
            kind=fault.kind,
            severity=fault.severity,
            message=fault.message,
            source=Excerpt(self._sentences[fault.sentence].source.text, fault.source_span),
            target=Excerpt(text, fault.span),
            evidence=self._sightings(fault),
            edit=edit,
            proposal=apply_edits(text, own) if own else None,
            sure=fault.sure and bool(edit),
            rule=fault.rule or fault.kind,
            chance=fault.chance,
            key=next((part.segment.key for part in self._sentences[fault.sentence].target.parts), None),
        )

    def _sightings(self, fault: Fault) -> tuple[Sighting, ...]:
        # The faults of a term share one tuple, which is long where the term is frequent.
        if id(fault.evidence) not in self._evidence:
            sightings = tuple(map(self._sighting, fault.evidence))
            if fault.kind == "term" and sightings:
                self._result.terms.append(sightings)
            self._evidence[id(fault.evidence)] = tuple(
                each for group in by_label(sightings).values() for each in group[:_EVIDENCE_FOR_A_LABEL]
            )
        return self._evidence[id(fault.evidence)]

    def _sighting(self, evidence: Evidence) -> Sighting:
        source, target = self._sentences[evidence.sentence].source.text, self._texts[evidence.sentence]
        return Sighting(
            *self.locate(evidence.sentence, evidence.target_span or Span(0, len(target))),
            evidence.label,
            Excerpt(source, evidence.source_span),
            Excerpt(target, evidence.target_span),
        )
