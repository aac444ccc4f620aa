"""Azure AI Translator, version 3.0."""

import html
from collections.abc import Iterator
from typing import Any

import httpx2

from docweft.document import Span
from docweft.engines.protocol import Request
from docweft.engines.services.base import Service, escaped, places_of
from docweft.engines.web import Key
from docweft.errors import EngineError

_VARIANTS = (
    *("fr", "fr-CA", "pt", "pt-PT", "zh-Hans", "zh-Hant", "sr-Cyrl", "sr-Latn"),
    *("mn-Cyrl", "mn-Mong", "iu", "iu-Latn"),
)
_OWN_CODES = {"ku": "kmr", "ckb": "ku", "lg": "lug", "ny": "nya", "rn": "run"}
_DICTIONARY_LANGUAGE = "en"
"""The dynamic dictionary needs it on one side."""


class Azure(Service):
    key_variables = ("AZURE_TRANSLATOR_KEY",)
    # A request may have 50,000 characters, but the free tier takes only 33,300 in a minute.
    most_texts, batch_length, longest = 1000, 8000, 25_000

    def usual_url(self) -> str:
        return "https://api.cognitive.microsofttranslator.com"

    def headers(self) -> dict[str, str]:
        region = Key.from_environment("AZURE_TRANSLATOR_REGION").value
        regional = {"Ocp-Apim-Subscription-Region": region} if region else {}
        return {"Ocp-Apim-Subscription-Key": self.key.value, **regional}

    def codes(self) -> tuple[str, str]:
        source = self.code_for(self.languages.source_locale, _VARIANTS, is_source=True)
        target = self.code_for(self.languages.target_locale, _VARIANTS)
        return _OWN_CODES.get(source, source), _OWN_CODES.get(target, target)

    def marks(self, request: Request) -> Iterator[tuple[Span, str]]:
        """The dictionary inflects nothing and is safe only for names, so other terms are left to edits."""
        yield from super().marks(request)
        for term, rendering in request.context.terms if _DICTIONARY_LANGUAGE in self.languages else ():
            if term != rendering and _is_a_name(term):
                markup = f'<mstrans:dictionary translation="{html.escape(rendering)}">{escaped(term)}'
                yield from (
                    (span, f"{markup}</mstrans:dictionary>") for span in places_of(term, request.text)
                )

    def ask(self, texts: list[str], requests: list[Request]) -> httpx2.Response:
        url = self.endpoint.url
        # A resource's own endpoint serves other services too.
        is_shared = ".cognitiveservices." in url.host and url.path == "/"
        query = {"api-version": "3.0", "from": self.source, "to": self.target, "textType": "html"}
        path = "translator/text/v3.0/translate" if is_shared else "translate"
        response = self.endpoint.send("POST", path, [{"Text": text} for text in texts], **query)
        if response.status_code == 401:
            hint = "a regional resource needs AZURE_TRANSLATOR_REGION too"
            raise EngineError(f"{self.endpoint.failure(response)}; {hint}")
        return response

    def texts_in(self, answer: Any) -> list[str]:
        return [result["translations"][0]["text"] for result in answer]


def _is_a_name(term: str) -> bool:
    """*Control Panel* or *WHO*. A capital at the start alone may be a glossary's habit, or German."""
    return any(map(str.isupper, term[1:]))
