"""Keeps the engines of the latest language pairs in memory."""

from threading import Lock

from docweft.api.inputs import engine_for
from docweft.api.translating import translate_text
from docweft.document import LanguagePair
from docweft.engines.protocol import Engine
from docweft.errors import InputError
from docweft.formats.tags import closest
from docweft.language.inflection import grammar_for
from docweft.language.locales import languages_that, languages_with
from docweft.pipeline.annotating import load_models
from docweft.server.settings import Settings

_KEPT = 6
_USUAL = tuple(
    pair
    for source in languages_that("analysed")
    for other in languages_with("grammar.py")
    if other != source
    for pair in (LanguagePair(source, other), LanguagePair(other, source))
)


class Engines:
    def __init__(self, settings: Settings) -> None:
        self._settings, self._loading = settings, Lock()
        self._loaded: dict[LanguagePair, Engine] = {}
        self.listed = settings.pairs or _USUAL
        self.sources = {pair.source for pair in self.listed}
        self.targets = {pair.target for pair in self.listed}

    def get(self, languages: LanguagePair) -> Engine:
        targets = (pair.target_locale for pair in self.listed if pair.source == languages.source)
        if self._settings.pairs and not closest(languages.target_locale, targets):
            served = ", ".join("-".join(pair.locales) for pair in self.listed)
            raise InputError(
                f"{'-'.join(languages.locales)} is not available; this server translates {served}"
            )
        if engine := self._loaded.get(languages):
            return engine
        with self._loading:  # or each of several first requests would load its own copy
            return self._loaded.get(languages) or self._load(languages)

    def _load(self, languages: LanguagePair) -> Engine:
        engine = engine_for(self._settings.engine, languages, self._settings.device, self._settings.model)
        load_models(languages)
        if len(self._loaded) >= max(_KEPT, len(self.listed)):
            del self._loaded[next(iter(self._loaded))]
        self._loaded[languages] = engine
        return engine

    def warm_up(self) -> None:
        """Tries the named pairs, so that a bad engine is refused before the server starts."""
        for pair in self._settings.pairs:
            grammar_for(pair.source).is_word("a")  # its word list, which a later request would wait for
            translate_text(
                "Test", source_language=pair.source, target_language=pair.target, engine=self.get(pair)
            )
