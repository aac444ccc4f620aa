"""What the source says about a noun phrase of the translation, through the word alignment."""

from spacy.tokens import Token

from docweft.discourse.agreement.links import Link
from docweft.language.inflection.cells import ANY, PLURAL, SINGULAR, Cells
from docweft.language.pairs import Pair

_SAME_NOUN, _OTHER_NOUN, _BORROWED, _QUOTED = 1.0, -3.0, -4.0, -6.0
_UNCONFIRMED = -2.0
_NUMBERS = {"Sing": SINGULAR, "Plur": PLURAL}


def has_source(pair: Pair) -> bool:
    return bool(pair.links) and pair.source.text != pair.target.text


def describes(pair: Pair, word: int, noun: int) -> bool:
    """Whether the source says the one target token of the other.

    A word after its noun does not count: the parser hangs it on the nearest one, right or wrong.
    """
    linked = pair.sources_of(pair.target[word])
    sources = (one for one in linked if one.dep_ not in ("acl", "amod") or one.i < one.head.i)
    owners = (owner for source in sources for owner in _owners(source))
    return not set(pair.sources_of(pair.target[noun])).isdisjoint(owners)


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


def source_log_odds(pair: Pair, link: Link) -> float:
    """How much likelier the source makes it that the word belongs to this noun, and must agree with it."""
    word, noun = link.word.index, link.noun.head
    if not has_source(pair):
        return 0.0
    if pair.target[min(word, noun) : max(word, noun) + 1].text in pair.source.text:
        return _QUOTED
    attachment = _determiner(pair, link) if link.word.role == "determiner" else _attachment(pair, link)
    return attachment + (_BORROWED if _is_borrowed(pair, link) else 0.0)


def _is_borrowed(pair: Pair, link: Link) -> bool:
    """A name or a foreign word has whatever gender and number its writer gives it."""
    noun = pair.target[link.noun.head]
    spelling = noun.lower_.rpartition("-")[2]
    is_foreign = link.noun.name or not link.noun.firm or not noun.is_lower
    return is_foreign and any(token.lower_ == spelling for token in pair.source)


def _determiner(pair: Pair, link: Link) -> float:
    """*las tiro* translates a verb and its object."""
    words, nouns = (pair.sources_of(pair.target[index]) for index in (link.word.index, link.noun.head))
    is_pronoun = any(word.tag_ == "PRP" for word in words)
    is_verb = any(noun.pos_ == "VERB" and noun.tag_ not in ("VBG", "VBN") for noun in nouns)
    return _OTHER_NOUN * (is_pronoun + is_verb)


def _attachment(pair: Pair, link: Link) -> float:
    words = pair.sources_of(pair.target[link.word.index])
    owners = [owner for word in words for owner in _owners(word)]
    own = pair.sources_of(pair.target[link.noun.head])
    # "gafas aviador": a noun that describes another in the source may be a noun here too.
    if any(word.dep_ == "compound" for word in words) and link.word.index > link.noun.head:
        return _UNCONFIRMED if any(owner in own for owner in owners) else _OTHER_NOUN
    if any(owner in own for owner in owners):
        return _SAME_NOUN
    if any(own or pair.targets_of(owner) for owner in owners):
        return _OTHER_NOUN
    describes_nothing = words and not owners and link.word.role == "adjective"
    return _UNCONFIRMED if describes_nothing or link.word.rivals or link.word.role == "verb" else 0.0


def _owners(word: Token) -> list[Token]:
    """The noun that a source word describes, or has as its subject."""
    while word.dep_ == "conj" and word.pos_ == "ADJ":
        word = word.head
    if word.dep_ in ("amod", "compound", "acl"):
        return [word.head]
    verb = word.head if word.dep_ in ("aux", "auxpass", "acomp", "cop") else word
    subjects = (child for child in verb.children if child.dep_.startswith("nsubj"))
    return [verb.head if verb.dep_ == "relcl" and one.tag_.startswith("W") else one for one in subjects]
