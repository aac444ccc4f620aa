"""Options and output that `check`, `fix` and `terms` share."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, cast

from cyclopts import Parameter

from docweft.cli import options

if TYPE_CHECKING:
    from rich.text import Text

    from docweft.api.checking import Options

SourceFile = Annotated[Path, Parameter(help="The source file or folder, or one bilingual file.")]
TargetFile = Annotated[Path | None, Parameter(help="Its translation.")]
SourceTags = Annotated[Path | None, Parameter(help="Your tags for the source: CoNLL-U or `word|lemma|tag`.")]
TargetTags = Annotated[Path | None, Parameter(help="Your tags for the translation.")]
Alignment = Annotated[Path | None, Parameter(help="Your word alignment, as Pharaoh `i-j` links.")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class ReviewOptions:
    source_language: options.Source = None
    target_language: options.Target = None
    glossary: options.Glossary = None
    format: options.Format = None
    docids: options.Docids = None
    kinds: Annotated[str | None, Parameter(help="Only these kinds of finding, such as `term,agreement`.")] = (
        None
    )
    agreement: Annotated[
        Literal["determiners", "adjectives", "all"],
        Parameter(help="What must agree: determiners only, adjectives too, or also participles and verbs."),
    ] = "all"
    formality: options.Formality = None
    cast: options.Cast = None
    chains: options.Chains = None
    genre: options.Genre = None
    dismissals: Annotated[
        Path | None, Parameter(help="File of dismissed findings. Default: `TARGET.dismissed.json`.")
    ] = None

    def keywords(self) -> "Options":
        return cast("Options", vars(self) | {"kinds": listed([self.kinds or ""])})


DEFAULTS = ReviewOptions()


def listed(values: Iterable[str]) -> list[str]:
    return [item for value in values for item in value.replace(",", " ").split()]


def write_bytes(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def show(lines: Iterable["Text"], *, stderr: bool = False) -> None:
    from rich.console import Console

    console = Console(stderr=stderr, soft_wrap=True)
    if console.is_terminal:
        console.print(*lines, sep="\n")
        return
    # A pipe gets UTF-8 whatever the system's code page, as the other outputs do.
    stream = (sys.stderr if stderr else sys.stdout).buffer
    stream.write("".join(f"{line.plain}\n" for line in lines).encode())
    stream.flush()
