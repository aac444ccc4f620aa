"""Cuts a block of source and target sentences into beads: the smallest groups that translate each other."""

from collections.abc import Sequence
from itertools import groupby
from math import sqrt

from docweft.document import Sentence
from docweft.language.sentence_alignment import Bead, Embed, align_sentences

_ODD_LENGTH = 2.5
"""In the units of Gale and Church (1993): about one true pair in thirty differs by more."""
_SHORTEST_MISSING = (40, 120)
"""In characters, of source and of target text. Less may be a translator's terseness or wordiness."""
_LONGEST_JOINED = 2500

Block = tuple[list[Sentence], list[Sentence]]
"""Source and target sentences that are known to translate each other as a whole."""


def beads_of(blocks: Sequence[Block], ratio: float, embed: Embed) -> list[list[Bead]]:
    """`ratio` is the usual length of a translation over that of its source."""
    evident = [_evident_beads(block, ratio) for block in blocks]
    # All the doubtful blocks go to the encoder together, to fill its batches.
    doubtful = [block for block, beads in zip(blocks, evident, strict=True) if beads is None]
    texts = [([one.text for one in sources], [one.text for one in targets]) for sources, targets in doubtful]
    aligned = iter(align_sentences(texts, ratio, embed))
    return [
        beads or _confirmed(next(aligned), block, ratio) for block, beads in zip(blocks, evident, strict=True)
    ]


def _evident_beads(block: Block, ratio: float) -> list[Bead] | None:
    """Most blocks need no encoder: they are tiny, or their sentences match one for one in length."""
    sources, targets = block
    # A key that one side lacks is one fault, however many sentences it has.
    is_one_sided_key = not (sources[0].text and targets[0].text) and any(
        part.segment.key for part in sources[0].parts
    )
    if len(sources) + len(targets) <= 3 or is_one_sided_key:
        return [(range(len(sources)), range(len(targets)))]
    if len(sources) == len(targets) <= 12 and not any(
        is_odd(one.text, other.text, ratio) for one, other in zip(sources, targets, strict=True)
    ):
        return [(range(index, index + 1),) * 2 for index in range(len(sources))]
    if not targets[0].text:
        return [(range(index, index + 1), range(0)) for index in range(len(sources))]
    if not sources[0].text:
        return [(range(0), range(index, index + 1)) for index in range(len(targets))]
    return None


def _confirmed(beads: list[Bead], block: Block, ratio: float) -> list[Bead]:
    """Sentences stay without a counterpart only if their neighbours have no room for them.

    Otherwise the two sides were probably cut at other places, so they are joined to both neighbours, and the
    word alignment decides.
    """
    runs = [list(run) for _, run in groupby(beads, key=lambda bead: bead if all(bead) else None)]
    result: list[Bead] = []
    joins_next = False
    for index, run in enumerate(runs):
        around = _spanning([bead for near in runs[max(index - 1, 0) : index + 2] for bead in near])
        if all(run[0]) and not joins_next:
            result += run
        elif all(run[0]):
            result[-1], joins_next = _spanning([result[-1], *run]), False
        elif _is_missing(_spanning(run), around, block, ratio):
            result += run
        else:
            result[-1:], joins_next = [_spanning([*result[-1:], *run])], True
    return result


def _is_missing(gap: Bead, around: Bead, block: Block, ratio: float) -> bool:
    def lengths(bead: Bead) -> tuple[float, float]:
        source, target = (
            sum(len(side[index].text) for index in chosen) for side, chosen in zip(block, bead, strict=True)
        )
        return source * ratio, target

    (source, target), (source_around, target_around) = lengths(gap), lengths(around)
    if source_around + target_around > _LONGEST_JOINED:
        return True
    side = 0 if source > target else 1
    segment, span = block[side][gap[side].start].parts[0]
    is_whole_segment = span.of(segment.text.plain) == segment.text.plain
    if all(gap) or (abs(source - target) < _SHORTEST_MISSING[side] and not is_whole_segment):
        return False
    return (source_around - target_around) / (source - target) > (0.4 if is_whole_segment else 0.7)


def _spanning(beads: Sequence[Bead]) -> Bead:
    return range(beads[0][0].start, beads[-1][0].stop), range(beads[0][1].start, beads[-1][1].stop)


def is_odd(source: str, target: str, ratio: float) -> bool:
    expected = ratio * len(source)
    return abs(expected - len(target)) > _ODD_LENGTH * sqrt((expected + len(target)) / 2 + 5)
