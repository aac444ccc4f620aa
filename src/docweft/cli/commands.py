"""A group of commands, each imported only when it is named."""

from collections.abc import Sequence
from importlib import import_module
from typing import Any

import click


class Commands(click.Group):
    """Each command is `run` in the module of its name in `package`, and returns the exit status."""

    def __init__(self, package: str, names: Sequence[str], **settings: Any) -> None:
        super().__init__(**settings)
        self._package = package
        self.commands = dict.fromkeys(names, click.Command(None))  # for "Did you mean"

    def list_commands(self, context: click.Context) -> list[str]:
        return list(self.commands)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        return import_module(f"{self._package}.{name}").run if name in self.commands else None
