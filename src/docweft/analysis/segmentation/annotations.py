"""Annotators' segmentations of one text: a paragraph a line, with `|` between units."""

import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, zip_longest

import regex
from langcodes import Language

from docweft.errors import InputError
from docweft.language.identifying import language_by_words
from docweft.language.locales import trait

_BAR = regex.compile(r"[|｜]")
_UNSPACED = regex.compile(r"\p{Han}|(?P<Kana>\p{Hiragana}|\p{Katakana})|(?P<Thai>\p{Thai})")
_CHARACTER = regex.compile(r".\p{M}*")

Boundaries = int
"""A set of positions, as bits: bit `i` is a boundary before the whole text's word or character `i`."""


@dataclass(frozen=True)
class Annotations:
    language: str
    paragraphs: list[list[str]]
    """Their words, or their characters."""
    boundaries: dict[str, Boundaries]
    """By annotator. A paragraph's start is no choice of theirs, and is not among them."""

    @property
    def by_character(self) -> bool:
        return bool(trait(self.language, "unspaced"))

    @property
    def starts(self) -> list[int]:
        """Of each paragraph, and then the text's end."""
        return list(accumulate(map(len, self.paragraphs), initial=0))

    @property
    def mass(self) -> int:
        return sum(map(len, self.paragraphs))

    def units(self, annotator: str) -> int:
        return self.boundaries[annotator].bit_count() + len(self.paragraphs)


def as_bits(positions: Sequence[int]) -> Boundaries:
    bits = bytearray(max(positions, default=0) // 8 + 1)
    for position in positions:
        bits[position >> 3] |= 1 << (position & 7)
    return int.from_bytes(bits, "little")


def read_annotations(texts: Mapping[str, Sequence[str]], language: str | None) -> Annotations:
    model = next(iter(texts))
    language = language or _language_of(texts[model])
    paragraphs: list[list[str]] = []
    boundaries = {}
    for name, lines in texts.items():
        own = {
            n: units
            for n, line in enumerate(lines, 1)
            if (units := _units(line, bool(trait(language, "unspaced"))))
        }
        if not own:
            raise InputError(f"{name} has no text")
        words = {number: list(chain.from_iterable(units)) for number, units in own.items()}
        paragraphs = paragraphs or list(words.values())
        _check_same_text(name, words, model, paragraphs)
        starts = accumulate(map(len, paragraphs), initial=0)
        boundaries[name] = as_bits(
            [
                start + end
                for start, units in zip(starts, own.values(), strict=False)
                for end in accumulate(map(len, units[:-1]))
            ]
        )
    if all(len(paragraph) == 1 for paragraph in paragraphs):
        raise InputError(
            f"{model} has no place for a boundary: write a paragraph a line, with | between units"
        )
    return Annotations(language, paragraphs, boundaries)


def _language_of(lines: Sequence[str]) -> str:
    """By its script if that has no spaces; else English, unless its words are clearly of another."""
    text = "".join(lines)
    scripts = Counter(one.lastgroup or "Hani" for one in _UNSPACED.finditer(text))
    if 2 * scripts.total() <= sum(map(str.isalpha, text)):
        return language_by_words([_BAR.sub(" ", line) for line in lines], "en")
    script = "Kana" if 20 * scripts["Kana"] > scripts.total() else scripts.most_common(1)[0][0]
    return str(Language.make(script=script).maximize().language)


def _units(line: str, by_character: bool) -> list[list[str]]:
    units = (unit.split() for unit in _BAR.split(unicodedata.normalize("NFC", line)))
    return [_CHARACTER.findall("".join(words)) if by_character else words for words in units if words]


def _check_same_text(name: str, own: dict[int, list[str]], model: str, paragraphs: list[list[str]]) -> None:
    for (number, words), expected in zip(own.items(), paragraphs, strict=False):
        for found, wanted in zip_longest(words, expected):
            if found != wanted:
                found, wanted = (f"“{word}”" if word else "the line's end" for word in (found, wanted))
                raise InputError(f"{name}, line {number}: {found} where {model} has {wanted}")
    if len(own) != len(paragraphs):
        raise InputError(f"{name} has {len(own)} paragraphs, but {model} has {len(paragraphs)}")
