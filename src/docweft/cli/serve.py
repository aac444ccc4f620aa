"""`docweft serve`."""

import os
from typing import Annotated

from cyclopts import Parameter, validators

from docweft.cli import options
from docweft.errors import InputError

Positive = Annotated[int, Parameter(validator=validators.Number(gte=1))]


def run(
    *,
    host: Annotated[str, Parameter(help="Any but loopback needs a key in DOCWEFT_SERVER_KEY.")] = "127.0.0.1",
    port: int = 5000,
    engine: options.Engine = None,
    model: options.Model = None,
    pairs: Annotated[
        str | None, Parameter(help="Load these first, and translate no others: `en-fr,en-de`.")
    ] = None,
    device: options.Device = "auto",
    max_megabytes: Annotated[Positive, Parameter(help="The largest request.")] = 20,
    max_characters: Annotated[Positive, Parameter(help="The longest text that is not a file.")] = 50_000,
    max_queue: Annotated[Positive, Parameter(help="The most requests at work or waiting.")] = 64,
) -> int:
    """Serve the review page, LibreTranslate's API, and check and fix."""
    try:
        from docweft.server.app import serve
    except ModuleNotFoundError as error:
        raise InputError(f'the server needs {error.name}: install docweft with its "server" extra') from error
    from docweft.language.codes import language_pair
    from docweft.server.settings import Settings

    codes = [pair.split("-") for pair in (pairs or "").replace(",", " ").split()]
    if any(len(pair) != 2 for pair in codes):
        raise InputError(f"cannot read --pairs {pairs}; write them as en-fr,en-de")
    languages = tuple(language_pair(*pair) for pair in codes)
    key = os.environ.get("DOCWEFT_SERVER_KEY", "").strip() or None
    serve(
        Settings(engine, model, device, languages, key, max_megabytes, max_characters, max_queue), host, port
    )
    return 0
