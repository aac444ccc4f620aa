"""A search under way: the state, the best state so far, and the means to move on."""

from collections.abc import Callable, Iterable
from itertools import chain, pairwise
from math import inf, isfinite

import numpy as np

from docweft.errors import InputError
from docweft.search.kernels.walking import DECIDE, TIE, WEIGH, run
from docweft.search.layout import lay_out, value_slots
from docweft.search.problem import (
    RULE_WEIGHT,
    Floats,
    Ints,
    OptionScore,
    Problem,
    Result,
    State,
    Tracked,
    value_names,
)
from docweft.search.ragged import offsets_of, ranges
from docweft.search.settings import Settings
from docweft.search.validation import check_problem, check_state

ENDLESS = 2**62
_BETWEEN_SIGNALS = 2_000_000
"""Python sees Ctrl-C only when the loop returns."""


class Walker:
    """Schedules drive it through `advance`. It calls `watcher` at each of the steps in `stops`."""

    def __init__(self, problem: Problem, settings: Settings, seed: int) -> None:
        check_problem(problem)
        check_state(problem.options, problem.start)
        self.problem = problem
        self.walk = lay_out(problem, settings, seed)
        self.random = np.random.default_rng(seed % 2**64)
        self.max_steps = ENDLESS if settings.max_steps is None else settings.max_steps
        self._slots = value_slots(problem)
        tracked = [feature for feature in problem.features if isinstance(feature, Tracked)]
        self._trackers = [(each.name, self._slots[each.name], each.tracker()) for each in tracked]
        self.watch((), lambda: None)
        self._begin_at(problem.start)
        self.walk.target_score = settings.target_score

    def watch(self, stops: Iterable[int], watcher: Callable[[], None]) -> None:
        self._stops, self._watcher = iter(stops), watcher
        self._next_stop = next(self._stops, ENDLESS)

    @property
    def is_done(self) -> bool:
        walk = self.walk
        return bool(walk.stuck) or walk.steps >= self.max_steps or walk.score >= walk.target_score

    def advance(
        self,
        steps: int = ENDLESS,
        *,
        temperature: float = 0.0,
        cooling: float = 1.0,
        margin: float = TIE,
        rejections: int = ENDLESS,
        acceptances: int = ENDLESS,
    ) -> None:
        """Takes `steps` steps, unless more than `rejections` fail in a row or `acceptances` succeed."""
        walk = self.walk
        walk.temperature, walk.cooling, walk.margin = temperature, cooling, margin
        walk.rejected, walk.rejection_limit, walk.acceptance_limit = (
            0,
            rejections,
            walk.accepted + acceptances,
        )
        last = min(walk.steps + steps, self.max_steps)
        while True:
            while walk.steps >= self._next_stop:
                self._watcher()
                self._next_stop = next(self._stops, ENDLESS)
            if walk.stuck or walk.steps >= last:
                return
            walk.step_limit = min(last, self._next_stop, walk.steps + _BETWEEN_SIGNALS)
            self._run()
            if walk.steps < walk.step_limit:
                return

    def probe(self, steps: int) -> Floats:
        """What some moves would gain, but for those that break a hard limit. None of them is made."""
        walk, gains = self.walk, list[float]()
        pauses, walk.pauses = walk.pauses, True
        while len(gains) < steps and not self.is_done:
            self.advance(1, margin=inf)
            gains.append(walk.gain)
        walk.pauses = pauses
        return np.array([gain for gain in gains if abs(gain) < RULE_WEIGHT])

    def jump_to(self, phrases: Ints, sentences: Ints | None = None, threshold: float = -inf) -> None:
        """Takes some sentences, or all, from a copy of `walk.phrases`, if that gains over `threshold`."""
        walk, move = self.walk, self.walk.move
        sentences = self.differences(phrases) if sentences is None else sentences
        firsts = walk.base[sentences]
        places = ranges(firsts, walk.base[sentences + 1] - firsts)
        old, new = walk.phrases[places], phrases[places]
        is_closer = new == walk.menu.closer
        offsets = offsets_of(~is_closer)[offsets_of(walk.base[sentences + 1] - firsts)]
        exchanged = np.concatenate([~old[old != walk.menu.closer], new[~is_closer]])
        move.edits, move.exchanges = len(sentences), len(exchanged)
        for field, content in (
            (move.sentence, sentences),
            (move.first, firsts),
            (move.last, firsts + walk.size[sentences]),
            (move.offsets, offsets),
            (move.fresh, new[~is_closer]),
            (move.exchanged, exchanged),
        ):
            field[: len(content)] = content
        walk.phase, walk.threshold, walk.step_limit = WEIGH, threshold, walk.steps
        self._run()

    def focus(self, sentence: int, first: int, count: int) -> None:
        """Keeps the moves to some neighbouring options of one sentence, until `widen`."""
        proposer = self.walk.proposer
        proposer.sentence, proposer.is_focused = sentence, True
        proposer.head, proposer.tail = first, self.walk.size.item(sentence) - first - count

    def widen(self) -> None:
        proposer = self.walk.proposer
        proposer.is_focused = proposer.head = proposer.tail = proposer.stay = self.walk.stuck = 0

    def return_to_best(self) -> None:
        walk = self.walk
        if walk.stray_count and walk.score < walk.target_score:
            strayed = np.sort(walk.strayed[: walk.stray_count])
            self.jump_to(walk.best_phrases, strayed)
            walk.has_strayed[strayed], walk.stray_count = 0, 0

    def differences(self, phrases: Ints) -> Ints:
        """The sentences in which the state differs from a copy of `walk.phrases`."""
        places = np.flatnonzero(phrases != self.walk.phrases)
        return np.unique(np.searchsorted(self.walk.base, places, side="right") - 1).astype(np.int32)

    def current(self) -> Result:
        return self._result(self.walk.phrases, self.walk.values)

    def best(self) -> Result:
        return self._result(self.walk.best_phrases, self.walk.best_values)

    def _begin_at(self, state: State) -> None:
        walk = self.walk
        phrases = walk.phrases.copy()
        sizes = np.array([len(row) for row in state], np.int32)
        phrases[ranges(walk.base[:-1], sizes)] = list(chain.from_iterable(state))
        self.jump_to(phrases, np.arange(len(state), dtype=np.int32))
        walk.best_phrases[:], walk.best_values[:], walk.lead, walk.accepted = phrases, walk.values, 0, 0

    def _run(self) -> None:
        walk = self.walk
        run(walk)
        while walk.phase == DECIDE:
            if self._trackers:
                self._ask_trackers()
            run(walk)

    def _ask_trackers(self) -> None:
        walk, move, changes = self.walk, self.walk.move, {}
        for edit in range(move.edits):
            sentence = move.sentence.item(edit)
            base = walk.base.item(sentence)
            row = walk.phrases[base : base + walk.size.item(sentence)].tolist()
            fresh = move.fresh[move.offsets.item(edit) : move.offsets.item(edit + 1)].tolist()
            row[move.first.item(edit) - base : move.last.item(edit) - base] = fresh
            changes[sentence] = row
        for name, slot, tracker in self._trackers:
            walk.rises[slot] = rise = tracker.propose(changes)
            if not isfinite(rise):
                raise InputError(f"the feature '{name}' gave {rise}; it must give a finite number")
            walk.gain += walk.weights.item(slot) * rise
        if walk.gain > walk.threshold:
            for _, _, tracker in self._trackers:
                tracker.commit()

    def _result(self, phrases: Ints, kept: Floats) -> Result:
        is_used = phrases != self.walk.menu.closer
        used = phrases[is_used]
        flat, offsets = used.tolist(), offsets_of(is_used)[self.walk.base].tolist()
        values = {}
        for feature in self.problem.features:
            if isinstance(feature, OptionScore):
                values[feature.name] = float(feature.values[used].sum(dtype=np.float64))
            else:
                values.update({name: kept.item(self._slots[name]) for name in value_names(feature)})
        score = sum(self.problem.weights[name] * value for name, value in values.items())
        state = [flat[first:last] for first, last in pairwise(offsets)]
        return Result(state, score, values, self.walk.steps)
