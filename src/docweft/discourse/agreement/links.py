"""A word that does not fit a noun, described so that a model can tell a fault from a misreading.

Most such words are innocent: the adjective belongs to a farther noun, the article is a pronoun, or the
noun is part of an idiom such as *à la fois*.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from spacy.tokens import Doc, Token

from docweft.language.inflection.cells import Cells, features_of, genders_of, numbers_of
from docweft.language.inflection.phrases import Dependent, NounPhrase, Rules

Usage = Callable[[str], int | None]
"""What a corpus showed of a word or a pair of words; see `experiments/agreement/train.py`."""

_OPEN_CLASSES = frozenset({"NOUN", "PROPN", "ADJ", "VERB", "NUM", "X"})
_FARTHER_NOUNS = 3


@dataclass(frozen=True, slots=True)
class Link:
    word: Dependent
    noun: NounPhrase
    """The noun that it would have to agree with."""
    nearest: NounPhrase
    cells: Cells
    """What the noun, and the words closer to it, leave open."""


def broken_links(phrases: list[NounPhrase]) -> Iterator[list[Link]]:
    """For each word that does not fit its nearest noun, the nouns that it could be wrong for."""
    for phrase in phrases:
        cells = phrase.cells & phrase.governed or phrase.cells
        agreed = bool(phrase.cells & phrase.governed)
        for word in sorted(phrase.dependents, key=lambda word: (word.role != "determiner", not word.firm)):
            if word.role == "verb" and not word.firm:
                continue
            if word.cells & cells and agreed:
                if word.firm and not word.rivals:
                    cells &= word.cells
                continue
            agreed = True
            farther = () if word.rivals else word.farther[:_FARTHER_NOUNS]
            links = [Link(word, other, phrase, other.agreed()) for other in farther]
            yield [Link(word, phrase, phrase, cells), *links]


def features(doc: Doc, rules: Rules, usage: Usage, link: Link) -> list[str]:
    word, noun = link.word, link.noun
    kind = word.role + ("<" if word.index < noun.head else ">") + ("relative" if word.loose else "")
    rivalry = "far" if noun is not link.nearest else "rival" if word.rivals else "sole"
    general = [
        *_mismatch(link),
        *_places(doc, link),
        *_classes(doc, rules, link),
        *_usage(doc, rules, usage, link),
    ]
    if rivalry != "sole":
        general += _rivals(doc, link)
    specific = [f"{kind} {feature}" for feature in (*general, *_words(doc, rules, link))]
    return [f"{kind} {rivalry}", *general, *specific, *(f"{rivalry} {feature}" for feature in general)]


def _mismatch(link: Link) -> Iterator[str]:
    word, noun = link.word, link.noun
    shape = f"{_shape(word.cells)} for {_shape(link.cells)}"
    yield f"shape {shape}"
    yield f"shares {bool(genders_of(word.cells) & link.cells)} {bool(numbers_of(word.cells) & link.cells)}"
    yield f"fits noun alone {bool(word.cells & noun.cells)} {bool(word.cells & noun.cells & noun.governed)}"
    yield f"firm {word.firm} {noun.firm}"
    yield f"noun is {noun.name} {noun.counted} {noun.alone}"
    yield f"counted {noun.counted} {_shape(word.cells)}"
    for other in noun.dependents:
        if other is not word:
            side = "<" if other.index < noun.head else ">"
            with_noun, with_word = bool(other.cells & noun.cells), bool(other.cells & word.cells)
            yield f"{other.role}{side} sides {with_noun} {with_word}"


def _shape(cells: Cells) -> str:
    return "".join(name or "-" for name in features_of(cells))


def _places(doc: Doc, link: Link) -> Iterator[str]:
    word, noun = doc[link.word.index], doc[link.noun.head]
    yield f"distance {min(abs(word.i - noun.i), 5)}"
    yield f"tags {word.pos_} {noun.pos_}"
    yield f"word tag {word.tag_}"
    yield f"word role {word.dep_} {word.head == noun}"
    yield f"noun role {noun.dep_} {noun.head in (word, word.head)}"
    yield f"parsed {word.head == noun} {word.head.i < word.i}"
    yield f"capitals {word.is_lower} {noun.is_lower} {noun.is_upper} {word.i == 0}"
    yield f"bare {link.noun.first == noun.i}"
    places = {"before word": word.i - 1, "after word": word.i + 1, "after noun": noun.i + 1}
    for name, index in (places | {"before phrase": link.noun.first - 1}).items():
        inside = 0 <= index < len(doc)
        yield f"{name} {doc[index].pos_ if inside else 'edge'}"
        if inside and doc[index].pos_ not in _OPEN_CLASSES:
            yield f"{name} ={doc[index].lower_}"
    if link.noun.first > 1:
        yield f"far before phrase {doc[link.noun.first - 2].pos_} {doc[link.noun.first - 1].pos_}"
    if link.word.role in ("verb", "predicate"):
        yield from (f"between {token.pos_}" for token in doc[noun.i + 1 : word.i][:12])
        yield from (f"soon after {token.pos_} {token.dep_}" for token in doc[word.i + 1 : word.i + 4])


def _classes(doc: Doc, rules: Rules, link: Link) -> Iterator[str]:
    yield from (f"word may be {name}" for name in rules.word_classes(doc[link.word.index].text))
    yield from (f"noun may be {name}" for name in rules.word_classes(doc[link.noun.head].text))


def _words(doc: Doc, rules: Rules, link: Link) -> Iterator[str]:
    word, noun = doc[link.word.index], doc[link.noun.head]
    yield f"word ={word.lower_}"
    yield f"word ending {word.lower_[-3:]}"
    yield f"noun ={noun.lower_}"
    yield f"phrase ={doc[max(link.noun.first - 1, 0) : noun.i + 1].text.lower()}"


def _rivals(doc: Doc, link: Link) -> Iterator[str]:
    word, nearest = link.word, link.nearest
    yield f"rivals {min(len(word.rivals), 3)} {word.collective}"
    yield f"parser's is rival {doc[word.index].head.i in word.rivals}"
    joint = doc[nearest.first - 1] if nearest.first else doc[0]
    yield f"joint {joint.pos_} {nearest.first == nearest.head}"
    yield f"joint ={joint.lower_ if joint.pos_ not in _OPEN_CLASSES else doc[nearest.first].pos_}"
    yield f"nearest {nearest.name} {nearest.firm} {nearest.first == nearest.head}"
    for rank, other in enumerate(word.farther):
        if other is link.noun or other.head in word.rivals:
            yield f"other rank {min(rank, 3)} {other.name or not other.firm}"
            yield f"other described {other.last > other.head}"
            yield f"other distance {min((word.index - other.head) // 2, 6)}"
            between = doc[other.last + 1 : nearest.first]
            yield from {f"across {token.pos_}" for token in between}
            if all(token.lower_ in ("de", "d'", "d’") for token in between):
                yield f"other hangs by de {nearest.first == nearest.head}"
            break


def _usage(doc: Doc, rules: Rules, usage: Usage, link: Link) -> Iterator[str]:
    word, noun = doc[link.word.index], doc[link.noun.head]
    first, second = sorted((word, noun), key=lambda token: token.i)
    yield f"seen so {usage(f'as {first.lower_} {second.lower_}')}"
    if link.word.role == "adjective":
        lemma = rules.word_lemma(word.lower_)

        def together(token: Token) -> int:
            return usage(f"with {rules.word_lemma(token.lower_)} {lemma}") or 0

        others = [doc[i] for i in (*link.word.rivals, link.nearest.head) if i != noun.i]
        yield f"seen together {together(noun)}"
        yield f"seen with other {max(map(together, others), default=None)}"
        yield f"word strays {usage(f'after {word.lower_}')}"
        yield f"lemma strays {usage(f'lemma {lemma}')}"
        yield f"noun is passed {usage(f'before {noun.lower_}')}"
