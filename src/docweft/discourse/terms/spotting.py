"""Finds a given rendering in a translation, however it is inflected or compounded."""

from functools import lru_cache

import regex
from spacy.tokens import Doc
from spacy.tokens import Span as Words

from docweft.language.inflection import Grammar, grammar_for
from docweft.language.inflection.rewriting import inclusive_plural
from docweft.language.locales import trait

_ENDINGS = frozenset({"", "e", "n", "s", "en", "er", "es"})


def spot(form: str, doc: Doc, language: str, *, verbatim: bool = False) -> list[Words]:
    """`verbatim` is for names, which keep their spelling and capitals, but for a plural or genitive *s*."""
    spellings = filter(None, (form, inclusive_plural(form, language)))
    matches = (
        match
        for one in spellings
        for match in _pattern(one, verbatim and not form.islower()).finditer(doc.text)
    )
    literal = [doc.char_span(match.start(), match.end(), alignment_mode="expand") for match in matches]
    found = [words for words in literal if words is not None]
    if not verbatim or form.islower():
        grammar = grammar_for(language)
        found += grammar.find(form, doc)
        if trait(language, "compounds"):
            found += [doc[token.i : token.i + 1] for token in doc if _is_part(form, token.text, grammar)]
    return list({(words.start, words.end): words for words in found}.values())


def _is_part(form: str, word: str, grammar: Grammar) -> bool:
    """*Typ* is a part of *Versandtypen*; *Art* is none of *Karte*, since what is left makes no words."""
    part, whole = form.lower(), word.lower()
    if part[: max(len(part) - 2, 3)] not in whole:
        return False
    if part in map(str.lower, grammar.parts(word)):
        return True

    def is_word(rest: str) -> bool:
        spellings = (rest, rest.removesuffix("s"), rest.removeprefix("s"), rest.removeprefix("n"))
        return any(
            len(one) > 2 and (grammar.is_word(one) or grammar.is_word(one.title())) for one in spellings
        )

    before, found, after = (piece.strip("-") for piece in whole.partition(part))
    return bool(found) and (not before or is_word(before)) and (after in _ENDINGS or is_word(after))


@lru_cache(maxsize=4096)
def _pattern(form: str, exact_case: bool) -> regex.Pattern[str]:
    words = [
        regex.escape(word).replace("'", "['’]") for word in regex.split(r"[\s-]+", form.replace("’", "'"))
    ]
    # Chinese, Japanese and Thai write no space between words.
    letter = r"[\p{Latin}\p{Cyrillic}\p{Greek}\p{Arabic}\p{Hebrew}\d]"
    body = r"[\s-]+".join(words) + ("s?" if exact_case else "")
    return regex.compile(rf"(?<!{letter}){body}(?!{letter})", 0 if exact_case else regex.IGNORECASE)
