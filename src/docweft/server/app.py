"""Puts the routes together, and runs them."""

import asyncio
import gc
import logging
import mimetypes
import socket
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from docweft import __version__
from docweft.errors import DocweftError, EngineError, InputError
from docweft.runtime import heap
from docweft.server import checking, libretranslate, pages, reviews, studies
from docweft.server.guard import Guard, is_loopback
from docweft.server.service import Service
from docweft.server.settings import Settings

logger = logging.getLogger(__name__)

_SWEEP_SECONDS = 30


def create_app(settings: Settings) -> FastAPI:
    # FastAPI's own documentation pages would load their scripts from a CDN.
    app = FastAPI(title="docweft", version=__version__, docs_url=None, redoc_url=None, lifespan=_running)
    app.state.service = Service(settings)
    for routes in (libretranslate, checking, reviews, studies, pages):
        app.include_router(routes.router)
    # Windows takes these from its registry, where they are often wrong, and browsers then refuse the files.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static")))
    app.add_middleware(Guard, settings)
    if settings.key:
        app.add_middleware(CORSMiddleware, allow_origins=["*"], allow_methods=["*"], allow_headers=["*"])
    for kind in (HTTPException, DocweftError, Exception):
        app.add_exception_handler(kind, _error)
    return app


def serve(settings: Settings, host: str, port: int) -> None:
    """Runs until interrupted. Port 0 takes any that is free."""
    if not settings.key and not is_loopback(host):
        raise InputError(f"others could reach {host}, so set DOCWEFT_SERVER_KEY to a key that they must send")
    is_v6 = ":" in host
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if is_v6 else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise InputError(f"cannot listen on {host}, port {port}: {error}") from error
    with listener, _without_remarks():
        app = create_app(settings)
        app.state.service.engines.warm_up()
        logger.info("serving on http://%s:%d", f"[{host}]" if is_v6 else host, listener.getsockname()[1])
        config = uvicorn.Config(app, log_level="warning", access_log=False, timeout_graceful_shutdown=5)
        uvicorn.Server(config).run([listener])


@contextmanager
def _without_remarks() -> Iterator[None]:
    """Remarks quote users' text, which has no place in a log."""
    remarks, notes = logging.getLogger("docweft.api"), logging.getLogger("docweft.formats")
    level, silence = remarks.level, logging.NullHandler()
    remarks.setLevel(logging.ERROR)
    notes.propagate = False
    notes.addHandler(silence)
    try:
        yield
    finally:
        remarks.setLevel(level)
        notes.propagate = True
        notes.removeHandler(silence)


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    service: Service = app.state.service

    async def sweep() -> None:
        while True:
            # Beside the models' millions of objects, Python would take hours to collect of its own accord.
            for chore in (service.downloads.sweep, service.reviews.sweep, gc.collect, heap.give_back):
                await asyncio.to_thread(chore)
            await asyncio.sleep(_SWEEP_SECONDS)

    sweeping = asyncio.create_task(sweep())
    yield
    sweeping.cancel()
    service.close()


async def _error(request: Request, error: Exception) -> JSONResponse:
    """In LibreTranslate's shape."""
    if isinstance(error, HTTPException):
        return JSONResponse({"error": error.detail}, error.status_code, error.headers)
    if isinstance(error, DocweftError) and not isinstance(error, EngineError):
        return JSONResponse({"error": str(error)}, 400)
    if isinstance(error, EngineError):
        logger.error("%s", error)  # it names the engine's command or address, which is for the log alone
    return JSONResponse({"error": "the request failed; the server's log has the cause"}, 500)
