"""DeepL's API: with context, formality, and a glossary that exists for as long as a batch takes."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import httpx2

from docweft.engines.passages import lines_of, passages
from docweft.engines.protocol import Ability, Candidate, Request
from docweft.engines.services.base import Service
from docweft.errors import EngineError

logger = logging.getLogger(__name__)

_VARIANTS = ("en-US", "en-GB", "es", "es-419", "pt-BR", "pt-PT", "zh-Hans", "zh-Hant")
"""Only targets have these. Any other locale goes as its language, which DeepL accepts or refuses."""
_OWN_CODES = {"fil": "tl", "ku": "kmr"}
_FORMALITY = {"formal": "prefer_more", "informal": "prefer_less"}
"""Without `prefer_`, a language that has no such setting fails."""
_LONGEST_CONTEXT = 8000
_LONGEST_ENTRY = 1024
"""In bytes."""


class DeepL(Service):
    abilities = frozenset({Ability.HINTS, Ability.NEIGHBOURS})
    key_variables = ("DEEPL_AUTH_KEY", "DEEPL_API_KEY")
    # A request may have 128 KiB, with its context, and a character takes up to four bytes.
    most_texts, batch_length, longest = 50, 20_000, 20_000
    protection = "<x>{}</x>"
    _takes_glossaries = True

    def usual_url(self) -> str:
        return "https://api-free.deepl.com" if self.key.value.endswith(":fx") else "https://api.deepl.com"

    def headers(self) -> dict[str, str]:
        return {"Authorization": f"DeepL-Auth-Key {self.key.value}"}

    def codes(self) -> tuple[str, str]:
        source, target = self.languages.source, self.code_for(self.languages.target_locale, _VARIANTS)
        return _OWN_CODES.get(source, source).upper(), _OWN_CODES.get(target, target).upper()

    def translate(self, requests: Sequence[Request], n_best: int = 1) -> list[list[Candidate]]:
        with self._glossary(requests) as glossary:
            return self.translate_with(requests, glossary=glossary)

    def batches(self, texts: dict[Request, str]) -> Iterator[list[Request]]:
        """A request has one context for all its texts, so a passage goes alone."""
        alone = {one: text for one, text in texts.items() if not (one.context.before or one.context.after)}
        yield from super().batches(alone)
        for passage in passages(one for one in texts if one not in alone):
            yield from super().batches({one: texts[one] for one in passage})

    def ask(self, texts: list[str], requests: list[Request], glossary: str | None = None) -> httpx2.Response:
        context = requests[0].context
        body: dict[str, Any] = {"text": texts, "source_lang": self.source, "target_lang": self.target}
        body |= {"tag_handling": "xml", "ignore_tags": ["x"], "outline_detection": False}
        if context.before or context.after:
            # DeepL reads each text apart from the others, so the context has the passage itself too.
            lines = (line if isinstance(line, str) else line.text for line in lines_of(requests))
            body["context"] = " ".join(lines)[:_LONGEST_CONTEXT]
        if context.formality:
            body["formality"] = _FORMALITY[context.formality]
        if glossary:
            body["glossary_id"] = glossary
        return self.endpoint.send("POST", "v2/translate", body)

    def texts_in(self, answer: Any) -> list[str]:
        return [translation["text"] for translation in answer["translations"]]

    @contextmanager
    def _glossary(self, requests: Sequence[Request]) -> Iterator[str | None]:
        """Of the terms that these sentences have. It is deleted at once, as an account may keep few."""
        entries = {
            " ".join(term.split()): " ".join(rendering.split())
            for request in requests
            for term, rendering in request.context.terms
            if term != rendering and max(len(term.encode()), len(rendering.encode())) <= _LONGEST_ENTRY
        }
        identifier = self._created(entries) if entries and self._takes_glossaries else None
        try:
            yield identifier
        finally:
            if identifier:
                self._delete(identifier)

    def _created(self, entries: dict[str, str]) -> str | None:
        dictionary = {
            "source_lang": self.source.lower(),
            "target_lang": self.target.partition("-")[0].lower(),
            "entries": "\n".join(map("\t".join, entries.items())),
            "entries_format": "tsv",
        }
        response = self.endpoint.send(
            "POST", "v3/glossaries", {"name": "docweft (temporary)", "dictionaries": [dictionary]}
        )
        if response.is_success:
            with suppress(ValueError, LookupError, TypeError):
                return str(response.json()["glossary_id"])
            raise self.misunderstood()
        self._takes_glossaries = False
        logger.warning("%s; the glossary is applied by docweft alone", self.endpoint.failure(response))
        return None

    def _delete(self, identifier: str) -> None:
        with suppress(EngineError):
            if self.endpoint.send("DELETE", f"v3/glossaries/{identifier}").is_success:
                return
        logger.warning("the glossary %s could not be deleted from your DeepL account", identifier)
