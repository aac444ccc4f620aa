"""What `translate`, `check` and `fix` share when they are given no file."""

from collections.abc import Iterator, Mapping
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

from click import get_current_context
from click.core import ParameterSource


def typed(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The options that the user gave, which outrank the project's settings."""
    source_of = get_current_context().get_parameter_source
    given = {name: value for name, value in keywords.items() if source_of(name) != ParameterSource.DEFAULT}
    if "target_language" in given:
        given["target_languages"] = given.pop("target_language").split(",")
    return given


@contextmanager
def in_project_folder(is_project: bool) -> Iterator[None]:
    """Where the paths of a project's results are at home."""
    from docweft.formats.project import find_project

    project = find_project(Path()) if is_project else None
    with chdir(project.parent if project else "."):
        yield
