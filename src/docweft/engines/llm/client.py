"""Talks to an OpenAI-compatible chat server: the key, time-outs, retries and token counts."""

import ipaddress
import logging
import os
import random
import time
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from threading import Event, Lock
from typing import Any, NamedTuple

import httpx2

from docweft.errors import EngineError, InputError

logger = logging.getLogger(__name__)

_TRIES = 6
_FIRST_WAIT = 0.5
_LONGEST_WAIT = 300
_PASSING = frozenset({408, 409, 429, 500, 502, 503, 504, 529})
_OPTIONAL = ("max_tokens", "temperature")
"""Reasoning models refuse these, and say so in their error's `param`."""
_ABOUT_THE_TEXT = frozenset({"content_filter", "context_length_exceeded"})
"""Error codes that concern one request's text, and so should not stop the job."""


class Reply(NamedTuple):
    text: str
    is_cut_off: bool = False


@dataclass
class Usage:
    """As the server counted it."""

    requests: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0

    def __str__(self) -> str:
        return (
            f"{self.requests:,} requests to the model, with {self.prompt_tokens:,} tokens in "
            f"and {self.completion_tokens:,} out"
        )


class ChatClient:
    def __init__(self, url: str, model: str | None) -> None:
        self.url = _base(url)
        self.usage = Usage()
        self.concurrency = _setting("DOCWEFT_LLM_CONCURRENCY", 4)
        self._key = _key_for(self.url)
        self._http = httpx2.Client(
            headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
            timeout=httpx2.Timeout(_setting("DOCWEFT_LLM_TIMEOUT", 120), connect=10, pool=None),
            limits=httpx2.Limits(max_connections=self.concurrency),
            trust_env=not _is_local(self.url.host),  # a proxy would take the text off this machine
        )
        self._lock = Lock()
        self._quiet_until = 0.0
        self._unsupported: set[str] = set()
        self.model = model or self._only_model()

    def complete(self, messages: list[dict[str, str]], most_tokens: int, abandoned: Event) -> Reply:
        """An empty reply if the model or its filter refused."""
        while True:
            body = self._body(messages, most_tokens)
            response = self._sent("POST", "chat/completions", body, abandoned)
            error = _error_in(response)
            if response.is_success:
                return self._reply(response)
            if str(error.get("code")) in _ABOUT_THE_TEXT:
                return Reply("")
            if not (name := next((n for n in _OPTIONAL if n == error.get("param") and n in body), None)):
                raise self._failure(response)
            self._unsupported.add(name)

    def _body(self, messages: list[dict[str, str]], most_tokens: int) -> dict[str, Any]:
        limit = "max_completion_tokens" if "max_tokens" in self._unsupported else "max_tokens"
        sampling = {} if "temperature" in self._unsupported else {"temperature": 0}
        return {"model": self.model, "messages": messages, limit: most_tokens, "stream": False, **sampling}

    def _reply(self, response: httpx2.Response) -> Reply:
        try:
            answer = response.json()
            choice, counts = answer["choices"][0], answer.get("usage") or {}
            text, reason = choice["message"].get("content") or "", choice.get("finish_reason")
            if isinstance(text, list):
                text = "".join(part.get("text", "") for part in text)
            with self._lock:
                self.usage.requests += 1
                self.usage.prompt_tokens += counts.get("prompt_tokens") or 0
                self.usage.completion_tokens += counts.get("completion_tokens") or 0
            is_refused = reason == "content_filter" or choice["message"].get("refusal")
            return Reply("" if is_refused else text.strip(), reason == "length")
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise EngineError(f"{self.url} does not answer as an OpenAI-compatible chat server") from error

    def _only_model(self) -> str:
        names: list[str] = []
        response = self._sent("GET", "models", None, Event())
        if response.status_code in (401, 403):
            raise self._failure(response)
        with suppress(ValueError, LookupError, TypeError):
            names = [str(model["id"]) for model in response.json()["data"]]
        if len(names) != 1:
            choice = f"; it has {', '.join(names[:8])}" if names else ""
            raise InputError(f"name one of the models at {self.url} with --model{choice}")
        return names[0]

    def _sent(self, method: str, path: str, body: object, abandoned: Event) -> httpx2.Response:
        """The first response that trying again would not change."""
        url = self.url.copy_with(path=f"{self.url.path}/{path}")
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
                failure = EngineError(self._without_key(f"no answer from {self.url}: {cause}"))
                if isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout) and not self.usage.requests:
                    raise failure from None  # a wrong address, most likely
            else:
                is_spent = _error_in(response).get("code") == "insufficient_quota"
                if response.status_code not in _PASSING or is_spent:
                    return response
                failure, wait = self._failure(response), max(wait, _retry_after(response))
            if wait > _LONGEST_WAIT:
                raise EngineError(f"{failure}; it asks for a pause of {wait:.0f} s, so run again later")
            if attempt < _TRIES - 1:
                logger.log(logging.INFO if wait > 5 else logging.DEBUG, "%s; waiting %.0f s", failure, wait)
                with self._lock:  # every thread waits, since a limit holds for all of them
                    self._quiet_until = max(self._quiet_until, time.monotonic() + wait)
        raise failure

    def _failure(self, response: httpx2.Response) -> EngineError:
        said = self._without_key(str(_error_in(response).get("message") or response.reason_phrase))
        if response.status_code in (401, 403):  # servers quote parts of the key in these
            said = "it refused the key" if self._key else "set DOCWEFT_LLM_KEY to its key"
        return EngineError(f"{self.url} answered {response.status_code}: {' '.join(said.split())[:200]}")

    def _without_key(self, message: str) -> str:
        return message.replace(self._key, "[key]") if self._key else message


def _base(url: str) -> httpx2.URL:
    try:
        parsed = httpx2.URL(url)
    except httpx2.InvalidURL as error:
        raise InputError("the engine's URL cannot be read") from error
    if parsed.userinfo or parsed.query or not parsed.host:
        raise InputError("an engine's URL needs a host and takes no password or query; see DOCWEFT_LLM_KEY")
    return parsed.copy_with(path=parsed.path.rstrip("/").removesuffix("/chat/completions") or "/v1")


def _key_for(url: httpx2.URL) -> str:
    """OpenAI's own variable is often set for other programs, so it goes to OpenAI alone."""
    is_openai = (url.scheme, url.host) == ("https", "api.openai.com")
    key = os.environ.get("DOCWEFT_LLM_KEY") or (os.environ.get("OPENAI_API_KEY", "") if is_openai else "")
    if not (key.isascii() and key.strip().isprintable()):
        raise InputError("the model server's key has characters that no key has")
    return key.strip()


def _is_local(host: str) -> bool:
    with suppress(ValueError):
        address = ipaddress.ip_address(host)
        return address.is_loopback or address.is_unspecified
    return host == "localhost"


def _setting(name: str, default: int) -> int:
    given = os.environ.get(name) or str(default)
    if not given.isdecimal() or int(given) < 1:
        raise InputError(f"{name} must be a positive whole number, not {given!r}")
    return int(given)


def _error_in(response: httpx2.Response) -> dict[str, Any]:
    if not response.is_success:
        with suppress(ValueError, AttributeError):
            body = response.json()
            error = body.get("error") or body.get("detail") or body
            return error if isinstance(error, dict) else {"message": error}
    return {}


def _retry_after(response: httpx2.Response) -> float:
    """In seconds; the header gives either those or a date."""
    given = response.headers.get("Retry-After", "")
    with suppress(ValueError):
        return float(given)
    with suppress(ValueError):
        return parsedate_to_datetime(given).timestamp() - time.time()
    return 0
