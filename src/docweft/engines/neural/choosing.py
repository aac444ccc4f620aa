"""Loads the neural models that the user named, or else the default ones, or what can stand in for those."""

import logging
import time
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote

from docweft.document import LanguagePair
from docweft.engines.neural.conversion import is_converted
from docweft.engines.neural.defaults import PIVOT, Leg, route
from docweft.engines.neural.engine import NeuralEngine
from docweft.engines.neural.pivot import JOINER, PivotEngine
from docweft.engines.protocol import ScoringEngine
from docweft.errors import InputError, MissingExtraError, ModelError
from docweft.runtime.cache import cache_folder
from docweft.runtime.hub import ModelRefusedError, in_hub_cache
from docweft.runtime.network import UnreachableError, offline_setting

logger = logging.getLogger(__name__)

SMALL_MODEL = "google-t5/t5-small"
_SMALL_MODELS_PAIRS = {("en", "fr"), ("en", "de"), ("en", "ro")}
_REFUSAL_SECONDS = 86_400


def neural_engine(name: str, languages: LanguagePair, device: str) -> ScoringEngine:
    path = Path(name).expanduser()
    if path.exists():
        return NeuralEngine(str(path), languages, device)
    if JOINER in name:
        first, _, second = name.partition(JOINER)
        return PivotEngine(
            neural_engine(first, LanguagePair(languages.source_locale, PIVOT), device),
            neural_engine(second, LanguagePair(PIVOT, languages.target_locale), device),
        )
    if path.is_absolute() or name.startswith(".") or path.suffix in (".ini", ".xml"):
        raise InputError(f"the engine {name} does not exist")
    return NeuralEngine(name, languages, device)


def default_engine(languages: LanguagePair, device: str) -> ScoringEngine:
    first, *second = (_leg_engine(leg, device) for leg in route(languages))
    if second:
        logger.info("translating through English, for want of a direct model")
    return PivotEngine(first, *second) if second else first


def stand_in(leg: Leg) -> tuple[str, str] | None:
    """The model that runs in a default one's place without the hub's being asked, and why."""
    if is_converted(leg.model):
        return None
    if (variable := offline_setting()) and not in_hub_cache(leg.model) and (other := _at_hand(leg)):
        return other, f"{variable} forbids downloading {leg.model}"
    with suppress(OSError):
        is_recent = time.time() - _refusal(leg).stat().st_mtime < _REFUSAL_SECONDS
        if is_recent and (other := _at_hand(leg)):
            return other, _refused(leg)
    return None


def _leg_engine(leg: Leg, device: str) -> NeuralEngine:
    if not (other := stand_in(leg)):
        try:
            _check_extra(leg)
            return NeuralEngine(leg.model, leg.languages, device)
        except UnreachableError:
            if not (model := _at_hand(leg)):
                raise
            other = model, f"{leg.model} cannot be downloaded"
        except ModelRefusedError as error:
            if not (model := _at_hand(leg) or _small_model(leg)):
                raise ModelError(f"{error}; name another engine for this pair with --engine") from error
            engine = NeuralEngine(model, leg.languages, device)
            _remember_refusal(leg)
            logger.warning("using %s, because %s", model, _refused(leg))
            return engine
    logger.warning("using %s, because %s", *other)
    return NeuralEngine(other[0], leg.languages, device)


def _at_hand(leg: Leg) -> str | None:
    """A lesser model for the pair that needs no download: OPUS-MT's small one, or t5-small."""
    plain = "Helsinki-NLP/opus-mt-{}-{}".format(*leg.languages)
    others = (model for model in (plain, _small_model(leg)) if model and model != leg.model)
    return next((model for model in others if is_converted(model) or in_hub_cache(model)), None)


def _small_model(leg: Leg) -> str | None:
    return SMALL_MODEL if tuple(leg.languages) in _SMALL_MODELS_PAIRS else None


def _check_extra(leg: Leg) -> None:
    """Before the download, which is large."""
    if "opus" not in leg.model and not find_spec("transformers"):
        raise MissingExtraError.of(f"{leg.model}, the default for {leg.languages.target},", "convert")


def _refusal(leg: Leg) -> Path:
    return cache_folder() / "refused" / quote(leg.model, safe="")


def _refused(leg: Leg) -> str:
    return f"the hub refused {leg.model} (it is asked again after a day, or if you name it with --engine)"


def _remember_refusal(leg: Leg) -> None:
    with suppress(OSError):
        _refusal(leg).parent.mkdir(exist_ok=True)
        _refusal(leg).touch()
