"""Google Cloud Translation, in its Basic edition (v2): the one that takes an API key."""

from typing import Any

import httpx2

from docweft.engines.protocol import Request
from docweft.engines.services.base import Service

_VARIANTS = ("fr", "fr-CA", "pt", "pt-PT", "zh-CN", "zh-TW", "ms", "ms-Arab", "pa", "pa-Arab")
_OWN_CODES = {"nb": "no", "fil": "tl"}


class Google(Service):
    key_variables = ("GOOGLE_TRANSLATE_API_KEY",)
    # It recommends 5,000 characters, and takes 100,000 bytes.
    most_texts, batch_length, longest = 128, 5000, 20_000

    def usual_url(self) -> str:
        return "https://translation.googleapis.com"

    def headers(self) -> dict[str, str]:
        return {"X-goog-api-key": self.key.value}

    def codes(self) -> tuple[str, str]:
        source = self.code_for(self.languages.source_locale, _VARIANTS, is_source=True)
        target = self.code_for(self.languages.target_locale, _VARIANTS)
        return _OWN_CODES.get(source, source), _OWN_CODES.get(target, target)

    def ask(self, texts: list[str], requests: list[Request]) -> httpx2.Response:
        body = {"q": texts, "source": self.source, "target": self.target, "format": "html"}
        return self.endpoint.send("POST", "language/translate/v2", body)

    def texts_in(self, answer: Any) -> list[str]:
        return [translation["translatedText"] for translation in answer["data"]["translations"]]
