"""`docweft engines`."""

import os
import textwrap
from collections.abc import Sequence
from dataclasses import asdict

from click import command

from docweft.cli import options
from docweft.cli.output import write
from docweft.reports.printing import aligned, json_line

_KINDS = [
    ("ORG/MODEL, or a folder", "a neural model, on this machine"),
    ("a folder, moses.ini, Docent XML", "a phrase-based model, on this machine"),
    ("cmd:PROGRAM ARGS", "a program that translates line by line"),
    ("URL, with --model", "an OpenAI-compatible chat server"),
]


@command()
@options.source(default="en")
@options.listed("--to", help="Show the default models into these languages.")
@options.json
def run(source_language: str, to: list[str], json: bool) -> int:
    """Show the engines, or with --to the models that would run by default. Nothing is downloaded."""
    if not to:
        write(_overview(json))
        return 0
    from docweft import default_models

    models = [model for target in to for model in default_models(target, source_language)]
    rows = [("from", "to", "model", "token", "licence", "state")]
    for one in models:
        state = (
            "in the cache" if one.cached else f"{one.stand_in} stands in" if one.stand_in else "to download"
        )
        rows.append((one.source, one.target, one.model, one.token or "", one.licence, state))
    write(json_line({"models": list(map(asdict, models))}) if json else _table(rows))
    return 0


def _overview(as_json: bool) -> str:
    from docweft.engines.loading import service_class
    from docweft.engines.neural.defaults import default_languages
    from docweft.engines.services import SERVICES

    sources, targets = default_languages()
    if as_json:
        return json_line({"services": list(SERVICES), "into_english": sources, "from_english": targets})
    rows = [("--engine", "what runs"), *_KINDS]
    for name, title in SERVICES.items():
        service = service_class(name)
        state = "is set" if any(map(os.environ.get, service.key_variables)) else "is not set"
        about = f"{title}, which is sent the text; {service.key_variables[0]} {state}"
        rows.append((name if service.needs_key else f"{name}:URL", about))
    paragraphs = (
        "Without --engine, a model runs on this machine; --from and --to show which. Pairs without a model "
        "of their own go through English.",
        f"From English: {' '.join(targets)}",
        f"Into English: {' '.join(sources)}",
    )
    wrapped = (textwrap.fill(one, 110, break_on_hyphens=False) + "\n" for one in paragraphs)
    return "\n".join([_table(rows), *wrapped])


def _table(rows: Sequence[Sequence[str]]) -> str:
    return "".join(f"{line}\n" for line in aligned(rows, range(len(rows[0]))))
