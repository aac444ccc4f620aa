"""Translating into several languages in one run."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from os import PathLike
from typing import Any

from docweft.api.destinations import InMemory
from docweft.api.inputs import GlossaryInput, PathName, brief_of
from docweft.api.translating import Translation, translate
from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.language.codes import language_locale

logger = logging.getLogger(__name__)

_PER_LANGUAGE = ("output", "report", "glossary", "memory", "cast", "style", "weights", "engine", "previous")


def translate_into(
    *files: PathName | InMemory, target_languages: Sequence[str], **options: Any
) -> list[Translation]:
    """`translate`, for each language. In paths, `{lang}` stands for `pt-BR` and `{locale}` for `pt_BR`."""
    locales = list(dict.fromkeys(map(language_locale, target_languages)))
    each = [for_language(options, locale) for locale in locales]
    require_own_files(each, locales)
    with analysing_sources_once(len(locales)):
        return [
            translated(files, locale, own, len(locales)) for locale, own in zip(locales, each, strict=True)
        ]


def translated(
    files: Sequence[PathName | InMemory], locale: str, options: Mapping[str, Any], jobs: int
) -> Translation:
    if jobs > 1:
        logger.info("translating into %s: %s", locale, options["output"])
    return translate(*files, target_language=locale, **options)


def for_language(options: Mapping[str, Any], locale: str) -> dict[str, Any]:
    def filled(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return list(map(filled, value))
        if isinstance(value, str | PathLike):
            return str(value).replace("{lang}", locale).replace("{locale}", locale.replace("-", "_"))
        return value

    return {name: filled(value) if name in _PER_LANGUAGE else value for name, value in options.items()}


def require_own_files(each: Sequence[Mapping[str, Any]], locales: Sequence[str]) -> None:
    for name, flag in (("output", "-o"), ("report", "--report")):
        paths = {str(options.get(name)) for options in each}
        if len(paths) < len(locales) and (name == "output" or each[0].get(name)):
            raise InputError(f"for several languages ({', '.join(locales)}), put {{lang}} in {flag}")
    glossaries: dict[str, str] = {}
    for options, locale in zip(each, locales, strict=True) if len(locales) > 1 else ():
        languages = LanguagePair(language_locale(options.get("source_language") or "en"), locale)
        terms = _renderings(options.get("glossary"), languages)
        if terms and glossaries.setdefault(terms, languages.target) != languages.target:
            raise InputError(
                f"the glossary gives {glossaries[terms]} and {languages.target} the same words; "
                "title a column for each, or put {lang} in its name"
            )


def _renderings(glossary: GlossaryInput, languages: LanguagePair) -> str:
    """The glossary with what it translates; nothing if it cannot be read, which the run will report."""
    with suppress(InputError):
        entries = brief_of(languages, glossary).glossary
        if terms := [one.accepted for one in entries if set(one.accepted) - {one.source}]:
            return repr((glossary, terms))
    return ""


def analysing_sources_once(languages: int) -> AbstractContextManager[object]:
    if languages < 2:
        return nullcontext()
    from docweft.language.annotation import remembering_sources

    return remembering_sources()
