"""Turns what the user gives as `--engine` into an engine."""

from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal

from docweft.document import LanguagePair
from docweft.engines.protocol import Engine
from docweft.engines.services import SERVICES
from docweft.errors import InputError

if TYPE_CHECKING:
    from docweft.engines.services.base import Service

Kind = Literal["default", "chat", "service", "command", "phrase", "neural"]


def load_engine(
    name: str | None, languages: LanguagePair, device: str = "auto", model: str | None = None
) -> Engine:
    """The engine of that name, or the default one for the languages. `model` is one of a chat server's."""
    kind, name = kind_of(name), name or ""
    if kind == "chat":
        from docweft.engines.llm.engine import ChatEngine

        return ChatEngine(name, model, languages)
    if model:
        raise InputError("--model goes with --engine URL; name any other model with --engine")
    if kind == "service":
        service, _, url = name.partition(":")
        return service_class(service.lower())(url, languages)
    if kind == "command":
        from docweft.engines.command import CommandEngine

        return CommandEngine(name.removeprefix("cmd:"))
    if kind == "phrase":
        from docweft.engines.phrase import load_phrase_engine

        return load_phrase_engine(Path(name).expanduser(), languages)
    from docweft.engines.neural.choosing import default_engine, neural_engine

    return neural_engine(name, languages, device) if name else default_engine(languages, device)


def service_class(name: str) -> "type[Service]":
    service: type[Service] = getattr(import_module(f"docweft.engines.services.{name}"), SERVICES[name])
    return service


def kind_of(name: str | None) -> Kind:
    if not name:
        return "default"
    if name.lower().startswith(("http://", "https://")):
        return "chat"
    if name.startswith("cmd:"):
        return "command"
    path = Path(name).expanduser()
    # A model's folder that happens to be called `google` must not send the text there.
    if name.partition(":")[0].lower() in SERVICES and not _is_a_model(path):
        return "service"
    return "phrase" if path.exists() and not (path / "config.json").is_file() else "neural"


def _is_a_model(path: Path) -> bool:
    return path.is_file() or any(
        (path / name).is_file() for name in ("config.json", "phrase-model.json", "moses.ini")
    )
