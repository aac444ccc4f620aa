"""Weighed candidates as faults, with the severity that their chance gives them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from docweft.discourse.phenomenon import Bitext, Fault, Phenomenon, Severity
from docweft.document import Span
from docweft.pipeline.weighing.chances import FOR_A_NOTE, FOR_A_PERSON, FOR_A_WARNING
from docweft.pipeline.weighing.weigher import Slot, Verdict, Weigher


def faults_in(bitext: Bitext, phenomena: Sequence[Phenomenon], weigher: Weigher | None = None) -> list[Fault]:
    """All that `check` finds. A `weigher` that is kept asks nothing twice."""
    if not phenomena:
        return []
    weigher = weigher or Weigher(phenomena[0].brief.languages.target, FOR_A_WARNING)
    candidates = [one for each in phenomena for one in each.candidates(bitext, {}) if one.message]
    [slots] = weigher.weigh([(bitext, candidates)])
    return reported(slots, (fault for each in phenomena for fault in each.faults(bitext)))


def reported(slots: Iterable[Slot], exact: Iterable[Fault]) -> list[Fault]:
    """What lies within a graver fault is left out: a word of a longer term, a number in a dropped clause."""
    weighed = _said_once([fault_of(slot[0], slot) for slot in slots if _is_worth_a_note(slot)])
    grave: dict[tuple[str, int], list[Span]] = defaultdict(list)
    for fault in weighed:
        if fault.severity != "note" and fault.source_span:
            grave[fault.kind, fault.sentence].append(fault.source_span)

    def is_covered(fault: Fault) -> bool:
        own = fault.source_span
        return own is not None and any(
            span != own and span.contains(own) for span in grave.get((fault.kind, fault.sentence), ())
        )

    return [fault for fault in (*weighed, *exact) if not is_covered(fault)]


def _said_once(faults: list[Fault]) -> list[Fault]:
    """Two rules of agreement may accuse one word."""
    places: dict[object, Fault] = {}
    for fault in sorted(faults, key=lambda one: (one.sure, one.chance)):
        places[(fault.sentence, fault.span) if fault.kind == "agreement" else id(fault)] = fault
    kept = set(map(id, places.values()))
    return [fault for fault in faults if id(fault) in kept]


def fault_of(verdict: Verdict, slot: Slot) -> Fault:
    """Two ways to mend a place may share the chance, and leave no doubt that it needs mending."""
    one, chance = verdict.candidate, verdict.chance
    is_sure = (
        bool(one.changes)
        and not verdict.is_proposal
        and chance >= (FOR_A_WARNING if one.required else FOR_A_PERSON)
    )
    is_likely = sum(rival.chance for rival in slot) >= FOR_A_WARNING
    severity: Severity = (
        "error" if chance >= FOR_A_PERSON and not verdict.is_proposal else "warning" if is_likely else "note"
    )
    return Fault(
        one.kind,
        one.required or severity,
        one.message,
        one.sentence,
        one.span,
        one.source_span,
        one.evidence,
        one.changes,
        is_sure,
        rule=one.rule,
        chance=round(chance, 3),
    )


def _is_worth_a_note(slot: Slot) -> bool:
    best = slot[0].candidate
    return bool(best.message) and (bool(best.required) or sum(one.chance for one in slot) >= FOR_A_NOTE)
