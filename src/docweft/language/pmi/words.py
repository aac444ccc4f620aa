"""Finds a text's content words: nouns, names, verbs, adjectives and adverbs, in lower case."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import regex

_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ", "ADV"})
# Hyphens and apostrophes part words, but *isn't* must not leave *isn*.
_WORD = regex.compile(r"[\p{L}\p{M}]{2,}+(?!(?<=n)['’]t\b)|\p{Han}")


def words_in(text: str) -> list[str]:
    return _WORD.findall(text.lower())


@dataclass(frozen=True)
class ContentWords:
    language: str
    function_words: frozenset[str] | None
    """Every other word is a content word. Without them, the tagger decides for each occurrence."""

    def of(self, texts: Sequence[str]) -> list[list[str]]:
        """Each text's content words, in order."""
        if (excluded := self.function_words) is not None:
            return [[word for word in words_in(text) if word not in excluded] for text in texts]
        return [[word for word, is_content in text if is_content] for text in _judged(texts, self.language)]


def function_words(sample: Sequence[str], language: str) -> frozenset[str]:
    """The words that are mostly not content words in the sample, and the stop words that it lacks."""
    from docweft.language.tagging import tagger

    balance: Counter[str] = Counter()
    for text in _judged(sample, language):
        for word, is_content in text:
            balance[word] += 1 if is_content else -1
    stop_words = words_in(" ".join(tagger(language).Defaults.stop_words))
    return frozenset(word for word in (*balance, *stop_words) if balance[word] <= 0)


def _judged(texts: Iterable[str], language: str) -> Iterator[list[tuple[str, bool]]]:
    from docweft.language.tagging import tag

    for doc in tag(texts, language):
        yield [
            (word, token.pos_ in _CONTENT if token.pos else not token.is_stop)
            for token in doc
            for word in words_in(token.text)
        ]
