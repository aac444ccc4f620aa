"""What the services share: batches within their limits, protected words, and the count of what was sent."""

import html
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from threading import Lock
from typing import Any, ClassVar
from unicodedata import normalize

import httpx2
import regex

from docweft.document import LanguagePair, Span
from docweft.engines.protocol import Ability, Candidate, Request
from docweft.engines.web import Endpoint, Key, counted, parsed_url, setting
from docweft.errors import EngineError, InputError, ModelError
from docweft.formats.tags import primary, script_of

_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_PADDING = re.compile(r"(?<=[(\[“¿¡]) (?=<)|(?<=>) (?=[,.)\]”](?!\w))")
"""Google sets a span off with spaces, even from punctuation."""


class BatchTooLargeError(Exception):
    """For `ask` to raise once it has lowered the limits."""


@dataclass
class Usage:
    """Characters are those of the texts, with their markup: what the services charge for."""

    service: str
    requests: int = 0
    characters: int = 0

    def __str__(self) -> str:
        return f"{self.characters:,} characters were sent to {self.service}, in {counted(self.requests)}"


class Service(ABC):
    abilities = frozenset({Ability.HINTS})
    key_variables: ClassVar[tuple[str, ...]]
    needs_key: ClassVar[bool] = True
    most_texts: int
    """In one request."""
    batch_length: int
    """In characters. A request goes beyond it only for a single text."""
    longest: int
    """The most characters in one text. The pipeline cuts a longer one at its clauses."""
    protection: ClassVar[str] = '<span class="notranslate">{}</span>'

    def __init__(self, url: str | None, languages: LanguagePair) -> None:
        title, self.languages = type(self).__name__, languages
        self.key = Key.from_environment(*self.key_variables)
        if self.needs_key and not self.key.value:
            raise InputError(f"set {self.key.variable} to your key for {title}")
        address = parsed_url(url or self.usual_url(), self.key.variable)
        timeout = setting("DOCWEFT_SERVICE_TIMEOUT", 120)
        self.endpoint = Endpoint(
            address, self.key, self.headers(), setting("DOCWEFT_SERVICE_CONCURRENCY", 4), timeout
        )
        self.name = self.fingerprint = f"{title} at {self.endpoint.address}"
        self.usage, self._lock = Usage(title), Lock()
        self.source, self.target = self.codes()

    @abstractmethod
    def usual_url(self) -> str: ...

    def headers(self) -> dict[str, str]:
        return {}

    @abstractmethod
    def codes(self) -> tuple[str, str]:
        """The service's names for the two locales."""

    @abstractmethod
    def ask(self, texts: list[str], requests: list[Request]) -> httpx2.Response: ...

    @abstractmethod
    def texts_in(self, answer: Any) -> list[str]: ...

    def can_copy(self, text: str) -> bool:
        return True

    def translate(self, requests: Sequence[Request], n_best: int = 1) -> list[list[Candidate]]:
        return self.translate_with(requests)

    def translate_with(self, requests: Sequence[Request], **options: Any) -> list[list[Candidate]]:
        """`options` are for `ask`."""
        marked = {request: self.marked(request) for request in requests}
        batches = list(self.batches({one: text for one, text in marked.items() if len(text) <= self.longest}))
        done: dict[Request, str] = {}
        for replies in self.endpoint.each(partial(self._replies, marked, options), batches):
            done |= replies
        return [[Candidate(done.get(one, ""), complete=one in done)] for one in requests]

    def batches(self, texts: dict[Request, str]) -> Iterator[list[Request]]:
        batch: list[Request] = []
        length = 0
        for request, text in texts.items():
            if batch and (length + len(text) > self.batch_length or len(batch) >= self.most_texts):
                yield batch
                batch, length = [], 0
            batch.append(request)
            length += len(text)
        if batch:
            yield batch

    def marked(self, request: Request) -> str:
        """As markup, in which the masks, and the terms that are not to be translated, are protected."""
        text, pieces, position = request.text, [], 0
        for span, markup in sorted(self.marks(request), key=lambda mark: (mark[0].start, -mark[0].end)):
            if span.start >= position:
                pieces += [escaped(text[position : span.start]), markup]
                position = span.end
        return "".join([*pieces, escaped(text[position:])])

    def marks(self, request: Request) -> Iterator[tuple[Span, str]]:
        kept = (term for term, rendering in request.context.terms if term == rendering)
        for span in (*request.masks, *(span for term in kept for span in places_of(term, request.text))):
            yield span, self.protection.format(escaped(span.of(request.text)))

    def unmarked(self, text: str) -> str:
        return html.unescape(_TAG.sub("", _PADDING.sub("", text)))

    def _replies(
        self, marked: dict[Request, str], options: dict[str, Any], batch: list[Request]
    ) -> dict[Request, str]:
        texts = [marked[request] for request in batch]
        try:
            response = self.ask(texts, batch, **options)
        except BatchTooLargeError:
            parts = self.batches(dict(zip(batch, texts, strict=True)))
            return {one: text for part in parts for one, text in self._replies(marked, options, part).items()}
        if not response.is_success:
            raise self.endpoint.failure(response)
        with self._lock:
            self.usage.requests += 1
            self.usage.characters += sum(map(len, texts))
        try:
            replies = (self.unmarked(text) for text in self.texts_in(response.json()))
            return {
                request: normalize("NFC", " ".join(filter(None, re.split(r"[ \t\r\n]+", text))))
                for request, text in zip(batch, replies, strict=True)
            }
        except (ValueError, LookupError, TypeError) as error:
            raise self.misunderstood() from error

    def misunderstood(self) -> EngineError:
        return EngineError(f"{self.endpoint.address} does not answer as {self.usage.service} does")

    def code_for(self, locale: str, codes: Iterable[str] = (), *, is_source: bool = False) -> str:
        """The nearest of the service's `codes` that are of the locale's language and script.

        With none of that language among them, the bare language.
        """
        from langcodes import tag_distance

        language = locale.partition("-")[0]
        own = [code for code in codes if primary(code) == language] or [language]
        if fitting := [code for code in own if script_of(code) == script_of(locale)] or own * is_source:
            return min(fitting, key=lambda code: (code != locale, tag_distance(locale, code)))
        raise ModelError(f"{self.usage.service} does not write {locale} in its script")


def escaped(text: str) -> str:
    return html.escape(text, quote=False)


def places_of(term: str, text: str) -> list[Span]:
    """Where a term stands just as the glossary writes it, and not within a longer word."""
    pattern = rf"(?<![\p{{Cased}}\d]){regex.escape(term)}(?![\p{{Cased}}\d])"
    return [Span(*match.span()) for match in regex.finditer(pattern, text)]
