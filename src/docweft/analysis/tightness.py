"""Compares the lexical tightness of versions of the same documents (Beigman Klebanov and Flor 2013)."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from heapq import nlargest
from math import isnan, nan
from statistics import fmean
from typing import NamedTuple

import numpy as np

from docweft.analysis.statistics import Outcome, correlation, paired_t_test
from docweft.discourse.rates import share
from docweft.discourse.tightness_profiles import Profile, profiles
from docweft.language.pmi import PmiStore
from docweft.metrics.corpus import Corpus
from docweft.runtime.progress import report

_LOST_SHOWN = 10
_LEAST_MEETINGS = 3
"""A lost pair is shown only if the corpus has it this often: two rare words that met once prove nothing."""


class LostPair(NamedTuple):
    pmi: float
    partner: str
    """It may be lost too."""
    lost: str


@dataclass(frozen=True)
class Version:
    name: str
    profiles: list[Profile]
    """One for each document."""
    is_reference: bool = False
    test: Outcome | None = None
    """Against the references' mean; the statistic is negative if this version is looser."""
    lost: Sequence[Sequence[LostPair]] = ()
    """For each document, the strongest pairs of the first reference that this version lacks."""
    human_scores: Sequence[float] = ()

    @property
    def values(self) -> list[float]:
        return [profile.tightness for profile in self.profiles]

    @property
    def tightness(self) -> float:
        return mean_of(self.values)

    @property
    def coverage(self) -> float:
        return share((sum(one.seen for one in self.profiles), sum(one.pairs for one in self.profiles)))


@dataclass(frozen=True)
class Tightness:
    language: str
    corpus_paragraphs: int
    documents: list[str]
    versions: list[Version]
    """The references first."""
    all_systems: Outcome | None
    """The systems' mean against the references' mean."""
    correlations: dict[str, Outcome]
    """With the human scores, by `system` and by `translation` (a system's document)."""


def mean_of(values: Sequence[float]) -> float:
    """Leaves NaN out."""
    return fmean([value for value in values if not isnan(value)] or [nan])


def study(
    corpus: Corpus, references: Sequence[str], store: PmiStore, human: Mapping[str, Sequence[float]]
) -> Tightness:
    """`references` names some of the corpus's systems. `human` has scores by system and document."""
    found = {}
    for done, (name, runs) in enumerate(corpus.systems.items(), 1):
        found[name] = profiles(runs[0], corpus.documents, store)
        report("Measuring", done, len(corpus.systems))
    versions = [Version(name, found[name], is_reference=True) for name in references]
    standard = _means(versions)
    strongest = [_strong_pairs(profile, store) for profile in versions[0].profiles] if versions else []
    systems = []
    for name, own in found.items():
        if name not in references:
            test = paired_t_test([one.tightness for one in own], standard) if references else None
            lost = [_lost(pairs, one) for pairs, one in zip(strongest, own, strict=False)]
            systems.append(Version(name, own, False, test, lost, human.get(name, ())))
    together = paired_t_test(_means(systems), standard) if references and len(systems) > 1 else None
    return Tightness(
        store.language,
        store.paragraphs,
        corpus.document_ids,
        versions + systems,
        together,
        _correlations([system for system in systems if system.human_scores]),
    )


def _means(versions: Sequence[Version]) -> list[float]:
    return [mean_of(values) for values in zip(*(version.values for version in versions), strict=True)]


def _correlations(systems: Sequence[Version]) -> dict[str, Outcome]:
    if not systems:
        return {}
    human = np.array([system.human_scores for system in systems])
    # A system's tightness is taken over the documents that people scored.
    values = np.where(np.isnan(human), nan, [system.values for system in systems])
    return {
        "system": correlation(list(map(mean_of, values)), list(map(mean_of, human))),
        "translation": correlation(values.ravel().tolist(), human.ravel().tolist()),
    }


def _strong_pairs(profile: Profile, store: PmiStore) -> dict[str, LostPair]:
    """For each word, its strongest association within the text."""
    ids = store.known(list(profile.words))
    best, partners = np.zeros(len(ids)), np.zeros(len(ids), int)
    for place, others, values in store.associations(ids, _LEAST_MEETINGS):
        if len(others):
            if values.max() > best[place]:
                best[place], partners[place] = values.max(), others[values.argmax()]
            stronger = values > best[others]
            best[others[stronger]], partners[others[stronger]] = values[stronger], place
    words = [store.words[id] for id in ids.tolist()]
    return {
        word: LostPair(value, words[partner], word)
        for word, value, partner in zip(words, best.tolist(), partners.tolist(), strict=True)
        if value > 0
    }


def _lost(strongest: Mapping[str, LostPair], profile: Profile) -> list[LostPair]:
    pairs = {
        frozenset(pair[1:]): pair for word, pair in sorted(strongest.items()) if word not in profile.words
    }
    return nlargest(_LOST_SHOWN, pairs.values())
