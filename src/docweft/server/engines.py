"""Keeps the engines of the latest language pairs in memory."""

from functools import lru_cache, partial
from threading import Lock

from docweft.api.inputs import engine_for
from docweft.api.translating import translate_text
from docweft.document import LanguagePair
from docweft.engines.protocol import Engine
from docweft.errors import InputError
from docweft.server.settings import Settings

_KEPT = 6
_USUAL = tuple(
    pair for other in ("de", "es", "fr") for pair in (LanguagePair("en", other), LanguagePair(other, "en"))
)


class Engines:
    def __init__(self, settings: Settings) -> None:
        self._only, self._loading = settings.pairs, Lock()
        self.listed = settings.pairs or _USUAL
        load = partial(engine_for, settings.engine, device=settings.device, model=settings.model)
        self._loaded = lru_cache(max(_KEPT, len(settings.pairs)))(load)

    def get(self, languages: LanguagePair) -> Engine:
        if self._only and languages not in self._only:
            served = ", ".join(map("-".join, self._only))
            raise InputError(f"{'-'.join(languages)} is not available; this server translates {served}")
        with self._loading:
            return self._loaded(languages)

    def warm_up(self) -> None:
        """Loads all that the named pairs need, so that a bad engine is refused before the server starts."""
        for pair in self._only:
            translate_text(
                "Test", source_language=pair.source, target_language=pair.target, engine=self.get(pair)
            )
