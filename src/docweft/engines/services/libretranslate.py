"""A LibreTranslate server, or anything that has its API, such as `docweft serve`."""

import re
from contextlib import suppress
from typing import Any

import httpx2

from docweft.engines.protocol import Request
from docweft.engines.services.base import BatchTooLargeError, Service
from docweft.engines.web import message_in
from docweft.errors import InputError
from docweft.formats.tags import locale_of, primary

ARGOS_CODES = {"pb": "pt-BR", "zt": "zh-Hant"}
"""LibreTranslate's own codes. Newer servers list the locales, and take either."""
_MEANT = {"pt": "pt-PT"}
_OVER_THE_LIMIT = re.compile(r"\((\d+)\) exceeds text limit \((\d+)\)")


class LibreTranslate(Service):
    key_variables = ("LIBRETRANSLATE_API_KEY",)
    needs_key = False
    # A server translates on its own processor, and should answer well within a proxy's time-out.
    most_texts, batch_length, longest = 32, 3000, 20_000

    def usual_url(self) -> str:
        raise InputError("name the server too, as in libretranslate:http://localhost:5000")

    def codes(self) -> tuple[str, str]:
        response = self.endpoint.send("GET", "languages")
        if not response.is_success:
            raise self.endpoint.failure(response)
        try:
            listed = {language["code"]: language.get("targets") for language in response.json()}
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise self.misunderstood() from error
        with suppress(ValueError, LookupError, TypeError):
            if (limit := self.endpoint.send("GET", "frontend/settings").json()["charLimit"]) > 0:
                self.longest, self.batch_length = limit, min(self.batch_length, limit - self.most_texts)
        source = self._listed(self.languages.source_locale, list(listed), is_source=True)
        return source, self._listed(self.languages.target_locale, listed.get(source) or list(listed))

    def _listed(self, locale: str, codes: list[str], *, is_source: bool = False) -> str:
        """A language that is not listed is tried all the same: `docweft serve` lists only the usual ones."""
        own = {ARGOS_CODES.get(code) or locale_of(code) or code: code for code in codes}
        own |= {also: code for code, also in _MEANT.items() if code in own}
        if not any(primary(each) == primary(locale) for each in own):
            return locale
        return own[self.code_for(locale, own, is_source=is_source)]

    def marked(self, request: Request) -> str:
        """Plain, because it translates the pieces of HTML one by one."""
        return request.text

    def unmarked(self, text: str) -> str:
        return text

    def ask(self, texts: list[str], requests: list[Request]) -> httpx2.Response:
        body = {"q": texts, "source": self.source, "target": self.target, "format": "text"}
        key = {"api_key": self.key.value} if self.key.value else {}
        response = self.endpoint.send("POST", "translate", body | key)
        # A server's limit on the number of texts shows only in this refusal.
        if (over := _OVER_THE_LIMIT.search(message_in(response))) and int(over[1]) == len(texts) > 1:
            self.most_texts = max(min(int(over[2]), len(texts) - 1), 1)
            raise BatchTooLargeError
        return response

    def texts_in(self, answer: Any) -> list[str]:
        texts = answer["translatedText"]
        return texts if isinstance(texts, list) else [texts]
