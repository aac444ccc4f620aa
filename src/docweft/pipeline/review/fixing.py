"""Goes on from checking: mends a translation, and carries the edits back to its segments."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from docweft.discourse.phenomenon import Fault
from docweft.document import Document, Edit, Place, Project, Segment, Sentence, Span, Text, apply_edits
from docweft.engines.protocol import Engine
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.pipeline.pairing.files import PairedFile
from docweft.pipeline.proposing import Work
from docweft.pipeline.review.bitexts import Part
from docweft.pipeline.review.checking import Review
from docweft.pipeline.review.dismissals import fingerprint
from docweft.pipeline.review.findings import Checked, Location, Recorder
from docweft.pipeline.rounds import Rounds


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
    rounds = Rounds(Annotator(review.brief.languages), engine)
    fixes = Fixes(review.empty_result(), {file: defaultdict(list) for file in review.files.files})
    for part in review.parts():
        kept = set() if change_approved else {at for at, one in enumerate(part.sentences) if one.is_approved}
        work = Work(
            part.bitext, part.phenomena, partial(_may_mend, review, kept), partial(_can_be_rewritten, part)
        )
        rounds.run([work], partial(_translated, review, engine))
        reasons: dict[int, list[str]] = defaultdict(list)
        for fault in work.mended:
            for index in _sentences_of(fault):
                reasons[index].append(fault.message)
        recorder = Recorder(fixes.left, part.sentences, work.edits)
        recorder.record(review.wanted(work.faults), review.dismissed)
        for index in sorted(filter(work.edits.get, work.edits)):
            _add(fixes, part, recorder, index, work.edits[index], reasons[index])
    return fixes


def _may_mend(review: Review, kept: set[int], fault: Fault, pair: Pair) -> bool:
    is_dismissed = bool(review.dismissed) and fingerprint(fault, pair) in review.dismissed
    return bool(review.wanted([fault])) and kept.isdisjoint(_sentences_of(fault)) and not is_dismissed


def _can_be_rewritten(part: Part, index: int) -> bool:
    """Not if it holds code, or needs a new paragraph or unit in the file: that is a job for `translate`."""
    sentence = part.sentences[index]
    has_code = sentence.source.atoms() or sentence.target.atoms()
    if has_code or not sentence.source.text or not sentence.target.parts:
        return False
    if sentence.target.text:
        return True
    file, (source, span) = sentence.document.file, sentence.source.parts[0]
    if sentence.target.parts[0].segment.text.plain:
        return span.of(source.text.plain) != source.text.plain
    return not file.target.bilingual


def _translated(review: Review, engine: Engine | None, pairs: Sequence[Pair]) -> list[str]:
    from docweft.pipeline.translating import Translator

    assert engine is not None
    segments = [Segment(Text(pair.source.text)) for pair in pairs]
    texts = Translator(engine, review.brief).by_sentence(Project([Document("", segments)])).texts
    return [texts.get(segment, segment.text).plain for segment in segments]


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
