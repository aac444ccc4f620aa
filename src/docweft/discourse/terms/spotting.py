"""Finds a given rendering in a translation, however it is inflected or compounded."""

from functools import lru_cache

import regex
from spacy.tokens import Doc
from spacy.tokens import Span as Words

from docweft.language.inflection import grammar_for


def spot(form: str, doc: Doc, language: str, *, verbatim: bool = False) -> list[Words]:
    """`verbatim` is for names, which keep their spelling and capitals, but for a plural or genitive *s*."""
    matches = _pattern(form, verbatim and not form.islower()).finditer(doc.text)
    literal = [doc.char_span(match.start(), match.end(), alignment_mode="expand") for match in matches]
    found = [words for words in literal if words is not None]
    if not verbatim or form.islower():
        grammar = grammar_for(language)
        found += grammar.find(form, doc)
        stem = form.lower()[: max(len(form) - 2, 3)]
        for token in doc:
            if stem in token.lower_ and form.lower() in map(str.lower, grammar.parts(token.text)):
                found.append(doc[token.i : token.i + 1])
    return list({(words.start, words.end): words for words in found}.values())


@lru_cache(maxsize=4096)
def _pattern(form: str, exact_case: bool) -> regex.Pattern[str]:
    words = [
        regex.escape(word).replace("'", "['’]") for word in regex.split(r"[\s-]+", form.replace("’", "'"))
    ]
    # Chinese, Japanese and Thai write no space between words.
    letter = r"[\p{Latin}\p{Cyrillic}\p{Greek}\p{Arabic}\p{Hebrew}\d]"
    body = r"[\s-]+".join(words) + ("s?" if exact_case else "")
    return regex.compile(rf"(?<!{letter}){body}(?!{letter})", 0 if exact_case else regex.IGNORECASE)
