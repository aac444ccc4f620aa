"""Turns away requests that are too large, and those that another site's page makes through a browser."""

import ipaddress
from contextlib import suppress
from urllib.parse import urlsplit

from fastapi import HTTPException, Request
from fastapi.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from docweft.server.settings import Settings

_HEADERS = [
    (b"content-security-policy", b"default-src 'self'; img-src data:; frame-ancestors 'none'"),
    (b"x-content-type-options", b"nosniff"),
    (b"cache-control", b"no-store"),
]


def is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host).is_loopback
    return host.lower() == "localhost"


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._has_key, self._most = app, bool(settings.key), settings.max_megabytes * 2**20
        self._too_large = f"the request is over this server's limit of {settings.max_megabytes} MB"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        size = 0

        async def counted() -> Message:
            nonlocal size
            message = await receive()
            size += len(message.get("body", b""))
            if size > self._most:
                raise HTTPException(413, self._too_large)
            return message

        async def labelled(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
            await send(message)

        return await (self._refusal(Request(scope)) or self._app)(scope, counted, labelled)

    def _refusal(self, request: Request) -> JSONResponse | None:
        if int(request.headers.get("content-length", 0)) > self._most:
            return JSONResponse({"error": self._too_large}, 413)
        if self._has_key or _is_from_here(request.headers.get("host", ""), request.headers.get("origin")):
            return None
        return JSONResponse({"error": "without a key, this server answers only its own machine's pages"}, 403)


def _is_from_here(host: str, origin: str | None) -> bool:
    """The host's name is checked too, since a site can make its own name point at this machine."""
    with suppress(ValueError):
        is_own = origin is None or origin in (f"http://{host}", f"https://{host}")
        return is_own and is_loopback(urlsplit(f"//{host}").hostname or "")
    return False
