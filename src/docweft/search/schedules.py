"""The schedules: when to accept a worse state, and when to stop."""

from collections import deque
from math import exp, log, sqrt

import numpy as np

from docweft.search.annealing import anneal
from docweft.search.kernels.walking import TIE
from docweft.search.settings import (
    AartsLaarhoven,
    Annealing,
    GeometricDecay,
    HillClimbing,
    LocalBeam,
    Schedule,
)
from docweft.search.walker import Walker


def follow(schedule: Schedule, walker: Walker) -> None:
    match schedule:
        case Annealing():
            anneal(walker, schedule.effort)
        case HillClimbing():
            walker.advance(rejections=schedule.max_rejected)
        case GeometricDecay():
            on_acceptance = schedule.step_on_acceptance
            walker.walk.coldest = exp(-30)
            walker.walk.cooling_on_acceptance = schedule.factor if on_acceptance else 1
            walker.advance(temperature=schedule.temperature, cooling=1 if on_acceptance else schedule.factor)
        case AartsLaarhoven():
            _cool_by_variance(schedule, walker)
        case LocalBeam():
            _keep_beam(schedule, walker)


def _cool_by_variance(schedule: AartsLaarhoven, walker: Walker) -> None:
    """Aarts and van Laarhoven 1985: chains of steps at one temperature, until the mean score levels off."""
    walk = walker.walk
    temperature = _first_temperature(schedule, walker)
    means: deque[float] = deque(maxlen=schedule.window + 1)
    first_mean = None
    while not walker.is_done and temperature > exp(-30):
        walk.score_sum, walk.score_squares, before = walk.score, walk.score**2, walk.accepted
        walker.advance(schedule.chain_length, temperature=temperature)
        count = walk.accepted - before + 1
        mean = -walk.score_sum / count
        deviation = sqrt(max(walk.score_squares / count - mean**2, 0))
        means.append(mean)
        first_mean = first_mean or abs(mean)
        cooler = (
            temperature / (1 + temperature * log(1 + schedule.delta) / (3 * deviation)) if deviation else 0
        )
        if len(means) > schedule.window:
            slope = abs(means[0] - means[-1]) / schedule.window / (temperature - cooler or TIE)
            if cooler * slope < schedule.epsilon * first_mean:
                return
        temperature = cooler


def _first_temperature(schedule: AartsLaarhoven, walker: Walker) -> float:
    """The temperature at which the wanted share of moves would be accepted."""
    gains = walker.probe(max(schedule.warm_up, 1))
    losses = -gains[gains < 0]
    wanted = schedule.initial_acceptance
    surplus = len(losses) * wanted - np.count_nonzero(gains >= 0) * (1 - wanted)
    return float(losses.mean() / log(len(losses) / surplus)) if surplus > 0 else 100.0


def _keep_beam(schedule: LocalBeam, walker: Walker) -> None:
    """A member keeps its turn until it yields a state for the beam, since changing members takes time."""
    walk = walker.walk
    beam = {walk.phrases.tobytes(): walk.score}
    turn, rejected = 100, 0
    while not walker.is_done and rejected <= schedule.max_rejected:
        member = list(beam)[walker.random.integers(len(beam))]
        walker.jump_to(np.frombuffer(member, np.int32))
        worst = min(beam, key=beam.__getitem__)
        before = walk.steps
        walker.advance(turn, margin=beam[worst] - walk.score + TIE, acceptances=1)
        rejected += walk.steps - before
        if (state := walk.phrases.tobytes()) not in beam:
            beam[state], rejected = walk.score, 0
            if len(beam) > schedule.size:
                del beam[worst]
