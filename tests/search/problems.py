"""Random problems, and a scorer that works from the definitions and shares no code with the kernels."""

import random
from collections import Counter
from itertools import pairwise, product
from math import log

import numpy as np

from docweft.search import problem as p
from docweft.search.formulas import ovix
from docweft.search.ngram import Order, build_ngram_model
from docweft.search.ragged import offsets_of
from docweft.search.starts import random_state

WORDS = 7


def ints(values):
    return np.array(values, np.int32)


def random_ngrams(draw, order=3):
    """{n-gram: (log-probability, back-off)}, in which an n-gram's suffix may be missing."""
    grams = {(word,): (-draw.uniform(1, 4), -draw.choice([0, draw.random()])) for word in range(WORDS)}
    for length in range(2, order + 1):
        for prefix in [gram for gram in grams if len(gram) == length - 1]:
            for word in draw.sample(range(WORDS), draw.randint(0, 3)):
                backoff = draw.choice([0, draw.uniform(-1, 0.2)]) if length < order else 0
                grams[(*prefix, word)] = (-draw.uniform(0.1, 2), backoff)
    top = max(map(len, grams))
    return {gram: (score, backoff if len(gram) < top else 0) for gram, (score, backoff) in grams.items()}


def ngram_model(grams):
    orders = [[gram for gram in grams if len(gram) == n] for n in range(1, max(map(len, grams)) + 1)]
    columns = [[np.array([grams[gram][k] for gram in rows]) / log(10) for rows in orders] for k in (0, 1)]
    return build_ngram_model(list(map(Order, map(ints, orders), *columns)), 1, 2)


def sentence_log_probability(grams, words):
    def conditional(context, word):
        if (*context, word) in grams:
            return grams[(*context, word)][0]
        return grams.get(context, (0, 0))[1] + conditional(context[1:], word)

    text = (1, *words, 2)
    return sum(conditional(text[:index], text[index]) for index in range(1, len(text)))


def random_options(draw, lengths):
    rows = [
        (sentence, start, end)
        for sentence, length in enumerate(lengths)
        for start in range(length)
        for end in range(start + 1, min(start + 3, length) + 1)
        for _ in range(draw.randint(end == start + 1, 3))
    ]
    return p.Options(ints(lengths), *ints(rows).reshape(-1, 3).T)


def count_table(draw, formula, count, sources=3, most=2):
    offsets = offsets_of([draw.randint(0, most) for _ in range(count)])
    source_ids, target_ids = (ints([draw.randrange(n) for _ in range(offsets[-1])]) for n in (sources, 3))
    weights = np.array([draw.uniform(0.5, 2) for _ in range(sources)])
    return p.CountTable(formula, formula, offsets, source_ids, target_ids, weights)


def slot_links(draw, options):
    """One slot a sentence, filled by some of the options that cover its first position."""
    fills = [start == 0 and draw.random() < 0.8 for start in options.start]
    sentences = range(len(options.sentence_lengths))
    links = ints([draw.choices(sentences, k=2) for _ in sentences])
    values = ints([draw.randrange(2) for _ in range(sum(fills))])
    strengths = np.array([draw.random() for _ in links])
    return p.SlotLinks(
        "links", offsets_of(fills), options.sentence[np.flatnonzero(fills)], values, links, strengths
    )


def cohesion(draw, count):
    offsets = offsets_of([draw.randint(0, 2) for _ in range(count)])
    vectors = np.array([[draw.uniform(-0.3, 1) for _ in range(3)] for _ in range(5)], np.float32)
    words = ints([draw.randrange(5) for _ in range(offsets[-1])])
    constants, samples = (np.array([draw.random() for _ in range(size)]) for size in (count, 9))
    scorer = draw.choice(["cosine", "share", "distance"])
    return p.Cohesion("cohesion", scorer, draw.randint(1, 5), vectors, offsets, words, constants, samples)


def problem_of(options, features, weights, seed=0):
    return p.Problem(options, features, weights, random_state(options, seed), lambda state: [])


def phrase_problem(seed, longest=7):
    """A problem with every kind of compiled feature, and its n-grams."""
    draw = random.Random(seed)
    options = random_options(draw, [draw.randint(0, longest) for _ in range(draw.randint(1, 4))])
    count = len(options.start)
    sizes = ints([draw.randint(0, 3) for _ in range(count)])
    words = ints([draw.choice([0, 3, 4, 5, 6]) for _ in range(sizes.sum())])
    grams = random_ngrams(draw, draw.randint(1, 4))
    features = [
        p.OptionScore("table", np.array([-draw.random() for _ in range(count)])),
        p.NgramScore("lm", ngram_model(grams), offsets_of(sizes), words),
        p.Distortion("distortion", draw.random() < 0.5),
        p.LongJumps("long_jumps", 2),
        p.Reordering("reordering", np.array([-draw.random() for _ in range(6 * count)]).reshape(-1, 6)),
        p.SentenceLength("length", sizes, 0.2, 0.3, 0.4, 0.6),
        p.Parity("parity", sizes),
        slot_links(draw, options),
        *(count_table(draw, formula, count) for formula in p.Formula.__args__),
    ]
    features.append(cohesion(draw, count))
    weights = {name: draw.uniform(-0.3, 1) for feature in features for name in p.value_names(feature)}
    return problem_of(options, features, weights, seed), grams


def candidate_problem(seed, sentences=6):
    """Options that span their sentence, as a neural engine gives them."""
    draw = random.Random(seed)
    options = random_options(draw, [1] * sentences)
    count = len(options.start)
    features = [
        p.OptionScore("model", np.array([-draw.uniform(0, 3) for _ in range(count)])),
        count_table(draw, "minority", count, most=3),
        slot_links(draw, options),
    ]
    return problem_of(
        options, features, {"model": 1, "minority": draw.choice([0.5, 2, 10]), "links": 3}, seed
    )


def best_score(problem):
    """By trying every state of a problem whose options span their sentences."""
    sentence = problem.options.sentence
    choices = [np.flatnonzero(sentence == index).tolist() for index in range(len(problem.start))]
    states = ([[option] for option in choice] for choice in product(*choices))
    return max(total(problem, fresh_values(problem, state)) for state in states)


def total(problem, values):
    return sum(problem.weights[name] * value for name, value in values.items())


def fresh_values(problem, state, grams=None):
    values = {}
    for feature in problem.features:
        value = _fresh_value(feature, problem, state, grams)
        values.update(zip(p.value_names(feature), np.atleast_1d(value).tolist(), strict=True))
    return values


def _items(feature, options):
    return [k for option in options for k in range(feature.offsets[option], feature.offsets[option + 1])]


def _fresh_value(feature, problem, state, grams):
    options = problem.options
    used = [option for row in state for option in row]
    junctions = [pair for row in state for pair in pairwise([None, *row])]
    match feature:
        case p.OptionScore():
            return sum(feature.values[option] for option in used)
        case p.NgramScore():
            return sum(sentence_log_probability(grams, feature.words[_items(feature, row)]) for row in state)
        case p.Distortion():
            return -sum(_jumps(options, junctions, feature.counts_first_jump))
        case p.LongJumps():
            counts_first = all(getattr(other, "counts_first_jump", True) for other in problem.features)
            return -sum(jump > feature.limit for jump in _jumps(options, junctions, counts_first))
        case p.Reordering():
            return _reordering(feature, options, junctions)
        case p.SentenceLength():
            written = [sum(feature.sizes[row]) for row in state]
            return sum(
                _length(feature, n - m) for n, m in zip(written, options.sentence_lengths, strict=True)
            )
        case p.Parity():
            odd = sum(sum(feature.sizes[row]) % 2 for row in state)
            return -min(odd, len(state) - odd)
        case p.Cohesion():
            return feature.constants[used].sum() + _cohesion(feature, feature.words[_items(feature, used)])
        case p.SlotLinks():
            filled = {feature.slots[k]: feature.values[k] for k in _items(feature, used)}
            links = zip(feature.links, feature.strengths, strict=True)
            return -sum(s for (a, b), s in links if a in filled and b in filled and filled[a] != filled[b])
    return _table(feature, [(feature.source_ids[k], feature.target_ids[k]) for k in _items(feature, used)])


def _jumps(options, junctions, counts_first):
    return [
        abs(options.start[option] - (0 if previous is None else options.end[previous]))
        for previous, option in junctions
        if counts_first or previous is not None
    ]


def _reordering(feature, options, junctions):
    values = np.zeros(6)
    for previous, option in junctions:
        if previous is None:
            kind = 0 if options.start[option] == 0 else 2
        else:
            monotone = options.end[previous] == options.start[option]
            kind = 0 if monotone else 1 if options.end[option] == options.start[previous] else 2
            values[3 + kind] += feature.values[previous, 3 + kind]
        values[kind] += feature.values[option, kind]
    return values


def _cohesion(feature, words):
    vectors, value = feature.vectors[words].astype(float), 0
    for index in range(1, len(words)):
        word, mean = (
            vectors[index],
            vectors[max(index - feature.order, 0) : index].sum(axis=0) / feature.order,
        )
        cosine = word @ mean / np.linalg.norm(word) / np.linalg.norm(mean)
        value += {
            "cosine": log(max(cosine, 1e-3)),
            "share": log(max((feature.samples < cosine).sum(), 0.5) / len(feature.samples)),
            "distance": -((word - mean) ** 2).sum() / 2,
        }[feature.scorer]
    return value


def _length(feature, excess):
    if excess == 0:
        return log(feature.identical)
    longer = (1 - feature.identical - feature.shorter, feature.longer_decay)
    chance, decay = (feature.shorter, feature.shorter_decay) if excess < 0 else longer
    return log(chance) + (abs(excess) - 1) * log(1 - decay) + log(decay)


def _table(feature, pairs):
    if not pairs:
        return 0
    counts = Counter(pairs)
    targets_of, sources_of = (Counter(pair[side] for pair in counts) for side in (0, 1))
    match feature.formula:
        case "q_value":
            return log(
                sum(n * n / (targets_of[s] + sources_of[t]) for (s, t), n in counts.items()) / len(pairs)
            )
        case "type_token":
            return log(len(sources_of) / len(pairs))
        case "ovix":
            return -ovix(len(sources_of), len(pairs), 1)
    share = {
        "minority": lambda row: sum(row) - max(row),
        "ambiguity": lambda row: sum(row) * (len(row) > 1),
        "weighted_ambiguity": lambda row: sum(row) - sum(n * n for n in row) / sum(row),
    }[feature.formula]
    return -sum(
        feature.source_weights[source] * share([n for (s, _), n in counts.items() if s == source])
        for source in targets_of
    )
