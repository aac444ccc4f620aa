"""A document's source tokens: their tags, and the words that each option renders them with."""

from threading import Lock
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from docweft.engines.phrase.features import document_links
from docweft.engines.phrase.labels import bare
from docweft.engines.phrase.phrases import Phrases
from docweft.search.problem import Ints
from docweft.search.ragged import best_in_groups, offsets_of, ranges

if TYPE_CHECKING:
    from spacy.tokens import Token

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


def linked_words(
    phrases: Phrases, is_wanted: NDArray[np.bool_], merits: NDArray[Any]
) -> tuple[Ints, Ints, Ints]:
    """For each option, a row of the wanted source tokens that it covers: offsets, tokens, and target words.

    The target word is the linked one of the highest merit, or -1 where none has a merit above 0.
    """
    firsts, extents = phrases.first_tokens, phrases.options.end - phrases.options.start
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
