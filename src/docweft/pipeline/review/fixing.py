"""Goes on from checking: mends a translation, and carries the edits back to its segments."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from docweft.discourse.phenomenon import Fault
from docweft.document import Edit, Place, Segment, Sentence, Span, apply_edits
from docweft.edits import composed, edits_between
from docweft.engines.protocol import Engine
from docweft.language.annotation import Annotator
from docweft.pipeline.mending import mend
from docweft.pipeline.pairing.files import PairedFile
from docweft.pipeline.review.bitexts import Part
from docweft.pipeline.review.checking import Review
from docweft.pipeline.review.findings import Checked, Location, Recorder


@dataclass(frozen=True, slots=True)
class Correction(Location):
    """A sentence that was changed, and the messages of the findings that this mended."""

    before: str
    after: str
    reasons: tuple[str, ...]


@dataclass
class Fixes:
    left: Checked
    edits: dict[PairedFile, dict[Segment, list[Edit]]] = field(default_factory=dict)
    corrections: list[Correction] = field(default_factory=list)


def fixes_for(review: Review, engine: Engine | None = None, *, change_approved: bool = False) -> Fixes:
    """What is wrong in an approved unit is left as a finding, unless `change_approved`."""
    annotator = Annotator(review.brief.languages)
    fixes = Fixes(review.empty_result(), {file: defaultdict(list) for file in review.files.files})
    for part in review.parts():
        bitext = part.bitext
        retranslated: list[Fault] = []
        kept = set() if change_approved else {at for at, one in enumerate(part.sentences) if one.is_approved}
        if engine:
            from docweft.pipeline.review.second_opinion import retranslate_faults

            bitext, retranslated = retranslate_faults(part, review, engine, annotator)
            bitext = [part.bitext[at] if at in kept else pair for at, pair in enumerate(bitext)]
        mended = mend(bitext, part.phenomena, annotator, partial(_may_mend, review, kept), review.dismissed)
        reasons: dict[int, list[str]] = defaultdict(list)
        for fault in (*retranslated, *mended.mended):
            for index in _sentences_of(fault):
                reasons[index].append(fault.message)
        edits = dict(mended.edits)
        for index, (given, revised) in enumerate(zip(part.bitext, bitext, strict=True)):
            if revised is not given:
                text = part.sentences[index].target.text
                edits[index] = composed(text, edits_between(text, revised.target.text), edits.get(index, []))
        recorder = Recorder(fixes.left, part.sentences, edits)
        recorder.record(review.wanted(mended.faults), review.dismissed)
        for index in sorted(filter(edits.get, edits)):
            _add(fixes, part, recorder, index, edits[index], reasons[index])
    return fixes


def _may_mend(review: Review, kept: set[int], fault: Fault) -> bool:
    return bool(review.wanted([fault])) and kept.isdisjoint(change.sentence for change in fault.changes)


def _sentences_of(fault: Fault) -> set[int]:
    return {fault.sentence, *(change.sentence for change in fault.changes)}


def _add(
    fixes: Fixes, part: Part, recorder: Recorder, index: int, edits: list[Edit], reasons: list[str]
) -> None:
    paired = part.sentences[index]
    for segment, edit in in_segments(paired.target, edits):
        fixes.edits[paired.document.file][segment].append(edit)
    start = edits[0].span.start
    texts = paired.target.text, apply_edits(paired.target.text, edits)
    fixes.corrections.append(
        Correction(*recorder.locate(index, Span(start, start)), *texts, tuple(dict.fromkeys(reasons)))
    )


def in_segments(sentence: Sentence, edits: Sequence[Edit]) -> Iterator[tuple[Segment, Edit]]:
    """An edit across a boundary, as between two subtitles, deals its words to the places that it covers."""
    for edit in edits:
        *firsts, last = sentence.locate(edit.span) or [_after(sentence, edit.span)]
        words = edit.replacement.split(" ")
        for segment, span in firsts:
            count = min(len(span.of(segment.text.plain).split()), max(len(words) - 1, 1))
            yield segment, Edit(span, " ".join(words[:count]))
            words = words[count:]
        replacement = " ".join(words)
        if not sentence.text and last.segment.text.plain:
            replacement = f" {replacement}" if last.span.start else f"{replacement} "
        yield last.segment, Edit(last.span, replacement)


def _after(sentence: Sentence, gap: Span) -> Place:
    """The space between two parts is in no segment, so what replaces it goes at the end of the first."""
    return sentence.locate(Span(gap.start, gap.start))[0]
