"""Finds listed phrases among a sentence's words."""

from collections.abc import Iterable, Iterator, Sequence


def listed(phrases: str) -> list[str]:
    """The data files write a list as one string with commas."""
    return [" ".join(phrase.split()) for phrase in phrases.split(",") if phrase.strip()]


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._by_first: dict[str, list[list[str]]] = {}
        for words in sorted(map(str.split, set(phrases)), key=len, reverse=True):
            self._by_first.setdefault(words[0], []).append(words)

    def find(self, words: Sequence[str]) -> Iterator[tuple[int, int, str]]:
        """Start, end and phrase of the longest matches from left to right; they do not overlap."""
        end = 0
        for start, word in enumerate(words):
            for phrase in self._by_first.get(word, ()) if start >= end else ():
                if list(words[start : start + len(phrase)]) == phrase:
                    end = start + len(phrase)
                    yield start, end, " ".join(phrase)
                    break
