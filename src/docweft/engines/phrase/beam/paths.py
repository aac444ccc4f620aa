"""The best paths through the beam decoder's hypotheses, in order (Eppstein 1998).

A path is the best path, traced from the end, with some detours: arcs that lost in recombination. Each
detour has a loss, and the next best path always differs from an earlier one in its last detour only.
"""

import heapq
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from docweft.engines.phrase.beam.structs import Arcs, Hypotheses

_END = -1


class _Detour(NamedTuple):
    loss: float
    into: int
    origin: int
    option: int


def best_paths(hypotheses: Hypotheses, arcs: Arcs, finished: list[int]) -> Iterator[list[int]]:
    """The options along each path. `finished` are the complete hypotheses, the best first."""
    previous, options, scores = hypotheses.previous.data, hypotheses.option.data, hypotheses.score.data

    def path(detours: tuple[_Detour, ...]) -> list[int]:
        found, node = [], finished[0]
        for detour in (*detours, None):
            while node != (detour.into if detour else 0) and not (detour and detour.into == _END):
                found.append(options[node])
                node = previous[node]
            if detour:
                found += [detour.option] * (detour.into != _END)
                node = detour.origin
        return found[::-1]

    yield path(())
    known: dict[int, list[_Detour]] = {0: []}

    def detours_up_to(node: int) -> list[_Detour]:
        """Those that lead into the best path to `node`, the cheapest first."""
        trail = []
        while node not in known:
            trail.append(node)
            node = previous[node]
        for later in reversed(trail):
            own, arc = [], hypotheses.last_arc.item(later)
            while arc >= 0:
                loss = scores[later] - arcs.score.item(arc)
                own.append(_Detour(loss, later, arcs.previous.item(arc), arcs.option.item(arc)))
                arc = arcs.earlier.item(arc)
            known[later], node = sorted(known[node] + own) if own else known[node], later
        return known[node]

    endings = [_Detour(scores[finished[0]] - scores[node], _END, node, 0) for node in finished[1:]]
    queue: list[tuple[float, int, tuple[_Detour, ...], list[_Detour], int]] = []
    order = count()

    def offer(loss: float, taken: tuple[_Detour, ...], choices: list[_Detour], index: int) -> None:
        if index < len(choices):
            heapq.heappush(queue, (loss + choices[index].loss, next(order), taken, choices, index))

    offer(0, (), sorted(endings + detours_up_to(finished[0])), 0)
    while queue:
        loss, _, taken, choices, index = heapq.heappop(queue)
        detour = choices[index]
        yield path((*taken, detour))
        offer(loss - detour.loss, taken, choices, index + 1)
        offer(loss, (*taken, detour), detours_up_to(detour.origin), 0)
