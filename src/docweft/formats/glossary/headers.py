"""What the titles of a glossary's columns and sheets mean."""

import re
import unicodedata
from contextlib import suppress
from functools import cache, lru_cache
from typing import NamedTuple

from docweft.document import LanguagePair
from docweft.formats.tags import locale_of, primary

_ROLES = {
    "source": "source src term terms original headword quelle quelltext ausgangssprache ausgangstext begriff "
    "benennung terme origen fuente termino",
    "target": "target tgt trg translation translations translated rendering equivalent preferred approved "
    "accepted ziel zielsprache zieltext ubersetzung cible traduction destino meta traduccion",
    "forbidden": "forbidden avoid deprecated banned prohibited rejected donotuse verboten interdit prohibido",
    "keep": "dnt donottranslate untranslatable",
    "status": "status state approval statut etat estado",
    # Columns that are not read. Their titles tell a header from an entry.
    "id": "id no nr number identifier",
    "grammar": "pos partofspeech wordclass wortart gender genus genre genero grammar",
    "note": "note notes comment comments remark remarks usage commentaire remarque kommentar anmerkung "
    "bemerkung hinweis nota notas comentario",
    "example": "example examples context definition description exemple contexte beispiel kontext "
    "beschreibung ejemplo contexto definicion descripcion",
    "other": "item kind type count seenas category domain subject date author version change",
}
_FILLERS = {
    "text",
    "string",
    "word",
    "phrase",
    "language",
    "lang",
    "locale",
    "langue",
    "idioma",
    "of",
    "in",
    "s",
}
_TITLE_LANGUAGES = ("en", "de", "es", "fr")
"""Besides those of the job, the languages in which titles may name a language or a country."""
_MORE_NAMES = {
    "castellano": "es", "slovene": "sl", "uk": "-GB", "usa": "-US", "british": "-GB", "american": "-US",
    "canadian": "-CA", "canadien": "-CA", "brazilian": "-BR", "mexican": "-MX", "swiss": "-CH",
    "latam": "-419", "latin": "-Latn",
}  # fmt: skip


class Title(NamedTuple):
    role: str | None = None
    locale: str | None = None

    @property
    def kind(self) -> str | None:
        """Equal for a word and its translation, as *note* and *remarque*, which are no header."""
        return primary(self.locale) if self.role in (None, "source", "target") and self.locale else self.role


def folded(text: str) -> str:
    """In lower case and without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", folded(re.sub(r"(?<=[a-z]{2})(?=[A-Z])", " ", text)))


_ROLE_OF = {word: role for role, words in _ROLES.items() for word in words.split()}


@cache
def _names(languages: LanguagePair) -> dict[str, str]:
    """CLDR's names: of a language, its tag; of a region or a script, its subtag after a hyphen."""
    from babel import Locale, UnknownLocaleError

    names = dict(_MORE_NAMES)
    for code in dict.fromkeys((*languages, *_TITLE_LANGUAGES)):
        with suppress(UnknownLocaleError):
            data = Locale(code)
            tags = {
                tag: name
                for tag, name in data.languages.items()
                if len(tag.split("_")[0]) == 2 or tag in languages
            }
            tags |= {f"-{tag}": name for tag, name in data.territories.items()}
            tags |= {f"-{tag}": data.scripts.get(tag, tag) for tag in ("Hans", "Hant", "Latn", "Cyrl")}
            for tag, name in tags.items():
                names.setdefault(" ".join(_words(name)), tag)
    return names


def _as_tag(text: str, languages: LanguagePair) -> str | None:
    """`ID` and `No` are titles of their own, unless the job is in Indonesian or Norwegian."""
    if re.fullmatch(r"[A-Za-z]{2} [A-Z]{2}", text) and _is_spoken_in(text.replace(" ", "-")):
        text = text.replace(" ", "-")
    match = re.fullmatch(r"\W*([A-Za-z]{2,3})((?:[-_][A-Za-z\d]{2,4}){0,2})\W*", text)
    locale = locale_of(match[1] + match[2]) if match else None
    if not match or not locale:
        return None
    is_clear = len(match[1]) == 2 and (bool(match[2]) or match[1].lower() not in _ROLE_OF)
    return locale if is_clear or primary(locale) in languages else None


@lru_cache(maxsize=1024)
def title_of(text: str, languages: LanguagePair) -> Title:
    """`Source term` has a role, `UK English` a locale, and `Forbidden (fr-CA)` both."""
    if tag := _as_tag(text, languages):
        return Title(locale=tag)
    if role := _ROLE_OF.get("".join(word for word in _words(text) if word not in _FILLERS)):
        return Title(role)
    locales, others = named_locales(text, languages)
    asides = _words(" ".join(re.findall(r"\(.*?\)", text)))
    roles = {_ROLE_OF.get(word) for word in others if word in _ROLE_OF or word not in asides}
    role = next((each for each in _ROLES if each in roles - {"source", "target"}), None)
    if role or None in roles or len(locales) > 1:
        # `French abbreviation` is some other column than the French term.
        return (
            Title(role, locales[0] if len(locales) == 1 else None) if role and None not in roles else Title()
        )
    return Title(
        next((each for each in ("target", "source") if each in roles), None), next(iter(locales), None)
    )


def named_locales(text: str, languages: LanguagePair) -> tuple[list[str], list[str]]:
    """The locales that a title names, and its other words. `EN-FR` names two, and `fr-CA` one."""
    tags: list[str] = []
    for found in re.findall(r"(?<![^\W_])[A-Za-z]{2}(?:[-_](?:[A-Za-z]{4}|[A-Za-z]{2}|\d{3})\b)+", text):
        is_pair = len(found) == 5 and primary(found) == languages.source and not _is_spoken_in(found)
        if tag := _as_tag(found, languages):
            tags += [found[:2], found[3:]] if is_pair else [tag]
            text = text.replace(found, " ")
    words, names = _words(text), _names(languages)
    codes, others = list[str](), list[str]()
    while words:
        size = next((size for size in (4, 3, 2, 1) if " ".join(words[:size]) in names), 0)
        if size:
            tags.append(names[" ".join(words[:size])])
        elif words[0] not in _FILLERS:
            is_code = words[0] not in _ROLE_OF and (len(words[0]) == 2 or _as_tag(words[0], languages))
            (codes if is_code else others).append(words[0])
        words = words[size or 1 :]
    named = [tag for tag in tags if tag[0] != "-"]
    subtags = "".join(tag for tag in tags if tag[0] == "-")
    if len(named) == 1:  # beside a language's name, `CA` is Canada and not Catalan
        subtags += "".join(
            f"-{code}" for code in codes if code != primary(named[0]) and _is_spoken_in(f"{named[0]}-{code}")
        )
        codes = [code for code in codes if f"-{code}" not in subtags and code != primary(named[0])]
    others += [code for code in codes if not _as_tag(code, languages)]
    named += [code for code in codes if _as_tag(code, languages)]
    if subtags and not named:
        others.append(subtags)
    locales = (locale_of(tag + subtags * (len(named) == 1)) for tag in named)
    return list(dict.fromkeys(filter(None, locales))), others


def _is_spoken_in(tag: str) -> bool:
    """Whether `en-XX` can be a locale, and is not the two languages of `en-fr`."""
    from babel.languages import get_official_languages

    language, region = primary(tag), tag[-2:].upper()
    return any(primary(each) == language for each in get_official_languages(region, de_facto=True))
