"""Which languages a phenomenon serves: those whose folder in `language/locales` has its file."""

from collections.abc import Sequence
from functools import cache

from docweft.document import LanguagePair
from docweft.language.locales import languages_that, languages_with, locale_has, trait


def covers(languages: LanguagePair, file: str) -> bool:
    """For a phenomenon that analyses the source."""
    return bool(trait(languages.source, "analysed")) and locale_has(languages.target, file)


def covered(file: str) -> str:
    """*From English into French and Spanish*."""
    sources = languages_that("analysed")
    targets = [language for language in languages_with(file) if language not in sources]
    return f"from {enumerated(_names(sources))} into {enumerated(_names(targets))}"


@cache
def served(*files: str) -> str:
    return enumerated(_names(list({language for file in files for language in languages_with(file)})))


def enumerated(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _names(languages: list[str]) -> list[str]:
    from docweft.language.names import language_name

    return sorted(map(language_name, languages))
