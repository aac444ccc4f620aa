"""Tags and aligns sentences with their translations."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from spacy.tokens import Doc

from docweft.document import LanguagePair
from docweft.language.alignment import align_words
from docweft.language.embedding import embedder
from docweft.language.pairs import Pair, Vectors
from docweft.language.tagging import tag, tagger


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


class Annotator:
    def __init__(self, languages: LanguagePair) -> None:
        self.languages = languages

    def pairs(self, sources: Sequence[str], targets: Sequence[str]) -> list[Pair]:
        sides = annotate(sources, self.languages.source), annotate(targets, self.languages.target)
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
