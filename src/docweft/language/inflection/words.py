"""A sentence cut into words in the same way for every language, whatever its tagger does."""

from typing import NamedTuple

import regex

from docweft.document import Edit, Span
from docweft.language.inflection.forms import Forms
from docweft.language.inflection.rewriting import cased_like, plain

_WORD = regex.compile(r"\w+(?:[-'’]\w+)*|\S")
_ELIDED = regex.compile(r"\w+['’]")


class Word(NamedTuple):
    text: str
    span: Span

    @property
    def key(self) -> str:
        return plain(self.text.lower())


def words_of(text: str, forms: Forms) -> list[Word]:
    """An elided word that the language lists stands alone, with its apostrophe."""
    words = []
    for match in _WORD.finditer(text):
        start, end = match.span()
        if (elided := _ELIDED.match(match[0])) and forms.is_listed(plain(elided[0].lower())):
            words.append(Word(elided[0], Span(start, start + elided.end())))
            start += elided.end()
        words.append(Word(text[start:end], Span(start, end)))
    return words


def edit_to(form: str, word: Word, text: str) -> Edit:
    """In the word's capitals and the text's apostrophes. No space follows an elided word."""
    new, (start, end) = cased_like(form, word.text), word.span
    if form.endswith("'"):
        new, end = new.replace("'", "’" if "’" in text else "'"), len(text) - len(text[end:].lstrip())
    elif word.key.endswith("'"):
        new += " "
    return Edit(Span(start, end), new)
