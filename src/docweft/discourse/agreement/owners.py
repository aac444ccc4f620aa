"""Gives an adjective that agrees with no noun in reach to the noun that it most likely describes."""

from docweft.discourse.agreement.source import described_nouns
from docweft.language.inflection.cells import genders_of, numbers_of
from docweft.language.inflection.phrases import Dependent, NounPhrase
from docweft.language.pairs import Pair

_NEAREST, _PARSER, _SOURCE, _EACH_FEATURE, _BARE_COMPLEMENT = 1.5, 1.0, 3.0, 2.0, 0.7


def settle_owners(pair: Pair, phrases: list[NounPhrase]) -> None:
    for phrase in phrases:
        for word in [word for word in phrase.dependents if word.farther]:
            if not word.cells & phrase.agreed():
                _settle(pair, phrase, word)


def _settle(pair: Pair, nearest: NounPhrase, word: Dependent) -> None:
    described = described_nouns(pair, word.index)
    if word.rivals:
        # It agrees with a farther noun, which only the source can show to be chance.
        if described == {nearest.head} and word.role == "adjective":
            word.rivals, word.doubtful = (), True
        return

    def likelihood(phrase: NounPhrase) -> float:
        cells = phrase.agreed()
        shared = bool(genders_of(cells) & word.cells) + bool(numbers_of(cells) & word.cells)
        is_bare = phrase.first == phrase.head
        return (
            _EACH_FEATURE * shared
            + _SOURCE * (phrase.head in described)
            + _PARSER * (pair.target[word.index].head.i == phrase.head)
            + (_NEAREST - _BARE_COMPLEMENT * is_bare) * (phrase is nearest)
        )

    owner = max((nearest, *word.farther[:2]), key=likelihood)
    if owner is not nearest:
        nearest.dependents.remove(word)
        owner.dependents.append(word)
    word.farther = ()
