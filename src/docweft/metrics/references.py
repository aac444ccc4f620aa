"""The reference translations, and how text is prepared for comparison with them."""

from collections.abc import Iterable, Sequence
from copy import copy

from docweft.errors import InputError
from docweft.metrics.tokenizer import Tokenizer


class References:
    """`translations` holds one or more whole references, each with one string a segment."""

    def __init__(
        self,
        translations: Sequence[Sequence[str]],
        *,
        tokenizer: str | None = None,
        language: str | None = None,
        lowercase: bool = False,
    ) -> None:
        if len({len(translation) for translation in translations}) != 1:
            raise InputError("give one or more references, all with the same number of segments")
        self.count = len(translations)
        self.segments = len(translations[0])
        self.lines = [line for translation in translations for line in translation]
        """Reference `r` of segment `s` is at `r * segments + s`."""
        self.tokenizer = Tokenizer(tokenizer, language)
        self.lowercase = lowercase

    def part(self, segments: slice) -> "References":
        part = copy(self)
        wholes = (self.lines[r * self.segments : (r + 1) * self.segments] for r in range(self.count))
        part.lines = [line for whole in wholes for line in whole[segments]]
        part.segments = len(part.lines) // self.count
        return part

    def cased(self, lines: Iterable[str]) -> Iterable[str]:
        return map(str.lower, lines) if self.lowercase else lines

    def words(self, lines: Iterable[str]) -> list[list[str]]:
        return [self.tokenizer(line) for line in self.cased(lines)]

    def lowercase_words(self, lines: Iterable[str]) -> list[list[str]]:
        return [self.tokenizer(line.lower()) for line in lines]
