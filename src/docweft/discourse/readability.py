"""The readability measures of Stymne et al. (2013): a small, steady vocabulary is easier to read."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial

import regex

from docweft.discourse.phenomenon import Bitext, Measure, Phenomenon
from docweft.discourse.rates import share
from docweft.language.pairs import Pair, is_word
from docweft.search.formulas import ovix, q_term

_LONGEST_PHRASE = 4
# Where no spaces part the words, each character counts as one.
_WORD = regex.compile(r"[\p{Han}\p{Hiragana}]|[[\p{L}\p{M}\p{N}]--[\p{Han}\p{Hiragana}]]+", regex.V1)


def type_token_statistics(texts: Iterable[str]) -> tuple[float, float]:
    """One document's distinct words and words, ignoring case. Like OVIX, this needs no tagging."""
    words = _WORD.findall(" ".join(texts).lower())
    return len(set(words)), len(words)


def ovix_statistics(texts: Iterable[str]) -> tuple[float, float]:
    """One document's OVIX, weighted by its words. It has none if no word is repeated."""
    types, tokens = map(int, type_token_statistics(texts))
    return (tokens * ovix(types, tokens), tokens) if types < tokens else (0, 0)


class Readability(Phenomenon):
    name = "readability"

    def measures(self) -> Iterator[Measure]:
        yield Measure("q_word", partial(_q_statistics, _word_pairs), share, higher_is_better=True)
        yield Measure("q_phrase", partial(_q_statistics, _phrase_pairs), share, higher_is_better=True)


def _q_statistics(
    pairs_of: Callable[[Pair], Iterable[tuple[str, str]]], bitext: Bitext, _: Bitext | None
) -> tuple[float, float]:
    counts = Counter(counted for pair in bitext for counted in pairs_of(pair))
    targets_of, sources_of = (Counter(counted[side] for counted in counts) for side in (0, 1))
    return sum(q_term(n, targets_of[s], sources_of[t]) for (s, t), n in counts.items()), counts.total()


def _linked_words(pair: Pair) -> dict[int, list[int]]:
    """For each aligned source word, punctuation aside, the target tokens that translate it."""
    targets = defaultdict(list)
    for i, j in pair.links:
        if is_word(pair.source[i]):
            targets[i].append(j)
    return dict(targets)


def _word_pairs(pair: Pair) -> Iterator[tuple[str, str]]:
    for i, targets in _linked_words(pair).items():
        yield pair.source[i].lower_, " ".join(pair.target[j].lower_ for j in targets)


def _phrase_pairs(pair: Pair) -> Iterator[tuple[str, str]]:
    """Every pair of phrases that begin and end with aligned words, and that no link leads out of."""
    source, target = [token.lower_ for token in pair.source], [token.lower_ for token in pair.target]
    targets, sources = _linked_words(pair), defaultdict(list)
    for i, j in pair.links:
        sources[j].append(i)
    for first in targets:
        reached: list[int] = []
        for last in filter(targets.__contains__, range(first, first + _LONGEST_PHRASE)):
            reached += targets[last]
            start, end = min(reached), max(reached) + 1
            if all(first <= i <= last for j in range(start, end) for i in sources[j]):
                yield " ".join(source[first : last + 1]), " ".join(target[start:end])
