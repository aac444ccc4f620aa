"""Shows an engine that reads context what `check` finds in its draft, and asks again for those sentences."""

from collections import defaultdict

from docweft.engines.protocol import Engine, Request
from docweft.language.annotation import Annotator
from docweft.pipeline.annotating import masks_of, reworded
from docweft.pipeline.briefing import context_of
from docweft.pipeline.mending import fault_counts, serious_faults
from docweft.pipeline.revising import Work
from docweft.pipeline.verifying import flaws_of


def ask_again(work: Work, engine: Engine, annotator: Annotator) -> None:
    """For faults that no edit is sure to mend. A reply is kept if it loses a fault and gains none."""
    faults = serious_faults(work.bitext, work.phenomena)
    notes: dict[int, list[str]] = defaultdict(list)
    for fault in faults:
        if not fault.sure:
            notes[fault.sentence].append(f"Mend this fault of an earlier translation: {fault.message}.")
    sources = [pair.source.text for pair in work.bitext]
    requests = [
        Request(sources[at], tuple(work.suggestions.get(at, ())), context=context_of(sources, at, own))
        for at, own in notes.items()
    ]
    sound = {
        at: reply.text
        for at, [reply, *_] in zip(notes, engine.translate(requests), strict=True)
        if not any(flaws_of(sources[at], masks_of(work.bitext[at]), reply, annotator.languages))
    }
    if not sound:
        return
    pairs = reworded([work.bitext[at] for at in sound], list(sound.values()), annotator)
    new = dict(zip(sound, pairs, strict=True))
    left = serious_faults([new.get(at, pair) for at, pair in enumerate(work.bitext)], work.phenomena)
    before, after = fault_counts(faults), fault_counts(left)
    for at in new.keys() & {at for at, _ in before - after} - {at for at, _ in after - before}:
        work.bitext[at] = new[at]
