"""`docweft models`."""

from dataclasses import asdict

from click import Context, UsageError, argument, group, pass_context

from docweft.cli import options
from docweft.cli.output import write
from docweft.reports.printing import aligned, json_line


@group(invoke_without_command=True)
@pass_context
def run(context: Context) -> int:
    """Fetch models ahead, list them, or remove them.

    They lie in the cache, which DOCWEFT_CACHE moves. A copy of that folder works on another machine.
    """
    return 0 if context.invoked_subcommand else _show(json=False)


@run.command("list")
@options.json
def list_them(json: bool) -> int:
    """Show the models in the cache, with their sizes and licences."""
    return _show(json)


@run.command()
@options.source(default="en")
@options.listed("--to", required=True, help="Target languages, such as `fr,de`.")
@options.engine
def fetch(source_language: str, to: list[str], engine: str | None) -> int:
    """Download all that translate, check and fix need for these languages."""
    from docweft import fetch_models

    fetch_models(to, source_language, engine)
    return _show(json=False)


@run.command()
@argument("names", nargs=-1, metavar="NAME...")
@options.flag("--all", "everything", help="Remove every model.")
def remove(names: tuple[str, ...], everything: bool) -> int:
    """Delete models from the cache. They are fetched again when they are needed."""
    from docweft import list_models, remove_models

    if bool(names) == everything:
        raise UsageError("name the models to remove, or give --all")
    removed = remove_models(*(names or (model.name for model in list_models())))
    write(f"{_megabytes(sum(model.size for model in removed))} MB were freed\n")
    return 0


def _show(json: bool) -> int:
    from docweft import list_models
    from docweft.runtime.cache import cache_folder

    models = list_models()
    if json:
        write(json_line({"models": [asdict(model) | {"folder": str(model.folder)} for model in models]}))
        return 0
    rows = [(one.name, one.use, one.licence or "not stated", _megabytes(one.size)) for one in models]
    table = aligned([("model", "for", "licence", "MB"), *rows], text_columns=(0, 1, 2)) if rows else []
    total = f"{_megabytes(sum(model.size for model in models))} MB in {cache_folder()}"
    write("".join(f"{line}\n" for line in (*table, total)))
    return 0


def _megabytes(size: int) -> str:
    return f"{size / 1e6:,.0f}"
