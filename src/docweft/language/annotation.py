"""Tags and aligns sentences with their translations."""

from collections.abc import Iterator, Mapping, Sequence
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


Known = Mapping[str, Vectors]
"""The vectors of texts that have been embedded already."""
_NONE_KNOWN: Known = {}


def annotate(texts: Sequence[str], language: str, known: Known = _NONE_KNOWN) -> list[tuple[Doc, Vectors]]:
    """Each text's tags and word vectors. Equal texts share one result."""
    distinct = list(dict.fromkeys(texts))
    docs = [tagger(language).make_doc(text) for text in distinct]
    words = {
        text: [token.text for token in doc]
        for text, doc in zip(distinct, docs, strict=True)
        if text not in known
    }
    # The encoder runs outside the interpreter lock, so it can work while spaCy does.
    with ThreadPoolExecutor(1) as thread:
        embedding = thread.submit(embedder().embed, list(words.values()))
        tagged = dict(zip(distinct, tag(docs, language), strict=True))
        vectors = {**known, **dict(zip(words, embedding.result(), strict=True))}
    return [(tagged[text], vectors[text]) for text in texts]


@contextmanager
def remembering_sources() -> Iterator[None]:
    """While one source is paired with several languages, it is annotated once."""
    token = _sources.set({})
    try:
        yield
    finally:
        _sources.reset(token)


def _annotate_sources(texts: Sequence[str], language: str, known: Known) -> list[tuple[Doc, Vectors]]:
    if (seen := _sources.get()) is None:
        return annotate(texts, language, known)
    new = [text for text in texts if (language, text) not in seen]
    found = dict(zip(new, annotate(new, language, known) if new else (), strict=True))
    results = [found.get(text) or seen[language, text] for text in texts]
    if len(seen) < _MOST_REMEMBERED:
        seen.update(((language, text), result) for text, result in found.items())
    return results


class Annotator:
    def __init__(self, languages: LanguagePair) -> None:
        self.languages = languages

    def pairs(
        self, sources: Sequence[str], targets: Sequence[str], *, known: Sequence[Known] = (_NONE_KNOWN,) * 2
    ) -> list[Pair]:
        sides = (
            _annotate_sources(sources, self.languages.source, known[0]),
            annotate(targets, self.languages.target, known[1]),
        )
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
