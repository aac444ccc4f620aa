"""Gathers a phenomenon's candidates for the documents in hand, less those that a hard gate forbids."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace

from docweft.discourse.phenomenon import Bitext, Candidate, Change, Fault, Phenomenon
from docweft.document import Edit, Span
from docweft.engines.protocol import Ability, Engine, Request
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.language.placeholders import find_placeholders
from docweft.pipeline.annotating import masks_of, reworded
from docweft.pipeline.screening import flaws_of

_ALTERNATIVES = 6


@dataclass(eq=False)
class Work:
    """One document, or a part of one, while it is being improved."""

    given: Bitext
    phenomena: Sequence[Phenomenon]
    may_mend: Callable[[Fault, Pair], bool] = lambda fault, pair: True
    """False for a fault that the user has dismissed or switched off, or whose unit is approved."""
    may_reword: Callable[[int], bool] = lambda sentence: True
    """Whether an engine may write the sentence anew."""
    bitext: list[Pair] = field(init=False)
    edits: dict[int, list[Edit]] = field(default_factory=dict)
    """By sentence, as edits of the translation that was given."""
    mended: list[Fault] = field(default_factory=list)
    """Their spans are in the wording that the sentence had at the time."""
    left: dict[int, list[Fault]] = field(default_factory=dict)
    """The faults in `bitext`, by the number of each phenomenon that has seen it as it is."""
    wordings: dict[int, set[str]] = field(default_factory=lambda: defaultdict(set))
    unsettled: set[int] = field(default_factory=set)
    retries: Counter[tuple[int, int]] = field(default_factory=Counter)
    alternatives: dict[Pair, list[Pair]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.bitext = list(self.given)

    @property
    def faults(self) -> list[Fault]:
        return [fault for _, faults in sorted(self.left.items()) for fault in faults]


def proposed(
    turns: Sequence[tuple[Work, Phenomenon]], engine: Engine | None, annotator: Annotator, *, is_draft: bool
) -> list[list[Candidate]]:
    doubts = [
        sorted({at for at in each.doubts(work.bitext) if not work.bitext[at].fixed})
        if engine and is_draft
        else []
        for work, each in turns
    ]
    if engine and Ability.N_BEST in engine.abilities:
        asked = [
            (work, work.bitext[at]) for (work, _), some in zip(turns, doubts, strict=True) for at in some
        ]
        _find_alternatives([one for one in asked if one[1] not in one[0].alternatives], engine, annotator)
    found = []
    for (work, phenomenon), sentences in zip(turns, doubts, strict=True):
        alternatives = {at: work.alternatives.get(work.bitext[at], []) for at in sentences}
        candidates = [
            one
            for one in phenomenon.candidates(work.bitext, alternatives)
            if (is_draft or one.message) and not work.bitext[one.sentence].fixed
        ]
        found.append(_past_the_gates(candidates, work))
    return found


def harms_code(changes: Iterable[Change], bitext: Bitext, kind: str) -> bool:
    for change in changes:
        pair = bitext[change.sentence]
        placeholders = [] if kind == "placeholder" else find_placeholders(pair.target.text)
        if any(map(change.edit.span.overlaps, (*pair.target_atoms, *(each.span for each in placeholders)))):
            return True
    return False


def _past_the_gates(candidates: list[Candidate], work: Work) -> list[Candidate]:
    """Words that the user asked for may be inflected, and not replaced."""
    held: dict[int, list[Span]] = defaultdict(list)
    for phenomenon in work.phenomena if candidates else ():
        for sentence, span in phenomenon.held(work.bitext):
            held[sentence].append(span)
    return [
        one if not harms_code(one.changes, work.bitext, one.kind) else replace(one, changes=())
        for one in candidates
        if one.required
        or one.kind in ("agreement", "pronoun")
        or not any(map(one.span.overlaps, held[one.sentence]))
    ]


def _find_alternatives(asked: list[tuple[Work, Pair]], engine: Engine, annotator: Annotator) -> None:
    """The engine's next best translations, as far as they are sound."""
    if not asked:
        return
    replies = engine.translate([Request(pair.source.text) for _, pair in asked], _ALTERNATIVES)
    sound = []
    for (work, pair), others in zip(asked, replies, strict=True):
        work.alternatives[pair] = []
        sound += [
            (work, pair, other.text)
            for other in others
            if not any(flaws_of(pair.source.text, masks_of(pair), other, annotator.languages))
        ]
    pairs = reworded([pair for _, pair, _ in sound], [text for *_, text in sound], annotator)
    for (work, pair, _), other in zip(sound, pairs, strict=True):
        work.alternatives[pair].append(other)
