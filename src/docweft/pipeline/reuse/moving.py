"""Lets a person's translation follow its source into another file."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field

from docweft.pipeline.reuse.tracing import Wording


@dataclass(eq=False)
class Holding:
    """The translations in an output, and the digests of the segments that its source has now."""

    kind: object
    """Markup means something only in its own format."""
    sources: Set[str]
    wordings: list[Wording]
    adopted: list[Wording] = field(default_factory=list)


def hand_over(holdings: Sequence[Holding]) -> None:
    wanting = {
        (one.kind, source): one
        for one in reversed(holdings)
        for source in one.sources - {own.entry.source for own in one.wordings if own.entry}
    }
    for giver in holdings:
        staying: list[Wording] = []
        for wording in giver.wordings:
            source = wording.entry.source if wording.entry else None
            is_homeless = source and source not in giver.sources and wording.has_human_work
            taker = wanting.pop((giver.kind, source or ""), None) if is_homeless else None
            (taker.adopted if taker else staying).append(wording)
        giver.wordings = staying
