"""The reference translations, and how text is prepared for comparison with them."""

from collections.abc import Sequence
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

    def of(self, segment: int) -> list[str]:
        return self.lines[segment :: self.segments]

    def cased(self, line: str) -> str:
        return line.lower() if self.lowercase else line

    def words(self, line: str) -> list[str]:
        return self.tokenizer(self.cased(line))
