"""What the source says about a noun phrase of the translation, through the word alignment."""

from spacy.tokens import Token

from docweft.language.inflection.cells import ANY, PLURAL, SINGULAR, Cells
from docweft.language.pairs import Pair

_NUMBERS = {"Sing": SINGULAR, "Plur": PLURAL}


def source_noun(pair: Pair, index: int) -> Token | None:
    """The noun that a target token translates. A copy of the token says nothing about it."""
    token = pair.target[index]
    nouns = [word for word in pair.sources_of(token) if word.pos_ in ("NOUN", "PROPN")]
    return nouns[-1] if nouns and not is_copied(pair, index) else None


def source_number(pair: Pair, index: int) -> Cells:
    noun = source_noun(pair, index)
    # The first noun of "car prices" is singular whatever it means.
    if noun is None or noun.dep_ == "compound" or noun.pos_ == "PROPN":
        return ANY
    return _NUMBERS.get(noun.morph.to_dict().get("Number", ""), ANY)


def is_copied(pair: Pair, index: int) -> bool:
    """Whether the token and a neighbour stand in the source too, as in a title or an untranslated line."""
    target = pair.target
    around = (target[start : start + 2].text for start in (index - 1, index) if 0 <= start < len(target) - 1)
    return any(words in pair.source.text for words in around)


def is_borrowed(pair: Pair, index: int) -> bool:
    """Whether the token is spelled as in the source, and so may be a foreign word with its own gender."""
    token = pair.target[index]
    return any(word.lower_ == token.lower_ for word in pair.sources_of(token)) and not is_copied(pair, index)


def described_nouns(pair: Pair, index: int) -> set[int]:
    """The target tokens that translate the noun which an adjective's source word describes."""
    heads = [
        word.head for word in pair.sources_of(pair.target[index]) if word.dep_ in ("amod", "compound", "acl")
    ]
    return {token.i for head in heads for token in pair.targets_of(head)}
