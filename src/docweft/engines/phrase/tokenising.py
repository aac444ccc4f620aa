"""Text to tokens and back, by rules close to Moses's."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import regex

from docweft.document import Span
from docweft.language.locales import trait
from docweft.language.placeholders import find_placeholders

_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}]"
_LETTER = rf"[[\w\u00ad]--{_UNSPACED}]"
_CLITIC = r"'(?i:s|t|re|ve|ll|d|m)\b"
_CLOSING = regex.compile(r"[.,;:!?…)\]}%’”»]+")
_OPENING = frozenset("([{¿¡„‚“‘«")
_WIDE = regex.compile(rf"{_UNSPACED}|[\u3000-\u303f\uff00-\uffef]")
_FIRST_WIDE = "\u2e80"


class Token(NamedTuple):
    text: str
    span: Span


@cache
def _pattern(language: str, labelled: bool) -> regex.Pattern[str]:
    elides, has_clitics = trait(language, "elides"), trait(language, "has_clitics")
    joiners = r"-|(?<=\d)[.,:/](?=\d)" + ("" if elides or has_clitics else r"|(?<=\pL)'(?=\pL)")
    word = rf"{_LETTER}++(?:(?:{joiners}){_LETTER}++)*+"
    if elides:
        word += r"(?:'(?=\pL))?"
    kinds = [
        r"(?:\pL\.){2,}",
        word,
        *([_CLITIC] if has_clitics else []),
        r"\.{2,}|-{2,}|(?=\S)\X",
    ]
    return regex.compile(f"(?:{'|'.join(kinds)})" + (r"(?:\|[\w-]+)?" if labelled else ""), regex.V1)


def tokenise(text: str, language: str, *, labelled: bool = False) -> list[Token]:
    """Placeholders and addresses stay whole, so that the decoder copies them as unknown words."""
    pattern, text = _pattern(language, labelled), _plain_apostrophes(text)
    spans, start = [], 0
    for placeholder in find_placeholders(text):
        spans += [
            *(match.span() for match in pattern.finditer(text, start, placeholder.span.start)),
            placeholder.span,
        ]
        start = placeholder.span.end
    spans += [match.span() for match in pattern.finditer(text, start)]
    return [Token(text[start:end], Span(start, end)) for start, end in spans]


def split_words(text: str, language: str, *, labelled: bool = False) -> list[str]:
    """The texts of the tokens, several times faster."""
    if find_placeholders(text):
        # Moses's files have no way to write a space inside a word.
        return " ".join(token.text for token in tokenise(text, language, labelled=labelled)).split()
    return _pattern(language, labelled).findall(_plain_apostrophes(text))


def split_at_spaces(text: str) -> list[Token]:
    tokens, start = [], 0
    for word in text.replace("\t", " ").split(" "):
        if word:
            tokens.append(Token(word, Span(start, start + len(word))))
        start += len(word) + 1
    return tokens


def _plain_apostrophes(text: str) -> str:
    return regex.sub(r"(?<=\w)’(?=\pL)", "'", text) if "’" in text else text


def detokenise(words: Sequence[str], language: str) -> str:
    pieces, open_quotes, glue_next = [], set[str](), True
    previous, spaced = "", trait(language, "spaced_marks")
    for word in words:
        if word.isalnum() and word < _FIRST_WIDE:
            glue_previous = glues = False
        else:
            glue_previous, glues = _attachment(word, language, open_quotes, previous)
        if spaced and previous and (word in spaced or previous == "«"):
            pieces.append("\u00a0")
        elif not (glue_next or glue_previous):
            pieces.append(" ")
        pieces.append(word)
        glue_next, previous = glues, word
    return "".join(pieces)


def _attachment(word: str, language: str, open_quotes: set[str], previous: str) -> tuple[bool, bool]:
    """Whether the word touches the one before it and the one after it. Keeps `open_quotes` up to date."""
    if word in {'"', "'"}:
        closes = word in open_quotes
        if word == "'" and not closes and trait(language, "has_clitics") and previous.endswith("s"):
            return True, False
        open_quotes.symmetric_difference_update({word})
        return closes, not closes
    if (low := {"“": "„", "‘": "‚"}.get(word)) in open_quotes:
        open_quotes.discard(low)
        return True, False
    if word in _OPENING:
        open_quotes.add(word)
        return False, True
    if word == "/" or _WIDE.fullmatch(word):
        return True, True
    if word in {"$", "£", "€", "#"} and trait(language, "currency_first"):
        return False, True
    if word[0] == "'" and trait(language, "has_clitics") and regex.fullmatch(_CLITIC, word):
        return True, False
    return bool(_CLOSING.fullmatch(word)), word.endswith("'") and bool(trait(language, "elides"))
