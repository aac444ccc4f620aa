"""What the name of a resource file says about it."""

import re
from pathlib import Path, PurePath

from docweft.formats.tags import locale_of

_TAG = r"([a-z]{2}(?:[-_](?:[A-Z][a-z]{3}|[A-Z]{2}|419)){0,2})"
_IN_NAME = re.compile(rf"(?:.*\.)?{_TAG}\.\w+|.*?_{_TAG}\.(?:properties|arb)")
_IN_FOLDER = re.compile(rf"{_TAG}\.lproj|values-([a-z]{{2}}(?:-r[A-Z]{{2}})?)|values-b\+([\w+]+)")
_NAMED_BY_LANGUAGE = (".json", ".arb", ".yml", ".yaml", ".properties", ".strings", ".xml")
_FOR_STRINGS = re.compile(
    r"(?i)_?(?:locales?|i18n|l10n|intl|langs?|languages|translations?|messages|strings)"
)


def language_in_name(name: str) -> str | None:
    """As in `fr.json`, `app_pt_BR.arb`, `values-pt-rBR/`, `fr.lproj/` and `locales/fr/common.json`."""
    path = PurePath(name)
    if _FOR_STRINGS.fullmatch(path.parent.parent.name) and (tag := re.fullmatch(_TAG, path.parent.name)):
        return locale_of(tag[1])
    if found := _IN_FOLDER.fullmatch(path.parent.name) or _IN_NAME.fullmatch(path.name):
        return locale_of(re.sub(r"-r(?=[A-Z])|\+", "-", found[found.lastindex or 0]))
    return None


def language_of_strings(path: Path) -> str | None:
    """Programs choose a resource file by its name, so the name can be trusted."""
    return language_in_name(str(path)) if path.suffix in _NAMED_BY_LANGUAGE else None


def renamed(path: Path, locale: str) -> Path:
    """The name for a translation: `app_fr.arb` for `app_en.arb`. A name without a language stays."""
    found = _IN_NAME.fullmatch(path.name)
    if not found or path.suffix not in _NAMED_BY_LANGUAGE or not locale_of(found[found.lastindex or 0]):
        return path
    start, end = found.span(found.lastindex or 0)
    tag = locale.replace("-", "_") if path.suffix in (".properties", ".arb") else locale
    return path.with_name(path.name[:start] + tag + path.name[end:])


def is_named_for_strings(path: Path) -> bool:
    """JSON, YAML and properties files hold settings, unless their name or their folder's says otherwise."""
    path = path.absolute()
    names = (path.stem, *(folder.name for folder in path.parents[:2]))
    return any(map(_FOR_STRINGS.fullmatch, names)) or bool(language_in_name(str(path)))
