"""A translator may move words to another sentence of the same segment, so a loss is looked for there too."""

from docweft.discourse.phenomenon import Bitext


def with_neighbours(bitext: Bitext, sentence: int) -> tuple[str, str] | None:
    """The source and the target of a sentence and those beside it in its segment; None if it is alone."""
    segment = bitext[sentence].segment
    near = [pair for pair in bitext[max(sentence - 1, 0) : sentence + 2] if pair.segment is segment]
    if segment is None or len(near) == 1:
        return None
    return " ".join(pair.source.text for pair in near), " ".join(pair.target.text for pair in near)
