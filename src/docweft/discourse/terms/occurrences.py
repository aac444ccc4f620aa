"""Follows each mention of a term through the word alignment to its rendering."""

from collections import Counter, defaultdict
from collections.abc import Set
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from spacy.tokens import Span as Words
from spacy.tokens import Token

from docweft.discourse.phenomenon import Bitext
from docweft.discourse.terms.mentions import WordClass, find_mentions
from docweft.document import LanguagePair, Span
from docweft.language.alignment import affinities
from docweft.language.inflection import grammar_for
from docweft.language.locales import facts, trait
from docweft.language.pairs import Pair, span_of
from docweft.language.quantities import unit_of

_FUNCTION_WORDS = frozenset({"ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "PUNCT", "SCONJ", "SPACE", "SYM"})
_NOUNS = ("NOUN", "PROPN")
# A word without a link belongs to the source word that it is closest to, if it is this close.
_LEAST_AFFINITY = 0.45
_LONGEST_ACRONYM = 3
_NEAR_ITS_FIGURE = 3


class Wording(NamedTuple):
    """What is needed to tell whether two renderings are the same."""

    lemmas: tuple[str, ...]
    is_name: bool
    of_one_word: bool


@dataclass(eq=False)
class Occurrence:
    sentence: int
    term: str
    word_class: WordClass
    pair: Pair
    source: Words
    target: Words | None
    lemmas: tuple[str, ...] = ()
    """Of the rendering's content words, in lower case."""
    shared: bool = False
    """Its rendering translates other words too, as a compound does."""

    @property
    def rendering(self) -> str | None:
        return " ".join(self.lemmas) or None

    @property
    def wording(self) -> Wording:
        return Wording(
            self.lemmas, self.word_class == "name" and self.keeps_word_class, len(self.source) == 1
        )

    @property
    def source_span(self) -> Span:
        return Span(self.source.start_char, self.source.end_char)

    @property
    def target_span(self) -> Span | None:
        return None if self.target is None else Span(self.target.start_char, self.target.end_char)

    @property
    def keeps_word_class(self) -> bool:
        """False where, say, a noun became a verb: no noun can then be put in the rendering's place."""
        if self.target is None:
            return False
        if self.word_class == "verb":
            # Taggers mistake an opening imperative for a name.
            return self.target.root.pos_ == "VERB" or self.source.start == self.target.start == 0
        expected = ("ADJ",) if self.word_class == "adjective" else _NOUNS
        is_name = self.word_class == "name" and self.target.text[0].isupper()
        return is_name or any(token.pos_ in (*expected, "") for token in self.target)

    @property
    def is_defined_term(self) -> bool:
        """A common noun with a capital, as in contracts: *the Fee*. Unlike a name, it wants translating."""
        word = self.source.root
        return len(self.source) == 1 and word.is_title and any(one.pos_ == "DET" for one in word.lefts)

    @property
    def is_in_capitals(self) -> bool:
        """A common noun such as *the BUYER* among ordinary words, as against an acronym."""
        word = self.source.root
        return (
            len(self.source) == 1
            and word.is_upper
            and word.is_alpha
            and len(word) > _LONGEST_ACRONYM
            and any(one.pos_ == "DET" and not one.is_upper for one in word.lefts)
            and grammar_for(word.lang_).word_lemma(word.lower_).islower()
            and grammar_for(word.lang_).is_word(word.lower_)
        )

    @property
    def is_a_measure(self) -> bool:
        """A unit after its figure. Someone who wrote *kilo* for *pound* has converted the figure too."""
        doc, start = self.source.doc, self.source.start
        units = facts(doc.lang_).get("numbers", {}).get("converted_units", "").split()
        figures = [word for word in doc[max(start - _NEAR_ITS_FIGURE, 0) : start] if word.like_num]
        return any(
            any(word.lower_ in units for word in self.source)
            or unit_of(doc.text, span_of(figure), doc.lang_)[1].overlaps(self.source_span)
            for figure in figures
        )

    @property
    def gained_article(self) -> bool:
        """Whether a bare name became a common noun with an article: Baker, *le boulanger*."""
        word, noun = self.source.root, self.target.root if self.target else None
        return (
            noun is not None
            and self.word_class == "name"
            and len(self.source) == 1
            and word.dep_ not in ("compound", "poss")  # The article may be the next noun's.
            and not any(child.lower_ == "of" for child in word.rights)  # a title: House of bones
            and not any(child.pos_ == "DET" for one in (word, *word.conjuncts) for child in one.children)
            and noun.pos_ == "NOUN"
            and word.text not in noun.text  # die Cromwell-Statue
            and (noun.text.islower() or bool(trait(noun.lang_, "capitalises_nouns")))
            and any(
                "det" in (one.pos_.lower(), one.dep_) or "Definite" in one.morph.to_dict()
                for one in noun.lefts
            )
        )

    @cached_property
    def source_vector(self) -> NDArray[np.float32]:
        return _mean(self.pair.source_vectors, list(self.source))

    @cached_property
    def target_vector(self) -> NDArray[np.float32]:
        words = list(self.target or ())
        return _mean(self.pair.target_vectors, list(filter(is_content, words)) or words)


def is_content(token: Token) -> bool:
    if token.pos_ in _FUNCTION_WORDS and (token.is_stop or len(token) < 4):
        return False
    return any(map(str.isalpha, token.text)) and bool(token.pos or not token.is_stop)


def _mean(vectors: NDArray[np.int8] | None, tokens: list[Token]) -> NDArray[np.float32]:
    """Of length 1. Where the user gave the alignment there are no vectors, and all words look alike."""
    if vectors is None or not tokens:
        return np.ones(1, np.float32)
    return centre(vectors[[token.i for token in tokens]])


def centre(vectors: ArrayLike) -> NDArray[np.float32]:
    total = np.asarray(vectors, np.float32).sum(axis=0)
    return total / np.sqrt(total @ total)


class Projector:
    """Finds the target words that render some source words of one pair."""

    def __init__(self, pair: Pair, language: str) -> None:
        self._pair, self._grammar = pair, grammar_for(language)
        self._targets: dict[int, list[int]] = defaultdict(list)
        self._sources: dict[int, list[int]] = defaultdict(list)
        for i, j in pair.links:
            self._targets[i].append(j)
            self._sources[j].append(i)

    @cached_property
    def _affinities(self) -> NDArray[np.float32] | None:
        source, target = self._pair.source_vectors, self._pair.target_vectors
        return None if source is None or target is None or not len(target) else affinities(source, target)

    def occurrence(self, sentence: int, term: str, word_class: WordClass, source: Words) -> Occurrence:
        inside = range(source.start, source.end)
        anchors = sorted({j for i in inside for j in self._anchors(i)})
        if not anchors or not all(
            self._may_join(j, inside) for j in range(anchors[0], anchors[-1]) if j not in anchors
        ):
            return Occurrence(sentence, term, word_class, self._pair, source, None)
        first, last = self._extended(anchors[0], -1, inside), self._extended(anchors[-1], 1, inside)
        target = self._pair.target[first : last + 1]
        content = list(filter(is_content, target))
        lemmas = tuple(self._grammar.lemma(token).lower() for token in content)
        shared = any(self._serves_others(token.i, inside) for token in content)
        return Occurrence(sentence, term, word_class, self._pair, source, target, lemmas, shared)

    def _is_usable(self, j: int) -> bool:
        token = self._pair.target[j]
        return is_content(token) and not any(map(span_of(token).overlaps, self._pair.target_atoms))

    def _anchors(self, i: int) -> list[int]:
        if linked := list(filter(self._is_usable, self._targets.get(i, ()))):
            return linked
        if self._affinities is None or any(
            self._pair.target[j].pos_ == "PRON" for j in self._targets.get(i, ())
        ):
            return []
        j = int(self._affinities[i].argmax())
        # A word may be closest to the middle of its rendering: the de of mot de passe.
        is_between = self._pair.target[j].pos_ == "ADP" and 0 < j < len(self._pair.target) - 1
        if is_between and all(
            side not in self._sources and self._closest_source(side) == i for side in (j - 1, j + 1)
        ):
            return list(filter(self._is_usable, (j - 1, j + 1)))
        # Where two terms came out as one word, both are closest to the same copy of it.
        twins = [one.i for one in self._pair.target if one.lower == self._pair.target[j].lower]
        j = next((twin for twin in (j, *twins) if twin not in self._sources), j)
        # Two source words share a target word only if they stand together, as in a compound.
        is_free = all(abs(other - i) <= 2 for other in self._sources.get(j, ()))
        if is_free and self._affinities[i, j] >= _LEAST_AFFINITY and self._is_usable(j):
            return [j]
        return self._in_the_same_role(self._pair.source[i])

    def _in_the_same_role(self, word: Token) -> list[int]:
        """A rare word is far from its translation in meaning, but its neighbours in the parse are linked."""
        if word.pos_ not in _NOUNS:
            return []
        neighbours = {j for other in (word.head, *word.children) for j in self._targets.get(other.i, ())}
        free = [
            token.i
            for token in self._pair.target
            if token.pos_ in _NOUNS
            and not any(is_content(self._pair.source[i]) for i in self._sources.get(token.i, ()))
            and any(other.i in neighbours and not other.is_punct for other in (token.head, *token.children))
            and self._is_usable(token.i)
        ]
        return free if len(free) == 1 and self._closest_source(free[0]) in (None, word.i) else []

    def _may_join(self, j: int, inside: range) -> bool:
        token = self._pair.target[j]
        if not is_content(token):
            return token.pos_ in ("ADP", "DET", "") or token.text == "-"
        return j not in self._sources and self._closest_source(j) in inside

    def _closest_source(self, j: int) -> int | None:
        if self._affinities is None:
            return None
        i = int(self._affinities[:, j].argmax())
        # A bare complement that translates nothing else is a part of its noun: mot de passe.
        token = self._pair.target[j]
        is_complement = token.dep_ == "nmod" and [child.pos_ for child in token.children] == ["ADP"]
        return i if self._affinities[i, j] >= _LEAST_AFFINITY * (0.6 if is_complement else 1) else None

    def _extended(self, edge: int, step: int, inside: range) -> int:
        """The rendering's edge, moved over words that belong to it too: *mot de* before *passe*."""
        target = self._pair.target
        j = edge + step
        while 0 <= j < len(target) and abs(j - edge) <= 3 and self._may_join(j, inside):
            if is_content(target[j]):
                is_nominal = target[j].pos_ in (*_NOUNS, "ADJ") or target[j].dep_ == "nmod"
                if not is_nominal or not self._is_usable(j):
                    break
                edge = j
            elif target[j].pos_ == "DET" or (j in self._sources and target[j].text != "-"):
                break
            j += step
        return edge

    def _serves_others(self, j: int, inside: range) -> bool:
        if any(i not in inside for i in self._sources.get(j, ())):
            return True
        source = self._pair.source
        near = [source[i] for i in (inside[0] - 1, inside[-1] + 1) if 0 <= i < len(source)]
        if any(is_content(word) and word.pos_ != "VERB" and j in self._anchors(word.i) for word in near):
            return True
        # A modifier that has no word of its own is in the compound: polar bear, Eisbär.
        phrase = source[inside[0] : inside[-1] + 1].root
        partners = [word for word in (*phrase.lefts, phrase) if word.dep_ in ("compound", "amod", "poss")]
        partners = [word.head if word.i in inside else word for word in partners]
        partners += (word for link in phrase.rights if link.dep_ == "prep" for word in link.rights)
        text = self._pair.target[j].text
        return any(
            word.i not in inside
            and is_content(word)
            and not any(map(self._is_usable, self._targets.get(word.i, ())))
            for word in partners
        ) and ("-" in text or len(self._grammar.parts(text)) > 1)


def find_occurrences(
    bitext: Bitext,
    languages: LanguagePair,
    least: int = 1,
    taken: Set[tuple[int, int]] = frozenset(),
    genre: str | None = None,
) -> list[Occurrence]:
    """Every mention of a name, noun, adjective or repeated multi-word term, in reading order.

    Terms that are mentioned fewer than `least` times are left out, and so are mentions that touch one of
    the source words `taken`, given as sentence and token.
    """
    mentions = find_mentions([pair.source for pair in bitext], [pair.source_atoms for pair in bitext], genre)
    if taken:
        mentions = [one for one in mentions if not any((one.sentence, word.i) in taken for word in one.words)]
    counts = Counter((mention.term, mention.word_class) for mention in mentions)
    mentions = [mention for mention in mentions if counts[mention.term, mention.word_class] >= least]
    occurrences = []
    current, projector = -1, None
    for mention in mentions:
        if projector is None or mention.sentence != current:
            current, projector = mention.sentence, Projector(bitext[mention.sentence], languages.target)
        occurrences.append(projector.occurrence(*mention))
    return occurrences


def by_term(occurrences: list[Occurrence]) -> dict[tuple[str, WordClass], list[Occurrence]]:
    terms = defaultdict(list)
    for occurrence in occurrences:
        terms[occurrence.term, occurrence.word_class].append(occurrence)
    return dict(terms)
