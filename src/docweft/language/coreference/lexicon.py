"""What an English word says by itself about whom it refers to."""

from functools import cache
from typing import Literal

from spacy.tokens import Token

from docweft.language.locales import locale_table

Sex = Literal["m", "f"]

PRONOUNS = {
    form: forms.split()[0]
    for forms in (
        "it its itself",
        "they them their theirs themselves",
        "he him his himself",
        "she her hers herself",
    )
    for form in forms.split()
}
"""The subject form of each pronoun of the third person."""


@cache
def _genders(table: str) -> dict[str, Sex]:
    lists = locale_table("en", "genders")[table]
    return {word: gender for gender, words in lists.items() for word in words.split()}


def name_words(head: Token) -> list[Token]:
    """A name with its first names and titles."""
    start = head.i
    while (
        start and head.doc[start - 1].dep_ in ("compound", "nmod") and head.doc[start - 1].text[0].isupper()
    ):
        start -= 1
    return list(head.doc[start : head.i + 1])


def stated_gender(token: Token) -> Sex | None:
    """From a pronoun, a title, or a noun such as *sister*."""
    if pronoun := PRONOUNS.get(token.lower_):
        return "m" if pronoun == "he" else "f" if pronoun == "she" else None
    titles = name_words(token)[:-1]
    if titles and (gender := title_gender(titles[0].text)):
        return gender
    if titles and token.pos_ == "PROPN" and first_name_gender(titles[-1].text):
        return None  # Carole King
    return _genders("nouns").get(token.lemma_.lower())


def title_gender(word: str) -> Sex | None:
    return _genders("titles").get(word.lower().rstrip("."))


def first_name_gender(word: str) -> Sex | None:
    return _genders("names").get(word.lower()) if word[:1].isupper() else None


def named_gender(token: Token) -> Sex | None:
    """From a first name. A surname that looks like one, as in *Dr Martin*, says nothing."""
    words = name_words(token)
    if len(words) == 1 and token.i and token.nbor(-1).text == "-":
        return None
    # Only the first half of Jean-Marie counts.
    names = (word.text for word in words[:-1] or words if not word.i or word.nbor(-1).text != "-")
    # Men bear Maria as a second name.
    firsts = (
        name for at, name in enumerate(names) if not (at and name.lower() in ("maria", "maría", "marie"))
    )
    return next(filter(None, map(first_name_gender, firsts)), None)
