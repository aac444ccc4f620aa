"""Whether repeated adjectives go with semantically light nouns, by WordNet's depths (Guillou 2013, 4.1)."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from docweft.analysis.consistency import Word
from docweft.analysis.statistics import Outcome, correlation
from docweft.language.wordnet import Depth, NounDepths


class Company(NamedTuple):
    """The nouns that an adjective modifies, each counted as often as it does."""

    adjective: Word
    depths: dict[str, Depth]
    mean: Depth
    light: float
    """The share that lie nearer to the root than WordNet's nouns do on average."""


def companies(words: Iterable[Word], wordnet: NounDepths) -> list[Company]:
    """The most frequent adjective first. One whose nouns WordNet lacks is left out."""
    found = []
    for word in sorted(words, key=lambda word: -word.count):
        depths = {noun: depth for noun, _ in word.nouns.most_common() if (depth := wordnet.of(noun))}
        if uses := [depths[noun] for noun in word.nouns.elements() if noun in depths]:
            light = fmean(one.least < wordnet.mean.least for one in uses)
            found.append(Company(word, depths, Depth(*map(fmean, zip(*uses, strict=True))), light))
    return found


def depth_and_steadiness(found: Sequence[Company]) -> Outcome:
    return correlation([one.mean.least for one in found], [one.adjective.lemma_hhi for one in found])
