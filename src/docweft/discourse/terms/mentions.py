"""Finds what a source document talks about: its names, nouns, adjectives and multi-word terms."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from spacy.tokens import Doc, Token
from spacy.tokens import Span as Words

from docweft.discourse.genres import is_rare_verb, steadiness
from docweft.document import Span
from docweft.language.pairs import span_of

WordClass = Literal["noun", "name", "adjective", "verb"]

_LONGEST_TERM = 4
_IDIOM_OPENERS = frozenset({"at", "by", "in", "on", "under"})


class Mention(NamedTuple):
    sentence: int
    term: str
    """A name as it is written, or lemmas in lower case."""
    word_class: WordClass
    words: Words


def find_mentions(
    docs: Sequence[Doc], atoms: Sequence[Sequence[Span]] = (), genre: str | None = None
) -> list[Mention]:
    """Every name, noun and adjective, and every repeated multi-word term, whose words are listed too.

    Rare verbs are listed for a genre that holds them steady.
    """
    sentences = [
        [token for token in doc if _is_word(token) and not any(map(span_of(token).overlaps, code))]
        for doc, code in zip(docs, atoms or [()] * len(docs), strict=True)
    ]
    names = _name_words(sentences)
    mentions: list[Mention] = []
    phrases: list[Mention] = []
    for number, words in enumerate(sentences):
        is_heading = _is_title_case(words)
        in_name = {token.i for token in words if _is_name(token, names, is_heading)}
        for _, run in groupby(enumerate(sorted(in_name)), key=lambda item: item[1] - item[0]):
            indices = [index for _, index in run]
            name = docs[number][indices[0] : indices[-1] + 1]
            mentions.append(Mention(number, name.text, "name", name))
        common = {token.i: token for token in words if token.i not in in_name and not token.is_stop}
        for token in common.values():
            word_class = "verb" if steadiness(genre, "verb") and is_rare_verb(token) else _word_class(token)
            if word_class and not _is_in_a_preposition(token):
                mentions.append(Mention(number, _lemma(token), word_class, token.doc[token.i : token.i + 1]))
            if word_class == "noun":
                phrases += (
                    Mention(number, " ".join(map(_lemma, phrase)), "noun", phrase)
                    for phrase in _phrases(token, common)
                )
    mentions += _longest_repeated(phrases)
    return sorted(mentions, key=lambda mention: (mention.sentence, mention.words.start, -mention.words.end))


def _is_word(token: Token) -> bool:
    return len(token) > 1 and token.text[0].isalpha() and not token.like_url


def _lemma(token: Token) -> str:
    return (token.lemma_ or token.text).lower()


def _word_class(token: Token) -> WordClass | None:
    # Taggers take a rare noun for an adjective, though it has an article and no noun to modify.
    is_noun_phrase = (
        token.i and token.nbor(-1).pos_ == "DET" and token.head.pos_ not in ("NOUN", "PROPN", "ADJ")
    )
    if token.pos_ == "ADJ" and is_noun_phrase and "Sup" not in token.morph.get("Degree", []):
        return "noun"
    if token.pos_ == "ADJ":
        return None if token.like_num or {"Cmp", "Sup"} & set(token.morph.get("Degree", [])) else "adjective"
    # Without a tagger, every long word is taken for a noun.
    return "noun" if token.pos_ in ("NOUN", "PROPN") or (not token.pos and len(token) > 4) else None


def _is_in_a_preposition(token: Token) -> bool:
    """A bare noun between two prepositions is part of an idiom: *in support of*, *on behalf of*."""
    has_room = 0 < token.i < len(token.doc) - 1
    return (
        has_room
        and token.tag_ == "NN"
        and token.nbor(-1).lower_ in _IDIOM_OPENERS
        and token.nbor().pos_ == "ADP"
    )


def _opens_sentence(token: Token) -> bool:
    return token.i == 0 or (token.nbor(-1).is_punct and token.nbor(-1).text not in (",", "-"))


def _is_title_case(words: Sequence[Token]) -> bool:
    """In a heading such as *Save the Current File*, capitals say nothing about names."""
    long = [token for token in words if len(token) > 3]
    return len(long) > 1 and all(token.text[0].isupper() for token in long)


def _name_words(sentences: Sequence[Sequence[Token]]) -> set[str]:
    """Words whose capital is not explained by their place, in this document."""
    return {
        token.text
        for words in sentences
        if not _is_title_case(words)
        for token in words
        if token.pos_ == "PROPN" and token.text[0].isupper() and not _opens_sentence(token)
    }


def _is_name(token: Token, names: set[str], is_heading: bool) -> bool:
    if not token.text[0].isupper():
        return False
    if token.text in names and not (token.tag_ == "NNS" and _opens_sentence(token)):
        return token.pos_ != "ADJ" or not _opens_sentence(token) or token.head.pos_ != "NOUN"
    is_before_name = token.i + 1 < len(token.doc) and token.nbor().text in names
    return token.pos_ == "PROPN" and not is_heading and (is_before_name or token.dep_ != "compound")


def _phrases(head: Token, common: dict[int, Token]) -> Iterator[Words]:
    """The head with one, two, ... of the nouns and adjectives that stand before it and modify it."""
    for start in range(head.i - 1, head.i - _LONGEST_TERM, -1):
        token = common.get(start)
        if token is None or not _word_class(token) or not start < token.head.i <= head.i:
            return
        if token.dep_ not in ("compound", "amod", "nk", "nmod"):
            return
        yield head.doc[start : head.i + 1]


def _longest_repeated(phrases: list[Mention]) -> list[Mention]:
    counts = Counter(phrase.term for phrase in phrases)
    longest = {(phrase.sentence, phrase.words.end): phrase for phrase in phrases if counts[phrase.term] > 1}
    return list(longest.values())
