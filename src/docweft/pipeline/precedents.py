"""What a document's first passages have decided, so that a chat model can keep to it in the later ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import regex
from spacy.tokens import Token

from docweft.document import LanguagePair
from docweft.engines.protocol import Request
from docweft.language.annotation import Annotator
from docweft.language.coreference import resolve
from docweft.language.embedding import cosines
from docweft.language.locales import trait
from docweft.language.pairs import Pair, has_child

_WORD = regex.compile(r"\w+")
_NOUNS = ("NOUN", "PROPN")
_LEAST_USES = 3
"""A word that a document uses less often is hardly one of its terms."""
_LEAST_RENDERINGS = 2
_ALIKE = 0.6
_CLEAR_SHARE = 0.75
_LEAST_PRONOUNS = 1.2
"""In all, of the chances that pronouns mean a person: more than one pronoun's word for it."""


class Precedents:
    def __init__(self, document: Sequence[Request], languages: LanguagePair) -> None:
        self._languages = languages
        self._uses = Counter(word for request in document for word in _WORD.findall(request.text.lower()))
        self._lemmas: dict[str, str] = {}
        self._renderings: dict[str, Counter[str]] = defaultdict(Counter)
        self._pronouns: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))

    def learn(self, sources: Sequence[str], translations: Sequence[str]) -> None:
        bitext = Annotator(self._languages).pairs(sources, translations)
        for pair in bitext:
            for noun, rendering in _rendered_nouns(pair):
                lemma = _lemma(noun)
                self._lemmas |= dict.fromkeys((noun.lower_, lemma.lower()), lemma)
                self._renderings[lemma][_lemma(rendering)] += 1
        if trait(self._languages.source, "analysed"):
            self._learn_people(bitext)

    def of(self, request: Request) -> tuple[str, ...]:
        """Those that bear on a sentence. What the glossary says of a term comes first."""
        words = dict.fromkeys(_WORD.findall(request.text))
        glossed = " ".join(term for term, _ in request.context.terms).lower()
        terms = [
            f"{lemma} = {rendering}"
            for word in map(str.lower, words)
            if (lemma := self._lemmas.get(word))
            and lemma.lower() not in glossed
            and sum(self._uses[form] for form in {word, lemma.lower()}) >= _LEAST_USES
            and (rendering := _clear(self._renderings[lemma], _LEAST_RENDERINGS))
            and rendering.lower() != lemma.lower()
        ]
        people = [
            f"{name} is “{pronoun}”"
            for name in words
            if name in self._pronouns and (pronoun := _clear(self._pronouns[name], _LEAST_PRONOUNS))
        ]
        return tuple(dict.fromkeys((*terms, *people)))

    def _learn_people(self, bitext: Sequence[Pair]) -> None:
        document = [(pair.source, pair.source_vectors) for pair in bitext if pair.source_vectors is not None]
        found = resolve(document)
        for mention, resolution in found.pronouns.items():
            for noun, chance in resolution.nouns.items():
                is_person = noun.token.pos_ == "PROPN" and not has_child(noun.token, "det")
                if mention.pronoun in ("he", "she") and is_person and found.personhood[noun] > 0.5:
                    self._pronouns[noun.token.text][mention.pronoun] += chance


def _rendered_nouns(pair: Pair) -> Iterator[tuple[Token, Token]]:
    """Those that one word renders whole: not *file* in *Dateiname*, nor *potato* in *pomme de terre*."""
    assert pair.source_vectors is not None and pair.target_vectors is not None
    alike = cosines(pair.source_vectors, pair.target_vectors)
    linked = [{link[side] for link in pair.links} for side in (0, 1)]
    for i, j in pair.links:
        noun, rendering = pair.source[i], pair.target[j]
        is_part = any(
            other.pos_ in (*_NOUNS, "ADJ") and other.i not in linked[side] and abs(other.i - word.i) <= 2
            for side, word in enumerate((noun, rendering))
            for other in (word.head, *word.children)
        )
        is_noun = noun.pos_ in _NOUNS and rendering.pos_ in (*_NOUNS, "") and noun.is_alpha
        is_in_a_name = noun.pos_ == "PROPN" and (noun.dep_ == "compound" or has_child(noun, "compound"))
        if is_noun and not (is_part or is_in_a_name) and alike[i, j] >= _ALIKE:
            yield noun, rendering


def _lemma(word: Token) -> str:
    return word.text if word.pos_ == "PROPN" else word.lemma_


def _clear(votes: Counter[str] | dict[str, float], least: float) -> str | None:
    best = max(votes, key=lambda one: votes[one])
    return best if votes[best] >= max(least, _CLEAR_SHARE * sum(votes.values())) else None
