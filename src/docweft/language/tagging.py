"""Parts of speech, lemmas and dependencies, from spaCy's pipelines."""

import gc
import os
import re
from collections import defaultdict
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path
from threading import Lock

import numpy as np
import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from docweft.errors import ModelError
from docweft.language.cutting import PieceCutter
from docweft.language.locales import lacks_word_spaces, trait
from docweft.language.quick_pipelines import load_pipeline
from docweft.runtime.spacy_packages import fetch_pipeline

_UNUSED_COMPONENTS = ["ner", "senter"]
_NO_TENSOR = np.zeros(0)
_MOST_WORDS = 100_000
"""About 80 MB in a pipeline's vocabulary and caches."""

_loaded: dict[str, Language] = {}
_loading: dict[str, Lock] = defaultdict(Lock)


def _chosen_pipeline(language: str) -> str | None:
    return os.environ.get(f"DOCWEFT_TAGGER_{language.upper()}")


def has_tagger(language: str) -> bool:
    """Without one, words get a lemma but no part of speech."""
    return bool(_chosen_pipeline(language) or _default_pipeline(language))


def missing_extra(language: str) -> str | None:
    """The extra that must be installed before the language's own tokeniser and tagger can be used."""
    extra = trait(language, "tokeniser_extra")
    return extra["name"] if extra and not all(map(find_spec, extra["modules"])) else None


def _default_pipeline(language: str) -> str:
    return "" if missing_extra(language) else trait(language, "tagger") or ""


def tagger(language: str) -> Language:
    """The same pipeline each time, until it has seen too many words: spaCy never forgets one.

    Its memory zones would, but they leave every `Doc` that is still in use pointing at freed memory.
    """
    with _loading[language]:
        if language in _loaded and len(_loaded[language].vocab) > _MOST_WORDS:
            del _loaded[language]
            gc.collect()  # now, so that two are not in memory at once
        if language not in _loaded:
            _loaded[language] = _pipeline(language)
            _loaded[language].vocab.cfg["language"] = language  # so that a stored Doc finds its way back
        return _loaded[language]


def _pipeline(language: str) -> Language:
    """The user's own pipeline, else the installed one, else the one in the cache, fetched if need be."""
    if not has_tagger(language):
        return _lemmatiser(language)
    pipeline: str | Path = _chosen_pipeline(language) or _default_pipeline(language)
    if not spacy.util.is_package(str(pipeline)):
        pipeline = fetch_tagger(language) or pipeline
    try:
        is_lean = bool(trait(language, "tagger_needs_no_strings")) and not _chosen_pipeline(language)
        return load_pipeline(pipeline, _UNUSED_COMPONENTS + ["strings"] * is_lean)
    except (OSError, ImportError, ValueError) as error:
        raise ModelError(f"cannot load the tagger {pipeline}: {error}") from error


def fetch_tagger(language: str) -> Path | None:
    """Its folder in the cache; None for a language that has none, or has a folder of the user's."""
    name = _chosen_pipeline(language) or _default_pipeline(language)
    is_spacys = re.fullmatch(r"[a-z]{2}_core_(news|web)_(sm|md|lg)", name) and not Path(name).exists()
    return fetch_pipeline(name) if is_spacys else None


def tag(texts: Iterable[str | Doc], language: str) -> list[Doc]:
    """Tag texts, or documents that are tokenised already."""
    pipeline, docs = tagger(language), []
    for doc in pipeline.pipe((_within(pipeline.vocab, text) for text in texts), batch_size=64):
        doc.tensor = _NO_TENSOR  # most of a Doc's memory, and of no further use
        # A tokeniser's exceptions leave stale edges of subtrees. Unless a parser sets them, `lefts` crashes.
        docs.append(doc if doc.has_annotation("DEP") else _copied(doc, doc.vocab))
    return docs


def _within(vocab: Vocab, text: str | Doc) -> str | Doc:
    """A document may have been tokenised by the pipeline before this one."""
    return text if isinstance(text, str) or text.vocab is vocab else _copied(text, vocab)


def _copied(doc: Doc, vocab: Vocab) -> Doc:
    return Doc(vocab).from_dict(doc.to_dict())


def _lemmatiser(language: str) -> Language:
    if trait(language, "tokeniser_extra") and not missing_extra(language):
        return spacy.blank(language)  # such a tokeniser gives lemmas of its own
    is_unspaced = lacks_word_spaces(language)
    try:
        pipeline = spacy.blank("xx" if is_unspaced else language)
    except ImportError:
        pipeline = spacy.blank("xx")
    if is_unspaced:
        pipeline.tokenizer = PieceCutter(pipeline.tokenizer)
    pipeline.add_pipe("docweft_dictionary_lemmas", config={"language": language})
    return pipeline


@Language.factory("docweft_dictionary_lemmas", default_config={"language": "xx"})
class _DictionaryLemmas:
    def __init__(self, nlp: Language, name: str, language: str) -> None:
        from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

        self._language = language if language in SUPPORTED_LANGUAGES else None

    def __call__(self, doc: Doc) -> Doc:
        from simplemma import lemmatize

        for token in doc:
            token.lemma_ = lemmatize(token.text, self._language) if self._language else token.lower_
        return doc
