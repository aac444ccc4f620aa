"""Agreement in gender and number, as features of the phrase-based engine."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import log
from typing import TYPE_CHECKING

import numpy as np

from docweft.discourse.agreement.owners import ATTRIBUTIVE, owners_of
from docweft.discourse.source_tokens import linked_words, tagged_source
from docweft.document import LanguagePair
from docweft.engines.phrase.features import Recipe
from docweft.engines.phrase.phrases import Phrases
from docweft.engines.phrase.vocabulary import ids_of
from docweft.search.ngram import Order, build_ngram_model
from docweft.search.problem import Feature, NgramModel, NgramScore, SlotLinks
from docweft.search.ragged import offsets_of, rows_of

if TYPE_CHECKING:
    from spacy.tokens import Token

    from docweft.language.inflection.cells import WordCells

Marks = tuple[int, int, int]
"""Gender, number and person, each 0 where it does not show. Source token `i` has slots `3 * i` and on."""
_GENDER, _NUMBER, _PERSON = range(3)
_DROPPED = 4
_UNMARKED = ((0, 0, 0),) * 3
_CODES = {None: 0, "m": 1, "f": 2, "n": 3, "sg": 1, "s": 1, "Sing": 1, "pl": 2, "p": 2, "Plur": 2}


def agreement(name: str, languages: LanguagePair) -> Recipe:
    """Minus the neighbouring determiners, adjectives and nouns that cannot agree, whatever they are read as.

    That is a bigram model over classes of words, in which a clash has the log-probability -1.
    """

    def make(phrases: Phrases) -> list[Feature]:
        from docweft.language.inflection import grammar_for

        cells = list(map(grammar_for(languages.target).word_cells, [".", *phrases.vocabulary]))
        classes = ids_of(cells)[1:]
        model = _clash_model(list(dict.fromkeys(cells)))
        return [NgramScore(name, model, phrases.word_offsets, classes[phrases.words])]

    return Recipe((name,), make)


def _clash_model(classes: "Sequence[WordCells]") -> NgramModel:
    """Class 0, that of punctuation, agrees with everything, and also begins and ends a sentence."""
    pairs = product(range(len(classes)), repeat=2)
    clashes = np.array([pair for pair in pairs if _clash(classes[pair[0]], classes[pair[1]])], np.int32)
    free, none = np.zeros(len(classes), np.float32), np.zeros(len(clashes), np.float32)
    unigrams = Order(np.arange(len(classes), dtype=np.int32)[:, None], free, free)
    return build_ngram_model(
        [unigrams, Order(clashes.reshape(-1, 2), none - np.float32(1 / log(10)), none)], 0, 0
    )


def _clash(first: "WordCells", second: "WordCells") -> bool:
    # Two nouns in a row need not agree, so one of the words must be something else for sure.
    if first.determiner:
        return bool(second.adjective | second.noun) and not any(first.determiner & cells for cells in second)
    own, other = first.adjective | first.noun, second.adjective | second.noun
    return bool(own and other) and not (first.noun and second.noun) and not own & other


def linked_agreement(name: str, languages: LanguagePair) -> Recipe:
    """Minus the differences in gender, number and person between the renderings of words that must agree.

    The source's parse says which those are, so they may stand far apart: *the rules that we have are strict*.
    """

    def make(phrases: Phrases) -> list[Feature]:
        tokens = tagged_source(phrases, languages.source)
        numbers = {token: number for number, token in enumerate(tokens) if token is not None}
        nominal, verbal = (
            np.array(
                [(numbers[head], numbers[one]) for one in numbers for head in heads(one) if head in numbers]
            )
            .reshape(-1, 2)
            .astype(np.int32)
            for heads in (_modified_nouns, _subjects)
        )
        links = np.concatenate(
            [3 * nominal + _GENDER, 3 * nominal + _NUMBER, 3 * verbal + _NUMBER, 3 * verbal + _PERSON]
        )
        roles = np.full(len(tokens), -1)
        roles[verbal[:, 1]], roles[nominal[:, 1]], roles[nominal[:, 0]], roles[verbal[:, 0]] = 2, 1, 0, 0
        marks = np.array([*(_marks(languages.target, word) for word in phrases.vocabulary), _UNMARKED])
        lengths = np.array(list(map(len, phrases.vocabulary)), int)
        is_content = np.array(
            [one is not None and one.pos_ in ("NOUN", "ADJ", "VERB") for one in tokens], bool
        )
        rows = []
        for role in range(3):
            merits = lengths * marks[:-1, role].any(axis=1)
            offsets, covered, words = linked_words(phrases, roles == role, merits)
            owners, shown = rows_of(offsets), marks[words, role]
            # Dropping a content word must be no way out of a clash, so it clashes with everything.
            is_dropped = (words < 0) & (linked_words(phrases, roles == role, lengths - 3)[2] < 0)
            shown[is_dropped & is_content[covered] & ~phrases.is_unknown[owners], :_PERSON] = _DROPPED + role
            rows.append((owners, covered, shown))
        owners, covered, values = map(np.concatenate, zip(*rows, strict=True))
        given = np.array([_given(token, role == 0) for token, role in zip(tokens, roles, strict=True)], int)
        values = np.where(values > 0, values, given.reshape(-1, 3)[covered])
        order = np.argsort(owners, kind="stable")
        row, kind = np.nonzero(values[order])
        offsets = offsets_of(np.bincount(owners[order][row], minlength=len(phrases)))
        slots = 3 * covered[order][row] + kind
        return [SlotLinks(name, offsets, slots, values[order][row, kind], links, np.ones(len(links)))]

    return Recipe((name,), make)


@lru_cache(maxsize=1 << 16)
def _marks(language: str, word: str) -> tuple[Marks, Marks, Marks]:
    """What the word shows as a noun, as a modifier, and as a finite verb."""
    from docweft.language.inflection import InflectingGrammar, grammar_for
    from docweft.language.inflection.cells import features_of

    grammar = grammar_for(language)
    cells = grammar.word_cells(word)
    noun, modifier = features_of(cells.noun), features_of(cells.determiner or cells.adjective)
    readings = grammar.rules.verb_slots(word.lower()) if isinstance(grammar, InflectingGrammar) else []
    finite = [slot for _, slot in readings if slot[0] not in "WGKY"]
    persons, numbers = ({slot[at] for slot in finite} for at in (1, 2))
    return (
        (_CODES[noun.gender], _CODES[noun.number], 0),
        (_CODES[modifier.gender], _CODES[modifier.number], 0),
        (
            0,
            _CODES[numbers.pop()] if len(numbers) == 1 else 0,
            int(persons.pop()) if len(persons) == 1 else 0,
        ),
    )


def _given(token: "Token | None", is_head: bool) -> Marks:
    """What the source settles: a noun is in the third person, and a pronoun keeps its person and number."""
    if token is None or not is_head:
        return 0, 0, 0
    if token.pos_ != "PRON":
        return 0, 0, 3
    morphology = token.morph.to_dict()
    return 0, _CODES.get(morphology.get("Number"), 0), int(morphology["Person"])


def _modified_nouns(token: "Token") -> "list[Token]":
    """Of a determiner, an adjective or a passive participle."""
    if token.pos_ == "DET":
        owners = [token.head] if token.dep_ in ("det", "nk") else []
    else:
        owners = _sole_owners(token) if token.pos_ in ("ADJ", "VERB") else []
    if token.pos_ == "VERB" and token.dep_ not in ("amod", "nk"):
        owners = [one for one in owners if any("pass" in child.dep_ for child in token.children)]
    return [noun for noun in owners if noun.pos_ == "NOUN"]


def _subjects(token: "Token") -> "list[Token]":
    """Of a verb or its auxiliary. *You* is left out, since it may be rendered in any person and number."""
    if token.pos_ not in ("VERB", "AUX") or token.dep_ in ATTRIBUTIVE:
        return []
    return [
        subject
        for subject in _sole_owners(token)
        if subject.pos_ in ("NOUN", "PROPN") or subject.morph.to_dict().get("Person") in ("1", "3")
    ]


def _sole_owners(token: "Token") -> "list[Token]":
    """Coordinated subjects are left out: what is said of them agrees with neither."""
    return [one for one in owners_of(token) if one.is_ancestor(token) or not one.conjuncts]
