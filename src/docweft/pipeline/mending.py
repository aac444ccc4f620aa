"""Makes the changes that the phenomena are sure of, again and again until none is left."""

from collections import Counter, defaultdict
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass, field

from docweft.discourse.phenomenon import Bitext, Fault, Phenomenon
from docweft.document import Edit, apply_edits
from docweft.edits import composed
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.language.placeholders import find_placeholders
from docweft.pipeline.review.dismissals import fingerprint

_MOST_WORDINGS = 12
"""A sentence that has been reworded this often is not settling."""


@dataclass
class Mended:
    bitext: list[Pair]
    edits: dict[int, list[Edit]] = field(default_factory=dict)
    """By sentence, as edits of the translation that was given."""
    mended: list[Fault] = field(default_factory=list)
    """Their spans are in the wording that the sentence had at the time."""
    faults: list[Fault] = field(default_factory=list)
    """Those that are left in `bitext`."""


def mend(
    bitext: Bitext,
    phenomena: Sequence[Phenomenon],
    annotator: Annotator,
    accept: Callable[[Fault], bool] | None = None,
    dismissed: Container[str] = (),
) -> Mended:
    """Phenomena take turns in their order. Only changed sentences are annotated again.

    Sure faults are mended unless `accept` refuses them or their fingerprint is `dismissed`.
    """
    untouchable: set[int] = set()

    def is_wanted(fault: Fault, current: Bitext) -> bool:
        return (
            fault.sure
            and not any(change.sentence in untouchable for change in fault.changes)
            and (accept is None or accept(fault))
            and not (dismissed and fingerprint(fault, current[fault.sentence]) in dismissed)
        )

    while True:
        result, unsettled = _attempt(bitext, phenomena, annotator, is_wanted)
        if not unsettled:
            return result
        # Where two rules undo each other, neither was sure after all: the sentence stays as it came.
        untouchable |= unsettled


def faults_in(bitext: Bitext, phenomena: Sequence[Phenomenon]) -> list[Fault]:
    return [fault for each in phenomena for fault in each.faults(bitext)]


def serious_faults(bitext: Bitext, phenomena: Sequence[Phenomenon]) -> list[Fault]:
    return [fault for fault in faults_in(bitext, phenomena) if fault.severity != "note"]


def fault_counts(faults: Sequence[Fault]) -> Counter[tuple[int, str]]:
    """By sentence and kind, to tell whether a rewording lost or gained any."""
    return Counter((fault.sentence, fault.kind) for fault in faults)


def _attempt(
    bitext: Bitext,
    phenomena: Sequence[Phenomenon],
    annotator: Annotator,
    is_wanted: Callable[[Fault, Bitext], bool],
) -> tuple[Mended, set[int]]:
    result = Mended(list(bitext))
    wordings: dict[int, set[str]] = defaultdict(set)
    left: list[list[Fault]] = []
    while len(left) < len(phenomena):
        faults = list(phenomena[len(left)].faults(result.bitext))
        chosen, edits = _compatible(
            [each for each in faults if is_wanted(each, result.bitext)], result.bitext
        )
        if not chosen:
            left.append(faults)
            continue
        left = []
        texts = {
            index: apply_edits(result.bitext[index].target.text, edits[index]) for index in sorted(edits)
        }
        for index in texts:
            wordings[index].add(result.bitext[index].target.text)
        if unsettled := {i for i in texts if texts[i] in wordings[i] or len(wordings[i]) > _MOST_WORDINGS}:
            return result, unsettled
        pairs = annotator.retargeted([result.bitext[index] for index in texts], list(texts.values()))
        for index, pair in zip(texts, pairs, strict=True):
            result.bitext[index] = pair
            result.edits[index] = composed(
                bitext[index].target.text, result.edits.get(index, []), edits[index]
            )
        result.mended += chosen
    result.faults = [fault for faults in left for fault in faults]
    return result, set()


def _compatible(faults: list[Fault], bitext: Bitext) -> tuple[list[Fault], dict[int, list[Edit]]]:
    """Faults whose changes can all be made at once. The others are looked at again afterwards."""
    chosen: list[Fault] = []
    edits: dict[int, list[Edit]] = defaultdict(list)
    for fault in faults:
        changes = [
            (change.sentence, change.edit)
            for change in dict.fromkeys(fault.changes)
            if change.edit.span.of(bitext[change.sentence].target.text) != change.edit.replacement
        ]
        is_free = not any(edit.adjoins(other) for at, edit in changes for other in edits.get(at, ()))
        if changes and is_free and not any(_harms_code(edit, bitext[at], fault) for at, edit in changes):
            chosen.append(fault)
            for at, edit in changes:
                edits[at].append(edit)
    return chosen, edits


def _harms_code(edit: Edit, pair: Pair, fault: Fault) -> bool:
    placeholders = [] if fault.kind == "placeholder" else find_placeholders(pair.target.text)
    return any(map(edit.span.overlaps, (*pair.target_atoms, *(each.span for each in placeholders))))
