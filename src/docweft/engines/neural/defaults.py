"""Which models translate a pair when the user names no engine. `defaults.tsv` is the table."""

from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from docweft.document import LanguagePair
from docweft.engines.neural.labels import best_label, label_locale, names
from docweft.errors import ModelError
from docweft.formats.tags import region_of

PIVOT = "en"
_PUBLISHER = "Helsinki-NLP"


class _Row(NamedTuple):
    model: str
    licence: str
    sources: list[str]
    targets: list[str]


class Leg(NamedTuple):
    model: str
    licence: str
    languages: LanguagePair
    target: str
    """As the table has it: the model's token, or a plain code if it needs none."""

    @property
    def token(self) -> str | None:
        return self.target if self.target.startswith(">>") else None

    @property
    def is_of_the_region(self) -> bool:
        region = region_of(self.languages.target_locale)
        return bool(region) and region == region_of(label_locale(self.target) or "")


def route(languages: LanguagePair) -> list[Leg]:
    """One model, or two that meet in English: where there is no direct one, or it lacks the region."""
    source, target = languages.locales
    direct = _leg(languages)
    first, second = _leg(LanguagePair(source, PIVOT)), _leg(LanguagePair(PIVOT, target))
    if first and second and (not direct or (second.is_of_the_region and not direct.is_of_the_region)):
        return [first, second]
    if not direct:
        raise ModelError(
            f"there is no default model from {source} into {target}; name an engine with --engine "
            "(`docweft engines` lists them)"
        )
    return [direct]


def labels_of(model: str) -> list[str]:
    """The tokens that the table chose among those of a model."""
    return [target for row in _rows() if row.model == model for target in row.targets]


def licence_of(model: str) -> str | None:
    return next((row.licence for row in _rows() if row.model == model), None)


def default_languages() -> tuple[list[str], list[str]]:
    """Those that are translated into English, and out of it; and so into each other."""
    sources = (code for row in _rows() if best_label(PIVOT, row.targets) for code in row.sources)
    targets = (code for row in _rows() if PIVOT in row.sources for code in row.targets)
    first, second = (
        sorted(set(filter(None, map(label_locale, side))) - {PIVOT}) for side in (sources, targets)
    )
    return first, second


def _leg(languages: LanguagePair) -> Leg | None:
    for row in _rows() if languages.source != languages.target else ():
        if any(names(code, languages.source) for code in row.sources) and (
            target := best_label(languages.target_locale, row.targets)
        ):
            return Leg(row.model, row.licence, languages, target)
    return None


@cache
def _rows() -> list[_Row]:
    lines = (files(__package__) / "defaults.tsv").read_text(encoding="utf-8").splitlines()
    return [
        row for line in lines if line and not line.startswith("#") for row in _expanded(*line.split("\t"))
    ]


def _expanded(model: str, licence: str, sources: str, targets: str) -> Iterator[_Row]:
    model = model if "/" in model else f"{_PUBLISHER}/{model}"
    if "{" not in model:
        yield _Row(model, licence, sources.split(), targets.split())
        return
    for source in sources.split():
        for target in targets.split():
            yield _Row(model.format(source=source, target=target), licence, [source], [target])
