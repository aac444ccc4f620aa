"""Lays a problem out in the structs that the kernels work on, with every sentence still empty."""

from math import inf, log
from typing import get_args

import numpy as np

from docweft.errors import InputError
from docweft.search.kernels import structs
from docweft.search.kernels.cohesion import SCORERS
from docweft.search.kernels.counts import Q_VALUE, TYPE_TOKEN, Counts, Side
from docweft.search.kernels.links import Links
from docweft.search.kernels.ngram import ngram_scorer
from docweft.search.kernels.rebuilding import PATHS
from docweft.search.kernels.structs import Fluency, Lengths, Menu, Move, Proposer, Rivals, Space, Walk
from docweft.search.problem import (
    Cohesion,
    CountTable,
    Distortion,
    Floats,
    Formula,
    Ints,
    LongJumps,
    NgramScore,
    OptionScore,
    Parity,
    Problem,
    Reordering,
    SentenceLength,
    SlotLinks,
    Tracked,
    value_names,
)
from docweft.search.ragged import best_in_groups, offsets_of, rows_of
from docweft.search.settings import OPERATION_NAMES, Settings

PROHIBITIVE = 1e30
_FIXED = {Distortion: structs.DISTORTION, LongJumps: structs.LONG_JUMPS, Reordering: structs.REORDERING}


def value_slots(problem: Problem) -> dict[str, int]:
    """Where each feature's value is kept. Option scores share one place, as their weighted sum."""
    slots: dict[str, int] = {}
    free = structs.FIXED_SLOTS
    for feature in problem.features:
        if type(feature) in _FIXED:
            if _FIXED[type(feature)] in slots.values():
                raise InputError(f"'{feature.name}' is a second feature of a kind that allows only one")
            slots.update({name: at for at, name in enumerate(value_names(feature), _FIXED[type(feature)])})
        elif not isinstance(feature, OptionScore):
            slots[feature.name] = free
            free += 1
    return slots


def lay_out(problem: Problem, settings: Settings, seed: int) -> Walk:
    slots = value_slots(problem)
    weights = np.zeros(max([structs.FIXED_SLOTS - 1, *slots.values()]) + 1)
    weights[structs.OPTION_SCORES] = 1
    weights[list(slots.values())] = [problem.weights[name] for name in slots]
    base = offsets_of(problem.options.sentence_lengths + 1)
    count, room = len(base) - 1, int(base[-1])
    phrases = np.full(room, len(problem.options.sentence), np.int32)
    walk = Walk(
        sentence_count=count,
        base=base,
        size=_zeros(count),
        phrases=phrases,
        menu=menu_of(problem, base),
        move=Move(
            **{field: _zeros(count + 2) for field in ("sentence", "first", "last", "offsets")},
            fresh=_zeros(room),
            exchanged=_zeros(2 * room),
        ),
        slots=len(weights),
        weights=weights,
        **{field: np.zeros(len(weights)) for field in ("values", "rises", "best_values")},
        jump_limit=room,
        counts_first_jump=True,
        pauses=any(isinstance(feature, Tracked) for feature in problem.features),
        cooling=1,
        cooling_on_acceptance=1,
        target_score=inf,
        best_phrases=phrases.copy(),
        strayed=_zeros(count),
        has_strayed=_zeros(count),
    )
    _add_features(walk, problem, slots)
    walk.proposer = _proposer(walk, problem, settings, seed)
    return walk


def _zeros(size: int) -> Ints:
    return np.zeros(size, np.int32)


def option_scores(problem: Problem) -> Floats:
    """The weighted sum of each option's own scores."""
    scores = np.zeros(len(problem.options.sentence))
    for feature in problem.features:
        if isinstance(feature, OptionScore):
            scores += problem.weights[feature.name] * np.asarray(feature.values, np.float64)
    return scores


def menu_of(problem: Problem, base: Ints) -> Menu:
    options, scores = problem.options, option_scores(problem)
    position = base[options.sentence] + options.start
    opens_span = (np.diff(position, prepend=-1) != 0) | (np.diff(options.end, prepend=-1) != 0)
    span, firsts = np.cumsum(opens_span) - 1, np.flatnonzero(opens_span)
    return Menu(
        start=np.append(options.start, 0),
        end=np.append(options.end, 0),
        span=span,
        scores=scores,
        closer=len(scores),
        ranked=best_in_groups(span, scores if problem.promise is None else problem.promise, None),
        first_rank=np.append(firsts, len(scores)),
        span_end=options.end[firsts],
        first_span=np.searchsorted(position[firsts], np.arange(base[-1] + 1)),
    )


def _add_features(walk: Walk, problem: Problem, slots: dict[str, int]) -> None:
    fluencies, lengths, spaces, tables, links = [], [], [], [], []
    for feature in problem.features:
        walk.scores_order |= type(feature) in _FIXED
        match feature:
            case Distortion():
                walk.counts_first_jump = feature.counts_first_jump
                if feature.limit is not None and structs.LONG_JUMPS not in slots.values():
                    walk.jump_limit, walk.weights[structs.LONG_JUMPS] = feature.limit, PROHIBITIVE
            case LongJumps():
                walk.jump_limit = feature.limit
            case Cohesion():
                spaces.append(_space(feature, slots[feature.name]))
            case Reordering():
                walk.scores_reordering = True
                walk.reordering = np.append(feature.values, np.zeros(6))
            case NgramScore():
                fluencies.append(_fluency(walk, feature, slots[feature.name]))
            case SentenceLength() | Parity():
                lengths.append(_lengths(walk, feature, slots[feature.name]))
            case CountTable():
                tables.append(_counts(feature, slots[feature.name]))
            case SlotLinks():
                links.append(_links(feature, slots[feature.name]))
    walk.fluencies, walk.lengths, walk.tables, walk.links = fluencies, lengths, tables, links
    walk.fluency_count, walk.length_count = len(fluencies), len(lengths)
    walk.spaces, walk.space_count = spaces, len(spaces)
    walk.table_count, walk.link_count = len(tables), len(links)


def _fluency(walk: Walk, feature: NgramScore, slot: int) -> Fluency:
    room = len(walk.phrases)
    return Fluency(slot=slot, scorer=ngram_scorer(feature), states=np.full(room, -1), scores=np.zeros(room))


def _lengths(walk: Walk, feature: SentenceLength | Parity, slot: int) -> Lengths:
    terms: Floats = np.zeros(5)
    if isinstance(feature, SentenceLength):
        longer = 1 - feature.identical - feature.shorter
        shorter_decay, longer_decay = feature.shorter_decay, feature.longer_decay
        chances = [
            feature.shorter * shorter_decay,
            1 - shorter_decay,
            longer * longer_decay,
            1 - longer_decay,
        ]
        if min(feature.identical, feature.shorter, longer, *chances) <= 0:
            raise InputError(f"the probabilities of '{feature.name}' must lie between 0 and 1")
        terms[:] = [log(chance) for chance in (feature.identical, *chances)]
        # Every sentence begins empty, which is as short as it can be.
        missing = np.diff(walk.base) - 1
        walk.values[slot] = np.where(missing, terms[1] + (missing - 1) * terms[2], terms[0]).sum()
    return Lengths(
        slot=slot,
        is_parity=isinstance(feature, Parity),
        sizes=feature.sizes,
        written=_zeros(walk.sentence_count),
        terms=terms,
    )


def _space(feature: Cohesion, slot: int) -> Space:
    samples = np.zeros(0) if feature.samples is None else np.sort(feature.samples)
    return Space(
        slot=slot,
        scorer=SCORERS.index(feature.scorer),
        order=feature.order,
        dimensions=feature.vectors.shape[1],
        vectors=feature.vectors,
        offsets=feature.offsets,
        words=feature.words,
        constants=feature.constants,
        samples=samples,
        sample_count=len(samples),
        text=_zeros(2 * (len(feature.words) + feature.order)),
        history=np.zeros(feature.vectors.shape[1]),
    )


def _counts(feature: CountTable, slot: int) -> Counts:
    formula = get_args(Formula).index(feature.formula)
    table = Counts(slot=slot, formula=formula, offsets=feature.offsets)
    target_ids, targets = np.unique(feature.target_ids, return_inverse=True)
    if formula >= TYPE_TOKEN:
        table.pairs, table.count = targets.astype(np.int32), _zeros(len(target_ids))
        return table
    source_ids, sources = np.unique(feature.source_ids, return_inverse=True)
    keys, pairs = np.unique(sources.astype(np.int64) << 32 | targets, return_inverse=True)
    table.pairs, table.count = pairs.astype(np.int32), _zeros(len(keys))
    table.sources = _side(keys >> 32, len(source_ids))
    table.targets = _side(keys & 0xFFFFFFFF, len(target_ids))
    given = feature.source_weights
    table.source_weights = np.ones(len(source_ids)) if given is None else given[source_ids.astype(np.intp)]
    table.shares = np.zeros(len(source_ids))
    return table


def _side(of_pair: np.ndarray, size: int) -> Side:
    return Side(
        of_pair=of_pair,
        first=offsets_of(np.bincount(of_pair, minlength=size)),
        degree=_zeros(size),
        pairs=_zeros(len(of_pair)),
        place=_zeros(len(of_pair)),
        occurrences=_zeros(size),
        squares=np.zeros(size, np.int64),
    )


def _links(feature: SlotLinks, slot: int) -> Links:
    named = np.concatenate([feature.slots, np.ravel(feature.links)])
    slot_ids, numbers = np.unique(named, return_inverse=True)
    ends = numbers[len(feature.slots) :].reshape(-1, 2)
    real = ends[:, 0] != ends[:, 1]
    owners, partners = ends[real].ravel(), ends[real, ::-1].ravel()
    order = np.argsort(owners, kind="stable")
    strengths, slots = np.repeat(np.asarray(feature.strengths)[real], 2), numbers[: len(feature.slots)]
    at_stake = np.bincount(owners, np.abs(strengths), len(slot_ids))[slots]
    return Links(
        slot=slot,
        offsets=feature.offsets,
        slots=slots,
        values=np.unique(feature.values, return_inverse=True)[1] + 1,
        filled=_zeros(len(slot_ids)),
        first_link=offsets_of(np.bincount(owners, minlength=len(slot_ids))),
        partners=partners[order],
        strengths=strengths[order],
        stakes=np.bincount(rows_of(feature.offsets), at_stake, len(feature.offsets) - 1),
    )


def _proposer(walk: Walk, problem: Problem, settings: Settings, seed: int) -> Proposer:
    wanted = [operation for operation in settings.operations if operation.weight > 0]
    rivals = []
    if any(operation.name == "unify" for operation in wanted):
        consistent = [table for table in walk.tables if table.formula <= Q_VALUE]
        rivals = [each for table in consistent if (each := _rivals(walk, problem, table)).source_count]
    has_phrases = (problem.options.sentence_lengths > 1).any()
    possible = {"change": True, "rebuild": has_phrases and bool(walk.fluencies), "unify": bool(rivals)}
    operations = [operation for operation in wanted if possible.get(operation.name, has_phrases)]
    weights = np.cumsum([operation.weight for operation in operations])
    sentences = np.flatnonzero(np.bincount(problem.options.sentence) > 1)
    walk.stuck = not operations or not len(sentences)
    return Proposer(
        seed=np.random.SeedSequence(seed % 2**64).generate_state(1, np.uint64),
        guided=settings.guided,
        kinds=[OPERATION_NAMES.index(operation.name) for operation in operations],
        cumulative_weights=weights / weights.max(initial=0),
        parameters=[(op.decay, op.right_decay, op.left_decay, op.right_preference) for op in operations],
        sentences=sentences,
        sentence_count=len(sentences),
        rivals=rivals,
        rival_count=len(rivals),
        scratch=_zeros(3 * PATHS * len(walk.phrases)),
        path_scores=np.zeros(PATHS * (problem.options.sentence_lengths.max(initial=0) + 1)),
    )


def _rivals(walk: Walk, problem: Problem, table: Counts) -> Rivals:
    rank = np.argsort(walk.menu.ranked)
    keys = np.sort(table.pairs.astype(np.int64) << 32 | rank[rows_of(table.offsets)])
    holders = walk.menu.ranked[keys & 0xFFFFFFFF]
    sources = np.flatnonzero(np.diff(table.sources.first) > 1)
    return Rivals(
        table=table,
        sources=sources,
        source_count=len(sources),
        first_holder=offsets_of(np.bincount(table.pairs)),
        holders=holders,
        sentences=problem.options.sentence[holders],
    )
