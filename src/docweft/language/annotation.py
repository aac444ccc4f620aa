"""Tags and aligns sentences with their translations."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace

from spacy.tokens import Doc

from docweft.document import LanguagePair
from docweft.language.alignment import align_words
from docweft.language.embedding import embedder
from docweft.language.pairs import Pair, Vectors
from docweft.language.tagging import tag, tagger

_MOST_REMEMBERED = 10_000
"""Sentences, so that memory does not follow the length of the text."""
_sources: ContextVar[dict[tuple[str, str], tuple[Doc, Vectors]] | None] = ContextVar("sources", default=None)


def annotate(texts: Sequence[str], language: str) -> list[tuple[Doc, Vectors]]:
    """Each text's tags and word vectors. Equal texts share one result."""
    distinct = list(dict.fromkeys(texts))
    docs = [tagger(language).make_doc(text) for text in distinct]
    words = [[token.text for token in doc] for doc in docs]
    # The encoder runs outside the interpreter lock, so it can work while spaCy does.
    with ThreadPoolExecutor(1) as thread:
        vectors = thread.submit(embedder().embed, words)
        docs = tag(docs, language)
        results = dict(zip(distinct, zip(docs, vectors.result(), strict=True), strict=True))
    return [results[text] for text in texts]


@contextmanager
def remembering_sources() -> Iterator[None]:
    """While one source is paired with several languages, it is annotated once."""
    token = _sources.set({})
    try:
        yield
    finally:
        _sources.reset(token)


def _annotate_sources(texts: Sequence[str], language: str) -> list[tuple[Doc, Vectors]]:
    if (known := _sources.get()) is None:
        return annotate(texts, language)
    new = [text for text in texts if (language, text) not in known]
    found = dict(zip(new, annotate(new, language) if new else (), strict=True))
    results = [found.get(text) or known[language, text] for text in texts]
    if len(known) < _MOST_REMEMBERED:
        known.update(((language, text), result) for text, result in found.items())
    return results


class Annotator:
    def __init__(self, languages: LanguagePair) -> None:
        self.languages = languages

    def pairs(self, sources: Sequence[str], targets: Sequence[str]) -> list[Pair]:
        sides = _annotate_sources(sources, self.languages.source), annotate(targets, self.languages.target)
        return [
            Pair(source, target, align_words(source_vectors, target_vectors), source_vectors, target_vectors)
            for (source, source_vectors), (target, target_vectors) in zip(*sides, strict=True)
        ]

    def retargeted(self, pairs: Sequence[Pair], targets: Sequence[str]) -> list[Pair]:
        """The pairs with other translations. The source is not annotated again."""
        changed = []
        for pair, (target, vectors) in zip(pairs, annotate(targets, self.languages.target), strict=True):
            source_vectors = pair.source_vectors
            if source_vectors is None:
                [source_vectors] = embedder().embed_docs([pair.source])
            changed.append(
                replace(
                    pair,
                    target=target,
                    links=align_words(source_vectors, vectors),
                    source_vectors=source_vectors,
                    target_vectors=vectors,
                    target_atoms=pair.atoms_in(target.text),
                )
            )
        return changed
