"""Lets an engine retranslate the sentences of a user's translation that have an error or a warning."""

from docweft.discourse.phenomenon import Bitext, Fault
from docweft.document import Document, Project, Segment, Text
from docweft.engines.protocol import Engine
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.pipeline.mending import fault_counts, serious_faults
from docweft.pipeline.pairing.sentences import PairedSentence
from docweft.pipeline.review.bitexts import Part
from docweft.pipeline.review.checking import Review
from docweft.pipeline.review.dismissals import fingerprint
from docweft.pipeline.revising import Reviser, Work
from docweft.pipeline.translating import Translator


def retranslate_faults(
    part: Part, review: Review, engine: Engine, annotator: Annotator
) -> tuple[list[Pair], list[Fault]]:
    """The new bitext, and the faults that it is rid of.

    The user's wording is worth more than the engine's. So a sentence is retranslated only if no sure edit
    mends it, and the result is kept only if it has fewer faults and none of a new kind.
    """
    before = serious_faults(part.bitext, part.phenomena)
    spared = {f.sentence for f in before if fingerprint(f, part.bitext[f.sentence]) in review.dismissed}
    wanted = [
        fault
        for fault in review.wanted(before)
        if not fault.sure
        and fault.sentence not in spared
        and _can_be_rewritten(part.sentences[fault.sentence])
    ]
    if not wanted:
        return part.bitext, []
    work = Work(part.bitext, part.phenomena)
    missing = sorted({fault.sentence for fault in wanted if _is_mostly_missing(fault, part.bitext)})
    for index, pair in zip(
        missing, _translated([part.bitext[i] for i in missing], review, engine, annotator), strict=True
    ):
        work.bitext[index] = pair
    Reviser(engine, annotator).revise([work])

    counts = fault_counts(before), fault_counts(serious_faults(work.bitext, part.phenomena))
    fewer, more = counts[0] - counts[1], {index for index, _ in counts[1] - counts[0]}
    # A sentence that was missing is better there, even with a term to mend.
    more -= {
        index for index in missing if not (counts[1][index, "omission"] or counts[1][index, "placeholder"])
    }
    mended = [
        fault for fault in wanted if (fault.sentence, fault.kind) in fewer and fault.sentence not in more
    ]
    kept = {
        index
        for fault in mended
        for index in (fault.sentence, *(change.sentence for change in fault.changes))
    }
    return [work.bitext[i] if i in kept - spared else pair for i, pair in enumerate(part.bitext)], mended


def _can_be_rewritten(sentence: PairedSentence) -> bool:
    """Not if it holds code, or needs a new paragraph or unit in the file: that is a job for `translate`."""
    has_code = sentence.source.atoms() or sentence.target.atoms()
    if has_code or not sentence.source.text or not sentence.target.parts:
        return False
    if sentence.target.text:
        return True
    file, (source, span) = sentence.document.file, sentence.source.parts[0]
    if sentence.target.parts[0].segment.text.plain:
        return span.of(source.text.plain) != source.text.plain
    return not file.target.bilingual


def _is_mostly_missing(fault: Fault, bitext: Bitext) -> bool:
    """For a number or a few words, a whole new sentence by the engine would cost more than it mends."""
    if fault.kind != "omission" or not fault.source_span:
        return False
    return len(fault.source_span.of(text := bitext[fault.sentence].source.text)) >= len(text) / 2


def _translated(pairs: list[Pair], review: Review, engine: Engine, annotator: Annotator) -> list[Pair]:
    if not pairs:
        return []
    segments = [Segment(Text(pair.source.text)) for pair in pairs]
    texts = Translator(engine, review.brief).by_sentence(Project([Document("", segments)])).texts
    return annotator.retargeted(pairs, [texts.get(segment, segment.text).plain for segment in segments])
