"""`docweft serve`."""

import os
from functools import partial
from typing import Any

from click import IntRange, command, option

from docweft.cli import options
from docweft.errors import InputError, MissingExtraError

_limit = partial(option, type=IntRange(min=1), metavar="INTEGER")


@command()
@option("--host", default="127.0.0.1", help="Any but loopback needs a key in DOCWEFT_SERVER_KEY.")
@option("--port", default=5000, help="The port to listen on.")
@options.engine
@options.model
@options.listed("--pairs", help="Load these first, and translate no others: `en-fr,en-de`.")
@options.device
@_limit("--max-megabytes", default=20, help="The largest request.")
@_limit("--max-characters", default=50_000, help="The longest text that is not a file.")
@_limit("--max-queue", default=64, help="The most requests at work or waiting.")
def run(host: str, port: int, pairs: list[str], **keywords: Any) -> int:
    """Serve the review page and an HTTP API.

    The API is LibreTranslate's, with `check` and `fix` added.
    """
    try:
        from docweft.server.app import serve
    except ModuleNotFoundError as error:
        raise MissingExtraError.of("serve", "server") from error
    from docweft.language.codes import language_pair
    from docweft.runtime import heap
    from docweft.server.settings import Settings

    codes = [pair.split("-") for pair in pairs]
    if any(len(pair) != 2 for pair in codes):
        raise InputError(f"cannot read --pairs {','.join(pairs)}; write them as en-fr,en-de")
    languages = tuple(language_pair(*pair) for pair in codes)
    key = os.environ.get("DOCWEFT_SERVER_KEY", "").strip() or None
    heap.share_between_threads()
    serve(Settings(pairs=languages, key=key, **keywords), host, port)
    return 0
