"""What the source says about a noun phrase of the translation, through the word alignment."""

from spacy.tokens import Token

from docweft.discourse.agreement.links import Link
from docweft.language.inflection.cells import ANY, PLURAL, SINGULAR, Cells
from docweft.language.pairs import Pair

_SAME_NOUN, _OTHER_NOUN, _BORROWED, _QUOTED = 1.0, -2.0, -4.0, -6.0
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


def source_log_odds(pair: Pair, link: Link) -> float:
    """How much likelier the source makes it that the word belongs to this noun, and must agree with it."""
    word, noun = link.word.index, link.noun.head
    if pair.source.text == pair.target.text:
        return 0.0
    if pair.target[min(word, noun) : max(word, noun) + 1].text in pair.source.text:
        return _QUOTED
    spelling = pair.target[noun].lower_
    is_foreign = link.noun.name or not link.noun.firm or not pair.target[noun].is_lower
    is_borrowed = is_foreign and any(token.lower_ == spelling for token in pair.source)
    owners = _owners(pair, word) if link.word.role != "determiner" else set()
    attachment = _SAME_NOUN if noun in owners else _OTHER_NOUN if owners else 0.0
    return attachment + (_BORROWED if is_borrowed else 0.0)


def _owners(pair: Pair, index: int) -> set[int]:
    """The target tokens that translate the noun which a word describes, or has as subject, in the source."""
    nouns = []
    for word in pair.sources_of(pair.target[index]):
        if word.dep_ in ("amod", "compound", "acl"):
            nouns.append(word.head)
            continue
        verb = word.head if word.dep_ in ("aux", "auxpass", "acomp", "cop") else word
        for subject in (child for child in verb.children if child.dep_.startswith("nsubj")):
            nouns.append(verb.head if verb.dep_ == "relcl" and subject.tag_.startswith("W") else subject)
    return {token.i for noun in nouns for token in pair.targets_of(noun)}
