"""Which models would translate a language pair."""

from dataclasses import dataclass

from docweft.engines.neural.choosing import stand_in
from docweft.engines.neural.conversion import is_converted
from docweft.engines.neural.defaults import route
from docweft.language.codes import language_pair


@dataclass(frozen=True)
class DefaultModel:
    source: str
    target: str
    model: str
    token: str | None
    """By which a model with several targets is told this one."""
    licence: str
    cached: bool
    stand_in: str | None
    """What would run in its place just now, since the hub has refused it or may not be asked."""


def default_models(target_language: str, source_language: str = "en") -> list[DefaultModel]:
    """One model, or two that meet in English. Nothing is downloaded."""
    return [
        DefaultModel(
            *leg.languages.locales,
            leg.model,
            leg.token,
            leg.licence,
            is_converted(leg.model),
            other[0] if (other := stand_in(leg)) else None,
        )
        for leg in route(language_pair(source_language, target_language))
    ]
