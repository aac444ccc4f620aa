"""What tests of several packages write often."""

from docweft.document import apply_edits


def rows(table):
    """The cells of each line, which ` | ` divides."""
    return [line.strip().split(" | ") for line in table.strip().splitlines()]


def changed(text, changes):
    return apply_edits(text, [change.edit for change in changes])


def surely_mended(text, faults):
    return changed(text, [change for fault in faults if fault.sure for change in fault.changes])
