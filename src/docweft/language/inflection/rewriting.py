"""From new words for some tokens to edits of the text, in its own letter case, apostrophes and spacing."""

import re
import unicodedata

from spacy.tokens import Doc
from spacy.tokens import Span as Tokens

from docweft.document import Edit, Span
from docweft.language.locales import trait

Rewrite = dict[int, str]
"""New text by token index. An empty text removes the token, joining it to the one before."""

_GLUE_BEFORE, _GLUE_AFTER = "-‑/_{<@#$%\\=`.·", "&-‑/_}>@\\=`(·"
_TOKENISED = re.compile(r"\b(?:[cdjlmnst]|qu)['’] \w| [.,](?: |$)", re.IGNORECASE)
_CLOSED_ELISION = re.compile(r"\b(?:[cdjlmnst]|qu)['’]\w", re.IGNORECASE)


def plain(text: str) -> str:
    return text.replace("’", "'")


def unaccented(text: str) -> str:
    return "".join(mark for mark in unicodedata.normalize("NFD", text) if not unicodedata.combining(mark))


def capitalised(word: str) -> str:
    return word[:1].upper() + word[1:]


def cased_like(word: str, model: str) -> str:
    if model.isupper() and sum(map(str.isalpha, model)) > 1:
        return word.upper()
    return capitalised(word) if model[:1].isupper() else word


def inclusive_plural(term: str, language: str) -> str | None:
    """`Nutzer*innen` for `Nutzer*in`; None for any other kind of word."""
    inclusive = trait(language, "inclusive")
    return term + inclusive["plural"] if inclusive and re.search(inclusive["ending"], term) else None


def opens_sentence(doc: Doc, index: int) -> bool:
    while index and (doc[index - 1].is_space or doc[index - 1].text in "\"'«“„‘([¿¡-–—*•"):
        index -= 1
    return not index or doc[index - 1].text[-1] in ".!?:…"


def cased_for_place(term: str, span: Tokens) -> str:
    """The term with the capitals that its place calls for. Its own capitals stay."""
    doc = span.doc
    around = doc[max(span.start - 1, 0) : span.end + 1].text
    # A short word in capitals among ordinary words is an acronym, not emphasis.
    if span.text.isupper() and len(span.text) > 1 and (around.isupper() or len(span.text) > 5):
        return term.upper()
    if span.text[:1].isupper() and term.split()[0].islower():
        return capitalised(term) if opens_sentence(doc, span.start) or not span[0].is_upper else term
    return term


def edits_for(doc: Doc, words: Rewrite) -> tuple[Edit, ...]:
    text = doc.text
    apostrophe = "’" if "’" in text else "'"
    space_after_elision = " " if _TOKENISED.search(text) and not _CLOSED_ELISION.search(text) else ""
    edits = []
    for index in sorted(words):
        if not words[index]:
            continue
        last = index
        while words.get(last + 1) == "":
            last += 1
        start, end = doc[index].idx, doc[last].idx + len(doc[last])
        new = plain(words[index])
        if new == plain(text[start:end]):
            continue
        elides, elided = new.endswith("'"), plain(doc[last].text).endswith("'")
        if elides and not elided and not space_after_elision:
            end += len(doc[last].whitespace_)
        elif elided and not elides and text[end : end + 1].isalnum():
            new += " "
        edits.append(Edit(Span(start, end), new.replace("'", apostrophe)))
    return tuple(edits)


def is_glued(text: str, start: int, end: int) -> bool:
    """Whether a word is part of something longer: `anti-âge`, `km/h`, `{nombre}`, `élu(e)`."""
    return (start > 0 and text[start - 1] in _GLUE_BEFORE) or (end < len(text) and text[end] in _GLUE_AFTER)
