"""How steadily repeated words are translated, by part of speech and by genre (Guillou 2013)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from spacy.tokens import Token

from docweft.discourse.agreement.owners import owners_of
from docweft.discourse.brief import Brief
from docweft.discourse.consistency import hhi
from docweft.discourse.phenomenon import Bitext
from docweft.discourse.rates import share
from docweft.discourse.reading import Reading
from docweft.discourse.terms.occurrences import Occurrence, Projector, is_content
from docweft.document import LanguagePair
from docweft.errors import InputError
from docweft.language.annotation import Annotator
from docweft.language.inflection import grammar_for
from docweft.language.locales import trait
from docweft.language.pairs import Pair
from docweft.language.tagging import has_tagger
from docweft.language.verb_frequency import VerbBands, verb_bands
from docweft.language.wordnet import NounDepths
from docweft.metrics.corpus import Corpus
from docweft.metrics.measuring import annotated_documents

CLASSES = (
    "noun",
    "noun in a chain",
    "other noun",
    "adjective",
    "verb",
    "light verb",
    "mid-range verb",
    "rare verb",
)
_PARTS_OF_SPEECH = {"NOUN": "noun", "PROPN": "noun", "ADJ": "adjective", "VERB": "verb"}
_LIKELY = 0.5

Key = tuple[str, str]
"""A source word in lower case, and its part of speech."""


@dataclass
class Word:
    """A source word that one translation renders at least twice in one document."""

    document: int
    word: str
    part_of_speech: str
    lemma: str
    subclass: str | None = None
    forms: Counter[str] = field(default_factory=Counter)
    lemmas: Counter[str] = field(default_factory=Counter)
    nouns: Counter[str] = field(default_factory=Counter)
    """Those that an adjective modifies, on the English side."""

    @property
    def count(self) -> int:
        return self.forms.total()

    @property
    def hhi(self) -> float:
        return hhi(self.forms.values())

    @property
    def lemma_hhi(self) -> float:
        return hhi(self.lemmas.values())


class Mean(NamedTuple):
    words: int
    hhi: float
    lemma_hhi: float


@dataclass(frozen=True)
class Consistency:
    languages: LanguagePair
    documents: list[str]
    genres: list[str] | None
    """Each document's."""
    translations: dict[str, list[Word]]
    passed_through: dict[str, int]
    """The occurrences that each translation left as they were, and that do not count."""
    wordnet: NounDepths | None = None


def means(words: Iterable[Word]) -> dict[str, Mean]:
    """For each of `CLASSES`."""
    members = defaultdict(list)
    for word in words:
        members[word.part_of_speech].append(word)
        members[word.subclass or ""].append(word)
    return {
        name: Mean(
            len(own),
            share((sum(word.hhi for word in own), len(own))),
            share((sum(word.lemma_hhi for word in own), len(own))),
        )
        for name in CLASSES
        for own in [members[name]]
    }


def study(corpus: Corpus, brief: Brief, genres: list[str] | None, bands: VerbBands | None) -> Consistency:
    """Without `bands` or a table for the language, verbs are ranked by their frequency in the source."""
    languages = brief.languages
    if not has_tagger(languages.source):
        raise InputError(f"parts of speech need a tagger, and there is none for {languages.source}")
    result = Consistency(
        languages, corpus.document_ids, genres, {name: [] for name in corpus.systems}, Counter()
    )
    verbs: Counter[str] = Counter()
    runs = [runs[0] for runs in corpus.systems.values()]
    for number, bitexts in enumerate(annotated_documents(corpus, runs, Annotator(languages))):
        repeated = _repeated(bitexts[0])
        chained = _chained_nouns(bitexts[0], brief) if trait(languages.source, "analysed") else None
        verbs.update(token.lemma_.lower() for _, token, key in repeated if key[1] == "verb")
        for name, bitext in zip(corpus.systems, bitexts, strict=True):
            words, copied = _rendered(number, repeated, bitext, languages)
            for word in words:
                if word.part_of_speech == "noun" and chained is not None:
                    word.subclass = "noun in a chain" if word.word in chained else "other noun"
            result.translations[name] += words
            result.passed_through[name] += copied
    bands = bands or verb_bands(languages.source) or VerbBands(verbs)
    for word in (word for words in result.translations.values() for word in words):
        if word.part_of_speech == "verb":
            word.subclass = f"{bands.band(word.lemma)} verb"
    return result


def _repeated(bitext: Bitext) -> list[tuple[int, Token, Key]]:
    """The occurrences of words that occur more than once with the same part of speech."""
    found = [
        (sentence, token, (token.lower_, _PARTS_OF_SPEECH[token.pos_]))
        for sentence, pair in enumerate(bitext)
        for token in pair.source
        if token.pos_ in _PARTS_OF_SPEECH and is_content(token) and not token.like_url
    ]
    counts = Counter(key for *_, key in found)
    return [one for one in found if counts[one[2]] > 1]


def _chained_nouns(bitext: Bitext, brief: Brief) -> set[str]:
    """Nouns that a pronoun stands for, or that share one of the user's chains with another mention."""
    found = Reading(bitext, brief).coreference
    nouns = [
        noun
        for pronoun in found.pronouns.values()
        for noun, chance in pronoun.nouns.items()
        if chance * pronoun.kinds["referential"] > _LIKELY
    ]
    if given := found.given:
        sizes = Counter(chain for mention in found.mentions for chain in given.chains_of(mention))
        nouns += [one for one in found.mentions if any(sizes[chain] > 1 for chain in given.chains_of(one))]
    return {noun.token.lower_ for noun in nouns}


def _rendered(
    document: int, repeated: Sequence[tuple[int, Token, Key]], bitext: Bitext, languages: LanguagePair
) -> tuple[list[Word], int]:
    """Also counts the occurrences that were passed through."""
    words: dict[Key, Word] = {}
    copied, language = 0, languages.target
    for token, key, occurrence in _projected(repeated, bitext, language):
        form = str(occurrence.target).lower()
        # French *situation* is a translation; a name or a word that French lacks is not.
        if form == token.lower_ and (token.pos_ == "PROPN" or not _is_known(occurrence, language)):
            copied += 1
            continue
        word = words.setdefault(key, Word(document, *key, token.lemma_.lower()))
        word.forms[form] += 1
        word.lemmas[" ".join(occurrence.lemmas)] += 1
        if key[1] == "adjective":
            word.nouns.update(_nouns_of(token, occurrence.pair, languages))
    return [word for word in words.values() if word.count > 1], copied


def _nouns_of(adjective: Token, pair: Pair, languages: LanguagePair) -> list[str]:
    nouns = [noun for noun in owners_of(adjective) if noun.is_ancestor(adjective)]
    if not trait(languages.source, "analysed"):
        nouns = [
            one for noun in nouns for one in pair.targets_of(noun) if trait(languages.target, "analysed")
        ]
    return [noun.lemma_.lower() for noun in nouns if noun.pos_ in ("NOUN", "PROPN")]


def _projected(
    repeated: Sequence[tuple[int, Token, Key]], bitext: Bitext, language: str
) -> Iterator[tuple[Token, Key, Occurrence]]:
    for sentence, own in groupby(repeated, lambda one: one[0]):
        projector = Projector(bitext[sentence], language)
        for _, token, key in own:
            occurrence = projector.occurrence(sentence, key[0], "noun", token.doc[token.i : token.i + 1])
            if occurrence.lemmas:
                yield token, key, occurrence


def _is_known(occurrence: Occurrence, language: str) -> bool:
    return grammar_for(language).is_word(str(occurrence.target))
