"""Proposes, weighs and chooses, phenomenon by phenomenon, until nothing more gains."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from docweft.discourse.phenomenon import Bitext, Fault, Phenomenon
from docweft.document import apply_edits
from docweft.edits import composed
from docweft.engines.protocol import Ability, Engine, ScoringEngine
from docweft.language.annotation import Annotator
from docweft.language.pairs import Pair
from docweft.pipeline.choosing import Choices, best_state, compatible, default_weights, edits_by_sentence
from docweft.pipeline.proposing import Work, harms_code, proposed
from docweft.pipeline.retrying import Afresh, Retrier, Retry, is_worth_a_retry
from docweft.pipeline.weighing.chances import FOR_A_DRAFT, FOR_A_PERSON, FOR_A_WARNING
from docweft.pipeline.weighing.faults import fault_of, faults_in, reported
from docweft.pipeline.weighing.weigher import Slot, Verdict, Weigher
from docweft.search.problem import Problem

_MOST_WORDINGS = 12
"""A sentence that has been reworded this often is not settling."""


def _never(pairs: Sequence[Pair]) -> list[str]:
    return [""] * len(pairs)


class Rounds:
    def __init__(
        self,
        annotator: Annotator,
        engine: Engine | None = None,
        *,
        is_draft: bool = False,
        weights: Mapping[str, float] | None = None,
    ) -> None:
        """A draft is an engine's. Any other translation is taken for a person's, and has a higher bar."""
        self.annotator, self._engine, self._is_draft = annotator, engine, is_draft
        self._weights, self._bar = weights or {}, FOR_A_DRAFT if is_draft else FOR_A_PERSON
        self._retrier = Retrier(engine, annotator) if engine else None
        scorer = cast(ScoringEngine, engine) if engine and Ability.SCORE in engine.abilities else None
        least = min(self._bar, FOR_A_WARNING)
        self.weigher = Weigher(annotator.languages.target, least, scorer, is_draft, self._weights)

    def run(self, works: Sequence[Work], afresh: Afresh = _never) -> None:
        """They go together only to fill the engine's batches. Only changed sentences are annotated again."""
        while any(len(work.left) < len(work.phenomena) for work in works):
            for number in range(max(len(work.phenomena) for work in works)):
                while waiting := [
                    one for one in works if number < len(one.phenomena) and number not in one.left
                ]:
                    self._turn(waiting, number, afresh)

    def weighed(self, turns: Sequence[tuple[Work, Phenomenon]]) -> list[list[Slot]]:
        candidates = proposed(turns, self._engine, self.annotator, is_draft=self._is_draft)
        return self.weigher.weigh(
            [(work.bitext, some) for (work, _), some in zip(turns, candidates, strict=True)]
        )

    def problem(self, work: Work, choices: Choices) -> Problem:
        options = [one.candidate if one else None for one in choices.options]
        features = [feature for each in work.phenomena for feature in each.features(work.bitext, options)]
        weights = {
            name: self._weights.get(name, weight) for name, weight in default_weights(work.phenomena).items()
        }
        return choices.problem(self._bar, features, weights)

    def _turn(self, works: list[Work], number: int, afresh: Afresh) -> None:
        """Either changes a work, or notes the faults that its phenomenon leaves in it."""
        turns = [(work, work.phenomena[number]) for work in works]
        chosen: dict[Work, list[Fault]] = {}
        retries: list[tuple[Work, Retry]] = []
        for (work, phenomenon), slots in zip(turns, self.weighed(turns), strict=True):
            work.left[number] = reported(slots, phenomenon.faults(work.bitext))
            slots = [
                slot
                for slot in slots
                if _is_open(work, fault_of(slot[0], slot), bool(slot[0].candidate.required))
            ]
            chosen[work] = self._edits(work, slots, work.left[number])
            retries += [] if chosen[work] else [(work, one) for one in self._retries(work, number, slots)]
        for work, fault in self._rewordings(retries, afresh):
            chosen[work].append(fault)
        self._apply(chosen)

    def _edits(self, work: Work, slots: list[Slot], faults: list[Fault]) -> list[Fault]:
        exact = [
            one
            for one in faults
            if one.sure
            and one.chance is None
            and _is_open(work, one)
            and not harms_code(one.changes, work.bitext, one.kind)
        ]
        verdicts = []
        if slots:
            choices = Choices.among(work.bitext, (slot for slot in slots if not slot[0].is_proposal))
            verdicts = choices.chosen(best_state(self.problem(work, choices)))
        wanted = (*exact, *(fault_of(one, [one]) for one in verdicts))
        return compatible(one for one in wanted if _has_effect(one, work.bitext))

    def _retries(self, work: Work, number: int, slots: list[Slot]) -> list[Retry]:
        retries: dict[int, Retry] = {}
        for fault in work.left[number] if self._retrier else ():
            if self._retrier and self._retrier.can_help(fault) and _is_open(work, fault):
                retries.setdefault(fault.sentence, Retry(work.bitext, fault.sentence)).faults.append(fault)
        for slot in slots if self._retrier else ():
            best = max(
                slot, key=lambda one: one.log_odds + one.signs.get("suggestion_probability", 0)
            ).candidate
            if best.suggestion and (self._is_draft or best.required != "note"):
                retries.setdefault(best.sentence, Retry(work.bitext, best.sentence)).required.append(best)
        # A second try takes up the requirements that the first could not meet together.
        fresh = [
            one
            for at, one in retries.items()
            if work.retries[number, at] <= bool(one.required) and work.may_reword(at)
        ]
        work.retries.update((number, one.sentence) for one in fresh)
        return fresh

    def _rewordings(self, retries: list[tuple[Work, Retry]], afresh: Afresh) -> list[tuple[Work, Fault]]:
        if not retries or not self._retrier:
            return []
        self._retrier.find_wordings([retry for _, retry in retries], afresh)
        asked = [(retry.bitext, list(map(retry.candidate, retry.wordings))) for _, retry in retries]
        taken: dict[Retry, Verdict] = {}
        untried: dict[Retry, list[tuple[Verdict, Pair]]] = {}
        for (_, retry), (_, candidates), slots in zip(retries, asked, self.weigher.weigh(asked), strict=True):
            verdicts = slots[0] if slots else []
            if verdicts and self._is_draft and retry.required:
                taken[retry] = verdicts[0]
            else:
                likely = (one for one in verdicts if one.chance >= self.weigher.least)
                untried[retry] = [(one, retry.wordings[candidates.index(one.candidate)]) for one in likely]
        groups: dict[tuple[Work, bool], list[Retry]] = defaultdict(list)
        for work, retry in retries:
            groups[work, {one.kind for one in retry.grounds} == {"omission"}].append(retry)
        for (work, is_omission), group in groups.items():
            while best := {retry: untried[retry].pop(0) for retry in group if untried.get(retry)}:
                for retry in self._mended(work, {one: pair for one, (_, pair) in best.items()}, is_omission):
                    taken[retry], untried[retry] = best[retry][0], []
        return [(work, _reworded(retry, taken[retry])) for work, retry in retries if retry in taken]

    def _mended(self, work: Work, wordings: Mapping[Retry, Pair], is_omission: bool) -> list[Retry]:
        """Those whose sentence loses a fault and gains none. One that was missing may gain a split term.

        They are tried together, since each try reads the whole document.
        """
        watched = [
            one for one in work.phenomena if not is_omission or one.name in ("omission", "placeholder")
        ]
        other = list(work.bitext)
        for retry, wording in wordings.items():
            other[retry.sentence] = wording
        before, after = (
            Counter(
                (one.sentence, one.kind)
                for one in faults_in(bitext, watched, self.weigher)
                if is_worth_a_retry(one)
            )
            for bitext in (work.bitext, other)
        )
        better, worse = ({sentence for sentence, _ in change} for change in (before - after, after - before))
        return [retry for retry in wordings if retry.sentence in better and retry.sentence not in worse]

    def _apply(self, chosen: Mapping[Work, list[Fault]]) -> None:
        changed = []
        for work, faults in chosen.items():
            work.mended += faults
            for at, edits in sorted(edits_by_sentence(faults).items()):
                work.left.clear()
                old = work.bitext[at].target.text
                new, wordings = apply_edits(old, edits), work.wordings[at]
                wordings.add(old)
                if (new in wordings or len(wordings) > _MOST_WORDINGS) and at not in work.unsettled:
                    _give_up(work, at)
                else:
                    work.edits[at] = composed(work.given[at].target.text, work.edits.get(at, []), edits)
                    changed.append((work, at, new))
        if changed:
            pairs = self.annotator.retargeted(
                [work.bitext[at] for work, at, _ in changed], [new for *_, new in changed]
            )
            for (work, at, _), pair in zip(changed, pairs, strict=True):
                work.bitext[at] = pair


def _reworded(retry: Retry, verdict: Verdict) -> Fault:
    reasons = dict.fromkeys(one.message for one in retry.grounds)
    return replace(fault_of(verdict, [verdict]), message="; ".join(reasons))


def _give_up(work: Work, sentence: int) -> None:
    """Where edits undo each other, none was an improvement. Only what is required is made again."""
    work.unsettled.add(sentence)
    work.bitext[sentence] = work.given[sentence]
    work.edits.pop(sentence, None)
    work.wordings.pop(sentence)
    work.mended = [one for one in work.mended if one.sentence != sentence]


def _is_open(work: Work, fault: Fault, is_required: bool = False) -> bool:
    for at in {fault.sentence, *(change.sentence for change in fault.changes)} & work.unsettled:
        if not is_required or len(work.wordings[at]) > 2:
            return False
    return work.may_mend(fault, work.bitext[fault.sentence])


def _has_effect(fault: Fault, bitext: Bitext) -> bool:
    return any(
        one.edit.span.of(bitext[one.sentence].target.text) != one.edit.replacement for one in fault.changes
    )
