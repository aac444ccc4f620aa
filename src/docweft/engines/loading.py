"""Turns what the user gives as `--engine` into an engine."""

import logging
from pathlib import Path

from docweft.document import LanguagePair
from docweft.engines.protocol import Engine
from docweft.errors import InputError, ModelError

logger = logging.getLogger(__name__)

_FALLBACK = "google-t5/t5-small"
_FALLBACK_PAIRS = {("en", "fr"), ("en", "de"), ("en", "ro")}


def load_engine(
    name: str | None, languages: LanguagePair, device: str = "auto", model: str | None = None
) -> Engine:
    """The engine of that name, or the default one for the languages. `model` is one of a chat server's."""
    if name and name.lower().startswith(("http://", "https://")):
        from docweft.engines.llm.engine import ChatEngine

        return ChatEngine(name, model, languages)
    if model:
        raise InputError("--model goes with --engine URL; name any other model with --engine")
    if not name:
        return _default_engine(languages, device)
    if name.startswith("cmd:"):
        from docweft.engines.command import CommandEngine

        return CommandEngine(name.removeprefix("cmd:"))
    path = Path(name).expanduser()
    if path.exists() and not (path / "config.json").is_file():
        from docweft.engines.phrase import load_phrase_engine

        return load_phrase_engine(path, languages)
    if not path.exists() and (path.is_absolute() or name.startswith(".") or path.suffix in (".ini", ".xml")):
        raise InputError(f"the engine {name} does not exist")
    from docweft.engines.neural.engine import NeuralEngine

    return NeuralEngine(str(path) if path.exists() else name, languages, device)


def _default_engine(languages: LanguagePair, device: str) -> Engine:
    """OPUS-MT, or t5-small if the hub refuses it. A refusal is remembered, so that reruns agree offline."""
    from docweft.engines.neural.conversion import is_converted
    from docweft.runtime.cache import built_once, cache_folder
    from docweft.runtime.hub import ModelRefusedError

    preferred = f"Helsinki-NLP/opus-mt-{languages.source}-{languages.target}"
    refusal = f"refused/{preferred}"
    if is_converted(preferred) or not (cache_folder() / refusal).exists():
        try:
            return load_engine(preferred, languages, device)
        except ModelRefusedError as error:
            if languages not in _FALLBACK_PAIRS:
                raise ModelError(f"{error}; name another engine for this pair with --engine") from error
            built_once(refusal, lambda _: None)
    logger.warning(
        "using %s, because the hub refused %s (name it with --engine to retry)", _FALLBACK, preferred
    )
    return load_engine(_FALLBACK, languages, device)
