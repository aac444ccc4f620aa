"""What the titles of a glossary's columns mean."""

import re
import unicodedata

from docweft.formats.tags import primary

_ROLES = {
    "source": "source src term terms original headword quelle ausgangssprache ausgangstext begriff benennung "
    "terme origen fuente termino",
    "target": "target tgt trg translation translations rendering preferred approved accepted ziel "
    "zielsprache zieltext ubersetzung cible traduction destino meta traduccion",
    "forbidden": "forbidden avoid deprecated banned prohibited rejected donotuse verboten interdit prohibido",
    "keep": "dnt donottranslate untranslatable",
    "status": "status usage statut estado",
}
_LANGUAGES = {
    "ar": "arabic العربية", "bg": "bulgarian български", "ca": "catalan catala",
    "cs": "czech cestina tschechisch",
    "da": "danish dansk", "de": "german deutsch allemand aleman tedesco", "el": "greek ελληνικα",
    "en": "english englisch anglais ingles inglese engelska anglictina engels",
    "es": "spanish espanol castellano spanisch espagnol", "et": "estonian eesti", "fi": "finnish suomi",
    "fr": "french francais franzosisch frances francese", "he": "hebrew עברית", "hi": "hindi",
    "hr": "croatian hrvatski", "hu": "hungarian magyar", "id": "indonesian",
    "it": "italian italiano italienisch italien", "ja": "japanese 日本語", "ko": "korean 한국어",
    "lt": "lithuanian lietuviu", "lv": "latvian latviesu", "nb": "norwegian norsk", "nl": "dutch nederlands",
    "pl": "polish polski", "pt": "portuguese portugues", "ro": "romanian romana", "ru": "russian русский",
    "sk": "slovak slovencina", "sl": "slovenian slovene slovenscina", "sv": "swedish svenska", "th": "thai",
    "tr": "turkish turkce", "uk": "ukrainian українська", "vi": "vietnamese", "zh": "chinese 中文",
}  # fmt: skip
_FILLERS = {"text", "word", "phrase", "language", "lang", "langue", "idioma", "of", "in", "s"}


def folded(text: str) -> str:
    """In lower case and without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


_MEANINGS = {folded(word): key for key, words in (_ROLES | _LANGUAGES).items() for word in words.split()}


def meaning(title: str, languages: tuple[str, ...]) -> str | None:
    """A column's role or language: `source` for "Source term", `fr` for "Target (fr-CA)" or "Français"."""
    title = folded(title)
    words = [word for word in re.findall(r"[^\W\d_]+", title) if word not in _FILLERS]
    if whole := _MEANINGS.get("".join(words)):
        return whole
    codes = {*_LANGUAGES, *languages}
    if re.fullmatch(r"\W*\w{2,3}([-_]\w{2,4}){0,2}", title) and words and primary(words[0]) in codes:
        return primary(words[0])
    outside = re.findall(r"[^\W\d_]+", re.sub(r"\(.*?\)|(?<=\b\w\w)[-_]\w\w\b", " ", title))
    if any(word not in _MEANINGS and word not in codes and word not in _FILLERS for word in outside):
        return None
    meanings = [_MEANINGS.get(word, word) for word in words]
    language = next((each for each in meanings if each in codes), None)
    for role in ("forbidden", "status"):
        if role in meanings:
            return role if language in (None, *languages[1:]) else None
    return language or next((role for role in ("target", "source") if role in meanings), None)


def is_language(meaning: str | None) -> bool:
    return meaning is not None and meaning not in _ROLES
