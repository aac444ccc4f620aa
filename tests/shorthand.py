"""What tests of several packages write often."""

from docweft.document import apply_edits


def rows(table):
    """The cells of each line, which ` | ` divides."""
    return [line.strip().split(" | ") for line in table.strip().splitlines()]


def changed(text, changes):
    return apply_edits(text, [change.edit for change in changes])


def found(phenomenon, bitext):
    """What `check` makes of one phenomenon."""
    from docweft.pipeline.weighing.faults import faults_in

    return faults_in(bitext, [phenomenon])


def improved(bitext, phenomena, engine=None, weights=None, **gates):
    """After `fix` or, with an engine, as its draft after `translate`."""
    from docweft.language.annotation import Annotator
    from docweft.pipeline.proposing import Work
    from docweft.pipeline.rounds import Rounds

    work, annotator = Work(bitext, phenomena, **gates), Annotator(phenomena[0].brief.languages)
    Rounds(annotator, engine, is_draft=bool(engine), weights=weights).run([work])
    return work


def surely_mended(text, faults):
    return changed(text, [change for fault in faults if fault.sure for change in fault.changes])
