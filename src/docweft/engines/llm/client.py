"""Talks to an OpenAI-compatible chat server, and finds out which parameters its model takes."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from threading import Lock
from typing import Any, Literal, NamedTuple

import httpx2
import regex

from docweft.engines.web import Endpoint, Key, counted, error_in, message_in, parsed_url, setting
from docweft.errors import EngineError, InputError

Messages = Sequence[dict[str, str]]

_KEY = "DOCWEFT_LLM_KEY"
_OUT_OF_TOKENS = re.compile(r"could not finish the message", re.IGNORECASE)
_TOO_LONG = re.compile(
    r"context[ _](length|size|window)|max_model_len|too (large|long)|exceeds the maximum number of tokens",
    re.IGNORECASE,
)
_WORD = regex.compile(r"\p{L}+|\p{N}+")
_SMALLEST_CUT = 1000
"""In tokens. Ollama keeps half of a context of 2,048 or more; a lower count is that of a cached prompt."""
_USUAL_CONTEXTS = frozenset({2048, 4096, 8192})


class Reply(NamedTuple):
    text: str = ""
    """Empty if the model or its filter refused."""
    fault: Literal["cut off", "too long"] | None = None
    """The reply ran out of tokens; or the server did not read all of the prompt."""


class _Dialect(NamedTuple):
    """The optional parameters that the model takes."""

    limit: str | None = "max_tokens"
    temperature: bool = True


@dataclass
class Usage:
    """As the server counted it."""

    requests: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0

    def __str__(self) -> str:
        return (
            f"{counted(self.requests)} to the model, with {self.prompt_tokens:,} tokens in "
            f"and {self.completion_tokens:,} out"
        )


class ChatClient:
    def __init__(self, url: str, model: str | None) -> None:
        base = parsed_url(url, _KEY, allowed_query=["api-version"])
        base = base.copy_with(path=base.path.rstrip("/").removesuffix("/chat/completions") or "/v1")
        # OpenAI's own variable is often set for other programs, so it goes to OpenAI alone.
        is_openai = (base.scheme, base.host) == ("https", "api.openai.com")
        key = Key.from_environment(_KEY, *["OPENAI_API_KEY"] * is_openai)
        self.endpoint = Endpoint(
            base,
            key,
            _authorisation(key.value, base),
            setting("DOCWEFT_LLM_CONCURRENCY", 4),
            setting("DOCWEFT_LLM_TIMEOUT", 600),
        )
        self.usage, self._lock, self._dialect = Usage(), Lock(), _Dialect()
        deployment = base.path.partition("/openai/deployments/")[2]
        self.model = model or deployment or self._only_model()

    def complete(self, messages: Messages, most_tokens: int) -> Reply:
        dialect = self._dialect
        while True:
            body: dict[str, Any] = {"model": self.model, "messages": messages, "stream": False}
            body |= {dialect.limit: most_tokens} if dialect.limit else {}
            body |= {"temperature": 0} if dialect.temperature else {}
            response = self.endpoint.send("POST", "chat/completions", body)
            if response.is_success:
                self._dialect = dialect
                return self._reply(response, messages)
            error = error_in(response)
            said = f"{error.get('code')} {error.get('param')} {message_in(response)}"
            if response.status_code not in (400, 413, 422):
                raise self.endpoint.failure(response)
            if "content_filter" in said:
                return Reply()
            if _OUT_OF_TOKENS.search(said):
                return Reply(fault="cut off")
            is_too_long = response.status_code == 413 or bool(_TOO_LONG.search(said))
            if other := _other_dialect(dialect, said, is_too_long):
                dialect = other
            elif is_too_long:
                return Reply(fault="too long")
            else:
                raise self.endpoint.failure(response)

    def _reply(self, response: httpx2.Response, messages: Messages) -> Reply:
        try:
            answer = response.json()
            choice, counts = answer["choices"][0], answer.get("usage") or {}
            message, reason = choice.get("message") or {}, str(choice.get("finish_reason"))
            text, read = message.get("content") or "", counts.get("prompt_tokens") or 0
            if isinstance(text, list):
                text = "".join(part.get("text", "") for part in text)
            with self._lock:
                self.usage.requests += 1
                self.usage.prompt_tokens += read
                self.usage.completion_tokens += counts.get("completion_tokens") or 0
            if reason.startswith("content_filter") or message.get("refusal"):
                return Reply()
            if _was_truncated(messages, read):
                return Reply(fault="too long")
            return Reply(text.strip(), "cut off" if reason == "length" else None)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            address = self.endpoint.address
            raise EngineError(f"{address} does not answer as an OpenAI-compatible chat server") from error

    def _only_model(self) -> str:
        names: list[str] = []
        response = self.endpoint.send("GET", "models")
        if response.status_code in (401, 403):
            raise self.endpoint.failure(response)
        with suppress(ValueError, LookupError, TypeError):
            names = [str(model["id"]) for model in response.json()["data"]]
        if len(names) != 1:
            choice = f"; it has {', '.join(names[:8])}" if names else ""
            raise InputError(f"name one of the models at {self.endpoint.address} with --model{choice}")
        return names[0]


def _authorisation(key: str, url: httpx2.URL) -> dict[str, str]:
    """Azure's versioned API takes a key in a header of its own, and only Entra's tokens as bearers."""
    if not key:
        return {}
    is_azure_key = "api-version" in url.params and key.count(".") != 2
    return {"api-key": key} if is_azure_key else {"Authorization": f"Bearer {key}"}


def _other_dialect(dialect: _Dialect, complaint: str, is_too_long: bool) -> _Dialect | None:
    if dialect.temperature and "temperature" in complaint:
        return dialect._replace(temperature=False)
    if dialect.limit == "max_tokens" and "max_tokens" in complaint and not is_too_long:
        return dialect._replace(limit="max_completion_tokens")
    # vLLM refuses a limit that its context has no room for. Given none, it takes what room there is.
    if dialect.limit and (is_too_long or dialect.limit in complaint):
        return dialect._replace(limit=None)
    return None


def _was_truncated(messages: Messages, tokens: int) -> bool:
    """Ollama drops the start of a long prompt, and only its count tells: a word is a token or more.

    Older versions cut to the context's very size.
    """
    words = sum(len(_WORD.findall(message["content"])) for message in messages)
    return _SMALLEST_CUT <= tokens < words or (tokens in _USUAL_CONTEXTS and tokens < 2 * words)
