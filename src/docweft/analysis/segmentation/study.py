"""Agreement within and across groups of annotators, and what they agree on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, combinations, pairwise, product
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING

from docweft.analysis.segmentation.annotations import Annotations
from docweft.analysis.segmentation.grouping import by_granularity, outliers
from docweft.analysis.segmentation.similarity import mean_similarity, random_like, votes
from docweft.analysis.statistics import Outcome, kolmogorov_smirnov_apart, shapiro_wilk
from docweft.errors import InputError
from docweft.language.locales import trait
from docweft.language.units import phrase_type

if TYPE_CHECKING:
    from spacy.tokens import Doc

BASELINES = 30
_LONGEST_PARSED = 100_000


@dataclass(frozen=True)
class Group:
    name: str
    annotators: list[str]
    mean_units: float
    unit_length: float
    normality: Outcome
    similarity: float
    baseline: float


@dataclass(frozen=True)
class Across:
    groups: tuple[str, str]
    difference: Outcome
    similarity: float
    baseline: float


@dataclass(frozen=True)
class AgreedUnit:
    paragraph: int
    """From 1."""
    text: str
    phrase_type: str | None


@dataclass(frozen=True)
class Segmentation:
    language: str
    mass_unit: str
    paragraph_starts: list[int]
    units: dict[str, int]
    """Each annotator's number of them."""
    outliers: list[str]
    """They count unless they were dropped."""
    groups: list[Group]
    """All annotators, and then each granularity if there are several."""
    across: list[Across]
    votes: list[int]
    """How many put a boundary before each word or character."""
    agreement: float
    """The share of annotators that makes a boundary an agreed one."""
    agreed: list[AgreedUnit]

    @property
    def similarity(self) -> float:
        return self.groups[0].similarity


def study(
    text: Annotations, drop_outliers: bool, agreement: float | None, seed: int, phrases: bool
) -> Segmentation:
    odd = outliers(text)
    units = {name: text.units(name) for name in text.boundaries}
    kept = {name: count for name, count in units.items() if not (drop_outliers and name in odd)}
    if len(kept) < 2:
        raise InputError("fewer than two annotators are left without the outliers")
    members, parts = {"all": list(kept)}, by_granularity(kept)
    members |= {f"G{number}": part for number, part in enumerate(parts, 1) if len(parts) > 1}
    real = {group: [text.boundaries[name] for name in names] for group, names in members.items()}
    chance = Random(seed)
    random = {group: random_like(own, text, BASELINES, chance) for group, own in real.items()}
    groups = []
    for group, names in members.items():
        counts = [units[name] for name in names]
        within = (mean_similarity(combinations(each[group], 2), text) for each in (real, random))
        groups.append(
            Group(group, names, fmean(counts), text.mass / fmean(counts), shapiro_wilk(counts), *within)
        )
    across = [
        Across(
            (first, second),
            kolmogorov_smirnov_apart(len(real[first]), len(real[second])),
            *(mean_similarity(product(each[first], each[second]), text) for each in (real, random)),
        )
        for first, second in combinations(list(members)[1:], 2)
    ]
    # One annotator alone agrees with nobody.
    agreement = agreement or max(trait(text.language, "segmentation_agreement") or 0.5, 2 / len(kept))
    voted = votes(real["all"], text.mass)
    agreed = list(_agreed_units(text, (voted / len(kept) >= agreement).tolist(), phrases))
    mass_unit = "characters" if text.by_character else "words"
    return Segmentation(
        text.language,
        mass_unit,
        text.starts[:-1],
        units,
        odd,
        groups,
        across,
        voted.tolist(),
        agreement,
        agreed,
    )


def _agreed_units(text: Annotations, is_boundary: Sequence[bool], phrases: bool) -> Iterator[AgreedUnit]:
    space = "" if text.by_character else " "
    lines = [space.join(paragraph) for paragraph in text.paragraphs]
    docs = _parsed(lines, text.language) if phrases else None
    for number, (line, paragraph, start) in enumerate(zip(lines, text.paragraphs, text.starts, strict=False)):
        offsets = list(accumulate((len(word + space) for word in paragraph), initial=0))
        cuts = [at for at in range(len(paragraph)) if at == 0 or is_boundary[start + at]]
        for first, last in pairwise([*cuts, len(paragraph)]):
            span = offsets[first], offsets[last] - len(space)
            words = docs[number].char_span(*span, alignment_mode="expand") if docs else None
            yield AgreedUnit(number + 1, line[slice(*span)], phrase_type(words) if words else None)


def _parsed(lines: list[str], language: str) -> "list[Doc] | None":
    from docweft.language.tagging import has_tagger, tag

    if max(map(len, lines)) > _LONGEST_PARSED:
        raise InputError(f"a paragraph of over {_LONGEST_PARSED:,} characters cannot be parsed; divide it")
    return tag(lines, language) if has_tagger(language) else None
