"""Document features of the phrase-based engine that need a tagger or a lexicon."""

from threading import Lock
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from docweft.document import LanguagePair
from docweft.engines.phrase.features import Recipe, document_links, ids_of
from docweft.engines.phrase.labels import bare
from docweft.engines.phrase.phrases import Phrases
from docweft.engines.phrase.semantic_space import SemanticSpace, Vector
from docweft.errors import InputError
from docweft.search.problem import CountTable, Feature, Formula, Ints
from docweft.search.ragged import best_in_groups, offsets_of, ranges

if TYPE_CHECKING:
    from spacy.tokens import Token

_CONTENT = ("NOUN", "PROPN", "ADJ")
_SHORTEST_UNTAGGED = 5
_lock = Lock()
_tagged: "WeakKeyDictionary[Phrases, list[Token | None]]" = WeakKeyDictionary()


def tagged_source(phrases: Phrases, language: str) -> "list[Token | None]":
    """For each source token of the document, the tagger's token that begins in it."""
    from docweft.language.tagging import tag

    with _lock:
        if phrases not in _tagged:
            # Labels are blanked out, so that the offsets stay.
            texts = [_without_labels(phrases, sentence) for sentence in range(len(phrases.texts))]
            _tagged[phrases] = [
                by_offset.get(token.span.start)
                for doc, tokens in zip(tag(texts, language), phrases.tokens, strict=True)
                for by_offset in [{word.idx: word for word in doc}]
                for token in tokens
            ]
        return _tagged[phrases]


def _without_labels(phrases: Phrases, sentence: int) -> str:
    text = phrases.texts[sentence]
    for word, span in phrases.tokens[sentence]:
        if label := len(word) - len(bare(word)):
            text = text[: span.end - label] + " " * label + text[span.end :]
    return text


def ambiguity(name: str, formula: Formula, languages: LanguagePair, *, per_word: bool) -> Recipe:
    """Over the lemmas of repeated nouns, names and adjectives (Martínez Garcia et al. 2014).

    A word's rendering is the lemma of the longest word linked to it. Leaving it out is a rendering too.
    """

    def make(phrases: Phrases) -> list[Feature]:
        from docweft.language.inflection import grammar_for

        lemmas = _content_lemmas(phrases, languages.source)
        sources = ids_of(lemmas)
        is_counted = np.array(list(map(bool, lemmas)), bool) & (np.bincount(sources)[sources] > 1)
        offsets, tokens, words = linked_words(
            phrases, is_counted, np.array(list(map(len, phrases.vocabulary)))
        )
        distinct, which = np.unique(words, return_inverse=True)
        lemma_of = grammar_for(languages.target).word_lemma
        targets = ids_of(
            word >= 0 and lemma_of(phrases.vocabulary[word]).casefold() for word in distinct.tolist()
        )
        weights = np.full(len(lemmas), 1 / max(len(lemmas), 1)) if per_word else None
        return [CountTable(name, formula, offsets, sources[tokens], targets[which], weights)]

    return Recipe((name,), make)


def _content_lemmas(phrases: Phrases, language: str) -> list[str]:
    """Empty for other words. Without a tagger, long words count as content words."""
    from docweft.language.inflection import grammar_for
    from docweft.language.tagging import has_tagger

    if has_tagger(language):
        tokens = tagged_source(phrases, language)
        return [one.lemma_.casefold() if one is not None and one.pos_ in _CONTENT else "" for one in tokens]
    words = (bare(token.text) for sentence in phrases.tokens for token in sentence)
    lemma_of = grammar_for(language).word_lemma
    return [lemma_of(word).casefold() if len(word) >= _SHORTEST_UNTAGGED else "" for word in words]


def linked_words(
    phrases: Phrases, is_wanted: NDArray[np.bool_], merits: NDArray[Any]
) -> tuple[Ints, Ints, Ints]:
    """For each option, a row of the wanted source tokens that it covers: offsets, tokens, and target words.

    The target word is the linked one of the highest merit, or -1 where none has a merit above 0.
    """
    options = phrases.options
    extents = options.end - options.start
    firsts = phrases.sentence_offsets[options.sentence] + options.start
    covered, offsets = ranges(firsts, extents), offsets_of(extents)
    owners, sources, targets = document_links(phrases)
    linked = phrases.words[targets]
    useful = np.flatnonzero(is_wanted[sources] & (merits[linked] > 0))
    places = (offsets[owners] + sources - firsts[owners])[useful]
    best = best_in_groups(places, merits[linked[useful]], 1)
    words = np.full(len(covered), -1, np.int32)
    words[places[best]] = linked[useful[best]]
    is_kept = is_wanted[covered]
    return offsets_of(is_kept)[offsets], covered[is_kept].astype(np.int32), words[is_kept]


def cohesion(name: str, language: str) -> Recipe:
    """The semantic-space model, on the word vectors of the target language's tagger."""
    from docweft.language.tagging import has_tagger, tagger

    if not has_tagger(language) or not (vocabulary := tagger(language).vocab).vectors.size:
        raise InputError(f"the tagger for '{language}' has no word vectors; name a file as {name}:FILE")

    def vector_of(word: str) -> Vector | None:
        is_content = word.isalpha() and not vocabulary[word].is_stop and vocabulary.has_vector(word)
        return np.asarray(vocabulary.get_vector(word), np.float32) if is_content else None

    return SemanticSpace(vector_of).recipe(name)
