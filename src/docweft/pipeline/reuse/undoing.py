"""Names the paragraphs that a person deleted or moved, since an update gives them the source's places."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from docweft.document import Segment
from docweft.pipeline.reuse.planning import Plan


def undone(plan: Plan) -> Iterator[tuple[Segment, str]]:
    """Strings go by their keys, and deleting one is how a new translation is asked for."""
    if plan.file.bilingual or any(one.key for one in plan.segments):
        return
    recorded = [one.source for one in plan.record if one.state == "made"]
    held = [one.entry.source for one in plan.wordings if one.entry]
    deleted = Counter(recorded) - Counter(held)
    # Paragraphs that a person merged share one place.
    theirs = list({one.segment: one.entry.source for one in plan.wordings if one.entry}.values())
    moved = _out_of_order(theirs, recorded) & _out_of_order(theirs, list(plan.identities.values()))
    for segment, source in plan.identities.items():
        if deleted[source] and segment not in plan.forerunners:
            yield segment, "its translation had been deleted; it is translated again"
        elif source in moved:
            yield segment, "its translation had been moved; it is back in the source's order"


def _out_of_order(ours: Sequence[str], others: Sequence[str]) -> set[str]:
    """Repeated paragraphs cannot be told apart, and so do not count."""
    here, there = Counter(ours), Counter(others)
    ours, others = ([one for one in side if here[one] == there[one] == 1] for side in (ours, others))
    blocks = SequenceMatcher(None, ours, others).get_matching_blocks()
    return set(ours).difference(*(ours[first : first + size] for first, _, size in blocks))
