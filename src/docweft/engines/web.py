"""Talks to an engine over HTTP: its address, its key, time-outs and retries."""

import ipaddress
import logging
import os
import random
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from contextvars import ContextVar
from email.utils import parsedate_to_datetime
from threading import Event, Lock
from typing import Any, NamedTuple, TypeVar

import httpx2

from docweft import __version__
from docweft.errors import EngineError, InputError

logger = logging.getLogger(__name__)
Item = TypeVar("Item")
Result = TypeVar("Result")

_TRIES = 6
_FIRST_WAIT = 0.5
_LIMIT_WAIT = 15.0
"""For a rate limit that names no pause. Limits go by the minute, which the tries together must outlast."""
_LONGEST_WAIT = 300
_PASSING = frozenset({408, 409, 429, 500, 502, 503, 504, 529})

_abandoned: ContextVar[Event | None] = ContextVar("abandoned", default=None)


class Key(NamedTuple):
    variable: str
    value: str = ""

    @classmethod
    def from_environment(cls, *variables: str) -> "Key":
        """From the first of these that is set."""
        variable = next((name for name in variables if os.environ.get(name)), variables[0])
        value = os.environ.get(variable, "").strip()
        if not (value.isascii() and value.isprintable()):
            raise InputError(f"{variable} has characters that no key has")
        return cls(variable, value)


class Endpoint:
    """Follows no redirect, so the text and the key go only to the address that the user gave."""

    def __init__(
        self, url: httpx2.URL, key: Key, headers: Mapping[str, str], concurrency: int, timeout: float
    ) -> None:
        self.url, self._key, self._concurrency = url, key, concurrency
        self.address = str(url.copy_with(query=None))
        self._http = httpx2.Client(
            headers={"User-Agent": f"docweft/{__version__}", **headers},
            timeout=httpx2.Timeout(timeout, connect=10, pool=None),
            limits=httpx2.Limits(max_connections=concurrency),
            trust_env=not _is_local(url.host),  # a proxy would take the text off this machine
        )
        self._lock, self._quiet_until, self._has_answered = Lock(), 0.0, False

    def each(self, work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        """Several at once. Once one has failed, the others send nothing more."""
        abandoned = Event()
        with ThreadPoolExecutor(self._concurrency, initializer=_abandoned.set, initargs=(abandoned,)) as pool:
            try:
                futures = [pool.submit(work, item) for item in items]
                for future in as_completed(futures):
                    future.result()
            finally:
                abandoned.set()
        return [future.result() for future in futures]

    def send(self, method: str, path: str, body: object = None, **query: str) -> httpx2.Response:
        """The first response that trying again would not change."""
        url = self.url.copy_with(path=f"{self.url.path.rstrip('/')}/{path}")
        url = url.copy_merge_params(query) if query else url
        abandoned = _abandoned.get() or Event()
        for attempt in range(_TRIES):
            while (pause := self._quiet_until - time.monotonic()) > 0 and not abandoned.wait(pause):
                pass
            if abandoned.is_set():
                raise InterruptedError
            wait = _FIRST_WAIT * 2**attempt * random.uniform(1, 1.25)
            try:
                response = self._http.request(method, url, json=body)
            except httpx2.RequestError as error:
                cause = "it timed out" if isinstance(error, httpx2.TimeoutException) else str(error)
                failure = EngineError(self._without_key(f"no answer from {self.address}: {cause}"))
                if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout) and not self._has_answered:
                    raise failure from None  # a wrong address, most likely
            else:
                self._has_answered = True
                if (asked := _pause_after(response, attempt)) is None:
                    return response
                failure, wait = self.failure(response), max(wait, asked)
            if wait > _LONGEST_WAIT:
                raise EngineError(f"{failure}; it asks for a pause of {wait:.0f} s, so run again later")
            if attempt < _TRIES - 1:
                logger.log(logging.INFO if wait > 5 else logging.DEBUG, "%s; waiting %.0f s", failure, wait)
                with self._lock:  # every thread waits, since a limit holds for all of them
                    self._quiet_until = max(self._quiet_until, time.monotonic() + wait)
        raise failure

    def failure(self, response: httpx2.Response) -> EngineError:
        said = self._without_key(message_in(response) or response.reason_phrase)
        is_about_key = response.status_code in (400, 403) and "key" in said.lower()
        if response.status_code == 401 or is_about_key:  # servers quote parts of the key in these
            variable, value = self._key
            said = f"it refused the key in {variable}" if value else f"set {variable} to its key"
        return EngineError(f"{self.address} answered {response.status_code}: {' '.join(said.split())[:200]}")

    def _without_key(self, message: str) -> str:
        return message.replace(self._key.value, "[key]") if self._key.value else message


def parsed_url(url: str, key_variable: str, allowed_query: Sequence[str] = ()) -> httpx2.URL:
    """An engine's name goes into messages and reports, so it may hold no secret."""
    try:
        parsed = httpx2.URL(url)
    except httpx2.InvalidURL as error:
        raise InputError("the engine's URL cannot be read") from error
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise InputError("an engine's URL begins with http:// or https:// and a host")
    if parsed.userinfo or set(parsed.params) - set(allowed_query):
        raise InputError(f"an engine's URL takes no password or query; a key goes into {key_variable}")
    return parsed


def setting(name: str, default: int) -> int:
    given = os.environ.get(name) or str(default)
    if not given.isdecimal() or int(given) < 1:
        raise InputError(f"{name} must be a positive whole number, not {given!r}")
    return int(given)


def counted(requests: int) -> str:
    return f"{requests:,} request{'s' * (requests != 1)}"


def error_in(response: httpx2.Response) -> dict[str, Any]:
    if not response.is_success:
        with suppress(ValueError, AttributeError, IndexError):
            body = response.json()
            body = body[0] if isinstance(body, list) else body  # as Gemini sends it
            error = body.get("error") or body.get("detail") or body
            if "message" in body and not isinstance(error, dict):
                return dict(body)
            return error if isinstance(error, dict) else {"message": error}
    return {}


def message_in(response: httpx2.Response) -> str:
    return str(error_in(response).get("message") or "")


def _pause_after(response: httpx2.Response, attempt: int) -> float | None:
    """The least seconds before another try; None if that would be in vain."""
    error, status = error_in(response), response.status_code
    # Google Translate tells of its limit for a minute with a 403.
    is_limit = status == 429 or (status == 403 and "rate limit" in message_in(response).lower())
    # Gemini asks for a short pause even when the day's quota is gone.
    is_spent = error.get("code") == "insufficient_quota" or "PerDay" in str(error.get("details"))
    if is_spent or not (is_limit or status in _PASSING):
        return None
    asked = _asked_pause(response)
    return asked if asked is not None else _LIMIT_WAIT * attempt * is_limit


def _asked_pause(response: httpx2.Response) -> float | None:
    """The header gives seconds or a date. Google's APIs have `"retryDelay": "17s"` among the details."""
    given = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        return float(given)
    with suppress(ValueError):
        return parsedate_to_datetime(given).timestamp() - time.time()
    with suppress(ValueError, TypeError, KeyError, AttributeError):
        details = error_in(response)["details"]
        return max(float(one["retryDelay"].removesuffix("s")) for one in details if "retryDelay" in one)
    return None


def _is_local(host: str) -> bool:
    with suppress(ValueError):
        address = ipaddress.ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host == "localhost"
