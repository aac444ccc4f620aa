"""Keeps a translation's faults current: at once near an edit, and later in the whole document."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from docweft.discourse.phenomenon import Bitext, Fault, Phenomenon
from docweft.discourse.terms.survey import survey
from docweft.document import Span
from docweft.language.pairs import Pair
from docweft.pipeline.jobs.parts import packed
from docweft.pipeline.review.checking import Review
from docweft.pipeline.weighing.faults import faults_in
from docweft.pipeline.weighing.weigher import Weigher
from docweft.runtime.progress import report

SHORT = 40
"""Sentences in a document that is checked whole after every step."""
_CONTEXT = 3
_BY_MAJORITY = ("term", "formality")
"""These judge a sentence by the rest of its document, and one edit hardly moves their counts."""


@dataclass
class TermUse:
    source: str
    chosen: str | None = None
    renderings: dict[str, int] = field(default_factory=dict)
    places: list[tuple[int, Span, Span | None, str | None]] = field(default_factory=list)
    """The sentence, the spans in its source and its translation, and the rendering."""


@dataclass
class Survey:
    """What a reading of one whole document found. Sentences count through the file."""

    faults: dict[int, list[Fault]]
    terms: list[TermUse]
    informed: dict[str, object]
    """What some phenomena collected, by name."""


class _Reporting(list[Pair]):
    """Reports at each sentence that is gone through, so that whoever watches can stop the work at once."""

    def __init__(self, pairs: Bitext, done: int, total: int) -> None:
        super().__init__(pairs)
        self._progress = done, total

    def __iter__(self) -> Iterator[Pair]:
        for pair in super().__iter__():
            report("Checking", *self._progress)
            yield pair


def surveyed(review: Review, bitext: Bitext, first: int, weigher: Weigher) -> Survey:
    """In the parts that `check` reads."""
    runs = (list(run) for _, run in groupby(bitext, lambda pair: pair.segment or pair))
    sizes = ((run, sum(len(pair.source.text) for pair in run)) for run in runs)
    parts = [[pair for run in some for pair in run] for some in packed(sizes)]
    informed, total = review.phenomena(), 2 * len(parts) + 1
    for number, part in enumerate(parts if len(bitext) > SHORT else ()):
        for phenomenon in informed:
            if len(parts) > 1 or phenomenon.name in _BY_MAJORITY:
                phenomenon.collect(_Reporting(part, number, total))
    faults: dict[int, list[Fault]] = {}
    phenomena, start = informed if len(parts) > 1 else review.phenomena(), first
    for number, part in enumerate(parts, start=len(parts)):
        faults |= _by_sentence(review, _Reporting(part, number, total), start, phenomena, weigher)
        start += len(part)
    terms = list(_terms(review, _Reporting(bitext, total - 1, total), first))
    collected = {one.name: one.collected for one in informed if one.name in _BY_MAJORITY}
    return Survey(faults, terms, collected)


def recheck(
    review: Review, bitext: Bitext, scope: range, rows: set[int], known: Survey, weigher: Weigher
) -> None:
    """Brings `known` up to date for these rows of the file's `bitext`, reading only their neighbourhood."""
    near = {at for row in rows for at in range(row - _CONTEXT, row + _CONTEXT + 1) if at in scope}
    for at, faults in known.faults.items():
        if any(change.sentence in rows for fault in faults for change in fault.changes):
            known.faults[at] = [
                replace(one, changes=()) if any(each.sentence in rows for each in one.changes) else one
                for one in faults
            ]
    for _, run in groupby(enumerate(sorted(near)), lambda both: both[1] - both[0]):
        window = [at for _, at in run]
        phenomena = review.phenomena()
        for one in phenomena:
            one.collected = known.informed.get(one.name, one.collected)
        found = _by_sentence(review, bitext[window[0] : window[-1] + 1], window[0], phenomena, weigher)
        known.faults |= {at: found.get(at, []) for at in window if at in rows}


def _by_sentence(
    review: Review, bitext: Bitext, first: int, phenomena: Sequence[Phenomenon], weigher: Weigher
) -> dict[int, list[Fault]]:
    found = defaultdict(list)
    for fault in sorted(review.wanted(faults_in(bitext, phenomena, weigher)), key=lambda fault: fault.span):
        changes = tuple(replace(one, sentence=first + one.sentence) for one in fault.changes)
        at = first + fault.sentence
        found[at].append(replace(fault, sentence=at, changes=changes, evidence=()))
    return dict(found)


def _terms(review: Review, bitext: Bitext, first: int) -> Iterator[TermUse]:
    for term in survey(bitext, review.brief.languages):
        if term.word_class in ("noun", "name") and term.renderings:
            use = TermUse(term.source_form)
            for one in term.renderings:
                use.renderings[one.label] = use.renderings.get(one.label, 0) + one.count
            labels = {id(each): one.label for one in term.renderings for each in one.occurrences}
            use.places += (
                (first + one.sentence, one.source_span, one.target_span, labels.get(id(one)))
                for one in term.occurrences
            )
            yield use
