"""Finds what each pronoun of a document stands for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from docweft.formats.chains import Chains
from docweft.language.coreference.features import CATEGORIES, KINDS, Sheet
from docweft.language.coreference.given import GivenChains
from docweft.language.coreference.mentions import Annotated, Mention, find_mentions
from docweft.language.coreference.model import Model, linear, shipped_model
from docweft.language.maxent import softmax

_NEGLIGIBLE = 0.005


@dataclass(frozen=True)
class Resolution:
    kinds: dict[str, float]
    """The chance of each of `KINDS`."""
    antecedents: dict[Mention, float]
    """If it is referential: the chance of each earlier mention, noun or pronoun. The rest is unknown."""
    nouns: dict[Mention, float]
    """The same, with the pronouns among them followed back to their own nouns."""
    is_given: bool = False
    """Whether the user's chains say so."""

    @property
    def kind(self) -> str:
        return max(self.kinds, key=self.kinds.__getitem__)


@dataclass
class Coreference:
    mentions: list[Mention] = field(default_factory=list)
    pronouns: dict[Mention, Resolution] = field(default_factory=dict)
    personhood: dict[Mention, float] = field(default_factory=dict)
    """The chance that a mention is of a person."""
    concreteness: dict[Mention, float] = field(default_factory=dict)
    """The chance that it is of a thing that can be touched."""
    given: GivenChains | None = None


def resolve(
    document: Sequence[Annotated], chains: Chains | None = None, model: Model | None = None
) -> Coreference:
    """`chains` decide in the sentences that they cover, and the ranker in the others."""
    mentions = find_mentions(document)
    if not mentions:
        return Coreference()
    model, sheet = model or shipped_model(), Sheet(mentions)
    guesses = model.guesses(sheet)
    personhood, concreteness = (
        dict(zip(mentions, guesses[:, CATEGORIES.index(name)].tolist(), strict=True))
        for name in ("person", "thing")
    )
    given = GivenChains(chains, [doc for doc, _ in document]) if chains else None
    found = Coreference(mentions, {}, personhood, concreteness, given)
    latest: dict[int, Mention] = {}
    for number, mention in enumerate(mentions):
        marked = given.chains_of(mention) if given else set()
        if mention.pronoun and given and mention.sentence in given.covered:
            kind = given.kind(mention) if mention.pronoun == "it" else "referential"
            antecedents = {latest[chain]: 1.0 for chain in sorted(marked)[:1] if chain in latest}
            kinds = {name: float(name == kind) for name in KINDS}
            found.pronouns[mention] = Resolution(
                kinds, antecedents, _nouns(antecedents, found), is_given=True
            )
        elif mention.pronoun:
            chances = model.chances(sheet.pair_rows(number, guesses))
            near = zip(sheet.candidates(number).tolist(), chances.tolist(), strict=True)
            antecedents = {mentions[other]: chance for other, chance in near if chance > _NEGLIGIBLE}
            shares = [1.0, 0.0, 0.0]
            if mention.pronoun == "it":
                shares = softmax(
                    linear(sheet.kind_inputs(number, guesses, chances), model.last_kinds)
                ).tolist()
            kinds = dict(zip(KINDS, shares, strict=True))
            found.pronouns[mention] = Resolution(kinds, antecedents, _nouns(antecedents, found))
        if mention.is_noun or mention.pronoun:
            latest |= dict.fromkeys(marked, mention)
    return found


def _nouns(antecedents: dict[Mention, float], found: Coreference) -> dict[Mention, float]:
    nouns: dict[Mention, float] = defaultdict(float)
    for mention, chance in antecedents.items():
        if mention.is_noun:
            nouns[mention] += chance
        elif mention.pronoun:
            for noun, share in found.pronouns[mention].nouns.items():
                nouns[noun] += chance * share
    return {noun: chance for noun, chance in nouns.items() if chance > _NEGLIGIBLE}
